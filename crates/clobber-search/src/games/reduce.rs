//! Turning stones on a board into a node of a search in normal play, for its root and for proofs.

use clobber_rules::internal::{Bits, Board, Stones};
use clobber_values::internal::ComponentCache;
use clobber_values::internal::ValueExt;
use clobber_values::{Stop, Store, Value};
use smallvec::SmallVec;

use super::strips::Fate;
use super::{Impartial, Node, Partisan, Row, Strips};
use crate::parallel::{NodeState, SearchSpace, Unwind, Worker};
use crate::table::{Entry, Key, Table};

/// A position as the search sees it, and how it came to that. A live component that is neither
/// kept nor valued has cancelled its negative.
pub(crate) struct Reduced<B, N> {
    pub(crate) reached: NodeState<N>,
    /// The squares of the components that make up the node.
    pub(crate) kept: B,
    /// The squares of those that count as their values.
    pub(crate) valued: B,
    /// Whether atomic weights decided it.
    pub(crate) by_weight: bool,
}

/// A move as (from, to), and the stones after it.
pub(crate) type Capture<B> = ((usize, usize), Stones<B>);

/// Two nodes, each with its stones.
pub(crate) type Halves<B, G> = [(Stones<<B as Board>::Bits>, <G as SearchSpace>::Node); 2];

/// A game whose nodes are stones plus a value. Both are as the mover sees them.
pub(crate) trait Reduce<B: Board>: SearchSpace {
    type Key: Key + ?Sized;

    /// Whether either player may move any stone.
    const IS_IMPARTIAL: bool = false;

    /// The position, by any shortcut.
    fn enter(
        &mut self,
        board: &B,
        stones: Stones<B::Bits>,
        summand: Value,
    ) -> Result<NodeState<Self::Node>, Stop> {
        Ok(self.reduce(board, stones, summand)?.reached)
    }

    /// The position, by steps that a proof may take.
    fn reduce(
        &mut self,
        board: &B,
        stones: Stones<B::Bits>,
        summand: Value,
    ) -> Result<Reduced<B::Bits, Self::Node>, Stop>;

    /// The hash and the key of a node's stones, if they fit the table.
    fn key(node: &Self::Node) -> Option<(u64, &Self::Key)>;

    fn summand(&mut self, node: &Self::Node) -> Result<Value, Stop>;

    /// The same stones plus the summand that an entry about them names.
    fn as_entered(node: &Self::Node, entry: Entry) -> Self::Node;

    fn values(&mut self) -> &mut Store;

    /// An entry that the mover loses the node's stones, plus a value at least as good for them.
    #[inline(never)]
    fn known_loss(&mut self, table: &Table, node: &Self::Node) -> Option<Entry> {
        let ((hash, key), summand) = (Self::key(node)?, self.summand(node).ok()?);
        table.probe(hash, key, |entry| {
            let known = Value::from_id(entry.data());
            (!entry.flag() && self.values().at_most(summand, known) == Ok(true)).then_some(entry)
        })
    }

    /// The captures of the own side, ascending, each with the stones after it.
    fn captures(board: &B, stones: Stones<B::Bits>) -> impl Iterator<Item = Capture<B::Bits>> {
        let others =
            if Self::IS_IMPARTIAL { board.movers(stones.swapped()) } else { B::Bits::EMPTY };
        (board.movers(stones) | others).ones().flat_map(move |from| {
            let seen =
                move |all: Stones<B::Bits>| if stones.own.has(from) { all } else { all.swapped() };
            let targets = board.targets(from, seen(stones)).ones();
            targets.map(move |to| ((from, to), seen(seen(stones).after(from, to))))
        })
    }

    /// For a lost node of several components: one component and the rest, each lost beside its own
    /// summand, where those summands add up to the node's. `None` if bounds do not give such.
    fn lost_halves(
        _worker: &mut Worker<'_, Self>,
        _node: &Self::Node,
    ) -> Result<Option<Halves<B, Self>>, Unwind> {
        Ok(None)
    }
}

impl<B: Board> Reduce<B> for Partisan<B> {
    type Key = Stones<B::Bits>;

    fn enter(
        &mut self,
        _: &B,
        stones: Stones<B::Bits>,
        summand: Value,
    ) -> Result<NodeState<Self::Node>, Stop> {
        self.reach(stones, summand)
    }

    fn reduce(
        &mut self,
        _: &B,
        stones: Stones<B::Bits>,
        summand: Value,
    ) -> Result<Reduced<B::Bits, Self::Node>, Stop> {
        Partisan::reduce(self, stones, summand)
    }

    fn key(node: &Self::Node) -> Option<(u64, &Self::Key)> {
        Some((node.hash, &node.key))
    }

    fn summand(&mut self, node: &Self::Node) -> Result<Value, Stop> {
        Ok(Value::from_id(node.summand))
    }

    fn as_entered(node: &Self::Node, entry: Entry) -> Self::Node {
        Node { summand: entry.data(), ..*node }
    }

    fn values(&mut self) -> &mut Store {
        self.reducer.store()
    }

    fn lost_halves(
        worker: &mut Worker<'_, Self>,
        node: &Self::Node,
    ) -> Result<Option<Halves<B, Self>>, Unwind> {
        Ok(worker.lost_halves(node)?.map(|halves| halves.map(|half| (half.stones, half))))
    }
}

impl<B: Board> Reduce<B> for Impartial<B> {
    type Key = Stones<B::Bits>;

    const IS_IMPARTIAL: bool = true;

    fn reduce(
        &mut self,
        _: &B,
        stones: Stones<B::Bits>,
        summand: Value,
    ) -> Result<Reduced<B::Bits, Self::Node>, Stop> {
        let heap = self.values().as_nimber(summand).expect("an impartial summand is a nimber");
        let (kept, heap) = self.without_small_groups(stones, heap)?;
        let reached = match kept.is_empty() {
            true => NodeState::Decided(heap != 0),
            false => NodeState::Open(self.node(stones.within(kept), heap)),
        };
        Ok(Reduced { reached, kept, valued: stones.occupied() ^ kept, by_weight: false })
    }

    fn key(node: &Self::Node) -> Option<(u64, &Self::Key)> {
        Some((node.hash, &node.key))
    }

    fn summand(&mut self, node: &Self::Node) -> Result<Value, Stop> {
        self.values().nimber(node.summand)
    }

    fn as_entered(node: &Self::Node, _: Entry) -> Self::Node {
        *node
    }

    fn values(&mut self) -> &mut Store {
        self.valuer.store()
    }

    fn known_loss(&mut self, table: &Table, node: &Self::Node) -> Option<Entry> {
        let is_loss = |entry: &Entry| entry.flag() && entry.data() == node.summand;
        table.probe(node.hash, &node.key, |entry| Some(entry).filter(is_loss))
    }

    fn lost_halves(
        worker: &mut Worker<'_, Self>,
        node: &Self::Node,
    ) -> Result<Option<Halves<B, Self>>, Unwind> {
        Ok(worker.halves(node)?.map(|(halves, _)| halves.map(|half| (half.stones, half))))
    }
}

impl<B: Board> Reduce<B> for Strips {
    type Key = [u64];

    fn reduce(
        &mut self,
        board: &B,
        stones: Stones<B::Bits>,
        mut summand: Value,
    ) -> Result<Reduced<B::Bits, Self::Node>, Stop> {
        let (mut rows, mut places) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 8]>::new());
        let (mut kept, mut valued) = (B::Bits::EMPTY, B::Bits::EMPTY);
        for part in board.components(stones) {
            if let Some(row) = Row::of_path(board, part) {
                rows.push(row);
                places.push(part.occupied());
            } else {
                summand = self.add_value(board, part, summand)?;
                valued = valued | part.occupied();
            }
        }
        let (reached, fates) = self.reach(&rows, summand)?;
        for (&squares, fate) in places.iter().zip(&fates) {
            match fate {
                Fate::Absorbed => valued = valued | squares,
                Fate::Kept if matches!(reached, NodeState::Decided(_)) => valued = valued | squares,
                Fate::Kept => kept = kept | squares,
                Fate::Cancelled => {}
            }
        }
        let is_a_sum = fates.iter().filter(|&&fate| fate == Fate::Kept).count() > 1;
        let by_weight = is_a_sum && matches!(reached, NodeState::Decided(_));
        Ok(Reduced { reached, kept, valued, by_weight })
    }

    fn key(node: &Self::Node) -> Option<(u64, &[u64])> {
        (!node.key.is_empty()).then_some((node.hash, &node.key[..]))
    }

    fn summand(&mut self, node: &Self::Node) -> Result<Value, Stop> {
        Ok(node.summand)
    }

    fn as_entered(node: &Self::Node, entry: Entry) -> Self::Node {
        Self::Node { summand: Value::from_id(entry.data()), ..node.clone() }
    }

    fn values(&mut self) -> &mut Store {
        self.valuer().store()
    }
}

impl Strips {
    /// `summand` plus a component that is no row. Its value cannot be done without, and it is
    /// small, so it may pass the cap.
    #[cold]
    fn add_value<B: Board>(
        &mut self,
        board: &B,
        part: Stones<B::Bits>,
        summand: Value,
    ) -> Result<Value, Stop> {
        let store = self.valuer().store();
        let limits = store.limits().clone();
        store.set_limits(
            limits.clone().with_memory(limits.memory().max(2 * store.memory_used() + (8 << 20))),
        );
        let value = ComponentCache::for_thread(0).value(self.valuer(), board, part);
        let sum = value.and_then(|value| self.valuer().store().add(summand, value));
        self.valuer().store().set_limits(limits);
        sum
    }
}

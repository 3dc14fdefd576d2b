//! Turning stones on a board into a node of a partisan search, for its root and for proofs.

use clobber_rules::internal::{Bits, Board, Stones};
use clobber_values::internal::ComponentCache;
use clobber_values::internal::ValueExt;
use clobber_values::{Stop, Store, Value};
use smallvec::SmallVec;

use super::strips::Fate;
use super::{Node, Partisan, Row, Strips};
use crate::parallel::{NodeState, SearchSpace, Unwind, Worker};
use crate::table::Key;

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

/// Two nodes, each with its stones.
pub(crate) type Halves<B, G> = [(Stones<<B as Board>::Bits>, <G as SearchSpace>::Node); 2];

/// A game whose nodes are stones plus a value. Both are as the mover sees them.
pub(crate) trait Reduce<B: Board>: SearchSpace {
    type Key: Key + ?Sized;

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

    fn summand(node: &Self::Node) -> Value;

    /// The same stones plus another value.
    fn with_summand(node: &Self::Node, summand: Value) -> Self::Node;

    fn values(&mut self) -> &mut Store;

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

    fn summand(node: &Self::Node) -> Value {
        Value::from_id(node.summand)
    }

    fn with_summand(node: &Self::Node, summand: Value) -> Self::Node {
        Node { summand: summand.id(), ..*node }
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

    fn summand(node: &Self::Node) -> Value {
        node.summand
    }

    fn with_summand(node: &Self::Node, summand: Value) -> Self::Node {
        Self::Node { summand, ..node.clone() }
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

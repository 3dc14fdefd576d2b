//! Reading a winning strategy out of the table.
//!
//! A lemma is a node that its mover loses. It answers each move with a reply that leads to another
//! lemma, or to values that settle the matter. A lemma that is already written is the first
//! choice, and then the one with the smallest proof. What the table has lost is searched again.
//! Threads share the work as they do in a search: each puts off a lemma that another has claimed.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clobber_rules::board::{Bits, Board, Stones};
use clobber_values::internal::{Progress, deeper};
use clobber_values::{Stop, Value};
use smallvec::SmallVec;

use super::ProofError;
use super::records::{Records, put};
use crate::engine::{Crew, Exit, Reached, Worker};
use crate::games::{Entered, Reduced};
use crate::table::{Fact, Table};

/// The lemmas between looks at the limits.
const LEMMAS_A_LOOK: u64 = 64;

/// A lemma that falls out of its table is written twice, so that table is kept sparse.
const ROOM_A_LEMMA: u64 = 2;

/// Why a thread leaves its work.
enum Snag {
    Exit(Exit),
    Fault(ProofError),
}

impl From<Exit> for Snag {
    fn from(exit: Exit) -> Snag {
        Snag::Exit(exit)
    }
}

impl From<Stop> for Snag {
    fn from(stop: Stop) -> Snag {
        Snag::Exit(stop.into())
    }
}

/// Writes that the mover loses each of `lost`. `origins` gives the order of the squares in the
/// position as the file states it.
pub(crate) fn prove<B: Board, G: Entered<B>>(
    crew: &mut Crew<G>,
    (board, origins): (&B, &[(usize, usize)]),
    lost: &[Stones<B::Bits>],
    records: &mut Records<'_>,
    lemma_bytes: usize,
) -> Result<(), ProofError> {
    let mut written = Table::new(crew.game().key_words(), lemma_bytes);
    let records = Mutex::new(records);
    crew.limits().monitor().set_progress(Progress::Lemmas(0));
    for &stones in lost {
        let alone_until = if crew.nodes() < 1000 { u64::MAX } else { 0 };
        let root = loop {
            written.make_room(ROOM_A_LEMMA * lock(&records).lemmas, crew.limits().threads());
            let work = |worker: &mut Worker<'_, G>| {
                let root = worker.game.reduce(board, stones, Value::ZERO)?;
                let (replies, bytes) = Default::default();
                match (Scribe { board, written: &written, records: &records, replies, bytes })
                    .root(worker, stones, &root)
                {
                    Ok(()) => Ok(Ok(root)),
                    Err(Snag::Fault(fault)) => Ok(Err(fault)),
                    Err(Snag::Exit(exit)) => Err(exit),
                }
            };
            if let Some(results) =
                crew.work_shift(alone_until, &work)?.into_iter().reduce(Result::and)
            {
                break results?;
            }
        };
        let mut components: Vec<B::Bits> = board.components(stones).map(Stones::occupied).collect();
        components.sort_by_key(|squares| squares.ones().map(|square| origins[square]).min());
        lock(&records).claim(hint(components, root.valued, root.by_weight));
    }
    Ok(())
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A bit for the use of weights, then one for each component that counts as its value.
#[inline(always)]
fn hint<B: Bits>(components: impl IntoIterator<Item = B>, valued: B, by_weight: bool) -> u128 {
    let bits =
        (1..).zip(components).map(|(at, squares)| u128::from(!(squares & valued).is_empty()) << at);
    bits.fold(by_weight.into(), |hint, bit| hint | bit)
}

/// A way for the winner to go on.
struct Reply<B, N> {
    /// `None` for a move in the value beside the stones.
    capture: Option<(usize, usize)>,
    left: Reduced<B, N>,
}

/// One thread's part in a proof.
struct Scribe<'a, 'b, 'c, B: Board, G: Entered<B>> {
    board: &'a B,
    /// For each lemma in the file, a fact that names the value beside its stones.
    written: &'a Table,
    records: &'a Mutex<&'b mut Records<'c>>,
    replies: Vec<Reply<B::Bits, G::Node>>,
    bytes: Vec<u8>,
}

/// A lemma that is still to be written.
struct Owed<B, N> {
    stones: Stones<B>,
    node: N,
    size: f32,
}

impl<B: Board, G: Entered<B>> Scribe<'_, '_, '_, B, G> {
    fn root(
        &mut self,
        worker: &mut Worker<'_, G>,
        stones: Stones<B::Bits>,
        root: &Reduced<B::Bits, G::Node>,
    ) -> Result<(), Snag> {
        match &root.reached {
            Reached::Decided(true) => Err(Snag::Fault(ProofError::Contradiction)),
            Reached::Open(node) if Self::known_loss(worker, self.written, node).is_none() => self
                .lemma(
                    worker,
                    &Owed { stones: stones.within(root.kept), node: node.clone(), size: f32::MAX },
                ),
            _ => Ok(()),
        }
    }

    /// A fact that the mover loses the node's stones, beside a value at least as good for them.
    #[inline(always)]
    fn known_loss(worker: &mut Worker<'_, G>, table: &Table, node: &G::Node) -> Option<Fact> {
        let ((hash, key), store) = (G::key(node)?, worker.game.store());
        table.find(hash, key, |fact| {
            let is_loss = !fact.flag()
                && store.at_most(G::side(node), Value::from_id(fact.data())) == Ok(true);
            is_loss.then_some(fact)
        })
    }

    /// Writes a lemma, after all that it needs.
    fn lemma(
        &mut self,
        worker: &mut Worker<'_, G>,
        owed: &Owed<B::Bits, G::Node>,
    ) -> Result<(), Snag> {
        let (board, stones, side) = (self.board, owed.stones, G::side(&owed.node));
        let parts: SmallVec<[B::Bits; 8]> =
            board.components(stones).map(Stones::occupied).collect();
        let mut tries: Vec<(Stones<B::Bits>, Value)> = Vec::with_capacity(32);
        for &part in &parts {
            tries.extend(
                board.moves(stones.within(part)).map(|(from, to)| (stones.after(from, to), side)),
            );
        }
        tries
            .extend(worker.game.store().left_options(side)?.iter().map(|&option| (stones, option)));
        let mut answers = vec![None; tries.len()];
        for may_put_off in [true, false] {
            for (&(stones, side), answer) in
                tries.iter().zip(&mut answers).filter(|pair| pair.1.is_none())
            {
                let (numbers, owed) = self.answer(worker, &parts, stones.swapped(), -side)?;
                match owed {
                    Some(owed) if may_put_off && worker.is_claimed(&owed.node) => continue,
                    Some(owed) => {
                        deeper(|| worker.claiming(&owed.node, |worker| self.lemma(worker, &owed)))?
                    }
                    None => {}
                }
                *answer = Some(numbers);
            }
        }
        if Self::known_loss(worker, self.written, &owed.node).is_some() {
            return Ok(());
        }
        self.bytes.clear();
        put(&mut self.bytes, parts.len() as u128);
        parts.iter().for_each(|&part| self.put_board(stones.within(part)));
        let position_bytes = self.bytes.len();
        answers.iter().flatten().flatten().for_each(|&number| put(&mut self.bytes, number));
        let (position, answers) = self.bytes.split_at(position_bytes);
        let lemmas = {
            let mut records = lock(self.records);
            records.lemma(position, (worker.game.store(), -side), answers).map_err(Snag::Fault)?;
            records.lemmas
        };
        if let (Some((hash, key)), true) = (G::key(&owed.node), side.id() < Fact::DATA_LIMIT) {
            self.written.store(hash, key, Fact::new(owed.size, false, side.id()), |_| None);
        }
        if lemmas % LEMMAS_A_LOOK == 0 {
            worker.limits().monitor().set_progress(Progress::Lemmas(lemmas));
            worker.check()?;
            if self.written.comfortable_count().is_some_and(|count| ROOM_A_LEMMA * lemmas >= count)
            {
                return Err(Exit::Pause.into());
            }
        }
        Ok(())
    }

    /// Adds a component, in the smallest rectangle around it.
    fn put_board(&mut self, part: Stones<B::Bits>) {
        let stride = self.board.stride().expect("proofs are of grids");
        let cells =
            |squares: B::Bits| squares.ones().map(|square| (square / stride, square % stride));
        let (top, mut bottom, mut left, mut right) =
            (part.occupied().lowest() / stride, 0, stride, 0);
        for (row, column) in cells(part.occupied()) {
            (bottom, left, right) = (row, left.min(column), right.max(column));
        }
        let bit = |(row, column)| 1u128 << ((row - top) * (right - left + 2) + column - left);
        let [x, o] = [part.own, part.other].map(|squares| cells(squares).map(bit).sum());
        for number in [(bottom - top + 1) as u128, (right - left + 1) as u128, x, o] {
            put(&mut self.bytes, number);
        }
    }

    /// How the mover wins `stones` beside `side`: the number of the reply and its hint, and the
    /// lemma that it needs, if that is not written. `parts` are the squares of the boards.
    #[allow(clippy::type_complexity)]
    fn answer(
        &mut self,
        worker: &mut Worker<'_, G>,
        parts: &[B::Bits],
        stones: Stones<B::Bits>,
        side: Value,
    ) -> Result<([u128; 2], Option<Owed<B::Bits, G::Node>>), Snag> {
        let (board, before) = (self.board, worker.game.reduce(self.board, stones, side)?);
        let (Reply { capture, left }, valued, size) = match &before.reached {
            Reached::Decided(false) => return Err(Snag::Fault(ProofError::Contradiction)),
            Reached::Decided(true) => (Reply { capture: None, left: before }, B::Bits::EMPTY, None),
            Reached::Open(node) => {
                let (reply, size) =
                    self.winning_reply(worker, stones.within(before.kept), G::side(node))?;
                (reply, before.valued, size)
            }
        };
        let after = capture.map_or(stones, |(from, to)| stones.after(from, to));
        let mut moves = parts.iter().flat_map(|&part| board.moves(stones.within(part)));
        let number = capture
            .and_then(|capture| moves.position(|other| other == capture))
            .map_or(0, |at| at + 1);
        let components = parts.iter().flat_map(|&part| board.components(after.within(part)));
        let hint = hint(components.map(Stones::occupied), valued | left.valued, left.by_weight);
        let owed = match (left.reached, size) {
            (Reached::Open(node), Some(size)) => {
                Some(Owed { stones: after.within(left.kept).swapped(), node, size })
            }
            _ => None,
        };
        Ok(([number as u128, hint], owed))
    }

    /// A reply that wins, and the size of its proof if its lemma is not written. Its node is then
    /// the one that is known to be lost, which may be beside a better value.
    #[allow(clippy::type_complexity)]
    fn winning_reply(
        &mut self,
        worker: &mut Worker<'_, G>,
        stones: Stones<B::Bits>,
        side: Value,
    ) -> Result<(Reply<B::Bits, G::Node>, Option<f32>), Snag> {
        let options: SmallVec<[Value; 8]> = worker.game.store().left_options(side)?.into();
        let captures = self
            .board
            .moves(stones)
            .map(|(from, to)| (Some((from, to)), stones.after(from, to), side));
        self.replies.clear();
        for (capture, after, side) in
            captures.chain(options.into_iter().map(|option| (None, stones, option)))
        {
            let reply =
                Reply { capture, left: worker.game.reduce(self.board, after.swapped(), -side)? };
            match &reply.left.reached {
                Reached::Decided(false) => return Ok((reply, None)),
                Reached::Decided(true) => {}
                Reached::Open(node) => {
                    G::key(node).inspect(|&(hash, key)| self.written.prefetch(hash, key));
                    self.replies.push(reply);
                }
            }
        }
        let nodes =
            self.replies.iter().enumerate().filter_map(|(at, reply)| match &reply.left.reached {
                Reached::Open(node) => Some((at, node)),
                Reached::Decided(_) => None,
            });
        if let Some((at, _)) =
            nodes.clone().find(|(_, node)| Self::known_loss(worker, self.written, node).is_some())
        {
            return Ok((self.replies.swap_remove(at), None));
        }
        let table = worker.table();
        nodes
            .clone()
            .filter_map(|(_, node)| G::key(node))
            .for_each(|(hash, key)| table.prefetch(hash, key));
        let lost = nodes
            .clone()
            .filter_map(|(at, node)| Some((Self::known_loss(worker, table, node)?, at, node)));
        if let Some((fact, at, node)) = lost.min_by_key(|found| found.0) {
            let reached = Reached::Open(G::beside(node, Value::from_id(fact.data())));
            let Reply { capture, left } = self.replies.swap_remove(at);
            return Ok((Reply { capture, left: Reduced { reached, ..left } }, Some(fact.size())));
        }
        let mut nodes: Vec<_> = nodes.collect();
        nodes.sort_by_cached_key(|(_, node)| Reverse(worker.game.promise(node)));
        for (at, node) in nodes {
            let verdict = worker.solve(node)?;
            if !verdict.wins {
                return Ok((self.replies.swap_remove(at), Some(verdict.size)));
            }
        }
        Err(Snag::Fault(ProofError::Contradiction))
    }
}

//! Reading a winning strategy out of the table.
//!
//! A lemma is a node that its mover loses, with an answer to each of their moves.
//! Threads share the work as they do in a search: each puts off a lemma that another has claimed.

use std::sync::{Mutex, MutexGuard, PoisonError};

use clobber_rules::board::{Bits, Board, Stones};
use clobber_values::Value;
use clobber_values::internal::{Progress, deeper};
use smallvec::SmallVec;

use super::answers::{Answer, Owed, Responder, hint, known_loss};
use super::records::{Records, put};
use super::{ProofError, Snag};
use crate::engine::{Crew, Exit, Reached, Worker};
use crate::games::{Entered, Reduced};
use crate::table::{Fact, Table};

/// The lemmas between looks at the limits.
const LEMMAS_A_LOOK: u64 = 64;

/// A lemma that falls out of its table is written twice, so that table is kept sparse.
const ROOM_A_LEMMA: u64 = 2;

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
                let (written, records) = (&written, &records);
                let responder = Responder::new(board, written);
                let mut scribe =
                    Scribe { board, written, records, responder, bytes: Vec::new(), begun: 0 };
                match scribe.root(worker, stones, &root) {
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

/// One thread's part in a proof.
struct Scribe<'a, 'b, 'c, B: Board, G: Entered<B>> {
    board: &'a B,
    /// For each lemma in the file, a fact that names the value beside its stones.
    written: &'a Table,
    records: &'a Mutex<&'b mut Records<'c>>,
    responder: Responder<'a, B, G>,
    bytes: Vec<u8>,
    /// The lemmas that this thread has begun.
    begun: u64,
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
            Reached::Open(node) if known_loss(worker, self.written, node).is_none() => self.lemma(
                worker,
                &Owed { stones: stones.within(root.kept), node: node.clone(), size: f32::MAX },
            ),
            _ => Ok(()),
        }
    }

    /// Writes a lemma, after all that it needs.
    fn lemma(
        &mut self,
        worker: &mut Worker<'_, G>,
        owed: &Owed<B::Bits, G::Node>,
    ) -> Result<(), Snag> {
        self.begun += 1;
        if self.begun.is_multiple_of(LEMMAS_A_LOOK) {
            self.look_around(worker)?;
        }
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
                let Answer { numbers, owed } =
                    self.responder.answer(worker, &parts, stones.swapped(), -side)?;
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
        if known_loss(worker, self.written, &owed.node).is_some() {
            return Ok(());
        }
        self.bytes.clear();
        put(&mut self.bytes, parts.len() as u128);
        parts.iter().for_each(|&part| self.put_board(stones.within(part)));
        let position_bytes = self.bytes.len();
        answers.iter().flatten().flatten().for_each(|&number| put(&mut self.bytes, number));
        let (position, answers) = self.bytes.split_at(position_bytes);
        lock(self.records)
            .lemma(position, (worker.game.store(), -side), answers)
            .map_err(Snag::Fault)?;
        if let (Some((hash, key)), true) = (G::key(&owed.node), side.id() < Fact::DATA_LIMIT) {
            self.written.store(hash, key, Fact::new(owed.size, false, side.id()), |_| None);
        }
        Ok(())
    }

    /// Reports progress, and pauses if the table of lemmas should grow.
    fn look_around(&self, worker: &Worker<'_, G>) -> Result<(), Exit> {
        let lemmas = lock(self.records).lemmas;
        worker.limits().monitor().set_progress(Progress::Lemmas(lemmas));
        let is_crowded =
            self.written.comfortable_count().is_some_and(|count| ROOM_A_LEMMA * lemmas >= count);
        if is_crowded { Err(Exit::Pause) } else { worker.check() }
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
}

//! Impartial play.
//!
//! A node is the large components beside a nim heap, which the mover loses exactly when the heap
//! is their nim value. Asking that for one heap is far cheaper than valuing every follower.

use std::sync::Arc;

use clobber_rules::board::{Bits, Board, Capture, Stones};
use clobber_values::internal::Parts;
use clobber_values::{Stop, Valuer};

use super::beside::if_it_fits;
use super::{Draft, Field, Node};
use crate::engine::{Child, Exit, Game, Reached, Verdict, Worker};
use crate::ordering::Rater;
use crate::ordering::history::{OTHER_STEP, step};
use crate::table::{Fact, Table};

/// A fact with its flag set holds the nim value. One without holds, a bit each, the heaps below
/// this that are not the nim value.
const HEAPS_IN_A_FACT: u32 = Fact::DATA_LIMIT.ilog2();

pub(crate) struct Impartial<B: Board> {
    pub(crate) field: Arc<Field<B>>,
    valuer: Valuer,
    parts: Parts<B>,
    rater: Rater,
    /// The groups that are left when one stone is lifted.
    groups: Vec<B::Bits>,
    /// Components of up to this many stones are valued.
    small: u32,
}

impl<B: Board> Impartial<B> {
    pub(crate) fn new(field: Arc<Field<B>>, valuer: Valuer, rater: Rater) -> Impartial<B> {
        let small = if Parts::has_atlas(&field.board) { 11 } else { 8 };
        Impartial { field, valuer, parts: Parts::for_thread(0), rater, groups: Vec::new(), small }
    }

    /// The position of `stones` beside `heap`.
    pub(crate) fn reach(
        &mut self,
        stones: Stones<B::Bits>,
        heap: u32,
    ) -> Result<Reached<Node<B::Bits>>, Stop> {
        self.groups.clear();
        self.groups.extend(self.field.board.groups(stones.occupied()));
        let (large, heap) = self.value_small_groups(stones, heap)?;
        Ok(match Self::plain_result(large, heap) {
            Some(wins) => Reached::Decided(wins),
            None => Reached::Open(self.node(stones.within(large), heap)),
        })
    }

    /// A game that ends within n moves has a nim value of at most n.
    #[inline(always)]
    fn plain_result(large: B::Bits, heap: u32) -> Option<bool> {
        (heap >= large.count()).then_some(heap != 0)
    }

    fn node(&self, stones: Stones<B::Bits>, heap: u32) -> Node<B::Bits> {
        self.field.node::<true>(stones, heap)
    }

    /// The squares of the large ones of `self.groups`, and `heap` with the small ones added.
    #[inline(always)]
    fn value_small_groups(
        &mut self,
        stones: Stones<B::Bits>,
        mut heap: u32,
    ) -> Result<(B::Bits, u32), Stop> {
        let mut large = B::Bits::EMPTY;
        for &group in &self.groups {
            let part = stones.within(group);
            if !B::Capture::is_live(part) {
                continue;
            } else if group.count() <= self.small
                && let Some(nimber) =
                    if_it_fits(self.parts.nim_value(&mut self.valuer, &self.field.board, part))?
            {
                heap ^= nimber;
            } else {
                large = large | group;
            }
        }
        Ok((large, heap))
    }
}

impl<B: Board> Game for Impartial<B> {
    type Node = Node<B::Bits>;
    type Draft = Draft<B::Bits>;

    const IS_TUNED: bool = B::Bits::WORDS <= 2;

    fn fork(&self) -> Self {
        Impartial::new(Arc::clone(&self.field), self.valuer.share(), self.rater.clone())
    }

    fn key_words(&self) -> usize {
        2 * B::Bits::WORDS
    }

    #[inline(always)]
    fn children(
        &mut self,
        node: &Self::Node,
        drafts: &mut Vec<Child<Self::Draft>>,
    ) -> Result<bool, Stop> {
        let stones = node.stones;
        for (mover, is_other) in [(stones, false), (stones.swapped(), true)] {
            for from in self.field.board.movers(mover).ones() {
                self.field.mind_the_limits(self.valuer.store())?;
                self.groups.clear();
                self.field.board.groups_after(
                    from,
                    mover,
                    #[inline(always)]
                    |group| self.groups.push(group),
                );
                for to in self.field.board.targets(from, mover).ones() {
                    let after = mover.after(from, to);
                    let after = if is_other { after.swapped() } else { after };
                    let (large, heap) = self.value_small_groups(after, node.side)?;
                    match Self::plain_result(large, heap) {
                        Some(false) => return Ok(true),
                        Some(true) => {}
                        None => drafts.push(Child::new(
                            Draft { stones: after.within(large), side: heap },
                            step(from, to),
                        )),
                    }
                }
            }
        }
        drafts.extend((0..node.side).map(|side| Child::new(Draft { stones, side }, OTHER_STEP)));
        Ok(false)
    }

    #[inline(always)]
    fn rate(&mut self, node: &Self::Node, drafts: &mut [Child<Self::Draft>]) {
        self.rater.rate(
            node.stones.occupied().count(),
            drafts,
            |_, _| {},
            #[inline(always)]
            |draft| self.field.play_left(draft),
        );
    }

    #[inline(always)]
    fn finish(
        &mut self,
        table: &Table,
        node: &Self::Node,
        drafts: &[Child<Self::Draft>],
        children: &mut Vec<Child<Self::Node>>,
    ) {
        self.field.finish::<true>(table, node.stones, drafts, children);
    }

    fn promise(&mut self, &Node { stones, side, .. }: &Self::Node) -> i32 {
        -(self.field.play_left(&Draft { stones, side }) as i32)
    }

    #[inline(always)]
    fn reward(&mut self, node: &Self::Node, step: u16) {
        self.rater.reward(node.stones.occupied().count(), step);
    }

    #[inline(always)]
    fn recall(&mut self, table: &Table, node: &Self::Node) -> Option<Verdict> {
        table.find(
            node.hash,
            &node.key,
            #[inline(always)]
            |fact| {
                let excluded = || fact.data().unbounded_shr(node.side) & 1 == 1;
                let wins = if fact.flag() {
                    fact.data() != node.side
                } else {
                    excluded().then_some(true)?
                };
                Some(Verdict { wins, size: fact.size() })
            },
        )
    }

    #[inline(always)]
    fn record(&mut self, table: &Table, node: &Self::Node, Verdict { wins, size }: Verdict) {
        if wins && node.side >= HEAPS_IN_A_FACT {
            return;
        }
        let new = Fact::new(size, !wins, if wins { 1 << node.side } else { node.side });
        table.store(node.hash, &node.key, new, |old| {
            Some(match (old.flag(), new.flag()) {
                (true, _) => old,
                (false, true) => new,
                (false, false) => Fact::new(size.max(old.size()), false, old.data() | new.data()),
            })
        });
    }

    #[inline(always)]
    fn claim_tag(&self, node: &Self::Node) -> Option<u64> {
        node.claim_tag()
    }

    /// Of several large components, the smallest is valued and joins the heap.
    #[inline(always)]
    fn detour(worker: &mut Worker<'_, Self>, node: &Self::Node) -> Result<Option<Verdict>, Exit> {
        let (board, occupied) = (&worker.game.field.board, node.stones.occupied());
        if board.first_group(occupied) == occupied {
            return Ok(None);
        }
        let smallest = board.groups(occupied).min_by_key(|group| group.count()).unwrap_or(occupied);
        let mut part = worker.game.node(node.stones.within(smallest), 0);
        let size = loop {
            match worker.solve(&part)? {
                Verdict { wins: true, .. } => part.side += 1,
                Verdict { size, .. } => break size,
            }
        };
        let (rest, heap) = (occupied ^ smallest, node.side ^ part.side);
        Ok(Some(match Self::plain_result(rest, heap) {
            Some(wins) => Verdict { wins, size },
            None => {
                let verdict = worker.solve(&worker.game.node(node.stones.within(rest), heap))?;
                Verdict { size: size + verdict.size, ..verdict }
            }
        }))
    }
}

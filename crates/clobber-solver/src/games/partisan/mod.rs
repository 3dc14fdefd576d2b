//! Clobber and Cannibal Clobber.
//!
//! Small components are replaced by the sum of their values, so a node is the large components
//! and one value. A move in that value is a move to one of its canonical options.

mod small;

use std::ops::Range;
use std::sync::Arc;

use clobber_rules::board::{Bits, Board, Capture};
use clobber_values::internal::Parts;
use clobber_values::{Stop, Store, Value, Valuer};

use super::beside::{recall_beside, record_beside};
use super::{Draft, Field, Node};
use crate::engine::{Child, Game, Verdict};
use crate::ordering::history::{OTHER_STEP, step};
use crate::ordering::{Neighbourhoods, Rater, boards};
use crate::table::Table;
use small::Rest;

/// From so many nodes on, and given so many bytes for values, components of a grid are valued up to
/// so many stones. Larger values save nodes, but pay only once they are used again.
const STAGES: [(u64, usize, u32); 4] =
    [(1_000, 4 << 20, 8), (20_000, 16 << 20, 9), (70_000, 64 << 20, 10), (400_000, 256 << 20, 11)];

/// With fewer stones than this, a look ahead costs more nodes than it saves.
fn near_root(root_stones: u32) -> u32 {
    (root_stones / 2 + 12).max(22)
}

pub(crate) struct Partisan<B: Board> {
    field: Arc<Field<B>>,
    pub(crate) valuer: Valuer,
    parts: Parts<B>,
    rater: Rater,
    around: Neighbourhoods,
    /// The groups that are left when a stone is lifted, for one stone after another.
    groups: Vec<B::Bits>,
    /// Each of those stones, and where its groups are.
    lifts: Vec<(usize, Range<usize>)>,
    /// Components of up to this many stones are valued.
    small: u32,
    root_stones: u32,
    /// Nodes of so many stones are near the root.
    near_root: u32,
}

impl<B: Board> Partisan<B> {
    /// For a search from a position of `root_stones` stones.
    pub(crate) fn new(
        field: Arc<Field<B>>,
        valuer: Valuer,
        rater: Rater,
        root_stones: u32,
    ) -> Partisan<B> {
        Partisan {
            field,
            valuer,
            parts: Parts::for_thread(0),
            rater,
            around: Neighbourhoods::default(),
            groups: Vec::new(),
            lifts: Vec::new(),
            small: 7,
            root_stones,
            near_root: near_root(root_stones),
        }
    }

    /// Prepares for a question about a position of so many stones.
    pub(crate) fn look_ahead_from(&mut self, stones: u32) {
        self.near_root = near_root(stones);
    }

    /// Values components of up to this many stones from the start.
    pub(crate) fn valuing_up_to(self, small: u32) -> Self {
        Partisan { small: small.max(self.small), ..self }
    }
}

impl<B: Board> Game for Partisan<B> {
    type Node = Node<B::Bits>;
    type Draft = Draft<B::Bits>;

    const IS_TUNED: bool = B::Bits::WORDS <= 2;

    fn fork(&self) -> Self {
        let (field, valuer) = (Arc::clone(&self.field), self.valuer.share());
        let fork = Partisan::new(field, valuer, self.rater.clone(), self.root_stones);
        Partisan { small: self.small, near_root: self.near_root, ..fork }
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
        let (stones, side) = (node.stones, Value::from_id(node.side));
        self.lift_each_mover(stones);
        for index in 0..self.lifts.len() {
            let (from, groups) = self.lifts[index].clone();
            self.field.mind_the_limits(self.valuer.store())?;
            for to in self.field.board.targets(from, stones).ones() {
                let after = stones.after(from, to);
                match self.value_small_groups(groups.clone(), after, side)? {
                    Rest::Decided(true) | Rest::Weighed(true) => return Ok(true),
                    Rest::Decided(false) | Rest::Weighed(false) => {}
                    Rest::Open(large, side) => {
                        let draft =
                            Draft { stones: after.within(large).swapped(), side: (-side).id() };
                        drafts.push(Child::new(draft, step(from, to)));
                    }
                }
            }
        }
        if side != Value::ZERO {
            for &option in self.valuer.store().left_options(side)? {
                drafts.push(Child::new(
                    Draft { stones: stones.swapped(), side: (-option).id() },
                    OTHER_STEP,
                ));
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn rate(&mut self, node: &Self::Node, drafts: &mut [Child<Self::Draft>]) {
        let (store, around) =
            (&*self.valuer.store(), (&mut self.around, self.field.board.stride()));
        self.rater.rate(
            node.stones.occupied().count(),
            drafts,
            #[inline(always)]
            |network, drafts| {
                if let (true, (around, Some(stride))) = (B::Capture::ALL_SMALL, around) {
                    boards::rate(network, store, (around, stride), node.stones.swapped(), drafts);
                }
            },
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
        self.field.finish::<false>(table, node.stones.swapped(), drafts, children);
    }

    fn promise(&mut self, &node @ Node { stones, side, .. }: &Self::Node) -> i32 {
        let mut child = [Child::new(Draft { stones, side }, OTHER_STEP)];
        self.rate(&Node { stones: stones.swapped(), ..node }, &mut child);
        child[0].promise
    }

    fn mature(&mut self, nodes: u64) {
        let room = self.valuer.store().limits().memory();
        // A search from many stones is likely to be long, and one from fewer to be near its end.
        let nodes = match self.root_stones {
            ..23 => nodes / 6,
            23..27 => (nodes / 6).max(STAGES[1].0),
            _ => nodes.max(STAGES[1].0),
        };
        for (from, bytes, small) in STAGES {
            if nodes >= from && room >= bytes && Parts::has_atlas(&self.field.board) {
                self.small = self.small.max(small);
            }
        }
    }

    #[inline(always)]
    fn is_well_rated(&self) -> bool {
        self.rater.is_learned()
    }

    #[inline(always)]
    fn is_near_the_root(&self, node: &Self::Node) -> bool {
        self.is_well_rated() && node.stones.occupied().count() >= self.near_root
    }

    #[inline(always)]
    fn reward(&mut self, node: &Self::Node, step: u16) {
        self.rater.reward(node.stones.occupied().count(), step);
    }

    #[inline(always)]
    fn recall(&mut self, table: &Table, node: &Self::Node) -> Option<Verdict> {
        recall_beside(table, (node.hash, &node.key), Value::from_id(node.side), self.valuer.store())
    }

    #[inline(always)]
    fn record(&mut self, table: &Table, node: &Self::Node, verdict: Verdict) {
        record_beside(
            table,
            (node.hash, &node.key),
            Value::from_id(node.side),
            self.valuer.store(),
            verdict,
        );
    }

    fn values_in_facts(&mut self) -> Option<&mut Store> {
        Some(self.valuer.store())
    }

    #[inline(always)]
    fn claim_tag(&self, node: &Self::Node) -> Option<u64> {
        node.claim_tag()
    }
}

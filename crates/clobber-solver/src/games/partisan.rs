//! Clobber and Cannibal Clobber.
//!
//! Small components are replaced by the sum of their values, so a node is the large components
//! and one value. A move in that value is a move to one of its canonical options.

use std::sync::Arc;

use clobber_rules::board::{Bits, Board, Capture, Stones};
use clobber_values::internal::Parts;
use clobber_values::{Stop, Value, Valuer};

use super::{Field, Node, knob};
use crate::engine::{Child, Game, Reached, Verdict};
use crate::ordering::{Rater, SideRows};
use crate::table::{Fact, Table};

pub(crate) struct Partisan<B: Board> {
    pub(crate) field: Arc<Field<B>>,
    pub(crate) valuer: Valuer,
    parts: Parts<B>,
    rater: Rater,
    /// The groups that are left when one stone is lifted.
    groups: Vec<B::Bits>,
    small: u32,
    effort: u32,
    claim: u32,
}

/// What is left of a position once its small components are valued.
enum Rest<B> {
    /// The squares of the large components, and the value beside them.
    Open(B, Value),
    /// Whether the own side wins moving second.
    Decided(bool),
}

/// A sum that does not fit in memory is left unmade, and its components are searched instead.
#[inline(always)]
pub(super) fn if_it_fits<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Memory) => Ok(None),
        other => other.map(Some),
    }
}

impl<B: Board> Partisan<B> {
    pub(crate) fn new(field: Arc<Field<B>>, valuer: Valuer, rater: Rater) -> Partisan<B> {
        Partisan {
            field,
            valuer,
            parts: Parts::for_thread(0),
            rater,
            groups: Vec::new(),
            small: knob("K", 7),
            effort: knob("EFFORT", 100000),
            claim: knob("CLAIM", 14),
        }
    }

    /// The position of `stones` beside `side`, both as the mover sees them.
    pub(crate) fn reach(
        &mut self,
        stones: Stones<B::Bits>,
        side: Value,
    ) -> Result<Reached<Node<B::Bits>>, Stop> {
        self.groups.clear();
        self.groups.extend(self.field.board.groups(stones.occupied()));
        let (stones, side) = match self.value_small_groups(stones.swapped(), -side)? {
            Rest::Open(large, side) => (stones.within(large), -side),
            Rest::Decided(second_wins) => return Ok(Reached::Decided(!second_wins)),
        };
        // An all-small game born by day n is less than n + 1 ups. A number bounds any game.
        let (store, days) = (self.valuer.store(), i64::from(stones.occupied().count()));
        let bound =
            if B::Capture::ALL_SMALL { store.ups(days + 1) } else { store.integer(days + 1) };
        for (lead, wins) in [(side, true), (-side, false)] {
            if if_it_fits(bound.and_then(|bound| store.at_most(bound, lead)))? == Some(true) {
                return Ok(Reached::Decided(wins));
            }
        }
        Ok(Reached::Open(self.field.node::<false>(stones, side.id())))
    }

    /// Adds the small ones of `self.groups` to `side`.
    #[inline(always)]
    fn value_small_groups(
        &mut self,
        stones: Stones<B::Bits>,
        mut side: Value,
    ) -> Result<Rest<B::Bits>, Stop> {
        let mut large = B::Bits::EMPTY;
        // The last value waits: if nothing large is left, a comparison does instead of a sum.
        let mut last = (Value::ZERO, B::Bits::EMPTY);
        for index in 0..self.groups.len() {
            let group = self.groups[index];
            let part = stones.within(group);
            if !B::Capture::is_live(part) {
                continue;
            } else if group.count() <= self.small
                && let Some(value) =
                    if_it_fits(self.parts.value(&mut self.valuer, &self.field.board, part))?
            {
                self.absorb(std::mem::replace(&mut last, (value, group)), &mut side, &mut large)?;
            } else {
                large = large | group;
            }
        }
        if large.is_empty()
            && let Some(wins) = if_it_fits(self.valuer.store().at_most(-side, last.0))?
        {
            return Ok(Rest::Decided(wins));
        }
        self.absorb(last, &mut side, &mut large)?;
        Ok(if large.is_empty() {
            Rest::Decided(self.valuer.store().is_plainly_at_most(Value::ZERO, side))
        } else {
            Rest::Open(large, side)
        })
    }

    /// Adds a group's value to `side`, or else the group to `large`.
    #[inline(always)]
    fn absorb(
        &mut self,
        (value, group): (Value, B::Bits),
        side: &mut Value,
        large: &mut B::Bits,
    ) -> Result<(), Stop> {
        if value != Value::ZERO {
            match if_it_fits(self.valuer.store().add_within(*side, value, self.effort))?.flatten() {
                Some(sum) if sum.id() < Fact::DATA_LIMIT => *side = sum,
                _ => *large = *large | group,
            }
        }
        Ok(())
    }

    /// The rows of the model that describe the value beside a node's stones.
    #[inline(always)]
    pub(crate) fn side_rows(valuer: &mut Valuer, side: u32) -> SideRows {
        let (store, side) = (valuer.store(), Value::from_id(side));
        [store.standing(side), store.standing(-side)]
    }
}

impl<B: Board> Game for Partisan<B> {
    type Node = Node<B::Bits>;

    const IS_TUNED: bool = B::Bits::WORDS <= 2;

    fn fork(&self) -> Self {
        Partisan::new(Arc::clone(&self.field), self.valuer.share(), self.rater.clone())
    }

    fn key_words(&self) -> usize {
        2 * B::Bits::WORDS
    }

    #[inline(always)]
    fn children(
        &mut self,
        table: &Table,
        node: &Self::Node,
        children: &mut Vec<Child<Self::Node>>,
    ) -> Result<bool, Stop> {
        let (stones, side) = (node.stones, Value::from_id(node.side));
        let occupied = stones.occupied();
        let images = self.field.reflections(stones.swapped());
        for from in self.field.board.movers(stones).ones() {
            self.groups.clear();
            for group in self.field.board.groups(occupied ^ B::Bits::bit(from)) {
                self.groups.push(group);
            }
            for to in self.field.board.targets(from, stones).ones() {
                let after = stones.after(from, to);
                match self.value_small_groups(after, side)? {
                    Rest::Decided(true) => return Ok(true),
                    Rest::Decided(false) => {}
                    Rest::Open(large, side) => {
                        let stones = after.within(large).swapped();
                        let node = self.field.child::<false>(
                            &images,
                            (to, occupied ^ large),
                            stones,
                            (-side).id(),
                        );
                        table.prefetch(node.hash, &node.key);
                        children.push(Child { node, promise: 0 });
                    }
                }
            }
        }
        if side != Value::ZERO {
            let waited = self.field.node_of::<false>(stones.swapped(), &images, 0);
            table.prefetch(waited.hash, &waited.key);
            for &option in self.valuer.store().left_options(side)? {
                children.push(Child { node: Node { side: (-option).id(), ..waited }, promise: 0 });
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn rate(&mut self, node: &Self::Node, children: &mut [Child<Self::Node>]) {
        let valuer = &mut self.valuer;
        self.rater.rate(
            &self.field.board,
            node.stones.swapped(),
            children,
            #[inline(always)]
            |side| Self::side_rows(valuer, side),
        );
    }

    fn before_a_pass(node: &Self::Node) -> Self::Node {
        Node { stones: node.stones.swapped(), ..*node }
    }

    /// A win stays a win beside a greater value, and a loss a loss beside a smaller one.
    #[inline(always)]
    fn recall(&mut self, table: &Table, node: &Self::Node) -> Option<Verdict> {
        table.find(
            node.hash,
            &node.key,
            #[inline(always)]
            |fact| {
                implies(&mut self.valuer, fact, node.side)
                    .then(|| Verdict { wins: fact.flag(), size: fact.size() })
            },
        )
    }

    #[inline(always)]
    fn record(&mut self, table: &Table, node: &Self::Node, verdict: Verdict) {
        if node.side < Fact::DATA_LIMIT {
            let new = Fact::new(verdict.size, verdict.wins, node.side);
            table.store(node.hash, &node.key, new, |old| {
                (old.flag() == new.flag() && implies(&mut self.valuer, new, old.data()))
                    .then_some(new)
            });
        }
    }

    #[inline(always)]
    fn claim_tag(&self, node: &Self::Node) -> Option<u64> {
        (node.stones.occupied().count() >= self.claim)
            .then_some(node.hash ^ u64::from(node.side) * 0x2_0000_0002)
    }
}

/// Whether a fact about some stones holds for them beside `side` too.
#[inline(always)]
fn implies(valuer: &mut Valuer, fact: Fact, side: u32) -> bool {
    let (known, asked) = (Value::from_id(fact.data()), Value::from_id(side));
    let (low, high) = if fact.flag() { (known, asked) } else { (asked, known) };
    low == high || valuer.store().is_plainly_at_most(low, high)
}

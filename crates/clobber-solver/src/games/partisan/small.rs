//! Replacing the small components of a position by their values.

use std::ops::Range;

use clobber_rules::board::{Bits, Board, Capture, Stones};
use clobber_values::{Stop, Value};

use super::Partisan;
use crate::engine::Reached;
use crate::games::beside::{if_it_fits, wins_by_weight};
use crate::games::{Node, Reduced};
use crate::table::Fact;

/// A path with this many more stones is as cheap to value as a component of another shape.
const MORE_IF_THIN: u32 = 8;

/// Two values are added only if the product of their sizes is at most this.
const EFFORT: u32 = 1000;

/// What is left of a position once its small components are valued.
pub(super) enum Rest<B> {
    /// The squares of the large components, and the value beside them.
    Open(B, Value),
    /// Whether the own side wins moving second.
    Decided(bool),
    /// The same, where atomic weights tell.
    Weighed(bool),
}

impl<B: Board> Partisan<B> {
    /// The position of `stones` beside `side`, both as the mover sees them.
    pub(crate) fn reach(
        &mut self,
        stones: Stones<B::Bits>,
        side: Value,
    ) -> Result<Reached<Node<B::Bits>>, Stop> {
        let reached = self.reduce(stones, side)?.reached;
        let Reached::Open(Node { stones, side, .. }) = reached else { return Ok(reached) };
        let side = Value::from_id(side);
        // An all-small game born by day n is less than n + 1 ups. A number bounds any game.
        let (store, days) = (self.valuer.store(), i64::from(stones.occupied().count()));
        let bound =
            if B::Capture::ALL_SMALL { store.ups(days + 1) } else { store.integer(days + 1) };
        for (lead, wins) in [(side, true), (-side, false)] {
            if if_it_fits(bound.and_then(|bound| store.at_most(bound, lead)))? == Some(true) {
                return Ok(Reached::Decided(wins));
            }
        }
        Ok(reached)
    }

    /// As [`reach`](Self::reach), by steps that a proof may take.
    #[inline(always)]
    pub(crate) fn reduce(
        &mut self,
        stones: Stones<B::Bits>,
        side: Value,
    ) -> Result<Reduced<B::Bits, Node<B::Bits>>, Stop> {
        self.groups.clear();
        self.groups.extend(self.field.board.groups(stones.occupied()));
        let rest = self.value_small_groups(0..self.groups.len(), stones.swapped(), -side)?;
        let (kept, reached) = match rest {
            Rest::Open(large, side) => {
                (large, Reached::Open(self.field.node::<false>(stones.within(large), (-side).id())))
            }
            Rest::Decided(second_wins) | Rest::Weighed(second_wins) => {
                (B::Bits::EMPTY, Reached::Decided(!second_wins))
            }
        };
        let by_weight = matches!(rest, Rest::Weighed(_));
        Ok(Reduced { reached, kept, valued: stones.occupied() ^ kept, by_weight })
    }

    /// Finds the groups after every move before any is valued, so that the cache misses overlap.
    #[inline(always)]
    pub(super) fn lift_each_mover(&mut self, stones: Stones<B::Bits>) {
        self.groups.clear();
        self.lifts.clear();
        for from in self.field.board.movers(stones).ones() {
            let first = self.groups.len();
            self.field.board.groups_after(
                from,
                stones,
                #[inline(always)]
                |group| {
                    self.groups.push(group);
                    if B::Bits::WORDS <= 2 {
                        let small = std::hint::select_unpredictable(
                            group.count() <= self.small,
                            group,
                            B::Bits::EMPTY,
                        );
                        self.parts.expect(&self.field.board, stones.within(small));
                    }
                },
            );
            self.lifts.push((from, first..self.groups.len()));
        }
    }

    #[inline(always)]
    fn is_small(&self, group: B::Bits) -> bool {
        let is_thin = B::Capture::ALL_SMALL && self.field.board.is_thin(group);
        group.count() <= self.small + u32::from(is_thin) * MORE_IF_THIN
    }

    /// Adds the small ones of some of `self.groups` to `side`.
    #[inline(always)]
    pub(super) fn value_small_groups(
        &mut self,
        groups: Range<usize>,
        stones: Stones<B::Bits>,
        mut side: Value,
    ) -> Result<Rest<B::Bits>, Stop> {
        let mut large = B::Bits::EMPTY;
        // The last value waits: if nothing large is left, a comparison does instead of a sum.
        let mut last = (Value::ZERO, B::Bits::EMPTY);
        let mut is_all_valued = true;
        for index in groups {
            let group = self.groups[index];
            let part = stones.within(group);
            if !B::Capture::is_live(part) {
                continue;
            } else if self.is_small(group)
                && let Some(value) =
                    if_it_fits(self.parts.value(&mut self.valuer, &self.field.board, part))?
            {
                self.absorb(std::mem::replace(&mut last, (value, group)), &mut side, &mut large)?;
            } else {
                (large, is_all_valued) = (large | group, false);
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
        } else if is_all_valued
            && let Some(wins) =
                if_it_fits(self.weigh(stones.within(large).swapped(), -side))?.flatten()
        {
            Rest::Weighed(!wins)
        } else {
            Rest::Open(large, side)
        })
    }

    /// Whether the mover wins small components beside `side`, if their atomic weights tell.
    #[cold]
    fn weigh(&mut self, stones: Stones<B::Bits>, side: Value) -> Result<Option<bool>, Stop> {
        let Some(mut total) = self.valuer.store().atomic_weight(side)? else { return Ok(None) };
        for part in self.field.board.components(stones) {
            let value = self.parts.value(&mut self.valuer, &self.field.board, part)?;
            let Some(weight) = self.valuer.store().atomic_weight(value)? else { return Ok(None) };
            total = self.valuer.store().add(total, weight)?;
        }
        wins_by_weight(self.valuer.store(), total)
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
            match if_it_fits(self.valuer.store().add_within(*side, value, EFFORT))?.flatten() {
                Some(sum) if sum.id() < Fact::DATA_LIMIT => *side = sum,
                _ => *large = *large | group,
            }
        }
        Ok(())
    }
}

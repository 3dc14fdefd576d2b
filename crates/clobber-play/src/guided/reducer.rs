//! Replacing small components by their values. Every step here keeps the game exactly.

use clobber_rules::board::{Bits, Board, Capture, EnemyOnly, Grid, Stones};
use clobber_solver::internal::{if_it_fits, wins_by_weight};
use clobber_values::internal::Parts;
use clobber_values::{Stop, Store, Value, Valuer};
use smallvec::SmallVec;

pub(crate) type Field<B> = Grid<B, EnemyOnly>;

/// A path with this many more stones is as cheap to value as a component of another shape.
const MORE_IF_THIN: u32 = 4;

/// Two values are added only if the product of their sizes is at most this.
const EFFORT: u32 = 60;

/// Stones beside a value, as the mover sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spot<B> {
    pub(crate) stones: Stones<B>,
    pub(crate) side: Value,
}

impl<B: Bits> Spot<B> {
    /// As the other player sees it.
    pub(crate) fn swapped(self) -> Spot<B> {
        Spot { stones: self.stones.swapped(), side: -self.side }
    }
}

/// A position that is either searched or plain.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reached<B> {
    Open(Spot<B>),
    /// Whether the mover wins.
    Decided(bool),
}

/// The components of a position, sorted.
#[derive(Clone, Debug)]
pub(super) struct Tally<B> {
    /// The squares of the components that have no value.
    pub(super) large: B,
    /// Small components whose values would make the sum a large form.
    pub(super) apart: SmallVec<[(B, Value); 8]>,
    pub(super) side: Value,
}

impl<B: Bits> Tally<B> {
    pub(super) fn beside(side: Value) -> Tally<B> {
        Tally { large: B::EMPTY, apart: SmallVec::new(), side }
    }
}

pub(crate) struct Reducer<B: Bits> {
    pub(super) field: Field<B>,
    valuer: Valuer,
    parts: Parts<Field<B>>,
    /// Components of up to this many stones are valued.
    pub(crate) small: u32,
}

impl<B: Bits> Reducer<B> {
    pub(super) fn new(field: Field<B>, valuer: Valuer) -> Reducer<B> {
        Reducer { field, valuer, parts: Parts::for_thread(0), small: 7 }
    }

    #[inline(always)]
    pub(crate) fn store(&mut self) -> &mut Store {
        self.valuer.store()
    }

    /// The value of a live component, if it is small.
    #[inline(always)]
    pub(super) fn value(&mut self, part: Stones<B>) -> Result<Option<Value>, Stop> {
        let count = part.occupied().count();
        if count > self.small
            && (count > self.small + MORE_IF_THIN || !self.field.is_thin(part.occupied()))
        {
            return Ok(None);
        }
        if_it_fits(self.parts.value(&mut self.valuer, &self.field, part))
    }

    /// Puts one group in its place.
    #[inline(always)]
    pub(super) fn enter(&mut self, tally: &mut Tally<B>, group: Stones<B>) -> Result<(), Stop> {
        if !EnemyOnly::is_live(group) {
            return Ok(());
        }
        match self.value(group)? {
            None => tally.large = tally.large | group.occupied(),
            Some(Value::ZERO) => {}
            Some(value) => {
                match if_it_fits(self.store().add_within(tally.side, value, EFFORT))?.flatten() {
                    Some(sum) => tally.side = sum,
                    None => tally.apart.push((group.occupied(), value)),
                }
            }
        }
        Ok(())
    }

    /// Whether the own side wins moving second, where there is no large component and the values
    /// tell.
    pub(super) fn wins_second(
        &mut self,
        side: Value,
        apart: &[Value],
    ) -> Result<Option<bool>, Stop> {
        let store = self.store();
        let mut decide = || match *apart {
            [] => store.at_most(Value::ZERO, side).map(Some),
            [last] => store.at_most(-side, last).map(Some),
            _ => {
                let mut total = Value::ZERO;
                for &value in apart.iter().chain([&side]) {
                    let Some(weight) = store.atomic_weight(value)? else { return Ok(None) };
                    total = store.add(total, weight)?;
                }
                Ok(wins_by_weight(store, -total)?.map(|other_wins| !other_wins))
            }
        };
        if_it_fits(decide()).map(Option::flatten)
    }

    /// The same game with as few stones as is cheap, or its result.
    pub(crate) fn reduce(&mut self, Spot { stones, side }: Spot<B>) -> Result<Reached<B>, Stop> {
        let (mut tally, mut rest) = (Tally::beside(side), stones.occupied());
        while !rest.is_empty() {
            let group = self.field.first_group(rest);
            self.enter(&mut tally, stones.within(group))?;
            rest = rest ^ group;
        }
        let (mut kept, mut apart) = (tally.large, SmallVec::<[Value; 8]>::new());
        while let Some((squares, value)) = tally.apart.pop() {
            match tally.apart.iter().position(|other| other.1 == -value) {
                Some(negative) => drop(tally.apart.remove(negative)),
                None => {
                    kept = kept | squares;
                    apart.push(-value);
                }
            }
        }
        if tally.large.is_empty()
            && let Some(other_wins) = self.wins_second(-tally.side, &apart)?
        {
            return Ok(Reached::Decided(!other_wins));
        }
        Ok(Reached::Open(Spot { stones: stones.within(kept), side: tally.side }))
    }
}

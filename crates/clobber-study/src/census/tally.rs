//! Counting outcomes, values and atomic weights.

use std::cmp::Reverse;
use std::hash::Hash;

use clobber_rules::internal::StoneGraph;
use clobber_values::internal::values_of_colourings;
use clobber_values::{Outcome, Player, Position, Stop, Store, Value};
use hashbrown::HashMap;

use super::{SampleRng, census_by_stones, in_order};
use crate::Workbench;
use crate::plan::{Inquiry, Want, Wanted};
use crate::shapes::Batch;

/// The positions that a census counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Population {
    /// Those of [`all_positions`](crate::all_positions).
    All,
    /// Boards drawn at random, with repeats. They need not be connected.
    Sample {
        /// How many.
        count: u64,
        /// The stones on each. Every choice of squares is as likely, and so is each colour.
        stones: usize,
        /// Chooses the boards, the same in every release.
        seed: u64,
    },
}

/// The positions that have one outcome, value or weight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class<T> {
    /// What they have in common.
    pub key: T,
    /// How many there are.
    pub count: u64,
    /// The first that was met. Of all positions, it is one with the fewest stones.
    pub example: Position,
}

/// Counts of positions. Each list has the commonest first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many were counted.
    pub positions: u64,
    /// By outcome.
    pub outcomes: Vec<Class<Outcome>>,
    /// By value.
    pub values: Vec<Class<Value>>,
    /// By atomic weight, which is `None` unless the value is all-small.
    pub weights: Vec<Class<Option<Value>>>,
}

/// Classes in the order in which they were met.
pub(super) struct Tally<T> {
    pub(super) classes: Vec<Class<T>>,
    places: HashMap<T, usize>,
    /// About what they take.
    bytes: usize,
}

impl<T: Copy + Eq + Hash> Tally<T> {
    pub(super) fn new() -> Tally<T> {
        Tally { classes: Vec::new(), places: HashMap::new(), bytes: 0 }
    }

    pub(super) fn add(&mut self, key: T, count: u64, example: impl FnOnce() -> Position) {
        let place = *self.places.entry(key).or_insert_with(|| {
            let example = example();
            self.bytes += 3 * size_of::<Class<T>>() + example.rows() * example.columns();
            self.classes.push(Class { key, count: 0, example });
            self.classes.len() - 1
        });
        self.classes[place].count += count;
    }

    /// The classes share the part of the memory that a store keeps for forms.
    pub(super) fn check_room(&self, store: &Store) -> Result<(), Stop> {
        let is_full = self.bytes + store.memory_used() > store.limits().memory() / 4 * 3;
        if is_full { Err(Stop::Memory) } else { Ok(()) }
    }

    fn commonest_first(mut self) -> Vec<Class<T>> {
        self.classes.sort_by_key(|class| Reverse(class.count));
        self.classes
    }
}

/// Each of a batch's colourings, with its value.
pub(super) fn value_batch(
    Workbench { valuer, .. }: &mut Workbench,
    batch: Batch,
) -> Result<(Batch, Vec<(u64, Value)>), Stop> {
    let colourings = batch.colourings();
    let shape = StoneGraph::of_grid(&batch.position(0), valuer.rules());
    let values = values_of_colourings(valuer, &shape, &colourings)?;
    clobber_limits::report_positions(valuer.store().limits(), values.len() as u64);
    Ok((batch, colourings.into_iter().zip(values).collect()))
}

fn drawn(
    rows: usize,
    columns: usize,
    stones: usize,
    mut random: SampleRng,
) -> Result<Position, Stop> {
    let (mut stones, mut squares) = (stones, rows.saturating_mul(columns));
    let stone = |_| {
        let is_taken = random.below(squares) < stones;
        (stones, squares) = (stones - usize::from(is_taken), squares - 1);
        is_taken.then(|| Player::BOTH[random.below(2)])
    };
    Position::from_fn(rows, columns, stone).map_err(|_| Stop::TooLarge)
}

impl Census {
    /// Groups a tally of values by their outcomes and their weights too.
    pub(super) fn of_values(values: Tally<Value>, store: &mut Store) -> Result<Census, Stop> {
        let (mut outcomes, mut weights) = (Tally::new(), Tally::new());
        for Class { key, count, example } in &values.classes {
            outcomes.add(store.outcome(*key), *count, || example.clone());
            weights.add(store.atomic_weight(*key)?, *count, || example.clone());
        }
        Ok(Census {
            positions: values.classes.iter().map(|class| class.count).sum(),
            outcomes: outcomes.commonest_first(),
            values: values.commonest_first(),
            weights: weights.commonest_first(),
        })
    }
}

impl Workbench {
    /// Counts the outcomes, values and atomic weights of positions on a board of this size.
    pub fn census(
        &mut self,
        rows: usize,
        columns: usize,
        population: Population,
    ) -> Result<Census, Stop> {
        let Population::Sample { count, stones, seed } = population else {
            return census_by_stones(self, (rows, columns), usize::MAX, &mut Vec::new());
        };
        let (mut values, store) = (Tally::new(), self.store().share());
        let work = |workbench: &mut Workbench, sample: u64| {
            let position = drawn(rows, columns, stones, SampleRng::new(seed, sample))?;
            Ok((workbench.value(&position)?, position))
        };
        in_order(self, 0..count, work, |(value, position)| {
            values.add(value, 1, || position);
            values.check_room(&store).map(|()| false)
        })?;
        Census::of_values(values, self.store())
    }
}

/// A census without values, so that a sample may have boards whose forms are out of reach.
pub fn census_of_weights(
    workbench: &mut Workbench,
    (rows, columns): (usize, usize),
    population: Population,
) -> Result<Census, Stop> {
    let Population::Sample { count, stones, seed } = population else {
        return Ok(Census { values: Vec::new(), ..workbench.census(rows, columns, population)? });
    };
    let work = |workbench: &mut Workbench, sample: u64| {
        let position = drawn(rows, columns, stones, SampleRng::new(seed, sample))?;
        let mut inquiry = Inquiry::new(&(&position).into(), workbench.valuer.rules());
        inquiry.find(workbench, Wanted { weight: Want::Yes, ..Wanted::OUTCOME })?;
        Ok((
            inquiry.whole().outcome().expect("the outcome was asked for"),
            inquiry.whole().weight,
            position,
        ))
    };
    let (mut outcomes, mut weights) = (Tally::new(), Tally::new());
    in_order(workbench, 0..count, work, |(outcome, weight, position)| {
        outcomes.add(outcome, 1, || position.clone());
        weights.add(weight, 1, || position);
        Ok::<_, Stop>(false)
    })?;
    Ok(Census {
        positions: count,
        outcomes: outcomes.commonest_first(),
        values: Vec::new(),
        weights: weights.commonest_first(),
    })
}

//! A census of all positions, one number of stones after another.

use clobber_values::{Stop, Store, Value};
use hashbrown::HashSet;

use super::tally::{Tally, value_batch};
use super::{Census, in_order};
use crate::{Workbench, shapes};

/// The positions with one number of stones.
#[derive(Clone, Debug, Default)]
pub struct Level {
    /// That number.
    pub stones: usize,
    /// How many there are.
    pub positions: u64,
    /// How many values they have.
    pub values: usize,
    /// How many of those no smaller position has.
    pub new_values: usize,
    /// How many atomic weights they have.
    pub weights: usize,
    /// Their values that are nimbers, ascending.
    pub nimbers: Vec<Value>,
}

/// A tally that is cut into levels as it grows.
struct Levels<'a> {
    tally: Tally<Value>,
    /// The stones in the positions that are being counted.
    stones: usize,
    /// For each class of the finished levels, its count by their end and its weight.
    earlier: Vec<(u64, Option<Value>)>,
    finished: &'a mut Vec<Level>,
}

impl Levels<'_> {
    fn finish(&mut self, store: &mut Store) -> Result<(), Stop> {
        let new = &self.tally.classes[self.earlier.len()..];
        let mut level = Level { stones: self.stones, new_values: new.len(), ..Level::default() };
        for class in new {
            self.earlier.push((0, store.atomic_weight(class.key)?));
        }
        let mut weights = HashSet::<Value>::new();
        for (class, (before, weight)) in self.tally.classes.iter().zip(&mut self.earlier) {
            if class.count > *before {
                level.positions += class.count - std::mem::replace(before, class.count);
                level.values += 1;
                level.nimbers.extend(store.as_nimber(class.key).map(|_| class.key));
                weights.extend(*weight);
            }
        }
        level.nimbers.sort_by_key(|&nimber| store.as_nimber(nimber));
        level.weights = weights.len();
        self.finished.extend((level.positions > 0).then_some(level));
        Ok(())
    }
}

/// The census of the positions of at most `stones` stones that fit a board. Each level is added to
/// `finished` as it ends, so a limit costs only the last.
pub fn census_by_stones(
    workbench: &mut Workbench,
    (rows, columns): (usize, usize),
    stones: usize,
    finished: &mut Vec<Level>,
) -> Result<Census, Stop> {
    let mut store = workbench.store().share();
    let batches = shapes::batches(rows, columns, stones, workbench.valuer.rules());
    let mut levels = Levels { tally: Tally::new(), stones: 0, earlier: Vec::new(), finished };
    in_order(workbench, batches, value_batch, |(batch, found)| {
        if batch.stones() != levels.stones {
            levels.finish(&mut store)?;
            levels.stones = batch.stones();
        }
        for (colouring, value) in found {
            levels.tally.add(value, 1, || batch.position(colouring));
        }
        levels.tally.check_room(&store).map(|()| false)
    })?;
    levels.finish(&mut store)?;
    Census::of_values(levels.tally, &mut store)
}

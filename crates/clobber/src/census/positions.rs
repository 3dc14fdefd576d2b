//! Counting outcomes, values and atomic weights.

use std::fmt::Display;

use clobber_study::Population;
use clobber_study::internal::census_of_weights;
use clobber_values::{Outcome, Position, Stop};
use serde::Serialize;

use super::{check_listable, check_size};
use crate::report::{filled, optional_text, text};
use crate::{Error, Result, Session, Value};

/// The positions to count: every connected one that fits a board, once up to symmetry, or a sample.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CensusRequest {
    /// The board, as (rows, columns).
    pub size: (usize, usize),
    /// How many random boards to count instead. The session's seed chooses them.
    pub sample: Option<u64>,
    /// The stones on each random board. The default is two for every three squares.
    pub stones: Option<usize>,
    /// How many of the commonest values and weights to list. The default is all.
    pub top: Option<usize>,
    /// Whether to count only outcomes and atomic weights, which reaches larger boards.
    pub weights: bool,
}

/// Counts of positions. Each list has the commonest first.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CensusReport {
    /// What was counted, in words.
    pub population: String,
    /// How many positions that is.
    pub positions: Option<u64>,
    /// By outcome.
    pub outcomes: Option<Vec<Class<Outcome>>>,
    /// How many values occur.
    pub distinct_values: Option<usize>,
    /// By value.
    pub values: Option<Vec<Class<Value>>>,
    /// How many atomic weights occur.
    pub distinct_atomic_weights: Option<usize>,
    /// By atomic weight.
    pub atomic_weights: Option<Vec<Class<Value>>>,
}

crate::report::report!(CensusReport);

/// The positions that have one outcome, value or weight.
#[derive(Clone, Debug, Serialize)]
#[serde(bound = "T: Display")]
#[non_exhaustive]
pub struct Class<T> {
    /// What they have in common; `None` for the weight of games that are not all-small.
    #[serde(serialize_with = "optional_text")]
    pub key: Option<T>,
    /// How many there are.
    pub count: u64,
    /// The first that was met. Of all positions, it is one with the fewest stones.
    #[serde(serialize_with = "text")]
    pub example: Position,
}

impl CensusRequest {
    /// All the positions that fit a board.
    pub fn new(rows: usize, columns: usize) -> CensusRequest {
        CensusRequest {
            size: (rows, columns),
            sample: None,
            stones: None,
            top: None,
            weights: false,
        }
    }

    /// The positions, and the same in words.
    pub(crate) fn population(&self, seed: u64) -> Result<(Population, String)> {
        let (rows, columns) = self.size;
        check_size(rows, columns)?;
        let size = format!("{rows}x{columns}");
        let Some(count) = self.sample else {
            check_listable(rows, columns)
                .map_err(|fault| Error::invalid(format!("{fault}; use --sample")))?;
            let words = format!(
                "every connected position that fits {size}, up to shifts, turns and reflections"
            );
            return Ok((Population::All, words));
        };
        let stones = self.stones.unwrap_or((2 * rows * columns).div_ceil(3));
        if stones > rows * columns {
            return Err(Error::invalid(format!("{size} has no room for {stones} stones")));
        }
        let words = format!("random boards of {size} with {stones} stones, from seed {seed}");
        Ok((Population::Sample { count, stones, seed }, words))
    }
}

fn classes<K: Copy, T>(
    found: &[clobber_study::Class<K>],
    top: Option<usize>,
    mut key: impl FnMut(K) -> Result<Option<T>, Stop>,
) -> Result<Option<Vec<Class<T>>>, Stop> {
    let shown = found.iter().take(top.unwrap_or(usize::MAX));
    let class = |class: &clobber_study::Class<K>| {
        Ok(Class { key: key(class.key)?, count: class.count, example: class.example.clone() })
    };
    shown.map(class).collect::<Result<_, _>>().map(Some)
}

impl Session {
    /// Counts the outcomes, values and atomic weights of positions.
    pub fn census(&mut self, request: &CensusRequest) -> Result<CensusReport> {
        const ADVICE: &str =
            "try a smaller board, or --sample with --weights or with fewer --stones";
        let (population, words) = request.population(self.settings.seed)?;
        let (cache, size, top) = (self.begin_valuing()?, request.size, request.top);
        filled(CensusReport { population: words, ..CensusReport::default() }, |report| {
            let census = match request.weights {
                true => census_of_weights(&mut cache.workbench, size, population),
                false => cache.workbench.census(size.0, size.1, population),
            };
            let census = census.map_err(|stop| Error::from(stop).advising(ADVICE))?;
            report.outcomes = classes(&census.outcomes, None, |outcome| Ok(Some(outcome)))?;
            if !request.weights {
                report.values = classes(&census.values, top, |value| cache.value(value).map(Some))?;
                report.distinct_values = Some(census.values.len());
            }
            report.atomic_weights =
                classes(&census.weights, top, |weight| cache.optional_value(weight))?;
            report.distinct_atomic_weights =
                Some(census.weights.iter().filter(|class| class.key.is_some()).count());
            report.positions = Some(census.positions);
            Ok(())
        })
    }
}

//! Counting outcomes, values and atomic weights.

use std::fmt::Display;

use clobber_study::internal::{Level, census_by_stones, census_of_weights};
use clobber_study::{Census, Population};
use clobber_values::{Outcome, Position, Stop};
use serde::Serialize;

use super::{board_for_stones, check_listable, check_size};
use crate::report::{filled, optional_text, text};
use crate::session::Cache;
use crate::{Error, Result, Session, Value};

/// The positions to count: every connected one that fits a board, once up to symmetry, or a sample.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CensusRequest {
    /// The board, as (rows, columns).
    pub size: (usize, usize),
    /// How many random boards to count instead. The session's seed chooses them.
    pub sample: Option<u64>,
    /// The most stones in a position. In a sample, the stones on each board: by default, two for
    /// every three squares.
    pub stones: Option<usize>,
    /// How many of the commonest values and weights to list. The default is all.
    pub top: Option<usize>,
    /// Whether to count only outcomes and atomic weights, which reaches larger boards.
    pub weights: bool,
    /// Whether the user has named the board.
    has_board: bool,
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
    /// By value, for every nimber that occurs, ascending.
    pub nimbers: Option<Vec<Class<Value>>>,
    /// By number of stones, unless this is a sample. After a limit it has the sizes that were
    /// finished.
    pub by_stones: Option<Vec<StonesCensus>>,
}

/// Counts of the positions with one number of stones.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StonesCensus {
    /// That number.
    pub stones: usize,
    /// How many positions have it.
    pub positions: u64,
    /// How many values they have.
    pub distinct_values: usize,
    /// How many of those no smaller position has.
    pub new_values: usize,
    /// How many atomic weights they have.
    pub distinct_atomic_weights: usize,
    /// Their values that are nimbers, ascending.
    pub nimbers: Vec<Value>,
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
            has_board: true,
        }
    }

    /// All the positions of 2 to so many stones, on a board of any size.
    ///
    /// ```
    /// let request = clobber::census::CensusRequest::by_stones(4);
    /// let sizes = clobber::Session::default().census(&request)?.by_stones.unwrap();
    /// assert_eq!(Vec::from_iter(sizes.iter().map(|size| size.positions)), [1, 8, 44]);
    /// # Ok::<(), clobber::Error>(())
    /// ```
    pub fn by_stones(stones: usize) -> CensusRequest {
        CensusRequest {
            stones: Some(stones),
            has_board: false,
            ..CensusRequest::new(stones, stones)
        }
    }

    /// The board, the positions on it, and the same in words.
    fn population(&self, session: &Session) -> Result<((usize, usize), Population, String)> {
        let (rows, columns) = self.size;
        let (size, seed) = (format!("{rows}x{columns}"), session.settings.seed);
        let Some(count) = self.sample else {
            let within = self.has_board.then_some(self.size);
            let board = match self.stones {
                Some(0 | 1) => {
                    return Err(Error::invalid("a position with a move has at least 2 stones"));
                }
                Some(stones) => board_for_stones(
                    stones,
                    within,
                    session.rules().movement().reach(),
                    "a size such as 3x4",
                )?,
                None => {
                    check_size(rows, columns)?;
                    check_listable(rows, columns).map_err(|fault| {
                        Error::invalid(format!("{fault}; use --sample or --stones"))
                    })?;
                    self.size
                }
            };
            let stones =
                self.stones.map(|most| format!(" of 2 to {most} stones")).unwrap_or_default();
            let fitting = within.map(|_| format!(" that fits {size}")).unwrap_or_default();
            let symmetries = session.rules().movement().reach().symmetries();
            let those = if symmetries.len() < 8 { " that keep the reach" } else { "" };
            let words = format!(
                "every connected position{stones}{fitting}, up to shifts, turns and reflections{those}"
            );
            return Ok((board, Population::All, words));
        };
        check_size(rows, columns)?;
        let stones = self.stones.unwrap_or((2 * rows * columns).div_ceil(3));
        if stones > rows * columns {
            return Err(Error::invalid(format!("{size} has no room for {stones} stones")));
        }
        let words = format!("random boards of {size} with {stones} stones, from seed {seed}");
        Ok((self.size, Population::Sample { count, stones, seed }, words))
    }
}

impl StonesCensus {
    fn of(level: &Level, cache: &mut Cache) -> Result<StonesCensus, Stop> {
        Ok(StonesCensus {
            stones: level.stones,
            positions: level.positions,
            distinct_values: level.values,
            new_values: level.new_values,
            distinct_atomic_weights: level.weights,
            nimbers: level.nimbers.iter().map(|&one| cache.value(one)).collect::<Result<_, _>>()?,
        })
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
        const ADVICE: &str = "try a smaller board or fewer --stones, or --sample with --weights";
        let ((_, _, words), top) = (request.population(self)?, request.top);
        self.begin_valuing()?;
        filled(CensusReport { population: words, ..CensusReport::default() }, |report| {
            let mut levels = Vec::new();
            let (counted, cache) = (self.count(request, &mut levels)?, self.cache());
            let sized =
                cache.report_after(counted.as_ref().map(drop).map_err(|stop| *stop), |cache| {
                    let sizes = levels.iter().map(|level| StonesCensus::of(level, cache));
                    report.by_stones =
                        Some(sizes.collect::<Result<_, _>>()?).filter(|_| request.sample.is_none());
                    Ok(())
                });
            let census = sized.and(counted).map_err(|stop| Error::from(stop).advising(ADVICE))?;
            report.outcomes = classes(&census.outcomes, None, |outcome| Ok(Some(outcome)))?;
            if !request.weights {
                report.values = classes(&census.values, top, |value| cache.value(value).map(Some))?;
                report.distinct_values = Some(census.values.len());
                let store = cache.store();
                let mut nimbers = census.values;
                nimbers.retain(|class| store.as_nimber(class.key).is_some());
                nimbers.sort_by_key(|class| store.as_nimber(class.key));
                report.nimbers = classes(&nimbers, None, |value| cache.value(value).map(Some))?;
            }
            report.atomic_weights =
                classes(&census.weights, top, |weight| cache.optional_value(weight))?;
            report.distinct_atomic_weights =
                Some(census.weights.iter().filter(|class| class.key.is_some()).count());
            report.positions = Some(census.positions);
            Ok(())
        })
    }

    /// The census for the question that has begun, or else the limit that it met.
    pub(crate) fn count(
        &mut self,
        request: &CensusRequest,
        levels: &mut Vec<Level>,
    ) -> Result<Result<Census, Stop>> {
        let (board, population, _) = request.population(self)?;
        let workbench = &mut self.cache().workbench;
        Ok(match (request.sample, request.weights) {
            (None, _) => {
                census_by_stones(workbench, board, request.stones.unwrap_or(usize::MAX), levels)
            }
            (Some(_), true) => census_of_weights(workbench, board, population),
            (Some(_), false) => workbench.census(board.0, board.1, population),
        })
    }
}

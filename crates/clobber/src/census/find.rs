//! The smallest positions that meet a condition.

use clobber_rules::internal::span;
use clobber_values::Limits;
use serde::Serialize;

use super::{check_listable, check_size};
use crate::report::filled;
use crate::{Error, Result, Session, Valuation};

/// What to look for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FindRequest {
    /// A value such as `*3`, an outcome, or a relation in the position's value `g`.
    pub condition: String,
    /// The board that positions must fit, as (rows, columns). The default is any.
    pub within: Option<(usize, usize)>,
    /// The most stones to try. The default is 11.
    pub stones: usize,
    /// How many positions to find. The default is 1.
    pub count: usize,
}

impl FindRequest {
    /// The smallest position that meets a condition.
    pub fn new(condition: &str) -> FindRequest {
        FindRequest { condition: condition.into(), within: None, stones: 11, count: 1 }
    }
}

/// What a search for small positions found.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct FindReport {
    /// Positions that meet the condition. No other has fewer stones than the last.
    pub found: Vec<Found>,
    /// How many were tried.
    pub positions: u64,
    /// Every position with at most this many stones was tried.
    pub exhausted: usize,
    /// The board that they fit, such as `3x4`, if one was named.
    pub within: Option<String>,
}

crate::report::report!(FindReport);

/// A position that meets a condition.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// Its number of stones.
    pub stones: usize,
    /// The position, and what it is worth.
    #[serde(flatten)]
    pub valuation: Valuation,
}

impl Session {
    /// Tries connected positions, the fewest stones first, until enough meet a condition.
    pub fn find(&mut self, request: &FindRequest) -> Result<FindReport> {
        let &FindRequest { ref condition, within, stones, count } = request;
        let reach = self.rules().movement().reach();
        match (within, reach.slides()) {
            (Some((rows, columns)), true) => check_listable(rows, columns)?,
            (Some((rows, columns)), false) => check_size(rows, columns)?,
            (None, true) => {
                return Err(Error::invalid(
                    "with this reach, stones may stand any distance apart: name a board with --within",
                ));
            }
            (None, false) => {}
        }
        let cache = self.begin_valuing()?;
        filled(FindReport::default(), |report| {
            let finding = cache.workbench.find(
                condition,
                within.unwrap_or((span(reach, stones), span(reach, stones))),
                stones,
                count,
            )?;
            (report.positions, report.exhausted) = (finding.positions, finding.exhausted);
            report.within = within.map(|(rows, columns)| format!("{rows}x{columns}"));
            // What was found before a limit is still told.
            cache.workbench.set_limits(Limits::new().with_memory(usize::MAX));
            for (position, value) in &finding.found {
                let mut valuation = Valuation::of_position(position.to_string());
                valuation.describe(*value, cache)?;
                report.found.push(Found { stones: position.stones().count(), valuation });
            }
            finding.stop.map_or(Ok(()), |stop| Err(stop.into()))
        })
    }
}

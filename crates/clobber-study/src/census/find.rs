//! The smallest positions that meet a condition.

use clobber_values::{Answer, Calculator, Position, ReadError, Stop, Value};
use hashbrown::HashMap;

use super::in_order;
use super::tally::value_batch;
use crate::family::fits;
use crate::{Workbench, shapes};

/// What a search for small positions found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Positions that meet the condition, with their values. No other has fewer stones than the last.
    pub found: Vec<(Position, Value)>,
    /// How many were tried.
    pub positions: u64,
    /// Every position with at most this many stones was tried.
    pub exhausted: usize,
    /// The limit that ended the search early, if one did.
    pub stop: Option<Stop>,
}

impl Workbench {
    /// The first `count` of [`all_positions`](crate::all_positions) for this board, of at most
    /// `stones` stones, that meet a condition.
    ///
    /// The condition is an expression of the [`Calculator`]: a value such as `*3`, an outcome, or a
    /// relation in the position's value `g`, such as `not g.AtomicWeight.IsInteger`.
    pub fn find(
        &mut self,
        condition: &str,
        (rows, columns): (usize, usize),
        stones: usize,
        count: usize,
    ) -> Result<Finding, ReadError> {
        let (mut calculator, mut verdicts) = (Calculator::new(self.valuer.share()), HashMap::new());
        let (mut finding, batches) =
            (Finding::default(), shapes::batches(rows, columns, stones, self.valuer.rules()));
        let searched = in_order(self, batches, value_batch, |(batch, values)| {
            finding.exhausted = batch.stones() - 1;
            for (colouring, value) in values {
                if !verdicts.contains_key(&value) {
                    calculator.define("g", Answer::Game(value));
                    let answer = calculator.evaluate(condition)?;
                    verdicts.insert(value, fits(&answer, calculator.store(), value)?);
                }
                finding.positions += 1;
                finding.found.extend(verdicts[&value].then(|| (batch.position(colouring), value)));
                if finding.found.len() >= count {
                    return Ok(true);
                }
            }
            Ok(false)
        });
        match searched {
            Err(ReadError::Stopped(stop)) => finding.stop = Some(stop),
            Err(fault) => return Err(fault),
            Ok(()) if finding.found.len() < count => {
                finding.exhausted = stones.min(rows.saturating_mul(columns))
            }
            Ok(()) => {}
        }
        Ok(finding)
    }
}

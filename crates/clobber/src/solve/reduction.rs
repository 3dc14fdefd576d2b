//! What a solve finds in solitaire.

use std::fmt;

use clobber_search::solitaire;
use clobber_study::internal::line_names;
use clobber_values::Sum;
use serde::Serialize;

/// How few stones solitaire can leave. Its text is such as `leaves 2 stones`.
///
/// Only `stones_left` and `line` are the answer. At a limit they are `None`, and the next three
/// fields tell how far the search came.
///
/// ```
/// use clobber::{RuleSet, Session};
///
/// let found = Session::new(RuleSet::SOLITAIRE).solve("2x3")?.reduction.unwrap();
/// assert_eq!((found.stones_left, found.line.unwrap().len()), (Some(2), 4));
/// # Ok::<(), clobber::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reduction {
    /// The fewest stones, counting every stone on the board.
    pub stones_left: Option<u32>,
    /// Moves that leave them, such as `c2c3`.
    pub line: Option<Vec<String>>,
    /// The stones that the best line so far leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_stones_left: Option<u32>,
    /// That line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_line: Option<Vec<String>>,
    /// No line leaves fewer stones than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u32>,
    /// Every first move that can leave the fewest. The outer `None` is for a list that was not asked
    /// for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal_moves: Option<Option<Vec<String>>>,
}

impl Reduction {
    pub(super) fn new(found: &solitaire::Reduction, sum: &Sum) -> Reduction {
        let (stones_left, line) = (Some(found.stones_left), Some(line_names(&found.line, sum)));
        match found.is_exact() {
            true => Reduction { stones_left, line, ..Reduction::default() },
            false => Reduction {
                best_stones_left: stones_left,
                best_line: line,
                lower_bound: Some(found.lower_bound),
                ..Reduction::default()
            },
        }
    }
}

impl fmt::Display for Reduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.stones_left, self.lower_bound.zip(self.best_stones_left)) {
            (Some(1), _) => f.write_str("leaves 1 stone"),
            (Some(count), _) => write!(f, "leaves {count} stones"),
            (None, Some((low, high))) => write!(f, "leaves between {low} and {high} stones"),
            (None, None) => f.write_str("is not known"),
        }
    }
}

//! Tools for research on how Clobber falls into components.
//!
//! A [`Workbench`] compares and explains positions, and takes censuses. A [`Family`] and a
//! [`Conjecture`] state a pattern to test, [`all_positions`] lists what fits a board, and a
//! [`Table`] is an exported table, read back.
//!
//! ```
//! use clobber_study::{Argument, Workbench};
//! use clobber_values::{Outcome, Player, Position, Rules};
//!
//! let mut workbench = Workbench::new(Rules::CLOBBER);
//! let explanation = workbench.explain("xxo.xxo.xo".parse::<Position>()?, Player::Left)?;
//! assert_eq!((explanation.outcome, explanation.argument), (Outcome::Left, Argument::TwoAhead));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
mod compare;
mod explain;
mod family;
mod shapes;
#[doc(hidden)]
pub mod suite;
mod table;
mod weights;
mod workbench;

pub use census::{Census, Class, Finding, Population, Stage};
pub use compare::Comparison;
pub use explain::{Argument, Component, Explanation, Judgement};
pub use family::{Conjecture, Family, Trial};
pub use shapes::all_positions;
pub use table::{Entry, Table, TableError, Turn};
pub use workbench::Workbench;

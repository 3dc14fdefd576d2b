//! Who wins a game of Clobber, by exhaustive search.
//!
//! A search ends with an exact answer or with a [`Stop`], never with a guess.
//!
//! ```
//! use clobber_solver::{Player, Position, Rules, Solution, Solver};
//!
//! let mut solver = Solver::new(Rules::CLOBBER);
//! let position = Position::checkerboard(3, 4)?;
//! assert_eq!(solver.solve(&position, Player::Left)?, Solution::Loss);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Solver::search`] answers several questions about one position from one table.
//! [`Solver::prover`] also writes a proof, which the crate `clobber-check` verifies.
//! [`ScoreSearch`] finds scores in San Jego and margins in Cannibal Clobber.

mod baseline;
mod checkpoint;
mod endgame;
mod engine;
mod files;
mod games;
mod job;
mod machine;
mod ordering;
mod proof;
mod savings;
mod score;
mod search;
mod solver;
mod table;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;

#[doc(no_inline)]
pub use clobber_rules::{Reach, SanJego, Towers};
#[doc(no_inline)]
pub use clobber_values::{
    Limits, Monitor, Outcome, Play, Player, Position, Rules, Step, Stop, Sum,
};
pub use ordering::MoveOrder;
pub use proof::{ProofError, Prover, Written};
pub use score::{Margin, Score, ScoreSearch};
pub use search::Search;
pub use solver::{Solution, Solver};

/// Shared with the other `clobber` crates and the benchmarks, and not part of the stable interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::baseline::baseline;
    pub use crate::checkpoint::{Alarm, Effort, Folder, Keeper};
    pub use crate::endgame::Endgame;
    pub use crate::engine::Resumable;
    pub use crate::files::FileError;
    pub use crate::games::{if_it_fits, wins_by_weight};
    pub use crate::job::{Job, JobError, PartState, Standing};
    pub use crate::machine::Instructions;
    pub use crate::ordering::{Neighbourhoods, PATTERNS, SKETCH_FEATURES, sketch};
    pub use crate::savings::nodes_whole_and_split;
}

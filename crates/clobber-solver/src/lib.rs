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

mod any;
mod prover;
mod score;
mod search;
mod solitaire;
mod solver;
mod values;

#[doc(no_inline)]
pub use clobber_rules::{Reach, SanJego, Towers};
#[doc(inline)]
pub use clobber_search::{MoveOrder, ProofError, Written};
#[doc(no_inline)]
pub use clobber_values::{
    Limits, Monitor, Outcome, Play, Player, Position, Rules, Step, Stop, Sum,
};
pub use prover::Prover;
pub use score::{Margin, Score, ScoreSearch};
pub use search::Search;
pub use solver::{Solution, Solver};

/// Shared with the other `clobber` crates. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::any::{AnyPosition, AnySearch, NoSearch, Verdict, admit_terms, any_search};
    pub use crate::prover::{head_of_version_3, write_losses};
    pub use crate::search::lines;
    pub use crate::solver::{
        avoid_avx512, bound_from, search_with_values, solver_of, within_bytes,
    };
    pub use crate::values::{Scale, ValueSearch};
}

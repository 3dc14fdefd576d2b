//! The parallel search behind the `clobber` solver and engine.
//!
//! **Do not depend on this crate.** It is what the other crates share, and anything in it may
//! change in any release. The stable interface is the `clobber` library, in the package
//! `clobber-cgt`.
//!
//! | Module | Job |
//! |---|---|
//! | `root` | Lays a sum out on a board, and names the moves that the search finds |
//! | `parallel` | The depth-first search, shared between threads by ABDADA |
//! | `games` | Each variant's moves and keys, as a `SearchSpace` |
//! | `reducer` | Replaces small components by their values |
//! | `solitaire` | The search for the fewest stones, which has one player |
//! | `table` | The transposition table |
//! | `ordering` | Move ordering, by NNUE and the history heuristic |
//! | `checkpoint`, `proof` | Writing the table's results to files |

mod baseline;
pub mod checkpoint;
mod endgame;
pub mod files;
mod games;
mod machine;
mod ordering;
mod parallel;
mod proof;
pub mod reducer;
pub mod root;
pub mod solitaire;
mod table;
#[cfg(feature = "training")]
pub mod training;

pub use baseline::baseline;
pub use endgame::{Endgame, EndgameBits};
pub use machine::InstructionSet;
pub use ordering::{
    MoveOrder, MoveOrdering, Neighbourhoods, PATTERNS, VALUE_FEATURES, WIDTH, Weights,
    value_features,
};
pub use parallel::{Resumable, SearchConfig};
pub use proof::{ProofError, Records, Written};

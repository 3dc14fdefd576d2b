//! The variants, as the engine sees them.

mod beside;
mod entry;
mod field;
mod impartial;
mod margin;
mod partisan;
mod scored;
mod strips;
mod towers;

pub use beside::{if_it_fits, wins_by_weight};
pub(crate) use entry::{Entered, Reduced};
pub(crate) use field::{Draft, Field, Node};
pub(crate) use impartial::Impartial;
pub(crate) use margin::MarginRules;
pub(crate) use partisan::Partisan;
pub(crate) use scored::{Capture, Scored, Scoring};
pub(crate) use strips::{Row, Strips};
pub(crate) use towers::TowerRules;

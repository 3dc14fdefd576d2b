//! The definitions, written as plainly as possible. No shortcut of the library is used here.

mod boards;
mod games;

pub(crate) use boards::{Board, Rules};
pub(crate) use games::Games;

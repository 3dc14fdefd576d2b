//! One module for each command.

pub(crate) mod bench;
pub(crate) mod best;
pub(crate) mod census;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod draw;
pub(crate) mod engine;
pub(crate) mod eval;
pub(crate) mod explain;
pub(crate) mod job;
pub(crate) mod manual;
pub(crate) mod matches;
pub(crate) mod play;
pub(crate) mod serve;
pub(crate) mod solve;
pub(crate) mod table;
pub(crate) mod test;
pub(crate) mod value;

use std::time::Instant;

use clobber_values::{Outcome, Store};
use serde::Serializer;

/// Whether earlier entries have left so much in the store that the next is better off without.
fn is_crowded(store: &Store) -> bool {
    store.memory_used() > store.limits().memory() / 2
}

/// To the microsecond.
fn seconds_since(start: Instant) -> f64 {
    start.elapsed().as_micros() as f64 / 1e6
}

/// Writes an outcome as its letter.
fn letter<S: Serializer>(outcome: &Option<Outcome>, serializer: S) -> Result<S::Ok, S::Error> {
    match outcome {
        Some(outcome) => serializer.collect_str(outcome),
        None => serializer.serialize_none(),
    }
}

/// An outcome's letter and meaning.
fn in_words(outcome: Outcome) -> String {
    let words = match outcome {
        Outcome::Left => "x wins, whoever starts",
        Outcome::Right => "o wins, whoever starts",
        Outcome::Next => "the first player wins",
        Outcome::Previous => "the second player wins",
    };
    format!("{outcome} ({words})")
}

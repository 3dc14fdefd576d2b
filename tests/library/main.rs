//! Tests that span the crates: against a naive reference, algebraic laws and published results.

mod analysis;
mod arithmetic;
mod books;
mod calculator;
mod databases;
mod diagrams;
mod limits;
mod misere;
mod notation;
mod pictures;
mod play;
mod proofs;
mod published;
mod reading;
mod reference;
mod search;
mod session;
mod shared_data;
mod solitaire;
mod strategies;
mod strips;
mod study;
mod value_search;
mod values;
mod variants;

use clobber_solver::Solver;
use clobber_values::{Limits, Notation, Play, Position, Rules, Store, Sum};

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn solver(rules: Rules, threads: usize) -> Solver {
    Solver::with_limits(rules, Limits::new().with_threads(threads))
}

/// A solver that treats small positions as it does large ones: it bounds nodes of so many stones,
/// and values hardly any component.
fn bounding_solver(rules: Rules, threads: usize, stones: u32) -> Solver {
    let mut solver = solver(rules, threads);
    clobber_solver::internal::bound_from(&mut solver, stones);
    solver
}

/// The moves' texts, sorted.
fn texts(plays: impl IntoIterator<Item = Play>, game: impl Into<Sum>) -> Vec<String> {
    let (sum, mut store) = (game.into(), Store::new());
    let text = |play: Play| play.format(&sum, &mut store, Notation::Standard).unwrap();
    let mut texts: Vec<_> = plays.into_iter().map(text).collect();
    texts.sort();
    texts
}

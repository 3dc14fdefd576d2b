//! Moves in a sum.

use clobber_rules::Move;

use super::{Sum, Term};
use crate::{Notation, Stop, Store, Value};

/// A move within one term.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A capture on a grid.
    Grid(Move),
    /// A capture on a graph.
    Graph {
        /// The vertex that the stone leaves.
        from: usize,
        /// The vertex of the captured stone.
        to: usize,
    },
    /// A move to this option of a value.
    Value(Value),
}

/// A move in a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// The term in which it is made, from 0.
    pub term: usize,
    /// What is done there.
    pub step: Step,
}

impl Play {
    /// A move in the term with this index.
    pub const fn new(term: usize, step: Step) -> Play {
        Play { term, step }
    }

    /// The move's text: `c2c3` on a grid, `FROM-TO` on a graph, `->*` in a value. Where `sum` has
    /// several terms, the term's index and a colon come first.
    pub fn format(&self, sum: &Sum, store: &mut Store, notation: Notation) -> Result<String, Stop> {
        let step = match (&self.step, sum.terms.get(self.term)) {
            (Step::Grid(step), _) => step.to_string(),
            (&Step::Graph { from, to }, Some(Term::Graph(graph))) => {
                format!("{}-{}", graph.name(from), graph.name(to))
            }
            (Step::Graph { from, to }, _) => format!("{from}-{to}"),
            (&Step::Value(option), _) => format!("->{}", store.format(option, notation)?),
        };
        Ok(if sum.terms.len() > 1 { format!("{}:{step}", self.term) } else { step })
    }
}

impl Sum {
    /// The capture between two sites of a term's figure.
    #[doc(hidden)]
    pub fn capture(&self, term: usize, from: usize, to: usize) -> Play {
        let step = match &self.terms[term] {
            Term::Grid(grid) => Step::Grid(Move::new(grid.square(from), grid.square(to))),
            _ => Step::Graph { from, to },
        };
        Play { term, step }
    }
}

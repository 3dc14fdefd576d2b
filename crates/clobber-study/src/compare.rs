//! The order of two games.

use clobber_rules::Symmetry;
use clobber_values::{Outcome, Relation, Stop, Sum, Term};

use crate::Workbench;

/// How one game stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// The first to the second.
    pub relation: Relation,
    /// The nodes, if the difference was searched; `None` if the forms were compared.
    pub nodes: Option<u64>,
}

/// Whether two components are the same, but for a turn or a reflection.
pub(crate) fn are_alike(a: &Term, b: &Term) -> bool {
    match (a, b) {
        (Term::Grid(a), Term::Grid(b)) if a.rows() * a.columns() == b.rows() * b.columns() => {
            Symmetry::ALL.into_iter().any(|symmetry| a.transformed(symmetry) == *b)
        }
        _ => a == b,
    }
}

impl Workbench {
    /// Compares two positions, values or sums. Components that both have are set aside. If the rest
    /// have large forms, their difference is searched.
    pub fn compare(&mut self, a: impl Into<Sum>, b: impl Into<Sum>) -> Result<Comparison, Stop> {
        let rules = self.valuer.rules();
        let (mut a, mut b) = (a.into().components(rules), b.into().components(rules));
        a.retain(|term| {
            b.iter().position(|other| are_alike(term, other)).map(|at| b.swap_remove(at)).is_none()
        });
        let by_values = self.if_cheap(|valuer| {
            let (a, b) = (
                valuer.value(Sum::from_iter(a.clone()))?,
                valuer.value(Sum::from_iter(b.clone()))?,
            );
            valuer.store().compare(a, b)
        })?;
        if let Some(relation) = by_values {
            return Ok(Comparison { relation, nodes: None });
        }
        let difference: Sum = a.into_iter().chain(b.into_iter().map(Term::negated)).collect();
        let mut search = self.solver.search(difference)?;
        let relation = match search.outcome()? {
            Outcome::Left => Relation::Greater,
            Outcome::Right => Relation::Less,
            Outcome::Previous => Relation::Equal,
            Outcome::Next => Relation::Confused,
        };
        Ok(Comparison { relation, nodes: Some(search.nodes()) })
    }
}

//! The order of two games.

use clobber_values::{Outcome, Reach, Relation, Stop, Sum, Term};

use crate::Workbench;
use crate::plan::{Inquiry, Wanted};

/// How one game stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// The first to the second.
    pub relation: Relation,
    /// The nodes, if the difference was searched; `None` if the forms were compared.
    pub nodes: Option<u64>,
}

/// Whether two components are the same, but for a symmetry of the reach.
pub(crate) fn are_alike(a: &Term, b: &Term, reach: Reach) -> bool {
    match (a, b) {
        (Term::Grid(a), Term::Grid(b)) if a.rows() * a.columns() == b.rows() * b.columns() => {
            reach.symmetries().iter().any(|&symmetry| a.transformed(symmetry) == *b)
        }
        _ => a == b,
    }
}

impl Workbench {
    /// Compares two positions, values or sums. Components that both have are set aside. The rest
    /// are compared by their forms or by a search of their difference, whichever is quicker.
    pub fn compare(&mut self, a: impl Into<Sum>, b: impl Into<Sum>) -> Result<Comparison, Stop> {
        let (a, b) = (a.into(), b.into());
        let negative = b.terms().iter().cloned().map(Term::negated);
        let difference: Sum = a.terms().iter().cloned().chain(negative).collect();
        let mut inquiry = Inquiry::new(&difference, self.valuer.rules());
        inquiry.find(self, Wanted::OUTCOME)?;
        let relation = match inquiry.whole().outcome().expect("the outcome was asked for") {
            Outcome::Left => Relation::Greater,
            Outcome::Right => Relation::Less,
            Outcome::Previous => Relation::Equal,
            Outcome::Next => Relation::Confused,
        };
        Ok(Comparison { relation, nodes: inquiry.nodes() })
    }
}

//! The independent parts of a position, with their labels and values.

use clobber_rules::internal::file_name;
use clobber_values::internal::stone_graph;
use clobber_values::{Rules, Stop, Sum, Term, Value};

use crate::Workbench;
use crate::plan::{Inquiry, Wanted};

/// One independent part of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Component {
    /// `A`, `B` and so on; `AA` follows `Z`.
    pub label: String,
    /// The index of the sum's term that it is part of.
    pub term: usize,
    /// Where its stones stand in that term: squares counted in reading order, or vertices.
    pub sites: Vec<usize>,
    /// The part alone.
    pub game: Term,
    /// `None` if its form is large.
    pub value: Option<Value>,
    /// `None` if it has none, or if that would take long to find.
    pub atomic_weight: Option<Value>,
}

/// The parts of a sum in which someone can move, with no values yet.
pub fn components_of(sum: &Sum, rules: Rules) -> Vec<Component> {
    let mut components = Vec::new();
    for (index, term) in sum.terms().iter().enumerate() {
        let parts = stone_graph(term, rules).map(|stones| stones.parts()).unwrap_or_default();
        for (at, game) in term.components(rules).into_iter().enumerate() {
            components.push(Component {
                label: file_name(components.len()).to_uppercase(),
                term: index,
                sites: parts.get(at).map(|part| part.sites().to_vec()).unwrap_or_default(),
                game,
                value: None,
                atomic_weight: None,
            });
        }
    }
    components
}

/// The same with what an inquiry has found of each.
pub(crate) fn with_findings(sum: &Sum, rules: Rules, inquiry: &Inquiry) -> Vec<Component> {
    let mut components = components_of(sum, rules);
    for (component, (_, known)) in components.iter_mut().zip(inquiry.parts()) {
        (component.value, component.atomic_weight) = (known.value, known.weight);
    }
    components
}

impl Workbench {
    /// The parts in which someone can move, each with its value and its atomic weight where about a
    /// second of work finds them.
    pub fn components(&mut self, game: impl Into<Sum>) -> Result<Vec<Component>, Stop> {
        let mut components = components_of(&game.into(), self.valuer.rules());
        for component in &mut components {
            let mut inquiry = Inquiry::new(&(&component.game).into(), self.valuer.rules());
            inquiry.find(self, Wanted::CHEAP)?;
            (component.value, component.atomic_weight) =
                (inquiry.whole().value, inquiry.whole().weight);
        }
        Ok(components)
    }
}

//! The independent parts of a position, with their labels and values.

use clobber_rules::internal::file_name;
use clobber_values::internal::stone_graph;
use clobber_values::{Rules, Stop, Store, Sum, Term, Value};

use crate::{Workbench, weights};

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
    /// `None` unless the value is known and all-small.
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

/// The sum of the components' atomic weights, if each has one.
pub fn total_weight(all: &[Component], store: &mut Store) -> Result<Option<Value>, Stop> {
    weights::total(store, all.iter().map(|component| component.atomic_weight))
}

/// The value, unless it is a large form, and its atomic weight.
pub fn value_and_weight(
    workbench: &mut Workbench,
    game: impl Into<Sum>,
) -> Result<(Option<Value>, Option<Value>), Stop> {
    let value = workbench.if_cheap(|valuer| valuer.value(game))?;
    Ok((value, value.map(|value| workbench.store().atomic_weight(value)).transpose()?.flatten()))
}

impl Workbench {
    /// The parts in which someone can move, each with its value unless that is a large form.
    pub fn components(&mut self, game: impl Into<Sum>) -> Result<Vec<Component>, Stop> {
        let mut components = components_of(&game.into(), self.valuer.rules());
        for component in &mut components {
            (component.value, component.atomic_weight) = value_and_weight(self, &component.game)?;
        }
        Ok(components)
    }
}

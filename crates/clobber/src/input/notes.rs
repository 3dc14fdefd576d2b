//! Saying which reading was taken, where the writer may have meant another.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use clobber_values::{Sum, Term};

use super::Input;
use crate::Event;
use crate::session::Settings;

/// The notes that a session has given, each with its file. A batch gets each once.
#[derive(Clone, Default)]
pub(crate) struct Noted(Arc<Mutex<HashSet<(String, &'static str)>>>);

impl Settings {
    pub(super) fn note(&self, input: &Input, note: &'static str) {
        let file = input.origin.as_ref().map(|origin| origin.0.clone()).unwrap_or_default();
        if self.noted.0.lock().unwrap_or_else(PoisonError::into_inner).insert((file, note)) {
            (self.observer)(Event::Note(&format!("{}{note}", input.place())));
        }
    }

    /// Gives the notes on a sum, which was read from `input`.
    pub(super) fn note_sum(&self, input: &Input, sum: &Sum) {
        let text = input.text.trim();
        if input.origin.is_some() && text.starts_with("- ") {
            self.note(input, "the dash is read as a minus, not as the bullet of a list");
        }
        if text.ends_with(" B") || text.ends_with(" W") {
            self.note(input, "the last letter is read as a stone; --first says who moves first");
        }
        let is_bare = |term: &Term| match term {
            Term::Graph(graph) => (0..graph.vertices()).all(|vertex| graph.stone(vertex).is_none()),
            _ => false,
        };
        if text.contains('{') && sum.terms().iter().any(is_bare) {
            self.note(input, "the graph has no stones; stone=x or stone=o puts one on a vertex");
        }
    }
}

//! The canonical form inside a `clobber.Game`. Whatever may take long is a question instead.

use clobber::{RuleSet, Session};
use pyo3::prelude::*;

/// A canonical form.
#[pyclass(frozen, eq, from_py_object, module = "clobber._native")]
#[derive(Clone)]
pub(crate) struct Value {
    pub(crate) value: clobber::Value,
    /// The rules of the session that made it.
    pub(crate) rules: RuleSet,
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        self.value == other.value
    }
}

impl Value {
    pub(crate) fn new(value: clobber::Value, session: &Session) -> Value {
        Value { value, rules: session.rules() }
    }
}

#[pymethods]
impl Value {
    fn outcome(&self) -> String {
        self.value.outcome().to_string()
    }

    fn negative(&self) -> Value {
        Value { value: -&self.value, ..*self }
    }

    fn number(&self) -> Option<String> {
        self.value.as_number().map(|number| number.to_string())
    }

    fn nimber(&self) -> Option<u32> {
        self.value.as_nimber()
    }

    fn text_within(&self, length: usize) -> Option<String> {
        self.value.format_within(length)
    }

    fn unicode_within(&self, length: usize) -> Option<String> {
        self.value.unicode_within(length)
    }

    fn latex_within(&self, length: usize) -> Option<String> {
        self.value.latex_within(length)
    }

    fn summary(&self) -> String {
        self.value.summary()
    }
}

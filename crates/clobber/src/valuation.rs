//! The value of a position, and of each of its components.

use clobber_rules::Towers;
use clobber_values::{Outcome, Rational, Stop, Sum, Value as Id};
use serde::Serialize;

use crate::report::{filled, optional_text};
use crate::session::Cache;
use crate::{Error, Input, Report, Result, Session, Value};

const ADVICE: &str = "solve finds who wins with far less work than the value takes";

/// What one game is worth. What is unknown or has no meaning is `None`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Valuation {
    /// The game, such as `xox|ox.`.
    pub position: Option<String>,
    /// Who wins.
    #[serde(serialize_with = "optional_text")]
    pub outcome: Option<Outcome>,
    /// Its canonical form.
    pub value: Option<Value>,
    /// Its atomic weight, if it is all-small.
    pub atomic_weight: Option<Value>,
    /// Its nim value, in impartial play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nim_value: Option<u32>,
    /// Its mean, in Cannibal Clobber and for any game that is not all-small.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_text")]
    pub mean: Option<Rational>,
    /// Its temperature, where it has a mean.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "optional_text")]
    pub temperature: Option<Rational>,
}

impl Valuation {
    pub(crate) fn of_position(position: String) -> Valuation {
        Valuation { position: Some(position), ..Valuation::default() }
    }

    /// Fills in all that follows from the value.
    pub(crate) fn describe(&mut self, value: Id, cache: &mut Cache) -> Result<(), Stop> {
        self.outcome = Some(cache.store().outcome(value));
        self.value = Some(cache.value(value)?);
        if let Some(weight) = cache.store().atomic_weight(value)? {
            self.atomic_weight = Some(cache.value(weight)?);
        }
        let (rules, store) = (cache.workbench.valuer().rules(), cache.store());
        self.nim_value = store.as_nimber(value).filter(|_| rules.is_impartial());
        if rules.is_cannibal() || !store.is_all_small(value) {
            self.mean = Some(store.mean(value)?);
            self.temperature = Some(store.temperature(value)?);
        }
        Ok(())
    }

    fn compute(&mut self, sum: &Sum, cache: &mut Cache) -> Result<(), Stop> {
        let notation = cache.notation();
        self.position = Some(sum.format(cache.store(), notation)?);
        let value = cache.workbench.valuer().value(sum)?;
        self.describe(value, cache)
    }
}

/// What a position is worth, as a whole and part by part.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct ValueReport {
    /// The whole position.
    #[serde(flatten)]
    pub whole: Valuation,
    /// The independent parts in which someone can move. The position is their sum.
    pub components: Option<Vec<Valuation>>,
    /// The board, if the position is one board.
    #[serde(skip)]
    pub board: Option<Towers>,
}

impl Report for ValueReport {}

impl ValueReport {
    fn compute(&mut self, sum: &Sum, cache: &mut Cache) -> Result<(), Stop> {
        self.whole.compute(sum, cache)?;
        let (terms, mut components) =
            (sum.components(cache.workbench.valuer().rules()), Vec::new());
        for term in &terms {
            let (mut part, notation) = (Valuation::default(), cache.notation());
            if terms.len() == 1 {
                part = Valuation {
                    position: Some(term.format(cache.store(), notation)?),
                    ..self.whole.clone()
                };
            } else {
                part.compute(&term.into(), cache)?;
            }
            components.push(part);
        }
        self.components = Some(components);
        Ok(())
    }
}

impl Session {
    /// The canonical form of a position, a graph or a sum. In impartial play it is a nimber.
    pub fn value(&mut self, input: impl Into<Input>) -> Result<Value> {
        self.begin_valuing()?;
        let (sum, cache) = (self.parse(&input.into())?.sum(), self.cache());
        let value = cache.workbench.valuer().value(sum).and_then(|value| cache.value(value));
        value.map_err(|stop| Error::from(stop).advising(ADVICE))
    }

    /// The value, outcome and atomic weight of a position and of each of its components.
    pub fn value_report(&mut self, input: impl Into<Input>) -> Result<ValueReport> {
        self.begin_valuing()?;
        filled(ValueReport::default(), |report| {
            let position = self.parse(&input.into())?;
            report.board = position.towers();
            let computed = report.compute(&position.sum(), self.cache());
            computed.map_err(|stop| Error::from(stop).advising(ADVICE))
        })
    }
}

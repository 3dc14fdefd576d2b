//! `clobber value`.

use clobber_values::{Limits, Outcome, Rules, Stop, Store, Sum, Value, Valuer};
use serde::Serialize;

use super::{in_words, is_crowded, letter};
use crate::args::ValueArguments;
use crate::batch::{self, Report};
use crate::budget::Budget;
use crate::console::Facts;
use crate::failure::{Failure, Status};
use crate::schedule::Shared;
use crate::variant::{Game, Variant};
use crate::wording::Wording;
use crate::{board, input};

const ADVICE: &str = "solve finds who wins with far less work than the value takes";

/// What one game is worth.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Worth {
    pub(crate) position: Option<String>,
    #[serde(serialize_with = "letter")]
    pub(crate) outcome: Option<Outcome>,
    pub(crate) value: Option<String>,
    pub(crate) atomic_weight: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) nim_value: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) mean: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) temperature: Option<String>,
}

impl Worth {
    /// Fills in all that follows from the value.
    pub(crate) fn describe(
        &mut self,
        value: Value,
        rules: Rules,
        store: &mut Store,
        wording: Wording,
    ) -> Result<(), Stop> {
        self.outcome = Some(store.outcome(value));
        self.value = Some(wording.text(store, value)?);
        if let Some(weight) = store.atomic_weight(value)? {
            self.atomic_weight = Some(wording.text(store, weight)?);
        }
        if rules.is_impartial() {
            self.nim_value = store.as_nimber(value);
        }
        if rules.is_cannibal() || !store.is_all_small(value) {
            self.mean = Some(store.mean(value)?.to_string());
            self.temperature = Some(store.temperature(value)?.to_string());
        }
        Ok(())
    }

    /// `None` if not even the outcome is known.
    pub(crate) fn facts(&self) -> Option<Facts> {
        let mut facts = Facts::default();
        facts.add("position", self.position.as_ref()?);
        facts.add("value", self.value.as_deref().unwrap_or("unknown"));
        facts.add("outcome", in_words(self.outcome?));
        for (label, text) in [
            ("atomic weight", &self.atomic_weight),
            ("mean", &self.mean),
            ("temperature", &self.temperature),
        ] {
            text.iter().for_each(|text| facts.add(label, text));
        }
        Some(facts)
    }
}

#[derive(Debug, Default, Serialize)]
struct Valued {
    #[serde(flatten)]
    whole: Worth,
    components: Option<Vec<Worth>>,
    #[serde(skip)]
    board: String,
}

/// Values one entry after another, and keeps what it learns while there is room.
pub(crate) struct Appraiser {
    valuer: Valuer,
    wording: Wording,
}

impl Appraiser {
    pub(crate) fn new(rules: Rules, wording: Wording) -> Appraiser {
        Appraiser { valuer: Valuer::new(rules), wording }
    }

    /// The store for the next entry.
    pub(crate) fn prepare(&mut self, limits: Limits) -> &mut Store {
        self.make_room();
        self.valuer.store().set_limits(limits);
        self.valuer.store()
    }

    fn make_room(&mut self) {
        if is_crowded(self.valuer.store()) {
            let store = Store::with_limits(self.valuer.store().limits().clone());
            self.valuer = Valuer::with_store(self.valuer.rules(), store);
        }
    }

    pub(crate) fn valuer(&mut self) -> &mut Valuer {
        &mut self.valuer
    }

    pub(crate) fn appraise(&mut self, sum: &Sum, worth: &mut Worth) -> Result<(), Stop> {
        worth.position = Some(sum.format(self.valuer.store(), self.wording.notation)?);
        let (rules, value) = (self.valuer.rules(), self.valuer.value(sum)?);
        worth.describe(value, rules, self.valuer.store(), self.wording)
    }

    fn with_components(&mut self, sum: &Sum, report: &mut Valued) -> Result<(), Stop> {
        self.appraise(sum, &mut report.whole)?;
        let (terms, mut components) = (sum.components(self.valuer.rules()), Vec::new());
        for term in &terms {
            let mut worth = Worth::default();
            if terms.len() == 1 {
                worth = Worth {
                    position: Some(term.format(self.valuer.store(), self.wording.notation)?),
                    ..report.whole.clone()
                };
            } else {
                self.appraise(&term.into(), &mut worth)?;
            }
            components.push(worth);
        }
        report.components = Some(components);
        Ok(())
    }
}

impl Shared for Appraiser {
    fn share(&mut self) -> Appraiser {
        self.make_room();
        Appraiser { valuer: self.valuer.share(), ..*self }
    }
}

impl Report for Valued {
    fn text(&self) -> Option<String> {
        let mut facts = self.whole.facts()?;
        let parts = self
            .components
            .iter()
            .flatten()
            .filter_map(|part| part.position.as_ref().zip(part.value.as_ref()));
        let parts: Vec<(&String, &String)> = parts.collect();
        if parts.len() > 1 {
            let width = parts.iter().map(|part| part.0.len()).max().unwrap_or(0).min(32);
            for (index, (position, value)) in parts.iter().enumerate() {
                facts.add(
                    if index == 0 { "components" } else { "" },
                    format!("{position:width$} = {value}"),
                );
            }
        }
        Some(format!("{}{facts}", self.board))
    }
}

pub(crate) fn run(arguments: &ValueArguments) -> Result<Status, Failure> {
    let ValueArguments { sources, printing, setting, resources } = arguments;
    let variant = Variant::new(setting, false)?;
    let appraiser = Appraiser::new(variant.valued()?, Wording::new(printing));
    batch::run(
        &input::read(sources)?,
        &Budget::new(resources),
        printing.json,
        appraiser,
        |appraiser, input, limits, report: &mut Valued| {
            let sum = variant.read_sum(input, setting.layout(), appraiser.prepare(limits))?;
            report.board = board::for_terminal(&Game::Sum(sum.clone()));
            appraiser
                .with_components(&sum, report)
                .map_err(|stop| Failure::from(stop).advising(ADVICE))
        },
    )
}

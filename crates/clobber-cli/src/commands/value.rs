//! `clobber value`.

use clobber_values::{Limits, Notation, Outcome, Player, Rules, Stop, Store, Sum, Value, Valuer};
use serde::Serialize;

use super::{in_words, is_crowded, letter};
use crate::args::{ValueArguments, notation};
use crate::batch::{self, Report};
use crate::budget::Budget;
use crate::console::Facts;
use crate::failure::{Failure, Status};
use crate::schedule::Shared;
use crate::variant::Variant;

/// Text output summarises a value with more characters.
const MAX_SHOWN: usize = 400;

const ADVICE: &str = "solve finds who wins with far less work than the value takes";

/// What one game is worth.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Worth {
    position: Option<String>,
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

#[derive(Debug, Default, Serialize)]
struct Valued {
    #[serde(flatten)]
    whole: Worth,
    components: Option<Vec<Worth>>,
}

/// Values one entry after another, and keeps what it learns while there is room.
pub(crate) struct Appraiser {
    valuer: Valuer,
    notation: Notation,
    is_whole: bool,
}

impl Appraiser {
    /// Unless `is_whole`, long values are summarised.
    pub(crate) fn new(rules: Rules, notation: Notation, is_whole: bool) -> Appraiser {
        Appraiser { valuer: Valuer::new(rules), notation, is_whole }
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

    pub(crate) fn appraise(&mut self, sum: &Sum, worth: &mut Worth) -> Result<(), Stop> {
        worth.position = Some(sum.format(self.valuer.store(), self.notation)?);
        let (rules, value) = (self.valuer.rules(), self.valuer.value(sum)?);
        worth.outcome = Some(self.valuer.store().outcome(value));
        worth.value = Some(self.text(value)?);
        if let Some(weight) = self.valuer.store().atomic_weight(value)? {
            worth.atomic_weight = Some(self.text(weight)?);
        }
        let store = self.valuer.store();
        if rules.is_impartial() {
            worth.nim_value = store.as_nimber(value);
        }
        if rules.is_cannibal() || !store.is_all_small(value) {
            worth.mean = Some(store.mean(value)?.to_string());
            worth.temperature = Some(store.temperature(value)?.to_string());
        }
        Ok(())
    }

    fn text(&mut self, value: Value) -> Result<String, Stop> {
        let store = self.valuer.store();
        if self.is_whole {
            return store.format(value, self.notation);
        }
        if let Some(text) = store.format_within(value, self.notation, MAX_SHOWN)? {
            return Ok(text);
        }
        let [left, right] =
            Player::BOTH.map(|player| store.left_options(value.seen_by(player)).map(<[_]>::len));
        Ok(format!(
            "a long form with {} Left and {} Right options (--full prints it)",
            left?, right?
        ))
    }

    fn with_components(&mut self, sum: &Sum, report: &mut Valued) -> Result<(), Stop> {
        self.appraise(sum, &mut report.whole)?;
        let (terms, mut components) = (sum.components(self.valuer.rules()), Vec::new());
        for term in &terms {
            let mut worth = Worth::default();
            if terms.len() == 1 {
                worth = Worth {
                    position: Some(term.format(self.valuer.store(), self.notation)?),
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
    fn facts(&self) -> Option<Facts> {
        let (mut facts, whole) = (Facts::default(), &self.whole);
        facts.add("position", whole.position.as_ref()?);
        facts.add("value", whole.value.as_deref().unwrap_or("unknown"));
        facts.add("outcome", in_words(whole.outcome?));
        for (label, text) in [
            ("atomic weight", &whole.atomic_weight),
            ("mean", &whole.mean),
            ("temperature", &whole.temperature),
        ] {
            text.iter().for_each(|text| facts.add(label, text));
        }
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
        Some(facts)
    }
}

pub(crate) fn run(arguments: &ValueArguments) -> Result<Status, Failure> {
    let ValueArguments { sources, json, expanded, full, setting, resources } = arguments;
    let variant = Variant::new(setting, false)?;
    let appraiser =
        Appraiser::new(variant.valued()?, notation(*expanded), *json || *expanded || *full);
    batch::run(
        &crate::input::read(sources)?,
        &Budget::new(resources),
        *json,
        appraiser,
        |appraiser, input, limits, report: &mut Valued| {
            let sum = variant.read_sum(input, setting.layout(), appraiser.prepare(limits))?;
            appraiser
                .with_components(&sum, report)
                .map_err(|stop| Failure::from(stop).advising(ADVICE))
        },
    )
}

//! Filling the entries of a table.

use clobber_rules::Layout;
use clobber_solver::internal::Keeper;
use clobber_study::Conjecture;
use clobber_values::{Limits, Notation};
use serde_json::{Value as Json, json};

use super::items::Item;
use super::{Object, located};
use crate::args::{TableArguments, notation, unshielded};
use crate::commands::solve::{Judge, Keepsakes, Moves, Question, Solved};
use crate::commands::value::{Appraiser, Worth};
use crate::console;
use crate::failure::Failure;
use crate::schedule::{Answer, Shared};
use crate::variant::{Game, Variant};
use crate::wording::Wording;

/// The value of a board with at most this many stones is found faster than a search can start.
const STONES_VALUED: usize = 12;

pub(super) struct Tabulator {
    variant: Variant,
    layout: Layout,
    notation: Notation,
    is_family: bool,
    has_values: bool,
    conjecture: Option<Conjecture>,
    appraiser: Appraiser,
    judge: Judge,
}

/// What is known of one entry.
#[derive(Default)]
struct Known {
    position: Option<String>,
    size: Option<(usize, usize)>,
    worth: Worth,
    solved: Solved,
    expected: Option<String>,
    holds: Option<bool>,
}

impl Shared for Tabulator {
    fn share(&mut self) -> Tabulator {
        Tabulator {
            conjecture: self.conjecture.clone(),
            appraiser: self.appraiser.share(),
            judge: self.judge.share(),
            ..*self
        }
    }
}

impl Tabulator {
    pub(super) fn new(arguments: &TableArguments, limits: Limits) -> Result<Tabulator, Failure> {
        let TableArguments {
            family, n, expect, values, margin, expanded, setting, ordering, ..
        } = arguments;
        let (variant, notation, layout) =
            (Variant::new(setting, *margin)?, notation(*expanded), setting.layout());
        let rules =
            if *values || expect.is_some() { variant.valued()? } else { variant.movement() };
        let mut tabulator = Tabulator {
            variant,
            layout,
            notation,
            is_family: family.is_some(),
            has_values: *values,
            conjecture: None,
            appraiser: Appraiser::new(rules, Wording { notation, is_whole: true }),
            judge: Judge::new(Question {
                variant,
                first: None,
                moves: Moves::None,
                notation,
                ordering: *ordering,
            }),
        };
        if let (Some(text), Some(range)) = (expect.as_deref().map(unshielded), n) {
            let conjecture = tabulator.conjecture.insert(Conjecture::new(text).with_layout(layout));
            tabulator.appraiser.prepare(limits);
            let needs_value = conjecture.needs_value(*range.start(), tabulator.appraiser.valuer());
            tabulator.has_values |= needs_value.map_err(|error| located(text, error.into()))?;
        }
        Ok(tabulator)
    }

    /// The columns of every entry, with `x_first: {score}` as `x_first_score`.
    pub(super) fn columns(&self) -> Vec<String> {
        let inner: &[&str] = if matches!(self.variant, Variant::Margin(_)) {
            &["wins", "margin", "move"]
        } else {
            &["score", "move"]
        };
        let item = Item { name: String::new(), input: Default::default(), n: None };
        let flat = |key: String| {
            if key.ends_with("_first") {
                inner.iter().map(|name| format!("{key}_{name}")).collect()
            } else {
                vec![key]
            }
        };
        self.object(&item, Known::default(), None)
            .into_iter()
            .flat_map(|(key, _)| flat(key))
            .collect()
    }

    pub(super) fn entry(
        &mut self,
        item: &Item,
        keeper: Option<Keeper>,
        limits: Limits,
    ) -> Answer<Object> {
        let mut known = Known::default();
        let failure = self.work(item, keeper, limits, &mut known).err();
        (self.object(item, known, failure.as_ref()), failure)
    }

    /// Every entry of a table has the same keys, but for `error`.
    fn object(&self, item: &Item, known: Known, failure: Option<&Failure>) -> Object {
        let Known { position, size, worth, solved, expected, holds } = known;
        let (rules, is_scored) =
            (self.variant.movement(), !matches!(self.variant, Variant::LastMove(_)));
        let outcome = worth.outcome.or(solved.outcome).map(|outcome| outcome.to_string());
        let columns = [
            ("n", self.is_family, item.n.into()),
            ("input", self.is_family, item.input.text.clone().into()),
            ("position", true, position.unwrap_or_else(|| item.input.text.clone()).into()),
            ("rows", true, size.map(|size| size.0).into()),
            ("columns", true, size.map(|size| size.1).into()),
            ("outcome", !matches!(self.variant, Variant::SanJego(_)), outcome.into()),
            (
                "nim_value",
                rules.is_impartial(),
                worth.nim_value.or(solved.nim_value.flatten()).into(),
            ),
            ("x_first", is_scored, json!(solved.x_first)),
            ("o_first", is_scored, json!(solved.o_first)),
            ("value", self.has_values, worth.value.into()),
            ("atomic_weight", self.has_values, worth.atomic_weight.into()),
            ("mean", self.has_values && rules.is_cannibal(), worth.mean.into()),
            ("temperature", self.has_values && rules.is_cannibal(), worth.temperature.into()),
            ("expected", self.conjecture.is_some(), expected.into()),
            ("holds", self.conjecture.is_some(), holds.into()),
            ("error", failure.is_some(), failure.map(Failure::to_string).into()),
        ];
        columns
            .into_iter()
            .filter(|column| column.1)
            .map(|(key, _, value)| (key.into(), value))
            .collect()
    }

    /// The judge and the appraiser each have a store, so each reads the game for itself.
    fn work(
        &mut self,
        item: &Item,
        keeper: Option<Keeper>,
        limits: Limits,
        known: &mut Known,
    ) -> Result<(), Failure> {
        let (variant, layout) = (self.variant, self.layout);
        let store = self.appraiser.prepare(limits.clone());
        let game = variant.read(&item.input, layout, store)?;
        known.position = Some(game.format(store, self.notation)?);
        known.size = game.board().map(|board| (board.rows(), board.columns()));
        limits.check()?;
        let is_small = game.board().is_some_and(|board| board.stones().count() <= STONES_VALUED);
        if let (false, true, Variant::LastMove(_), Game::Sum(sum)) =
            (self.has_values, is_small, variant, &game)
        {
            let valuer = self.appraiser.valuer();
            let value = valuer.value(sum)?;
            known.solved.outcome = Some(valuer.store().outcome(value));
            known.worth.nim_value = valuer.store().as_nimber(value);
        } else if !self.has_values || matches!(variant, Variant::Margin(_)) {
            let game = variant.read(&item.input, layout, self.judge.prepare(limits))?;
            self.judge.judge(
                &game,
                Keepsakes { keeper, ..Keepsakes::default() },
                &mut known.solved,
            )?;
        }
        let Game::Sum(sum) = game else { return Ok(()) };
        if self.has_values {
            let advice = "an outcome alone takes far less work than a value";
            self.appraiser
                .appraise(&sum, &mut known.worth)
                .map_err(|stop| Failure::from(stop).advising(advice))?;
        }
        if let (Some(conjecture), Some(n)) = (&self.conjecture, item.n) {
            let valuer = self.appraiser.valuer();
            let trial = conjecture.test(n, &sum, known.solved.outcome, valuer)?;
            (known.holds, known.expected) =
                (Some(trial.holds), Some(trial.expected.format(valuer.store(), self.notation)?));
        }
        Ok(())
    }
}

/// What to tell of the first counterexample.
pub(super) fn refutation(n: u32, label: &str, entry: &Object) -> String {
    let text = |key: &str| entry.get(key).and_then(Json::as_str).map(console::brief);
    let (expected, found) = match text("expected").as_deref() {
        Some("false") | None => (String::new(), text("value")),
        Some(outcome @ ("L" | "R" | "N" | "P")) => (format!(", not {outcome}"), text("outcome")),
        Some(value) => (format!(", not {value}"), text("value")),
    };
    let found = found.map_or("otherwise".into(), |found| found + &expected);
    format!("the conjecture first fails at n = {n}: {label} is {found}")
}

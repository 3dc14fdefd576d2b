//! Choosing how each entry of a table is found.

use clobber_rules::internal::{Goal, goal};
use clobber_search::checkpoint::Checkpointer;
use clobber_solver::internal::any_search;
use clobber_study::internal::{fill_from_search, fill_from_value, new_entry};
use clobber_study::{Conjecture, Entry};
use clobber_values::Outcome;

use super::request::{Item, Positions, TableRequest};
use crate::error::IntoError;
use crate::input::brief;
use crate::session::Work;
use crate::solve::save_after;
use crate::{Error, Input, Result, Session, batch};

/// The value of a board with at most this many stones is found faster than a search can start.
const STONES_VALUED: usize = 12;

#[derive(Default)]
pub(super) struct Builder {
    has_values: bool,
    conjecture: Option<Conjecture>,
    is_family: bool,
}

/// An entry, and why it is unfinished.
pub(super) struct Built(pub(super) Entry, pub(super) Option<Error>);

impl batch::Finding for Built {
    fn error(&self) -> Option<&Error> {
        self.1.as_ref()
    }
}

impl Builder {
    pub(super) fn new(session: &mut Session, request: &TableRequest) -> Result<Builder> {
        let mut builder = Builder {
            has_values: request.values,
            conjecture: None,
            is_family: request.pattern().is_some(),
        };
        if request.values {
            session.rules().normal_play()?;
        }
        if let Some(text) = &request.expect {
            let Positions::Family { n, .. } = &request.positions else {
                return Err(Error::invalid("a conjecture is tested on a family"));
            };
            let conjecture = Conjecture::new(text).with_layout(session.settings.layout);
            let needs_value =
                conjecture.needs_value(*n.start(), session.begin_valuing()?.workbench.valuer());
            builder.has_values |=
                needs_value.map_err(|error| Input::from(text).locate(error.into()))?;
            builder.conjecture = Some(conjecture);
        }
        Ok(builder)
    }

    /// The keys of every entry, in order. An unfinished entry also has `error`.
    pub(super) fn keys(&self, session: &Session) -> Vec<&'static str> {
        let (rules, has_conjecture) = (session.rules().movement(), self.conjecture.is_some());
        let (has_outcome, has_turns) = match goal(session.rules()) {
            Goal::LastMove(_) => (true, false),
            Goal::Margin(_) => (true, true),
            Goal::TallestTower(_) => (false, true),
        };
        let groups: [(bool, &[&str]); 8] = [
            (self.is_family, &["n", "input"]),
            (true, &["position", "rows", "columns"]),
            (has_outcome, &["outcome"]),
            (rules.is_impartial(), &["nim_value"]),
            (has_turns, &["x_first", "o_first"]),
            (self.has_values, &["value", "atomic_weight"]),
            (self.has_values && rules.is_cannibal(), &["mean", "temperature"]),
            (has_conjecture, &["expected", "holds"]),
        ];
        groups.into_iter().filter(|group| group.0).flat_map(|group| group.1).copied().collect()
    }

    pub(super) fn entry(
        &self,
        session: &mut Session,
        item: &Item,
        checkpointer: Option<Checkpointer>,
    ) -> Built {
        let mut entry = new_entry(item.input.name().into(), None);
        let error = self.fill(&mut entry, session, item, checkpointer).err();
        (entry.n, entry.input) = (item.n, item.n.map(|_| item.input.name().into()));
        entry.error = error.as_ref().map(Error::to_string);
        Built(entry, error)
    }

    fn fill(
        &self,
        entry: &mut Entry,
        session: &mut Session,
        item: &Item,
        checkpointer: Option<Checkpointer>,
    ) -> Result<()> {
        let notation =
            session.begin(if self.has_values { Work::Values } else { Work::Search }).notation();
        let position = session.parse(&item.input)?;
        *entry = new_entry(session.format(&position)?, position.board());
        let (rules, sum, warn) = (session.rules(), position.sum(), session.warn_unsaved());
        let workbench = &mut session.cache().workbench;
        workbench.store().limits().check()?;
        let is_small =
            position.board().is_some_and(|board| board.stones().count() <= STONES_VALUED);
        let is_by_value = match goal(rules) {
            Goal::LastMove(_) => self.has_values || is_small,
            Goal::Margin(_) | Goal::TallestTower(_) => false,
        };
        if !is_by_value {
            let mut search =
                any_search(workbench.solver(), rules, &position).map_err(IntoError::into_error)?;
            if let Some(checkpointer) = checkpointer {
                search.resumable().resume(checkpointer).map_err(IntoError::into_error)?;
            }
            let found = fill_from_search(entry, &mut *search, &sum, workbench.store());
            save_after(&mut *search, found, false, &warn)?;
        }
        if is_by_value || self.has_values {
            let advice = if self.has_values {
                "an outcome alone takes far less work than a value"
            } else {
                ""
            };
            fill_from_value(entry, workbench.valuer(), &sum, self.has_values.then_some(notation))
                .map_err(|stop| Error::from(stop).advising(advice))?;
        }
        if let (Some(conjecture), Some(n)) = (&self.conjecture, item.n) {
            let trial = conjecture.test(n, &sum, outcome_of(entry), workbench.valuer())?;
            entry.expected = Some(trial.expected.format(workbench.store(), notation)?);
            entry.holds = Some(trial.holds);
        }
        Ok(())
    }
}

fn outcome_of(entry: &Entry) -> Option<Outcome> {
    let all = [Outcome::Left, Outcome::Right, Outcome::Next, Outcome::Previous];
    all.into_iter().find(|outcome| entry.outcome == Some(outcome.to_string()))
}

/// What to tell of the first counterexample.
pub(super) fn refutation(n: u32, label: &str, entry: &Entry) -> String {
    let (expected, found) = match entry.expected.as_deref() {
        Some("false") | None => (String::new(), &entry.value),
        Some(outcome @ ("L" | "R" | "N" | "P")) => (format!(", not {outcome}"), &entry.outcome),
        Some(value) => (format!(", not {}", brief(value)), &entry.value),
    };
    let found = found.as_ref().map_or("otherwise".into(), |found| brief(found) + &expected);
    format!("the conjecture first fails at n = {n}: {label} is {found}")
}

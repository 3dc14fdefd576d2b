//! `clobber check`.

use std::fs::File;
use std::time::Instant;

use clobber_check::{Error, Proved};
use clobber_values::internal::Progress;
use clobber_values::{Limits, Outcome, Stop};
use serde::Serialize;

use super::solve::{Proof, Turn};
use super::{in_words, letter, seconds_since};
use crate::args::CheckArguments;
use crate::batch::{Line, json_line};
use crate::budget::Budget;
use crate::console::{self, Console, Facts};
use crate::failure::{Failure, Status};

/// Nothing that a file claims is repeated unless it was proved.
#[derive(Default, Serialize)]
struct Checked {
    /// `null` if the check did not finish.
    valid: Option<bool>,
    position: Option<String>,
    claim: Option<String>,
    #[serde(serialize_with = "letter")]
    outcome: Option<Outcome>,
    x_first: Option<Turn>,
    o_first: Option<Turn>,
    #[serde(flatten)]
    proof: Option<Proof>,
}

impl Checked {
    fn of(Proved { position, claims, lemmas, bytes, sha256, .. }: Proved, seconds: f64) -> Checked {
        let result = |first: char| {
            claims.iter().find(|claim| claim.first == first).map(|claim| claim.winning_move.clone())
        };
        let (x, o) = (result('x'), result('o'));
        Checked {
            valid: Some(true),
            position: Some(position),
            claim: Some(claims.iter().map(ToString::to_string).collect::<Vec<_>>().join(", and ")),
            outcome: x
                .as_ref()
                .zip(o.as_ref())
                .map(|(x, o)| Outcome::from_first_moves(x.is_some(), o.is_some())),
            x_first: x.map(Turn::of_move),
            o_first: o.map(Turn::of_move),
            proof: Some(Proof { lemmas, bytes, sha256, seconds }),
        }
    }

    fn facts(&self) -> Option<Facts> {
        let mut facts = Facts::default();
        facts.add("position", self.position.as_ref()?);
        facts.add("proved", format!("in Clobber, {}", self.claim.as_ref()?));
        self.outcome.iter().for_each(|&outcome| facts.add("outcome", in_words(outcome)));
        self.proof.as_ref()?.add_to(&mut facts);
        Some(facts)
    }
}

fn check(arguments: &CheckArguments, limits: &Limits) -> Result<Proved, Failure> {
    let (name, mut stop) = (arguments.file.display(), Stop::Interrupted);
    let go_on = |lemmas: u64| {
        limits.monitor().set_progress(Progress::Lemmas(lemmas));
        limits.check().inspect_err(|&reason| stop = reason).is_ok()
    };
    let file = File::open(&arguments.file).map_err(Error::from);
    file.and_then(|file| clobber_check::check(file, limits.memory(), go_on)).map_err(|error| {
        match error {
            Error::Unreadable(error) => Failure::bad(format!("cannot read {name}: {error}")),
            Error::Memory => Failure::Stopped(Stop::Memory, "give more with --memory"),
            Error::Stopped => stop.into(),
            fault => Failure::Unsound(format!("{name} is not a valid proof: {fault}")),
        }
    })
}

pub(crate) fn run(arguments: &CheckArguments) -> Result<Status, Failure> {
    let (budget, start, input) =
        (Budget::new(&arguments.resources), Instant::now(), arguments.file.display().to_string());
    let (report, failure) =
        match Console::new(&budget.monitor).watch(&input, || check(arguments, &budget.limits())) {
            Ok(proved) => (Checked::of(proved, seconds_since(start)), None),
            Err(failure) => {
                let valid = matches!(failure, Failure::Unsound(_)).then_some(false);
                (Checked { valid, ..Checked::default() }, Some(failure))
            }
        };
    let printed = if arguments.json {
        let error = failure.as_ref().map(Failure::to_string);
        console::print(&json_line(&Line { input: &input, report: Some(&report), error }))
    } else {
        report.facts().map_or(Ok(()), |facts| console::print(&facts.to_string()))
    };
    // A closed pipe must not turn a refusal into success.
    failure.map_or(printed.map(|()| Status::Done), Err)
}

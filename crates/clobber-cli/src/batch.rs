//! Answering every entry, whatever happens to the others.

use std::ops::ControlFlow;

use clobber_values::Limits;
use serde::Serialize;

use crate::budget::Budget;
use crate::console::{self, Console};
use crate::failure::{Failure, Status};
use crate::input::{Input, Queue};
use crate::schedule::{self, Shared};

/// What is known of one entry. It is filled as the work goes, so a limit leaves the rest `null`.
pub(crate) trait Report: Default + Serialize + Send {
    /// The text form; `None` if nothing was found.
    fn text(&self) -> Option<String>;

    /// Why something is `null` though the work is done.
    fn caveat(&self) -> Option<String> {
        None
    }
}

#[derive(Serialize)]
pub(crate) struct Line<'a, R> {
    pub(crate) input: &'a str,
    #[serde(flatten)]
    pub(crate) report: Option<&'a R>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
}

pub(crate) fn run<W: Shared, R: Report>(
    entries: &Queue,
    budget: &Budget,
    json: bool,
    mut worker: W,
    answer: impl Fn(&mut W, &Input, Limits, &mut R) -> Result<(), Failure> + Sync,
) -> Result<Status, Failure> {
    let work = |worker: &mut W, input: &Input, limits: Limits| {
        let mut report = R::default();
        let failure =
            input.check_readable().and_then(|()| answer(worker, input, limits, &mut report)).err();
        (report, failure)
    };
    let (mut status, mut gap, mut is_empty) = (Status::Done, "", true);
    schedule::each(entries, budget, &mut worker, work, |_, input, (report, failure)| {
        status = status.max(tell(input, &report, failure, json, &mut gap)?);
        is_empty = false;
        Ok(if budget.monitor.is_interrupted() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    if is_empty {
        console::warn("note: the input holds no positions");
    }
    // Freeing millions of forms one by one would only delay the exit.
    std::mem::forget(worker);
    Ok(if budget.monitor.is_interrupted() { Status::Interrupted } else { status })
}

/// Answers a command that has one input. Its fault, if it has an offset, lies in `input`.
pub(crate) fn run_one<R: Report>(
    input: &Input,
    budget: &Budget,
    json: bool,
    answer: impl FnOnce(&mut R) -> Result<(), Failure>,
) -> Result<Status, Failure> {
    let mut report = R::default();
    let failure = Console::new(&budget.monitor).watch(input.name(), || answer(&mut report)).err();
    tell(input, &report, failure, json, &mut "")
}

/// Prints what is known of an entry, and what went wrong. Text follows `gap`, which then becomes
/// the gap between two entries.
pub(crate) fn tell<R: Report>(
    input: &Input,
    report: &R,
    failure: Option<Failure>,
    json: bool,
    gap: &mut &str,
) -> Result<Status, Failure> {
    let report =
        (!matches!(failure, Some(Failure::Bad { .. } | Failure::Unsound(_)))).then_some(report);
    if json {
        let error = failure.as_ref().map(Failure::to_string).or_else(|| report?.caveat());
        console::print(&json_line(&Line { input: input.name(), report, error }))?;
    } else if let Some(text) = report.and_then(Report::text) {
        console::print(&format!("{}{text}", std::mem::replace(gap, "\n")))?;
    }
    failure.iter().for_each(|failure| console::warn(&input.describe(failure)));
    Ok(failure.map_or(Status::Done, |failure| failure.status()))
}

pub(crate) fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

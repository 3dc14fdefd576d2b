//! Answering every entry, whatever happens to the others.

use clobber_values::Limits;
use serde::Serialize;

use crate::args::Sources;
use crate::budget::Budget;
use crate::console::{self, Console, Facts};
use crate::failure::{Failure, Status};
use crate::input::{self, Input};

/// What is known of one entry. It is filled as the work goes, so a limit leaves the rest `null`.
pub(crate) trait Report: Default + Serialize {
    /// The text form; `None` if nothing was found.
    fn facts(&self) -> Option<Facts>;
}

#[derive(Serialize)]
struct Line<'a, R> {
    input: &'a str,
    #[serde(flatten)]
    report: Option<&'a R>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub(crate) fn run<R: Report>(
    sources: &Sources,
    budget: &Budget,
    json: bool,
    mut answer: impl FnMut(&Input, Limits, &mut R) -> Result<(), Failure>,
) -> Result<Status, Failure> {
    let console = Console::new(&budget.monitor);
    let (mut status, mut gap, mut entries) = (Status::Done, "", 0u64);
    for input in input::entries(sources) {
        let mut report = R::default();
        let failure = match &input.unreadable {
            Some(message) => Some(Failure::bad(message)),
            None => {
                console.watch(input.name(), || answer(&input, budget.limits(), &mut report).err())
            }
        };
        let report = (!matches!(failure, Some(Failure::Bad { .. }))).then_some(&report);
        if json {
            let error = failure.as_ref().map(Failure::to_string);
            console::print(&json_line(&Line { input: input.name(), report, error }))?;
        } else if let Some(facts) = report.and_then(Report::facts) {
            console::print(&format!("{}{facts}", std::mem::replace(&mut gap, "\n")))?;
        }
        if let Some(failure) = failure {
            console::warn(&input.describe(&failure));
            status = status.max(failure.status());
        }
        if budget.monitor.is_interrupted() {
            return Ok(Status::Interrupted);
        }
        entries += 1;
    }
    if entries == 0 {
        console::warn("note: the input holds no positions");
    }
    Ok(status)
}

pub(crate) fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

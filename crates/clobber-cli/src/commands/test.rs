//! `clobber test`.

use std::ops::ControlFlow;
use std::path::Path;

use clobber_study::suite::{self, Case, Runner, Verdict};
use clobber_values::Limits;
use serde::Serialize;
use serde_json::json;

use crate::args::TestArguments;
use crate::batch::json_line;
use crate::budget::Budget;
use crate::failure::{Failure, Status};
use crate::schedule::{self, Answer, Shared};
use crate::{console, input};

/// A case, or why a file gave no more.
struct Item {
    file: String,
    case: Result<Case, (Option<usize>, String)>,
}

#[derive(Default, Serialize)]
struct Counts {
    passed: u64,
    failed: u64,
    skipped: u64,
    solved: u64,
    /// Cases that met a limit.
    unfinished: u64,
    /// Faults in files.
    unreadable: u64,
}

impl Shared for Runner {
    fn share(&mut self) -> Runner {
        Runner::share(self)
    }
}

/// Sends the cases of a file, or of those in a folder. Says whether more are wanted.
fn list(path: &Path, send: &dyn Fn(String, Item) -> bool) -> bool {
    let fault = |path: &Path, line, message| {
        send(String::new(), Item { file: input::name(path), case: Err((line, message)) })
    };
    let of_file = |path: &Path, is_named: bool| match input::whole_text(path) {
        Err(error) => fault(path, None, format!("cannot read it: {error}")),
        // A folder may hold other text files.
        Ok(text)
            if !is_named
                && path.extension().is_some_and(|kind| !kind.eq_ignore_ascii_case("test"))
                && !suite::is_list(&text) =>
        {
            true
        }
        Ok(text) => suite::cases(&text).all(|case| match case {
            Ok(case) => send(
                format!("{}, line {}", input::name(path), case.line),
                Item { file: input::name(path), case: Ok(case) },
            ),
            Err(error) => fault(path, Some(error.line), error.message),
        }),
    };
    if !path.is_dir() {
        return of_file(path, true);
    }
    walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().all(|found| {
        match found {
            Err(error) => fault(path, None, error.to_string()),
            Ok(found) => {
                let has_cases = found.path().extension().is_some_and(|kind| {
                    ["test", "txt"].iter().any(|known| kind.eq_ignore_ascii_case(known))
                });
                !(has_cases && found.file_type().is_file()) || of_file(found.path(), false)
            }
        }
    })
}

fn work(runner: &mut Runner, item: &Item, limits: Limits) -> Answer<Option<Verdict>> {
    match item.case.as_ref().map(|case| runner.run(case, limits)) {
        Ok(Ok(verdict)) => (Some(verdict), None),
        Ok(Err(stop)) => (None, Some(stop.into())),
        Err((_, message)) => (None, Some(Failure::bad(message))),
    }
}

pub(crate) fn run(
    &TestArguments { ref files, json, verbose, ref resources, ordering }: &TestArguments,
) -> Result<Status, Failure> {
    let (budget, files, mut runner) =
        (Budget::new(resources), files.clone(), Runner::new(move |solver| ordering.apply(solver)));
    let items = schedule::ahead(move |send| _ = files.iter().all(|path| list(path, send)))?;
    let (mut counts, mut status) = (Counts::default(), Status::Done);
    schedule::each(
        &items,
        &budget,
        &mut runner,
        work,
        |_, Item { file, case }, (verdict, failure)| {
            let (count, word, found) = match &verdict {
                Some(Verdict::Passed(found)) => (&mut counts.passed, "passed", Some(found)),
                Some(Verdict::Failed(found)) => (&mut counts.failed, "failed", Some(found)),
                Some(Verdict::Solved(found)) => (&mut counts.solved, "solved", Some(found)),
                Some(Verdict::Skipped(reason)) => (&mut counts.skipped, "skipped", Some(reason)),
                None if case.is_ok() => (&mut counts.unfinished, "unfinished", None),
                None => (&mut counts.unreadable, "unreadable", None),
            };
            *count += 1;
            status = status.max(failure.as_ref().map_or(
                if word == "failed" { Status::CheckFailed } else { Status::Done },
                Failure::status,
            ));
            let (line, case) = (
                case.as_ref().map_or_else(|fault| fault.0, |case| Some(case.line)),
                case.as_ref().ok(),
            );
            let place = line.map_or(file.clone(), |line| format!("{file}, line {line}"));
            if json {
                let (label, command) =
                    (case.map(|case| &case.label), case.map(|case| &case.command));
                let mut object = json!({"file": file, "line": line, "label": label, "command": command, "status": word, "found": found});
                failure.iter().for_each(|failure| object["error"] = failure.to_string().into());
                console::print(&json_line(&object))?;
            } else if let (Some(case), Some(found), true) =
                (case, found, verbose || matches!(word, "failed" | "solved"))
            {
                let claim = if word == "failed" {
                    format!("expected {}, but found ", case.command)
                } else {
                    String::new()
                };
                console::print(&console::harmless(&format!("{place}: {word}: {claim}{found}")))?;
            }
            failure.iter().for_each(|failure| console::warn(&format!("error: {place}: {failure}")));
            Ok(if status == Status::Interrupted {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        },
    )?;
    std::mem::forget(runner);
    let Counts { passed, failed, skipped, solved, unfinished, unreadable } = counts;
    let others = [(unfinished, "unfinished"), (unreadable, "unreadable")]
        .into_iter()
        .filter(|other| other.0 > 0);
    let others: String = others.map(|(count, word)| format!(", {count} {word}")).collect();
    console::print(&match json {
        true => json_line(&counts),
        false => {
            format!("{passed} passed, {failed} failed, {skipped} skipped, {solved} solved{others}")
        }
    })?;
    if passed + failed + skipped + solved + unfinished + unreadable == 0 {
        return Err(Failure::bad(
            "no test case was found: a folder is searched for .test files, and for lists in .txt files",
        ));
    }
    Ok(status)
}

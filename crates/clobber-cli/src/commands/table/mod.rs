//! `clobber table`.

mod entries;
mod items;
mod journal;
mod markup;
mod sheet;

use std::io::{self, Write};
use std::ops::ControlFlow;

use clobber_study::Table;
use serde_json::{Map, Value as Json};

use crate::args::{Format, TableArguments, name, unshielded};
use crate::budget::Budget;
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::output_file::OutputFile;
use crate::signals::Ending;
use crate::{console, schedule};
use entries::Tabulator;
use items::Item;
use journal::Journal;
use sheet::Sheet;

/// Keys and their values, in the order in which they are written.
type Object = Map<String, Json>;

/// The document's keys before its entries.
fn head(TableArguments { family, expect, setting, .. }: &TableArguments) -> Object {
    let (layout, seed) = setting.layout_and_seed();
    let keys: [(&str, Option<Json>); 9] = [
        ("format", Some(Table::FORMAT.into())),
        ("version", Some(Table::VERSION.into())),
        ("rules", Some(name(setting.rules).into())),
        ("impartial", Some(setting.impartial.into())),
        ("reach", Some(name(setting.reach).into())),
        ("layout", layout.map(Json::from)),
        ("seed", seed.map(Json::from)),
        ("family", family.as_deref().map(|text| unshielded(text).into())),
        ("expect", expect.as_deref().map(|text| unshielded(text).into())),
    ];
    keys.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

/// A fault in the text of a flag, shown in its place.
fn located(text: &str, failure: Failure) -> Failure {
    Input::argument(text).blame(failure)
}

pub(crate) fn run(arguments: &TableArguments) -> Result<Status, Failure> {
    let TableArguments { output, checkpoint, format, columns, json, resources, .. } = arguments;
    let is_json = matches!(format, Format::Json | Format::Jsonl);
    if *json && !is_json {
        return Err(Failure::bad("--json goes with --format json or jsonl"));
    } else if is_json && !columns.is_empty() {
        return Err(Failure::bad("--columns goes with --format csv, markdown or latex"));
    }
    let is_saving = checkpoint.is_some() || output.is_some();
    let budget =
        Budget::with_ending(resources, if is_saving { Ending::Saving } else { Ending::Prompt });
    let (tabulator, items) = (Tabulator::new(arguments, budget.limits())?, items::list(arguments)?);
    let columns = sheet::chosen_columns(arguments, tabulator.columns())?;
    let file = output.as_deref().map(OutputFile::new).transpose()?;
    let journal = checkpoint.as_deref().map(|path| Journal::open(path, arguments)).transpose()?;
    let target =
        file.as_ref().map_or("the output".into(), |file| file.path().display().to_string());
    let unwritable = |error: io::Error| Failure::writing(&target, &error);

    let draft = file.as_ref().map(OutputFile::begin).transpose().map_err(unwritable)?;
    let out: Box<dyn Write> =
        draft.as_ref().map_or(Box::new(io::stdout()), |draft| Box::new(draft.file()));
    let mut sheet = Sheet::new(out, arguments, &head(arguments), columns).map_err(unwritable)?;
    let filled = fill(tabulator, &items, journal.as_ref(), &budget, arguments, |entry| {
        sheet.add(entry).map_err(unwritable)
    });
    journal.iter().for_each(Journal::flush);
    let (status, counterexample) = filled?;
    let tail = arguments.expect.iter().map(|_| ("counterexample".into(), counterexample.into()));
    sheet.finish(&tail.collect()).map_err(unwritable)?;
    if let Some((file, draft)) = file.zip(draft) {
        let path = file.finish(draft, status != Status::Interrupted).map_err(unwritable)?;
        if status == Status::Interrupted {
            console::warn(&format!("note: the unfinished table is in {}", path.display()));
        }
    }
    Ok(status)
}

/// Hands on every entry in order. Gives how that went, and the first n at which a conjecture fails.
fn fill(
    mut tabulator: Tabulator,
    items: &items::Queue,
    journal: Option<&Journal>,
    budget: &Budget,
    arguments: &TableArguments,
    mut hand_on: impl FnMut(&Object) -> Result<(), Failure>,
) -> Result<(Status, Option<u32>), Failure> {
    let (all_threads, mut status, mut counterexample) =
        (budget.limits().threads(), Status::Done, None);
    let work = |tabulator: &mut Tabulator, item: &Item, limits: clobber_values::Limits| {
        let Some(journal) = journal else { return tabulator.entry(item, None, limits) };
        journal.entry(&item.name).map(|entry| (entry, None)).unwrap_or_else(|| {
            // An entry that is tried beside others is quick, or else is started again.
            let may_be_long = limits.threads() == all_threads && arguments.all.is_none();
            let (entry, failure) =
                tabulator.entry(item, may_be_long.then(|| journal.keeper(&item.name)), limits);
            if failure.is_none() {
                journal.note(&item.name, &entry);
            }
            (entry, failure)
        })
    };
    schedule::each(items, budget, &mut tabulator, work, |label, item, (entry, failure)| {
        hand_on(&entry)?;
        if let Some(failure) = failure.filter(|_| status != Status::Interrupted) {
            console::warn(&format!("error: {label}: {failure}"));
            status = status.max(failure.status());
        }
        if let (Some(Json::Bool(false)), None, Some(n)) =
            (entry.get("holds"), counterexample, item.n)
        {
            console::warn(&entries::refutation(n, label, &entry));
            (status, counterexample) = (status.max(Status::CheckFailed), Some(n));
        }
        // The boards of a range are all listed, even where none was begun.
        let is_over = status == Status::Interrupted && arguments.boards.is_none();
        Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    // Freeing millions of forms one by one would only delay the exit.
    std::mem::forget(tabulator);
    if let (Some(range), Some(_), Status::Done) = (&arguments.n, &arguments.expect, status) {
        console::warn(&format!(
            "note: the conjecture holds for n = {}..{}",
            range.start(),
            range.end()
        ));
    }
    Ok((status, counterexample))
}

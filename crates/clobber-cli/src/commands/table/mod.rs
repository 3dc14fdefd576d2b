//! `clobber table`.

mod formats;
mod journal;

use std::io::{self, Write};
use std::ops::ControlFlow;

use clobber_rules::Position;
use clobber_solver::internal::Keeper;
use clobber_values::Limits;
use serde_json::{Map, Value as Json, json};

use super::solve::{Judge, Keepsakes, Moves, Question, Solved};
use super::value::{Appraiser, Worth};
use crate::args::{Format, LayoutName, Setting, TableArguments, name, notation};
use crate::budget::Budget;
use crate::console;
use crate::failure::{Failure, Status};
use crate::output_file::OutputFile;
use crate::schedule::{self, Answer, Shared};
use crate::signals::Ending;
use crate::variant::Variant;
use journal::Journal;

/// The version of the table document. Keys may be added within a version.
const VERSION: u32 = 1;

/// Keys and their values, in the order in which they are written.
type Object = Map<String, Json>;

struct Table {
    /// The document's keys, but for its entries.
    head: Object,
    entries: Vec<Object>,
}

fn head(setting: &Setting) -> Object {
    let mut head = Object::new();
    let mut put = |key: &str, value: Json| head.insert(key.into(), value);
    put("format", "clobber-table".into());
    put("version", VERSION.into());
    put("rules", name(setting.rules).into());
    put("impartial", setting.impartial.into());
    put("reach", name(setting.reach).into());
    if setting.layout != LayoutName::Checkerboard {
        put("layout", name(setting.layout).into());
    }
    if setting.layout == LayoutName::Random {
        put("seed", setting.seed.into());
    }
    head
}

/// Fills entries.
struct Tabulator {
    variant: Variant,
    /// Where values are asked for.
    appraiser: Option<Appraiser>,
    judge: Judge,
}

impl Shared for Tabulator {
    fn share(&mut self) -> Tabulator {
        Tabulator {
            variant: self.variant,
            appraiser: self.appraiser.as_mut().map(Shared::share),
            judge: self.judge.share(),
        }
    }
}

impl Tabulator {
    /// Every entry of a table has the same keys, but for `error`.
    fn entry(
        &mut self,
        position: &Position,
        keeper: Option<Keeper>,
        limits: Limits,
    ) -> Answer<Object> {
        let (mut worth, mut solved) = (Worth::default(), Solved::default());
        let failure = self.work(position, keeper, limits, &mut worth, &mut solved).err();
        let (rules, has_values) = (self.variant.movement(), self.appraiser.is_some());
        let is_scored = !matches!(self.variant, Variant::LastMove(_));
        let outcome = worth.outcome.or(solved.outcome).map(|outcome| outcome.to_string());
        let columns = [
            ("position", true, json!(position.to_string())),
            ("rows", true, json!(position.rows())),
            ("columns", true, json!(position.columns())),
            ("outcome", !matches!(self.variant, Variant::SanJego(_)), json!(outcome)),
            (
                "nim_value",
                rules.is_impartial(),
                json!(worth.nim_value.or(solved.nim_value.flatten())),
            ),
            ("x_first", is_scored, json!(solved.x_first)),
            ("o_first", is_scored, json!(solved.o_first)),
            ("value", has_values, json!(worth.value)),
            ("atomic_weight", has_values, json!(worth.atomic_weight)),
            ("mean", has_values && rules.is_cannibal(), json!(worth.mean)),
            ("temperature", has_values && rules.is_cannibal(), json!(worth.temperature)),
            ("error", failure.is_some(), json!(failure.as_ref().map(Failure::to_string))),
        ];
        (
            columns
                .into_iter()
                .filter(|column| column.1)
                .map(|(key, _, value)| (key.into(), value))
                .collect(),
            failure,
        )
    }

    fn work(
        &mut self,
        position: &Position,
        keeper: Option<Keeper>,
        limits: Limits,
        worth: &mut Worth,
        solved: &mut Solved,
    ) -> Result<(), Failure> {
        limits.check()?;
        if self.appraiser.is_none() || matches!(self.variant, Variant::Margin(_)) {
            self.judge.prepare(limits.clone());
            let keepsakes = Keepsakes { keeper, ..Keepsakes::default() };
            self.judge.judge_keeping(&self.variant.game(position.clone()), keepsakes, solved)?;
        }
        if let Some(appraiser) = &mut self.appraiser {
            appraiser.prepare(limits);
            let advice = "without --values, the outcome takes far less work";
            appraiser
                .appraise(&position.into(), worth)
                .map_err(|stop| Failure::from(stop).advising(advice))?;
        }
        Ok(())
    }
}

pub(crate) fn run(arguments: &TableArguments) -> Result<Status, Failure> {
    let TableArguments {
        boards,
        values,
        margin,
        output,
        checkpoint,
        format,
        json,
        expanded,
        setting,
        resources,
        ordering,
    } = arguments;
    if *json && !matches!(format, Format::Json | Format::Jsonl) {
        return Err(Failure::bad("--json goes with --format json or jsonl"));
    }
    let (variant, notation) = (Variant::new(setting, *margin)?, notation(*expanded));
    let mut tabulator = Tabulator {
        variant,
        appraiser: if *values {
            Some(Appraiser::new(variant.valued()?, notation, true))
        } else {
            None
        },
        judge: Judge::new(Question {
            variant,
            first: None,
            moves: Moves::None,
            notation,
            ordering: *ordering,
        }),
    };
    let file = output.as_deref().map(OutputFile::new).transpose()?;
    let journal = checkpoint.as_deref().map(|path| Journal::open(path, arguments)).transpose()?;
    let budget = Budget::with_ending(
        resources,
        if journal.is_some() { Ending::Saving } else { Ending::Prompt },
    );
    let all_threads = budget.limits().threads();
    let (sender, positions) = std::sync::mpsc::channel();
    for (rows, columns) in boards.sizes() {
        let size = format!("{rows}x{columns}");
        let position = setting
            .layout()
            .position(rows, columns)
            .map_err(|error| Failure::bad(format!("{size}: {error}")))?;
        sender.send((size, position)).expect("the receiver is still here");
    }
    drop(sender);

    let (mut table, mut status) =
        (Table { head: head(setting), entries: Vec::new() }, Status::Done);
    schedule::each(
        &positions,
        &budget,
        &mut tabulator,
        |tabulator, position, limits| match &journal {
            None => tabulator.entry(position, None, limits),
            Some(journal) => {
                journal.entry(position).map(|entry| (entry, None)).unwrap_or_else(|| {
                    // An entry that is tried beside others is quick, or else is started again.
                    let keeper =
                        (limits.threads() == all_threads).then(|| journal.keeper(position));
                    let (entry, failure) = tabulator.entry(position, keeper, limits);
                    if failure.is_none() {
                        journal.note(position, &entry);
                    }
                    (entry, failure)
                })
            }
        },
        |size, _, (entry, failure)| {
            table.entries.push(entry);
            if let Some(failure) = failure.filter(|_| status != Status::Interrupted) {
                console::warn(&format!("error: {size}: {failure}"));
                status = status.max(failure.status());
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    // Freeing millions of forms one by one would only delay the exit.
    std::mem::forget(tabulator);
    journal.iter().for_each(Journal::flush);

    let text = table.text(*format, *json);
    match file {
        Some(file) if status == Status::Interrupted => {
            let file = file.partial();
            file.write(text.as_bytes())?;
            console::warn(&format!("note: the unfinished table is in {}", file.path().display()));
        }
        Some(file) => file.write(text.as_bytes())?,
        None => io::stdout()
            .write_all(text.as_bytes())
            .map_err(|error| Failure::writing("the output", &error))?,
    }
    Ok(status)
}

//! `clobber bench`.

use std::time::Instant;

use clobber_rules::{Layout, Player, Rules, SanJego};
use clobber_values::{Limits, Notation, Sum};
use serde::Serialize;

use super::seconds_since;
use super::solve::{Judge, Keepsakes, Moves, Question, Solved};
use super::value::{Appraiser, Worth};
use crate::args::{BenchArguments, Ordering};
use crate::batch::json_line;
use crate::budget::Budget;
use crate::console::{self, Console};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::variant::Variant;
use crate::wording::Wording;

#[derive(Clone, Copy)]
enum Task {
    /// Plain memoised search. Its time is the unit Y.
    Baseline,
    /// With `x` first.
    Solve(Variant),
    Value,
}

const CLOBBER: Task = Task::Solve(Variant::LastMove(Rules::CLOBBER));

/// Each case's name, task and position.
const CASES: &[(&str, Task, &str)] = &[
    ("baseline 2x12", Task::Baseline, "(xo)^6|(ox)^6"),
    ("solve 2x12", CLOBBER, "2x12"),
    ("solve 2x16", CLOBBER, "2x16"),
    ("solve 3x9", CLOBBER, "3x9"),
    ("solve 4x6", CLOBBER, "4x6"),
    ("solve 4x7", CLOBBER, "4x7"),
    ("solve 5x5", CLOBBER, "5x5"),
    ("middle game 1", CLOBBER, "o.oxox|xoo.xo|oxx.ox|x.xox.|oxox.o|xoxoxo"),
    ("middle game 2", CLOBBER, ".ooxox|xoxoo.|o.xxox|xo.oxo|oxxx.x|.xxoxo"),
    ("strip (xo)^40", CLOBBER, "(xo)^40"),
    ("sum of strips", CLOBBER, "(xo)^17 + (xxo)^9 + (ox)^13o + (xoo)^6x + (oox)^4"),
    ("sum of boards", CLOBBER, "2x7 + 3x3 + 2x5 + xoxo|oxox|xo.. + v*"),
    ("value 4x4", Task::Value, "4x4"),
    ("value 3x6", Task::Value, "3x6"),
    ("value 2x10", Task::Value, "2x10"),
    ("value (xo)^16", Task::Value, "(xo)^16"),
    ("cannibal 4x5", Task::Solve(Variant::LastMove(Rules::CANNIBAL)), "4x5"),
    ("impartial 4x5", Task::Solve(Variant::LastMove(Rules::CLOBBER.impartial())), "4x5"),
    ("san-jego 4x4", Task::Solve(Variant::SanJego(SanJego::STANDARD)), "4x4"),
];

#[derive(Default, Serialize)]
struct Measure {
    name: &'static str,
    result: Option<String>,
    /// For a value, about how many components were valued.
    nodes: u64,
    seconds: f64,
    /// The time as a multiple of the baseline's, if that was run.
    y: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Runs a case from nothing, and gives its result and its count of nodes, if it keeps one.
fn perform(
    task: Task,
    text: &str,
    limits: Limits,
    ordering: Ordering,
) -> Result<(Option<String>, Option<u64>), Failure> {
    let (layout, notation) = (Layout::Checkerboard, Notation::Standard);
    match task {
        Task::Baseline => {
            let (wins, nodes) = clobber_solver::internal::baseline(&text.parse()?, &limits)?;
            Ok((Some(if wins { "wins" } else { "loses" }.into()), Some(nodes)))
        }
        Task::Solve(variant) => {
            let mut judge = Judge::new(Question {
                variant,
                first: Some(Player::Left),
                moves: Moves::None,
                notation,
                ordering,
            });
            let game = variant.read(&Input::argument(text), layout, judge.prepare(limits))?;
            let mut solved = Solved::default();
            judge.judge(&game, Keepsakes::default(), &mut solved)?;
            let heap = solved.nim_value.flatten().map(|heap| format!("nim value {heap}"));
            Ok((heap.or(solved.x_first.map(|turn| turn.result())), Some(solved.nodes)))
        }
        Task::Value => {
            let (mut appraiser, mut worth) = (
                Appraiser::new(Rules::CLOBBER, Wording { notation, is_whole: false }),
                Worth::default(),
            );
            let sum = Sum::parse(text, layout, appraiser.prepare(limits))?;
            appraiser.appraise(&sum, &mut worth)?;
            Ok((worth.outcome.map(|outcome| format!("outcome {outcome}")), None))
        }
    }
}

pub(crate) fn run(
    BenchArguments { names, json, resources, ordering }: &BenchArguments,
) -> Result<Status, Failure> {
    if let Some(name) = names.iter().find(|name| !CASES.iter().any(|case| case.0.contains(*name))) {
        let all: Vec<&str> = CASES.iter().map(|case| case.0).collect();
        return Err(Failure::bad(format!(
            "no case is called {name:?}; the cases are {}",
            all.join(", ")
        )));
    }
    let budget = Budget::new(resources);
    let (console, mut status, mut unit) = (Console::new(&budget.monitor), Status::Done, None);
    if !json {
        console::print(&format!(
            "{:16}{:14}{:>12}{:>10}{:>9}",
            "case", "result", "nodes", "seconds", "Y"
        ))?;
    }
    for &(name, task, text) in CASES {
        if status == Status::Interrupted
            || !names.is_empty() && !names.iter().any(|part| name.contains(part))
        {
            continue;
        }
        let limits = budget.limits().with_threads(resources.threads.map_or(1, usize::from));
        let (start, before) = (Instant::now(), budget.monitor.positions());
        let finished = console.watch(name, || perform(task, text, limits, *ordering));
        let seconds = seconds_since(start);
        let mut measure = Measure {
            name,
            nodes: budget.monitor.positions() - before,
            seconds,
            ..Measure::default()
        };
        match finished {
            Ok((result, nodes)) => {
                unit = unit.or(matches!(task, Task::Baseline).then_some(seconds));
                let y = unit.map(|unit| seconds / unit);
                measure = Measure { result, nodes: nodes.unwrap_or(measure.nodes), y, ..measure };
            }
            Err(failure) => {
                console::warn(&format!("error: {name}: {failure}"));
                (status, measure.error) = (status.max(failure.status()), Some(failure.to_string()));
            }
        }
        console::print(&if *json { json_line(&measure) } else { measure.row() })?;
    }
    Ok(status)
}

impl Measure {
    fn row(&self) -> String {
        let Measure { name, result, nodes, seconds, y, .. } = self;
        let (result, y) = (
            result.as_deref().unwrap_or("unknown"),
            y.map(|y| format!("{y:9.4}")).unwrap_or_default(),
        );
        format!("{name:16}{result:14}{nodes:12}{seconds:10.3}{y}")
    }
}

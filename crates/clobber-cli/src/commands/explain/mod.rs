//! `clobber explain`.

mod diagram;

use clobber::{Component, ExplainOptions, ExplainReport, JudgedMove, LineOfPlay, Report, Result};

use super::{lasting, value};
use crate::answers::Printer;
use crate::args::ExplainArguments;
use crate::console;
use crate::status::Status;
use crate::wording::{Wording, cell};

/// Prose is wrapped to this many columns.
const WIDTH: usize = 88;

/// Words in lines of about [`WIDTH`] columns, each after two spaces.
fn wrapped<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("  {word}")),
        }
    }
    console::harmless(&lines.join("\n"))
}

fn line_of_play(LineOfPlay { first, moves, loser, .. }: &LineOfPlay) -> String {
    let end = loser.map_or("and so on.".into(), |loser| format!("{loser} cannot move, and loses."));
    let turns = moves.iter().zip([*first, first.opponent()].into_iter().cycle());
    let turns: Vec<String> = turns.map(|(play, player)| format!("{player} {play},")).collect();
    format!(
        "Best play, with {first} first\n{}",
        wrapped(turns.iter().map(String::as_str).chain([&*end]))
    )
}

fn text(report: &ExplainReport, wording: Wording) -> Option<String> {
    let (parts, moves) = (report.components.as_ref()?, report.moves.as_ref()?);
    let mut facts = value::facts(&report.whole, wording)?;
    facts.add_known("note", report.caveat());
    let mut sections =
        [vec![facts.to_string()], diagram::of_boards(&report.boards, parts)].concat();
    let part = |Component { label, valuation: known, .. }: &Component| {
        let position = console::brief(&cell(known.position.as_ref()));
        let weight = cell(known.atomic_weight.as_ref().map(|weight| wording.text(weight)));
        let value = cell(known.value.as_ref().map(|value| wording.brief(value)));
        vec![label.clone(), position, cell(known.outcome), weight, value]
    };
    let head = ["part", "position", "outcome", "weight", "value"];
    sections.extend((!parts.is_empty()).then(|| console::columns(&head, parts.iter().map(part))));
    let steps = report.steps.iter().flatten().map(|step| wrapped(step.split(' ')));
    sections.push(format!("Why\n{}", steps.collect::<Vec<_>>().join("\n")));
    let judged = |JudgedMove { player, name, wins, value, .. }: &JudgedMove| {
        let value = cell(value.as_ref().map(|value| wording.brief(value)));
        vec![player.to_string(), name.clone(), if *wins { "wins" } else { "loses" }.into(), value]
    };
    let head = ["player", "move", "result", "leaves"];
    sections.extend((!moves.is_empty()).then(|| console::columns(&head, moves.iter().map(judged))));
    sections.push(line_of_play(report.line.as_ref()?));
    Some(sections.join("\n\n"))
}

pub(super) fn run(arguments: &ExplainArguments) -> Result<Status> {
    let ExplainArguments { sources, first, values, printing, setting, resources } = arguments;
    let session = lasting(printing.apply(resources.session(setting)?));
    session.rules().normal_play()?;
    let (inputs, mut options) = (sources.read(session)?, ExplainOptions::default());
    (options.first, options.values) = (first.player(), *values);
    Printer::new(printing.json, &|report| text(report, printing.wording())).answer_all(
        session,
        inputs,
        |session, input| session.explain(input, &options),
    )
}

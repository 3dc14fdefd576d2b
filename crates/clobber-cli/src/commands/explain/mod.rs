//! `clobber explain`.

mod diagram;

use clobber_study::{Explanation, Workbench};
use clobber_values::{Limits, Player, Rules, Stop, Store, Sum};
use serde::Serialize;

use super::is_crowded;
use super::value::Worth;
use crate::args::ExplainArguments;
use crate::batch::{self, Report};
use crate::budget::Budget;
use crate::console::{self, Facts};
use crate::failure::{Failure, Status};
use crate::input;
use crate::schedule::Shared;
use crate::variant::Variant;
use crate::wording::Wording;

const UNVALUED: &str = "large canonical forms were not built; --values builds them";

/// Prose is wrapped to this many columns.
const WIDTH: usize = 88;

#[derive(Default, Serialize)]
struct Explained {
    #[serde(flatten)]
    whole: Worth,
    components: Option<Vec<Part>>,
    argument: Option<String>,
    steps: Option<Vec<String>>,
    moves: Option<Vec<Judged>>,
    line: Option<Line>,
    #[serde(skip)]
    diagrams: Vec<String>,
}

#[derive(Serialize)]
struct Part {
    label: String,
    #[serde(flatten)]
    worth: Worth,
}

#[derive(Serialize)]
struct Judged {
    player: String,
    #[serde(rename = "move")]
    play: String,
    wins: bool,
    value: Option<String>,
}

#[derive(Serialize)]
struct Line {
    first: String,
    moves: Vec<String>,
    /// Who is left without a move; `null` if the line stops short of that.
    loser: Option<String>,
}

impl Explained {
    fn fill(
        &mut self,
        sum: &Sum,
        found: Explanation,
        first: Player,
        (rules, store, wording): (Rules, &mut Store, Wording),
    ) -> Result<(), Stop> {
        self.whole.outcome = Some(found.outcome);
        self.whole.atomic_weight =
            found.atomic_weight.map(|weight| wording.text(store, weight)).transpose()?;
        found
            .value
            .into_iter()
            .try_for_each(|value| self.whole.describe(value, rules, store, wording))?;
        let (mut parts, mut moves) = (Vec::new(), Vec::new());
        for component in &found.components {
            let mut worth = Worth {
                position: Some(component.game.format(store, wording.notation)?),
                ..Worth::default()
            };
            worth.outcome = (found.components.len() == 1).then_some(found.outcome);
            if let Some(value) = component.value {
                worth.describe(value, rules, store, wording)?;
                worth.value = Some(wording.brief(store, value)?);
            }
            parts.push(Part { label: component.label.clone(), worth });
        }
        for judged in &found.moves {
            let value = judged.value.map(|value| wording.brief(store, value)).transpose()?;
            let play = judged.play.format(sum, store, wording.notation)?;
            moves.push(Judged {
                player: judged.player.to_string(),
                play,
                wins: judged.wins,
                value,
            });
        }
        let line: Vec<String> = found
            .line
            .iter()
            .map(|play| play.format(sum, store, wording.notation))
            .collect::<Result<_, _>>()?;
        let loser = (!found.is_line_cut)
            .then(|| if line.len().is_multiple_of(2) { first } else { first.opponent() });
        self.line = Some(Line {
            first: first.to_string(),
            moves: line,
            loser: loser.map(|loser| loser.to_string()),
        });
        self.diagrams = diagram::of_boards(sum, &found.components);
        (self.components, self.moves) = (Some(parts), Some(moves));
        (self.argument, self.steps) = (Some(found.argument.to_string()), Some(found.steps));
        Ok(())
    }
}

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

impl Report for Explained {
    fn text(&self) -> Option<String> {
        let (parts, moves, line) =
            (self.components.as_ref()?, self.moves.as_ref()?, self.line.as_ref()?);
        let known = |text: &Option<String>| text.clone().unwrap_or_else(|| "-".into());
        let mut facts: Facts = self.whole.facts()?;
        self.caveat().into_iter().for_each(|caveat| facts.add("note", caveat));
        let mut sections = [vec![facts.to_string()], self.diagrams.clone()].concat();
        if !parts.is_empty() {
            let row = |Part { label, worth }: &Part| {
                let outcome = worth.outcome.map(|outcome| outcome.to_string());
                vec![
                    label.clone(),
                    console::brief(&known(&worth.position)),
                    known(&outcome),
                    known(&worth.atomic_weight),
                    known(&worth.value),
                ]
            };
            sections.push(console::columns(
                &["part", "position", "outcome", "weight", "value"],
                parts.iter().map(row),
            ));
        }
        let steps = self.steps.iter().flatten().map(|step| wrapped(step.split(' ')));
        sections.push(format!("Why\n{}", steps.collect::<Vec<_>>().join("\n")));
        if !moves.is_empty() {
            let row = |one: &Judged| {
                vec![
                    one.player.clone(),
                    one.play.clone(),
                    if one.wins { "wins" } else { "loses" }.into(),
                    known(&one.value),
                ]
            };
            sections.push(console::columns(
                &["player", "move", "result", "leaves"],
                moves.iter().map(row),
            ));
        }
        let end = line
            .loser
            .as_ref()
            .map_or("and so on.".into(), |loser| format!("{loser} cannot move, and loses."));
        let players = if line.first == "x" { ["x", "o"] } else { ["o", "x"] };
        let turns: Vec<String> = line
            .moves
            .iter()
            .zip(players.iter().cycle())
            .map(|(play, player)| format!("{player} {play},"))
            .collect();
        let words = turns.iter().map(String::as_str).chain([&*end]);
        sections.push(format!("Best play, with {} first\n{}", line.first, wrapped(words)));
        Some(sections.join("\n\n"))
    }

    fn caveat(&self) -> Option<String> {
        let lacks_value = self.whole.value.is_none()
            || self.moves.as_ref()?.iter().any(|one| one.value.is_none());
        lacks_value.then(|| UNVALUED.into())
    }
}

/// Explains one entry after another, and keeps what it learns while there is room.
struct Tutor {
    workbench: Workbench,
    rules: Rules,
}

impl Tutor {
    fn prepare(&mut self, limits: Limits, insists_on_values: bool) {
        if is_crowded(self.workbench.store()) {
            self.workbench = Workbench::new(self.rules);
        }
        self.workbench.set_limits(limits);
        self.workbench.set_insisting_on_values(insists_on_values);
    }
}

impl Shared for Tutor {
    fn share(&mut self) -> Tutor {
        Tutor { workbench: self.workbench.share(), rules: self.rules }
    }
}

pub(crate) fn run(arguments: &ExplainArguments) -> Result<Status, Failure> {
    let ExplainArguments { sources, first, values, printing, setting, resources } = arguments;
    let (variant, wording) = (Variant::new(setting, false)?, Wording::new(printing));
    let rules = variant.valued()?;
    let (tutor, budget) =
        (Tutor { workbench: Workbench::new(rules), rules }, Budget::new(resources));
    batch::run(
        &input::read(sources)?,
        &budget,
        printing.json,
        tutor,
        |tutor, input, limits, report: &mut Explained| {
            tutor.prepare(limits, *values);
            let workbench = &mut tutor.workbench;
            let sum = variant.read_sum(input, setting.layout(), workbench.store())?;
            report.whole.position = Some(sum.format(workbench.store(), wording.notation)?);
            let advice =
                "solve finds who wins with less work, since it judges only the moves that it needs";
            let found = workbench
                .explain(&sum, first.player())
                .map_err(|stop| Failure::from(stop).advising(advice))?;
            Ok(report.fill(&sum, found, first.player(), (rules, workbench.store(), wording))?)
        },
    )
}

//! `clobber eval`.

mod prompt;

use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::Path;

use clobber_rules::Layout;
use clobber_values::{Answer, Calculator, Limits, Notation, Outcome, Valuer};
use serde::Serialize;
use serde_json::Value as Json;

use super::{is_crowded, letter};
use crate::args::EvalArguments;
use crate::batch::{self, Report};
use crate::budget::Budget;
use crate::console::Console;
use crate::failure::{Failure, Status};
use crate::input::{self, Input};
use crate::variant::Variant;
use crate::wording::Wording;

#[derive(Default, Serialize)]
struct Evaluated {
    value: Json,
    /// `null` unless the answer is a game.
    #[serde(serialize_with = "letter")]
    outcome: Option<Outcome>,
}

impl Report for Evaluated {
    fn text(&self) -> Option<String> {
        self.value
            .as_str()
            .map(String::from)
            .or(self.value.as_bool().map(|holds| holds.to_string()))
    }
}

/// A calculator, and how its answers are printed.
struct Desk {
    calculator: Calculator,
    layout: Layout,
    wording: Wording,
    json: bool,
}

impl Desk {
    fn answer(&mut self, input: &Input, limits: Limits) -> Result<Status, Failure> {
        let (console, mut report) = (Console::new(limits.monitor()), Evaluated::default());
        self.calculator.store().set_limits(limits);
        let failure = console.watch(&input.text, || self.evaluate(&input.text, &mut report)).err();
        batch::tell(input, &report, failure, self.json, &mut "")
    }

    fn evaluate(&mut self, text: &str, report: &mut Evaluated) -> Result<(), Failure> {
        if is_crowded(self.calculator.store()) {
            self.make_room()?;
        }
        let (answer, store) = (self.calculator.evaluate(text)?, self.calculator.store());
        report.value = match answer {
            Answer::Truth(holds) => holds.into(),
            Answer::Game(game) => {
                report.outcome = Some(store.outcome(game));
                self.wording.text(store, game)?.into()
            }
            _ => answer.format(store, self.wording.notation)?.into(),
        };
        self.calculator.define("ans", answer);
        Ok(())
    }

    /// Moves what has a name to a new store, and lets the rest go.
    fn make_room(&mut self) -> Result<(), Failure> {
        let (old, limits) = (&mut self.calculator, Limits::new().with_memory(usize::MAX));
        let mut new = Calculator::new(Valuer::new(old.valuer().rules())).with_layout(self.layout);
        new.store().set_limits(old.store().limits().clone());
        old.store().set_limits(limits);
        let named: Vec<(String, Answer)> =
            old.names().map(|(name, answer)| (name.into(), answer.clone())).collect();
        for (name, mut answer) in named {
            if matches!(answer, Answer::Game(_) | Answer::Set(_)) {
                let text = answer.format(old.store(), Notation::Standard)?;
                answer = Calculator::new(new.valuer().share()).evaluate(&text)?;
            }
            new.define(&name, answer);
        }
        self.calculator = new;
        Ok(())
    }
}

/// The lines of standard input, but for blank ones and comments.
fn lines() -> Result<impl Iterator<Item = Result<Input, Failure>>, Failure> {
    let unreadable =
        |error: io::Error| Failure::bad(format!("cannot read standard input: {error}"));
    let lines =
        BufReader::new(input::open(Path::new("-")).map_err(unreadable)?).split(b'\n').zip(1..);
    let inputs = lines.map(move |(line, number)| {
        let line = String::from_utf8_lossy(&line.map_err(unreadable)?).into_owned();
        Ok(Input::line(without_comment(&line).into(), number))
    });
    Ok(inputs.filter(|input: &Result<Input, _>| {
        !input.as_ref().is_ok_and(|input| input.text.is_empty())
    }))
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().and_then(|line| line.split("//").next()).unwrap_or("").trim()
}

pub(crate) fn run(
    EvalArguments { expressions, printing, setting, resources }: &EvalArguments,
) -> Result<Status, Failure> {
    let (rules, layout) = (Variant::new(setting, false)?.valued()?, setting.layout());
    let calculator = Calculator::new(Valuer::new(rules)).with_layout(layout);
    // Freeing millions of forms one by one would only delay the exit.
    let desk = Box::leak(Box::new(Desk {
        calculator,
        layout,
        wording: Wording::new(printing),
        json: printing.json,
    }));
    if expressions.is_empty() && io::stdin().is_terminal() {
        return prompt::run(desk, resources);
    }
    let (budget, mut status) = (Budget::new(resources), Status::Done);
    let piped = expressions.is_empty().then(lines).transpose()?.into_iter().flatten();
    for input in expressions.iter().map(|text| Ok(Input::argument(text))).chain(piped) {
        status = status.max(desk.answer(&input?, budget.limits())?);
        if budget.monitor.is_interrupted() {
            return Ok(Status::Interrupted);
        }
    }
    Ok(status)
}

//! `clobber best`.

use clobber::Result;
use clobber::play::{BestReport, Proven};
use indicatif::HumanCount;

use crate::answers::{Printer, overall};
use crate::args::BestArguments;
use crate::console::Facts;
use crate::status::Status;

/// Never 0 or 100, which would read as a proof.
pub(crate) fn estimated_percent(chance: f32) -> f32 {
    (100.0 * chance).round().clamp(1.0, 99.0)
}

/// A proof, or else an estimate that is called one.
pub(crate) fn verdict(proven: Option<Proven>, chance: f32) -> String {
    let percent = estimated_percent(chance);
    proven.map_or(format!("an estimated {percent}% chance"), |proven| format!("a proven {proven}"))
}

fn text(BestReport { position, first, choice, seconds, .. }: &BestReport) -> Option<String> {
    let (mut facts, step) =
        (Facts::default(), choice.step.map_or("none".into(), |step| step.to_string()));
    facts.add("position", position);
    facts.add("move", format!("{step} for {first}"));
    facts.add("result", verdict(choice.proven, choice.chance));
    facts.add("search", format!("{} nodes, {seconds:.2} s", HumanCount(choice.nodes)));
    Some(facts.to_string())
}

/// The inputs take their turns, since each has the clock and every thread to itself.
pub(crate) fn run(arguments: &BestArguments) -> Result<Status> {
    let BestArguments { sources, first, time, clock, level, json, setting, resources } = arguments;
    let (mut session, time) = (resources.session(setting)?, clock.or_per_move(*time, *time));
    // Freeing the tree would only delay the exit.
    let engine = Box::leak(Box::new(session.engine(level.level())));
    let (mut printer, mut status) = (Printer::new(*json, &text), None);
    for input in sources.read(&session)? {
        let ask =
            |session: &mut clobber::Session| session.best(engine, &input, first.player(), time);
        status = status.max(Some(printer.answer_one(&mut session, &input, ask)?));
        if status == Some(Status::Interrupted) {
            break;
        }
    }
    Ok(overall(status, &session))
}

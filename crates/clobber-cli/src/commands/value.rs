//! `clobber value` and `clobber compare`.

use clobber::{CompareReport, ErrorKind, Input, Relation, Result, Valuation, ValueReport};
use indicatif::HumanCount;

use super::lasting;
use crate::answers::Printer;
use crate::args::{self, CompareArguments, ValueArguments};
use crate::board;
use crate::console::Facts;
use crate::status::Status;
use crate::wording::{Wording, in_words};

/// `None` if not even the outcome is known.
pub(super) fn facts(known: &Valuation, wording: Wording) -> Option<Facts> {
    let mut facts = Facts::default();
    facts.add("position", known.position.as_ref()?);
    facts.add("value", known.value.as_ref().map_or("unknown".into(), |value| wording.text(value)));
    facts.add("outcome", in_words(known.outcome?));
    facts.add_known(
        "atomic weight",
        known.atomic_weight.as_ref().map(|weight| wording.text(weight)),
    );
    facts.add_known("mean", known.mean);
    facts.add_known("temperature", known.temperature);
    Some(facts)
}

fn text(report: &ValueReport, wording: Wording) -> Option<String> {
    let mut facts = facts(&report.whole, wording)?;
    let parts = report.components.iter().flatten();
    let parts: Vec<_> =
        parts.filter_map(|part| part.position.as_ref().zip(part.value.as_ref())).collect();
    let width = parts.iter().map(|part| part.0.len()).max().unwrap_or(0).min(32);
    for (index, (position, value)) in parts.iter().enumerate().filter(|_| parts.len() > 1) {
        let label = if index == 0 { "components" } else { "" };
        facts.add(label, format!("{position:width$} = {}", wording.text(value)));
    }
    Some(format!("{}{facts}", board::for_terminal(report.board.as_ref())))
}

pub(super) fn run(arguments: &ValueArguments) -> Result<Status> {
    let ValueArguments { sources, printing, setting, resources } = arguments;
    let session = lasting(printing.apply(resources.session(setting)?));
    session.rules().normal_play()?;
    let inputs = sources.read(session)?;
    Printer::new(printing.json, &|report| text(report, printing.wording())).answer_all(
        session,
        inputs,
        |session, input| session.value_report(input),
    )
}

fn comparison(report: &CompareReport) -> Option<String> {
    let (mut facts, relation) = (Facts::default(), report.relation?);
    let meaning = match relation {
        Relation::Less => "x prefers B, and o prefers A",
        Relation::Greater => "x prefers A, and o prefers B",
        Relation::Equal => "either may replace the other in any sum",
        Relation::Confused => "whoever starts wins A - B",
    };
    facts.add("A", &report.a);
    facts.add("B", &report.b);
    facts.add("relation", format!("A {relation} B: {meaning}"));
    let search = |nodes| format!("a search of A - B, {} nodes", HumanCount(nodes));
    facts.add("found by", report.nodes.map_or("their values".into(), search));
    Some(facts.to_string())
}

pub(super) fn compare(arguments: &CompareArguments) -> Result<Status> {
    let CompareArguments { a, b, json, setting, resources } = arguments;
    let (session, [a, b]) =
        (lasting(resources.session(setting)?), [a, b].map(|text| args::input(text)));
    session.rules().normal_play()?;
    let mut printer = Printer::new(*json, &comparison);
    let both = Input::from(format!("{} and {}", a.label(), b.label()));
    // A text that does not read is reported under its own name.
    for input in [&a, &b] {
        match session.position_text(input) {
            Err(error) if error.kind() == ErrorKind::Invalid => {
                return printer.tell(input, Err(error));
            }
            Err(error) => return printer.tell(&both, Err(error)),
            Ok(_) => {}
        }
    }
    printer.answer_one(session, &both, |session| session.compare(a, b))
}

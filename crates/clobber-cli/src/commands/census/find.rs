//! `clobber census find`.

use clobber_values::Limits;
use indicatif::HumanCount;
use serde::Serialize;

use super::prepare;
use crate::args::{FindArguments, listable};
use crate::batch::{self, Report};
use crate::commands::value::Worth;
use crate::console;
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::variant::Variant;
use crate::wording::Wording;

#[derive(Default, Serialize)]
struct Searched {
    found: Vec<Found>,
    positions: u64,
    /// Every position with at most this many stones was tried.
    exhausted: usize,
    /// The board that they fit, if one was named.
    within: Option<String>,
}

#[derive(Serialize)]
struct Found {
    stones: usize,
    #[serde(flatten)]
    worth: Worth,
}

impl Report for Searched {
    fn text(&self) -> Option<String> {
        let within = self.within.as_ref().map_or(String::new(), |size| format!(" that fit {size}"));
        let tried = format!(
            "{} connected positions{within}, with all those of up to {} stones",
            HumanCount(self.positions),
            self.exhausted
        );
        if self.found.is_empty() {
            return Some(format!("None, among {tried}."));
        }
        let row = |Found { stones, worth }: &Found| {
            let texts = [
                &worth.position,
                &worth.outcome.map(|outcome| outcome.to_string()),
                &worth.atomic_weight,
                &worth.value,
            ];
            std::iter::once(stones.to_string())
                .chain(texts.map(|text| text.clone().unwrap_or_else(|| "-".into())))
                .collect()
        };
        let list = console::columns(
            &[">stones", "position", "outcome", "weight", "value"],
            self.found.iter().map(row),
        );
        Some(format!("{list}\n\nTried {tried}."))
    }
}

pub(super) fn run(
    FindArguments { condition, within, stones, count, printing, setting, resources }: &FindArguments,
) -> Result<Status, Failure> {
    let ((workbench, budget), input, stones) =
        (prepare(setting, resources)?, Input::argument(condition), usize::from(*stones));
    let rules = Variant::new(setting, false)?.valued()?;
    if rules.reach().slides() {
        let needed = || {
            "with this reach, stones may stand any distance apart: name a board with --within"
                .into()
        };
        within.ok_or_else(needed).and_then(listable).map_err(Failure::bad)?;
    }
    batch::run_one(&input, &budget, printing.json, |report: &mut Searched| {
        let finding = workbench.find(
            &input.text,
            within.unwrap_or((stones, stones)),
            stones,
            *count as usize,
        )?;
        (report.positions, report.exhausted) = (finding.positions, finding.exhausted);
        report.within = within.map(|(rows, columns)| format!("{rows}x{columns}"));
        // What was found before a limit is still told.
        workbench.set_limits(Limits::new().with_memory(usize::MAX));
        for (position, value) in &finding.found {
            let mut worth = Worth { position: Some(position.to_string()), ..Worth::default() };
            worth.describe(*value, rules, workbench.store(), Wording::new(printing))?;
            report.found.push(Found { stones: position.stones().count(), worth });
        }
        finding.stop.map_or(Ok(()), |stop| Err(stop.into()))
    })
}

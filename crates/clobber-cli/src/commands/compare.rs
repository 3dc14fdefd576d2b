//! `clobber compare`.

use clobber_study::Workbench;
use clobber_values::{Notation, Relation};
use indicatif::HumanCount;
use serde::Serialize;

use crate::args::CompareArguments;
use crate::batch::{self, Report};
use crate::budget::Budget;
use crate::console::{self, Facts};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::variant::Variant;

#[derive(Default, Serialize)]
struct Compared {
    a: String,
    b: String,
    relation: Option<String>,
    /// `values` or `search`.
    method: Option<&'static str>,
    nodes: Option<u64>,
    #[serde(skip)]
    meaning: &'static str,
}

impl Report for Compared {
    fn text(&self) -> Option<String> {
        let mut facts = Facts::default();
        facts.add("A", &self.a);
        facts.add("B", &self.b);
        facts.add("relation", format!("A {} B: {}", self.relation.as_ref()?, self.meaning));
        let search = |nodes| format!("a search of A - B, {} nodes", HumanCount(nodes));
        facts.add("found by", self.nodes.map_or("their values".into(), search));
        Some(facts.to_string())
    }
}

pub(crate) fn run(
    CompareArguments { a, b, json, setting, resources }: &CompareArguments,
) -> Result<Status, Failure> {
    let (variant, budget) = (Variant::new(setting, false)?, Budget::new(resources));
    let (mut workbench, inputs, mut sums) =
        (Workbench::new(variant.valued()?), [a, b].map(|text| Input::argument(text)), Vec::new());
    workbench.set_limits(budget.limits());
    for input in &inputs {
        match variant.read_sum(input, setting.layout(), workbench.store()) {
            Ok(sum) => sums.push(sum),
            Err(failure) => {
                return batch::tell(input, &Compared::default(), Some(failure), *json, &mut "");
            }
        }
    }
    let both = Input::argument(&format!(
        "{} and {}",
        console::brief(&inputs[0].text),
        console::brief(&inputs[1].text)
    ));
    let status = batch::run_one(&both, &budget, *json, |report: &mut Compared| {
        report.a = sums[0].format(workbench.store(), Notation::Standard)?;
        report.b = sums[1].format(workbench.store(), Notation::Standard)?;
        let comparison = workbench.compare(&sums[0], &sums[1])?;
        (report.relation, report.nodes) = (Some(comparison.relation.to_string()), comparison.nodes);
        report.method = Some(if comparison.nodes.is_some() { "search" } else { "values" });
        report.meaning = match comparison.relation {
            Relation::Less => "x prefers B, and o prefers A",
            Relation::Greater => "x prefers A, and o prefers B",
            Relation::Equal => "either may replace the other in any sum",
            Relation::Confused => "whoever starts wins A - B",
        };
        Ok(())
    });
    std::mem::forget(workbench);
    status
}

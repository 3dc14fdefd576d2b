//! `clobber census`.

mod find;
mod games;
mod positions;

use clobber_study::Workbench;

use crate::args::{CensusCommand, Resources, Setting};
use crate::budget::Budget;
use crate::failure::{Failure, Status};
use crate::variant::Variant;
pub(crate) use positions::population;

/// The characters in the longest bar of a histogram.
const BAR: u64 = 24;

pub(crate) fn run(command: &CensusCommand) -> Result<Status, Failure> {
    match command {
        CensusCommand::Positions(arguments) => positions::run(arguments),
        CensusCommand::Find(arguments) => find::run(arguments),
        CensusCommand::Games(arguments) => games::run(arguments),
    }
}

/// A workbench that is never freed, since that would only delay the exit.
fn prepare(
    setting: &Setting,
    resources: &Resources,
) -> Result<(&'static mut Workbench, Budget), Failure> {
    let (workbench, budget) = (
        Box::leak(Box::new(Workbench::new(Variant::new(setting, false)?.valued()?))),
        Budget::new(resources),
    );
    workbench.set_limits(budget.limits());
    Ok((workbench, budget))
}

/// A bar for `count`, where `most` has the longest. Only 0 has none.
fn bar(count: u64, most: u64) -> String {
    let eighths = (u128::from(count) * u128::from(8 * BAR)).div_ceil(most.max(1).into()) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn percent(count: u64, of: u64) -> String {
    if of == 0 { String::new() } else { format!("{:.1}%", 100.0 * count as f64 / of as f64) }
}

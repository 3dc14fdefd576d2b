//! `clobber census`.

mod games;
mod positions;

use clobber::census::{CensusRequest, FindRequest};
use clobber::{ErrorKind, Input, Report, Result, Session};

use super::lasting;
use crate::answers::Printer;
use crate::args::{self, CensusCommand, FindArguments, GamesArguments, PositionsArguments};
use crate::status::Status;

/// The characters in the longest bar of a histogram.
const BAR: u64 = 24;

pub(super) fn run(command: &CensusCommand) -> Result<Status> {
    match command {
        CensusCommand::Positions(PositionsArguments {
            size,
            sample,
            stones,
            weights,
            top,
            printing,
            setting,
            resources,
        }) => {
            let mut request = CensusRequest::new(size.0, size.1);
            request.weights = *weights;
            (request.sample, request.stones, request.top) =
                (*sample, *stones, Some(*top).filter(|&top| top > 0));
            let (session, input) = (
                printing.apply(resources.session(setting)?),
                format!("{}x{}", size.0, size.1).into(),
            );
            let text = |report: &_| positions::counts(report, printing.wording());
            answer(session, &input, Printer::new(printing.json, &text), |session| {
                session.census(&request)
            })
        }
        CensusCommand::Find(FindArguments {
            condition,
            within,
            stones,
            count,
            printing,
            setting,
            resources,
        }) => {
            let mut request = FindRequest::new(condition);
            (request.within, request.stones, request.count) =
                (*within, usize::from(*stones), *count as usize);
            let (session, input) =
                (printing.apply(resources.session(setting)?), args::input(condition));
            let text = |report: &_| Some(positions::found(report, printing.wording()));
            answer(session, &input, Printer::new(printing.json, &text), |session| {
                session.find(&request)
            })
        }
        CensusCommand::Games(GamesArguments { start, games, first, json, setting, resources }) => {
            let (session, input) = (resources.session(setting)?, args::input(start));
            let ask =
                |session: &mut Session| session.census_of_games(&input, first.player(), *games);
            answer(session, &input, Printer::new(*json, &games::text), ask)
        }
    }
}

fn answer<R: Report>(
    session: Session,
    input: &Input,
    mut printer: Printer<'_, R>,
    ask: impl FnOnce(&mut Session) -> Result<R>,
) -> Result<Status> {
    let console = crate::console::Console::new(session.limits().monitor());
    match console.watch(input.name(), || ask(lasting(session))) {
        // A fault that is not in the input's text is in the flags.
        Err(error) if error.kind() == ErrorKind::Invalid && error.offset().is_none() => Err(error),
        result => printer.tell(input, result),
    }
}

/// A bar for `count`, where `most` has the longest. Only 0 has none.
fn bar(count: u64, most: u64) -> String {
    let eighths = (u128::from(count) * u128::from(8 * BAR)).div_ceil(most.max(1).into()) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn percent(count: u64, of: u64) -> String {
    if of == 0 { String::new() } else { format!("{:.1}%", 100.0 * count as f64 / of as f64) }
}

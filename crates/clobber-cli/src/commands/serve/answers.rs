//! One function for each question. Each sends what it finds as soon as it has it.

use std::time::Duration;

use clobber::analysis::Finding;
use clobber::draw::{DrawOptions, Figure as Kind};
use clobber::table::TableRequest;
use clobber::{Error, Limits, Player, Result};
use serde_json::{Value as Json, json};

use super::request::{Figure, Request, choice};
use super::view;
use crate::args::LevelName;
use crate::commands::play::best::verdict;
use crate::wording::in_words;

const ENGINE_TIME: Duration = Duration::from_secs(1);

/// The most rows or columns of a table, and the time for one of its boards.
const MAX_TABLE_SIDE: usize = 32;
const TIME_PER_BOARD: Duration = Duration::from_secs(10);

type Tell<'a> = &'a mut dyn FnMut(Json);

pub(super) fn board(request: &Request, limits: Limits, tell: Tell) -> Result<()> {
    view::board(&mut request.analysis(limits)?).map(|board| tell(json!({"board": board})))
}

fn line(finding: Finding, mover: Player, is_full: bool) -> Json {
    match finding {
        Finding::Component(index, known) => {
            json!({"component": index, "worth": view::valuation(&known, is_full)})
        }
        Finding::Whole(known) => json!({"whole": view::valuation(&known, is_full)}),
        Finding::Verdict(turn) => json!({"verdict": format!("{mover} to move {turn}")}),
        Finding::Move(index, wins) => json!({"move": index, "wins": wins}),
        Finding::Outcome(outcome) => {
            json!({"outcome": outcome.to_string(), "words": in_words(outcome)})
        }
        _ => json!({}),
    }
}

pub(super) fn values(request: &Request, limits: Limits, tell: Tell) -> Result<()> {
    let mut analysis = request.analysis(limits)?;
    let mover = analysis.mover();
    analysis.values(request.long, |finding| tell(line(finding, mover, request.full)))
}

pub(super) fn moves(request: &Request, limits: Limits, tell: Tell) -> Result<()> {
    let mut analysis = request.analysis(limits)?;
    let mover = analysis.mover();
    analysis.judge(|finding| tell(line(finding, mover, request.full)))
}

pub(super) fn best(request: &Request, limits: Limits, tell: Tell) -> Result<()> {
    let analysis = request.analysis(limits.clone())?;
    let game = analysis.game().ok_or_else(|| Error::invalid("the engine plays on one board"))?;
    let session =
        request.session(limits)?.with_seed(request.seed.wrapping_add(request.moves.len() as u64));
    let choice = session
        .engine(choice::<LevelName>(&request.level, "full")?.level())
        .choose(game, ENGINE_TIME);
    let step = choice.step.map(|step| step.to_string());
    tell(json!({"best": step, "verdict": verdict(choice.proven, choice.chance)}));
    Ok(())
}

pub(super) fn figure(request: &Request, limits: Limits, tell: Tell) -> Result<()> {
    let mut options = DrawOptions::default();
    (options.format, options.components) = (request.format, true);
    options.figure = match request.figure {
        Figure::Board => Kind::Board,
        Figure::Tree => Kind::Tree,
        Figure::Thermograph => Kind::Thermograph,
    };
    request
        .analysis(limits)?
        .draw(&options, &request.arrows)
        .map(|picture| tell(json!({"picture": picture})))
}

/// The table's head, and then its entries, the smallest boards first. It skips the boards that
/// contain one which has met a limit.
pub(super) fn table(request: &Request, limits: Limits, tell: Tell) -> Result<()> {
    let (mut session, [rows, columns]) =
        (request.session(limits.clone())?.with_timeout(TIME_PER_BOARD), request.size);
    if !request.size.iter().all(|side| (1..=MAX_TABLE_SIDE).contains(side)) {
        return Err(Error::invalid(format!(
            "a table here has 1 to {MAX_TABLE_SIDE} rows and columns"
        )));
    }
    tell(json!({"table": session.table_head(&TableRequest::boards(1..=rows, 1..=columns))}));
    let mut sizes: Vec<[usize; 2]> =
        (0..rows * columns).map(|at| [1 + at / columns, 1 + at % columns]).collect();
    sizes.sort_by_key(|size| size[0] * size[1]);
    let mut too_hard = Vec::<[usize; 2]>::new();
    for [rows, columns] in sizes {
        limits.check()?;
        let sides = [rows.min(columns), rows.max(columns)];
        if !too_hard.iter().any(|hard| hard[0] <= sides[0] && hard[1] <= sides[1]) {
            let entry = session.table_entry(format!("{rows}x{columns}"));
            too_hard.extend(entry.error.is_some().then_some(sides));
            tell(json!({"entry": entry}));
        }
    }
    Ok(())
}

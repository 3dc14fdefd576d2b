//! Solving a table of boards, and putting the entries of any table into words.

use std::time::Duration;

use clap::ValueEnum;
use clobber::analysis::typeset;
use clobber::table::{self, Entry, TableRequest};
use clobber::{Error, Limits, Player, Result, Turn};
use serde_json::{Value as Json, json};

use super::jobs::Tell;
use super::request::{Request, choice};
use super::view;

/// The most rows or columns of a table, and the time for one of its boards.
const MAX_SIDE: usize = 32;
const TIME_PER_BOARD: Duration = Duration::from_secs(10);

/// What a table has beyond who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Detail {
    Winners,
    Weights,
    Bounds,
    Values,
}

fn value(text: &str) -> String {
    if text.len() > view::MAX_SHOWN { "a long form".into() } else { typeset(text) }
}

fn turn(
    first: Player,
    &table::Turn { wins, margin, score, stones_left, .. }: &table::Turn,
) -> String {
    if let Some(count) = stones_left {
        return format!("{first} first leaves {count}");
    }
    let mut turn = Turn::default();
    (turn.wins, turn.margin, turn.score) = (wins, margin, score);
    match wins.is_some() || score.is_some() {
        true => format!("{first} first {turn}"),
        false => format!("{first} first: not known"),
    }
}

/// An entry's result in a letter or a number, and each further fact in a few words.
fn words(entry: &Entry) -> Json {
    let score = entry.x_first.as_ref().and_then(|turn| turn.score);
    let stones_left =
        entry.stones_left.or(entry.x_first.as_ref().and_then(|turn| turn.stones_left));
    let result = match (&entry.outcome, score) {
        (Some(outcome), _) => outcome.clone(),
        (None, Some(score @ 1..)) => format!("+{score}"),
        (None, Some(score)) => typeset(&score.to_string()),
        (None, None) => stones_left.map_or("?".into(), |count| count.to_string()),
    };
    let nimber = entry.nim_value.map(|heap| match heap {
        0 => "0".to_owned(),
        1 => "*".to_owned(),
        _ => format!("*{heap}"),
    });
    let games = [
        ("", entry.value.as_ref().or(nimber.as_ref())),
        ("weight ", entry.atomic_weight.as_ref()),
        ("mean ", entry.mean.as_ref()),
        ("temperature ", entry.temperature.as_ref()),
        ("expected ", entry.expected.as_ref()),
    ];
    let games = games.into_iter().filter_map(|(name, text)| Some(name.to_owned() + &value(text?)));
    let turns = Player::BOTH.into_iter().zip([&entry.x_first, &entry.o_first]);
    let turns = turns.filter_map(|(first, result)| Some(turn(first, result.as_ref()?)));
    let bounds = entry.bounds.map(|ends| view::bounds(ends, entry.atomic_weight.is_some()));
    let facts = Vec::from_iter(turns.chain(games).chain(bounds.unwrap_or_default()));
    json!({"result": result, "facts": facts})
}

/// The table's head, and then its entries, the smallest boards first. It skips the boards that
/// contain one which has met a limit.
pub(super) fn solve(request: &Request, limits: Limits, tell: Tell) -> Result<()> {
    let mut session = request.setting.session(limits.clone())?.with_timeout(TIME_PER_BOARD);
    let ([rows, columns], detail) = (request.size, choice::<Detail>(&request.detail, "winners")?);
    if !request.size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(Error::invalid(format!("a table here has 1 to {MAX_SIDE} rows and columns")));
    } else if detail != Detail::Winners {
        session.rules().normal_play()?;
    }
    tell(json!({"table": session.table_head(&TableRequest::boards(1..=rows, 1..=columns))}));
    if request.head {
        return Ok(());
    }
    let mut sizes: Vec<[usize; 2]> =
        (0..rows * columns).map(|at| [1 + at / columns, 1 + at % columns]).collect();
    sizes.sort_by_key(|size| size[0] * size[1]);
    let mut too_hard = Vec::<[usize; 2]>::new();
    for [rows, columns] in sizes {
        limits.check()?;
        let sides = [rows.min(columns), rows.max(columns)];
        if too_hard.iter().any(|hard| hard[0] <= sides[0] && hard[1] <= sides[1]) {
            continue;
        }
        let mut board = TableRequest::boards(rows..=rows, columns..=columns);
        [board.weights, board.bounds, board.values] =
            [Detail::Weights, Detail::Bounds, Detail::Values].map(|one| one == detail);
        for entry in session.table(&board)?.entries {
            too_hard.extend(entry.error.is_some().then_some(sides));
            tell(json!({"entry": entry, "words": words(&entry)}));
        }
    }
    Ok(())
}

/// The words for entries that the page has read from a file.
pub(super) fn entries(request: &Request, limits: Limits, tell: Tell) -> Result<()> {
    request.setting.session(limits)?;
    let read = |(number, entry): &(usize, Json)| match serde_json::from_value(entry.clone()) {
        Ok(entry) => Ok(words(&entry)),
        Err(error) => Err(Error::invalid(format!("entry {number}: {error}"))),
    };
    let all: Result<Vec<Json>> = request.entries.iter().map(read).collect();
    all.map(|all| tell(json!({"entries": all})))
}

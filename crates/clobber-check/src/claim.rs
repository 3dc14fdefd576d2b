//! What a file says that it proves.

use std::fmt;

use crate::Halt;
use crate::board::{Board, MAX_STONES};
use crate::file::Head;
use crate::games::{GameId, Games, ZERO};
use crate::literal::{self, is_literal};

/// What happens to one player, moving first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// `x` or `o`.
    pub first: char,
    /// The move with which they win, such as `c2c3`, or in a sum `1:c2c3` or `2:->*`; `None` if they lose.
    pub winning_move: Option<String>,
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.winning_move {
            Some(name) => write!(f, "{} moving first wins with {name}", self.first),
            None => write!(f, "{} moving first loses", self.first),
        }
    }
}

/// Boards and a value. A claim is true just if `x` loses their sum, moving first.
pub(crate) type Lost = (Vec<Board>, GameId);

/// A board with its number of rows, or a value.
#[derive(Clone, Copy)]
enum Term {
    Board(Board, u32),
    Value(GameId),
}

impl Term {
    fn negative(self, games: &mut Games) -> Result<Term, Halt> {
        Ok(match self {
            Term::Board(board, rows) => Term::Board(board.swapped(), rows),
            Term::Value(value) => Term::Value(games.negative(value)?),
        })
    }
}

/// The position and the claims in the lines of a head, after its first.
pub(crate) fn read(head: &Head, games: &mut Games) -> Result<(String, Vec<(Claim, Lost)>), Halt> {
    const NO_POSITION: Halt = Halt::Fault("the head names no position");
    let (first, claims) = head.lines.split_first().ok_or(NO_POSITION)?;
    let position = first.strip_prefix("position ").ok_or(NO_POSITION)?;
    let (mut terms, mut depth) = (Vec::new(), 0);
    for text in position.split(" + ") {
        let (term, moves) = if head.is_version_2 && is_literal(text) {
            literal::read(text, games).map(|(value, depth)| (Term::Value(value), depth))?
        } else {
            let fault =
                Halt::Fault("the position is malformed, or has a board of over 128 squares");
            let (board, rows) = board(text).ok_or(fault)?;
            (Term::Board(board, rows), board.stones())
        };
        terms.push(term);
        depth += moves;
        if depth > MAX_STONES {
            return Err(Halt::Fault("the position has more than 255 stones"));
        }
    }
    let goals: Vec<_> =
        claims.iter().map(|line| goal(line, &terms, games)).collect::<Result<_, _>>()?;
    match &*goals.iter().map(|goal| goal.0.first).collect::<String>() {
        "x" | "o" | "xo" => Ok((position.into(), goals)),
        _ => Err(Halt::Fault("the head must have a claim for x, or for o, or for x and then o")),
    }
}

/// A board such as `xox|ox.`, and its number of rows.
fn board(text: &str) -> Option<(Board, u32)> {
    let rows: Vec<&str> = text.split('|').collect();
    let (columns, mut x, mut o) = (rows[0].len(), 0, 0);
    for (square, symbol) in rows.join(".").chars().enumerate() {
        let bit = 1u128.checked_shl(square as u32)?;
        match symbol {
            'x' => x |= bit,
            'o' => o |= bit,
            '.' => {}
            _ => return None,
        }
    }
    let board = Board::new(rows.len(), columns, x, o)?;
    rows.iter().all(|row| row.len() == columns).then_some((board, rows.len() as u32))
}

fn goal(line: &str, terms: &[Term], games: &mut Games) -> Result<(Claim, Lost), Halt> {
    const MALFORMED: Halt = Halt::Fault("a claim is malformed");
    let (first, result) = match line.split_once(" first ") {
        Some(("x", result)) => ('x', result),
        Some(("o", result)) => ('o', result),
        _ => return Err(MALFORMED),
    };
    // From here on, the first player is called x.
    let mut terms = if first == 'x' { terms.to_vec() } else { negatives(terms, games)? };
    if result == "loses" {
        return Ok((Claim { first, winning_move: None }, total(&terms, games)?));
    }
    let name = result.strip_prefix("wins with ").ok_or(MALFORMED)?;
    for index in 0..terms.len() {
        let prefix = if terms.len() > 1 { format!("{index}:") } else { String::new() };
        if let Some(step) = name.strip_prefix(&prefix)
            && let Some(option) = after(terms[index], step, first, games)?
        {
            terms[index] = option;
            let for_the_opponent = total(&negatives(&terms, games)?, games)?;
            return Ok((Claim { first, winning_move: Some(name.into()) }, for_the_opponent));
        }
    }
    Err(Halt::Fault("the move that is claimed to win is not legal"))
}

/// A term after the move of `x` that has this name, if there is one. The name of an option is as
/// the head has the game, which is the negative if `first` is `o`.
fn after(term: Term, name: &str, first: char, games: &mut Games) -> Result<Option<Term>, Halt> {
    match term {
        Term::Board(board, rows) => {
            let square =
                |at: u32| format!("{}{}", file_name(at % board.stride), rows - at / board.stride);
            let step = board.moves().find(|&(from, to)| name == square(from) + &square(to));
            Ok(step.map(|step| Term::Board(board.after(step), rows)))
        }
        Term::Value(value) => {
            let Some(text) = name.strip_prefix("->") else { return Ok(None) };
            let (named, _) = literal::read(text, games)?;
            let option = if first == 'x' { named } else { games.negative(named)? };
            Ok(games.form(value).left.contains(&option).then_some(Term::Value(option)))
        }
    }
}

fn negatives(terms: &[Term], games: &mut Games) -> Result<Vec<Term>, Halt> {
    terms.iter().map(|term| term.negative(games)).collect()
}

fn total(terms: &[Term], games: &mut Games) -> Result<Lost, Halt> {
    let (mut boards, mut sum) = (Vec::new(), ZERO);
    for &term in terms {
        match term {
            Term::Board(board, _) => boards.push(board),
            Term::Value(value) => sum = games.add(sum, value)?,
        }
    }
    Ok((boards, sum))
}

/// `a` to `z`, then `aa`.
fn file_name(column: u32) -> String {
    let before = if column < 26 { String::new() } else { file_name(column / 26 - 1) };
    format!("{before}{}", char::from(b'a' + (column % 26) as u8))
}

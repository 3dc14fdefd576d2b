//! What a file says that it proves.

use std::fmt;

use crate::board::{Board, MAX_STONES};

/// What happens to one player, moving first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// `x` or `o`.
    pub first: char,
    /// The move with which they win, such as `c2c3`, or `1:c2c3` in a sum; `None` if they lose.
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

/// A claim, and boards that `x` loses moving first just if it is true.
type Goal = (Claim, Vec<Board>);

/// The position and the claims in the lines of a head, after its first.
pub(crate) fn read(lines: &[String]) -> Result<(String, Vec<Goal>), &'static str> {
    let (first, claims) = lines.split_first().ok_or("the head names no position")?;
    let position = first.strip_prefix("position ").ok_or("the head names no position")?;
    let terms: Option<Vec<_>> = position.split(" + ").map(term).collect();
    let terms = terms.ok_or("the position is malformed, or has a board of over 128 squares")?;
    if terms.iter().map(|term| term.0.stones()).sum::<u32>() > MAX_STONES {
        return Err("the position has more than 255 stones");
    }
    let goals: Vec<Goal> =
        claims.iter().map(|line| goal(line, &terms)).collect::<Result<_, _>>()?;
    match &*goals.iter().map(|goal| goal.0.first).collect::<String>() {
        "x" | "o" | "xo" => Ok((position.into(), goals)),
        _ => Err("the head must have a claim for x, or for o, or for x and then o"),
    }
}

/// A board such as `xox|ox.`, and its number of rows.
fn term(text: &str) -> Option<(Board, u32)> {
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

fn goal(line: &str, terms: &[(Board, u32)]) -> Result<Goal, &'static str> {
    let (first, result) = match line.split_once(" first ") {
        Some(("x", result)) => ('x', result),
        Some(("o", result)) => ('o', result),
        _ => return Err("a claim is malformed"),
    };
    // From here on, the first player's stones are called x.
    let mut boards: Vec<Board> =
        terms.iter().map(|term| if first == 'x' { term.0 } else { term.0.swapped() }).collect();
    if result == "loses" {
        return Ok((Claim { first, winning_move: None }, boards));
    }
    let name = result.strip_prefix("wins with ").ok_or("a claim is malformed")?;
    for (index, &(Board { stride, .. }, rows)) in terms.iter().enumerate() {
        let prefix = if terms.len() > 1 { format!("{index}:") } else { String::new() };
        let square = |at: u32| format!("{}{}", file_name(at % stride), rows - at / stride);
        let is_named =
            |&(from, to): &(u32, u32)| name == prefix.clone() + &square(from) + &square(to);
        if let Some(step) = boards[index].moves().find(is_named) {
            boards[index] = boards[index].after(step);
            let for_the_opponent = boards.into_iter().map(Board::swapped).collect();
            return Ok((Claim { first, winning_move: Some(name.into()) }, for_the_opponent));
        }
    }
    Err("the move that is claimed to win is not legal")
}

/// `a` to `z`, then `aa`.
fn file_name(column: u32) -> String {
    let before = if column < 26 { String::new() } else { file_name(column / 26 - 1) };
    format!("{before}{}", char::from(b'a' + (column % 26) as u8))
}

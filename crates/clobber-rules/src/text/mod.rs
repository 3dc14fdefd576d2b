//! Reading positions from text.

mod diagram;
mod entries;
mod error;
mod rows;

use std::str::FromStr;

pub use entries::{Entries, Entry};
pub use error::ParsePositionError;

use crate::{Layout, Player, Position};
pub(crate) use error::Fault;
pub(crate) use rows::Rows;

/// What a character says of a square, if it is a cell at all.
pub(crate) fn cell(symbol: char) -> Option<Option<Player>> {
    match symbol {
        'x' | 'X' | 'B' | 'b' | '●' => Some(Some(Player::Left)),
        'o' | 'O' | 'W' | 'w' | '○' => Some(Some(Player::Right)),
        '.' | '-' | '_' => Some(None),
        _ => None,
    }
}

impl Position {
    /// Reads a position, filling a bare size such as `6x5` with `layout`.
    ///
    /// | Spelling | Example |
    /// |---|---|
    /// | Rows, top first, between `\|`, `/` or line breaks | `xox\|ox.` |
    /// | Rows by columns | `6x5`, `6×5` |
    /// | Powers inside a row | `(xo)^12`, `x^5o` |
    /// | Other letters: `X B b ●`, `O W w ○`, and `- _` for empty | `BWB/WB-` |
    /// | A diagram, with spaces, commas, semicolons or tabs, and labels | `2 x o x`, `1 o x .` |
    /// | CGSuite's constructor | `Clobber("xox\|ox.")` |
    pub fn parse(text: &str, layout: Layout) -> Result<Position, ParsePositionError> {
        match size(text) {
            Some((rows, columns)) => layout
                .position(rows, columns)
                .map_err(|error| ParsePositionError::new(0, Fault::Size(error))),
            None => Ok(Rows::read(text, false)?.position),
        }
    }
}

/// Reads as [`Position::parse`] does, with sizes as checkerboards.
impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Position, ParsePositionError> {
        Position::parse(text, Layout::Checkerboard)
    }
}

/// Whether `symbol` stands for a square, with or without a stone.
pub fn is_cell(symbol: char) -> bool {
    cell(symbol).is_some()
}

/// Whether `text` is laid out as a diagram: on several lines, or with labels or separated cells.
pub fn is_diagram(text: &str) -> bool {
    let is_row = |row: &str| diagram::classify(row).is_some();
    let is_lone = |row: &str| row.trim().parse().is_ok_and(is_cell);
    let rows = || text.split(['|', '/']);
    let has_operator = text.contains(['+', '{', ':']) || crate::graph::graph_extent(text).is_some();
    let is_spaced = rows().all(|row| is_row(row) || is_lone(row));
    !has_operator && (text.trim().contains('\n') || is_spaced) && size(text).is_none()
}

/// Whether `line` is a line of words, such as `StoneGraph 2`.
pub fn is_title(line: &str) -> bool {
    diagram::is_title(line)
}

/// The rows and columns of `6x5`. A number too large to hold saturates.
pub(crate) fn size(text: &str) -> Option<(usize, usize)> {
    let number = |digits: &str| {
        let digits = digits.trim();
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    Some((number(rows)?, number(columns)?))
}

/// The offset of `inner`, a slice of `outer`.
fn offset_in(outer: &str, inner: &str) -> usize {
    inner.as_ptr().addr() - outer.as_ptr().addr()
}

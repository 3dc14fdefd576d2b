//! A board as text, in colour where a terminal allows it.

use std::io::IsTerminal;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use clobber::{Move, Player, Position, Reach, Square, Towers};

/// A wider board is not shown unasked.
const MAX_SHOWN: (usize, usize) = (30, 26);

/// Whether text for this stream may be coloured.
pub(crate) fn has_colour<S: RawStream>(stream: &S) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

/// What to show above an answer: nothing, unless it is about one small board and standard output is
/// a terminal.
pub(crate) fn for_terminal(board: Option<&Towers>, reach: Reach) -> String {
    let out = std::io::stdout();
    let fits = |board: &Position| board.rows() <= MAX_SHOWN.0 && board.columns() <= MAX_SHOWN.1;
    let shown = board.filter(|board| fits(board.position()) && out.is_terminal());
    shown
        .map(|board| lines(board, reach, None, has_colour(&out)).join("\n") + "\n\n")
        .unwrap_or_default()
}

/// The letters of a file: `a` to `z`, then `aa`.
pub(crate) fn file_name(file: usize) -> String {
    Square::new(file, 0).to_string().replace('1', "")
}

/// The stones with their heights, and the last move in brackets.
pub(crate) fn lines(
    towers: &Towers,
    reach: Reach,
    last: Option<Move>,
    has_colour: bool,
) -> Vec<String> {
    let cell = |square: Square| {
        let stone = towers.position().stone(square).map_or(".".into(), |stone| stone.to_string());
        let height = Some(towers.height(square)).filter(|&height| height > 1);
        let text = stone + &height.map(|height| height.to_string()).unwrap_or_default();
        let is_last = last.is_some_and(|last| [last.from(), last.to()].contains(&square));
        if is_last { format!("[{text}]") } else { format!(" {text} ") }
    };
    grid(towers.position(), cell, reach == Reach::Hex, has_colour)
}

/// The text in the colours of a stone, or of an empty square.
pub(crate) fn painted(text: &str, stone: Option<Player>, has_colour: bool) -> String {
    let (ink, ground) = match stone {
        Some(Player::Left) => (231, 234),
        Some(Player::Right) => (16, 255),
        None => (94, 180),
    };
    let style =
        if has_colour { Ansi256Color(ink).on(Ansi256Color(ground)).bold() } else { Style::new() };
    format!("{style}{text}{style:#}")
}

/// One cell for each square, coloured as its stone, with the names of the ranks and the files. On a
/// hex board each row lies half a cell to the right of the one above it.
fn grid(
    position: &Position,
    cell: impl Fn(Square) -> String,
    is_hex: bool,
    has_colour: bool,
) -> Vec<String> {
    let (files, ranks) = (0..position.columns(), (0..position.rows()).rev());
    let names: Vec<String> = files.clone().map(|file| format!(" {}", file_name(file))).collect();
    let squares =
        ranks.clone().flat_map(|rank| files.clone().map(move |file| Square::new(file, rank)));
    let width = squares.map(|square| cell(square).len()).chain(names.iter().map(String::len)).max();
    let (width, margin) = (width.unwrap_or(0), position.rows().to_string().len() + 2);
    let (width, half) = if is_hex { (width + width % 2, width.div_ceil(2)) } else { (width, 0) };
    let margin = |rank: usize| margin + half * (position.rows() - 1 - rank);
    let painted = |square: Square| {
        painted(&format!("{:width$}", cell(square)), position.stone(square), has_colour)
    };
    let line = |rank: usize| {
        let cells: String = files.clone().map(|file| painted(Square::new(file, rank))).collect();
        format!(
            "{:>margin$}{}{cells}",
            rank + 1,
            if has_colour { " " } else { "" },
            margin = margin(rank)
        )
    };
    let names: String = names.iter().map(|name| format!("{name:width$}")).collect();
    let foot =
        format!("{:margin$}{names}", "", margin = margin(0) + half + usize::from(has_colour));
    ranks.map(line).chain([foot]).collect()
}

//! A board in text, beside the same board with its components marked.

use clobber::{Component, Position};

use crate::board::{file_name, has_colour, painted};

/// A board that takes more columns of text has its marks below it.
const MAX_BESIDE: usize = 40;

/// One diagram for each board of the sum.
pub(super) fn of_boards(boards: &[Option<Position>], components: &[Component]) -> Vec<String> {
    let diagram = |(index, board): (usize, &Option<Position>)| {
        let board = board.as_ref()?;
        let title = if boards.len() > 1 { format!("Term {index}\n") } else { String::new() };
        Some(title + &marked(board, components.iter().filter(|component| component.term == index)))
    };
    boards.iter().enumerate().filter_map(diagram).collect()
}

/// A stone in no component is marked `-`.
fn marked<'a>(board: &Position, components: impl Iterator<Item = &'a Component>) -> String {
    let squares = 0..board.rows() * board.columns();
    let stones: Vec<String> = squares
        .map(|site| board.stone(board.square(site)).map_or(".".into(), |stone| stone.to_string()))
        .collect();
    let mut marks: Vec<String> =
        stones.iter().map(|stone| if stone == "." { "." } else { "-" }.into()).collect();
    for component in components {
        component.sites.iter().for_each(|&site| marks[site].clone_from(&component.label));
    }
    let files: Vec<String> = (0..board.columns()).map(file_name).collect();
    let (width, margin) = (
        marks.iter().chain(&files).map(String::len).max().unwrap_or(1),
        board.rows().to_string().len() + 2,
    );
    let lines = |cells: &[String], has_colour: bool| -> Vec<String> {
        let cell = |(site, cell): (usize, &String)| {
            painted(&format!(" {cell:>width$}"), board.stone(board.square(site)), has_colour)
        };
        let cells: Vec<String> = cells.iter().enumerate().map(cell).collect();
        let rows = (1..=board.rows()).rev().zip(cells.chunks(board.columns()));
        let names: String = files.iter().map(|name| format!(" {name:>width$}")).collect();
        let rows = rows.map(|(rank, row)| format!("{rank:>margin$}{}", row.concat()));
        rows.chain([format!("{:margin$}{names}", "")]).collect()
    };
    let (left, right) = (lines(&stones, has_colour(&std::io::stdout())), lines(&marks, false));
    match right[0].len() <= MAX_BESIDE {
        true => left
            .iter()
            .zip(right)
            .map(|(left, right)| format!("{left}    {right}"))
            .collect::<Vec<_>>()
            .join("\n"),
        false => format!("{}\n\n{}", left.join("\n"), right.join("\n")),
    }
}

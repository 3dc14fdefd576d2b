//! Telling the lines of a diagram from positions written on one line.

use super::cell;
use crate::square::file_name;

/// What a spreadsheet puts between fields.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A line that can only belong to a diagram.
pub(super) enum Line<'a> {
    /// The labels `a b c` of this many files.
    Files(usize),
    /// A row with a rank label or separated cells.
    Row(Row<'a>),
}

pub(super) struct Row<'a> {
    pub(super) rank: Option<usize>,
    pub(super) cells: &'a str,
}

pub(super) fn classify(line: &str) -> Option<Line<'_>> {
    if let Some(labels) = file_labels(line) {
        return Some(Line::Files(labels));
    }
    let (rank, cells) = split_rank(line);
    let is_row = if has_fields(cells) {
        // Fields mark a row even when one is mistyped; braces and bars mark a value or a board.
        !cells.contains(['{', '|', '(', '+', '=']) && !is_title(cells)
    } else {
        let words = || cells.split_whitespace();
        let spaced = words().nth(1).is_some() && words().all(is_one_square);
        spaced || rank.is_some() && is_labelled_row(cells)
    };
    is_row.then_some(Line::Row(Row { rank, cells }))
}

/// A line of words, such as `StoneGraph 2`: it starts with a letter, and at least two of its
/// letters appear in no position or value.
pub(super) fn is_title(line: &str) -> bool {
    let line = line.trim().trim_start_matches('"');
    let foreign = |c: &char| c.is_alphabetic() && cell(*c).is_none() && *c != 'v';
    let after_word = line.trim_start_matches(|c: char| c.is_alphanumeric() || c == '.');
    line.starts_with(char::is_alphabetic)
        && line.chars().filter(foreign).count() >= 2
        && !after_word.starts_with('(')
        && !line.contains(['|', '{', '+'])
}

/// Tabs alone are a row of empty fields, not a blank line.
pub(super) fn is_blank(line: &str) -> bool {
    line.trim().is_empty() && !line.contains('\t')
}

/// Whether separators divide the row into squares. Tabs around a run of cells are only padding.
pub(super) fn has_fields(row: &str) -> bool {
    let padded_run = !row.trim().contains('\t') && row.trim().chars().nth(1).is_some();
    row.contains([',', ';']) || row.contains('\t') && (!padded_run || is_one_square(row.trim()))
}

pub(super) fn unquoted(field: &str) -> &str {
    let field = field.trim();
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
}

pub(super) fn without_rank(line: &str) -> &str {
    split_rank(line).1
}

/// One character, perhaps with a height. A mistyped cell counts, so that its row is reported as
/// a row rather than read as another entry.
fn is_one_square(word: &str) -> bool {
    let mut symbols = word.chars();
    symbols.next().is_some_and(|first| match cell(first) {
        Some(_) => symbols.all(|c| c.is_ascii_digit()),
        None => !"|/+^*v{}()".contains(first) && symbols.next().is_none(),
    })
}

fn is_labelled_row(cells: &str) -> bool {
    let cells = cells.trim();
    cells.starts_with(|c| cell(c).is_some())
        && !cells.contains(char::is_whitespace)
        && cells.chars().all(char::is_alphanumeric) | cells.chars().all(|c| cell(c).is_some())
}

/// Splits off a rank label at the front, and its repetition at the back.
fn split_rank(line: &str) -> (Option<usize>, &str) {
    let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let labelled = || {
        let (label, rest) = line.trim_start().split_once(is_gap)?;
        let rank: usize = unquoted(label).parse().ok().filter(|&rank| rank > 0)?;
        // `3 x 4` is a size, and `1 - 2` a difference.
        let repeated = rest.trim_end().rsplit_once(is_gap).filter(|(_, last)| *last == label);
        let cells = repeated.map_or(rest, |(cells, _)| cells);
        let has_number = cells
            .split(is_gap)
            .any(|word| word.starts_with(|c: char| c.is_ascii_digit() && c != '0'));
        (!has_number).then_some((Some(rank), cells))
    };
    labelled().unwrap_or((None, line))
}

fn file_labels(line: &str) -> Option<usize> {
    let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || c == '"';
    let letters: String = line.chars().filter(|&c| !is_gap(c)).collect();
    let letters = letters.to_ascii_lowercase();
    let mut rest = letters.as_str();
    let mut labels = 0;
    while !rest.is_empty() {
        rest = rest.strip_prefix(&file_name(labels))?;
        labels += 1;
    }
    (labels > 0).then_some(labels)
}

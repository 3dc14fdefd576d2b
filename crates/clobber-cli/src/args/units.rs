//! Sizes, times and ranges in flags.

use std::ops::RangeInclusive;
use std::time::Duration;

use bytesize::ByteSize;
use clobber_rules::Position;

/// The most boards, or members of a family, in one table.
const MAX_BOARDS: usize = 10_000;

/// The most squares of a board whose positions are all listed. There are some 3^n of them.
const MAX_LISTED_SQUARES: usize = 24;

pub(super) fn bytes(text: &str) -> Result<u64, String> {
    let size: ByteSize = text.parse().map_err(|_| "write a size such as 512MiB or 4GiB")?;
    if (ByteSize::mib(1)..=ByteSize::pib(1)).contains(&size) {
        Ok(size.as_u64())
    } else {
        Err("the size must be from 1MiB to 1PiB".into())
    }
}

/// A bare number is in seconds.
pub(super) fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or("write a time such as 500ms, 90s or 2h".into())
}

/// One time for two, or two with a comma between.
pub(super) fn durations(text: &str) -> Result<[Duration; 2], String> {
    let (first, second) = text.split_once(',').unwrap_or((text, text));
    Ok([duration(first.trim())?, duration(second.trim())?])
}

/// The sizes of a table's boards.
#[derive(Clone, Debug)]
pub(crate) struct Boards {
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
}

impl Boards {
    /// Each (rows, columns), by rows and then by columns.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.rows.clone().flat_map(|rows| self.columns.clone().map(move |columns| (rows, columns)))
    }
}

pub(super) fn boards(text: &str) -> Result<Boards, String> {
    let (rows, columns) =
        text.split_once(['x', 'X', '×']).ok_or("write rows by columns, as in 1..4x1..6")?;
    let boards = Boards { rows: range(rows, "rows")?, columns: range(columns, "columns")? };
    if *boards.rows.start() == 0 || *boards.columns.start() == 0 {
        Err("the rows and the columns start at 1".into())
    } else if boards.rows.end().saturating_mul(*boards.columns.end()) > Position::MAX_SQUARES {
        Err(format!("a board has at most {} squares", Position::MAX_SQUARES))
    } else if boards.sizes().count() > MAX_BOARDS {
        Err(format!("a table has at most {MAX_BOARDS} boards"))
    } else {
        Ok(boards)
    }
}

/// One size, as (rows, columns).
pub(super) fn size(text: &str) -> Result<(usize, usize), String> {
    let boards = boards(text).map_err(|fault| {
        if text.contains(['x', 'X', '×']) {
            fault
        } else {
            "write rows by columns, as in 3x4".into()
        }
    })?;
    let mut sizes = boards.sizes();
    sizes.next().filter(|_| sizes.next().is_none()).ok_or("write one size, such as 3x4".into())
}

pub(super) fn small_size(text: &str) -> Result<(usize, usize), String> {
    size(text).and_then(listable)
}

/// The size, if all its positions could be listed.
pub(crate) fn listable((rows, columns): (usize, usize)) -> Result<(usize, usize), String> {
    let fault = || {
        format!("a board of more than {MAX_LISTED_SQUARES} squares has too many positions to list")
    };
    (rows * columns <= MAX_LISTED_SQUARES).then_some((rows, columns)).ok_or_else(fault)
}

pub(super) fn members(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = range(text, "values of n")?.into_inner();
    match (u32::try_from(first), u32::try_from(last)) {
        (Ok(first), Ok(last)) if ((last - first) as usize) < MAX_BOARDS => Ok(first..=last),
        _ => Err(format!("a table has at most {MAX_BOARDS} members, and n is below 2^32")),
    }
}

fn range(text: &str, what: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(first), Ok(last)) => Err(format!("the {what} run backwards: write {last}..{first}")),
        _ => Err(format!("the {what}, {text:?}, are neither a number nor a range such as 1..4")),
    }
}

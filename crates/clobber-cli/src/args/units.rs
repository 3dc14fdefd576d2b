//! Sizes, times and ranges in flags.

use std::ops::RangeInclusive;
use std::time::Duration;

use bytesize::ByteSize;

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

/// Ranges of rows and of columns.
pub(super) fn boards(text: &str) -> Result<[RangeInclusive<usize>; 2], String> {
    let (rows, columns) =
        text.split_once(['x', 'X', '×']).ok_or("write rows by columns, as in 1..4x1..6")?;
    Ok([range(rows, "rows")?, range(columns, "columns")?])
}

/// One size, as (rows, columns).
pub(super) fn size(text: &str) -> Result<(usize, usize), String> {
    let (rows, columns) =
        text.split_once(['x', 'X', '×']).ok_or("write rows by columns, as in 3x4")?;
    let size = rows.trim().parse().ok().zip(columns.trim().parse().ok());
    size.ok_or("write one size, such as 3x4".into())
}

pub(super) fn members(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = range(text, "values")?.into_inner();
    let ends = u32::try_from(first).ok().zip(u32::try_from(last).ok());
    ends.map(|(first, last)| first..=last).ok_or("a parameter must be below 2^32".into())
}

pub(super) fn stones(text: &str) -> Result<RangeInclusive<usize>, String> {
    range(text, "numbers of stones")
}

fn range(text: &str, what: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(first), Ok(last)) => Err(format!("the {what} run backwards: write {last}..{first}")),
        _ => Err(format!("the {what}, {text:?}, are neither a number nor a range such as 1..4")),
    }
}

//! Writing a table as its entries come.
//!
//! JSON goes out at once. The other shapes have a column for errors only if there is one, so their
//! rows wait in a temporary file.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use serde_json::Value as Json;
use tempfile::SpooledTempFile;

use super::{Object, markup};
use crate::args::{Format, TableArguments};
use crate::failure::Failure;

/// Rows wait in memory up to this size.
const BYTES_IN_MEMORY: usize = 4 << 20;

/// The columns that were asked for, of those on offer; or else all that suit the format.
pub(super) fn chosen_columns(
    arguments: &TableArguments,
    mut offered: Vec<String>,
) -> Result<Vec<String>, Failure> {
    if let Some(unknown) = arguments.columns.iter().find(|&name| !offered.contains(name)) {
        return Err(Failure::bad(format!(
            "this table has no column {unknown:?}; it has {}",
            offered.join(",")
        )));
    } else if !arguments.columns.is_empty() {
        return Ok(arguments.columns.clone());
    } else if arguments.family.is_some()
        && matches!(arguments.format, Format::Markdown | Format::Latex)
    {
        offered.retain(|name| !matches!(&**name, "position" | "rows" | "columns"));
    }
    Ok(offered)
}

pub(super) struct Sheet<'a> {
    out: BufWriter<Box<dyn Write + 'a>>,
    format: Format,
    /// Between the lines of the JSON document.
    gap: &'static str,
    /// Whether an entry may take so long that the one before should be shown first.
    is_slow: bool,
    count: u64,
    columns: Vec<String>,
    has_error: bool,
    /// Each row's cells and then its error, as a line of JSON.
    rows: BufWriter<SpooledTempFile>,
}

fn cell(entry: &Object, column: &str) -> String {
    let inner = || column.rsplit_once('_').and_then(|(key, name)| entry.get(key)?.get(name));
    match entry.get(column).or_else(inner) {
        None | Some(Json::Null) => String::new(),
        Some(Json::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    }
}

impl<'a> Sheet<'a> {
    pub(super) fn new(
        out: Box<dyn Write + 'a>,
        arguments: &TableArguments,
        head: &Object,
        columns: Vec<String>,
    ) -> io::Result<Sheet<'a>> {
        let mut sheet = Sheet {
            out: BufWriter::with_capacity(1 << 16, out),
            format: arguments.format,
            gap: if arguments.json { "" } else { "\n" },
            is_slow: arguments.all.is_none(),
            count: 0,
            columns,
            has_error: false,
            rows: BufWriter::new(SpooledTempFile::new(BYTES_IN_MEMORY)),
        };
        if sheet.format == Format::Json {
            let head = serde_json::to_string(head)?;
            write!(sheet.out, "{},\"entries\":[", &head[..head.len() - 1])?;
        }
        Ok(sheet)
    }

    pub(super) fn add(&mut self, entry: &Object) -> io::Result<()> {
        self.count += 1;
        self.has_error |= entry.contains_key("error");
        match self.format {
            Format::Json => {
                write!(self.out, "{}{}", if self.count > 1 { "," } else { "" }, self.gap)?;
                serde_json::to_writer(&mut self.out, entry)?;
            }
            Format::Jsonl => {
                serde_json::to_writer(&mut self.out, entry)?;
                writeln!(self.out)?;
            }
            _ => {
                let cells = self
                    .columns
                    .iter()
                    .map(String::as_str)
                    .chain(["error"])
                    .map(|column| cell(entry, column));
                serde_json::to_writer(&mut self.rows, &cells.collect::<Vec<_>>())?;
                writeln!(self.rows)?;
            }
        }
        if self.is_slow { self.out.flush() } else { Ok(()) }
    }

    /// `tail` is the document's keys after its entries.
    pub(super) fn finish(mut self, tail: &Object) -> io::Result<()> {
        let mut file = self.rows.into_inner()?;
        file.rewind()?;
        self.columns.extend(self.has_error.then(|| "error".into()));
        let rows = BufReader::new(file).lines().map(|line| {
            let mut cells: Vec<String> = serde_json::from_str(&line?)?;
            cells.truncate(self.columns.len());
            Ok(cells)
        });
        match self.format {
            Format::Json => {
                let comma = if tail.is_empty() { "" } else { "," };
                writeln!(self.out, "{}]{comma}{}", self.gap, &serde_json::to_string(tail)?[1..])?;
            }
            Format::Jsonl => {}
            Format::Csv => markup::csv(&mut self.out, &self.columns, rows)?,
            Format::Markdown => markup::markdown(&mut self.out, &self.columns, rows)?,
            Format::Latex => markup::latex(&mut self.out, &self.columns, rows)?,
        }
        self.out.flush()
    }
}

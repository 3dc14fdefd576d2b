//! Writing a table as its entries come.
//!
//! JSON goes out at once. The other shapes have a column for errors only if there is one, so their
//! rows wait in a temporary file.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use clobber_rules::internal::{Goal, goal};
use clobber_study::{Entry, Table};
use serde_json::{Map, Value as Json, json};
use tempfile::SpooledTempFile;

use super::{TableRequest, markup};
use crate::{Error, Result, RuleSet};

/// Keys and their values, in the order in which they are written.
pub(super) type Object = Map<String, Json>;

/// The shape in which a table is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One document, which [`Table::from_json`] reads, with an entry on each line.
    #[default]
    Json,
    /// The same on one line.
    CompactJson,
    /// One entry a line, and no head.
    JsonLines,
    /// For spreadsheets. No cell is taken for a formula or a date.
    Csv,
    /// A table with pipes.
    Markdown,
    /// `tabular` environments, which need no package.
    Latex,
}

/// How a table is written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableStyle {
    /// Its shape.
    pub format: Format,
    /// The columns of a CSV, Markdown or LaTeX table. The default is all that suit the format.
    pub columns: Vec<String>,
}

impl Format {
    fn is_json(self) -> bool {
        matches!(self, Format::Json | Format::CompactJson | Format::JsonLines)
    }
}

/// The ends of a bound, as their columns are called.
const ENDS: [&str; 2] = ["low", "high"];

/// Rows wait in memory up to this size.
const BYTES_IN_MEMORY: usize = 4 << 20;

impl TableStyle {
    /// The columns of a table whose entries have these keys. `x_first: {score}` is `x_first_score`.
    /// The `spare` keys are columns only by name.
    pub(super) fn columns_of(
        &self,
        (keys, spare): (&[&str], &[&str]),
        rules: RuleSet,
    ) -> Result<Vec<String>> {
        let inner: &[&str] = match goal(rules) {
            Goal::LastMove(_) => &[],
            Goal::Margin(_) => &["wins", "margin", "move"],
            Goal::TallestTower(_) => &["score", "move"],
        };
        let movement = rules.movement();
        let scales: &[&str] = match movement.is_cannibal() && !movement.is_impartial() {
            true => &["integers"],
            false => &["ups", "ups_star", "weight"],
        };
        let flat = |key: &&str| match *key {
            "x_first" | "o_first" => inner.iter().map(|name| format!("{key}_{name}")).collect(),
            "bounds" => {
                scales.iter().flat_map(|scale| ENDS.map(|end| format!("{scale}_{end}"))).collect()
            }
            _ => vec![key.to_string()],
        };
        let mut offered: Vec<String> = keys.iter().flat_map(flat).collect();
        if self.format.is_json() && !self.columns.is_empty() {
            return Err(Error::invalid("--columns goes with --format csv, markdown or latex"));
        } else if let Some(unknown) = self.columns.iter().find(|&name| !offered.contains(name)) {
            let offered = offered.join(",");
            return Err(Error::invalid(format!(
                "this table has no column {unknown:?}; it has {offered}"
            )));
        } else if !self.columns.is_empty() {
            return Ok(self.columns.clone());
        } else if keys.contains(&"n") && matches!(self.format, Format::Markdown | Format::Latex) {
            offered.retain(|name| !matches!(&**name, "position" | "rows" | "columns"));
        }
        offered.retain(|name| !spare.contains(&&**name));
        Ok(offered)
    }
}

fn without_nulls(json: Json) -> Object {
    let Json::Object(mut object) = json else { return Object::new() };
    object.retain(|_, value| !value.is_null());
    object
}

/// An entry with these keys, and with `error` if it is unfinished.
pub(super) fn object(entry: &Entry, keys: &[&str]) -> Object {
    let turn = |turn: &Option<clobber_study::Turn>| {
        let Some(turn) = turn else { return Json::Null };
        let mut object = without_nulls(json!(turn));
        object.entry("move").or_insert(Json::Null);
        object.into()
    };
    let value = |key: &str| match key {
        "n" => json!(entry.n),
        "input" => json!(entry.input),
        "position" => json!(entry.position),
        "rows" => json!(entry.rows),
        "columns" => json!(entry.columns),
        "outcome" => json!(entry.outcome),
        "nim_value" => json!(entry.nim_value),
        "x_first" => turn(&entry.x_first),
        "o_first" => turn(&entry.o_first),
        "value" => json!(entry.value),
        "atomic_weight" => json!(entry.atomic_weight),
        "bounds" => json!(entry.bounds),
        "mean" => json!(entry.mean),
        "temperature" => json!(entry.temperature),
        "expected" => json!(entry.expected),
        "holds" => json!(entry.holds),
        "error" => json!(entry.error),
        _ => unreachable!("an entry has no key {key}"),
    };
    let keys = keys.iter().copied().chain(entry.error.is_some().then_some("error"));
    keys.map(|key| (key.into(), value(key))).collect()
}

pub(super) struct Sheet<'a> {
    out: BufWriter<&'a mut dyn Write>,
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
    let inner = || {
        let (key, name) = column.rsplit_once('_')?;
        match ENDS.iter().position(|&end| end == name) {
            Some(end) => entry.get("bounds")?.get(key)?.get(end),
            None => entry.get(key)?.get(name),
        }
    };
    match entry.get(column).or_else(inner) {
        None | Some(Json::Null) => String::new(),
        Some(Json::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    }
}

impl<'a> Sheet<'a> {
    pub(super) fn new(
        out: &'a mut dyn Write,
        (request, format): (&TableRequest, Format),
        head: &Table,
        columns: Vec<String>,
    ) -> io::Result<Sheet<'a>> {
        let mut sheet = Sheet {
            out: BufWriter::with_capacity(1 << 16, out),
            format: if format == Format::CompactJson { Format::Json } else { format },
            gap: if format == Format::CompactJson { "" } else { "\n" },
            is_slow: !request.is_bulk(),
            count: 0,
            columns,
            has_error: false,
            rows: BufWriter::new(SpooledTempFile::new(BYTES_IN_MEMORY)),
        };
        if sheet.format == Format::Json {
            let mut head = without_nulls(json!(head));
            head.shift_remove("entries");
            let head = serde_json::to_string(&head)?;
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
            Format::JsonLines => {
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
            Format::Json | Format::CompactJson => {
                let comma = if tail.is_empty() { "" } else { "," };
                writeln!(self.out, "{}]{comma}{}", self.gap, &serde_json::to_string(tail)?[1..])?;
            }
            Format::JsonLines => {}
            Format::Csv => markup::csv(&mut self.out, &self.columns, rows)?,
            Format::Markdown => markup::markdown(&mut self.out, &self.columns, rows)?,
            Format::Latex => markup::latex(&mut self.out, &self.columns, rows)?,
        }
        self.out.flush()
    }
}

//! The shapes in which a table is written.

use serde_json::Value as Json;

use super::{Object, Table};
use crate::args::Format;
use crate::batch::json_line;

impl Table {
    pub(super) fn text(&self, format: Format, on_one_line: bool) -> String {
        let entries = || self.entries.iter().map(json_line);
        match format {
            Format::Json => {
                let (head, gap) = (json_line(&self.head), if on_one_line { "" } else { "\n" });
                let entries = entries().collect::<Vec<_>>().join(&format!(",{gap}"));
                format!("{},\"entries\":[{gap}{entries}{gap}]}}\n", head.trim_end_matches('}'))
            }
            Format::Jsonl => entries().map(|line| line + "\n").collect(),
            Format::Csv => csv(&self.grid()),
            Format::Markdown => markdown(&self.grid()),
            Format::Latex => latex(&self.grid()),
        }
    }

    /// The column names, then each entry's cells. What is unknown is empty.
    fn grid(&self) -> Vec<Vec<String>> {
        let entries: Vec<Object> = self.entries.iter().map(flat).collect();
        let mut names: Vec<String> = Vec::new();
        for name in entries.iter().flat_map(Object::keys) {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        names.sort_by_key(|name| name == "error");
        let cell = |value: Option<&Json>| match value {
            None | Some(Json::Null) => String::new(),
            Some(Json::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        };
        let rows =
            entries.iter().map(|entry| names.iter().map(|name| cell(entry.get(name))).collect());
        std::iter::once(names.clone()).chain(rows).collect()
    }
}

/// The entry with `x_first: {score}` as `x_first_score`.
fn flat(entry: &Object) -> Object {
    let mut flat = Object::new();
    for (key, value) in entry {
        match value {
            Json::Object(inner) => flat
                .extend(inner.iter().map(|(name, value)| (format!("{key}_{name}"), value.clone()))),
            Json::Null if key.ends_with("_first") => {}
            _ => flat.extend([(key.clone(), value.clone())]),
        }
    }
    flat
}

/// A spreadsheet would take `+-1` for a formula and `1/2` for a date. After a space they are
/// text, and still read as the same values.
fn csv(grid: &[Vec<String>]) -> String {
    let as_text = |cell: &String| {
        let is_active = cell.starts_with(['=', '+', '-', '@'])
            || cell.contains('/') && cell.starts_with(|c: char| c.is_ascii_digit());
        if is_active && cell.parse::<i128>().is_err() { format!(" {cell}") } else { cell.clone() }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in grid {
        writer.write_record(row.iter().map(as_text)).expect("the rows are equally long");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes every write")).into_owned()
}

/// Whether a cell could be set as it is in any markup.
fn is_plain(cell: &str) -> bool {
    cell.parse::<i128>().is_ok() || cell.chars().all(|symbol| symbol.is_ascii_uppercase())
}

fn markdown(grid: &[Vec<String>]) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let code = |cell: &String| {
        if is_plain(cell) { cell.clone() } else { format!("`{}`", cell.replace('|', "\\|")) }
    };
    let head = line(grid[0].iter().map(|name| name.replace('_', " ")).collect());
    let rule = line(vec!["---".into(); grid[0].len()]);
    [head, rule]
        .into_iter()
        .chain(grid[1..].iter().map(|row| line(row.iter().map(code).collect())))
        .collect()
}

fn latex(grid: &[Vec<String>]) -> String {
    let line = |cells: Vec<String>| format!("{} \\\\\n", cells.join(" & "));
    let symbol = |symbol: char| match symbol {
        '{' | '}' | '^' | '_' | '\\' | '#' | '$' | '%' | '&' | '~' => {
            format!("\\symbol{{{}}}", u32::from(symbol))
        }
        _ => symbol.to_string(),
    };
    let code = |cell: &String| match cell.parse::<i128>() {
        Ok(number) => format!("${number}$"),
        Err(_) if is_plain(cell) => cell.clone(),
        Err(_) => format!("\\texttt{{{}}}", cell.chars().map(symbol).collect::<String>()),
    };
    let head = line(grid[0].iter().map(|name| name.replace('_', " ")).collect());
    let body: String = grid[1..].iter().map(|row| line(row.iter().map(code).collect())).collect();
    let columns = "l".repeat(grid[0].len());
    format!(
        "\\begin{{tabular}}{{{columns}}}\n\\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n"
    )
}

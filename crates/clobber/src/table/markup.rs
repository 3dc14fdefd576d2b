//! CSV, Markdown and LaTeX, in which every cell stays text.

use std::io::{self, Write};

use clobber_draw::internal as typeset;

/// A longer LaTeX table is cut into several, so that each fits a page.
const ROWS_PER_TABULAR: usize = 40;

/// A longer cell is wider than a page, and a far longer one stops LaTeX.
const MAX_LATEX_CELL: usize = 100;

/// The columns that hold values.
const VALUES: [&str; 5] = ["value", "atomic_weight", "mean", "temperature", "expected"];

pub(super) trait Rows: Iterator<Item = io::Result<Vec<String>>> {}

impl<I: Iterator<Item = io::Result<Vec<String>>>> Rows for I {}

/// A spreadsheet would take `+-1` for a formula and `1/2` for a date. After a space they are
/// text, and still read as the same values.
pub(super) fn csv(out: &mut impl Write, columns: &[String], rows: impl Rows) -> io::Result<()> {
    let as_text = |cell: String| {
        let is_active = cell.starts_with(['=', '+', '-', '@', '\t', '\r'])
            || cell.contains('/') && cell.starts_with(|c: char| c.is_ascii_digit());
        if is_active && cell.parse::<i128>().is_err() { format!(" {cell}") } else { cell }
    };
    let mut writer = csv::Writer::from_writer(out);
    let plain = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    for row in std::iter::once(Ok(columns.to_vec())).chain(rows) {
        writer.write_record(row?.into_iter().map(as_text)).map_err(plain)?;
    }
    writer.flush()
}

/// Whether a cell could be set as it is in any markup.
fn is_plain(cell: &str) -> bool {
    cell.parse::<i128>().is_ok() || matches!(cell, "" | "L" | "R" | "N" | "P" | "true" | "false")
}

fn titles(columns: &[String]) -> Vec<String> {
    columns.iter().map(|name| name.replace('_', " ")).collect()
}

pub(super) fn markdown(
    out: &mut impl Write,
    columns: &[String],
    rows: impl Rows,
) -> io::Result<()> {
    let code = |cell: &String| {
        let fence = "`".repeat(cell.matches('`').count() + 1);
        let pad = if fence.len() > 1 { " " } else { "" };
        let text = cell.replace('|', "\\|").replace(char::is_control, " ");
        if is_plain(cell) { text } else { format!("{fence}{pad}{text}{pad}{fence}") }
    };
    let mut line = |cells: Vec<String>| writeln!(out, "| {} |", cells.join(" | "));
    line(titles(columns))?;
    line(vec!["---".into(); columns.len()])?;
    rows.into_iter().try_for_each(|row| line(row?.iter().map(code).collect()))
}

fn latex_cell((cell, column): (&String, &String)) -> String {
    let length = cell.chars().count();
    if cell.parse::<i128>().is_ok() {
        format!("${cell}$")
    } else if is_plain(cell) {
        cell.clone()
    } else if length > MAX_LATEX_CELL {
        format!("\\textit{{{length} characters}}")
    } else {
        let math = VALUES.contains(&&**column).then(|| typeset::math(cell)).flatten();
        math.unwrap_or_else(|| typeset::verbatim(cell))
    }
}

/// It needs no package.
pub(super) fn latex(out: &mut impl Write, columns: &[String], rows: impl Rows) -> io::Result<()> {
    let begin = format!(
        "\\begin{{tabular}}{{{}}}\n\\hline\n{} \\\\\n\\hline",
        "l".repeat(columns.len()),
        titles(columns).join(" & ")
    );
    let end = "\\hline\n\\end{tabular}";
    writeln!(out, "{begin}")?;
    for (at, row) in rows.enumerate() {
        if at > 0 && at % ROWS_PER_TABULAR == 0 {
            writeln!(out, "{end}\n\n{begin}")?;
        }
        writeln!(
            out,
            "{} \\\\",
            row?.iter().zip(columns).map(latex_cell).collect::<Vec<_>>().join(" & ")
        )?;
    }
    writeln!(out, "{end}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_that_mean_something_in_a_markup_stay_text() {
        let (columns, mut out) = (["value".to_owned()], Vec::new());
        let rows = || {
            ["=", "-1/2", "+-1", "1/2", "-3", "`a|\\b%\n", "^<2>*"]
                .into_iter()
                .map(|cell| Ok(vec![cell.to_owned()]))
        };
        csv(&mut out, &columns, rows())
            .and(markdown(&mut out, &columns, rows()))
            .and(latex(&mut out, &columns, rows()))
            .unwrap();
        let out = String::from_utf8(out).unwrap();
        for part in [
            "value\n =\n -1/2\n +-1\n 1/2\n-3\n",
            "| `` `a\\|\\b%  `` |",
            r"\texttt{\symbol{96}a|\symbol{92}b\symbol{37}<U+000A>} \\",
            r"${\uparrow}^{2}{\ast}$",
        ] {
            assert!(out.contains(part), "{part} is not in {out}");
        }
    }
}

//! Standard output, standard error, and the progress line between them.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use clobber::{Error, Event, Input, Monitor, Progress, Result};
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use serde::Serialize;

/// Work that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(700);

pub(crate) struct Console {
    /// Only where standard error is a terminal.
    bar: Option<ProgressBar>,
    monitor: Monitor,
}

impl Console {
    pub(crate) fn new(monitor: &Monitor) -> Console {
        let bar = io::stderr()
            .is_terminal()
            .then(|| ProgressBar::no_length().with_finish(ProgressFinish::AndClear));
        Console { bar, monitor: monitor.clone() }
    }

    /// Does `work`, with a progress line if it takes long.
    pub(crate) fn watch<T>(&self, label: &str, work: impl FnOnce() -> T) -> T {
        self.start(label);
        let result = work();
        self.finish();
        result
    }

    /// Shows what the library says as it works.
    pub(crate) fn show(&self, event: Event<'_>) {
        match event {
            Event::Started(label) => self.start(label),
            Event::Finished => self.finish(),
            Event::Note(text) => warn(&format!("note: {text}")),
            Event::Warning(text) => warn(&format!("warning: {text}")),
            Event::EntryFailed(label, error) => warn(&format!("error: {label}: {error}")),
            Event::Counterexample(text) => warn(text),
            _ => {}
        }
    }

    fn start(&self, label: &str) {
        let Some(bar) = &self.bar else { return };
        let (label, monitor, start) =
            (brief(label), self.monitor.clone(), self.monitor.positions());
        let line = move |state: &ProgressState, line: &mut dyn fmt::Write| {
            if state.elapsed() > PATIENCE {
                let text =
                    progress_text(monitor.progress(), monitor.positions() - start, state.elapsed());
                let _ = write!(line, "{label}: {text}");
            }
        };
        if let Ok(style) = ProgressStyle::with_template("{line}") {
            bar.set_style(style.with_key("line", line));
        }
        bar.reset();
        bar.enable_steady_tick(PATIENCE / 3);
    }

    fn finish(&self) {
        if let Some(bar) = &self.bar {
            bar.disable_steady_tick();
            bar.finish_and_clear();
        }
    }
}

pub(crate) fn progress_text(progress: Progress, positions: u64, time: Duration) -> String {
    let seconds = time.as_secs();
    match progress {
        Progress::Lemmas(lemmas) => format!("{} lemmas, {seconds} s", HumanCount(lemmas)),
        Progress::Searching { moves, replies, fill, .. } => format!(
            "{}/{} moves, {}/{} replies, {} nodes/s, table {:.0}%, {seconds} s",
            moves[0],
            moves[1],
            replies[0],
            replies[1],
            HumanCount((positions as f64 / time.as_secs_f64()) as u64),
            100.0 * fill
        ),
        _ => format!("{} positions in {seconds} s", HumanCount(positions)),
    }
}

/// Writes a line to standard output.
pub(crate) fn print(line: &str) -> Result<()> {
    writeln!(io::stdout(), "{line}").map_err(|error| Error::unwritable("the output", &error))
}

pub(crate) fn print_json(object: &impl Serialize) -> Result<()> {
    print(&serde_json::to_string(object).map_err(|error| Error::invalid(error.to_string()))?)
}

/// Writes a line to standard error. If that fails, there is nobody left to tell.
pub(crate) fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{}", harmless(line));
}

/// The text without the control characters that a terminal would obey.
pub(crate) fn harmless(text: &str) -> String {
    let shown = |symbol: char| match symbol {
        '\n' => symbol,
        '\t' => ' ',
        _ if symbol.is_control() => char::REPLACEMENT_CHARACTER,
        _ => symbol,
    };
    text.chars().map(shown).collect()
}

/// The start of the text, on one line.
pub(crate) fn brief(text: &str) -> String {
    Input::from(text).label()
}

/// Labels and their texts, in two aligned columns.
#[derive(Default)]
pub(crate) struct Facts(Vec<(&'static str, String)>);

impl Facts {
    pub(crate) fn add(&mut self, label: &'static str, text: impl fmt::Display) {
        self.0.push((label, text.to_string()));
    }

    pub(crate) fn add_known(&mut self, label: &'static str, text: Option<impl fmt::Display>) {
        text.into_iter().for_each(|text| self.add(label, text));
    }
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(|fact| fact.0.len()).max().unwrap_or(0);
        let lines =
            self.0.iter().map(|(label, text)| format!("{label:width$}  {}", harmless(text)));
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

/// Rows of cells under a head, in aligned columns. A title that starts with `>` sets its column to the right.
pub(crate) fn columns(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let titles = head.iter().map(|title| title.trim_start_matches('>').into()).collect();
    let rows: Vec<Vec<String>> = std::iter::once(titles).chain(rows).collect();
    // One long cell should not push the others off the screen.
    let width = |at: usize| {
        rows.iter()
            .filter_map(|row| Some(row.get(at)?.chars().count()))
            .filter(|&width| width <= 60)
            .max()
    };
    let layout: Vec<(usize, bool)> =
        (0..head.len()).map(|at| (width(at).unwrap_or(0), head[at].starts_with('>'))).collect();
    let cell = |(cell, &(width, is_right)): (&String, _)| {
        if is_right { format!("{cell:>width$}") } else { format!("{cell:width$}") }
    };
    let line = |row: &Vec<String>| {
        harmless(row.iter().zip(&layout).map(cell).collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

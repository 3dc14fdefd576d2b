//! Cutting a file into entries.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use super::{cell, diagram};

/// The most bytes in one entry. Values with named subgames are the longest real ones.
const MAX_BYTES: usize = 16 << 20;

/// The most lines of words above one diagram.
const MAX_TITLES: usize = 20;

/// The text of one position or sum in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Its text without comments. A diagram keeps its line breaks.
    pub text: String,
    /// Whether this strip and the one on the line above could be meant as rows of one diagram.
    pub could_be_row: bool,
    /// Whether a row of this diagram has only empty fields, which could be meant as a blank line.
    pub has_blank_row: bool,
}

/// The entries of a file, read as they are needed.
///
/// A bare line is an entry. Neighbouring lines with labels or separated cells are one diagram,
/// and titles above a diagram are skipped. `#` starts a comment, and a Markdown fence is a blank line.
///
/// ```
/// use clobber_rules::Entries;
/// let file = "xxo  # a strip\n\nFigure 2\n2 x o x\n1 o x .\n  a b c\n";
/// let entries: Vec<_> = Entries::new(file.as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(entries.len(), 2);
/// assert_eq!(entries[1].text.parse::<clobber_rules::Position>()?.to_string(), "xox|ox.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Entries<R> {
    reader: R,
    bare_rows: bool,
    line: usize,
    ready: VecDeque<Entry>,
    /// Skipped if a diagram comes next, and entries otherwise.
    titles: Vec<Entry>,
    diagram: Option<Entry>,
    /// The length of the line above, if it was a bare strip.
    strip_above: Option<usize>,
    finished: bool,
}

impl<R: BufRead> Entries<R> {
    /// Reads UTF-8 text. Other bytes become U+FFFD, which no position holds.
    pub fn new(reader: R) -> Entries<R> {
        Entries {
            reader,
            bare_rows: false,
            line: 0,
            ready: VecDeque::new(),
            titles: Vec::new(),
            diagram: None,
            strip_above: None,
            finished: false,
        }
    }

    /// Whether bare lines are rows of diagrams too, so that only a blank line ends an entry.
    #[must_use]
    pub fn bare_lines_as_rows(self, bare_rows: bool) -> Entries<R> {
        Entries { bare_rows, ..self }
    }

    fn read_line(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.reader.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        self.line += 1;
        if bytes.len() + self.diagram.as_ref().map_or(0, |entry| entry.text.len()) > MAX_BYTES {
            let message = format!("line {}: an entry has at most {MAX_BYTES} bytes", self.line);
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        if bytes.is_empty() {
            self.finished = true;
            self.ready.extend(self.diagram.take().into_iter().chain(self.titles.drain(..)));
        }
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r']);
        // A carriage return alone ends a line too.
        for (index, line) in text.split('\r').enumerate() {
            self.line += usize::from(index > 0);
            match line.split_once('#') {
                Some((before, _)) if before.trim().is_empty() => {}
                Some((before, _)) => self.take_line(before.trim_end()),
                None => self.take_line(line),
            }
        }
        Ok(())
    }

    fn take_line(&mut self, line: &str) {
        let strip_above = self.strip_above.take();
        let has_blank_row =
            line.chars().all(|c| c.is_whitespace() || c == '"' || diagram::SEPARATORS.contains(&c));
        let mut entry =
            Entry { line: self.line, text: line.to_owned(), could_be_row: false, has_blank_row };
        let in_fields = self.diagram.as_ref().is_some_and(|entry| entry.text.contains('\t'));
        let is_fence = line.trim_start().starts_with("```");
        // A spreadsheet saves the blank line under a title as empty fields.
        let is_blank = diagram::is_blank(line)
            || line.trim().is_empty() && !in_fields
            || has_blank_row && !self.titles.is_empty();
        if is_blank || is_fence {
            self.ready.extend(self.diagram.take());
        } else if diagram::classify(line).is_some() || self.bare_rows && !diagram::is_title(line) {
            self.titles.clear();
            match &mut self.diagram {
                Some(diagram) => {
                    diagram.text.extend(["\n", line]);
                    diagram.has_blank_row |= has_blank_row;
                }
                None => self.diagram = Some(entry),
            }
        } else {
            self.ready.extend(self.diagram.take());
            entry.text = line.trim().to_owned();
            if diagram::is_title(line) && self.titles.len() < MAX_TITLES {
                self.titles.push(entry);
                return;
            }
            self.ready.extend(self.titles.drain(..));
            if entry.text.chars().all(|symbol| cell(symbol).is_some()) {
                self.strip_above = Some(entry.text.chars().count());
                entry.could_be_row = self.strip_above == strip_above;
            }
            self.ready.push_back(entry);
        }
    }
}

impl<R: BufRead> Iterator for Entries<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<io::Result<Entry>> {
        while self.ready.is_empty() && !self.finished {
            if let Err(error) = self.read_line() {
                self.finished = true;
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

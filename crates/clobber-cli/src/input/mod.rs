//! The entries of a batch, from arguments and files.

mod tables;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};

use clobber_rules::{Entries, GraphPosition};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::args::{Source, Sources};
use crate::console;
use crate::failure::Failure;
use crate::schedule;

/// The most bytes in a file that is read whole: a graph, or a file of tests.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// The characters shown on each side of a fault.
const CONTEXT: usize = 36;

/// The text of one position or sum.
#[derive(Debug, Default)]
pub(crate) struct Input {
    pub(crate) text: String,
    /// Whether the text must be a graph.
    pub(crate) is_graph: bool,
    /// The file, and the line on which the text starts.
    origin: Option<(String, usize)>,
    /// Why a file gave no text.
    unreadable: Option<String>,
}

impl Input {
    pub(crate) fn argument(text: &str) -> Input {
        Input { text: crate::args::unshielded(text).into(), ..Input::default() }
    }

    /// Text that was typed or pasted whole: one entry as a file would hold it, or else as it is.
    pub(crate) fn pasted(text: &str) -> Input {
        let mut entries = Entries::new(text.as_bytes()).bare_lines_as_rows(true).flatten();
        let only = entries.next().filter(|_| entries.next().is_none() && !text.contains('{'));
        Input { text: only.map_or(text.trim().into(), |entry| entry.text), ..Input::default() }
    }

    /// A line of standard input.
    pub(crate) fn line(text: String, number: usize) -> Input {
        Input { text, origin: Some((name(Path::new("-")), number)), ..Input::default() }
    }

    fn unreadable(path: &Path, error: &io::Error) -> Input {
        let unreadable = Some(format!("cannot read {}: {error}", name(path)));
        Input { text: path.display().to_string(), unreadable, ..Input::default() }
    }

    /// Fails if its file gave no text.
    pub(crate) fn check_readable(&self) -> Result<(), Failure> {
        self.unreadable.as_ref().map_or(Ok(()), |message| Err(Failure::bad(message)))
    }

    /// What to call the entry: its text, or a graph's file.
    pub(crate) fn name(&self) -> &str {
        self.origin.as_ref().filter(|_| self.is_graph).map_or(&self.text, |origin| &origin.0)
    }

    /// The failure with its place in its message, for a command that ends with it.
    pub(crate) fn blame(&self, failure: Failure) -> Failure {
        match failure {
            Failure::Bad { .. } => Failure::bad(&self.describe(&failure)["error: ".len()..]),
            other => other,
        }
    }

    /// The message for a failure, with its place, and a caret under the fault if there is one.
    pub(crate) fn describe(&self, failure: &Failure) -> String {
        let place = |lines: usize| {
            self.origin.as_ref().map(|(file, line)| format!("{file}, line {}: ", line + lines))
        };
        let &Failure::Bad { offset: Some(offset), .. } = failure else {
            let name = format!("{}: ", console::brief(self.name()));
            let name =
                if self.unreadable.is_some() { String::new() } else { place(0).unwrap_or(name) };
            return format!("error: {name}{failure}");
        };
        let (before, after) = self.text.split_at_checked(offset).unwrap_or((&self.text, ""));
        let place = place(before.matches('\n').count()).unwrap_or_default();
        let before: Vec<char> =
            before.chars().rev().take_while(|&c| c != '\n').take(CONTEXT).collect();
        let after = after.chars().take_while(|&c| c != '\n' && c != '\r').take(CONTEXT);
        let line: String = before.iter().rev().copied().chain(after).collect();
        format!("error: {place}{failure}\n  {line}\n  {}^", " ".repeat(before.len()))
    }
}

/// Entries with their labels, in order.
pub(crate) type Queue = Receiver<(String, Input)>;

/// The one entry. `needy` is what cannot take more.
pub(crate) fn only(sources: &Sources, needy: &str) -> Result<Input, Failure> {
    let mut found = Vec::new();
    each(&sources.in_order, sources.diagram, &mut |input| {
        found.push(input);
        found.len() < 2
    });
    let only = found.pop().filter(|_| found.is_empty());
    only.ok_or_else(|| Failure::bad(format!("{needy} takes exactly one position")))
}

pub(crate) fn queue_of(input: Input) -> Queue {
    let (sender, receiver) = sync_channel(1);
    let _ = sender.send((console::brief(input.name()), input));
    receiver
}

/// Every entry. Another thread reads the files, a little ahead.
pub(crate) fn read(sources: &Sources) -> Result<Queue, Failure> {
    let (all, diagram) = (sources.in_order.clone(), sources.diagram);
    schedule::ahead(move |send| {
        each(&all, diagram, &mut |input| send(console::brief(input.name()), input))
    })
}

/// Takes an entry, and says whether more are wanted.
type Take<'a> = &'a mut dyn FnMut(Input) -> bool;

fn each(sources: &[Source], diagram: bool, take: Take) {
    sources.iter().all(|source| match source {
        Source::Argument(text) => take(Input::argument(text)),
        Source::Graph(path) => {
            take(graph(path).unwrap_or_else(|error| Input::unreadable(path, &error)))
        }
        Source::File(path) => {
            let read =
                open(path).and_then(|file| of_file(path, BufReader::new(file), diagram, take));
            read.unwrap_or_else(|error| take(Input::unreadable(path, &error)))
        }
    });
}

/// Says whether more entries are wanted.
fn of_file(path: &Path, mut file: impl BufRead, diagram: bool, take: Take) -> io::Result<bool> {
    let mut entry = |text: String, line: usize| {
        take(Input { text, origin: Some((name(path), line)), ..Input::default() })
    };
    let (kind, start) = tables::sniff(&mut file)?;
    let file = io::Cursor::new(start).chain(file);
    if let Some(kind) = kind {
        return tables::read(kind, &name(path), file, &mut entry);
    }
    let mut notes = [
        Some("lines of equal length are read as separate strips; --diagram reads them as rows"),
        Some(
            "a line of empty fields is read as a row of empty squares; only a blank line ends a diagram",
        ),
    ];
    for read in Entries::new(file).bare_lines_as_rows(diagram) {
        let read = read?;
        for (note, applies) in notes.iter_mut().zip([read.could_be_row, read.has_blank_row]) {
            note.take_if(|_| applies).inspect(|note| {
                console::warn(&format!("note: {}, line {}: {note}", name(path), read.line))
            });
        }
        if !entry(read.text, read.line) {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// The file as UTF-8, whichever encoding its byte-order mark names.
pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let file: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(DecodeReaderBytesBuilder::new().strip_bom(true).build(file))
}

/// All the text of a file of at most [`MAX_FILE_BYTES`].
pub(crate) fn whole_text(path: &Path) -> io::Result<String> {
    let (mut bytes, is_long) =
        (Vec::new(), path.metadata().is_ok_and(|file| file.len() > MAX_FILE_BYTES));
    if is_long
        || open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES
    {
        return Err(io::Error::other(format!("such a file has at most {MAX_FILE_BYTES} bytes")));
    }
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

/// A graph's file, or where there is no such file, a graph by name.
fn graph(path: &Path) -> io::Result<Input> {
    if let Some(text) =
        path.to_str().filter(|text| GraphPosition::extent(text).is_some() && !path.exists())
    {
        return Ok(Input { text: text.into(), is_graph: true, ..Input::default() });
    }
    let text = whole_text(path)?;
    Ok(Input { text, is_graph: true, origin: Some((name(path), 1)), unreadable: None })
}

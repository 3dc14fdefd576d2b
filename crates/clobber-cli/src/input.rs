//! The entries of a batch, from arguments and files.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};

use clobber_rules::{Entries, GraphPosition};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::args::{Source, Sources};
use crate::console;
use crate::failure::Failure;
use crate::schedule::QUEUE;

/// The most bytes in a graph's file.
const MAX_GRAPH_BYTES: u64 = 64 << 20;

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
    pub(crate) unreadable: Option<String>,
}

impl Input {
    pub(crate) fn argument(text: &str) -> Input {
        Input { text: crate::args::unshielded(text).into(), ..Input::default() }
    }

    /// A line of standard input.
    pub(crate) fn line(text: String, number: usize) -> Input {
        Input { text, origin: Some((name(Path::new("-")), number)), ..Input::default() }
    }

    fn unreadable(path: &Path, error: &io::Error) -> Input {
        let unreadable = Some(format!("cannot read {}: {error}", name(path)));
        Input { text: path.display().to_string(), unreadable, ..Input::default() }
    }

    /// What to call the entry: its text, or a graph's file.
    pub(crate) fn name(&self) -> &str {
        self.origin.as_ref().filter(|_| self.is_graph).map_or(&self.text, |origin| &origin.0)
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
    let mut all = entries(&sources.in_order, sources.diagram);
    let only = all.next().filter(|_| all.next().is_none());
    only.ok_or_else(|| Failure::bad(format!("{needy} takes exactly one position")))
}

pub(crate) fn queue_of(input: Input) -> Queue {
    let (sender, receiver) = sync_channel(1);
    let _ = sender.send((console::brief(input.name()), input));
    receiver
}

/// Every entry. Another thread reads the files, a little ahead.
pub(crate) fn read(sources: &Sources) -> Result<Queue, Failure> {
    let ((sender, receiver), all, diagram) =
        (sync_channel(QUEUE), sources.in_order.clone(), sources.diagram);
    let send = move || {
        entries(&all, diagram)
            .try_for_each(|input| sender.send((console::brief(input.name()), input)))
            .is_ok()
    };
    std::thread::Builder::new()
        .spawn(send)
        .map_err(|error| Failure::bad(format!("cannot start a thread: {error}")))?;
    Ok(receiver)
}

fn entries(sources: &[Source], diagram: bool) -> impl Iterator<Item = Input> + '_ {
    sources.iter().flat_map(move |source| -> Box<dyn Iterator<Item = Input>> {
        let input = match source {
            Source::Argument(text) => Input::argument(text),
            Source::Graph(path) => {
                graph(path).unwrap_or_else(|error| Input::unreadable(path, &error))
            }
            Source::File(path) => match open(path) {
                Ok(file) => return Box::new(lines(path, file, diagram)),
                Err(error) => Input::unreadable(path, &error),
            },
        };
        Box::new(std::iter::once(input))
    })
}

fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// The file as UTF-8, whichever encoding its byte-order mark names.
pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let file: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(DecodeReaderBytesBuilder::new().strip_bom(true).build(file))
}

fn lines(path: &Path, file: impl Read, diagram: bool) -> impl Iterator<Item = Input> {
    let mut has_warned = false;
    Entries::new(BufReader::new(file)).bare_lines_as_rows(diagram).map(move |entry| match entry {
        Ok(entry) => {
            if entry.could_be_row && !std::mem::replace(&mut has_warned, true) {
                let note = "lines of equal length are read as separate strips; --diagram reads them as rows";
                console::warn(&format!("note: {}, line {}: {note}", name(path), entry.line));
            }
            Input { text: entry.text, origin: Some((name(path), entry.line)), ..Input::default() }
        }
        Err(error) => Input::unreadable(path, &error),
    })
}

/// A graph's file, or where there is no such file, a graph by name.
fn graph(path: &Path) -> io::Result<Input> {
    if let Some(text) =
        path.to_str().filter(|text| GraphPosition::extent(text).is_some() && !path.exists())
    {
        return Ok(Input { text: text.into(), is_graph: true, ..Input::default() });
    }
    let mut bytes = Vec::new();
    if open(path)?.take(MAX_GRAPH_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_GRAPH_BYTES {
        return Err(io::Error::other(format!(
            "a graph's file has at most {MAX_GRAPH_BYTES} bytes"
        )));
    }
    let text = String::from_utf8_lossy(&bytes).into_owned();
    Ok(Input { text, is_graph: true, origin: Some((name(path), 1)), unreadable: None })
}

//! Tables of solved positions: ranges of boards, families, and all small positions.
//!
//! An entry that meets a limit does not end its table. What is unknown in it is `None`, and its
//! `error` says why.
//!
//! ```
//! use clobber::table::{Format, TableRequest, TableStyle};
//!
//! let mut request = TableRequest::family("(xxo)^n", 1..=3);
//! request.expect = Some("floor((n+1)/2) * ^".into());
//! let (mut style, mut csv) = (TableStyle::default(), Vec::new());
//! (style.format, style.columns) = (Format::Csv, vec!["n".into(), "value".into()]);
//! let summary = clobber::Session::default().write_table(&request, &style, &mut csv)?;
//! assert_eq!((summary.counterexample, &csv[..]), (None, &b"n,value\n1,^\n2,^\n3,^^\n"[..]));
//! # Ok::<(), clobber::Error>(())
//! ```

mod builder;
mod journal;
mod markup;
mod request;
mod sheet;

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::Receiver;

use clobber_rules::Layout;
use clobber_study::internal::new_table;
#[doc(no_inline)]
pub use clobber_study::{Entry, Table, Turn};

use crate::output::Old;
use crate::{Error, ErrorKind, Event, Input, OutputFile, Result, Session, Stop};
use builder::{Builder, Built};
use journal::Journal;
pub use request::TableRequest;
use request::{Item, Positions};
use sheet::Sheet;
pub use sheet::{Format, TableStyle};

/// After so many members of a family in a row have met the time limit, the rest are not tried.
const MAX_TIMEOUTS: u32 = 3;

const OUT_OF_TIME: ErrorKind = ErrorKind::Stopped(Stop::Time);

/// How the making of a table went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableSummary {
    /// The number of entries.
    pub entries: u64,
    /// Why some are unfinished: each kind of error once.
    pub errors: Vec<ErrorKind>,
    /// The least `n` at which the conjecture fails.
    pub counterexample: Option<u32>,
}

impl TableSummary {
    fn is_interrupted(&self) -> bool {
        self.errors.contains(&ErrorKind::Stopped(Stop::Interrupted))
    }
}

/// A table whose request has been checked, and whose checkpoint is open.
struct Run<'a> {
    request: &'a TableRequest,
    builder: Builder,
    keys: Vec<&'static str>,
    items: Receiver<Item>,
    journal: Option<Journal>,
    /// Empty unless the table is to be written.
    columns: Vec<String>,
}

impl Session {
    /// Makes a table in memory.
    pub fn table(&mut self, request: &TableRequest) -> Result<Table> {
        let mut table = self.table_head(request);
        let summary = self.table_entries(request, |entry| {
            table.entries.push(entry);
            Ok(())
        })?;
        table.counterexample = summary.counterexample;
        if summary.is_interrupted() { Err(Stop::Interrupted.into()) } else { Ok(table) }
    }

    /// The same table with no entries.
    pub fn table_head(&self, request: &TableRequest) -> Table {
        let (mut table, layout) = (new_table(self.rules()), self.settings.layout);
        table.layout = (layout != Layout::Checkerboard).then(|| layout.name().into());
        table.seed = if let Layout::Random { seed } = layout { Some(seed) } else { None };
        (table.family, table.expect) =
            (request.pattern().map(String::from), request.expect.clone());
        table
    }

    /// The entry that a table without values has for one position.
    pub fn table_entry(&mut self, input: impl Into<Input>) -> Entry {
        let item = Item { name: String::new(), input: input.into(), n: None };
        Builder::default().entry(self, &item, None).0
    }

    /// Hands the entries of a table to `take` in order, as they are found. An error from `take`
    /// ends the table.
    pub fn table_entries(
        &mut self,
        request: &TableRequest,
        mut take: impl FnMut(Entry) -> Result<()>,
    ) -> Result<TableSummary> {
        Run::new(self, request, None)?.fill(self, &mut take)
    }

    /// Writes a table as its entries are found.
    pub fn write_table(
        &mut self,
        request: &TableRequest,
        style: &TableStyle,
        mut out: impl Write,
    ) -> Result<TableSummary> {
        Run::new(self, request, Some(style))?.write(self, style.format, &mut out, &"the output")
    }

    /// The same to a file, without losing the results in an older one. An interrupted table leaves
    /// that file as it was, and goes beside it with `.partial` added to the name. A table with
    /// unfinished entries takes its place, and the old file is kept with `.old` added.
    pub fn save_table(
        &mut self,
        request: &TableRequest,
        style: &TableStyle,
        file: &OutputFile,
    ) -> Result<TableSummary> {
        request.checkpoint.iter().try_for_each(|folder| file.check_outside(folder))?;
        let (run, name) = (Run::new(self, request, Some(style))?, file.path().display());
        let pending = file.begin().map_err(|error| Error::unwritable(&name, &error))?;
        let summary = run.write(self, style.format, &mut pending.file(), &name)?;
        let (old, note) = match (summary.is_interrupted(), summary.errors.is_empty()) {
            (true, _) => (Old::Untouched, "the unfinished table is in"),
            (_, false) => (Old::Kept, "some entries are unfinished, so the old file is kept as"),
            _ => (Old::Replaced, ""),
        };
        let beside = file.finish(pending, old).map_err(|error| Error::unwritable(&name, &error))?;
        if let Some(path) = beside {
            self.tell(Event::Note(&format!("{note} {}", path.display())));
        }
        Ok(summary)
    }
}

impl<'a> Run<'a> {
    fn new(
        session: &mut Session,
        request: &'a TableRequest,
        style: Option<&TableStyle>,
    ) -> Result<Run<'a>> {
        let (builder, items) = (Builder::new(session, request)?, request.items(session)?);
        let keys = builder.keys(session);
        let columns = style
            .map(|style| style.columns_of((&keys, &builder.spare_keys()), session.rules()))
            .transpose()?;
        let journal = request.checkpoint.as_ref().map(|path| Journal::open(path, session, request));
        Ok(Run {
            request,
            builder,
            keys,
            items,
            journal: journal.transpose()?,
            columns: columns.unwrap_or_default(),
        })
    }

    fn write(
        &self,
        session: &mut Session,
        format: Format,
        out: &mut dyn Write,
        name: &dyn Display,
    ) -> Result<TableSummary> {
        let unwritable = |error| Error::unwritable(name, &error);
        let head = session.table_head(self.request);
        let mut sheet = Sheet::new(out, (self.request, format), &head, self.columns.clone())
            .map_err(unwritable)?;
        let summary = self.fill(session, &mut |entry| {
            sheet.add(&sheet::object(&entry, &self.keys)).map_err(unwritable)
        })?;
        let tail =
            head.expect.iter().map(|_| ("counterexample".into(), summary.counterexample.into()));
        sheet.finish(&tail.collect()).map_err(unwritable)?;
        Ok(summary)
    }

    fn fill(
        &self,
        session: &mut Session,
        take: &mut dyn FnMut(Entry) -> Result<()>,
    ) -> Result<TableSummary> {
        let Run { request, builder, keys, journal, .. } = self;
        let (all_threads, observer) =
            (session.settings.limits.threads(), session.settings.observer.clone());
        // How many members in a row have met the time limit.
        let timeouts = AtomicU32::new(0);
        let build = |session: &mut Session, item: &Item| {
            if let Some(entry) = journal.as_ref().and_then(|journal| journal.entry(&item.name)) {
                return Built(entry, None);
            } else if timeouts.load(Relaxed) >= MAX_TIMEOUTS {
                let reason =
                    format!("not tried, since {MAX_TIMEOUTS} members in a row met the time limit");
                return builder.untried(session, item, Error::new(OUT_OF_TIME, reason));
            }
            let Some(journal) = journal else { return builder.entry(session, item, None) };
            // An entry that is tried beside others is quick, or else is started again.
            let may_be_long =
                session.settings.limits.threads() == all_threads && !request.is_bulk();
            let built =
                builder.entry(session, item, may_be_long.then(|| journal.checkpointer(&item.name)));
            if built.1.is_none() {
                journal.note(&item.name, sheet::object(&built.0, keys), !request.is_bulk());
            }
            built
        };
        let mut summary = TableSummary::default();
        let ended = session.run_in_order(&self.items, &build, &mut |item, Built(entry, error)| {
            let refuted =
                item.n.filter(|_| entry.holds == Some(false) && summary.counterexample.is_none());
            let refutation = refuted.map(|n| builder::refutation(n, &item.input.label(), &entry));
            take(entry)?;
            summary.entries += 1;
            let (before, label) = (timeouts.load(Relaxed), || item.input.label());
            let is_late = item.n.is_some() && error.as_ref().is_some_and(|error| error.kind() == OUT_OF_TIME);
            timeouts.store(if is_late || before >= MAX_TIMEOUTS { before + 1 } else { 0 }, Relaxed);
            if before == MAX_TIMEOUTS {
                let label = label();
                observer(Event::Note(&format!(
                    "{MAX_TIMEOUTS} members in a row met the time limit, so those from {label} on are not tried"
                )));
            }
            if let Some(error) = error.filter(|_| !summary.is_interrupted() && before < MAX_TIMEOUTS) {
                observer(Event::EntryFailed(&label(), &error));
                summary
                    .errors
                    .extend(Some(error.kind()).filter(|kind| !summary.errors.contains(kind)));
            }
            if let Some(text) = refutation {
                observer(Event::Counterexample(&text));
                summary.counterexample = refuted;
            }
            // The boards of a range are all listed, even those that were never begun.
            let is_over =
                summary.is_interrupted() && !matches!(request.positions, Positions::Boards { .. });
            Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        journal.iter().for_each(Journal::flush);
        ended.map(|()| summary)
    }
}

//! Saving a search as it goes. `docs/formats.md` describes the files.

mod facts;
mod folder;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clobber_values::{Stop, Store};
use serde::{Deserialize, Serialize};

use crate::files::{self, FileError};
use crate::table::Table;
pub use folder::Folder;

/// The least and the most time between two saves.
const INTERVALS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(600)];

/// Within those bounds, work that is repeated takes about one part in this many of the time.
const TIME_A_SAVE: u32 = 25;

/// A save holds one result for so many nodes, within bounds. The small proofs that it leaves out
/// are soon found again.
const NODES_A_FACT: u64 = 8;
const FACTS: [u64; 2] = [1 << 18, 1 << 26];

/// When to do a chore again, so that it takes little of the time.
#[derive(Clone, Copy, Debug)]
pub struct Alarm(Instant);

impl Alarm {
    /// For a chore that began at `start` and has just ended.
    pub fn after(start: Instant) -> Alarm {
        Alarm(Instant::now() + (TIME_A_SAVE * start.elapsed()).clamp(INTERVALS[0], INTERVALS[1]))
    }

    /// Whether it is time.
    pub fn is_due(self) -> bool {
        Instant::now() >= self.0
    }
}

/// What some work has cost.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Effort {
    pub nodes: u64,
    pub milliseconds: u64,
}

impl Effort {
    pub(crate) fn plus(self, other: Effort) -> Effort {
        Effort {
            nodes: self.nodes.saturating_add(other.nodes),
            milliseconds: self.milliseconds.saturating_add(other.milliseconds),
        }
    }

    /// The time.
    pub fn seconds(self) -> f64 {
        self.milliseconds as f64 / 1e3
    }
}

/// Keeps the results of one search in one file.
pub struct Keeper {
    path: PathBuf,
    subject: String,
    /// Is told of a save that fails. The search goes on, and the file stays as it was.
    warn: fn(&FileError),
    /// Is asked often whether the search should end.
    pub(crate) is_moot: Box<dyn FnMut() -> bool + Send>,
    earlier: Effort,
    /// The time and the search's nodes when this keeper took over.
    start: (Instant, u64),
    /// The search's nodes at the last save.
    saved_at: u64,
    alarm: Alarm,
    is_failing: bool,
}

impl Keeper {
    /// The caller holds the lock that covers the file.
    pub(crate) fn new(path: PathBuf, subject: String, warn: fn(&FileError)) -> Keeper {
        files::sweep_drafts(&path);
        let (now, is_moot) = (Instant::now(), Box::new(|| false));
        let (earlier, alarm) = (Effort::default(), Alarm::after(now));
        Keeper {
            path,
            subject,
            warn,
            is_moot,
            earlier,
            start: (now, 0),
            saved_at: 0,
            alarm,
            is_failing: false,
        }
    }

    /// Puts the file's results, if there is a file, into a table. Gives their number, and their cost.
    pub(crate) fn restore(
        &mut self,
        table: &mut Table,
        make_room: impl FnOnce(&mut Table, u64),
        store: Option<&mut Store>,
        nodes: u64,
    ) -> Result<(u64, Effort), FileError> {
        let (count, earlier) = facts::read(&self.path, &self.subject, table, make_room, store)?;
        let now = Instant::now();
        (self.earlier, self.start, self.saved_at, self.alarm) =
            (earlier, (now, nodes), nodes, Alarm::after(now));
        Ok((count, earlier))
    }

    pub(crate) fn save(
        &mut self,
        table: &Table,
        store: Option<&mut Store>,
        nodes: u64,
    ) -> Result<(), FileError> {
        if nodes != self.saved_at {
            let milliseconds = self.start.0.elapsed().as_millis() as u64;
            let effort = self.earlier.plus(Effort { nodes: nodes - self.start.1, milliseconds });
            let count = (effort.nodes / NODES_A_FACT).clamp(FACTS[0], FACTS[1]);
            files::replace(&self.path, |out| {
                facts::write(out, (&self.subject, effort), table, count, store)
            })?;
            self.saved_at = nodes;
        }
        Ok(())
    }

    /// Saves, if it is time.
    pub(crate) fn tend(
        &mut self,
        table: &Table,
        store: Option<&mut Store>,
        nodes: u64,
    ) -> Result<(), Stop> {
        if self.alarm.is_due() {
            let start = Instant::now();
            let saved = self.save(table, store, nodes);
            if let (Err(error), false) = (&saved, self.is_failing) {
                (self.warn)(error);
            }
            (self.alarm, self.is_failing) = (Alarm::after(start), saved.is_err());
        }
        if (self.is_moot)() { Err(Stop::Interrupted) } else { Ok(()) }
    }
}

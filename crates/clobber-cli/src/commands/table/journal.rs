//! The checkpoint of a table: its finished entries, and the search of the one in hand.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use clobber_rules::Position;
use clobber_solver::internal::{Alarm, Folder, Keeper};
use serde_json::Value as Json;

use super::Object;
use crate::args::{TableArguments, name};
use crate::console;
use crate::failure::Failure;

pub(super) struct Journal {
    folder: Folder,
    pages: Mutex<Pages>,
}

struct Pages {
    /// Each finished entry, under its size.
    entries: Object,
    /// The sizes of those that are not yet on the disk.
    unsaved: Vec<String>,
    alarm: Alarm,
}

fn size(position: &Position) -> String {
    format!("{}x{}", position.rows(), position.columns())
}

impl Journal {
    /// The range of boards and the format may differ from run to run.
    pub(super) fn open(path: &Path, arguments: &TableArguments) -> Result<Journal, Failure> {
        let TableArguments { values, margin, expanded, setting, .. } = arguments;
        let kind = match (values, expanded) {
            (false, _) => "outcomes",
            (true, false) => "values",
            (true, true) => "expanded values",
        };
        let (rules, layout) = (setting.subject(*margin), name(setting.layout));
        let subject = format!("table of {kind}, {rules}, layout {layout}, seed {}", setting.seed);
        let (folder, entries) = Folder::open(path, &subject)?;
        let pages = Pages { entries, unsaved: Vec::new(), alarm: Alarm::after(Instant::now()) };
        Ok(Journal { folder, pages: Mutex::new(pages) })
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn entry(&self, position: &Position) -> Option<Object> {
        self.pages().entries.get(&size(position))?.as_object().cloned()
    }

    pub(super) fn keeper(&self, position: &Position) -> Keeper {
        self.folder.keeper(&size(position), console::warn_unsaved)
    }

    /// Entries that are lost in a crash took a second or so in all.
    pub(super) fn note(&self, position: &Position, entry: &Object) {
        let mut pages = self.pages();
        pages.entries.insert(size(position), Json::Object(entry.clone()));
        pages.unsaved.push(size(position));
        if pages.alarm.is_due() {
            drop(pages);
            self.flush();
        }
    }

    pub(super) fn flush(&self) {
        let (mut pages, start) = (self.pages(), Instant::now());
        if !pages.unsaved.is_empty()
            && self.folder.leave_notes(&pages.entries).inspect_err(console::warn_unsaved).is_ok()
        {
            pages.unsaved.drain(..).for_each(|size| self.folder.forget(&size));
        }
        pages.alarm = Alarm::after(start);
    }
}

//! The checkpoint of a table: its finished entries, and the search of the one in hand.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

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
    /// Each finished entry, under its name.
    entries: Object,
    /// The names of those that are not yet on the disk.
    unsaved: Vec<String>,
    alarm: Alarm,
}

impl Journal {
    /// The range and the format may differ from run to run.
    pub(super) fn open(path: &Path, arguments: &TableArguments) -> Result<Journal, Failure> {
        let TableArguments { family, expect, values, margin, expanded, setting, .. } = arguments;
        let kind = match (values, expanded) {
            (false, true) if expect.is_some() => "expanded outcomes",
            (false, _) => "outcomes",
            (true, false) => "values",
            (true, true) => "expanded values",
        };
        let (rules, layout) = (setting.subject(*margin), name(setting.layout));
        let mut subject =
            format!("table of {kind}, {rules}, layout {layout}, seed {}", setting.seed);
        for (label, text) in [("family", family), ("expect", expect)] {
            subject.extend(text.iter().map(|text| format!(", {label} {text}")));
        }
        let (folder, entries) = Folder::open(path, &subject)?;
        let pages = Pages { entries, unsaved: Vec::new(), alarm: Alarm::after(Instant::now()) };
        Ok(Journal { folder, pages: Mutex::new(pages) })
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn entry(&self, name: &str) -> Option<Object> {
        self.pages().entries.get(name)?.as_object().cloned()
    }

    pub(super) fn keeper(&self, name: &str) -> Keeper {
        self.folder.keeper(name, console::warn_unsaved)
    }

    /// Entries that are lost in a crash took a second or so in all.
    pub(super) fn note(&self, name: &str, entry: &Object) {
        let mut pages = self.pages();
        pages.entries.insert(name.into(), Json::Object(entry.clone()));
        pages.unsaved.push(name.into());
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
            pages.unsaved.drain(..).for_each(|name| self.folder.forget(&name));
        }
        pages.alarm = Alarm::after(start);
    }
}

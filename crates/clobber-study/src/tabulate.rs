//! Making a table from a program.

use clobber_values::{Notation, Position, Rules, Stop};
use serde_json::Value as Json;

use crate::{Entry, Table, Workbench};

impl Table {
    /// A table with no entries.
    ///
    /// ```
    /// use clobber_study::{Position, Rules, Table, Workbench};
    ///
    /// let (mut table, mut workbench) = (Table::new(Rules::CLOBBER), Workbench::new(Rules::CLOBBER));
    /// for columns in 1..=4 {
    ///     table.entries.push(workbench.valued_entry(&Position::checkerboard(2, columns)?));
    /// }
    /// assert_eq!(Table::from_json(&table.to_json())?.entries[2].value.as_deref(), Some("0"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(rules: Rules) -> Table {
        Table {
            format: Table::FORMAT.into(),
            version: Table::VERSION,
            rules: if rules.is_cannibal() { "cannibal" } else { "clobber" }.into(),
            impartial: rules.is_impartial(),
            reach: rules.reach().to_string(),
            layout: None,
            seed: None,
            family: None,
            expect: None,
            entries: Vec::new(),
            counterexample: None,
        }
    }

    /// The document, on one line. A key that no entry fills is left out, except for `outcome`.
    pub fn to_json(&self) -> String {
        let mut document = serde_json::to_value(self).expect("every key is a string");
        if let Json::Array(entries) = &mut document["entries"] {
            let objects = entries.iter().filter_map(Json::as_object).flatten();
            let filled: std::collections::BTreeSet<String> =
                objects.filter(|field| !field.1.is_null()).map(|field| field.0.clone()).collect();
            for entry in entries.iter_mut().filter_map(Json::as_object_mut) {
                entry.retain(|key, value| match &**key {
                    "error" => !value.is_null(),
                    key => key == "outcome" || filled.contains(key),
                });
            }
        }
        if let Json::Object(keys) = &mut document {
            keys.retain(|_, value| !value.is_null());
        }
        document.to_string()
    }
}

impl Workbench {
    /// A table's entry with the outcome, by search. At a limit, it holds an `error` instead.
    pub fn solved_entry(&mut self, position: &Position) -> Entry {
        entry(position, |entry| {
            let mut search = self.solver.search(position)?;
            entry.outcome = Some(search.outcome()?.to_string());
            entry.nim_value = search.nim_value()?;
            Ok(())
        })
    }

    /// The same by the value, which it holds too, with what follows from that.
    pub fn valued_entry(&mut self, position: &Position) -> Entry {
        entry(position, |entry| {
            let (rules, value) = (self.valuer.rules(), self.valuer.value(position)?);
            let store = self.store();
            entry.outcome = Some(store.outcome(value).to_string());
            entry.nim_value = store.as_nimber(value).filter(|_| rules.is_impartial());
            entry.value = Some(store.format(value, Notation::Standard)?);
            if let Some(weight) = store.atomic_weight(value)? {
                entry.atomic_weight = Some(store.format(weight, Notation::Standard)?);
            }
            if rules.is_cannibal() {
                entry.mean = Some(store.mean(value)?.to_string());
                entry.temperature = Some(store.temperature(value)?.to_string());
            }
            Ok(())
        })
    }
}

fn entry(position: &Position, fill: impl FnOnce(&mut Entry) -> Result<(), Stop>) -> Entry {
    let mut entry = Entry {
        position: position.to_string(),
        rows: position.rows().try_into().ok(),
        columns: position.columns().try_into().ok(),
        ..Entry::default()
    };
    entry.error = fill(&mut entry).err().map(|stop| stop.to_string());
    entry
}

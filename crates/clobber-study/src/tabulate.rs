//! Filling the entries of a table. Every table is made by these steps.

use clobber_rules::RuleSet;
use clobber_solver::internal::{AnySearch, Verdict};
use clobber_values::{Notation, Outcome, Play, Player, Position, Rules, Stop, Store, Sum, Valuer};
use serde_json::Value as Json;

use crate::plan::{Inquiry, Known, Want, Wanted};
use crate::{Entry, Table, Turn, Workbench};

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
        new_table(rules.into())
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
        self.entry(position, |workbench, entry| {
            let mut search = workbench.solver.search(position)?;
            fill_from_search(entry, &mut search, &position.into(), workbench.store())
        })
    }

    /// The same by the value, which it holds too, with what follows from that.
    pub fn valued_entry(&mut self, position: &Position) -> Entry {
        self.entry(position, |workbench, entry| {
            let mut inquiry = Inquiry::new(&position.into(), workbench.valuer.rules());
            let found = inquiry
                .find(workbench, Wanted { value: Want::Yes, weight: Want::Yes, ..Wanted::OUTCOME });
            fill_from_known(entry, inquiry.whole(), &mut workbench.valuer, Some(Notation::Standard))
                .and(found)
        })
    }

    fn entry(
        &mut self,
        position: &Position,
        fill: impl FnOnce(&mut Workbench, &mut Entry) -> Result<(), Stop>,
    ) -> Entry {
        let mut entry = new_entry(position.to_string(), Some(position));
        entry.error = fill(self, &mut entry).err().map(|stop| stop.to_string());
        entry
    }
}

/// A table with no entries, under any rule set.
pub fn new_table(rules: RuleSet) -> Table {
    Table {
        format: Table::FORMAT.into(),
        version: Table::VERSION,
        rules: rules.name().into(),
        impartial: rules.is_impartial(),
        misere: rules.is_misere(),
        reach: rules.movement().reach().to_string(),
        layout: None,
        seed: None,
        family: None,
        expect: None,
        entries: Vec::new(),
        counterexample: None,
        counterexample_m: None,
    }
}

/// An entry with no results yet. It has a size if the position is one board.
pub fn new_entry(position: String, board: Option<&Position>) -> Entry {
    let side = |side: fn(&Position) -> usize| side(board?).try_into().ok();
    Entry {
        position,
        rows: side(Position::rows),
        columns: side(Position::columns),
        ..Entry::default()
    }
}

/// Fills in what a search of `sum` finds: the outcome and the nim value, or each player's score.
pub fn fill_from_search(
    entry: &mut Entry,
    search: &mut dyn AnySearch,
    sum: &Sum,
    store: &mut Store,
) -> Result<(), Stop> {
    entry.nim_value = search.nim_value()?;
    let mut winners = Vec::new();
    for (player, turn) in Player::BOTH.into_iter().zip([&mut entry.x_first, &mut entry.o_first]) {
        let Verdict { wins, margin, score, play, .. } = search.verdict(player)?;
        if margin.is_some() || score.is_some() {
            let first_move =
                play.map(|play| play.format(sum, store, Notation::Standard)).transpose()?;
            *turn = Some(Turn { wins, margin, score, stones_left: None, line: None, first_move });
        }
        winners.extend(wins);
    }
    if let [left, right] = winners[..] {
        entry.outcome = Some(Outcome::from_first_moves(left, right).to_string());
    }
    Ok(())
}

/// The names of the moves in a line of solitaire.
pub fn line_names(line: &[Play], sum: &Sum) -> Vec<String> {
    let store = &mut Store::new();
    // Only the name of a move in a value can meet a limit.
    line.iter().flat_map(|play| play.format(sum, store, Notation::Standard)).collect()
}

/// Fills in what a search of solitaire finds; or at a limit, its best line and its bound.
pub fn fill_from_solitaire(
    entry: &mut Entry,
    search: &mut dyn AnySearch,
    sum: &Sum,
    has_turns: bool,
) -> Result<(), Stop> {
    let starters = &Player::BOTH[..1 + usize::from(has_turns)];
    let solved = starters.iter().try_for_each(|&first| search.verdict(first).map(drop));
    let found = Vec::from_iter(starters.iter().map(|&first| search.so_far(first)));
    for (one, turn) in found.iter().zip([&mut entry.x_first, &mut entry.o_first]) {
        *turn = one.as_ref().filter(|one| has_turns && one.is_exact()).map(|one| {
            let (stones_left, line) = (Some(one.stones_left), line_names(&one.line, sum));
            let first_move = line.first().cloned();
            Turn {
                wins: None,
                margin: None,
                score: None,
                stones_left,
                line: Some(line),
                first_move,
            }
        });
    }
    let lower_bound = found.iter().map(|one| Some(one.as_ref()?.lower_bound)).min().flatten();
    let Some(best) = found.iter().flatten().min_by_key(|one| one.stones_left) else {
        return solved;
    };
    let (stones_left, line) = (Some(best.stones_left), Some(line_names(&best.line, sum)));
    if stones_left == lower_bound {
        (entry.stones_left, entry.line) = (stones_left, line.filter(|_| !has_turns));
    } else {
        (entry.best_stones_left, entry.best_line) = (stones_left, line);
        entry.lower_bound = lower_bound;
    }
    solved
}

/// Fills in the outcome and the nim value, as far as they are known. With a notation, it also writes
/// the value and all that goes with it.
pub fn fill_from_known(
    entry: &mut Entry,
    known: &Known,
    valuer: &mut Valuer,
    notation: Option<Notation>,
) -> Result<(), Stop> {
    let (rules, store) = (valuer.rules(), valuer.store());
    entry.outcome = known.outcome().map(|outcome| outcome.to_string()).or(entry.outcome.take());
    entry.nim_value =
        known.value.and_then(|value| store.as_nimber(value)).filter(|_| rules.is_impartial());
    let Some(notation) = notation else { return Ok(()) };
    entry.atomic_weight = known.weight.map(|weight| store.format(weight, notation)).transpose()?;
    let Some(value) = known.value else { return Ok(()) };
    entry.value = Some(store.format(value, notation)?);
    if rules.is_cannibal() {
        entry.mean = Some(store.mean(value)?.to_string());
        entry.temperature = Some(store.temperature(value)?.to_string());
    }
    Ok(())
}

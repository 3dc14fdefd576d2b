//! The positions of a table, and what is asked of each.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use clobber_rules::Position;
use clobber_study::{Family, all_positions};
use clobber_values::Store;

use crate::batch::{self, ahead};
use crate::census::check_listable;
use crate::{Error, Input, Result, Session};

/// The most boards, or members of a family, in one table.
const MAX_ENTRIES: usize = 10_000;

/// A table to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableRequest {
    pub(super) positions: Positions,
    /// Whether to add each position's value and atomic weight.
    pub values: bool,
    /// Whether to add each position's atomic weight, which reaches further than its value.
    pub weights: bool,
    /// Whether to add each position's tightest bounds.
    pub bounds: bool,
    /// A conjecture to test on a family. It is an expression in `n` that gives each member's value
    /// or outcome, or a relation in the member's value `g`.
    pub expect: Option<String>,
    /// A folder to save the work to as it goes, and to resume it from.
    pub checkpoint: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub(super) enum Positions {
    Boards { rows: RangeInclusive<usize>, columns: RangeInclusive<usize> },
    Family { pattern: String, n: RangeInclusive<u32> },
    All { rows: usize, columns: usize },
}

/// One position of a table.
pub(super) struct Item {
    /// What a checkpoint calls it.
    pub(super) name: String,
    pub(super) input: Input,
    /// Its place in a family.
    pub(super) n: Option<u32>,
}

impl Item {
    fn of_text(text: String) -> Item {
        Item { input: Input::from(&text), name: text, n: None }
    }
}

impl batch::Item for Item {
    fn label(&self) -> String {
        self.input.label()
    }
}

impl TableRequest {
    fn of(positions: Positions) -> TableRequest {
        TableRequest {
            positions,
            values: false,
            weights: false,
            bounds: false,
            expect: None,
            checkpoint: None,
        }
    }

    /// The full boards of these sizes, by rows and then by columns.
    pub fn boards(rows: RangeInclusive<usize>, columns: RangeInclusive<usize>) -> TableRequest {
        TableRequest::of(Positions::Boards { rows, columns })
    }

    /// The members of a family: a position with `n` in its powers or sides, such as `(xo)^n` or
    /// `2xn`.
    pub fn family(pattern: &str, n: RangeInclusive<u32>) -> TableRequest {
        TableRequest::of(Positions::Family { pattern: pattern.into(), n })
    }

    /// Every connected position that fits a board, once up to shifts, turns and reflections.
    pub fn all(rows: usize, columns: usize) -> TableRequest {
        TableRequest::of(Positions::All { rows, columns })
    }

    pub(super) fn pattern(&self) -> Option<&str> {
        if let Positions::Family { pattern, .. } = &self.positions { Some(pattern) } else { None }
    }

    /// Whether its entries are many and quick, rather than few and perhaps slow.
    pub(super) fn is_bulk(&self) -> bool {
        matches!(self.positions, Positions::All { .. })
    }

    /// Every item. Another thread lists them, a little ahead.
    pub(super) fn items(&self, session: &Session) -> Result<Receiver<Item>> {
        let listed: Vec<Item> = match &self.positions {
            Positions::Boards { rows, columns } => boards(rows, columns)?,
            Positions::Family { pattern, n } => members(pattern, n, session)?,
            &Positions::All { rows, columns } => {
                check_listable(rows, columns)?;
                let all = all_positions(rows, columns, session.rules().movement());
                return ahead(|send| _ = all.map(|one| Item::of_text(one.to_string())).all(send));
            }
        };
        ahead(|send| _ = listed.into_iter().all(send))
    }
}

fn boards(rows: &RangeInclusive<usize>, columns: &RangeInclusive<usize>) -> Result<Vec<Item>> {
    if *rows.start() == 0 || *columns.start() == 0 {
        return Err(Error::invalid("the rows and the columns start at 1"));
    }
    Position::checkerboard(*rows.end(), *columns.end())?;
    if rows.clone().count() * columns.clone().count() > MAX_ENTRIES {
        return Err(Error::invalid(format!("a table has at most {MAX_ENTRIES} boards")));
    }
    let sizes = rows
        .clone()
        .flat_map(|rows| columns.clone().map(move |columns| format!("{rows}x{columns}")));
    Ok(sizes.map(Item::of_text).collect())
}

fn members(pattern: &str, range: &RangeInclusive<u32>, session: &Session) -> Result<Vec<Item>> {
    if range.clone().nth(MAX_ENTRIES).is_some() {
        return Err(Error::invalid(format!("a table has at most {MAX_ENTRIES} members")));
    }
    let member = |n: u32| {
        let text = Family::new(pattern)
            .text(n)
            .map_err(|error| Input::from(pattern).locate(error.into()))?;
        Ok(Item { name: format!("n-{n}"), n: Some(n), input: text.into() })
    };
    let members: Vec<Item> = range.clone().map(member).collect::<Result<_>>()?;
    // A faulty pattern nearly always fails at one end of its range, so those are read before any
    // work.
    for Item { input, .. } in members.first().into_iter().chain(members.last()) {
        let read = session.settings.parse(input, &mut Store::with_limits(session.limits()));
        read.map_err(|error| input.locate(error))?;
    }
    Ok(members)
}

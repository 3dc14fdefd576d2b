//! Rows of cells, with powers and tower heights.

use super::diagram::{self, Line};
use super::error::{Fault, ParsePositionError};
use super::{cell, offset_in};
use crate::{Player, Position, SizeError};

type Result<T> = std::result::Result<T, ParsePositionError>;

/// A square's owner and height.
type Tower = (Option<Player>, u16);

/// A board as it was written out.
pub(crate) struct Rows {
    pub(crate) position: Position,
    /// In reading order; 0 on an empty square.
    pub(crate) heights: Vec<u16>,
}

impl Rows {
    /// Reads the rows of `text`. Digits after a stone are its height if `towers`, else a fault.
    pub(crate) fn read(text: &str, towers: bool) -> Result<Rows> {
        let mut reader = Reader { text, towers, squares: Vec::new(), rows: 0, columns: 0 };
        let body = unwrapped(text);
        if body.trim().contains('\n') {
            reader.diagram(body)?;
        } else if let Some(Line::Row(row)) = diagram::classify(body) {
            reader.row(row.cells)?;
        } else {
            reader.line(body)?;
        }
        let mut owners = reader.squares.iter().map(|square| square.0);
        let position = Position::from_fn(reader.rows, reader.columns, |_| owners.next().flatten())
            .map_err(|error| ParsePositionError::new(0, Fault::Size(error)))?;
        Ok(Rows { position, heights: reader.squares.iter().map(|square| square.1).collect() })
    }
}

/// The text inside CGSuite's `Clobber("…")`, or all of it.
fn unwrapped(text: &str) -> &str {
    let inside = || {
        let call = text.trim();
        let call = call.strip_prefix("game.grid.").unwrap_or(call).strip_prefix("Clobber")?;
        let argument = call.trim_start().strip_prefix('(')?.strip_suffix(')')?;
        argument.trim().strip_prefix('"')?.strip_suffix('"')
    };
    inside().unwrap_or(text)
}

struct Reader<'a> {
    /// Every slice that the methods take is a slice of this.
    text: &'a str,
    towers: bool,
    squares: Vec<Tower>,
    /// The rows finished so far.
    rows: usize,
    columns: usize,
}

impl Reader<'_> {
    fn fail<T>(&self, at: &str, fault: Fault) -> Result<T> {
        Err(ParsePositionError::new(offset_in(self.text, at), fault))
    }

    /// Reads several lines, and checks their labels against what was read.
    fn diagram(&mut self, body: &str) -> Result<()> {
        let (mut ranks, mut files) = (Vec::new(), Vec::new());
        for line in body.lines().filter(|line| !diagram::is_blank(line)) {
            match diagram::classify(line) {
                Some(Line::Files(labels)) => files.push((line, labels)),
                Some(Line::Row(row)) => {
                    ranks.extend(row.rank.map(|rank| (line, self.rows, rank)));
                    self.row(row.cells)?;
                }
                None => self.line(diagram::without_rank(line))?,
            }
        }
        let counts_up = ranks.first().is_some_and(|&(_, row, rank)| rank == row + 1);
        for (line, row, rank) in ranks {
            if rank != if counts_up { row + 1 } else { self.rows - row } {
                return self.fail(line, Fault::RankLabel { row: row + 1 });
            }
        }
        match files.into_iter().find(|&(_, labels)| labels != self.columns) {
            Some((line, labels)) => {
                self.fail(line, Fault::FileLabels { labels, columns: self.columns })
            }
            None => Ok(()),
        }
    }

    fn line(&mut self, line: &str) -> Result<()> {
        line.split(['|', '/']).try_for_each(|row| self.row(row))
    }

    fn row(&mut self, row: &str) -> Result<()> {
        let start = self.squares.len();
        if diagram::has_fields(row) {
            row.split(diagram::SEPARATORS).try_for_each(|field| self.field(field))?;
        } else {
            self.cells(row)?;
        }
        let found = self.squares.len() - start;
        self.rows += 1;
        if found == 0 {
            return self.fail(row, Fault::EmptyRow { row: self.rows });
        }
        if self.rows == 1 {
            self.columns = found;
        } else if found != self.columns {
            return self
                .fail(row, Fault::UnevenRow { row: self.rows, found, expected: self.columns });
        }
        Ok(())
    }

    /// The column, from 1, that the next cell will take.
    fn column(&self) -> usize {
        self.squares.len() - self.rows * self.columns + 1
    }

    fn field(&mut self, field: &str) -> Result<()> {
        let column = self.column();
        self.cells(diagram::unquoted(field))?;
        match self.column() - column {
            0 => self.push((None, 0), field),
            1 => Ok(()),
            _ => self.fail(field, Fault::CrowdedField { row: self.rows + 1, column }),
        }
    }

    fn cells(&mut self, mut rest: &str) -> Result<()> {
        let mut open: Vec<(&str, usize)> = Vec::new();
        // Where the cell or group that a power would repeat starts.
        let mut base: Option<usize> = None;
        while let Some(symbol) = rest.chars().next() {
            let here = rest;
            rest = &rest[symbol.len_utf8()..];
            match (symbol, cell(symbol)) {
                (_, Some(owner)) => {
                    base = Some(self.squares.len());
                    let height = self.height(owner, &mut rest)?;
                    self.push((owner, height), here)?;
                }
                ('(', _) => {
                    open.push((here, self.squares.len()));
                    base = None;
                }
                (')', _) => match open.pop() {
                    Some((_, start)) => base = Some(start),
                    None => return self.fail(here, Fault::Unbalanced),
                },
                ('^', _) => match (base.take(), number(&mut rest)) {
                    (Some(start), Some(count)) => self.repeat(start, count, here)?,
                    _ => return self.fail(here, Fault::Power),
                },
                _ if symbol.is_whitespace() => {}
                _ => {
                    let (row, column) = (self.rows + 1, self.column());
                    return self.fail(here, Fault::UnknownCell { row, column, found: symbol });
                }
            }
        }
        open.pop().map_or(Ok(()), |(at, _)| self.fail(at, Fault::Unbalanced))
    }

    fn height(&self, owner: Option<Player>, rest: &mut &str) -> Result<u16> {
        if owner.is_none() || !self.towers {
            return Ok(u16::from(owner.is_some()));
        }
        let here = *rest;
        match u16::try_from(number(rest).unwrap_or(1)) {
            Ok(height) if height > 0 => Ok(height),
            _ => self.fail(here, Fault::Height),
        }
    }

    fn push(&mut self, tower: Tower, at: &str) -> Result<()> {
        if self.squares.len() == Position::MAX_SQUARES {
            return self.fail(at, Fault::Size(SizeError::TooLarge));
        }
        self.squares.push(tower);
        Ok(())
    }

    /// Makes the squares from `start` on stand `count` times.
    fn repeat(&mut self, start: usize, count: usize, at: &str) -> Result<()> {
        let length = self.squares.len() - start;
        let end = length.saturating_mul(count).saturating_add(start);
        if end > Position::MAX_SQUARES {
            return self.fail(at, Fault::Size(SizeError::TooLarge));
        }
        self.squares.truncate(end);
        while self.squares.len() < end {
            self.squares.extend_from_within(start..start + length);
        }
        Ok(())
    }
}

/// Takes the digits from the front of `rest`. A number too large to hold saturates.
fn number(rest: &mut &str) -> Option<usize> {
    let tail = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &rest[..rest.len() - tail.len()];
    *rest = tail;
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
}

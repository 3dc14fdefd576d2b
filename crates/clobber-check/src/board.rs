//! Stones on a grid: which ones touch, and which arrangements are alike.

use std::cmp::Ordering;

use smallvec::SmallVec;

/// The most squares on a board, counting one more for each row.
const MAX_SQUARES: usize = 128;

/// The most stones in a position. So it has at most 127 components, and recursion is shallow.
pub(crate) const MAX_STONES: u32 = 255;

/// Stones on a grid. The square in `row` and `column`, from the top left, is bit
/// `row * stride + column`. The last column is always empty, so that rows do not touch at their ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Board {
    pub(crate) stride: u32,
    pub(crate) x: u128,
    pub(crate) o: u128,
}

/// A position is the sum of its boards.
pub(crate) type Boards = SmallVec<[Board; 2]>;

/// The squares of a set, ascending.
pub(crate) fn squares(mut set: u128) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(square)
    })
}

impl Board {
    /// `None` unless the board fits, and each stone has a square of its own.
    pub(crate) fn new(rows: usize, columns: usize, x: u128, o: u128) -> Option<Board> {
        if rows == 0 || columns == 0 || rows.checked_mul(columns.checked_add(1)?)? > MAX_SQUARES {
            return None;
        }
        let all = (0..rows).fold(0, |all, row| all | ((1 << columns) - 1) << (row * (columns + 1)));
        (x & o == 0 && (x | o) & !all == 0).then_some(Board { stride: columns as u32 + 1, x, o })
    }

    pub(crate) fn occupied(self) -> u128 {
        self.x | self.o
    }

    pub(crate) fn stones(self) -> u32 {
        self.occupied().count_ones()
    }

    /// The negative of the game.
    pub(crate) fn swapped(self) -> Board {
        Board { x: self.o, o: self.x, ..self }
    }

    /// `set` moved one square in each of the four directions.
    fn steps(self, set: u128) -> [u128; 4] {
        [set << 1, set >> 1, set.unbounded_shl(self.stride), set.unbounded_shr(self.stride)]
    }

    pub(crate) fn around(self, set: u128) -> u128 {
        self.steps(set).into_iter().fold(0, |all, step| all | step)
    }

    /// The board after the stone on `from` has taken the one on `to`.
    pub(crate) fn after(self, (from, to): (u32, u32)) -> Board {
        let set = |set: u128| set & !(1 << from | 1 << to) | (set >> from & 1) << to;
        Board { x: set(self.x), o: set(self.o), ..self }
    }

    /// The connected groups, by their first squares.
    pub(crate) fn groups(self) -> impl Iterator<Item = Board> {
        let mut rest = self.occupied();
        std::iter::from_fn(move || {
            let (mut group, mut before) = (1 << squares(rest).next()?, 0);
            while group != before {
                (before, group) = (group, group | self.around(group) & rest);
            }
            rest ^= group;
            Some(Board { x: self.x & group, o: self.o & group, ..self })
        })
    }

    /// One arrangement for all the shifts, turns and reflections of a component. It lies on its
    /// long side, so it takes no more bits than it did.
    pub(crate) fn normal(self) -> Board {
        let (board, rows) = self.straightened().unwrap_or(self).cropped();
        let columns = board.stride - 1;
        let turned = || board.transposed(rows).least_reflection(columns);
        match rows.cmp(&columns) {
            Ordering::Less => board.least_reflection(rows),
            Ordering::Equal => board.least_reflection(rows).min(turned()),
            Ordering::Greater => turned(),
        }
    }

    /// A board with this stride, whose row `at` is `row(set, at)` for each colour's set.
    fn of_rows(self, rows: u32, stride: u32, row: impl Fn(u128, u32) -> u128) -> Board {
        let set = |set: u128| (0..rows).fold(0, |all, at| all | row(set, at) << (at * stride));
        Board { stride, x: set(self.x), o: set(self.o) }
    }

    fn row(self, set: u128, at: u32) -> u128 {
        set >> (at * self.stride) & u128::MAX >> (128 - self.stride)
    }

    /// The smallest rectangle around the stones, and its number of rows.
    fn cropped(self) -> (Board, u32) {
        let stones = self.occupied();
        let (top, bottom) = (stones.trailing_zeros() / self.stride, stones.ilog2() / self.stride);
        let columns = (top..=bottom).fold(0, |all, at| all | self.row(stones, at));
        let (left, rows) = (columns.trailing_zeros(), bottom - top + 1);
        let stride = columns.ilog2() - left + 2;
        (self.of_rows(rows, stride, |set, at| self.row(set, top + at) >> left), rows)
    }

    fn transposed(self, rows: u32) -> Board {
        let set = |set: u128| {
            let image = |at: u32| at % self.stride * (rows + 1) + at / self.stride;
            squares(set).fold(0, |all, at| all | 1 << image(at))
        };
        Board { stride: rows + 1, x: set(self.x), o: set(self.o) }
    }

    /// The least of a cropped board, its two reflections and its half turn.
    fn least_reflection(self, rows: u32) -> Board {
        let flipped = self.of_rows(rows, self.stride, |set, at| self.row(set, rows - 1 - at));
        let half_turn = |board: Board| {
            let set = |set: u128| set.reverse_bits() >> (129 - rows * self.stride);
            Board { x: set(board.x), o: set(board.o), ..board }
        };
        self.min(flipped).min(half_turn(self)).min(half_turn(flipped))
    }

    /// A component that is a path, as one row. Only which stones touch matters, so it is the same game.
    fn straightened(self) -> Option<Board> {
        let mut rest = self.occupied();
        let [a, b, c, d] = self.steps(rest);
        let has_fork = rest & (a & b & (c | d) | c & d & (a | b)) != 0;
        let ends = if has_fork { 0 } else { rest & (a ^ b ^ c ^ d) };
        let mut here = 1 << squares(ends).next()?;
        let mut row = Board { stride: self.stones() + 1, x: 0, o: 0 };
        for column in 0..self.stones() {
            *(if self.x & here != 0 { &mut row.x } else { &mut row.o }) |= 1 << column;
            rest ^= here;
            here = self.around(here) & rest;
        }
        Some(row)
    }
}

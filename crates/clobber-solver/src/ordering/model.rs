//! The network that rates positions.
//!
//! It adds up one row of weights for each stone's pattern, one for the number of stones and two
//! for the value beside them. The positive part of that sum, times a last row, is the promise.

use clobber_rules::board::{Bits, Stones};
use clobber_rules::{Reach, Rules};

use super::patterns::{Neighbourhoods, PATTERNS, near};
use crate::engine::Child;
use crate::games::Node;

/// The weights in a row.
pub(crate) const WIDTH: usize = 64;

/// Two numbers below [`SIDES`] that describe what stands beside the stones.
pub(crate) type SideRows = [usize; 2];

const SIDES: usize = 100;
const COUNTS: usize = 32;
const TOP: usize = 18;

/// The rows: patterns, sides, counts, and the last row.
pub(crate) const ROWS: usize = PATTERNS + 2 * SIDES + COUNTS + 1;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

impl Row {
    /// On a huge board a sum may wrap, which spoils only the order.
    #[inline(always)]
    fn add(&mut self, other: &Row) {
        for at in 0..WIDTH {
            self.0[at] = self.0[at].wrapping_add(other.0[at]);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, other: &Row) {
        for at in 0..WIDTH {
            self.0[at] = self.0[at].wrapping_sub(other.0[at]);
        }
    }
}

/// The rows for what is not a pattern.
#[inline(always)]
pub(crate) fn other_rows(stones: u32, side: SideRows) -> [usize; 3] {
    let count = (stones as usize).min(TOP + stones as usize % 2);
    [PATTERNS + side[0], PATTERNS + SIDES + side[1], PATTERNS + 2 * SIDES + count]
}

#[derive(Debug)]
pub(crate) struct Model {
    rows: Box<[Row; ROWS]>,
}

impl Model {
    /// The weights that the `train` example made for these rules.
    pub(super) fn shipped(rules: Rules) -> Option<Model> {
        if let Ok(path) = std::env::var("WEIGHTS") {
            return Model::from_bytes(&std::fs::read(path).unwrap());
        }
        Model::from_bytes(match (rules.reach(), rules.is_cannibal(), rules.is_impartial()) {
            (Reach::Orthogonal, false, false) => include_bytes!("../../weights/clobber.bin"),
            (Reach::Orthogonal, true, false) => include_bytes!("../../weights/cannibal.bin"),
            (Reach::Orthogonal, false, true) => include_bytes!("../../weights/impartial.bin"),
            _ => return None,
        })
    }

    /// Reads the rows in order, as little-endian 16-bit integers.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Model> {
        let (rows, []) = bytes.as_chunks::<{ 2 * WIDTH }>() else { return None };
        let row = |bytes: &[u8; 2 * WIDTH]| {
            Row(std::array::from_fn(|at| i16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]])))
        };
        Some(Model { rows: rows.iter().map(row).collect::<Box<[Row]>>().try_into().ok()? })
    }

    /// A child's sum is its parent's, less the patterns that changed, plus what they became.
    #[inline(always)]
    pub(super) fn rate<B: Bits>(
        &self,
        around: &mut Neighbourhoods,
        stride: usize,
        before: Stones<B>,
        children: &mut [Child<Node<B>>],
        mut side_rows: impl FnMut(u32) -> SideRows,
    ) {
        around.read(before, stride);
        let mut whole = Row([0; WIDTH]);
        for square in before.occupied().ones() {
            whole.add(&self.rows[around.pattern(square)]);
        }
        for Child { node, promise } in children {
            let (stones, mut sum) = (node.stones, whole);
            let occupied = stones.occupied();
            let gone = before.occupied() ^ occupied;
            // One stone at most has changed colour. Of those that are gone, only the one that
            // moved can have touched a stone that is left.
            let turned = (before.own ^ stones.own) & occupied;
            let lifted =
                gone & (occupied << 1 | occupied >> 1 | occupied << stride | occupied >> stride);
            let changed = near(turned | lifted, stride) & occupied;
            for square in (changed | gone).ones() {
                sum.subtract(&self.rows[around.pattern(square)]);
            }
            let rise = |square: B, own: i16, other: i16| {
                let rise = if (square & before.own).is_empty() { other } else { own };
                (square.lowest(), if square.is_empty() { 0 } else { rise as u16 })
            };
            let changes = [rise(turned, 1, -1), rise(lifted, -1, -2)];
            for square in changed.ones() {
                sum.add(&self.rows[around.pattern_after(square, changes)]);
            }
            for row in other_rows(occupied.count(), side_rows(node.side)) {
                sum.add(&self.rows[row]);
            }
            *promise = self.output(&sum);
        }
    }

    #[inline(always)]
    fn output(&self, sum: &Row) -> i32 {
        let last = &self.rows[ROWS - 1];
        let terms = (0..WIDTH).map(|at| i32::from(sum.0[at].max(0)) * i32::from(last.0[at]));
        terms.fold(0, i32::wrapping_add)
    }
}

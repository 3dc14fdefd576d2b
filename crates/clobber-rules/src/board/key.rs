//! Names for components that hold on every board.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use super::labelling::label;
use super::{Bits, Frame, Stones};
use crate::Symmetry;

/// The whole of a component, in a canonical arrangement. Equal keys are equal games.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartKey(pub(super) SmallVec<[u64; 3]>);

impl PartKey {
    /// The bytes that the key holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        if self.0.spilled() { 16 + 8 * self.0.capacity() } else { 0 }
    }

    /// A group of a graph up to isomorphism and colour swap, and whether it swaps the colours.
    ///
    /// The words are a top bit with the number of stones of each colour, then the edges.
    pub(super) fn of_graph<B: Bits>(joined: &[B], group: Stones<B>) -> (PartKey, bool) {
        let key = |swapped: bool| {
            let Stones { own, other } = if swapped { group.swapped() } else { group };
            let counts = 1 << 63 | u64::from(own.count()) << 32 | u64::from(other.count());
            let matrix = label(joined, [own, other]).matrix;
            (PartKey([counts].into_iter().chain(matrix).collect()), swapped)
        };
        match group.own.count().cmp(&group.other.count()) {
            Ordering::Less => key(false),
            Ordering::Greater => key(true),
            Ordering::Equal => key(false).min(key(true)),
        }
    }

    /// The least arrangement of stones on a grid under shifts, `symmetries` and colour swap, and
    /// whether it swaps the colours. A stone is its (row, column) and whether it is own.
    ///
    /// The words are the rectangle's size, then its cells at two bits each.
    pub(super) fn of_cells(
        stones: &[((usize, usize), bool)],
        symmetries: &[Symmetry],
    ) -> (PartKey, bool) {
        let frame = Frame::around(stones.iter().map(|stone| stone.0));
        if frame.size.0 * frame.size.1 <= 32 && symmetries.len() == Symmetry::ALL.len() {
            PartKey::of_one_word(stones, &frame)
        } else {
            PartKey::of_words(stones, &frame, symmetries)
        }
    }

    /// As [`of_words`](Self::of_words) with every symmetry, in one pass.
    fn of_one_word(stones: &[((usize, usize), bool)], frame: &Frame) -> (PartKey, bool) {
        let (height, width) = (frame.size.0.min(frame.size.1), frame.size.0.max(frame.size.1));
        let mut best = (u64::MAX, false);
        for turned in [false, true] {
            if (if turned { frame.size.1 } else { frame.size.0 }) != height {
                continue;
            }
            let mut images = [0u64; 4];
            for &(cell, own) in stones {
                let (a, b) = frame.inside(cell);
                let (row, column) = if turned { (b, a) } else { (a, b) };
                let (top, bottom, right) =
                    (row * width, (height - 1 - row) * width, width - 1 - column);
                for (image, index) in images.iter_mut().zip([
                    top + column,
                    top + right,
                    bottom + column,
                    bottom + right,
                ]) {
                    *image |= (1 + u64::from(own)) << (2 * index);
                }
            }
            for image in images {
                best = best.min((image, false)).min((colours_swapped(image), true));
            }
        }
        (
            PartKey(SmallVec::from_buf_and_len(
                [(height as u64) << 32 | width as u64, best.0, 0],
                2,
            )),
            best.1,
        )
    }

    fn of_words(
        stones: &[((usize, usize), bool)],
        frame: &Frame,
        symmetries: &[Symmetry],
    ) -> (PartKey, bool) {
        let words = 1 + (frame.size.0 * frame.size.1).div_ceil(32);
        let mut best = (PartKey(smallvec![u64::MAX]), false);
        for symmetry in symmetries {
            let (height, width) = symmetry.size(frame.size);
            if height > width {
                continue;
            }
            let mut key = PartKey(smallvec![0; words]);
            let (size, cells) = key.0.split_at_mut(1);
            size[0] = (height as u64) << 32 | width as u64;
            for &(cell, own) in stones {
                let (row, column) = symmetry.apply(frame.inside(cell), frame.size);
                let index = row * width + column;
                cells[index / 32] |= (1 + u64::from(own)) << (index % 32 * 2);
            }
            for swapped in [false, true] {
                if key < best.0 {
                    best = (key.clone(), swapped);
                }
                for word in &mut key.0[1..] {
                    *word = colours_swapped(*word);
                }
            }
        }
        best
    }
}

fn colours_swapped(cells: u64) -> u64 {
    const LOW_BITS: u64 = 0x5555_5555_5555_5555;
    (cells & LOW_BITS) << 1 | cells >> 1 & LOW_BITS
}

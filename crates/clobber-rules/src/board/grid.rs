//! The orthogonal grid: the board that speed is measured on.

use std::marker::PhantomData;

use smallvec::SmallVec;

use super::{Bits, Board, Capture, MAX_SYMMETRIES, PartKey, Stones, Symmetries};
use crate::Symmetry;

/// Rows of bits with one unused bit after each, so that neighbours are 1 or `stride` bits apart
/// and nothing else is.
#[derive(Clone, Debug)]
pub struct Grid<B> {
    stride: usize,
    symmetries: Symmetries,
    capture: Capture,
    bits: PhantomData<B>,
}

/// The bits that a grid of this (height, width) needs: its squares, and room to shift by a row.
pub fn bits_needed((height, width): (usize, usize)) -> usize {
    (height * (width + 1) - 1).max(width + 2)
}

impl<B: Bits> Grid<B> {
    /// A grid of this (height, width), which must fit in `B`.
    pub fn new(size: (usize, usize), capture: Capture) -> Grid<B> {
        assert!(bits_needed(size) <= 64 * B::WORDS, "the grid is wider than its word");
        let stride = size.1 + 1;
        let symmetries = Symmetry::keeping(size);
        let mut images = vec![[0; MAX_SYMMETRIES]; size.0 * stride];
        for cell in (0..size.0).flat_map(|row| (0..size.1).map(move |column| (row, column))) {
            for (image, symmetry) in images[cell.0 * stride + cell.1].iter_mut().zip(symmetries) {
                let (row, column) = symmetry.apply(cell, size);
                *image = (row * stride + column) as u16;
            }
        }
        Grid {
            stride,
            symmetries: Symmetries { count: symmetries.len(), images },
            capture,
            bits: PhantomData,
        }
    }

    /// `squares` shifted one step in each direction.
    #[inline(always)]
    fn steps(&self, squares: B) -> [B; 4] {
        [squares << 1, squares >> 1, squares << self.stride, squares >> self.stride]
    }

    #[inline(always)]
    fn around(&self, squares: B) -> B {
        let [a, b, c, d] = self.steps(squares);
        (a | b) | (c | d)
    }

    /// The group of a square. It looks for the end only once in `STEPS` steps.
    #[inline(always)]
    fn group_of<const STEPS: usize>(&self, square: usize, occupied: B) -> B {
        // Adding a square to `occupied` carries through the rest of its run in one step.
        let run_on = |group: B| group | occupied & !occupied.plus(group);
        let grow = |group: B| run_on(group | self.around(group) & occupied);
        let mut group = if STEPS > 1 { grow(B::bit(square)) } else { run_on(B::bit(square)) };
        loop {
            let before = (1..STEPS).fold(group, |group, _| grow(group));
            group = grow(before);
            if group == before {
                return group;
            }
        }
    }

    /// One end of `group`, if the group is a path that bends.
    fn end_of_bent_path(&self, group: B) -> Option<usize> {
        let [a, b, c, d] = self.steps(group);
        let ends = group & (a ^ b ^ c ^ d);
        let bends = !(group & c).is_empty();
        (bends && self.is_thin(group) && !ends.is_empty()).then(|| ends.lowest())
    }
}

impl<B: Bits> Board for Grid<B> {
    type Bits = B;
    const IS_GRID: bool = true;

    #[inline(always)]
    fn capture(&self) -> Capture {
        self.capture
    }

    #[inline(always)]
    fn movers(&self, stones: Stones<B>) -> B {
        stones.own & self.around(self.capture.prey(stones))
    }

    #[inline(always)]
    fn reached(&self, from: usize, occupied: B) -> B {
        self.around(B::bit(from)) & occupied
    }

    #[inline(always)]
    fn mobility(&self, stones: Stones<B>) -> u32 {
        let prey = self.capture.prey(stones);
        let [a, b, c, d] = self.steps(stones.own);
        (a & prey).count() + (b & prey).count() + (c & prey).count() + (d & prey).count()
    }

    #[inline(always)]
    fn first_group(&self, occupied: B) -> B {
        self.group_of::<1>(occupied.lowest(), occupied)
    }

    #[inline(always)]
    fn groups_after(&self, from: usize, stones: Stones<B>, mut visit: impl FnMut(B)) {
        let occupied = stones.occupied() ^ B::bit(from);
        // A live group has two stones, and in Clobber it has one that the mover touches.
        let touched = if self.capture.is_all_small() {
            stones.other & self.around(stones.own)
        } else {
            occupied
        };
        let mut seeds = touched & self.around(occupied);
        while !seeds.is_empty() {
            // These groups are large, and a mispredicted end costs more than a spare step.
            let group = self.group_of::<3>(seeds.lowest(), occupied);
            seeds = seeds & !group;
            visit(group);
        }
    }

    #[inline(always)]
    fn is_thin(&self, group: B) -> bool {
        let [a, b, c, d] = self.steps(group);
        (group & (a & b & (c | d) | c & d & (a | b))).is_empty()
    }

    /// Only distances between bits say which stones touch, so any shift keeps the game.
    #[inline(always)]
    fn normal(&self, stones: Stones<B>) -> Stones<B> {
        let shift = stones.occupied().lowest() % (64 * B::WORDS);
        Stones { own: stones.own >> shift, other: stones.other >> shift }
    }

    /// Only the graph of a group matters here, so a bent path is keyed as a straight one.
    fn key(&self, group: Stones<B>) -> (PartKey, bool) {
        let mut cells: SmallVec<[_; 32]> = SmallVec::new();
        let mut rest = group.occupied();
        if let Some(mut square) = self.end_of_bent_path(rest) {
            while !rest.is_empty() {
                cells.push(((0, cells.len()), group.own.has(square)));
                rest = rest ^ B::bit(square);
                square = self.reached(square, rest).lowest();
            }
        }
        let (mut row, mut row_start) = (0, 0);
        for square in rest.ones() {
            while square >= row_start + self.stride {
                (row, row_start) = (row + 1, row_start + self.stride);
            }
            cells.push(((row, square - row_start), group.own.has(square)));
        }
        PartKey::of_cells(&cells, &Symmetry::ALL)
    }

    #[inline(always)]
    fn symmetries(&self) -> &Symmetries {
        &self.symmetries
    }

    #[inline(always)]
    fn stride(&self) -> Option<usize> {
        Some(self.stride)
    }
}

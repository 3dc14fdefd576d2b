//! The general board: one bit a stone, and explicit links.

use std::marker::PhantomData;

use super::figure::Stone;
use super::{Bits, Board, Capture, Figure, Frame, MAX_SYMMETRIES, PartKey, Stones, Symmetries};
use crate::Symmetry;

/// Serves every reach but the orthogonal one. It assumes nothing that sliding stones would break:
/// squares on a line stay in one group, and only rigid motions share a key.
#[derive(Clone, Debug)]
pub(super) struct Network<B, C> {
    /// For each square, those that a stone on it could ever reach.
    joined: Vec<B>,
    /// For each square with lines longer than one step, each line's squares, nearest first.
    lines: Vec<Vec<Vec<u16>>>,
    cells: Vec<Option<(usize, usize)>>,
    symmetries: Symmetries,
    capture: PhantomData<C>,
}

impl<B: Bits, C: Capture> Network<B, C> {
    /// The board of `figures` side by side, their stones numbered in order.
    pub(super) fn new(figures: &[Figure]) -> Network<B, C> {
        let (mut joined, mut lines, mut cells) = (Vec::new(), Vec::new(), Vec::new());
        for figure in figures {
            let first = cells.len();
            for stone in &figure.stones {
                let line = |&link| line(figure, stone, link).map(|index| (first + index) as u16);
                let mut own: Vec<Vec<u16>> =
                    stone.links.iter().map(|link| line(link).collect()).collect();
                joined
                    .push(own.iter().flatten().fold(B::EMPTY, |all, &at| all | B::bit(at.into())));
                own.retain(|line| line.len() > 1);
                lines.push(own);
                cells.push(stone.cell);
            }
        }
        let symmetries = symmetries(&cells, figures.len() == 1);
        Network { joined, lines, cells, symmetries, capture: PhantomData }
    }
}

/// The stones that `stone` could ever reach along one of its links, nearest first.
fn line(figure: &Figure, stone: &Stone, link: (u8, usize)) -> impl Iterator<Item = usize> {
    let slides = figure.rules.reach().slides() && stone.cell.is_some();
    std::iter::successors(Some(link.1), move |&last| {
        let onward = figure.stones[last].links.iter().find(|next| slides && next.0 == link.0);
        onward.map(|next| next.1)
    })
}

/// The turns and reflections that map the cells, which are in reading order, onto themselves.
fn symmetries(cells: &[Option<(usize, usize)>], one_figure: bool) -> Symmetries {
    let mut images: Vec<_> = (0..cells.len()).map(|at| [at as u16; MAX_SYMMETRIES]).collect();
    let mut count = 1;
    let grid: Option<Vec<_>> = cells.iter().copied().collect();
    if let Some(cells) = grid.filter(|_| one_figure) {
        let frame = Frame::around(cells.iter().copied());
        let cells: Vec<_> = cells.into_iter().map(|cell| frame.inside(cell)).collect();
        for symmetry in &Symmetry::keeping(frame.size)[1..] {
            let image = |&cell| cells.binary_search(&symmetry.apply(cell, frame.size)).ok();
            if let Some(map) = cells.iter().map(image).collect::<Option<Vec<_>>>() {
                for (images, at) in images.iter_mut().zip(map) {
                    images[count] = at as u16;
                }
                count += 1;
            }
        }
    }
    Symmetries { count, images }
}

impl<B: Bits, C: Capture> Board for Network<B, C> {
    type Bits = B;
    type Capture = C;

    fn movers(&self, stones: Stones<B>) -> B {
        stones.own
    }

    #[inline]
    fn reached(&self, from: usize, occupied: B) -> B {
        let mut reached = self.joined[from] & occupied;
        for line in &self.lines[from] {
            let met = line.iter().map(|&at| usize::from(at)).filter(|&at| occupied.has(at));
            reached = met.skip(1).fold(reached, |reached, hidden| reached ^ B::bit(hidden));
        }
        reached
    }

    #[inline]
    fn first_group(&self, occupied: B) -> B {
        let mut group = B::bit(occupied.lowest());
        let mut edge = group;
        while !edge.is_empty() {
            edge = edge.ones().fold(B::EMPTY, |all, at| all | self.joined[at]) & occupied & !group;
            group = group | edge;
        }
        group
    }

    fn normal(&self, stones: Stones<B>) -> Stones<B> {
        stones
    }

    fn key(&self, group: Stones<B>) -> (PartKey, bool) {
        let cell = |at: usize| Some((self.cells[at]?, group.own.has(at)));
        let cells: Vec<_> = group.occupied().ones().filter_map(cell).collect();
        PartKey::of_cells(&cells)
    }

    fn symmetries(&self) -> &Symmetries {
        &self.symmetries
    }

    fn stride(&self) -> Option<usize> {
        None
    }
}

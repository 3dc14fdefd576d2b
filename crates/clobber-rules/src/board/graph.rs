//! The general board: one bit a stone, and explicit links.

use super::labelling::{are_twins, label};
use super::{Bits, Board, Capture, Frame, MAX_SYMMETRIES, PartKey, StoneGraph, Stones, Symmetries};
use crate::{Reach, Rules, Symmetry};

/// The board for graphs, and for every reach but the orthogonal one. With sliding stones, squares
/// on one line stay in one group, and only turns and reflections give the same key.
#[derive(Clone, Debug)]
pub(super) struct GraphBoard<B> {
    /// For each square, those that a stone on it could ever reach.
    joined: Vec<B>,
    /// For each square with lines longer than one step, each line's squares, nearest first.
    lines: Vec<Vec<Vec<u16>>>,
    cells: Vec<Option<(usize, usize)>>,
    /// Sets of a graph's vertices that can be exchanged freely.
    twins: Vec<B>,
    symmetries: Symmetries,
    capture: Capture,
    reach: Reach,
}

impl<B: Bits> GraphBoard<B> {
    /// The board of `stone graphs` side by side, their stones numbered in order.
    pub(super) fn new(stone_graphs: &[StoneGraph], rules: Rules) -> GraphBoard<B> {
        let (capture, reach) = (Capture::of(rules), rules.reach());
        let (mut joined, mut lines, mut cells) = (Vec::new(), Vec::new(), Vec::new());
        for stone_graph in stone_graphs {
            let first = cells.len();
            for (index, stone) in stone_graph.stones.iter().enumerate() {
                let lines_of_stone = stone_graph.lines(index);
                let mut own: Vec<Vec<u16>> = lines_of_stone
                    .map(|line| line.map(|at| (first + at) as u16).collect())
                    .collect();
                joined
                    .push(own.iter().flatten().fold(B::EMPTY, |all, &at| all | B::bit(at.into())));
                own.retain(|line| line.len() > 1);
                lines.push(own);
                cells.push(stone.cell);
            }
        }
        let vertices = (0..cells.len()).filter(|&at| cells[at].is_none());
        let vertices = vertices.fold(B::EMPTY, |all, at| all | B::bit(at));
        let maps = match cells.iter().copied().collect::<Option<Vec<_>>>() {
            Some(cells) if stone_graphs.len() == 1 => rigid_motions(&cells, reach),
            _ => automorphisms(&joined, vertices),
        };
        let (twins, symmetries) = (twins(&joined, vertices), Symmetries::of_maps(&maps));
        GraphBoard { joined, lines, cells, twins, symmetries, capture, reach }
    }
}

/// The symmetries of a reach that map the cells, which are in reading order, onto themselves.
fn rigid_motions(cells: &[(usize, usize)], reach: Reach) -> Vec<Vec<usize>> {
    let frame = Frame::around(cells.iter().copied());
    let cells: Vec<_> = cells.iter().map(|&cell| frame.inside(cell)).collect();
    let map = |symmetry: &Symmetry| {
        cells
            .iter()
            .map(|&cell| cells.binary_search(&symmetry.apply(cell, frame.size)).ok())
            .collect()
    };
    // A single row is reflected just as it is turned.
    let is_kept = |symmetry: &&Symmetry| frame.size.0 == 1 || reach.symmetries().contains(symmetry);
    Symmetry::keeping(frame.size).iter().filter(is_kept).filter_map(map).collect()
}

/// A group of automorphisms that move only `vertices`, as large as a board reports.
fn automorphisms<B: Bits>(joined: &[B], vertices: B) -> Vec<Vec<usize>> {
    let identity: Vec<usize> = (0..joined.len()).collect();
    let mut group = vec![identity.clone()];
    for pairs in label(joined, [vertices, B::EMPTY]).automorphisms {
        let mut map = identity.clone();
        pairs.into_iter().for_each(|(from, to)| map[from] = to);
        let generators = [&group[..], &[map]].concat();
        let (mut closure, mut next) = (group.clone(), 0);
        while next < closure.len() && closure.len() <= MAX_SYMMETRIES {
            for generator in &generators {
                let product = closure[next].iter().map(|&at| generator[at]).collect();
                if !closure.contains(&product) {
                    closure.push(product);
                }
            }
            next += 1;
        }
        if closure.len() <= MAX_SYMMETRIES {
            group = closure;
        }
    }
    group
}

fn twins<B: Bits>(joined: &[B], vertices: B) -> Vec<B> {
    let (mut sets, mut rest) = (Vec::new(), vertices);
    while !rest.is_empty() {
        let alike = rest.ones().filter(|&at| are_twins(joined, vertices, rest.lowest(), at));
        let set = alike.fold(B::EMPTY, |all, at| all | B::bit(at));
        sets.extend((set.count() > 1).then_some(set));
        rest = rest ^ set;
    }
    sets
}

impl<B: Bits> Board for GraphBoard<B> {
    type Bits = B;
    const IS_GRID: bool = false;

    #[inline(always)]
    fn capture(&self) -> Capture {
        self.capture
    }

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

    /// Among twins, own stones come first and empty vertices last.
    #[inline]
    fn normal(&self, stones: Stones<B>) -> Stones<B> {
        self.twins.iter().fold(stones, |stones, &set| {
            let mut places = set.ones();
            let [own, other] = [stones.own, stones.other].map(|side| {
                let taken = places.by_ref().take((side & set).count() as usize);
                taken.fold(side & !set, |all, at| all | B::bit(at))
            });
            Stones { own, other }
        })
    }

    fn key(&self, group: Stones<B>) -> (PartKey, bool) {
        let cell = |at: usize| Some((self.cells[at]?, group.own.has(at)));
        match group.occupied().ones().map(cell).collect::<Option<Vec<_>>>() {
            Some(cells) => PartKey::of_cells(&cells, self.reach.symmetries()),
            None => PartKey::of_graph(&self.joined, group),
        }
    }

    fn symmetries(&self) -> &Symmetries {
        &self.symmetries
    }

    fn stride(&self) -> Option<usize> {
        None
    }
}

//! The values of components, from the rules alone.
//!
//! Only which stones touch matters. So a value is remembered under the component's graph and the
//! colours of its vertices, and serves the many shapes that have that graph.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::sync::{Arc, RwLock};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use smallvec::SmallVec;

use crate::board::{Board, squares};
use crate::games::{GameId, Games, Options, ZERO};
use crate::rules::Rules;
use crate::{Halt, SharedMap};

/// The values of one graph, by the set of vertices that hold an `x`.
type Page = RwLock<HashMap<[u8; 16], GameId>>;

/// The square of each vertex.
type Vertices = SmallVec<[u8; 16]>;

/// The values that all threads share.
#[derive(Default)]
pub(crate) struct Values {
    pub(crate) rules: Rules,
    /// A graph is each vertex's set of neighbours.
    graphs: SharedMap<Vec<u128>, Arc<Page>>,
    /// By the stride, and the squares moved down to bit 0.
    shapes: SharedMap<(u8, [u8; 16]), usize>,
    pages: boxcar::Vec<(Vertices, Arc<Page>)>,
}

/// The members of `set` among `vertices`, as a set of their numbers.
fn numbered(set: u128, vertices: &[u8]) -> u128 {
    vertices.iter().rev().fold(0, |all, &square| all << 1 | set >> square & 1)
}

/// The squares of a component, breadth first. Any order would be sound. This one goes by each
/// square's surroundings (colour refinement), so that equal graphs mostly get the same numbers.
fn vertices(board: Board) -> Vertices {
    let around = |square: u32| board.around(1 << square) & board.occupied();
    let mut ranks = [1u64; 128];
    for _ in 0..4 {
        let before = ranks;
        for square in squares(board.occupied()) {
            let sum =
                squares(around(square)).fold(0, |sum, at| before[at as usize].wrapping_add(sum));
            ranks[square as usize] = FixedState::default().hash_one((before[square as usize], sum));
        }
    }
    let best = |set: u128| squares(set).max_by_key(|&at| (ranks[at as usize], Reverse(at)));
    let (mut order, mut rest, mut done) = (Vertices::new(), board.occupied(), 0);
    while rest != 0 {
        match best(order.get(done).map_or(rest, |&square| around(square.into()) & rest)) {
            Some(square) => {
                order.push(square as u8);
                rest ^= 1 << square;
            }
            None => done += 1,
        }
    }
    order
}

impl Values {
    pub(crate) fn new(rules: Rules) -> Values {
        Values { rules, ..Values::default() }
    }

    /// The canonical form of a component.
    pub(crate) fn of(&self, component: Board, games: &mut Games) -> Result<GameId, Halt> {
        // Only the distances between bits say which stones touch, so any shift keeps the graph.
        let shift = component.occupied().trailing_zeros();
        let shifted = Board { x: component.x >> shift, o: component.o >> shift, ..component };
        let (vertices, page) = self.page(shifted, games)?;
        let key = |set: u128| numbered(set, vertices).to_le_bytes();
        if let Some(&known) = page.read().expect("no thread panics").get(&key(shifted.x)) {
            return Ok(known);
        }
        let mut options = |side: Board| -> Result<Options, Halt> {
            self.rules.moves(side).map(|step| self.sum(component.after(step), games)).collect()
        };
        let (left, right) = (options(component)?, options(component.swapped())?);
        let value = games.game(left, right)?;
        let both = [(key(shifted.x), value), (key(shifted.o), games.negative(value)?)];
        page.write().expect("no thread panics").extend(both);
        games.guard.step(80).map(|()| value)
    }

    fn sum(&self, board: Board, games: &mut Games) -> Result<GameId, Halt> {
        self.rules.components(&[board]).try_fold(ZERO, |sum, component| {
            let value = self.of(component, games)?;
            games.add(sum, value)
        })
    }

    fn page(&self, board: Board, games: &mut Games) -> Result<&(Vertices, Arc<Page>), Halt> {
        let shape = (board.stride as u8, board.occupied().to_le_bytes());
        if let Some(index) = self.shapes.get(&shape) {
            return Ok(&self.pages[*index]);
        }
        let vertices = vertices(board);
        let graph = vertices.iter().map(|&at| numbered(board.around(1 << at), &vertices));
        let mut bytes = 100 + vertices.len();
        let page = Arc::clone(&self.graphs.entry(graph.collect()).or_insert_with(|| {
            bytes += 200 + 16 * vertices.len();
            Arc::default()
        }));
        let index = self.pages.push((vertices, page));
        self.shapes.insert(shape, index);
        games.guard.step(bytes).map(|()| &self.pages[index])
    }
}

//! The colourings of a graph, once up to isomorphism.

use super::GraphPosition;
use crate::Player;
use crate::board::automorphism_generators;

/// The least colouring in each orbit of a graph's automorphisms, ascending. Bit i of a colouring is
/// set where vertex i is `x`.
#[derive(Debug)]
pub struct Colourings {
    /// Each as pairs of a vertex and its image.
    generators: Vec<Vec<(usize, usize)>>,
    /// A bit for each colouring that an orbit has reached.
    seen: Vec<u64>,
    rest: std::ops::Range<u32>,
}

impl Colourings {
    /// The most vertices of the graph.
    pub const MAX_VERTICES: usize = 24;

    /// The graph's own stones play no part.
    pub fn of(graph: &GraphPosition) -> Colourings {
        let count = graph.vertices();
        assert!(count <= Colourings::MAX_VERTICES, "the graph has too many colourings");
        let around = |vertex| graph.neighbours(vertex).map(|other| 1u64 << other).sum();
        let joined: Vec<u64> = (0..count).map(around).collect();
        Colourings {
            generators: automorphism_generators(&joined),
            seen: vec![0; (1usize << count).div_ceil(64)],
            rest: 0..1 << count,
        }
    }

    /// The graph with the stones of one colouring.
    pub fn apply(graph: &GraphPosition, colouring: u64) -> GraphPosition {
        let mut graph = graph.graph.clone();
        for (at, vertex) in graph.node_weights_mut().enumerate() {
            vertex.stone =
                Some(if colouring >> at & 1 == 1 { Player::Left } else { Player::Right });
        }
        GraphPosition { graph, title: None }
    }
}

impl Iterator for Colourings {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        let mut is_new = |colouring: u32| {
            let (word, bit) = (&mut self.seen[colouring as usize / 64], 1 << (colouring % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        let least = self.rest.find(|&colouring| is_new(colouring))?;
        let mut open = vec![least];
        while let Some(colouring) = open.pop() {
            for pairs in &self.generators {
                let moved = |image: u32, &(from, to): &(usize, usize)| {
                    image & !(1 << to) | (colouring >> from & 1) << to
                };
                open.extend(Some(pairs.iter().fold(colouring, moved)).filter(|&one| is_new(one)));
            }
        }
        Some(least.into())
    }
}

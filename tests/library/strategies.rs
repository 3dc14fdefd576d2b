//! Random positions, rules and games, from fixed seeds.

use clobber_rules::petgraph::graph::UnGraph;
use clobber_rules::{GraphPosition, Player, Position, Reach, Rules};
use clobber_values::{Store, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

/// `PROPTEST_CASES` asks for a longer run.
pub(crate) fn cases(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |text| text.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn player() -> impl Strategy<Value = Player> {
    select(&Player::BOTH[..])
}

/// A board with at most `stones` stones, most often nearly full.
pub(crate) fn grid(stones: usize) -> impl Strategy<Value = Position> {
    (1..=5usize, 0..=6usize).prop_flat_map(move |(rows, extra)| {
        let columns = (stones + extra).div_ceil(rows).saturating_sub(1).max(1);
        let (squares, most) = (rows * columns, stones.min(rows * columns));
        let filled = subsequence((0..squares).collect::<Vec<_>>(), most * 3 / 4..=most);
        (filled, vec(player(), squares)).prop_map(move |(filled, owners)| {
            let at = |square: clobber_rules::Square| square.rank() * columns + square.file();
            Position::from_fn(rows, columns, |square| {
                filled.contains(&at(square)).then(|| owners[at(square)])
            })
            .unwrap()
        })
    })
}

pub(crate) fn graph(vertices: usize) -> impl Strategy<Value = GraphPosition> {
    (1..=vertices).prop_flat_map(|count| {
        let stones = vec(proptest::option::weighted(0.93, player()), count);
        (stones, vec((0..count, 0..count), count..=2 * count))
            .prop_map(|(stones, edges)| graph_of(&stones, edges))
    })
}

pub(crate) fn graph_of(
    stones: &[Option<Player>],
    edges: impl IntoIterator<Item = (usize, usize)>,
) -> GraphPosition {
    let mut graph = UnGraph::<(), ()>::default();
    let nodes: Vec<_> = stones.iter().map(|_| graph.add_node(())).collect();
    graph.extend_with_edges(edges.into_iter().map(|(a, b)| (nodes[a], nodes[b])));
    GraphPosition::from_graph(&graph, |node| stones[node.index()])
}

pub(crate) fn reach() -> impl Strategy<Value = Reach> {
    select([&[Reach::Orthogonal], Reach::ALL].concat())
}

/// Any rules with orthogonal reach.
pub(crate) fn rules() -> impl Strategy<Value = Rules> {
    select(vec![
        Rules::CLOBBER,
        Rules::CANNIBAL,
        Rules::CLOBBER.impartial(),
        Rules::CANNIBAL.impartial(),
    ])
}

/// A game as it is written, before any simplification.
#[derive(Clone, Debug)]
pub(crate) enum Tree {
    Literal(&'static str),
    Braces(Vec<Tree>, Vec<Tree>),
}

impl Tree {
    pub(crate) fn value(&self, store: &mut Store) -> Value {
        match self {
            Tree::Literal(text) => store.parse(text).unwrap(),
            Tree::Braces(left, right) => {
                let [left, right] = [left, right]
                    .map(|side| side.iter().map(|tree| tree.value(store)).collect::<Vec<_>>());
                store.game(&left, &right).unwrap()
            }
        }
    }
}

fn trees(leaves: &'static [&'static str], fewest: usize) -> impl Strategy<Value = Tree> {
    select(leaves).prop_map(Tree::Literal).prop_recursive(4, 20, 3, move |inner| {
        (vec(inner.clone(), fewest..3), vec(inner, fewest..3))
            .prop_map(|(left, right)| Tree::Braces(left, right))
    })
}

pub(crate) fn short_game() -> impl Strategy<Value = Tree> {
    trees(&["0", "0", "*", "1", "-1", "2", "-3", "1/2", "-3/4", "^", "v*", "*2", "1*", "-1^"], 0)
}

pub(crate) fn all_small_game() -> impl Strategy<Value = Tree> {
    trees(&["0", "0", "*", "*2", "*3", "^", "v", "^*", "vv*", "^^", "^3", "v4*", "^5*2"], 1)
}

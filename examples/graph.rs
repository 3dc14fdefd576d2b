//! Values a position on the Petersen graph, built with `petgraph`, under three rule sets.
//!
//! `cargo run --release --example graph`

use clobber::petgraph::graph::UnGraph;
use clobber::{GraphPosition, Player, RuleSet, Session};

fn main() -> clobber::Result<()> {
    let edges =
        (0..5).flat_map(|at| [(at, (at + 1) % 5), (at, at + 5), (at + 5, (at + 2) % 5 + 5)]);
    let petersen = UnGraph::<(), ()>::from_edges(edges);
    // Black holds the outer cycle, and White the inner one.
    let position =
        GraphPosition::from_graph(&petersen, |vertex| Some(Player::BOTH[vertex.index() / 5]));
    for rules in [RuleSet::CLOBBER, RuleSet::CANNIBAL, RuleSet::CLOBBER.impartial()?] {
        let value = Session::new(rules).value(&position)?;
        let text = value.format_within(60).unwrap_or_else(|| value.summary());
        println!("{rules}: outcome {}, value {text}", value.outcome());
    }
    Ok(())
}

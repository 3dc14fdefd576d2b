//! Values a position on the Petersen graph, built with `petgraph`, under three rule sets.
//!
//! `cargo run --release --example graph`

use clobber_rules::petgraph::graph::UnGraph;
use clobber_values::{GraphPosition, Notation, Player, Rules, Valuer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let edges =
        (0..5).flat_map(|at| [(at, (at + 1) % 5), (at, at + 5), (at + 5, (at + 2) % 5 + 5)]);
    let petersen = UnGraph::<(), ()>::from_edges(edges);
    // Black holds the outer cycle, and White the inner one.
    let position =
        GraphPosition::from_graph(&petersen, |vertex| Some(Player::BOTH[vertex.index() / 5]));
    for (name, rules) in [
        ("Clobber", Rules::CLOBBER),
        ("Cannibal", Rules::CANNIBAL),
        ("impartial", Rules::CLOBBER.impartial()),
    ] {
        let mut valuer = Valuer::new(rules);
        let value = valuer.value(&position)?;
        let text = valuer.store().format_within(value, Notation::Standard, 60)?;
        println!(
            "{name}: outcome {}, value {}",
            valuer.store().outcome(value),
            text.as_deref().unwrap_or("too long to show")
        );
    }
    Ok(())
}

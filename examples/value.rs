//! Prints the value, outcome and atomic weight of each position on the command line.
//!
//! `cargo run --release --example value -- 'xox|ox.' 2x5`

use clobber::{RuleSet, Session};

fn main() -> clobber::Result<()> {
    let mut positions: Vec<String> = std::env::args().skip(1).collect();
    if positions.is_empty() {
        positions = ["xxo", "xoxo", "xox|ox."].map(String::from).into();
    }
    // One session for all the positions: it remembers every component.
    let mut session = Session::new(RuleSet::CLOBBER);
    for position in &positions {
        let value = session.value(position)?;
        let weight = value.atomic_weight()?.map_or("none".into(), |weight| weight.to_string());
        println!("{position} = {value}, outcome {}, atomic weight {weight}", value.outcome());
    }
    Ok(())
}

//! Prints the value, outcome and atomic weight of each position on the command line.
//!
//! `cargo run --release --example value -- 'xox|ox.' 2x5`

use clobber_values::{Notation, Position, Rules, Valuer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut texts: Vec<String> = std::env::args().skip(1).collect();
    if texts.is_empty() {
        texts = ["xxo", "xoxo", "xox|ox."].map(String::from).into();
    }
    // One valuer for all the positions: it remembers every component.
    let mut valuer = Valuer::new(Rules::CLOBBER);
    for text in texts {
        let position: Position = text.parse()?;
        let value = valuer.value(&position)?;
        let store = valuer.store();
        let weight = store.atomic_weight(value)?.ok_or("Clobber is all-small")?;
        println!(
            "{position} = {}, outcome {}, atomic weight {}",
            store.format(value, Notation::Standard)?,
            store.outcome(value),
            store.format(weight, Notation::Standard)?,
        );
    }
    Ok(())
}

//! Splits a position into its components, and says why its outcome follows.
//!
//! `cargo run --release --example decomposition -- 'xxo.xo|......|oxx.xo'`

use clobber_study::Workbench;
use clobber_values::{Notation, Player, Position, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let position: Position =
        std::env::args().nth(1).as_deref().unwrap_or("xxo.xo|......|oxx.xo").parse()?;
    let mut workbench = Workbench::new(Rules::CLOBBER);
    let explanation = workbench.explain(position, Player::Left)?;
    let store = workbench.store();
    for component in &explanation.components {
        let value = component.value.map(|value| store.format_within(value, Notation::Standard, 60));
        let value = value.transpose()?.flatten().unwrap_or_else(|| "a long form".into());
        println!(
            "{}: {} = {value}",
            component.label,
            component.game.format(store, Notation::Standard)?
        );
    }
    println!("{}", explanation.steps.join("\n"));
    Ok(())
}

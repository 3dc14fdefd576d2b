//! Reads an exported table back, and adds up its values.
//!
//! `clobber table --all 2x3 --values --output t.json`, then
//! `cargo run --release --example read_table -- t.json`

use clobber_study::Table;
use clobber_values::{Notation, Store, Value};

const SAMPLE: &str = include_str!("../tests/samples/table-v1.json");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::env::args_os().nth(1).map_or(Ok(SAMPLE.into()), std::fs::read_to_string)?;
    let (table, mut store, mut total) = (Table::from_json(&text)?, Store::new(), Value::ZERO);
    for entry in &table.entries {
        let value = store.parse(entry.value.as_deref().ok_or("the table needs --values")?)?;
        println!("{}: born on day {}", entry.position, store.birthday(value)?);
        total = store.add(total, value)?;
    }
    println!("Side by side, they are worth {}", store.format(total, Notation::Standard)?);
    Ok(())
}

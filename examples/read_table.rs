//! Reads an exported table back, and adds up its values.
//!
//! `clobber table --all 2x3 --values --output t.json`, then
//! `cargo run --release --example read_table -- t.json`

use clobber::Value;
use clobber::table::Table;

const SAMPLE: &str = include_str!("../tests/samples/table-v1.json");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::env::args_os().nth(1).map_or(Ok(SAMPLE.into()), std::fs::read_to_string)?;
    let mut total = Value::zero();
    for entry in Table::from_json(&text)?.entries {
        let value: Value = entry.value.ok_or("the table needs --values")?.parse()?;
        println!("{}: born on day {}", entry.position, value.birthday()?);
        total = total.plus(&value)?;
    }
    println!("Side by side, they are worth {total}");
    Ok(())
}

//! Values of a different short game: Toads and Frogs.
//!
//! Left's toads move right and Right's frogs move left, into the next square if it is empty, or
//! over one opponent into an empty square.

use std::collections::HashMap;

use clobber::{Result, Value};

/// Each player's moves, as what some neighbouring squares hold before and after.
const MOVES: [[(&str, &str); 2]; 2] =
    [[("T.", ".T"), ("TF.", ".FT")], [(".F", "F."), (".TF", "FT.")]];

fn value(row: &str, known: &mut HashMap<String, Value>) -> Result<Value> {
    if let Some(value) = known.get(row) {
        return Ok(value.clone());
    }
    let mut options = [Vec::new(), Vec::new()];
    for (options, moves) in options.iter_mut().zip(MOVES) {
        for (before, after) in moves {
            for (at, _) in row.match_indices(before) {
                let next = [&row[..at], after, &row[at + after.len()..]].concat();
                options.push(value(&next, known)?);
            }
        }
    }
    let value = Value::from_options(&options[0], &options[1])?;
    known.insert(row.into(), value.clone());
    Ok(value)
}

fn main() -> Result<()> {
    let mut known = HashMap::new();
    for row in ["T.F", "TT.FF", "T.TFF", "TT..FF"] {
        println!("{row:6} = {}", value(row, &mut known)?);
    }
    Ok(())
}

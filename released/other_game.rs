//! Values of a different short game on the same store: Toads and Frogs.
//!
//! Left's toads move right and Right's frogs move left, into the next square if it is empty, or
//! over one opponent into an empty square.

use std::collections::HashMap;
use std::error::Error;

use clobber_values::{Notation, Stop, Store, Value};

/// Each player's moves, as what some neighbouring squares hold before and after.
const MOVES: [[(&str, &str); 2]; 2] =
    [[("T.", ".T"), ("TF.", ".FT")], [(".F", "F."), (".TF", "FT.")]];

fn value(row: &str, store: &mut Store, known: &mut HashMap<String, Value>) -> Result<Value, Stop> {
    if let Some(&value) = known.get(row) {
        return Ok(value);
    }
    let mut options = [Vec::new(), Vec::new()];
    for (options, moves) in options.iter_mut().zip(MOVES) {
        for (before, after) in moves {
            for (at, _) in row.match_indices(before) {
                let next = [&row[..at], after, &row[at + after.len()..]].concat();
                options.push(value(&next, store, known)?);
            }
        }
    }
    let value = store.game(&options[0], &options[1])?;
    known.insert(row.into(), value);
    Ok(value)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut store, mut known) = (Store::new(), HashMap::new());
    for row in ["T.F", "TT.FF", "T.TFF", "TT..FF"] {
        let value = value(row, &mut store, &mut known)?;
        println!("{row:6} = {}", store.format(value, Notation::Standard)?);
    }
    Ok(())
}

//! Tests a conjecture over a family, and prints its first counterexample.
//!
//! `cargo run --release --example conjecture -- 'ox^no' '(n-3) * ^'`

use clobber::table::TableRequest;
use clobber::{RuleSet, Session};

const LAST: u32 = 28;

fn main() -> clobber::Result<()> {
    let argument =
        |at: usize, default: &str| std::env::args().nth(at).unwrap_or_else(|| default.into());
    let mut request = TableRequest::family(&argument(1, "(xxo)^n"), 1..=LAST);
    request.expect = Some(argument(2, "floor((n+1)/2) * ^"));
    let table = Session::new(RuleSet::CLOBBER).table(&request)?;
    match table.entries.into_iter().find(|entry| entry.holds != Some(true)) {
        None => println!("It holds for n = 1..{LAST}"),
        Some(entry) => {
            let found = entry.error.or(entry.value).or(entry.outcome).unwrap_or_default();
            println!("It is not confirmed for {}: {found}", entry.input.unwrap_or_default());
        }
    }
    Ok(())
}

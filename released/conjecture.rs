//! Tests a conjecture over a family, up to its first counterexample.
//!
//! `cargo run --release --example conjecture -- 'ox^no' '(n-3) * ^'`

use clobber_study::{Conjecture, Family};
use clobber_values::{Notation, Rules, Valuer};

const LAST: u32 = 28;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument =
        |at: usize, default: &str| std::env::args().nth(at).unwrap_or_else(|| default.into());
    let family = Family::new(&argument(1, "(xxo)^n"));
    let conjecture = Conjecture::new(&argument(2, "floor((n+1)/2) * ^"));
    // One valuer for the whole family: each member's components are those of the next.
    let mut valuer = Valuer::new(Rules::CLOBBER);
    for n in 1..=LAST {
        let member = family.member(n, valuer.store())?;
        if !conjecture.test(n, &member, None, &mut valuer)?.holds {
            let value = valuer.value(member)?;
            println!(
                "It fails: {} is {}",
                family.text(n)?,
                valuer.store().format(value, Notation::Standard)?
            );
            return Ok(());
        }
    }
    println!("It holds for n = 1..{LAST}");
    Ok(())
}

//! Checks a proof with this crate alone: `cargo run --release -p clobber-check --example check FILE`.

use std::error::Error;
use std::fs::File;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a proof file")?;
    let proved = clobber_check::check(File::open(path)?, usize::MAX, |_| true)
        .map_err(|error| error.to_string())?;
    for claim in &proved.claims {
        println!("In {}, {claim}.", proved.position);
    }
    println!("{} lemmas, SHA-256 {}", proved.lemmas, proved.sha256);
    Ok(())
}

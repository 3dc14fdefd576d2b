//! Solves a position for each player, and says how far it has come each second.
//!
//! `cargo run --release --example solve -- 6x5`

use std::time::Duration;

use clobber::{ErrorKind, Limits, Player, RuleSet, Session, SolveOptions, SolveReport, Stop};

fn main() -> clobber::Result<()> {
    let position = std::env::args().nth(1).unwrap_or("4x5".into());
    let mut search = Session::new(RuleSet::CLOBBER).search(position, &SolveOptions::default())?;
    let report = loop {
        // A search that has met a limit goes on from where it stopped.
        search.set_limits(Limits::new().with_timeout(Duration::from_secs(1)));
        match search.run() {
            Err(error) if error.kind() == ErrorKind::Stopped(Stop::Time) => {
                println!(
                    "{} nodes so far",
                    error.partial::<SolveReport>().map_or(0, |so_far| so_far.nodes)
                );
            }
            result => break result?,
        }
    };
    for (player, turn) in
        Player::BOTH.iter().filter_map(|&player| Some((player, report.turn(player)?)))
    {
        let how = turn.first_move.as_ref().map(|name| format!(" with {name}")).unwrap_or_default();
        println!("{player}, moving first, {turn}{how}");
    }
    Ok(())
}

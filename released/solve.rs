//! Solves a position for each player, within a time limit.
//!
//! `cargo run --release --example solve -- 5x5`

use std::time::Duration;

use clobber_solver::{Limits, Player, Position, Rules, Solution, Solver, Sum};
use clobber_values::Notation;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let position: Position = std::env::args().nth(1).as_deref().unwrap_or("4x5").parse()?;
    let game = Sum::from(position);
    let limits = Limits::new().with_timeout(Duration::from_secs(60));
    let mut solver = Solver::with_limits(Rules::CLOBBER, limits);
    for player in Player::BOTH {
        match solver.solve(&game, player) {
            Ok(Solution::Win { first_move }) => {
                let first_move = first_move.format(&game, solver.store(), Notation::Standard)?;
                println!("{player} wins with {first_move}");
            }
            Ok(Solution::Loss) => println!("{player} loses moving first"),
            Err(stop) => println!("unsolved for {player}: {stop}"),
        }
    }
    Ok(())
}

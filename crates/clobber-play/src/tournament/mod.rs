//! The CodinGame protocol, and matches between programs that speak it. This module serves the
//! command line, and is not part of the stable interface.

#![allow(missing_docs)]

mod process;
pub mod protocol;
mod referee;
mod score;

use std::time::Duration;

pub use referee::{Contestant, Fault, Played, Referee};
pub use score::Score;

use crate::{Clock, Game};

/// One player's time.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    PerMove { first: Duration, later: Duration },
    Clock(Clock),
}

impl Pace {
    /// The most that the next move may take.
    pub fn limit(&self) -> Duration {
        match self {
            Pace::PerMove { first, .. } => *first,
            Pace::Clock(clock) => clock.left(),
        }
    }

    /// The time to think about it.
    pub fn allot(&self, game: &Game) -> Duration {
        match self {
            Pace::PerMove { first, .. } => *first,
            Pace::Clock(clock) => clock.allot(game),
        }
    }

    /// Notes that it took so long.
    pub fn spend(&mut self, time: Duration) {
        match self {
            Pace::PerMove { first, later } => *first = *later,
            Pace::Clock(clock) => drop(clock.spend(time)),
        }
    }
}

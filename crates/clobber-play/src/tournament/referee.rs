//! Games between two programs.

use std::ffi::OsString;
use std::time::Duration;

use clobber_rules::{Move, Player};
use clobber_values::{Limits, Stop};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Pace;
use super::process::Process;
use super::protocol::question;
use crate::Game;

#[derive(Clone, Debug)]
pub struct Contestant {
    /// A program and its arguments.
    pub command: Vec<OsString>,
    pub pace: Pace,
}

impl Contestant {
    /// Fails if the program cannot be started at all.
    pub fn try_out(&self) -> std::io::Result<()> {
        Process::start(&self.command).map(drop)
    }
}

/// How a game was lost other than on the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("a crash")]
    Crash,
    #[error("an overstep")]
    Overstep,
    #[error("the illegal move {0:?}")]
    Illegal(String),
}

/// A finished game. Contestants are counted from 0.
#[derive(Clone, Debug)]
pub struct Played {
    pub game: Game,
    /// The contestant who had the colour that starts.
    pub starter: usize,
    pub winner: usize,
    pub fault: Option<Fault>,
    /// Each one's longest move, but for their first.
    pub longest: [Duration; 2],
    /// How many moves before the end each first said `win` or `loss`, counting that move.
    pub proved_ahead: [Option<usize>; 2],
    /// Whether the loser had said `win`.
    pub lost_a_proven_win: bool,
}

#[derive(Clone, Debug)]
pub struct Referee {
    pub contestants: [Contestant; 2],
    /// The game before its opening.
    pub start: Game,
    /// The random moves with which each pair of games opens.
    pub opening: usize,
    pub seed: u64,
    /// What a move may take beyond its limit.
    pub grace: Duration,
}

impl Referee {
    /// Games 2n and 2n + 1 have the same opening, with the colours swapped.
    pub fn play(&self, number: u64, limits: &Limits) -> Result<Played, Stop> {
        let mut random =
            Xoshiro256PlusPlus::seed_from_u64(self.seed.rotate_left(32) ^ (number / 2));
        let (mut game, starter) = (self.start.clone(), (number % 2) as usize);
        for _ in 0..self.opening {
            game.moves().choose(&mut random).inspect(|&&step| drop(game.play(step)));
        }
        let seat = |player: Player| starter ^ usize::from(player != self.start.mover());
        let mut paces = self.contestants.each_ref().map(|contestant| contestant.pace);
        let mut processes = [None, None];
        let (mut longest, mut proved_at, mut said_win) =
            ([Duration::ZERO; 2], [None; 2], [false; 2]);
        let fault = loop {
            let (who, moves) = (seat(game.mover()), game.moves());
            let Some(&any) = moves.choose(&mut random) else { break None };
            let is_first = processes[who].is_none();
            if is_first {
                processes[who] = Process::start(&self.contestants[who].command).ok();
            }
            let Some(process) = &processes[who] else { break Some(Fault::Crash) };
            let limit = paces[who].limit().saturating_add(self.grace);
            let (line, time) = match process.ask(question(&game, is_first), limit, limits)? {
                Ok(answer) => answer,
                Err(fault) => break Some(fault),
            };
            paces[who].spend(time);
            longest[who] = longest[who].max(if is_first { Duration::ZERO } else { time });
            let (word, comment) = line.split_once(' ').unwrap_or((&line, ""));
            if ["win", "loss"].contains(&comment) {
                proved_at[who].get_or_insert(game.history().len());
                said_win[who] |= comment == "win";
            }
            let step: Option<Move> = if word == "random" { Some(any) } else { word.parse().ok() };
            if step.is_none_or(|step| game.play(step).is_err()) {
                break Some(Fault::Illegal(word.chars().take(20).collect()));
            }
        };
        let loser = seat(game.mover());
        let proved_ahead = proved_at.map(|at| Some(game.history().len() - at?));
        let (winner, lost_a_proven_win) = (1 - loser, said_win[loser]);
        Ok(Played { game, starter, winner, fault, longest, proved_ahead, lost_a_proven_win })
    }
}

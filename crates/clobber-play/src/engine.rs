//! Choosing a move in time.
//!
//! The search runs on its own threads and posts its best move as it goes. The caller only waits,
//! so a pause in the search, as when a table grows, cannot make it late.

use std::fmt;
use std::sync::mpsc::channel;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use clobber_rules::Move;
use clobber_values::Limits;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::strategy::{Request, Strategy};
use crate::{Game, guided, plain, solitaire};

/// The most by which the wait ends before the time is up, and the search before the wait.
const MARGINS: [Duration; 2] = [Duration::from_millis(8), Duration::from_millis(2)];

/// A longer time is taken for this one.
const FOREVER: Duration = Duration::from_secs(1 << 30);

/// What the mover gets with best play on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Proven {
    /// They win, and the chosen move keeps the win.
    Win,
    /// They draw, which only San Jego allows, and the chosen move keeps the draw.
    Draw,
    /// They lose.
    Loss,
}

impl Proven {
    pub(crate) fn of(wins: bool) -> Proven {
        if wins { Proven::Win } else { Proven::Loss }
    }

    pub(crate) fn chance(self) -> f32 {
        match self {
            Proven::Win => 1.0,
            Proven::Draw => 0.5,
            Proven::Loss => 0.0,
        }
    }
}

/// Writes `win`, `draw` or `loss`.
impl fmt::Display for Proven {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Proven::Win => "win",
            Proven::Draw => "draw",
            Proven::Loss => "loss",
        })
    }
}

/// The engine's move, and what it knows of the position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// A legal move; `None` once the game is over.
    pub step: Option<Move>,
    /// The result for the mover, only if it has been proved.
    pub proven: Option<Proven>,
    /// An estimate of the mover's chance to win, from 0 to 1. In solitaire it means nothing.
    pub chance: f32,
    /// In solitaire, the stones that the engine's line leaves, if it has one.
    pub stones_left: Option<u32>,
    /// No line leaves fewer. Where the two are equal, the move is a best one.
    pub lower_bound: Option<u32>,
    /// The positions that were expanded, or the games that were played out.
    pub nodes: u64,
}

impl Choice {
    const NOTHING: Choice = Choice {
        step: None,
        proven: None,
        chance: 0.5,
        stones_left: None,
        lower_bound: None,
        nodes: 0,
    };

    pub(crate) fn guess(step: Move, chance: f32, nodes: u64) -> Choice {
        Choice { step: Some(step), chance, nodes, ..Choice::NOTHING }
    }

    /// What is known of a game that is over.
    fn at_the_end(game: &Game) -> Choice {
        if game.is_solitaire() {
            let stones_left = Some(game.position().stones().count() as u32);
            return Choice { stones_left, lower_bound: stones_left, ..Choice::NOTHING };
        }
        let proven = game.winner().map_or(Proven::Draw, |who| Proven::of(who == game.mover()));
        Choice::NOTHING.proving(Some(proven))
    }

    /// The same knowledge from the other player's side, without a move.
    #[must_use]
    pub fn for_the_opponent(self) -> Choice {
        let proven = self.proven.map(|proven| match proven {
            Proven::Win => Proven::Loss,
            Proven::Draw => Proven::Draw,
            Proven::Loss => Proven::Win,
        });
        Choice { step: None, proven, chance: 1.0 - self.chance, ..self }
    }

    pub(crate) fn proving(self, proven: Option<Proven>) -> Choice {
        Choice { proven, chance: proven.map_or(self.chance, Proven::chance), ..self }
    }
}

/// How well an engine plays. In solitaire, every move that is not random is at full strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// It moves at random.
    Random,
    /// It looks one move ahead, and half of the time moves at random.
    Easy,
    /// It looks a few moves ahead.
    Medium,
    /// It searches a small tree.
    Hard,
    /// It uses all its time, and the solver.
    #[default]
    Full,
    /// Plain UCT with random playouts, against which the others are measured.
    Baseline,
}

/// Chooses moves. Keep one for a whole game: it keeps its tree, its values and its proofs.
pub struct Engine {
    limits: Limits,
    level: Level,
    random: Xoshiro256PlusPlus,
    /// The thread of the last move, which may still be tidying up.
    last: Option<JoinHandle<Box<dyn Strategy>>>,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::with_limits(Limits::new())
    }
}

impl Engine {
    /// An engine at full strength, with the default limits.
    pub fn new() -> Engine {
        Engine::default()
    }

    /// An engine with these threads and this memory. At a timeout or an interruption, it gives its
    /// best move so far.
    pub fn with_limits(limits: Limits) -> Engine {
        let random = Xoshiro256PlusPlus::seed_from_u64(0);
        Engine { limits, level: Level::Full, random, last: None }
    }

    /// Sets the limits of the moves that follow. What the engine holds stays under the old cap.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Sets the strength, and starts afresh if it changes.
    pub fn set_level(&mut self, level: Level) {
        if std::mem::replace(&mut self.level, level) != level {
            self.last = None;
        }
    }

    /// Chooses the engine's random moves and playouts.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.limits.check().is_err()
    }

    /// The mover's move, within `time`.
    pub fn choose(&mut self, game: &Game, time: Duration) -> Choice {
        let start = Instant::now();
        let Some(&step) = game.moves().choose(&mut self.random) else {
            return Choice::at_the_end(game);
        };
        let mut choice = Choice::guess(step, 0.5, 0);
        let visits = match self.level {
            Level::Random => return choice,
            Level::Easy if self.random.random() => return choice,
            Level::Easy => Some(0),
            Level::Medium => Some(6),
            Level::Hard => Some(300),
            Level::Full | Level::Baseline => None,
        };
        let time = time.min(FOREVER).min(self.limits.time_left().unwrap_or(FOREVER));
        let wait = time - MARGINS[0].min(time / 10);
        let time = wait - MARGINS[1].min(wait / 10);
        let limits = self.limits.clone().with_timeout(time.saturating_sub(start.elapsed()));
        let (game, seed) = (game.clone(), self.random.random());
        let request = Request { game, limits, start, time, visits, seed };

        let (post, posted) = channel();
        let (last, is_baseline) = (self.last.take(), self.level == Level::Baseline);
        let think = move || {
            let last =
                last.map(|last| last.join().unwrap_or_else(|e| std::panic::resume_unwind(e)));
            let mut strategy = last
                .filter(|strategy| strategy.suits(&request.game))
                .or_else(|| solitaire::strategy(&request.game))
                .or_else(|| guided::strategy(&request).filter(|_| !is_baseline))
                .unwrap_or_else(|| plain::strategy(is_baseline));
            strategy.think(&request, &mut |choice| post.send(choice).unwrap_or(()));
            drop(post);
            strategy.tidy();
            strategy
        };
        self.last = thread::Builder::new().spawn(think).ok();
        while let Ok(better) = posted.recv_timeout(wait.saturating_sub(start.elapsed())) {
            choice = better;
        }
        choice
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("level", &self.level).finish_non_exhaustive()
    }
}

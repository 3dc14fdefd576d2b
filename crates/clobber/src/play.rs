//! Games in progress, and the engine, for boards that are too large to solve.
//!
//! ```
//! use clobber::play::Level;
//! use clobber::{Player, Session};
//! use std::time::Duration;
//!
//! let session = Session::default();
//! let (mut game, mut engine) = (session.game("4x5", Player::Left)?, session.engine(Level::Full));
//! while let Some(step) = engine.choose(&game, Duration::from_millis(20)).step {
//!     game.play(step)?;
//! }
//! assert!(game.winner().is_some());
//! # Ok::<(), clobber::Error>(())
//! ```

use std::path::Path;
use std::time::{Duration, Instant};

#[doc(no_inline)]
pub use clobber_play::{Choice, Clock, Engine, Game, Level, Proven, Remark, Review};
use clobber_solver::internal::AnyPosition;
use clobber_values::{Limits, Move, Player, Stop, Store};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::input::whole_text;
use crate::output::Old;
use crate::report::seconds;
use crate::{Error, Event, Input, OutputFile, Report, Result, Session};

/// The most time for the arithmetic in a text that turns out not to be a board.
const READING_TIME: Duration = Duration::from_secs(1);

/// One player's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeControl {
    /// A time for each move.
    PerMove {
        /// For the next move.
        first: Duration,
        /// For each one after it.
        later: Duration,
    },
    /// A time for the rest of the game.
    Clock(Clock),
}

impl TimeControl {
    /// The same time for every move.
    pub fn per_move(time: Duration) -> TimeControl {
        TimeControl::PerMove { first: time, later: time }
    }

    /// The most that the next move may take.
    pub(crate) fn limit(&self) -> Duration {
        match self {
            TimeControl::PerMove { first, .. } => *first,
            TimeControl::Clock(clock) => clock.left(),
        }
    }

    /// The time to think about the next move.
    pub fn allot(&self, game: &Game) -> Duration {
        match self {
            TimeControl::PerMove { first, .. } => *first,
            TimeControl::Clock(clock) => clock.allot(game),
        }
    }

    /// Notes that a move took so long.
    pub fn spend(&mut self, time: Duration) {
        match self {
            TimeControl::PerMove { first, later } => *first = *later,
            TimeControl::Clock(clock) => drop(clock.spend(time)),
        }
    }
}

/// The engine's move in one position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BestReport {
    /// The position.
    pub position: String,
    /// The player to move.
    pub first: Player,
    /// Their move, and what is known of their chances.
    pub choice: Choice,
    /// The time that it took.
    pub seconds: f64,
}

impl Report for BestReport {}

/// A draw has its own key, so that `proven` is `win`, `loss` or `null`.
impl Serialize for BestReport {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Choice { step, proven, chance, nodes, .. } = self.choice;
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("position", &self.position)?;
        map.serialize_entry("first", &self.first.to_string())?;
        map.serialize_entry("move", &step.as_ref().map(Move::to_string))?;
        let decided = proven.filter(|&proven| proven != Proven::Draw);
        map.serialize_entry("proven", &decided.as_ref().map(Proven::to_string))?;
        if proven == Some(Proven::Draw) {
            map.serialize_entry("proven_draw", &true)?;
        }
        map.serialize_entry("chance", &((f64::from(chance) * 1e3).round() / 1e3))?;
        map.serialize_entry("nodes", &nodes)?;
        map.serialize_entry("seconds", &self.seconds)?;
        map.end()
    }
}

/// Reads a saved game, which holds its own rules.
pub fn load(path: impl AsRef<Path>) -> Result<Game> {
    let path = path.as_ref();
    let fault = |error: String| Error::invalid(format!("cannot read {}: {error}", path.display()));
    let text = whole_text(path).map_err(|error| fault(error.to_string()))?;
    Game::from_json(&text).map_err(|error| fault(error.to_string()))
}

impl Session {
    /// Saves a game without losing another. If the file holds anything but an earlier stage of this
    /// game, or `undone`, the game before moves were taken back, it is first kept with `.old` added
    /// to its name, and the observer is told.
    pub fn save_game(&self, game: &Game, file: &OutputFile, undone: Option<&Game>) -> Result<()> {
        let is_spare = |path: &Path| {
            let saved = whole_text(path).ok().and_then(|text| Game::from_json(&text).ok());
            saved.is_some_and(|saved| {
                let mut earlier = game.clone();
                earlier.rewind(saved.history().len());
                saved == earlier || Some(&saved) == undone
            })
        };
        let old = if file.occupied().is_none_or(is_spare) { Old::Replaced } else { Old::Kept };
        if let Some(kept) = file.write_over(old, (game.to_json() + "\n").as_bytes())? {
            let (path, kept) = (file.path().display(), kept.display());
            self.tell(Event::Note(&format!(
                "{path} did not hold this game, so it is kept as {kept}"
            )));
        }
        Ok(())
    }

    /// A game that starts from one board.
    pub fn game(&self, start: impl Into<Input>, first: Player) -> Result<Game> {
        let mut store = Store::with_limits(Limits::new().with_timeout(READING_TIME));
        self.game_from(&self.settings.parse(&start.into(), &mut store)?, first)
    }

    pub(crate) fn game_from(&self, start: &AnyPosition, first: Player) -> Result<Game> {
        let refusal =
            || Error::invalid("the engine plays on one board; for a sum or a graph, use solve");
        Ok(Game::new(start.towers().ok_or_else(refusal)?, self.rules(), first)?)
    }

    /// An engine with this session's seed, and with its limits as of now.
    pub fn engine(&self, level: Level) -> Engine {
        let mut engine = Engine::with_limits(self.limits());
        engine.set_level(level);
        engine.set_seed(self.settings.seed);
        engine
    }

    /// Asks an engine for the move of `first`. Reading the position counts against the time.
    pub fn best(
        &self,
        engine: &mut Engine,
        input: impl Into<Input>,
        first: Player,
        time: TimeControl,
    ) -> Result<BestReport> {
        let start = Instant::now();
        let game = self.game(input, first)?;
        engine.set_limits(self.limits());
        let mut choice = engine.choose(&game, time.allot(&game).saturating_sub(start.elapsed()));
        if game.mover() != first {
            // In San Jego they must pass.
            choice = choice.for_the_opponent();
        }
        let position = game.towers().to_string();
        let report = BestReport { position, first, choice, seconds: seconds(start.elapsed()) };
        match self.settings.limits.monitor().is_interrupted() {
            true => Err(Error::from(Stop::Interrupted).with_partial(report)),
            false => Ok(report),
        }
    }
}

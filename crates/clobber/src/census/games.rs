//! How a board falls apart over games of random moves.

use clobber_rules::Player;
use clobber_study::Stage;
use serde::Serialize;

use crate::report::filled;
use crate::{Error, Input, Result, Session};

/// The components of a board, move by move, over many games.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct GamesReport {
    /// The board at the start.
    pub position: String,
    /// How many games were played.
    pub games: u64,
    /// The seed that chose their moves.
    pub seed: u64,
    /// One for each number of moves, from 0.
    pub stages: Option<Vec<StageAfter>>,
}

crate::report::report!(GamesReport);

/// The unfinished games after so many moves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StageAfter {
    /// The number of moves.
    pub moves: usize,
    /// The counts.
    #[serde(flatten)]
    pub stage: Stage,
}

impl Session {
    /// Plays games in which every legal move is as likely, and counts the components after each
    /// move.
    pub fn census_of_games(
        &mut self,
        start: impl Into<Input>,
        first: Player,
        games: u64,
    ) -> Result<GamesReport> {
        self.begin_valuing()?;
        let (start, seed) = (self.settings.grid(&start.into())?, self.settings.seed);
        filled(GamesReport { position: start.to_string(), games, seed, stages: None }, |report| {
            let stages = self.cache().workbench.games(&start, first, games, seed);
            let stages = stages.map_err(|stop| Error::from(stop).advising("try fewer --games"))?;
            report.stages =
                Some((0..).zip(stages).map(|(moves, stage)| StageAfter { moves, stage }).collect());
            Ok(())
        })
    }
}

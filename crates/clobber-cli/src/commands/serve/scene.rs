//! What the page asks about: a starting position, its rules, and the moves since.

use clap::ValueEnum;
use clobber_study::Workbench;
use clobber_values::{Limits, Notation, Play, Player, Step, Stop, Term};
use serde::Deserialize;

use crate::args::{First, PictureFormat, Setting};
use crate::console;
use crate::failure::Failure;
use crate::input::Input;
use crate::variant::{Game, Variant};

/// The most squares and vertices on the page.
const MAX_CELLS: usize = 1024;

/// Names are as on the command line. One that is left out has its default.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Request {
    position: String,
    rules: Option<String>,
    impartial: bool,
    reach: Option<String>,
    layout: Option<String>,
    seed: u64,
    first: Option<String>,
    moves: Vec<String>,
    /// Whether the job may take long.
    pub(super) long: bool,
    /// Whether long values are written out.
    pub(super) full: bool,
    pub(super) level: Option<String>,
    pub(super) figure: Figure,
    pub(super) format: PictureFormat,
    /// The mover's moves that a figure shows.
    pub(super) arrows: Vec<String>,
    /// The most rows and columns of a table.
    pub(super) size: [usize; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Figure {
    #[default]
    Board,
    Tree,
    Thermograph,
}

/// The choice of this name, or else the default one.
pub(super) fn choice<T: ValueEnum>(name: &Option<String>, default: &str) -> Result<T, Failure> {
    let name = name.as_deref().unwrap_or(default);
    T::from_str(name, true)
        .map_err(|_| Failure::bad(format!("{:?} is no choice here", console::brief(name))))
}

impl Request {
    pub(super) fn setting(&self) -> Result<Setting, Failure> {
        Ok(Setting {
            rules: choice(&self.rules, "clobber")?,
            impartial: self.impartial,
            reach: choice(&self.reach, "orthogonal")?,
            layout: choice(&self.layout, "checkerboard")?,
            seed: self.seed,
        })
    }
}

pub(super) struct Scene {
    pub(super) variant: Variant,
    pub(super) workbench: Workbench,
    /// The text of the position before the moves.
    pub(super) start: String,
    /// The position after them.
    pub(super) now: Game,
    pub(super) mover: Player,
    pub(super) last: Option<Play>,
    /// The same as a game for the engine, if it is on one board.
    pub(super) game: Option<clobber_play::Game>,
}

impl Scene {
    pub(super) fn new(request: &Request, limits: Limits) -> Result<Scene, Failure> {
        let (setting, mover) = (request.setting()?, choice::<First>(&request.first, "x")?.player());
        let variant = Variant::new(&setting, false)?;
        let mut workbench = Workbench::new(variant.movement());
        workbench.set_limits(limits);
        workbench.set_insisting_on_values(request.long);
        let input = Input::pasted(&request.position);
        let now = variant
            .read(&input, setting.layout(), workbench.store())
            .map_err(|f| input.blame(f))?;
        let cells = |term: &Term| match term {
            Term::Grid(grid) => grid.rows() * grid.columns(),
            Term::Graph(graph) => graph.vertices().max(graph.edges().count() / 8),
            _ => 8,
        };
        if now.sum().terms().iter().map(cells).sum::<usize>() > MAX_CELLS {
            return Err(Failure::bad(format!(
                "the page shows at most {MAX_CELLS} squares; use the command line"
            )));
        }
        let game = match (now.board(), variant) {
            (None, Variant::LastMove(_)) => None,
            _ => Some(variant.game(&now, mover)?),
        };
        let start = now.format(workbench.store(), Notation::Standard)?;
        let mover = game.as_ref().map_or(mover, clobber_play::Game::mover);
        let mut scene = Scene { variant, workbench, start, now, mover, last: None, game };
        for (number, name) in (1..).zip(&request.moves) {
            let play =
                scene.moves()?.into_iter().find(|named| named.1 == *name).map(|named| named.0);
            play.and_then(|play| scene.play(play)).ok_or_else(|| {
                Failure::bad(format!("move {number}, {:?}, cannot be played", console::brief(name)))
            })?;
        }
        Ok(scene)
    }

    /// The mover's moves, with their names.
    pub(super) fn moves(&mut self) -> Result<Vec<(Play, String)>, Stop> {
        let (sum, store) = (self.now.sum(), self.workbench.store());
        store.limits().check()?;
        let plays = sum.moves(self.mover, self.variant.movement(), store)?.into_iter();
        plays
            .map(|play| play.format(&sum, store, Notation::Standard).map(|name| (play, name)))
            .collect()
    }

    fn play(&mut self, play: Play) -> Option<()> {
        (self.now, self.mover) = match (&mut self.game, &play.step, &self.now) {
            (Some(game), &Step::Grid(step), now) => {
                game.play(step).ok()?;
                let now = match now {
                    Game::Towers(_) => Game::Towers(game.towers().clone()),
                    Game::Sum(_) => Game::Sum(game.position().into()),
                };
                (now, game.mover())
            }
            (.., now) => {
                let after = now.sum().play(
                    self.mover,
                    &play,
                    self.variant.movement(),
                    self.workbench.store(),
                );
                (Game::Sum(after?), self.mover.opponent())
            }
        };
        self.last = Some(play);
        Some(())
    }
}

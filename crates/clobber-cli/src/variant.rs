//! The game that the flags name, and reading its positions.

use std::time::Duration;

use clobber_rules::{GraphPosition, Layout, Player, Position, Reach, Rules, SanJego, Towers};
use clobber_solver::{Score, ScoreSearch};
use clobber_values::{Limits, Notation, Stop, Store, Sum, Term};

use crate::args::{RuleSet, Setting};
use crate::failure::Failure;
use crate::input::Input;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Variant {
    /// Whoever cannot move loses.
    LastMove(Rules),
    /// Cannibal Clobber, played for the margin.
    Margin(Reach),
    SanJego(SanJego),
}

/// A position of some variant.
pub(crate) enum Game {
    Sum(Sum),
    Towers(Towers),
}

impl Game {
    /// The board, if the game is one board.
    pub(crate) fn board(&self) -> Option<&Position> {
        match self {
            Game::Sum(sum) => match sum.terms() {
                [Term::Grid(grid)] => Some(grid),
                _ => None,
            },
            Game::Towers(towers) => Some(towers.position()),
        }
    }

    /// The same with its heights.
    pub(crate) fn towers(&self) -> Option<Towers> {
        match self {
            Game::Sum(_) => self.board().cloned().map(Towers::from),
            Game::Towers(towers) => Some(towers.clone()),
        }
    }

    /// The stones, without any heights.
    pub(crate) fn sum(&self) -> Sum {
        match self {
            Game::Sum(sum) => sum.clone(),
            Game::Towers(towers) => towers.position().into(),
        }
    }

    pub(crate) fn score_search(
        &self,
        rules: SanJego,
        limits: Limits,
    ) -> Result<ScoreSearch<Score>, Failure> {
        Ok(match (self, self.sum().terms()) {
            (Game::Towers(towers), _) => ScoreSearch::san_jego(towers, rules, limits)?,
            (_, [Term::Graph(graph)]) => ScoreSearch::san_jego_on_graph(graph, rules, limits)?,
            _ => return Err(Failure::bad("San Jego is played on one board or graph")),
        })
    }

    pub(crate) fn format(&self, store: &mut Store, notation: Notation) -> Result<String, Stop> {
        match self {
            Game::Sum(sum) => sum.format(store, notation),
            Game::Towers(towers) => Ok(towers.to_string()),
        }
    }
}

impl Variant {
    pub(crate) fn new(setting: &Setting, margin: bool) -> Result<Variant, Failure> {
        let reach = setting.reach();
        let last_move = |rules: Rules| {
            Variant::LastMove(
                if setting.impartial { rules.impartial() } else { rules }.with_reach(reach),
            )
        };
        Ok(match (setting.rules, setting.impartial, margin) {
            (RuleSet::Cannibal, false, true) => Variant::Margin(reach),
            (_, _, true) => {
                return Err(Failure::bad("--margin needs --rules cannibal, without --impartial"));
            }
            (RuleSet::Clobber, ..) => last_move(Rules::CLOBBER),
            (RuleSet::Cannibal, ..) => last_move(Rules::CANNIBAL),
            (_, true, _) => {
                return Err(Failure::bad("--impartial needs --rules clobber or --rules cannibal"));
            }
            (RuleSet::SanJego, ..) => Variant::SanJego(SanJego::STANDARD.with_reach(reach)),
            (RuleSet::SanJegoStrict, ..) => Variant::SanJego(SanJego::STRICT.with_reach(reach)),
        })
    }

    /// The rules by which stones move.
    pub(crate) fn movement(self) -> Rules {
        match self {
            Variant::LastMove(rules) => rules,
            Variant::Margin(reach) => Rules::CANNIBAL.with_reach(reach),
            Variant::SanJego(rules) => rules.movement(),
        }
    }

    /// The rules under which positions have values.
    pub(crate) fn valued(self) -> Result<Rules, Failure> {
        match self {
            Variant::SanJego(_) => Err(Failure::bad(format!(
                "San Jego has no values: {NO_SUMS}. Use solve for the score"
            ))),
            _ => Ok(self.movement()),
        }
    }

    pub(crate) fn read(
        self,
        input: &Input,
        layout: Layout,
        store: &mut Store,
    ) -> Result<Game, Failure> {
        if let (Variant::SanJego(_), false) = (self, input.is_graph) {
            let graph = GraphPosition::extent(&input.text);
            if let Some(at) = input.text[graph.unwrap_or(0)..].find('+') {
                let message = format!("San Jego has no sums: {NO_SUMS}");
                return Err(Failure::Bad { message, offset: Some(graph.unwrap_or(0) + at) });
            } else if graph.is_none() {
                return Ok(Game::Towers(Towers::parse(&input.text, layout)?));
            }
        }
        self.read_sum(input, layout, store).map(Game::Sum)
    }

    /// A game from one board.
    pub(crate) fn read_game(
        self,
        input: &Input,
        layout: Layout,
        first: Player,
    ) -> Result<clobber_play::Game, Failure> {
        input.check_readable()?;
        let mut store = Store::with_limits(Limits::new().with_timeout(Duration::from_secs(1)));
        self.game(&self.read(input, layout, &mut store)?, first)
    }

    /// The same from a board that has been read.
    pub(crate) fn game(self, start: &Game, first: Player) -> Result<clobber_play::Game, Failure> {
        let towers = start.towers().ok_or_else(|| {
            Failure::bad("the engine plays on one board; for a sum or a graph, use solve")
        })?;
        let variant: clobber_play::Variant = match self {
            Variant::SanJego(rules) => rules.into(),
            _ => self.movement().into(),
        };
        clobber_play::Game::new(towers, variant, first)
            .map_err(|error| Failure::bad(error.to_string()))
    }

    pub(crate) fn read_sum(
        self,
        input: &Input,
        layout: Layout,
        store: &mut Store,
    ) -> Result<Sum, Failure> {
        let sum = if input.is_graph || matches!(self, Variant::SanJego(_)) {
            GraphPosition::parse(&input.text, layout)?.into()
        } else {
            Sum::parse(&input.text, layout, store)?
        };
        let has_graph = sum.terms().iter().any(|term| matches!(term, Term::Graph(_)));
        if has_graph && self.movement().reach() != Reach::Orthogonal {
            return Err(Failure::bad(
                "--reach is for grids: on a graph, a stone captures along one edge",
            ));
        }
        Ok(sum)
    }
}

const NO_SUMS: &str = "its score is the tallest tower on the whole board, so components do not add";

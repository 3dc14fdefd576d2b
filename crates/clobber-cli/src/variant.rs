//! The game that the flags name, and reading its positions.

use clobber_rules::{GraphPosition, Layout, Position, Reach, Rules, SanJego, Towers};
use clobber_values::{Notation, Stop, Store, Sum, Term};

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

//! The one description of a game: how stones move, and what the players want.

use std::fmt;
use std::str::FromStr;

use crate::{Reach, Rules, SanJego};

/// What the players want, with the rules by which they move.
///
/// Every crate matches this without a wildcard, so the compiler lists the places that a new goal
/// must reach. It is unstable for the same reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Normal play: whoever cannot move loses.
    LastMove(Rules),
    /// Partisan Cannibal Clobber, in which the winner also keeps as many spare moves as they can.
    Margin(Rules),
    /// San Jego: the tallest tower wins.
    TallestTower(SanJego),
}

/// The goal of a rule set.
pub fn goal(rules: RuleSet) -> Goal {
    rules.0
}

/// A whole game: how stones move, and what the players want. Its text is as checkpoints hold it.
///
/// ```
/// # use clobber_rules::{Reach, RuleSet};
/// let rules = "cannibal".parse::<RuleSet>()?.with_reach(Reach::King).with_margin()?;
/// assert_eq!(rules.to_string(), "rules cannibal, reach king, margin");
/// assert!(RuleSet::SAN_JEGO.impartial().is_err());
/// # Ok::<(), clobber_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleSet(Goal);

/// A name is unknown, or the rules do not go with what was asked of them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

impl RulesError {
    /// The one of `all` that has this name, in either case.
    pub(crate) fn find<T: Copy>(
        what: &str,
        name: &str,
        all: &[T],
        name_of: fn(T) -> &'static str,
    ) -> Result<T, RulesError> {
        all.iter().copied().find(|&one| name_of(one).eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Vec::from_iter(all.iter().copied().map(name_of)).join(", ");
            RulesError(format!("{name:.40} is no choice of {what}; there are {names}"))
        })
    }
}

impl RuleSet {
    /// Clobber.
    pub const CLOBBER: RuleSet = RuleSet(Goal::LastMove(Rules::CLOBBER));
    /// Cannibal Clobber, in which a stone may capture its own colour too.
    pub const CANNIBAL: RuleSet = RuleSet(Goal::LastMove(Rules::CANNIBAL));
    /// San Jego, in which stones stack and the tallest tower wins.
    pub const SAN_JEGO: RuleSet = RuleSet(Goal::TallestTower(SanJego::STANDARD));
    /// San Jego in which a tower moves only onto the opponent's.
    pub const SAN_JEGO_STRICT: RuleSet = RuleSet(Goal::TallestTower(SanJego::STRICT));
    /// One rule set for each [`name`](Self::name).
    pub const NAMED: &[RuleSet] =
        &[RuleSet::CLOBBER, RuleSet::CANNIBAL, RuleSet::SAN_JEGO, RuleSet::SAN_JEGO_STRICT];

    /// What flags and files call the game, whatever its reach and whether or not it is impartial.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The same for people.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match (self.0, self.movement().is_cannibal()) {
            (Goal::LastMove(_) | Goal::Margin(_), false) => ("clobber", "Clobber"),
            (Goal::LastMove(_) | Goal::Margin(_), true) => ("cannibal", "Cannibal Clobber"),
            (Goal::TallestTower(_), true) => ("san-jego", "San Jego"),
            (Goal::TallestTower(_), false) => ("san-jego-strict", "San Jego, strict"),
        }
    }

    /// The same game with another reach. On a graph, a stone always reaches along one edge.
    #[must_use]
    pub fn with_reach(self, reach: Reach) -> RuleSet {
        RuleSet(match self.0 {
            Goal::LastMove(rules) => Goal::LastMove(rules.with_reach(reach)),
            Goal::Margin(rules) => Goal::Margin(rules.with_reach(reach)),
            Goal::TallestTower(rules) => Goal::TallestTower(rules.with_reach(reach)),
        })
    }

    /// The same game, but either player may move any stone.
    pub fn impartial(self) -> Result<RuleSet, RulesError> {
        match self.0 {
            Goal::LastMove(rules) => Ok(rules.impartial().into()),
            Goal::Margin(_) => Err(RulesError(NO_MARGIN.into())),
            Goal::TallestTower(_) => {
                Err(RulesError("--impartial needs --rules clobber or --rules cannibal".into()))
            }
        }
    }

    /// Cannibal Clobber, played for the number of moves that the winner has to spare.
    pub fn with_margin(self) -> Result<RuleSet, RulesError> {
        match self.0 {
            Goal::LastMove(rules) | Goal::Margin(rules)
                if rules.is_cannibal() && !rules.is_impartial() =>
            {
                Ok(RuleSet(Goal::Margin(rules)))
            }
            Goal::LastMove(_) | Goal::Margin(_) | Goal::TallestTower(_) => {
                Err(RulesError(NO_MARGIN.into()))
            }
        }
    }

    /// The rules by which stones move.
    pub fn movement(self) -> Rules {
        match self.0 {
            Goal::LastMove(rules) | Goal::Margin(rules) => rules,
            Goal::TallestTower(rules) => rules.movement(),
        }
    }

    /// The rules under which positions have values, or the reason why they have none.
    pub fn normal_play(self) -> Result<Rules, RulesError> {
        match self.0 {
            Goal::LastMove(rules) | Goal::Margin(rules) => Ok(rules),
            Goal::TallestTower(_) => Err(RulesError(format!(
                "San Jego has no values: {WHY_TOWERS_DO_NOT_ADD}. Use solve for the score"
            ))),
        }
    }
}

const NO_MARGIN: &str = "--margin needs --rules cannibal, without --impartial";

/// Why San Jego has neither sums nor values.
pub const WHY_TOWERS_DO_NOT_ADD: &str =
    "its score is the tallest tower on the whole board, so components do not add";

/// Clobber.
impl Default for RuleSet {
    fn default() -> RuleSet {
        RuleSet::CLOBBER
    }
}

/// Normal play.
impl From<Rules> for RuleSet {
    fn from(rules: Rules) -> RuleSet {
        RuleSet(Goal::LastMove(rules))
    }
}

impl From<SanJego> for RuleSet {
    fn from(rules: SanJego) -> RuleSet {
        RuleSet(Goal::TallestTower(rules))
    }
}

/// Reads a [`name`](RuleSet::name).
impl FromStr for RuleSet {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<RuleSet, RulesError> {
        RulesError::find("game", name, RuleSet::NAMED, RuleSet::name)
    }
}

/// Checkpoints and jobs are matched to their work by this text, so it must never change.
impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rules {}, reach {}", self.name(), self.movement().reach())?;
        f.write_str(match self.0 {
            Goal::LastMove(rules) if rules.is_impartial() => ", impartial",
            Goal::LastMove(_) | Goal::TallestTower(_) => "",
            Goal::Margin(_) => ", margin",
        })
    }
}

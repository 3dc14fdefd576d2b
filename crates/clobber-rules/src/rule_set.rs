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
    /// Misère play: whoever cannot move wins.
    Misere(Rules),
    /// Solitaire: one player leaves as few stones as they can. In free play, where either colour
    /// may always move, the rules are impartial. Otherwise the colours alternate.
    FewestStones(Rules),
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
    /// Solitaire Clobber: one player moves stones of either colour, to leave the fewest.
    pub const SOLITAIRE: RuleSet = RuleSet(Goal::FewestStones(Rules::CLOBBER.impartial()));
    /// The same, but the colours alternate, and play ends when the colour to move cannot.
    pub const SOLITAIRE_ALTERNATING: RuleSet = RuleSet(Goal::FewestStones(Rules::CLOBBER));
    /// One rule set for each [`name`](Self::name).
    pub const NAMED: &[RuleSet] = &[
        RuleSet::CLOBBER,
        RuleSet::CANNIBAL,
        RuleSet::SAN_JEGO,
        RuleSet::SAN_JEGO_STRICT,
        RuleSet::SOLITAIRE,
        RuleSet::SOLITAIRE_ALTERNATING,
    ];

    /// What flags and files call the game, whatever its reach and whether or not it is impartial or
    /// misère.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The same for people.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match (self.0, self.movement().is_cannibal()) {
            (Goal::LastMove(_) | Goal::Margin(_) | Goal::Misere(_), false) => {
                ("clobber", "Clobber")
            }
            (Goal::LastMove(_) | Goal::Margin(_) | Goal::Misere(_), true) => {
                ("cannibal", "Cannibal Clobber")
            }
            (Goal::TallestTower(_), true) => ("san-jego", "San Jego"),
            (Goal::TallestTower(_), false) => ("san-jego-strict", "San Jego, strict"),
            (Goal::FewestStones(rules), _) if rules.is_impartial() => ("solitaire", "Solitaire"),
            (Goal::FewestStones(_), _) => ("solitaire-alternating", "Solitaire, alternating"),
        }
    }

    /// The same game with another reach. On a graph, a stone always reaches along one edge.
    #[must_use]
    pub fn with_reach(self, reach: Reach) -> RuleSet {
        RuleSet(match self.0 {
            Goal::LastMove(rules) => Goal::LastMove(rules.with_reach(reach)),
            Goal::Margin(rules) => Goal::Margin(rules.with_reach(reach)),
            Goal::TallestTower(rules) => Goal::TallestTower(rules.with_reach(reach)),
            Goal::Misere(rules) => Goal::Misere(rules.with_reach(reach)),
            Goal::FewestStones(rules) => Goal::FewestStones(rules.with_reach(reach)),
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
            Goal::Misere(rules) => Ok(RuleSet(Goal::Misere(rules.impartial()))),
            Goal::FewestStones(_) => Err(needs_two_players("--impartial")),
        }
    }

    /// The same game in misère play: whoever cannot move wins.
    ///
    /// ```
    /// # use clobber_rules::RuleSet;
    /// let rules = RuleSet::CANNIBAL.misere()?;
    /// assert!(rules.is_misere() && rules.normal_play().is_err());
    /// # Ok::<(), clobber_rules::RulesError>(())
    /// ```
    pub fn misere(self) -> Result<RuleSet, RulesError> {
        match self.0 {
            Goal::LastMove(rules) | Goal::Misere(rules) => Ok(RuleSet(Goal::Misere(rules))),
            Goal::Margin(_) => Err(RulesError(NO_MISERE_MARGIN.into())),
            Goal::TallestTower(_) => Err(RulesError(
                "--misere needs --rules clobber or --rules cannibal: San Jego is not won by the last move".into(),
            )),
            Goal::FewestStones(_) => Err(needs_two_players("--misere")),
        }
    }

    /// Whether there are two players, and either may move any stone.
    pub fn is_impartial(self) -> bool {
        self.movement().is_impartial() && !self.is_solitaire()
    }

    /// Whether whoever cannot move wins.
    pub fn is_misere(self) -> bool {
        matches!(self.0, Goal::Misere(_))
    }

    /// Whether there is one player, who leaves as few stones as they can.
    pub fn is_solitaire(self) -> bool {
        matches!(self.0, Goal::FewestStones(_))
    }

    /// Whether two sides take turns, so that it matters which is first. Only free solitaire has no
    /// turns.
    pub fn has_turns(self) -> bool {
        !(self.is_solitaire() && self.movement().is_impartial())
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
            Goal::Misere(_) => Err(RulesError(NO_MISERE_MARGIN.into())),
            Goal::FewestStones(_) => Err(needs_two_players("--margin")),
        }
    }

    /// The rules by which stones move.
    pub fn movement(self) -> Rules {
        match self.0 {
            Goal::LastMove(rules)
            | Goal::Margin(rules)
            | Goal::Misere(rules)
            | Goal::FewestStones(rules) => rules,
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
            Goal::Misere(_) => Err(RulesError(
                "misère play has no values: canonical forms hold in normal play, and in misère G - G need not be 0. Use solve for who wins".into(),
            )),
            Goal::FewestStones(_) => Err(RulesError(
                "solitaire has no values, since it has one player. Use solve for the fewest stones".into(),
            )),
        }
    }
}

const NO_MARGIN: &str = "--margin needs --rules cannibal, without --impartial";

const NO_MISERE_MARGIN: &str =
    "--margin does not go with --misere: there the winner is the one who has no move to spare";

fn needs_two_players(flag: &str) -> RulesError {
    RulesError(format!("{flag} needs two players, and solitaire has one"))
}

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
            Goal::LastMove(_) | Goal::TallestTower(_) | Goal::FewestStones(_) => "",
            Goal::Misere(rules) if rules.is_impartial() => ", impartial, misere",
            Goal::Misere(_) => ", misere",
            Goal::Margin(_) => ", margin",
        })
    }
}

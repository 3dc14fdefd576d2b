//! A game in progress.

use clobber_rules::internal::{Goal, goal};
use clobber_rules::{IllegalMove, Move, Player, Position, Reach, RuleSet, Rules, SanJego, Towers};

/// The rules of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Whoever cannot move loses.
    LastMove(Rules),
    /// The tallest tower wins.
    SanJego(SanJego),
    /// Whoever cannot move wins.
    Misere(Rules),
    /// One player moves stones of either colour, to leave the fewest.
    Solitaire(Reach),
    /// The same, but the colours alternate.
    AlternatingSolitaire(Reach),
}

impl Variant {
    /// The rules by which stones move.
    pub fn movement(self) -> Rules {
        RuleSet::from(self).movement()
    }
}

impl From<Rules> for Variant {
    fn from(rules: Rules) -> Variant {
        Variant::LastMove(rules)
    }
}

impl From<SanJego> for Variant {
    fn from(rules: SanJego) -> Variant {
        Variant::SanJego(rules)
    }
}

/// A game is won or lost, so a margin plays no part.
impl From<RuleSet> for Variant {
    fn from(rules: RuleSet) -> Variant {
        match goal(rules) {
            Goal::LastMove(rules) | Goal::Margin(rules) => Variant::LastMove(rules),
            Goal::TallestTower(rules) => Variant::SanJego(rules),
            Goal::Misere(rules) => Variant::Misere(rules),
            Goal::FewestStones(rules) if rules.is_impartial() => Variant::Solitaire(rules.reach()),
            Goal::FewestStones(rules) => Variant::AlternatingSolitaire(rules.reach()),
        }
    }
}

impl From<Variant> for RuleSet {
    fn from(variant: Variant) -> RuleSet {
        match variant {
            Variant::LastMove(rules) => rules.into(),
            Variant::SanJego(rules) => rules.into(),
            Variant::Misere(rules) => RuleSet::from(rules).misere().expect("the last move decides"),
            Variant::Solitaire(reach) => RuleSet::SOLITAIRE.with_reach(reach),
            Variant::AlternatingSolitaire(reach) => {
                RuleSet::SOLITAIRE_ALTERNATING.with_reach(reach)
            }
        }
    }
}

/// Why a game could not be started or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The board has more than [`Game::MAX_SQUARES`] squares.
    #[error("a game is played on at most {} squares", Game::MAX_SQUARES)]
    TooLarge,
    /// The heights add up to more than 65,535.
    #[error("in a game, the heights add up to at most {}", u16::MAX)]
    TooTall,
    /// The text is not a saved game.
    #[error("{0}")]
    Unreadable(String),
}

/// A starting board, and the moves that have been played on it.
///
/// In San Jego, a player who cannot move passes without being asked. In free solitaire the mover
/// never changes, and may move any stone.
///
/// ```
/// use clobber_play::{Game, Player, Position, Rules};
///
/// let mut game = Game::new("xxo".parse::<Position>()?, Rules::CLOBBER, Player::Left)?;
/// game.play("b1c1".parse()?)?;
/// assert_eq!(game.winner(), Some(Player::Left));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    variant: Variant,
    start: Towers,
    first: Player,
    history: Vec<(Player, Move)>,
    board: Towers,
    mover: Player,
}

impl Game {
    /// The most squares that a game may have.
    pub const MAX_SQUARES: usize = 4096;

    /// A game from a [`Position`], or in San Jego from [`Towers`].
    pub fn new(
        start: impl Into<Towers>,
        variant: impl Into<Variant>,
        first: Player,
    ) -> Result<Game, GameError> {
        let (mut start, variant): (Towers, _) = (start.into(), variant.into());
        let position = start.position();
        if position.rows() * position.columns() > Game::MAX_SQUARES {
            return Err(GameError::TooLarge);
        } else if !matches!(variant, Variant::SanJego(_)) {
            start = position.clone().into();
        } else if position.stones().map(|stone| start.height(stone.0)).sum::<u32>() > 0xFFFF {
            return Err(GameError::TooTall);
        }
        let mut game =
            Game { variant, board: start.clone(), start, first, history: Vec::new(), mover: first };
        game.rewind(0);
        Ok(game)
    }

    /// The rules.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The stones as they now stand.
    pub fn position(&self) -> &Position {
        self.board.position()
    }

    /// The same with their heights, which outside San Jego are all 1.
    pub fn towers(&self) -> &Towers {
        &self.board
    }

    /// The player whose turn it is.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The mover's moves, in ascending order. There are none once the game is over.
    pub fn moves(&self) -> Vec<Move> {
        self.position().moves(self.mover, self.variant.movement())
    }

    /// The moves so far, each with its player, or in free solitaire with the colour of its stone.
    pub fn history(&self) -> &[(Player, Move)] {
        &self.history
    }

    /// Makes a move for the mover.
    pub fn play(&mut self, step: Move) -> Result<(), IllegalMove> {
        let owner = self.position().stone(step.from());
        self.board = match self.variant {
            Variant::SanJego(rules) => self.board.play(self.mover, step, rules)?,
            other => self.position().play(self.mover, step, other.movement())?.into(),
        };
        if let (Variant::Solitaire(_), Some(owner)) = (self.variant, owner) {
            self.history.push((owner, step));
        } else {
            self.history.push((self.mover, step));
            self.hand_to(self.mover.opponent());
        }
        Ok(())
    }

    /// Takes back all but the first `count` moves.
    pub fn rewind(&mut self, count: usize) {
        let history = std::mem::take(&mut self.history);
        self.board = self.start.clone();
        self.hand_to(self.first);
        for (_, step) in history.into_iter().take(count) {
            self.play(step).expect("the move was legal before");
        }
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.moves().is_empty()
    }

    /// Who has won; `None` before the end, after a draw in San Jego, and in solitaire.
    pub fn winner(&self) -> Option<Player> {
        match self.variant {
            _ if !self.is_over() => None,
            Variant::LastMove(_) => Some(self.mover.opponent()),
            Variant::Misere(_) => Some(self.mover),
            Variant::Solitaire(_) | Variant::AlternatingSolitaire(_) => None,
            Variant::SanJego(_) => Player::BOTH
                .into_iter()
                .find(|&player| self.tallest(player) > self.tallest(player.opponent())),
        }
    }

    /// The height of a player's tallest tower; 0 if they have none.
    pub fn tallest(&self, player: Player) -> u32 {
        let own = self.position().stones().filter(|stone| stone.1 == player);
        own.map(|stone| self.board.height(stone.0)).max().unwrap_or(0)
    }

    pub(crate) fn is_solitaire(&self) -> bool {
        RuleSet::from(self.variant).is_solitaire()
    }

    /// The board at the start, and who was to move.
    pub(crate) fn start(&self) -> (&Towers, Player) {
        (&self.start, self.first)
    }

    fn hand_to(&mut self, player: Player) {
        self.mover = player;
        if matches!(self.variant, Variant::SanJego(_)) && self.moves().is_empty() {
            self.mover = player.opponent();
        }
    }
}

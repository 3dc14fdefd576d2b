//! Why a position is won or lost.

mod argument;
mod line;

use clobber_values::{Outcome, Play, Player, Stop, Sum, Value, Valuer};

use crate::{Component, Workbench};
pub use argument::Argument;

/// A move, and what comes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// Who makes it.
    pub player: Player,
    /// The move.
    pub play: Play,
    /// Whether it wins.
    pub wins: bool,
    /// The value of the whole after it; `None` if the forms are large.
    pub value: Option<Value>,
}

/// Who wins a position, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The parts in which someone can move.
    pub components: Vec<Component>,
    /// `None` if its form is large.
    pub value: Option<Value>,
    /// `None` unless every component has one, or the value has.
    pub atomic_weight: Option<Value>,
    /// Who wins.
    pub outcome: Outcome,
    /// The simplest argument that settles that.
    pub argument: Argument,
    /// The argument in words, one step each.
    pub steps: Vec<String>,
    /// Every move of Left, then of Right.
    pub moves: Vec<Judgement>,
    /// A game in which the winner makes only winning moves, and the loser keeps the most moves open.
    pub line: Vec<Play>,
    /// Whether the line stops short of the end, at [`MAX_LINE`](Self::MAX_LINE) moves.
    pub is_line_cut: bool,
}

impl Explanation {
    /// The most moves in a line. Only a large value makes a game so long.
    pub const MAX_LINE: usize = 400;
}

impl Workbench {
    /// Explains a position, a graph or a sum. In its line of play, `first` starts.
    pub fn explain(&mut self, game: impl Into<Sum>, first: Player) -> Result<Explanation, Stop> {
        let sum: Sum = game.into();
        let components = self.components(&sum)?;
        let is_valued = components.iter().all(|component| component.value.is_some());
        let value = if is_valued { self.if_cheap(|valuer| valuer.value(&sum))? } else { None };
        let by_values = if value.is_some() {
            self.if_cheap(|valuer| judge_by_values(valuer, &sum))?
        } else {
            None
        };
        let (is_by_values, moves) =
            (by_values.is_some(), by_values.map_or_else(|| self.judge_by_search(&sum), Ok)?);
        let [left, right] =
            Player::BOTH.map(|player| moves.iter().any(|one| one.player == player && one.wins));
        let outcome = Outcome::from_first_moves(left, right);
        let atomic_weight = match value {
            Some(value) => self.store().atomic_weight(value)?,
            None => crate::component::total_weight(&components, self.store())?,
        };
        let (argument, steps) = argument::argue(&mut self.valuer, &components, value, outcome)?;
        let (line, is_line_cut) = self.line(sum, first, (&moves, is_by_values))?;
        Ok(Explanation {
            components,
            value,
            atomic_weight,
            outcome,
            argument,
            steps,
            moves,
            line,
            is_line_cut,
        })
    }

    fn judge_by_search(&mut self, sum: &Sum) -> Result<Vec<Judgement>, Stop> {
        let (mut search, mut moves) = (self.solver.search(sum)?, Vec::new());
        for player in Player::BOTH {
            let winning = search.winning_moves(player)?;
            let judge =
                |play: Play| Judgement { player, wins: winning.contains(&play), play, value: None };
            moves.extend(
                sum.moves(player, self.valuer.rules(), self.store())?.into_iter().map(judge),
            );
        }
        Ok(moves)
    }
}

/// The sum after a move that it has listed.
fn after(valuer: &mut Valuer, sum: &Sum, player: Player, play: &Play) -> Sum {
    sum.play(player, play, valuer.rules(), valuer.store()).expect("the move was listed")
}

fn judge_by_value(
    valuer: &mut Valuer,
    sum: &Sum,
    player: Player,
    play: Play,
) -> Result<Judgement, Stop> {
    let after = after(valuer, sum, player, &play);
    let value = valuer.value(after)?;
    Ok(Judgement {
        player,
        play,
        wins: !valuer.store().outcome(value).wins_first(player.opponent()),
        value: Some(value),
    })
}

fn judge_by_values(valuer: &mut Valuer, sum: &Sum) -> Result<Vec<Judgement>, Stop> {
    let mut moves = Vec::new();
    for player in Player::BOTH {
        for play in sum.moves(player, valuer.rules(), valuer.store())? {
            moves.push(judge_by_value(valuer, sum, player, play)?);
        }
    }
    Ok(moves)
}

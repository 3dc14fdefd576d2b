//! What a solve finds.

use std::fmt;

use clobber_rules::{Player, Towers};
use clobber_search::checkpoint::Effort;
use clobber_solver::internal::Verdict;
use clobber_values::{Outcome, Sum};
use serde::Serialize;

use super::{BookMove, Reduction};
use crate::report::optional_text;

/// Who wins a position, or in solitaire how few stones can be left.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct SolveReport {
    /// The position, such as `xox|ox.`.
    pub position: Option<String>,
    /// The outcome class, once it is known who wins with each player moving first.
    #[serde(serialize_with = "optional_text")]
    pub outcome: Option<Outcome>,
    /// The nim value. The outer `None` is for play that is not impartial.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nim_value: Option<Option<u32>>,
    /// The result of free solitaire, which has no first player. Its keys are the report's own.
    #[serde(flatten)]
    pub reduction: Option<Reduction>,
    /// The result for `x`, moving first.
    pub x_first: Option<Turn>,
    /// The result for `o`, moving first.
    pub o_first: Option<Turn>,
    /// The positions that were expanded.
    pub nodes: u64,
    /// The time of the search, without that of writing a proof.
    pub seconds: f64,
    /// What the checkpoint had cost before this run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Cost>,
    /// The proof. The outer `None` is for one that was not asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Option<ProofSummary>>,
    /// The board, if the position is one board.
    #[serde(skip)]
    pub board: Option<Towers>,
}

crate::report::report!(SolveReport);

/// What happens to one player, moving first. Its text is such as `wins` or `loses by 2`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// Whether they win. San Jego has a score instead, and solitaire a reduction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<bool>,
    /// The winner's spare moves, if Cannibal Clobber is played for the margin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<u32>,
    /// Their tallest tower less the opponent's, in San Jego.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// The result of alternating solitaire. Its keys are the turn's own.
    #[serde(flatten)]
    pub reduction: Option<Reduction>,
    /// A move that secures the result, such as `c2c3`.
    #[serde(rename = "move")]
    pub first_move: Option<String>,
    /// Every winning move. The outer `None` is for a list that was not asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_moves: Option<Option<Vec<String>>>,
    /// The first moves of the winner's strategy. The outer `None` is for a book that was not asked
    /// for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub book: Option<Option<Vec<BookMove>>>,
}

/// What some searching took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// The positions that were expanded.
    pub nodes: u64,
    /// The time.
    pub seconds: f64,
}

/// A proof that was written or checked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ProofSummary {
    /// The positions in which it answers every move of the loser.
    pub lemmas: u64,
    /// The size of its file.
    pub bytes: u64,
    /// The SHA-256 digest of that file, in hexadecimal.
    pub sha256: String,
    /// The time that it took.
    pub seconds: f64,
}

impl Cost {
    pub(crate) fn of(effort: Effort) -> Cost {
        Cost { nodes: effort.nodes, seconds: effort.seconds() }
    }
}

impl SolveReport {
    /// The result for one player, moving first.
    pub fn turn(&self, first: Player) -> Option<&Turn> {
        if first == Player::Left { self.x_first.as_ref() } else { self.o_first.as_ref() }
    }

    pub(crate) fn turn_mut(&mut self, first: Player) -> &mut Option<Turn> {
        if first == Player::Left { &mut self.x_first } else { &mut self.o_first }
    }

    /// Sets the outcome, if both first players' results are known.
    pub(crate) fn conclude(&mut self) {
        if let [Some(left), Some(right)] = Player::BOTH.map(|player| self.turn(player)?.wins) {
            self.outcome = Some(Outcome::from_first_moves(left, right));
        }
    }
}

impl Turn {
    /// A win with this move, or without one a loss.
    pub(crate) fn of_move(first_move: Option<String>) -> Turn {
        Turn { wins: Some(first_move.is_some()), first_move, ..Turn::default() }
    }

    pub(crate) fn of_verdict(verdict: &Verdict, sum: &Sum) -> Turn {
        let Verdict { wins, margin, score, .. } = *verdict;
        let reduction = verdict.reduction.as_ref().map(|found| Reduction::new(found, sum));
        Turn { wins, margin, score, reduction, ..Turn::default() }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(reduction) = &self.reduction {
            return reduction.fmt(f);
        }
        let verb = if self.wins == Some(true) { "wins" } else { "loses" };
        match (self.score, self.margin) {
            (Some(0), _) => f.write_str("draws"),
            (Some(score @ 1..), _) => write!(f, "wins by {score}"),
            (Some(score), _) => write!(f, "loses by {}", score.unsigned_abs()),
            (_, Some(margin)) => write!(f, "{verb} by a margin of {margin}"),
            _ => f.write_str(verb),
        }
    }
}

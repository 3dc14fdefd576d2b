//! What `solve` says of a position.

use std::fmt;

use clobber_solver::internal::Effort;
use clobber_values::Outcome;
use indicatif::HumanCount;
use serde::Serialize;

use crate::batch::Report;
use crate::commands::{in_words, letter};
use crate::console::Facts;

/// What happens to one player, moving first.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Turn {
    /// San Jego has a score instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) wins: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) margin: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) score: Option<i32>,
    #[serde(rename = "move")]
    pub(super) play: Option<String>,
    /// Absent unless asked for, and `null` if a limit came first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) winning_moves: Option<Option<Vec<String>>>,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Solved {
    pub(crate) position: Option<String>,
    #[serde(serialize_with = "letter")]
    pub(crate) outcome: Option<Outcome>,
    /// Absent unless play is impartial.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) nim_value: Option<Option<u32>>,
    pub(crate) x_first: Option<Turn>,
    pub(crate) o_first: Option<Turn>,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    /// What the checkpoint had cost before this run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) earlier: Option<Cost>,
    /// Absent unless asked for, and `null` unless it was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) proof: Option<Option<Proof>>,
    #[serde(skip)]
    pub(super) board: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Cost {
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
}

impl From<Effort> for Cost {
    fn from(effort: Effort) -> Cost {
        Cost { nodes: effort.nodes, seconds: effort.seconds() }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes in {:.3} s", HumanCount(self.nodes), self.seconds)
    }
}

/// A proof that was written or checked.
#[derive(Debug, Serialize)]
pub(crate) struct Proof {
    pub(crate) lemmas: u64,
    pub(crate) bytes: u64,
    pub(crate) sha256: String,
    pub(crate) seconds: f64,
}

impl Proof {
    pub(crate) fn add_to(&self, facts: &mut Facts) {
        let (lemmas, bytes) = (HumanCount(self.lemmas), HumanCount(self.bytes));
        facts.add("proof", format!("{lemmas} lemmas in {:.3} s, {bytes} bytes", self.seconds));
        facts.add("sha256", &self.sha256);
    }
}

impl Solved {
    /// All that is known.
    pub(crate) fn facts(&self) -> Facts {
        let mut facts = Facts::default();
        self.position.iter().for_each(|position| facts.add("position", position));
        self.nim_value.iter().flatten().for_each(|heap| facts.add("nim value", heap));
        self.outcome.iter().for_each(|&outcome| facts.add("outcome", in_words(outcome)));
        for (label, turn) in [("x first", &self.x_first), ("o first", &self.o_first)] {
            turn.iter().for_each(|turn| facts.add(label, turn.text()));
        }
        facts.add("search", Cost { nodes: self.nodes, seconds: self.seconds });
        self.earlier
            .iter()
            .filter(|cost| cost.nodes > 0)
            .for_each(|cost| facts.add("resumed", format!("after {cost}")));
        self.proof.iter().flatten().for_each(|proof| proof.add_to(&mut facts));
        facts
    }

    /// Sets the outcome, if both first players' results are known.
    pub(crate) fn conclude(&mut self) {
        let wins = |turn: &Option<Turn>| turn.as_ref()?.wins;
        if let (Some(left), Some(right)) = (wins(&self.x_first), wins(&self.o_first)) {
            self.outcome = Some(Outcome::from_first_moves(left, right));
        }
    }
}

impl Turn {
    /// A win with this move, or without one a loss.
    pub(crate) fn of_move(play: Option<String>) -> Turn {
        Turn { wins: Some(play.is_some()), play, ..Turn::default() }
    }

    pub(crate) fn of_score(score: i32) -> Turn {
        Turn { score: Some(score), ..Turn::default() }
    }

    pub(crate) fn result(&self) -> String {
        let verb = if self.wins == Some(true) { "wins" } else { "loses" };
        match (self.score, self.margin) {
            (Some(0), _) => "draws".into(),
            (Some(score @ 1..), _) => format!("wins by {score}"),
            (Some(score), _) => format!("loses by {}", score.unsigned_abs()),
            (_, Some(margin)) => format!("{verb} by a margin of {margin}"),
            _ => verb.into(),
        }
    }

    fn text(&self) -> String {
        let is_scored = self.score.is_some() || self.margin.is_some();
        let all = self
            .winning_moves
            .iter()
            .flatten()
            .find(|moves| !moves.is_empty())
            .map(|moves| moves.join(", "));
        match (&self.play, all) {
            (Some(play), Some(all)) if is_scored => {
                format!("{} with {play}; winning moves: {all}", self.result())
            }
            (_, Some(all)) => format!("{} with {all}", self.result()),
            (Some(play), None) => format!("{} with {play}", self.result()),
            (None, None) => self.result(),
        }
    }
}

impl Report for Solved {
    fn text(&self) -> Option<String> {
        self.x_first.as_ref().or(self.o_first.as_ref())?;
        self.position.as_ref().map(|_| format!("{}{}", self.board, self.facts()))
    }
}

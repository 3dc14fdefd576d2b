//! What `solve` says of a position.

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
    pub(super) position: Option<String>,
    #[serde(serialize_with = "letter")]
    pub(crate) outcome: Option<Outcome>,
    /// Absent unless play is impartial.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) nim_value: Option<Option<u32>>,
    pub(crate) x_first: Option<Turn>,
    pub(crate) o_first: Option<Turn>,
    pub(crate) nodes: u64,
    pub(super) seconds: f64,
}

impl Turn {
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
    fn facts(&self) -> Option<Facts> {
        self.x_first.as_ref().or(self.o_first.as_ref())?;
        let mut facts = Facts::default();
        facts.add("position", self.position.as_ref()?);
        self.nim_value.iter().flatten().for_each(|heap| facts.add("nim value", heap));
        self.outcome.iter().for_each(|&outcome| facts.add("outcome", in_words(outcome)));
        for (label, turn) in [("x first", &self.x_first), ("o first", &self.o_first)] {
            turn.iter().for_each(|turn| facts.add(label, turn.text()));
        }
        facts.add("search", format!("{} nodes in {:.3} s", HumanCount(self.nodes), self.seconds));
        Some(facts)
    }
}

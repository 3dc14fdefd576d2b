//! A review as text.

use clobber::play::{Proven, Remark, Review, ReviewReport};

use super::best::estimated_percent;
use crate::console;

fn standing(proven: Option<Proven>, chance: f32) -> String {
    let percent = estimated_percent(chance);
    proven.map_or(format!("~{percent}%"), |proven| proven.to_string())
}

pub(super) fn text(ReviewReport { game, skipped, review, .. }: &ReviewReport) -> String {
    let Review { remarks, losing_move, .. } = review;
    if game.history().is_empty() {
        return "No move has been played.".into();
    }
    let row = |(index, remark): (usize, &Remark)| {
        let is_the_one = Some(index) == *losing_move;
        let note = match (is_the_one, remark.is_proven_mistake()) {
            (true, true) => "?? lost the game",
            (true, false) => "?? probably lost the game",
            (false, true) => "? a mistake",
            (false, false) => "",
        };
        let better = remark.before.step.filter(|&step| !note.is_empty() && step != remark.step);
        vec![
            (skipped + index + 1).to_string(),
            format!("{} {}", remark.player, remark.step),
            standing(remark.before.proven, remark.before.chance),
            standing(remark.proven_after, remark.chance_after),
            better.map_or(note.into(), |step| format!("{note}; better is {step}")),
        ]
    };
    let table = console::columns(
        &[">", "move", "before", "after", ""],
        remarks.iter().enumerate().map(row),
    );
    let key = "Each line is for the player who moved. A word is proved, and ~ marks an estimate.";
    let none = if losing_move.is_none() { "\nNo move is known to have lost the game." } else { "" };
    let rest =
        (*skipped > 0).then(|| format!("\nA limit left the moves up to {skipped} unjudged."));
    format!("{table}\n\n{key}{none}{}", rest.unwrap_or_default())
}

//! What `job status` and `job merge` say.

use clobber_solver::internal::{Job, PartState, Standing};
use clobber_values::Player;
use serde::Serialize;

use crate::commands::solve::{Solved, Turn};
use crate::console::Facts;

#[derive(Serialize)]
pub(super) struct JobReport {
    #[serde(flatten)]
    solved: Solved,
    pub(super) settled: bool,
    pub(super) round: usize,
    parts: usize,
    done: Vec<usize>,
    running: Vec<usize>,
    spared: Vec<usize>,
    /// Those that are running too.
    pub(super) missing: Vec<usize>,
}

/// Numbers as `sbatch --array` takes them: `0-3,7`.
pub(super) fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}

impl JobReport {
    pub(super) fn new(job: &Job, standing: &Standing) -> JobReport {
        let mut solved = Solved::default();
        for (first, step) in &standing.results {
            let turn =
                if *first == Player::Left { &mut solved.x_first } else { &mut solved.o_first };
            *turn = Some(Turn::of_move(step.map(|step| step.to_string())));
        }
        solved.position = Some(job.position.to_string());
        (solved.nodes, solved.seconds) = (standing.effort.nodes, standing.effort.seconds());
        solved.conclude();
        let those = |states: &[PartState]| {
            (0..standing.parts.len())
                .filter(|&part| states.contains(&standing.parts[part]))
                .collect()
        };
        JobReport {
            solved,
            settled: standing.results.len() == job.first.len(),
            round: standing.round,
            parts: job.parts,
            done: those(&[PartState::Done]),
            running: those(&[PartState::Running]),
            spared: those(&[PartState::Spared]),
            missing: those(&[PartState::Waiting, PartState::Running]),
        }
    }

    pub(super) fn facts(&self) -> Facts {
        let mut facts = self.solved.facts();
        facts.add("round", self.round);
        let waiting: Vec<usize> =
            self.missing.iter().copied().filter(|part| !self.running.contains(part)).collect();
        for (label, parts) in [
            ("done", &self.done),
            ("not needed", &self.spared),
            ("running", &self.running),
            ("waiting", &waiting),
        ] {
            if !parts.is_empty() {
                facts.add(label, ranges(parts));
            }
        }
        facts
    }
}

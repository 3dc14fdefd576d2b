//! Checking a proof.

use std::fs::File;
use std::path::Path;
use std::time::Instant;

use clobber_check::{Error as Refusal, Proved};
use clobber_limits::{Progress, report_progress};
use clobber_values::{Limits, Outcome, Stop};
use serde::Serialize;

use crate::report::{optional_text, seconds};
use crate::{Error, ErrorKind, ProofSummary, Result, Session, Turn};

/// What a proof has shown. Nothing that a file claims is repeated unless it was proved.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    /// Whether the proof holds; `None` if the check did not finish.
    pub valid: Option<bool>,
    /// The position.
    pub position: Option<String>,
    /// What is proved, in words.
    pub claim: Option<String>,
    /// The outcome class, if the proof covers both first players.
    #[serde(serialize_with = "optional_text")]
    pub outcome: Option<Outcome>,
    /// The result for `x`, moving first.
    pub x_first: Option<Turn>,
    /// The result for `o`, moving first.
    pub o_first: Option<Turn>,
    /// The file, and the time that the check took.
    #[serde(flatten)]
    pub proof: Option<ProofSummary>,
}

crate::report::report!(CheckReport);

impl CheckReport {
    fn of(
        Proved { position, claims, lemmas, bytes, sha256, .. }: Proved,
        seconds: f64,
    ) -> CheckReport {
        let [x_first, o_first] = ['x', 'o'].map(|first| {
            let claim = claims.iter().find(|claim| claim.first == first)?;
            Some(Turn::of_move(claim.winning_move.clone()))
        });
        let [left, right] = [&x_first, &o_first].map(|turn| turn.as_ref()?.wins);
        CheckReport {
            valid: Some(true),
            position: Some(position),
            claim: Some(claims.iter().map(ToString::to_string).collect::<Vec<_>>().join(", and ")),
            outcome: left.zip(right).map(|(left, right)| Outcome::from_first_moves(left, right)),
            x_first,
            o_first,
            proof: Some(ProofSummary { lemmas, bytes, sha256, seconds }),
        }
    }
}

fn check(path: &Path, limits: &Limits) -> Result<Proved> {
    let (name, mut stop) = (path.display(), Stop::Interrupted);
    let go_on = |lemmas: u64| {
        report_progress(limits, Progress::Lemmas(lemmas));
        limits.check().inspect_err(|&reason| stop = reason).is_ok()
    };
    let file = File::open(path).map_err(Refusal::from);
    file.and_then(|file| clobber_check::check(file, limits.memory(), go_on)).map_err(|refusal| {
        match refusal {
            Refusal::Unreadable(error) => Error::invalid(format!("cannot read {name}: {error}")),
            Refusal::Memory => Error::stopped(Stop::Memory, "give more with --memory"),
            Refusal::Stopped => stop.into(),
            fault => {
                Error::new(ErrorKind::Unsound, format!("{name} is not a valid proof: {fault}"))
            }
        }
    })
}

impl Session {
    /// Checks a proof, with a checker that shares no code with the solver. A proof that does not
    /// hold is an error of the kind [`Unsound`](ErrorKind::Unsound).
    pub fn check(&self, proof: impl AsRef<Path>) -> Result<CheckReport> {
        let start = Instant::now();
        match check(proof.as_ref(), &self.limits()) {
            Ok(proved) => Ok(CheckReport::of(proved, seconds(start.elapsed()))),
            Err(error) => {
                let valid = (error.kind() == ErrorKind::Unsound).then_some(false);
                Err(error.with_partial(CheckReport { valid, ..CheckReport::default() }))
            }
        }
    }
}

//! The files that a solve may leave: a checkpoint and a proof.

use std::time::Instant;

use clobber_solver::internal::{Keeper, Resumable};
use clobber_solver::{ProofError, Prover, Written};
use clobber_values::{Player, Stop};

use super::{Proof, Solved};
use crate::commands::seconds_since;
use crate::console;
use crate::failure::Failure;
use crate::output_file::OutputFile;

#[derive(Default)]
pub(crate) struct Keepsakes<'a> {
    pub(crate) keeper: Option<Keeper>,
    /// Whether a search that has finished is saved too.
    pub(crate) keeps_answer: bool,
    pub(crate) proof: Option<&'a OutputFile>,
}

impl Keepsakes<'_> {
    pub(super) fn resume(
        &mut self,
        search: &mut dyn Resumable,
        report: &mut Solved,
    ) -> Result<(), Failure> {
        report.earlier =
            self.keeper.take().map(|keeper| search.keep(keeper)).transpose()?.map(Into::into);
        Ok(())
    }

    /// Saves a search that has ended so.
    pub(super) fn save(
        &self,
        search: &mut dyn Resumable,
        finished: Result<(), Stop>,
    ) -> Result<(), Failure> {
        let saved = if finished.is_err() || self.keeps_answer { search.save() } else { Ok(false) };
        let is_saved = saved.inspect_err(console::warn_unsaved).unwrap_or(false);
        finished.map_err(|stop| match stop {
            _ if is_saved => Failure::Stopped(stop, "the same command resumes"),
            Stop::Time => {
                Failure::Stopped(stop, "try a longer --timeout, with --checkpoint to keep the work")
            }
            _ => Failure::from(stop).advising("try more --memory, or fewer --threads"),
        })
    }
}

pub(super) fn write_proof(
    prover: &mut Prover,
    first: &[Player],
    file: &OutputFile,
    report: &mut Solved,
) -> Result<(), Failure> {
    let start = Instant::now();
    let written = file.write_with(|file| prover.write(first, file));
    let Written { lemmas, bytes, sha256, .. } = written.map_err(|error| failure(error, file))?;
    report.proof = Some(Some(Proof { lemmas, bytes, sha256, seconds: seconds_since(start) }));
    Ok(())
}

pub(super) fn failure(error: ProofError, file: &OutputFile) -> Failure {
    match error {
        ProofError::Stopped(stop) => Failure::Stopped(stop, "no proof was written"),
        ProofError::Unwritable(error) => {
            Failure::Unsaved(format!("cannot write {}: {error}", file.path().display()))
        }
        ProofError::Unsupported(reason) => Failure::bad(reason),
        other => Failure::Unsound(other.to_string()),
    }
}

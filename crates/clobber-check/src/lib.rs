//! Checks a proof of who wins a position of Clobber.
//!
//! This crate shares no code with the solver, and takes nothing in the file on trust.
//! `docs/proofs.md` describes the format. To audit it, read these in order:
//!
//! 1. `board`: the rules of Clobber, components and symmetry.
//! 2. `games` and `weight`: the arithmetic of short games, from the definitions.
//! 3. `claim` and `literal`: what a file says that it proves.
//! 4. `verifier`: the rules of inference.
//!
//! The rest is bookkeeping.
//!
//! ```no_run
//! let file = std::fs::File::open("6x5.proof")?;
//! let proved = clobber_check::check(file, 4 << 30, |_lemmas| true)?;
//! println!("In {}, {}", proved.position, proved.claims[0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod board;
mod claim;
mod file;
mod games;
mod guard;
mod index;
mod literal;
mod verifier;
mod weight;

use std::io::{self, Read, Seek};

pub use claim::Claim;
use games::Games;
use guard::Guard;
use verifier::Verifier;

/// What a proof has shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proved {
    /// The position, with its rows from the top: `xox|ox.`. The terms of a sum are joined by ` + `.
    pub position: String,
    /// What happens to one first player, or to each.
    pub claims: Vec<Claim>,
    /// The number of lemmas.
    pub lemmas: u64,
    /// The size of the file.
    pub bytes: u64,
    /// The SHA-256 digest of the whole file, in hexadecimal.
    pub sha256: String,
}

/// Why a proof was not accepted. None of these says that its claim is false.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    /// The file is damaged, or is not a proof in a version that this crate reads.
    #[error("{0}")]
    Malformed(&'static str),
    /// A record is malformed, or does not follow from those before it.
    #[error("record {record} {fault}")]
    #[non_exhaustive]
    Unsound {
        /// Counted from 1.
        record: u64,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// The check needs more memory than it was given.
    #[error("the memory limit was reached")]
    Memory,
    /// The caller ended the check.
    #[error("the check was stopped")]
    Stopped,
}

/// Why a record was not accepted.
#[derive(Clone, Copy, Debug)]
enum Halt {
    Fault(&'static str),
    Memory,
    Stopped,
}

impl Halt {
    fn error(self, of_fault: impl FnOnce(&'static str) -> Error) -> Error {
        match self {
            Halt::Fault(fault) => of_fault(fault),
            Halt::Memory => Error::Memory,
            Halt::Stopped => Error::Stopped,
        }
    }
}

/// Checks a proof, in about `memory` bytes at most.
///
/// Many times a second, `go_on` is told how many lemmas have passed, and may end the check.
pub fn check(
    mut file: impl Read + Seek,
    memory: usize,
    mut go_on: impl FnMut(u64) -> bool,
) -> Result<Proved, Error> {
    let (bytes, seal) = file::verify_seal(&mut file, &mut go_on)?;
    let (head, mut records) = file::open(file, bytes)?;
    let mut games = Games::new(Guard::new(memory, &mut go_on));
    let (position, goals) =
        claim::read(&head, &mut games).map_err(|halt| halt.error(Error::Malformed))?;
    let (claims, lost): (Vec<_>, Vec<_>) = goals.into_iter().unzip();
    match Verifier::new(games).follow(&head, &mut records, &lost) {
        Ok(lemmas) => Ok(Proved { position, claims, lemmas, bytes, sha256: records.digest(seal)? }),
        Err(halt) => Err(halt.error(|fault| Error::Unsound { record: records.count, fault })),
    }
}

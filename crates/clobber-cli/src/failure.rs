//! What can go wrong, and the exit status for it.

use std::{fmt, io};

use clobber_rules::ParsePositionError;
use clobber_solver::internal::{FileError, JobError};
use clobber_values::{ReadError, Stop};

/// How a run ended. Of several, the greatest is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Done,
    Limit,
    CheckFailed,
    BadInput,
    Interrupted,
}

impl Status {
    pub(crate) const fn code(self) -> u8 {
        match self {
            Status::Done => 0,
            Status::CheckFailed => 1,
            Status::BadInput => 2,
            Status::Limit => 3,
            Status::Interrupted => 130,
        }
    }
}

#[derive(Debug)]
pub(crate) enum Failure {
    /// The input, a flag or a file is at fault.
    Bad {
        message: String,
        /// The byte of the entry's text at which the fault lies.
        offset: Option<usize>,
    },
    /// The answer stands, but a file that goes with it could not be written.
    Unsaved(String),
    /// A proof or a result does not hold.
    Unsound(String),
    /// A job has work left.
    Unfinished(String),
    /// A limit was reached. The text, if any, says what to try.
    Stopped(Stop, &'static str),
    /// Nobody reads the output any more, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn bad(message: impl Into<String>) -> Failure {
        Failure::Bad { message: message.into(), offset: None }
    }

    pub(crate) fn writing(target: impl fmt::Display, error: &io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::bad(format!("cannot write {target}: {error}")),
        }
    }

    /// Adds advice to a limit of time or memory.
    pub(crate) fn advising(self, advice: &'static str) -> Failure {
        match self {
            Failure::Stopped(stop @ (Stop::Time | Stop::Memory), _) => {
                Failure::Stopped(stop, advice)
            }
            other => other,
        }
    }

    pub(crate) fn status(&self) -> Status {
        match self {
            Failure::Bad { .. } | Failure::Unsaved(_) => Status::BadInput,
            Failure::Unsound(_) => Status::CheckFailed,
            Failure::Stopped(Stop::Interrupted, _) => Status::Interrupted,
            Failure::Stopped(..) | Failure::Unfinished(_) => Status::Limit,
            Failure::ClosedPipe => Status::Done,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Bad { message, .. }
            | Failure::Unsaved(message)
            | Failure::Unsound(message)
            | Failure::Unfinished(message) => f.write_str(message),
            Failure::Stopped(stop, "") => write!(f, "{stop}"),
            Failure::Stopped(stop, advice) => write!(f, "{stop}; {advice}"),
            Failure::ClosedPipe => f.write_str("the output was closed"),
        }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Failure {
        Failure::Stopped(stop, "")
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Failure {
        Failure::bad(error.to_string())
    }
}

impl From<JobError> for Failure {
    fn from(error: JobError) -> Failure {
        match error {
            JobError::Stopped(stop) => {
                Failure::Stopped(stop, "the same command goes on with the job")
            }
            JobError::Contradiction => Failure::Unsound(error.to_string()),
            JobError::File(_) | JobError::Refused(_) => Failure::bad(error.to_string()),
        }
    }
}

impl From<ParsePositionError> for Failure {
    fn from(error: ParsePositionError) -> Failure {
        Failure::Bad { message: error.to_string(), offset: Some(error.offset()) }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Failure {
        match error {
            ReadError::Invalid { offset, message, .. } => {
                Failure::Bad { message, offset: Some(offset) }
            }
            ReadError::Stopped(stop) => stop.into(),
            other => Failure::bad(other.to_string()),
        }
    }
}

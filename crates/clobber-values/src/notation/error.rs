use crate::Stop;

/// Text could not be turned into a value or a sum.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text is at fault.
    #[error("{message}")]
    #[non_exhaustive]
    Invalid {
        /// The byte at which the fault lies.
        offset: usize,
        /// What is wrong.
        message: String,
    },
    /// The text is sound so far, but its arithmetic met a limit.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl ReadError {
    /// A fault in the text.
    pub(crate) fn at(offset: usize, message: impl Into<String>) -> ReadError {
        ReadError::Invalid { offset, message: message.into() }
    }
}

/// A fault at a byte of a text.
pub fn invalid_text(offset: usize, message: &str) -> ReadError {
    ReadError::at(offset, message)
}

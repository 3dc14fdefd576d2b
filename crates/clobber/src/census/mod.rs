//! Counts and searches over many positions, and over games of random moves.
//!
//! ```
//! use clobber::census::{CensusRequest, FindRequest};
//!
//! let mut session = clobber::Session::default();
//! assert_eq!(session.census(&CensusRequest::new(1, 3))?.positions, Some(5));
//! let smallest = session.find(&FindRequest::new("^"))?;
//! assert_eq!(smallest.found[0].valuation.position.as_deref(), Some("xxo"));
//! # Ok::<(), clobber::Error>(())
//! ```

mod find;
mod games;
mod positions;

use clobber_rules::SizeError;
#[doc(no_inline)]
pub use clobber_study::Stage;

use crate::{Error, Position, Result};
pub use find::{FindReport, FindRequest, Found};
pub use games::{GamesReport, StageAfter};
pub use positions::{CensusReport, CensusRequest, Class};

/// The most squares of a board whose positions are all listed. There are some 3^n of them.
const MAX_LISTED_SQUARES: usize = 24;

fn check_size(rows: usize, columns: usize) -> Result<()> {
    match rows.saturating_mul(columns) {
        0 => Err(SizeError::Empty.into()),
        1..=Position::MAX_SQUARES => Ok(()),
        _ => Err(SizeError::TooLarge.into()),
    }
}

/// Fails unless all the positions of a board could be listed.
pub(crate) fn check_listable(rows: usize, columns: usize) -> Result<()> {
    check_size(rows, columns)?;
    if rows * columns > MAX_LISTED_SQUARES {
        return Err(Error::invalid(format!(
            "a board of more than {MAX_LISTED_SQUARES} squares has too many positions to list"
        )));
    }
    Ok(())
}

//! Counts and searches over many positions, and over games.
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
use clobber_rules::internal::span;
#[doc(no_inline)]
pub use clobber_study::Stage;

use crate::{Error, Position, Reach, Result};
pub use find::{FindReport, FindRequest, Found};
pub use games::{GamesReport, GamesRequest, StageAfter};
pub use positions::{CensusReport, CensusRequest, Class, StonesCensus};

/// The most squares of a board whose positions are all listed. There are some 3^n of them.
const MAX_LISTED_SQUARES: usize = 24;

/// The most stones in the positions of any larger board that are all listed.
fn max_listed_stones(reach: Reach) -> usize {
    match reach {
        Reach::Orthogonal | Reach::Diagonal => 12,
        Reach::Knight => 8,
        _ => 9,
    }
}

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

/// The board on which to list the positions of up to so many stones, if that can be done. `naming`
/// is how the user names one.
pub(crate) fn board_for_stones(
    stones: usize,
    within: Option<(usize, usize)>,
    reach: Reach,
    naming: &str,
) -> Result<(usize, usize)> {
    let most = max_listed_stones(reach);
    within.iter().try_for_each(|&(rows, columns)| check_size(rows, columns))?;
    match within {
        Some((rows, columns)) if reach.slides() || rows * columns <= MAX_LISTED_SQUARES => {
            check_listable(rows, columns).map(|()| (rows, columns))
        }
        None if reach.slides() => Err(Error::invalid(format!(
            "with this reach, stones may stand any distance apart: name a board with {naming}"
        ))),
        _ if stones > most => Err(Error::invalid(format!(
            "positions are listed up to at most {most} stones with {reach} reach, and {stones} is more; \
             a board of at most {MAX_LISTED_SQUARES} squares has no such limit"
        ))),
        _ => Ok(within.unwrap_or((span(reach, most), span(reach, most)))),
    }
}

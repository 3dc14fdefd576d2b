//! Values small checkerboards, and prints the same JSON as `clobber table --boards 3x1..4
//! --values`.

use std::time::Duration;

use clobber::table::{TableRequest, TableStyle};
use clobber::{RuleSet, Session};

fn main() -> clobber::Result<()> {
    // Each board gets ten seconds. One that needs more has nulls and an error in its entry.
    let mut session = Session::new(RuleSet::CLOBBER).with_timeout(Duration::from_secs(10));
    let mut request = TableRequest::boards(3..=3, 1..=4);
    request.values = true;
    session.write_table(&request, &TableStyle::default(), std::io::stdout())?;
    Ok(())
}

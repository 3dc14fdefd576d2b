//! Solves small checkerboards, and prints them as the table that `clobber table` would write.

use std::time::Duration;

use clobber_study::{Limits, Position, Rules, Table, Workbench};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut table, mut workbench) = (Table::new(Rules::CLOBBER), Workbench::new(Rules::CLOBBER));
    for columns in 1..=6 {
        // A timeout counts from this call, so each board gets its own.
        workbench.set_limits(Limits::new().with_timeout(Duration::from_secs(10)));
        table.entries.push(workbench.solved_entry(&Position::checkerboard(3, columns)?));
    }
    println!("{}", table.to_json());
    Ok(())
}

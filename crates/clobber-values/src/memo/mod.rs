//! Tables that remember results. Each holds whole keys, so a hit is never a guess.

mod ledger;
mod lossy;
mod sharded;

pub(crate) use ledger::{Ledger, Loan};
pub(crate) use lossy::Lossy;
pub(crate) use sharded::{Sharded, SharedMap};

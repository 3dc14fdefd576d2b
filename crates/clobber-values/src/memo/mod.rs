//! Tables that remember results. Each holds whole keys, so a hit is never a guess.

mod lossy;
mod sharded;

pub(crate) use lossy::Lossy;
pub(crate) use sharded::{Ledger, Sharded, SharedMap};

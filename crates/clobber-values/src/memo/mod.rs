//! Tables that remember results. Each holds whole keys, so a hit is never a guess.

mod budget;
mod direct_mapped;
mod sharded;

pub(crate) use budget::{MemoryBudget, Reservation};
pub use direct_mapped::DirectMapped;
pub(crate) use sharded::{Sharded, SharedMap};

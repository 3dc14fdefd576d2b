//! Limits of time, memory and threads, shared by the `clobber` crates.
//!
//! **Do not depend on this crate.** [`Limits`], [`Monitor`], [`Progress`] and [`Stop`] are stable,
//! and the `clobber` library exports them. The functions may change in any release.

mod limits;
mod monitor;
mod prefetch;
mod threads;

pub use limits::{Limits, Stop, cancellable};
pub use monitor::{Monitor, Progress, report_positions, report_progress};
pub use prefetch::prefetch;
pub use threads::{Task, run_in_parallel, with_counted_stack, with_stack};

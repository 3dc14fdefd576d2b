//! Keeps a check within its memory, and lets the caller end it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::Halt;

const STEPS_PER_CALL: u64 = 1 << 14;

/// One thread's guard.
pub(crate) struct Guard<'a> {
    /// What all the threads together may still keep.
    free_bytes: &'a AtomicUsize,
    steps: u64,
    go_on: &'a dyn Fn() -> bool,
}

impl<'a> Guard<'a> {
    pub(crate) fn new(free_bytes: &'a AtomicUsize, go_on: &'a dyn Fn() -> bool) -> Guard<'a> {
        Guard { free_bytes, steps: 0, go_on }
    }

    /// Counts a step of work that keeps so many bytes, with the room that its table needs to grow.
    pub(crate) fn step(&mut self, bytes: usize) -> Result<(), Halt> {
        if bytes > 0 {
            let take = |free: usize| free.checked_sub(bytes);
            self.free_bytes.fetch_update(Relaxed, Relaxed, take).map_err(|_| Halt::Memory)?;
        }
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_CALL) { self.ask() } else { Ok(()) }
    }

    /// Asks now whether to go on.
    pub(crate) fn ask(&self) -> Result<(), Halt> {
        if (self.go_on)() { Ok(()) } else { Err(Halt::Stopped) }
    }

    /// Gives back bytes that are no longer kept.
    pub(crate) fn release(&self, bytes: usize) {
        self.free_bytes.fetch_add(bytes, Relaxed);
    }
}

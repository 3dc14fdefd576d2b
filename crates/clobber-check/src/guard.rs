//! Keeps a check within its memory, and lets the caller end it.

use crate::Halt;

const STEPS_PER_CALL: u64 = 1 << 14;

pub(crate) struct Guard<'a> {
    free_bytes: usize,
    steps: u64,
    /// The lemmas that have passed.
    pub(crate) lemmas: u64,
    go_on: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a> Guard<'a> {
    pub(crate) fn new(memory: usize, go_on: &'a mut dyn FnMut(u64) -> bool) -> Guard<'a> {
        Guard { free_bytes: memory, steps: 0, lemmas: 0, go_on }
    }

    /// Counts a step of work that keeps so many bytes, with the room that its table needs to grow.
    pub(crate) fn step(&mut self, bytes: usize) -> Result<(), Halt> {
        self.free_bytes = self.free_bytes.checked_sub(bytes).ok_or(Halt::Memory)?;
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_CALL) && !(self.go_on)(self.lemmas) {
            return Err(Halt::Stopped);
        }
        Ok(())
    }
}

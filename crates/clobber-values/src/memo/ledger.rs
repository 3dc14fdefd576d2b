//! Counting the bytes that a store holds.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Debug, Default)]
#[repr(align(64))]
struct Count(AtomicUsize);

/// The bytes that a store holds, and that those who work on it have borrowed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger(Arc<Count>);

impl Ledger {
    /// Counts bytes that last as long as the store.
    pub(crate) fn charge(&self, bytes: usize) {
        if bytes > 0 {
            self.0.0.fetch_add(bytes, Relaxed);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.0.load(Relaxed)
    }
}

/// Bytes that are counted only while their owner lasts.
#[derive(Debug, Default)]
pub(crate) struct Loan {
    ledger: Option<Ledger>,
    bytes: usize,
}

impl Loan {
    pub(crate) fn charge(&mut self, ledger: &Ledger, bytes: usize) {
        self.ledger.get_or_insert_with(|| ledger.clone()).charge(bytes);
        self.bytes += bytes;
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(ledger) = &self.ledger {
            ledger.0.0.fetch_sub(self.bytes, Relaxed);
        }
    }
}

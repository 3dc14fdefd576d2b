//! One thread's cache.

/// A larger cache misses the processor's own, which costs more than most entries save. So from
/// here on it doubles only when it has been overwritten many times.
const QUICK_BYTES: usize = 384 << 10;

/// A direct-mapped cache that doubles as it is used, up to a cap.
///
/// An entry holds its whole key, and the caller compares it.
#[derive(Debug)]
pub struct DirectMapped<T> {
    /// The length is a power of two.
    slots: Vec<T>,
    /// The writes left before the cache next tries to double.
    credit: usize,
}

impl<T: Copy> DirectMapped<T> {
    /// A small cache, full of `blank`: an entry that is true, or that nobody asks for.
    pub fn new(blank: T) -> DirectMapped<T> {
        let length = (4096 / size_of::<T>()).max(16).next_power_of_two();
        DirectMapped { slots: vec![blank; length], credit: length / 2 }
    }

    /// The one entry that may hold a key with this hash.
    #[inline(always)]
    pub fn get(&self, hash: u64) -> &T {
        &self.slots[hash as usize & (self.slots.len() - 1)]
    }

    /// Overwrites the entry for `hash`. The cache stays within `max_bytes`, or its first size.
    #[inline]
    pub fn put(&mut self, hash: u64, entry: T, max_bytes: usize) {
        self.credit -= 1;
        if self.credit == 0 {
            self.grow(max_bytes);
        }
        let mask = self.slots.len() - 1;
        self.slots[hash as usize & mask] = entry;
    }

    /// Every entry is copied to both slots that its hash may now choose.
    #[cold]
    fn grow(&mut self, max_bytes: usize) {
        let length = self.slots.len();
        if 2 * length * size_of::<T>() <= max_bytes && self.slots.try_reserve_exact(length).is_ok()
        {
            self.slots.extend_from_within(..);
        }
        let fits_the_processor = size_of_val(&self.slots[..]) < QUICK_BYTES;
        self.credit = if fits_the_processor { self.slots.len() / 2 } else { self.slots.len() * 24 };
    }
}

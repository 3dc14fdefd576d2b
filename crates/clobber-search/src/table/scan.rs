//! Reading the whole table, while other threads may be writing it.

use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::sync::atomic::{AtomicU64, fence};

use super::{Entry, SLOTS, Table, bucket_words, entries};

impl Table {
    pub(crate) fn key_words(&self) -> usize {
        self.key_words
    }

    fn in_use(&self) -> impl Iterator<Item = &[AtomicU64]> {
        self.words.all().chunks_exact(bucket_words(self.key_words)).take(self.buckets)
    }

    /// About how many results there are of each [`Entry::rank`], judged from so many buckets.
    fn count_by_rank(&self, sample: usize) -> [f64; Entry::RANKS] {
        let (mut counts, each) =
            ([0.0; Entry::RANKS], (self.buckets as f64 / sample as f64).max(1.0));
        for bucket in self.in_use().take(sample) {
            for entry in entries([bucket[0].load(Relaxed), bucket[1].load(Relaxed)]) {
                counts[entry.rank()] += each;
            }
        }
        counts
    }

    /// About what share of the table would hold results, were it at its largest.
    pub(crate) fn fill(&self) -> f64 {
        self.count_by_rank(256)[1..].iter().sum::<f64>() / (self.max_buckets() * SLOTS) as f64
    }

    /// Visits the results with the largest proofs: about `count` at most. It skips a bucket that
    /// changes as it is read.
    pub(crate) fn visit_largest<E>(
        &self,
        count: u64,
        mut visit: impl FnMut(&[u64], Entry) -> Result<(), E>,
    ) -> Result<(), E> {
        let counts = self.count_by_rank(1 << 16);
        let fits = |&rank: &usize| counts[rank..].iter().sum::<f64>() <= count as f64;
        let least = (1..Entry::RANKS).find(fits).unwrap_or(Entry::RANKS - 1);
        let mut keys = vec![0; SLOTS * self.key_words];
        for bucket in self.in_use() {
            let header = [bucket[0].load(Acquire), bucket[1].load(Relaxed)];
            if header[0] & 1 == 1 || entries(header).iter().all(|entry| entry.rank() < least) {
                continue;
            }
            keys.iter_mut().zip(&bucket[2..]).for_each(|(copy, word)| *copy = word.load(Relaxed));
            fence(Acquire);
            if bucket[0].load(Relaxed) == header[0] {
                let entries = keys.chunks(self.key_words).zip(entries(header));
                entries
                    .filter(|entry| entry.1.rank() >= least)
                    .try_for_each(|(key, entry)| visit(key, entry))?;
            }
        }
        Ok(())
    }
}

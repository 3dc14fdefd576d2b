//! The transposition table, which all threads share.
//!
//! A bucket is two header words and three whole keys; for boards of one word, that is one cache
//! line. The header holds an entry for each key, and a seqlock: a version that is odd while a
//! writer is at work. A reader that sees the version change treats the bucket as a miss, so a hit
//! is always an entry that was stored under that very key. In a full bucket, the entry with the
//! smallest proof is replaced.

mod entry;
mod scan;

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

use clobber_limits::{Task, prefetch, run_in_parallel};

use crate::machine::Words;
pub(crate) use entry::{Entry, Key};

const SLOTS: usize = 3;
const FIRST_BYTES: usize = 32 << 10;

/// The buckets that a thread moves at a time as the table grows.
const BUCKETS_PER_BATCH: usize = 1 << 14;
const HUGE_PAGE_WORDS: usize = (2 << 20) / 8;

/// Starts small and grows in place up to a cap; from then on, small proofs make way for new ones.
#[derive(Debug)]
pub(crate) struct Table {
    words: Words,
    key_words: usize,
    buckets: usize,
}

const fn bucket_words(key_words: usize) -> usize {
    2 + SLOTS * key_words
}

#[inline(always)]
fn entries(header: [u64; 2]) -> [Entry; SLOTS] {
    [header[0] >> 32, header[1], header[1] >> 32].map(|bits| Entry(bits as u32))
}

#[inline(always)]
fn holds<K: Key + ?Sized>(bucket: &[AtomicU64], slot: usize, key: &K) -> bool {
    let stored = &bucket[2 + slot * key.words()..][..key.words()];
    (0..key.words()).fold(0, |differ, at| differ | stored[at].load(Relaxed) ^ key.word(at)) == 0
}

/// Room for `most` words, or for as many as the system allows, but for at least `least`.
fn reserve(most: usize, least: usize) -> Words {
    let mut count = most.max(least);
    // Where address space is rationed, a smaller table gives the same answers.
    while count * 8 > FIRST_BYTES && count >= least {
        match Words::mapped(count) {
            Some(words) => return words,
            None => count = count / 4 * 3,
        }
    }
    Words::heap(count.max(least))
}

impl Table {
    /// An empty table that will take at most `max_bytes`, or one bucket.
    pub(crate) fn new(key_words: usize, max_bytes: usize) -> Table {
        Table::in_words(reserve(max_bytes / 8, bucket_words(key_words)), key_words)
    }

    /// An empty table that has all its buckets from the start.
    pub(crate) fn full_size(key_words: usize, bytes: usize) -> Table {
        let table = Table::new(key_words, bytes);
        Table { buckets: table.max_buckets(), ..table }
    }

    /// Changes the size to which the table may grow. It never shrinks.
    pub(crate) fn set_max_bytes(&mut self, max_bytes: usize) {
        let in_use = self.buckets * bucket_words(self.key_words);
        let words = reserve(max_bytes / 8, in_use);
        for (new, old) in words.all().iter().zip(&self.words.all()[..in_use]) {
            new.store(old.load(Relaxed), Relaxed);
        }
        self.words = words;
    }

    fn in_words(words: Words, key_words: usize) -> Table {
        let buckets = (words.all().len().min(FIRST_BYTES / 8) / bucket_words(key_words)).max(1);
        Table { words, key_words, buckets }
    }

    fn max_buckets(&self) -> usize {
        self.words.all().len() / bucket_words(self.key_words)
    }

    /// The number of results at which the table should grow, if it can.
    pub(crate) fn growth_threshold(&self) -> Option<u64> {
        (self.buckets < self.max_buckets()).then_some((self.buckets * SLOTS * 4 / 5) as u64)
    }

    /// Grows until it is comfortable with so many results, or can grow no more.
    pub(crate) fn make_room(&mut self, results: u64, threads: usize) {
        while self.growth_threshold().is_some_and(|count| results >= count) {
            self.grow(threads);
        }
    }

    /// Makes room. A key's bucket only moves up, so the buckets are emptied from the top down.
    fn grow(&mut self, threads: usize) {
        let (old, size) = (self.buckets, bucket_words(self.key_words));
        self.buckets =
            (old * if old * size < HUGE_PAGE_WORDS { 4 } else { 2 }).min(self.max_buckets());
        if self.buckets * size >= HUGE_PAGE_WORDS {
            self.words.prefer_huge_pages(self.buckets * size);
        }
        let (table, mut end) = (&*self, old);
        loop {
            // From `start` on, every key moves to `end` or above, so the order is free.
            let start = (end as u128 * old as u128 / table.buckets as u128) as usize + 1;
            if threads == 1 || end < start + 2 * BUCKETS_PER_BATCH {
                return table.spread(0..end);
            }
            let next = AtomicUsize::new(start);
            let work = || {
                while let Some(first) =
                    Some(next.fetch_add(BUCKETS_PER_BATCH, Relaxed)).filter(|&first| first < end)
                {
                    table.spread(first..end.min(first + BUCKETS_PER_BATCH));
                }
            };
            run_in_parallel((0..threads).map(|_| Box::new(work) as Task<_>).collect());
            end = start;
        }
    }

    /// Moves the entries of some buckets to where they now belong, the last first.
    fn spread(&self, buckets: std::ops::Range<usize>) {
        let size = bucket_words(self.key_words);
        let mut copy = vec![0; size];
        for bucket in
            self.words.all()[buckets.start * size..buckets.end * size].chunks_exact(size).rev()
        {
            for (copy, word) in copy.iter_mut().zip(bucket) {
                *copy = word.load(Relaxed);
                word.store(0, Relaxed);
            }
            let entries =
                entries([copy[0], copy[1]]).into_iter().zip(copy[2..].chunks(self.key_words));
            for (entry, key) in entries.filter(|(entry, _)| entry.0 != 0) {
                self.store(key.hash(), key, entry, |_| None);
            }
        }
    }

    #[inline(always)]
    fn bucket<K: Key + ?Sized>(&self, hash: u64, key: &K) -> &[AtomicU64] {
        debug_assert_eq!((key.words(), key.hash()), (self.key_words, hash));
        let size = bucket_words(key.words());
        let index = ((u128::from(hash) * self.buckets as u128) >> 64) as usize;
        &self.words.all()[index * size..][..size]
    }

    #[inline(always)]
    pub(crate) fn prefetch<K: Key + ?Sized>(&self, hash: u64, key: &K) {
        prefetch(&self.bucket(hash, key)[0]);
    }

    /// The first answer that `read` draws from an entry stored under `key`.
    #[inline(always)]
    pub(crate) fn probe<K: Key + ?Sized, T>(
        &self,
        hash: u64,
        key: &K,
        mut read: impl FnMut(Entry) -> Option<T>,
    ) -> Option<T> {
        let bucket = self.bucket(hash, key);
        let header = [bucket[0].load(Acquire), bucket[1].load(Relaxed)];
        let mut hits = 0u32;
        for slot in 0..SLOTS {
            hits |= u32::from(holds(bucket, slot, key)) << slot;
        }
        fence(Acquire);
        if hits == 0 || header[0] & 1 == 1 || bucket[0].load(Relaxed) != header[0] {
            return None;
        }
        while hits != 0 {
            if let Some(answer) = read(entries(header)[hits.trailing_zeros() as usize]) {
                return Some(answer);
            }
            hits &= hits - 1;
        }
        None
    }

    /// Stores `entry`, unless another thread is writing the bucket. Where `merge` gives an entry in
    /// place of one already under `key`, that is stored instead.
    #[inline(always)]
    pub(crate) fn store<K: Key + ?Sized>(
        &self,
        hash: u64,
        key: &K,
        entry: Entry,
        merge: impl FnMut(Entry) -> Option<Entry>,
    ) {
        let bucket = self.bucket(hash, key);
        let idle = bucket[0].load(Relaxed) & !1;
        if bucket[0].compare_exchange(idle, idle | 1, Acquire, Relaxed).is_ok() {
            fence(Release);
            write(bucket, idle, key, entry, merge);
        }
    }
}

/// Writes to a bucket that no one else may write, whose first word was `idle`, and releases it.
#[inline(always)]
fn write<K: Key + ?Sized>(
    bucket: &[AtomicU64],
    idle: u64,
    key: &K,
    entry: Entry,
    mut merge: impl FnMut(Entry) -> Option<Entry>,
) {
    let mut entries = entries([idle, bucket[1].load(Relaxed)]);
    let mut same = (0..SLOTS).filter(|&slot| holds(bucket, slot, key));
    match same.find_map(|slot| Some((slot, merge(entries[slot])?))) {
        Some((slot, merged)) => entries[slot] = merged,
        None => {
            let slot = (0..SLOTS).min_by_key(|&slot| entries[slot].rank()).unwrap_or(0);
            entries[slot] = entry;
            for at in 0..key.words() {
                bucket[2 + slot * key.words() + at].store(key.word(at), Relaxed);
            }
        }
    }
    bucket[1].store(u64::from(entries[2].0) << 32 | u64::from(entries[1].0), Relaxed);
    let version = (idle as u32).wrapping_add(2);
    bucket[0].store(u64::from(entries[0].0) << 32 | u64::from(version), Release);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(n: u32) -> [u64; 2] {
        [u64::from(n) + 1, u64::from(n) * 0x1_0001]
    }

    fn put(table: &Table, n: u32) {
        table.store(key(n).hash(), &key(n)[..], Entry::new(1.0 + n as f32, true, n), |_| None);
    }

    fn get(table: &Table, n: u32) -> Option<u32> {
        table.probe(key(n).hash(), &key(n)[..], |entry| Some(entry.data()))
    }

    #[test]
    fn mapped_and_heap_memory_hold_the_same_through_growth() {
        let count = 100_003;
        let kept = [Words::mapped(count).unwrap(), Words::heap(count)].map(|words| {
            let mut table = Table::in_words(words, 2);
            for n in 0..20_000 {
                if table.growth_threshold() == Some(n.into()) {
                    table.grow(1);
                }
                put(&table, n);
            }
            assert_eq!(table.growth_threshold(), None);
            (0..30_000).map(|n| get(&table, n)).collect::<Vec<_>>()
        });
        assert_eq!(kept[0], kept[1]);
        assert!((0..).zip(&kept[0]).all(|(n, found)| found.is_none_or(|data| data == n)));
        assert!(kept[0].iter().flatten().count() > 13_000);
    }

    #[test]
    fn threads_grow_a_table_as_one_does() {
        let [alone, shared] = [1, 3].map(|threads| {
            let mut table = Table::new(2, 23 << 20);
            while table.buckets < 1 << 17 {
                table.grow(threads);
            }
            (0..100_000).for_each(|n| put(&table, n));
            table.grow(threads);
            table.grow(threads);
            (0..100_000).filter(|&n| get(&table, n) == Some(n)).count()
        });
        // Two threads may meet in one bucket where their turns touch.
        assert!(alone > 98_000 && alone.abs_diff(shared) < 20, "{alone}, {shared}");
    }

    /// All the entries have one rank, so they keep replacing each other.
    #[test]
    fn threads_fighting_over_one_bucket_never_mix_entries() {
        const ROUNDS: u32 = 400_000;
        let table = Table::new(2, 0);
        let fight = |thread: u32| {
            let mut hits = 0;
            for round in 0..ROUNDS {
                let n = (round + 3 * thread) % 7;
                table.store(key(n).hash(), &key(n)[..], Entry::new(1.0, true, n), |_| None);
                for asked in 0..7 {
                    let found = get(&table, asked);
                    assert!(found.is_none_or(|data| data == asked), "{found:?} under {asked}");
                    hits += u32::from(found.is_some());
                }
            }
            hits
        };
        let tasks = (0..4).map(|thread| Box::new(move || fight(thread)) as Task<_>);
        let hits: u32 = run_in_parallel(tasks.collect()).iter().sum();
        assert!(hits > ROUNDS / 4, "only {hits} probes hit");
    }

    #[test]
    fn a_full_table_that_is_given_more_memory_keeps_its_entries_and_grows() {
        let mut table = Table::new(2, 64 << 10);
        table.make_room(u64::MAX, 1);
        (0..2000).for_each(|n| put(&table, n));
        let kept = |table: &Table| Vec::from_iter((0..2000).filter(|&n| get(table, n) == Some(n)));
        let (before, buckets) = (kept(&table), table.buckets);
        for bytes in [0, 1 << 20] {
            table.set_max_bytes(bytes);
            assert_eq!((kept(&table), table.buckets), (before.clone(), buckets));
        }
        table.make_room(u64::MAX, 1);
        assert_eq!(table.buckets, 16 * buckets);
        assert!(before.len() > 1500 && kept(&table) == before);
    }

    #[test]
    fn sizes_survive_roughly() {
        for size in [1.0, 2.0, 7.0, 1e3, 1e9] {
            let kept = Entry::new(size, false, 0).size();
            assert!((0.8..1.25).contains(&(kept / size)), "{size} became {kept}");
        }
        assert!(Entry::new(f32::INFINITY, false, 0).size() > 1e9);
    }
}

//! Tables that threads share.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::MemoryBudget;

const SHARDS: usize = 64;

#[derive(Debug)]
#[repr(align(64))]
struct Shard<T>(Mutex<HashTable<T>>);

/// A hash table in separately locked pieces.
#[derive(Debug)]
pub(crate) struct Sharded<T>(Box<[Shard<T>]>);

impl<T> Default for Sharded<T> {
    fn default() -> Sharded<T> {
        Sharded((0..SHARDS).map(|_| Shard(Mutex::default())).collect())
    }
}

impl<T> Sharded<T> {
    /// The piece that holds the entries with this hash.
    pub(crate) fn lock(&self, hash: u64) -> MutexGuard<'_, HashTable<T>> {
        // A piece indexes by the lowest bits and tags by the highest.
        let shard = &self.0[(hash >> 40) as usize % SHARDS];
        shard.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds an entry to a locked piece that lacks it.
    pub(crate) fn insert(
        piece: &mut HashTable<T>,
        entry: T,
        hash: impl Fn(&T) -> u64,
        budget: &MemoryBudget,
    ) {
        let before = piece.allocation_size();
        piece.insert_unique(hash(&entry), entry, hash);
        budget.charge(piece.allocation_size() - before);
    }
}

/// A map for results that every thread would compute alike.
#[derive(Debug)]
pub(crate) struct SharedMap<K, V>(Sharded<(K, V)>);

impl<K, V> Default for SharedMap<K, V> {
    fn default() -> SharedMap<K, V> {
        SharedMap(Sharded::default())
    }
}

impl<K: Hash + Eq, V: Clone> SharedMap<K, V> {
    fn hash(key: &K) -> u64 {
        FixedState::default().hash_one(key)
    }

    pub(crate) fn get(&self, key: &K) -> Option<V> {
        let hash = Self::hash(key);
        self.0.lock(hash).find(hash, |entry| entry.0 == *key).map(|entry| entry.1.clone())
    }

    /// The entry for `key`, made under the lock if there is none.
    pub(crate) fn get_or_insert(
        &self,
        key: K,
        budget: &MemoryBudget,
        make: impl FnOnce() -> V,
    ) -> V {
        let hash = Self::hash(&key);
        let mut piece = self.0.lock(hash);
        if let Some(entry) = piece.find(hash, |entry| entry.0 == key) {
            return entry.1.clone();
        }
        let made = make();
        Sharded::insert(&mut piece, (key, made.clone()), |entry| Self::hash(&entry.0), budget);
        made
    }
}

//! A compact map from lists of boards to games. Whole keys are compared.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::board::Board;
use crate::games::GameId;

#[derive(Default)]
pub(crate) struct Index {
    /// Each entry is four bytes of its game, two of its key's length, and the key.
    entries: Vec<u8>,
    starts: HashTable<usize>,
    hasher: RandomState,
    /// The key that was last made.
    key: Vec<u8>,
}

/// The game and the key of the entry that starts at `start`.
fn entry(entries: &[u8], start: usize) -> (GameId, &[u8]) {
    let at = &entries[start..];
    let length = u16::from_le_bytes([at[4], at[5]]);
    (GameId(u32::from_le_bytes([at[0], at[1], at[2], at[3]])), &at[6..][..length.into()])
}

impl Index {
    /// Makes the key of some boards, and gives its hash.
    fn make_key(&mut self, boards: &[Board]) -> u64 {
        self.key.clear();
        for board in boards {
            let bytes = 16 - (board.x | board.o).leading_zeros() as usize / 8;
            self.key.extend([board.stride as u8, bytes as u8]);
            self.key.extend(&board.x.to_le_bytes()[..bytes]);
            self.key.extend(&board.o.to_le_bytes()[..bytes]);
        }
        self.hasher.hash_one(&self.key[..])
    }

    /// Adds an entry beside any others for these boards, and gives about the bytes that it takes.
    pub(crate) fn insert(&mut self, boards: &[Board], game: GameId) -> usize {
        let (hash, start) = (self.make_key(boards), self.entries.len());
        self.entries.extend(game.0.to_le_bytes());
        self.entries.extend((self.key.len() as u16).to_le_bytes());
        self.entries.extend(&self.key);
        let rehash = |&start: &usize| self.hasher.hash_one(entry(&self.entries, start).1);
        self.starts.insert_unique(hash, start, rehash);
        self.key.len() + 38
    }

    /// Every game that was inserted for these boards.
    pub(crate) fn get(&mut self, boards: &[Board]) -> impl Iterator<Item = GameId> {
        let hash = self.make_key(boards);
        let found = self.starts.iter_hash(hash).map(|&start| entry(&self.entries, start));
        found.filter(|found| found.1 == self.key).map(|found| found.0)
    }
}

//! What the lemmas of one file say. Whole positions are compared.

use smallvec::SmallVec;

use crate::SharedMap;
use crate::board::Board;
use crate::games::{GameId, Options, ZERO};
use crate::rules::Rules;

/// Each board's stride and length, and then its two sets without their empty top bytes.
type Key = SmallVec<[u8; 16]>;

pub(crate) struct Lemmas {
    rules: Rules,
    /// The games that each position is said to be at most, each with the record that says so.
    said: SharedMap<Key, SmallVec<[(GameId, u32); 2]>>,
}

impl Lemmas {
    pub(crate) fn new(rules: Rules) -> Lemmas {
        Lemmas { rules, said: SharedMap::default() }
    }

    fn key(&self, components: impl IntoIterator<Item = Board>) -> Key {
        let mut key = Key::new();
        for board in self.rules.simplified(components) {
            let bytes = 16 - board.occupied().leading_zeros() as usize / 8;
            key.extend_from_slice(&[board.stride as u8, bytes as u8]);
            key.extend_from_slice(&board.x.to_le_bytes()[..bytes]);
            key.extend_from_slice(&board.o.to_le_bytes()[..bytes]);
        }
        key
    }

    /// Notes that a record says `position` <= `bound`. Gives about the bytes that this takes.
    pub(crate) fn insert(&self, position: &[Board], bound: GameId, record: u32) -> usize {
        let key = self.key(self.rules.components(position));
        let bytes = 90 + if key.spilled() { key.capacity() } else { 0 };
        self.said.entry(key).or_default().push((bound, record));
        bytes
    }

    /// The games that some components, together, are at most, by the records before this one.
    pub(crate) fn bounds(
        &self,
        components: impl IntoIterator<Item = Board>,
        record: u32,
    ) -> Options {
        let key = self.key(components);
        if key.is_empty() {
            return Options::from_slice(&[ZERO]);
        }
        let Some(said) = self.said.get(&key) else { return Options::new() };
        said.iter().filter(|said| said.1 < record).map(|said| said.0).collect()
    }
}

//! Feeds arbitrary bytes to our readers. Each must refuse them or read them rightly.
//!
//! The test here changes the samples at random. For a run that coverage guides, install
//! `cargo-fuzz`, and from this crate's folder:
//!
//! ```sh
//! export READER=positions; mkdir -p ../../target/corpus/$READER
//! cargo fuzz run --fuzz-dir . --dev --sanitizer none --features libfuzzer readers \
//!     ../../target/corpus/$READER -- -max_total_time=600 -timeout=10
//! ```

mod files;
mod texts;

use std::time::Duration;

use clobber_values::Limits;

/// One kind of input.
#[derive(Clone, Copy, Debug)]
pub struct Reader {
    /// What to call it.
    pub name: &'static str,
    /// Inputs that are accepted.
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Says whether the bytes are accepted within the limits, and panics if they are misread.
    pub read: fn(&[u8], Limits) -> bool,
}

/// Every reader.
pub const READERS: [Reader; 8] = [
    texts::POSITIONS,
    texts::INPUT_FILES,
    texts::VALUES,
    texts::TEST_FILES,
    texts::TABLES,
    texts::GAMES,
    files::PROOFS,
    files::CHECKPOINTS,
];

impl Reader {
    /// Reads bytes that may ask for any amount of work.
    pub fn read_briefly(&self, bytes: &[u8]) {
        (self.read)(bytes, limits().with_timeout(Duration::from_millis(100)));
    }
}

fn limits() -> Limits {
    Limits::new().with_threads(1).with_memory(32 << 20)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use super::{READERS, limits};

    #[test]
    fn a_checkpoint_in_which_every_heap_wins_is_refused() {
        let head = b"\x02clobber-facts 1\n\x0e\0\0\0sample: search";
        let words = [2u64, 1, 1].map(u64::to_le_bytes).concat();
        let fact = b"\x01\0\0\xf9\x06E\x15\0\0\0\0\0\0\xaa(\0\0\0\0\0\0\0";
        assert!(!(super::files::CHECKPOINTS.read)(&[&head[..], &words, fact].concat(), limits()));
    }

    #[test]
    fn changed_samples_are_refused_or_read_rightly() {
        for reader in READERS {
            let samples = (reader.samples)();
            for (index, sample) in samples.iter().enumerate() {
                assert!((reader.read)(sample, limits()), "{} sample {index}", reader.name);
            }
            let edits = prop::collection::vec(any::<(Index, Index, u8, u8)>(), 1..4);
            let config = Config {
                cases: 300,
                rng_seed: RngSeed::Fixed(7),
                failure_persistence: None,
                ..Config::default()
            };
            let run = TestRunner::new(config).run(&(any::<Index>(), edits), |(sample, edits)| {
                let mut bytes = sample.get(&samples).clone();
                for (at, from, byte, kind) in edits {
                    let (at, copied) = (at.index(bytes.len()), *from.get(&bytes));
                    match kind % 4 {
                        0 => bytes[at] = byte,
                        1 => bytes[at] = copied,
                        2 if bytes.len() > 1 => drop(bytes.remove(at)),
                        _ => bytes.insert(at, copied),
                    }
                }
                reader.read_briefly(&bytes);
                Ok(())
            });
            assert!(run.is_ok(), "{}: {run:?}", reader.name);
        }
    }
}

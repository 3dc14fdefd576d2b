//! Sets of squares.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A set of squares, one bit each. Shifts are by less than the width.
pub trait Bits:
    Copy
    + Ord
    + Hash
    + Debug
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// The width in 64-bit words.
    const WORDS: usize;
    /// No squares.
    const EMPTY: Self;

    /// The set of one square.
    fn bit(square: usize) -> Self;

    /// Squares `64 * index` and up, as one word.
    fn word(&self, index: usize) -> u64;

    /// The lowest square, or the width if there is none.
    fn lowest(&self) -> usize;

    /// The sum as unsigned numbers, without the last carry.
    fn plus(self, other: Self) -> Self;

    /// Whether there is no square.
    #[inline(always)]
    fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    fn has(&self, square: usize) -> bool {
        self.word(square / 64) >> (square % 64) & 1 == 1
    }

    /// The number of squares.
    #[inline(always)]
    fn count(&self) -> u32 {
        (0..Self::WORDS).map(|index| self.word(index).count_ones()).sum()
    }

    /// The squares, ascending.
    #[inline(always)]
    fn ones(self) -> Ones<Self> {
        Ones { bits: self, index: 0, word: self.word(0) }
    }
}

/// The squares of a set, ascending.
#[derive(Clone, Debug)]
pub struct Ones<B> {
    bits: B,
    index: usize,
    word: u64,
}

impl<B: Bits> Iterator for Ones<B> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            if B::WORDS == 1 || self.index + 1 == B::WORDS {
                return None;
            }
            self.index += 1;
            self.word = self.bits.word(self.index);
        }
        let square = self.index * 64 + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(square)
    }
}

macro_rules! machine_word {
    ($word:ty) => {
        impl Bits for $word {
            const WORDS: usize = <$word>::BITS as usize / 64;
            const EMPTY: $word = 0;

            #[inline(always)]
            fn bit(square: usize) -> $word {
                1 << square
            }

            #[inline(always)]
            fn word(&self, index: usize) -> u64 {
                (self >> (64 * index)) as u64
            }

            #[inline(always)]
            fn lowest(&self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn plus(self, other: $word) -> $word {
                self.wrapping_add(other)
            }
        }
    };
}

machine_word!(u64);
machine_word!(u128);

//! Sets of more squares than a machine word holds.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::Bits;

/// `N` words, the lowest first.
///
/// Its operations are calls. Inlined into every search, they take minutes to compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wide<const N: usize>([u64; N]);

impl<const N: usize> Wide<N> {
    /// The word at `index`, and 0 beyond either end.
    fn or_zero(&self, index: usize) -> u128 {
        u128::from(self.0.get(index).copied().unwrap_or(0))
    }
}

impl<const N: usize> Bits for Wide<N> {
    const WORDS: usize = N;
    const EMPTY: Self = Wide([0; N]);

    #[inline(never)]
    fn bit(square: usize) -> Self {
        let mut words = [0; N];
        words[square / 64] = 1 << (square % 64);
        Wide(words)
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline(never)]
    fn lowest(&self) -> usize {
        let first = self.0.iter().position(|&word| word != 0);
        first.map_or(64 * N, |index| 64 * index + self.0[index].lowest())
    }

    #[inline(never)]
    fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(never)]
    fn is_empty(&self) -> bool {
        self.0 == [0; N]
    }

    #[inline(never)]
    fn plus(self, other: Self) -> Self {
        let mut carry = 0;
        Wide(array::from_fn(|index| {
            let sum = self.or_zero(index) + other.or_zero(index) + carry;
            carry = sum >> 64;
            sum as u64
        }))
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident) => {
        impl<const N: usize> $operator for Wide<N> {
            type Output = Self;

            #[inline(never)]
            fn $method(mut self, other: Self) -> Self {
                for (word, other) in self.0.iter_mut().zip(other.0) {
                    *word = word.$method(other);
                }
                self
            }
        }
    };
}

word_by_word!(BitAnd, bitand);
word_by_word!(BitOr, bitor);
word_by_word!(BitXor, bitxor);

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    #[inline(never)]
    fn not(self) -> Self {
        Wide(self.0.map(|word| !word))
    }
}

impl<const N: usize> Shl<usize> for Wide<N> {
    type Output = Self;

    #[inline(never)]
    fn shl(self, by: usize) -> Self {
        Wide(array::from_fn(|index| {
            let source = index.wrapping_sub(by / 64);
            let pair = self.or_zero(source) << 64 | self.or_zero(source.wrapping_sub(1));
            (pair << (by % 64) >> 64) as u64
        }))
    }
}

impl<const N: usize> Shr<usize> for Wide<N> {
    type Output = Self;

    #[inline(never)]
    fn shr(self, by: usize) -> Self {
        Wide(array::from_fn(|index| {
            let source = index + by / 64;
            ((self.or_zero(source + 1) << 64 | self.or_zero(source)) >> (by % 64)) as u64
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide(bits: u128) -> Wide<2> {
        Wide([bits.word(0), bits.word(1)])
    }

    #[test]
    fn two_words_behave_as_u128() {
        let samples = [0, 1, u128::MAX, 1 << 64, u128::from(u64::MAX), 0x9E37_79B9_7F4A_7C15 << 37];
        for a in samples {
            assert_eq!(wide(a).lowest(), a.lowest());
            assert_eq!(wide(a).count(), a.count_ones());
            assert!(wide(a).ones().eq((0..128).filter(|square| a >> square & 1 == 1)));
            for by in 0..128 {
                assert_eq!(wide(a) << by, wide(a << by));
                assert_eq!(wide(a) >> by, wide(a >> by));
            }
            for b in samples {
                assert_eq!(wide(a).plus(wide(b)), wide(a.wrapping_add(b)));
                assert_eq!(wide(a) & !wide(b), wide(a & !b));
            }
        }
    }
}

//! Which colours a stone captures.

use super::{Bits, Stones};
use crate::Rules;

/// Which colours a stone captures. It is data and not a type, so that Clobber and Cannibal Clobber
/// share one compiled copy of each search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    /// Clobber: a group of one colour is dead.
    EnemyOnly,
    /// Cannibal Clobber: only a lone stone is dead.
    AnyColour,
}

impl Capture {
    /// The capture rule of `rules`.
    pub fn of(rules: Rules) -> Capture {
        if rules.is_cannibal() { Capture::AnyColour } else { Capture::EnemyOnly }
    }

    /// Whether each player can move whenever the other can, which makes every value all-small.
    #[inline(always)]
    pub fn is_all_small(self) -> bool {
        match self {
            Capture::EnemyOnly => true,
            Capture::AnyColour => false,
        }
    }

    /// The stones that `stones.own` may capture where it reaches them.
    #[inline(always)]
    pub fn prey<B: Bits>(self, stones: Stones<B>) -> B {
        match self {
            Capture::EnemyOnly => stones.other,
            Capture::AnyColour => stones.occupied(),
        }
    }

    /// Whether anyone can move in one group.
    #[inline(always)]
    pub fn is_live<B: Bits>(self, group: Stones<B>) -> bool {
        let has_both_colours = !group.own.is_empty() & !group.other.is_empty();
        has_both_colours || self == Capture::AnyColour && group.occupied().count() > 1
    }
}

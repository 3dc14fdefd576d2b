//! Which colours a stone captures, as types, so that a shortcut cannot outlive its rule.

use super::{Bits, Stones};

/// Which colours a stone captures, and what follows from that.
pub trait Capture: Send + Sync + 'static {
    /// Whether each player can move whenever the other can, which makes every value all-small.
    const ALL_SMALL: bool;

    /// The stones that `stones.own` may capture where it reaches them.
    fn prey<B: Bits>(stones: Stones<B>) -> B;

    /// Whether anyone can move in one group.
    fn is_live<B: Bits>(group: Stones<B>) -> bool;
}

/// Clobber: a group of one colour is dead.
#[derive(Clone, Copy, Debug)]
pub struct EnemyOnly;

impl Capture for EnemyOnly {
    const ALL_SMALL: bool = true;

    #[inline(always)]
    fn prey<B: Bits>(stones: Stones<B>) -> B {
        stones.other
    }

    #[inline(always)]
    fn is_live<B: Bits>(group: Stones<B>) -> bool {
        !group.own.is_empty() & !group.other.is_empty()
    }
}

/// Cannibal Clobber: only a lone stone is dead.
#[derive(Clone, Copy, Debug)]
pub struct AnyColour;

impl Capture for AnyColour {
    const ALL_SMALL: bool = false;

    #[inline(always)]
    fn prey<B: Bits>(stones: Stones<B>) -> B {
        stones.occupied()
    }

    #[inline(always)]
    fn is_live<B: Bits>(group: Stones<B>) -> bool {
        group.occupied().count() > 1
    }
}

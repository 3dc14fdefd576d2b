//! Stones that stand beside a value.
//!
//! The table's key is the stones alone, and its fact names the value. A win stays a win beside a
//! greater value, and a loss a loss beside a smaller one.

use clobber_values::{Player, Stop, Store, Value};

use crate::engine::Verdict;
use crate::table::{Fact, Key, Table};

/// A sum that does not fit in memory is left unmade, and its components are searched instead.
#[inline(always)]
pub fn if_it_fits<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Memory) => Ok(None),
        other => other.map(Some),
    }
}

#[inline(always)]
pub(super) fn recall_beside<K: Key + ?Sized>(
    table: &Table,
    (hash, key): (u64, &K),
    side: Value,
    store: &Store,
) -> Option<Verdict> {
    table.find(
        hash,
        key,
        #[inline(always)]
        |fact| implies(store, fact, side).then(|| Verdict { wins: fact.flag(), size: fact.size() }),
    )
}

#[inline(always)]
pub(super) fn record_beside<K: Key + ?Sized>(
    table: &Table,
    (hash, key): (u64, &K),
    side: Value,
    store: &Store,
    verdict: Verdict,
) {
    if side.id() < Fact::DATA_LIMIT {
        let new = Fact::new(verdict.size, verdict.wins, side.id());
        let outdates =
            |old: Fact| old.flag() == new.flag() && implies(store, new, Value::from_id(old.data()));
        table.store(hash, key, new, |old| outdates(old).then_some(new));
    }
}

/// The tag by which threads claim stones with this hash beside `side`. The side changes both halves
/// of it: one picks the claim's slot, and the other, but for its lowest bit, is kept there.
#[inline(always)]
pub(super) fn tag_beside(hash: u64, side: u32) -> u64 {
    hash ^ (u64::from(side) * 0x2_0000_0002)
}

/// Whether a fact about some stones holds for them beside `side` too.
#[inline(always)]
fn implies(store: &Store, fact: Fact, side: Value) -> bool {
    let known = Value::from_id(fact.data());
    let (low, high) = if fact.flag() { (known, side) } else { (side, known) };
    low == high || store.is_plainly_at_most(low, high)
}

/// Whether the mover wins an all-small game of this atomic weight, if the weight tells.
///
/// A game that is at most 0 weighs at most 0, and one that weighs at most -2 is negative.
#[inline(always)]
pub fn wins_by_weight(store: &mut Store, weight: Value) -> Result<Option<bool>, Stop> {
    if store.outcome(weight).wins_first(Player::Left) {
        return Ok(Some(true));
    }
    // The rough stop only saves the exact comparison.
    let is_two_behind = store.rough_stops(weight)[0] <= -2.0 && {
        let minus_two = store.integer(-2)?;
        store.at_most(weight, minus_two)?
    };
    Ok(is_two_behind.then_some(false))
}

//! Comparing games.

use super::calc::pair;
use super::{Calc, Options, Relation, Simple, Value};
use crate::Stop;

impl Calc<'_> {
    /// Whether `a <= b`.
    #[inline(always)]
    pub(crate) fn at_most(&mut self, a: Value, b: Value) -> Result<bool, Stop> {
        self.sum_is_at_most_zero(a, -b)
    }

    pub(crate) fn compare(&mut self, a: Value, b: Value) -> Result<Relation, Stop> {
        Ok(if a == b {
            Relation::Equal
        } else if self.at_most(a, b)? {
            Relation::Less
        } else if self.at_most(b, a)? {
            Relation::Greater
        } else {
            Relation::Confused
        })
    }

    /// Whether Left, moving first, loses `a + b`.
    #[inline(always)]
    pub(super) fn sum_is_at_most_zero(&mut self, a: Value, b: Value) -> Result<bool, Stop> {
        match self.forms.signature(a).sum_is_at_most_zero(&self.forms.signature(b)) {
            Some(known) => Ok(known),
            None => self.cached_or_played_out(a, b),
        }
    }

    /// As [`sum_is_at_most_zero`](Self::sum_is_at_most_zero), where the signatures do not tell.
    #[inline]
    pub(super) fn cached_or_played_out(&mut self, a: Value, b: Value) -> Result<bool, Stop> {
        if a == -b {
            return Ok(true);
        }
        let (key, hash) = pair(a, b);
        let entry = *self.scratch.signs.get(hash);
        if entry << 1 == key << 1 {
            return Ok(entry >> 63 == 1);
        }
        let lost = self.forms.budget.with_stack(|| self.left_loses(a, b))?;
        self.scratch.signs.put(hash, key | u64::from(lost) << 63, self.scratch.cache_bytes);
        Ok(lost)
    }

    fn left_loses(&mut self, a: Value, b: Value) -> Result<bool, Stop> {
        self.step()?;
        let forms = self.forms;
        let (a, b) = match (forms.simple(a), forms.simple(b)) {
            (Some(a), Some(b)) => return Ok(a.sum_is_at_most_zero(b)),
            (Some(simple), None) => (self.no_more_remote(a, simple, b)?, b),
            (None, Some(simple)) => (a, self.no_more_remote(b, simple, a)?),
            (None, None) => (a, b),
        };
        // The signatures are tried on every move before any move is played out.
        let mut open = [Options::new(), Options::new()];
        for (open, (moved, still)) in open.iter_mut().zip([(a, b), (b, a)]) {
            // Beside a game that is no number, a move in a number is never needed.
            if forms.form(moved).is_number {
                continue;
            }
            let reply = forms.signature(-still);
            for &option in forms.lefts(moved)? {
                match forms.signature(-option).sum_is_at_most_zero(&reply) {
                    Some(true) => return Ok(false),
                    Some(false) => {}
                    None => open.push(option),
                }
            }
        }
        for (open, still) in open.iter().zip([b, a]) {
            for &option in open {
                if self.cached_or_played_out(-option, -still)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// All nimbers beyond those in `other` compare with it alike, so the first stands for them.
    fn no_more_remote(
        &mut self,
        value: Value,
        simple: Simple,
        other: Value,
    ) -> Result<Value, Stop> {
        let remote = self.forms.form(other).max_nimber.saturating_add(1);
        if simple.ups == 0 && simple.nimber > remote {
            self.simple(simple.with(0, remote))
        } else {
            Ok(value)
        }
    }
}

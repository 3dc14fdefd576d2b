//! What the children of a node show before any is searched. This is the hot loop.

use std::cmp::Reverse;

use clobber_values::Stop;

use super::{Child, Game, Verdict, Worker};
use crate::machine::Instructions;

/// How many children are looked up at first, where the ratings are good. A look-up misses the
/// cache, and a move that rates below these seldom wins.
const LIKELY: usize = 4;

/// More children come from a wide board. They are sorted once, and not as they come, and their keys
/// take long enough to need looks at the clock.
const FEW_CHILDREN: usize = 128;

pub(super) enum Glance {
    Won(Verdict),
    /// The children that were looked up and are still open are on the stack, best first. The
    /// others' proofs have this size.
    Open(f32),
}

impl<G: Game> Worker<'_, G> {
    /// Makes the children of `node`, and looks up the likely ones. The others stay as drafts.
    #[inline(never)]
    pub(super) fn glance(&mut self, node: &G::Node) -> Result<Glance, Stop> {
        self.instructions().run(
            #[inline(always)]
            || {
                let base = self.drafts.len();
                if self.game.children(node, &mut self.drafts)? {
                    return Ok(Glance::Won(Verdict { wins: true, size: 1.0 }));
                }
                let drafts = &mut self.drafts[base..];
                self.game.rate(node, drafts);
                let unlikely = if self.game.is_well_rated() { put_likely_last(drafts) } else { 0 };
                self.look_up(node, base + unlikely)
            },
        )
    }

    /// Looks up the children that are still drafts, from `first` on.
    #[inline(never)]
    pub(super) fn second_glance(&mut self, node: &G::Node, first: usize) -> Result<Glance, Stop> {
        self.instructions().run(
            #[inline(always)]
            || self.look_up(node, first),
        )
    }

    #[inline(always)]
    fn instructions(&self) -> Instructions {
        if G::IS_TUNED { self.shift.instructions } else { Instructions::PORTABLE }
    }

    #[inline(always)]
    fn look_up(&mut self, node: &G::Node, first: usize) -> Result<Glance, Stop> {
        let (table, base) = (self.shift.table, self.stack.len());
        let drafts = &self.drafts[first..];
        let is_few = drafts.len() <= FEW_CHILDREN;
        for drafts in drafts.chunks(if is_few { FEW_CHILDREN } else { 8 }) {
            self.game.finish(table, node, drafts, &mut self.stack);
            if !is_few {
                self.shift.limits.check()?;
            }
        }
        self.drafts.truncate(first);
        let (children, mut size, mut open) = (&mut self.stack[base..], 0.0, 0);
        for index in 0..children.len() {
            match self.game.recall(table, &children[index].node) {
                Some(Verdict { wins: false, size }) => {
                    return Ok(Glance::Won(Verdict { wins: true, size: 1.0 + size }));
                }
                Some(verdict) => size += verdict.size,
                None => {
                    let (child, mut at) = (children[index].clone(), open);
                    while is_few && at > 0 && children[at - 1].promise < child.promise {
                        children[at] = children[at - 1].clone();
                        at -= 1;
                    }
                    children[at] = child;
                    open += 1;
                }
            }
        }
        self.stack.truncate(base + open);
        if !is_few {
            self.stack[base..].sort_by_cached_key(|child| Reverse(child.promise));
        }
        Ok(Glance::Open(size))
    }
}

/// Moves the best few to the end, best first, and gives the number of the others.
#[inline(always)]
fn put_likely_last<N>(drafts: &mut [Child<N>]) -> usize {
    let unlikely = drafts.len().saturating_sub(LIKELY);
    if unlikely == 0 {
        return 0;
    }
    // Each is a promise with an index in its low half, so that ranking takes no branch.
    let mut best = [i64::MIN; LIKELY];
    for (index, draft) in (0..).zip(&*drafts) {
        let mut entry = i64::from(draft.promise) << 32 | index;
        for place in &mut best {
            (*place, entry) = (entry.max(*place), entry.min(*place));
        }
    }
    let mut places = [0; LIKELY];
    for rank in 0..LIKELY {
        places[rank] = best[rank] as u32 as usize;
    }
    for rank in 0..LIKELY {
        let (from, to) = (places[rank], unlikely + rank);
        drafts.swap(from, to);
        for place in &mut places {
            *place = if *place == to { from } else { *place };
        }
    }
    unlikely
}

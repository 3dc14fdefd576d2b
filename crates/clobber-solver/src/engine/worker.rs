//! One thread's depth-first search.

use std::sync::atomic::Ordering::Relaxed;

use clobber_values::Stop;
use clobber_values::internal::deeper;

use super::crew::Shift;
use super::{Child, Game, Verdict};
use crate::machine::Instructions;

/// Nodes between looks at the limits and at the other threads.
const NODES_A_LOOK: u64 = 64;

/// Why a search left a node unsettled.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Exit {
    Stop(Stop),
    /// The shift is over.
    Pause,
    /// Another thread has settled the node at this depth.
    Settled(u32, Verdict),
}

impl From<Stop> for Exit {
    fn from(stop: Stop) -> Exit {
        Exit::Stop(stop)
    }
}

/// What the children of a node show before any is searched.
enum Glance {
    Won(Verdict),
    /// The open children are on the stack, best first. The others' proofs have this size.
    Open(f32),
}

pub(crate) struct Worker<'a, G: Game> {
    pub(crate) game: &'a mut G,
    shift: &'a Shift<'a>,
    /// The open children of every node on the way from the root.
    stack: Vec<Child<G::Node>>,
    /// The nodes on the way from the root that other threads may share.
    path: Vec<G::Node>,
    nodes: u64,
}

impl<'a, G: Game> Worker<'a, G> {
    /// Searches `root` until it is settled or the shift ends.
    pub(super) fn run(
        game: &'a mut G,
        shift: &'a Shift<'a>,
        root: &G::Node,
    ) -> Result<Verdict, Exit> {
        let mut worker = Worker { game, shift, stack: Vec::new(), path: Vec::new(), nodes: 0 };
        let result = worker.solve(root);
        shift.count(worker.nodes % NODES_A_LOOK);
        shift.over.store(true, Relaxed);
        result
    }

    /// The verdict from the table, or else from a search.
    pub(crate) fn solve(&mut self, node: &G::Node) -> Result<Verdict, Exit> {
        self.game.recall(self.shift.table, node).map_or_else(|| self.search(node), Ok)
    }

    fn search(&mut self, node: &G::Node) -> Result<Verdict, Exit> {
        self.nodes += 1;
        if self.nodes % NODES_A_LOOK == 0 {
            self.look_around()?;
        }
        let (base, depth) = (self.stack.len(), self.path.len());
        let tag = self.claim_tag(node);
        let claimed = tag.is_some_and(|tag| {
            self.path.push(node.clone());
            self.shift.claim(tag)
        });
        let result = deeper(|| self.settle(node));
        self.stack.truncate(base);
        if let Some(tag) = tag {
            self.path.truncate(depth);
            if claimed {
                self.shift.release(tag);
            }
        }
        match result {
            Ok(verdict) => self.game.record(self.shift.table, node, verdict),
            Err(Exit::Settled(at, verdict)) if at as usize == depth => return Ok(verdict),
            Err(_) => {}
        }
        result
    }

    #[inline(always)]
    fn claim_tag(&self, node: &G::Node) -> Option<u64> {
        if self.shift.is_shared { self.game.claim_tag(node) } else { None }
    }

    #[inline(always)]
    fn settle(&mut self, node: &G::Node) -> Result<Verdict, Exit> {
        if let Some(verdict) = G::detour(self, node)? {
            return Ok(verdict);
        }
        let base = self.stack.len();
        let instructions =
            if G::IS_TUNED { self.shift.instructions } else { Instructions::PORTABLE };
        let mut size = match instructions.run(
            #[inline(always)]
            || self.glance(node),
        )? {
            Glance::Won(verdict) => return Ok(verdict),
            Glance::Open(size) => size,
        };
        // A child that is put off goes to the end of the list, and is not put off again.
        let (first_pass, mut next) = (self.stack.len(), base);
        while let Some(child) = self.stack.get(next).cloned() {
            let may_wait = base < next && next < first_pass;
            let verdict = if next == base {
                self.search(&child.node)?
            } else if may_wait
                && self.claim_tag(&child.node).is_some_and(|tag| self.shift.is_claimed(tag))
            {
                self.stack.push(child);
                next += 1;
                continue;
            } else {
                self.solve(&child.node)?
            };
            if !verdict.wins {
                return Ok(Verdict { wins: true, size: 1.0 + verdict.size });
            }
            size += verdict.size;
            next += 1;
        }
        Ok(Verdict { wins: false, size })
    }

    #[inline(always)]
    fn glance(&mut self, node: &G::Node) -> Result<Glance, Stop> {
        let (table, base) = (self.shift.table, self.stack.len());
        if self.game.children(table, node, &mut self.stack)? {
            return Ok(Glance::Won(Verdict { wins: true, size: 1.0 }));
        }
        let (mut size, mut open) = (1.0, base);
        for index in base..self.stack.len() {
            match self.game.recall(table, &self.stack[index].node) {
                Some(Verdict { wins: false, size }) => {
                    return Ok(Glance::Won(Verdict { wins: true, size: 1.0 + size }));
                }
                Some(verdict) => size += verdict.size,
                None => {
                    self.stack[open] = self.stack[index].clone();
                    open += 1;
                }
            }
        }
        self.stack.truncate(open);
        let children = &mut self.stack[base..];
        if children.len() > 1 {
            self.game.rate(node, children);
            best_first(children);
        }
        Ok(Glance::Open(size))
    }

    #[cold]
    fn look_around(&mut self) -> Result<(), Exit> {
        self.shift.count(NODES_A_LOOK);
        self.shift.limits.check()?;
        if self.shift.over.load(Relaxed) {
            return Err(Exit::Pause);
        }
        for (depth, node) in (0..).zip(&self.path) {
            if let Some(verdict) = self.game.recall(self.shift.table, node) {
                return Err(Exit::Settled(depth, verdict));
            }
        }
        Ok(())
    }
}

/// An insertion sort, since the lists are short.
#[inline(always)]
fn best_first<N: Clone>(children: &mut [Child<N>]) {
    for next in 1..children.len() {
        let (child, mut at) = (children[next].clone(), next);
        while at > 0 && children[at - 1].promise < child.promise {
            children[at] = children[at - 1].clone();
            at -= 1;
        }
        children[at] = child;
    }
}

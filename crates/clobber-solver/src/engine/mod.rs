//! The one search that every variant uses: does the mover win?
//!
//! It is depth first. A node looks all its children up in the table before it searches any, and
//! then takes them best first. Every thread searches from the root; a thread puts off a child
//! that another is working on, unless it is the first.

mod crew;
mod worker;

use clobber_values::Stop;

use crate::table::Table;
pub(crate) use crew::{Crew, Setup};
pub(crate) use worker::{Exit, Worker};

/// The answer for one node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    /// Whether the mover wins.
    pub(crate) wins: bool,
    /// About how many nodes the proof has, as a tree. It guides the table and the trainer.
    pub(crate) size: f32,
}

/// A position that is either searched or plain.
#[derive(Clone, Debug)]
pub(crate) enum Reached<N> {
    Open(N),
    /// Whether the mover wins.
    Decided(bool),
}

/// A node waiting to be searched.
#[derive(Clone, Debug)]
pub(crate) struct Child<N> {
    pub(crate) node: N,
    /// Higher is tried first.
    pub(crate) promise: i32,
}

/// One thread's rules and caches for one board.
pub(crate) trait Game: Send + Sized {
    /// A position, and who is to move.
    type Node: Clone + Send + Sync;

    /// Whether the hot loop is worth compiling a second time, for wider instructions.
    const IS_TUNED: bool;

    /// The same game for another thread.
    fn fork(&self) -> Self;

    /// The length of the table's keys.
    fn key_words(&self) -> usize;

    /// Adds the children that need a search, and starts fetching them from the table. Gives
    /// `true`, perhaps before it has added all, if the mover plainly wins.
    fn children(
        &mut self,
        table: &Table,
        node: &Self::Node,
        children: &mut Vec<Child<Self::Node>>,
    ) -> Result<bool, Stop>;

    /// Sets the promise of some children of `node`.
    fn rate(&mut self, node: &Self::Node, children: &mut [Child<Self::Node>]);

    /// The promise of any position, for the player who has just moved.
    fn promise(&mut self, position: &Reached<Self::Node>) -> i32 {
        match position {
            Reached::Decided(true) => i32::MIN,
            Reached::Decided(false) => i32::MAX,
            Reached::Open(node) => {
                let mut child = [Child { node: node.clone(), promise: 0 }];
                self.rate(&Self::before_a_pass(node), &mut child);
                child[0].promise
            }
        }
    }

    /// A node that [`rate`](Self::rate) accepts as the parent of `node`.
    fn before_a_pass(node: &Self::Node) -> Self::Node {
        node.clone()
    }

    /// What the table proves about `node`.
    fn recall(&mut self, table: &Table, node: &Self::Node) -> Option<Verdict>;

    fn record(&mut self, table: &Table, node: &Self::Node, verdict: Verdict);

    /// A tag for a node that is large enough for threads to take turns over.
    fn claim_tag(&self, node: &Self::Node) -> Option<u64>;

    /// Settles `node` by searching other nodes than its children, where that is better.
    #[inline(always)]
    fn detour(_worker: &mut Worker<'_, Self>, _node: &Self::Node) -> Result<Option<Verdict>, Exit> {
        Ok(None)
    }
}

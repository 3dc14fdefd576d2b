//! The one search that every variant uses: does the mover win?
//!
//! It is depth first. A node rates its children and looks the likely ones up in the table before
//! it searches the best. Only if that one fails does it look up the rest. Every thread searches
//! from the root; a thread puts off a child that another is working on, unless it is the first.

mod crew;
mod glance;
mod lookahead;
mod steward;
mod worker;

use clobber_values::{Stop, Store};

use crate::table::Table;
pub(crate) use crew::{Crew, Setup};
pub use steward::Resumable;
pub(crate) use worker::{Exit, Worker};

/// The promise that stands for a factor of e in the odds that a move is the best.
pub(crate) const PROMISE_UNIT: f32 = 65_536.0;

/// The odds of a move are taken to go as the size of its proof to the power of minus this.
pub(crate) const SHARPNESS: f32 = 3.0;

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

/// A node, or the draft of one, waiting to be searched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Child<N> {
    pub(crate) node: N,
    /// Higher is tried first.
    pub(crate) promise: i32,
    /// Names the move for the ordering. Different moves may share a name.
    pub(crate) step: u16,
}

impl<N> Child<N> {
    #[inline(always)]
    pub(crate) fn new(node: N, step: u16) -> Child<N> {
        Child { node, promise: 0, step }
    }

    #[inline(always)]
    pub(crate) fn with<M>(&self, node: M) -> Child<M> {
        Child { node, promise: self.promise, step: self.step }
    }
}

/// One thread's rules and caches for one board.
pub(crate) trait Game: Send + Sized {
    /// A position, who is to move, and its key in the table.
    type Node: Clone + Send + Sync;

    /// A node without its key, which most children never need.
    type Draft: Clone;

    /// Whether the hot loop is worth compiling a second time, for wider instructions.
    const IS_TUNED: bool;

    /// The same game for another thread.
    fn fork(&self) -> Self;

    /// The length of the table's keys.
    fn key_words(&self) -> usize;

    /// Adds the children that need a search. Gives `true`, perhaps before it has added all, if the
    /// mover plainly wins.
    fn children(
        &mut self,
        node: &Self::Node,
        drafts: &mut Vec<Child<Self::Draft>>,
    ) -> Result<bool, Stop>;

    /// Sets the promise of the children of `node`.
    fn rate(&mut self, node: &Self::Node, drafts: &mut [Child<Self::Draft>]);

    /// Adds the nodes of some children of `node`, and starts fetching them from the table.
    fn finish(
        &mut self,
        table: &Table,
        node: &Self::Node,
        drafts: &[Child<Self::Draft>],
        children: &mut Vec<Child<Self::Node>>,
    );

    /// The promise of any position, for the player who has just moved.
    fn promise(&mut self, node: &Self::Node) -> i32;

    /// Lets the game spend more on each node, now that the search has taken so many. Nodes outlive
    /// this, but drafts do not.
    fn mature(&mut self, _nodes: u64) {}

    /// Whether promises are in units of [`PROMISE_UNIT`], and good enough to pick a few moves by.
    fn is_well_rated(&self) -> bool {
        false
    }

    /// Whether the choice of a move in `node` is worth a look at every reply.
    fn is_near_the_root(&self, _node: &Self::Node) -> bool {
        false
    }

    /// Notes that the move called `step` won in `node`.
    fn reward(&mut self, _node: &Self::Node, _step: u16) {}

    /// What the table proves about `node`.
    fn recall(&mut self, table: &Table, node: &Self::Node) -> Option<Verdict>;

    fn record(&mut self, table: &Table, node: &Self::Node, verdict: Verdict);

    /// The store, if the data of each fact is the id of a value in it.
    fn values_in_facts(&mut self) -> Option<&mut Store> {
        None
    }

    /// A tag for a node that is large enough for threads to take turns over.
    fn claim_tag(&self, node: &Self::Node) -> Option<u64>;

    /// Settles `node` by searching other nodes than its children, where that is better.
    #[inline(always)]
    fn detour(_worker: &mut Worker<'_, Self>, _node: &Self::Node) -> Result<Option<Verdict>, Exit> {
        Ok(None)
    }
}

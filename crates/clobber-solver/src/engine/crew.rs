//! The threads and the table of one search.

use std::collections::BinaryHeap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use clobber_values::internal::{Job, side_by_side};
use clobber_values::{Limits, Stop};

use super::{Exit, Game, Reached, Verdict, Worker};
use crate::machine::Instructions;
use crate::table::Table;

/// A question gets this many nodes on one thread before others are started.
const NODES_ALONE: u64 = 1000;

/// The most nodes in the first shift. Each later one may take twice as many.
const FIRST_SHIFT: u64 = 10_000;

/// Slots for claims, for each thread.
const CLAIMS_A_THREAD: usize = 1024;

/// What a search may use.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) limits: Limits,
    pub(crate) table_bytes: usize,
    pub(crate) instructions: Instructions,
}

/// Answers questions about one board, and keeps what it learns.
pub(crate) struct Crew<G> {
    /// One for each thread that has been needed.
    games: Vec<G>,
    table: Table,
    setup: Setup,
    nodes: u64,
}

/// What the threads share until the root is settled or the table must grow.
pub(super) struct Shift<'a> {
    pub(super) table: &'a Table,
    pub(super) limits: &'a Limits,
    pub(super) instructions: Instructions,
    pub(super) is_shared: bool,
    pub(super) over: AtomicBool,
    /// The tags of nodes that threads are working on. They only steer threads, so a clash is harmless.
    claims: Box<[AtomicU32]>,
    nodes: Padded,
    max_nodes: u64,
}

/// A counter that does not share its cache line with what is read at every node.
#[repr(align(128))]
struct Padded(AtomicU64);

impl Shift<'_> {
    pub(super) fn count(&self, nodes: u64) {
        self.limits.report(nodes);
        if self.nodes.0.fetch_add(nodes, Relaxed) + nodes >= self.max_nodes {
            self.over.store(true, Relaxed);
        }
    }

    fn slot(&self, tag: u64) -> (&AtomicU32, u32) {
        (&self.claims[(tag >> 32) as usize & (self.claims.len() - 1)], tag as u32 | 1)
    }

    /// Whether the slot was free, and now holds the tag.
    pub(super) fn claim(&self, tag: u64) -> bool {
        let (slot, mark) = self.slot(tag);
        slot.compare_exchange(0, mark, Relaxed, Relaxed).is_ok()
    }

    pub(super) fn release(&self, tag: u64) {
        self.slot(tag).0.store(0, Relaxed);
    }

    pub(super) fn is_claimed(&self, tag: u64) -> bool {
        let (slot, mark) = self.slot(tag);
        slot.load(Relaxed) == mark
    }
}

impl<G: Game> Crew<G> {
    pub(crate) fn new(game: G, setup: Setup) -> Crew<G> {
        let table = Table::new(game.key_words(), setup.table_bytes);
        Crew { games: vec![game], table, setup, nodes: 0 }
    }

    /// The calling thread's game.
    pub(crate) fn game(&mut self) -> &mut G {
        &mut self.games[0]
    }

    /// The nodes expanded so far, on all threads.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the mover wins, if that is known without a search.
    pub(crate) fn recall(&mut self, position: &Reached<G::Node>) -> Option<bool> {
        match position {
            Reached::Open(node) => Some(self.games[0].recall(&self.table, node)?.wins),
            Reached::Decided(wins) => Some(*wins),
        }
    }

    /// Whether the mover wins.
    pub(crate) fn wins(&mut self, position: &Reached<G::Node>) -> Result<bool, Stop> {
        Ok(self.verdict(position)?.wins)
    }

    /// The index of some position that its mover loses. Known ones go first, then the most promising.
    pub(crate) fn first_lost(
        &mut self,
        positions: &[Reached<G::Node>],
    ) -> Result<Option<usize>, Stop> {
        if let Some(known) = positions.iter().position(|child| self.recall(child) == Some(false)) {
            return Ok(Some(known));
        }
        let mut order = BinaryHeap::new();
        for (index, position) in positions.iter().enumerate() {
            if let Reached::Open(node) = position {
                order.push((self.games[0].promise(node), index));
            }
        }
        while let Some((_, index)) = order.pop() {
            if !self.wins(&positions[index])? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub(crate) fn verdict(&mut self, position: &Reached<G::Node>) -> Result<Verdict, Stop> {
        let root = match position {
            Reached::Open(node) => node,
            &Reached::Decided(wins) => return Ok(Verdict { wins, size: 0.0 }),
        };
        let alone_until = self.nodes + NODES_ALONE;
        loop {
            self.setup.limits.check()?;
            while self.table.comfortable_count().is_some_and(|count| self.nodes >= count) {
                self.table.grow(self.setup.limits.threads());
            }
            let mut pause_at = self.table.comfortable_count().unwrap_or(u64::MAX);
            // The game matures between shifts, so they go on even once the table is full.
            pause_at = pause_at.min(2 * self.nodes + FIRST_SHIFT);
            let mut threads = self.setup.limits.threads();
            if threads > 1 && self.nodes < alone_until {
                (threads, pause_at) = (1, pause_at.min(alone_until));
            }
            if let Some(verdict) = self.work_shift(root, threads, pause_at - self.nodes)? {
                return Ok(verdict);
            }
        }
    }

    /// A pause loses only the way down from the root: all that was settled is in the table.
    fn work_shift(
        &mut self,
        root: &G::Node,
        threads: usize,
        max_nodes: u64,
    ) -> Result<Option<Verdict>, Stop> {
        while self.games.len() < threads {
            self.games.push(self.games[0].fork());
        }
        self.games.iter_mut().for_each(|game| game.mature(self.nodes));
        let claims = if threads > 1 { (threads * CLAIMS_A_THREAD).next_power_of_two() } else { 0 };
        let shift = &Shift {
            table: &self.table,
            limits: &self.setup.limits,
            instructions: self.setup.instructions,
            is_shared: threads > 1,
            over: AtomicBool::new(false),
            claims: (0..claims).map(|_| AtomicU32::new(0)).collect(),
            nodes: Padded(AtomicU64::new(0)),
            max_nodes,
        };
        let games = self.games[..threads].iter_mut();
        let jobs = games.map(|game| Box::new(move || Worker::run(game, shift, root)) as Job<_>);
        let results = side_by_side(jobs.collect());
        self.nodes += shift.nodes.0.load(Relaxed);
        if let Some(&verdict) = results.iter().flatten().next() {
            return Ok(Some(verdict));
        }
        let stop = results.into_iter().find_map(|result| match result {
            Err(Exit::Stop(stop)) => Some(stop),
            _ => None,
        });
        stop.map_or(Ok(None), Err)
    }
}

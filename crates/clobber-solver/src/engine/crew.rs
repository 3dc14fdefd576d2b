//! The threads and the table of one search.

use std::collections::BinaryHeap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use clobber_values::internal::{Job, side_by_side};
use clobber_values::{Limits, Stop};

use super::steward::Steward;
use super::{Exit, Game, Reached, Verdict, Worker};
use crate::checkpoint::Keeper;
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
    pub(super) games: Vec<G>,
    pub(super) table: Table,
    pub(super) setup: Setup,
    pub(super) nodes: u64,
    pub(super) keeper: Option<Keeper>,
    /// The results that checkpoints gave, and the nodes that were spent on them.
    pub(super) restored: u64,
    pub(super) earlier_nodes: u64,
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
    nodes_before: u64,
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

    /// The crew's nodes, with those of this shift.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes_before + self.nodes.0.load(Relaxed)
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
        Crew {
            games: vec![game],
            table,
            setup,
            nodes: 0,
            keeper: None,
            restored: 0,
            earlier_nodes: 0,
        }
    }

    /// The calling thread's game.
    pub(crate) fn game(&mut self) -> &mut G {
        &mut self.games[0]
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.setup.limits
    }

    /// Sets the limits of the questions that follow, and lets each thread's game know.
    pub(crate) fn set_limits(&mut self, limits: Limits, tell: impl FnMut(&mut G)) {
        self.setup.limits = limits;
        self.games.iter_mut().for_each(tell);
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

    /// About how hard it is to show that the mover loses. Only the order of these means anything.
    pub(crate) fn cost_of_loss(&mut self, position: &Reached<G::Node>) -> Result<f64, Stop> {
        match position {
            Reached::Decided(wins) => Ok(if *wins { f64::MAX } else { f64::MIN }),
            Reached::Open(node) if self.games[0].is_well_rated() => loop {
                if let Some(cost) =
                    self.work_shift(u64::MAX, &|worker| worker.cost_of_move(node))?.pop()
                {
                    return Ok(cost);
                }
            },
            Reached::Open(node) => Ok(-f64::from(self.games[0].promise(node))),
        }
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
            if let Some(verdict) = self.work_shift(alone_until, &|worker| worker.solve(root))?.pop()
            {
                return Ok(verdict);
            }
        }
    }

    /// Sets every thread to `work`, or only one until the crew has `alone_until` nodes. Gives the
    /// results of those that finished, and none after a pause. A pause loses only the way down from the
    /// root: all that was settled is in the table.
    pub(crate) fn work_shift<T: Send>(
        &mut self,
        alone_until: u64,
        work: &(dyn Fn(&mut Worker<'_, G>) -> Result<T, Exit> + Sync),
    ) -> Result<Vec<T>, Stop> {
        self.setup.limits.check()?;
        let (mut threads, results) = (self.setup.limits.threads(), self.nodes + self.restored);
        self.table.make_room(results, threads);
        // The game matures between shifts, so they go on even once the table is full.
        let mut max_nodes = self.nodes + self.earlier_nodes + FIRST_SHIFT;
        max_nodes = max_nodes.min(self.table.comfortable_count().unwrap_or(u64::MAX) - results);
        if threads > 1 && self.nodes < alone_until {
            (threads, max_nodes) = (1, max_nodes.min(alone_until - self.nodes));
        }
        while self.games.len() < threads {
            self.games.push(self.games[0].fork());
        }
        self.games.iter_mut().for_each(|game| game.mature(self.nodes + self.earlier_nodes));
        let claims = if threads > 1 { (threads * CLAIMS_A_THREAD).next_power_of_two() } else { 0 };
        let shift = &Shift {
            table: &self.table,
            limits: &self.setup.limits,
            instructions: self.setup.instructions,
            is_shared: threads > 1,
            over: AtomicBool::new(false),
            claims: (0..claims).map(|_| AtomicU32::new(0)).collect(),
            nodes_before: self.nodes,
            nodes: Padded(AtomicU64::new(0)),
            max_nodes,
        };
        let mut steward = Some(Steward::new(self.keeper.as_mut()));
        let jobs = self.games[..threads].iter_mut().map(|game| {
            let steward = steward.take();
            Box::new(move || Worker::run(game, shift, steward, work)) as Job<_>
        });
        let results = side_by_side(jobs.collect());
        self.nodes = shift.nodes();
        let stop = results.iter().find_map(|result| match result {
            Err(Exit::Stop(stop)) => Some(*stop),
            _ => None,
        });
        let finished: Vec<T> = results.into_iter().flatten().collect();
        stop.filter(|_| finished.is_empty()).map_or(Ok(finished), Err)
    }
}

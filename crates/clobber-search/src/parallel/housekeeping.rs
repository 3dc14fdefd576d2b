//! Housekeeping, which one thread does as it searches: reports of progress, and checkpoints.

use clobber_limits::Progress;
use clobber_values::Stop;

use super::expand::Expansion;
use super::{ParallelSearch, SearchSpace, Worker};
use crate::checkpoint::{Checkpointer, Effort};
use crate::files::FileError;
use crate::table::Table;

/// Progress is reported once in so many polls.
const POLLS_PER_REPORT: u32 = 1024;

pub(super) struct Housekeeping<'a> {
    checkpointer: Option<&'a mut Checkpointer>,
    polls: u32,
}

impl<'a> Housekeeping<'a> {
    pub(super) fn new(checkpointer: Option<&'a mut Checkpointer>) -> Housekeeping<'a> {
        Housekeeping { checkpointer, polls: 0 }
    }
}

impl<G: SearchSpace> Worker<'_, G> {
    pub(super) fn keep_house(&mut self) -> Result<(), Stop> {
        let Some(housekeeping) = &mut self.housekeeping else { return Ok(()) };
        if let Some(checkpointer) = &mut housekeeping.checkpointer {
            checkpointer.keep_house(
                self.shared.table,
                self.game.summands(),
                self.shared.nodes(),
            )?;
        }
        housekeeping.polls += 1;
        let monitor = self.shared.limits.monitor();
        if housekeeping.polls % POLLS_PER_REPORT == 0
            && !matches!(monitor.progress(), Progress::Lemmas(_))
        {
            let (moves, replies) = (self.solved_children(0)?, self.solved_children(1)?);
            clobber_limits::report_progress(
                self.shared.limits,
                Progress::Searching { moves, replies, fill: self.shared.table.fill() },
            );
        }
        Ok(())
    }

    /// How many children of the node at this ply are solved, and how many there are.
    fn solved_children(&mut self, ply: usize) -> Result<[usize; 2], Stop> {
        let Some(node) = self.opening.get(ply).cloned() else { return Ok([0, 0]) };
        let (base, first_unkeyed) = (self.stack.len(), self.unkeyed.len());
        let is_open = matches!(self.expand(&node)?, Expansion::Open(_))
            && matches!(self.probe_children(&node, first_unkeyed)?, Expansion::Open(_));
        let open = if is_open { self.stack.len() - base } else { 0 };
        self.stack.truncate(base);
        self.unkeyed.truncate(first_unkeyed);
        Ok([self.last_child_count.saturating_sub(open), self.last_child_count])
    }
}

/// A search that can be saved to a checkpoint and resumed from one.
pub trait Resumable {
    /// Loads the checkpointer's file, and from now on saves to it. Gives the effort in that file.
    fn resume(&mut self, checkpointer: Checkpointer) -> Result<Effort, FileError>;

    /// Saves now, and says whether there is a checkpointer to do so.
    fn save(&mut self) -> Result<bool, FileError>;
}

impl<G: SearchSpace> Resumable for ParallelSearch<G> {
    fn resume(&mut self, mut checkpointer: Checkpointer) -> Result<Effort, FileError> {
        let (threads, results) = (self.config.limits.threads(), self.nodes + self.restored);
        // A sparse table loses few of the results that are put back.
        let make_room =
            |table: &mut Table, count: u64| table.make_room(results + 4 * count, threads);
        let (count, earlier) = checkpointer.restore(
            &mut self.table,
            make_room,
            self.games[0].summands(),
            self.nodes,
        )?;
        self.restored += count;
        self.earlier_nodes = self.earlier_nodes.max(earlier.nodes.min(u64::MAX / 4));
        self.games[0].raise_cutoff(self.nodes + self.earlier_nodes);
        self.checkpointer = Some(checkpointer);
        Ok(earlier)
    }

    fn save(&mut self) -> Result<bool, FileError> {
        let Some(checkpointer) = &mut self.checkpointer else { return Ok(false) };
        checkpointer.save(&self.table, self.games[0].summands(), self.nodes).map(|()| true)
    }
}

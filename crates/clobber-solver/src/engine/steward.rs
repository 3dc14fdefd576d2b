//! What one thread does beside searching: it reports progress, and saves checkpoints.

use clobber_values::Stop;
use clobber_values::internal::Progress;

use super::{Crew, Game, Worker};
use crate::checkpoint::{Effort, Keeper};
use crate::files::FileError;
use crate::table::Table;

/// The looks around between two reports.
const LOOKS_A_REPORT: u32 = 1024;

pub(super) struct Steward<'a> {
    keeper: Option<&'a mut Keeper>,
    looks: u32,
}

impl<'a> Steward<'a> {
    pub(super) fn new(keeper: Option<&'a mut Keeper>) -> Steward<'a> {
        Steward { keeper, looks: 0 }
    }
}

impl<G: Game> Worker<'_, G> {
    pub(super) fn tend(&mut self) -> Result<(), Stop> {
        let Some(steward) = &mut self.steward else { return Ok(()) };
        if let Some(keeper) = &mut steward.keeper {
            keeper.tend(self.shift.table, self.game.values_in_facts(), self.shift.nodes())?;
        }
        steward.looks += 1;
        let monitor = self.shift.limits.monitor();
        if steward.looks % LOOKS_A_REPORT == 0 && !matches!(monitor.progress(), Progress::Lemmas(_))
        {
            let (moves, replies) = (self.settled_children(0)?, self.settled_children(1)?);
            monitor.set_progress(Progress::Searching {
                moves,
                replies,
                fill: self.shift.table.fill(),
            });
        }
        Ok(())
    }

    /// How many children of the node at this ply are settled, and how many there are.
    fn settled_children(&mut self, ply: usize) -> Result<[usize; 2], Stop> {
        let Some(node) = self.opening.get(ply) else { return Ok([0, 0]) };
        let (table, mut drafts, mut children) = (self.shift.table, Vec::new(), Vec::new());
        self.game.children(node, &mut drafts)?;
        self.game.finish(table, node, &drafts, &mut children);
        let settled =
            children.iter().filter(|child| self.game.recall(table, &child.node).is_some());
        Ok([settled.count(), children.len()])
    }
}

/// A search that can save what it knows.
pub trait Resumable {
    /// Takes up what the keeper's file holds, and from now on saves to it. Gives what that had cost.
    fn keep(&mut self, keeper: Keeper) -> Result<Effort, FileError>;

    /// Saves now, and says whether there is a keeper to do so.
    fn save(&mut self) -> Result<bool, FileError>;
}

impl<G: Game> Resumable for Crew<G> {
    fn keep(&mut self, mut keeper: Keeper) -> Result<Effort, FileError> {
        let (threads, results) = (self.setup.limits.threads(), self.nodes + self.restored);
        // A sparse table loses few of the results that are put back.
        let make_room =
            |table: &mut Table, count: u64| table.make_room(results + 4 * count, threads);
        let (count, earlier) = keeper.restore(
            &mut self.table,
            make_room,
            self.games[0].values_in_facts(),
            self.nodes,
        )?;
        self.restored += count;
        self.earlier_nodes = self.earlier_nodes.max(earlier.nodes.min(u64::MAX / 4));
        self.games[0].mature(self.nodes + self.earlier_nodes);
        self.keeper = Some(keeper);
        Ok(earlier)
    }

    fn save(&mut self) -> Result<bool, FileError> {
        let Some(keeper) = &mut self.keeper else { return Ok(false) };
        keeper.save(&self.table, self.games[0].values_in_facts(), self.nodes).map(|()| true)
    }
}

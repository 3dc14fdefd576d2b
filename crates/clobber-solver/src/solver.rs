//! The entry point for games in which whoever cannot move loses.

use clobber_search::root::normal_play_root;
use clobber_search::{InstructionSet, MoveOrdering};
use clobber_values::{Limits, Play, Player, Rules, Stop, Store, Sum, Valuer};

use crate::search::TableShare;
use crate::{MoveOrder, ProofError, Prover, Search, prover};

/// What happens to the player who moves first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// They win.
    Win {
        /// One of their winning moves. With several threads it may differ between runs.
        first_move: Play,
    },
    /// They lose.
    Loss,
}

/// Solves positions under one set of rules.
///
/// It keeps the values of small components from one position to the next. A quarter of its memory
/// is for those, and the rest for the table of the current search.
#[derive(Debug)]
pub struct Solver {
    valuer: Valuer,
    limits: Limits,
    ordering: MoveOrdering,
    instructions: InstructionSet,
}

impl Solver {
    /// A solver with the default limits.
    pub fn new(rules: Rules) -> Solver {
        Solver::with_limits(rules, Limits::new())
    }

    /// A solver with the given limits.
    pub fn with_limits(rules: Rules, limits: Limits) -> Solver {
        Solver {
            valuer: Valuer::with_store(rules, Store::with_limits(store_limits(&limits))),
            limits,
            ordering: MoveOrdering::default(),
            instructions: InstructionSet::detect(),
        }
    }

    /// Sets the limits of the searches that start from now on.
    pub fn set_limits(&mut self, limits: Limits) {
        self.store().set_limits(store_limits(&limits));
        self.limits = limits;
    }

    /// Sets the move order of the searches that start from now on.
    pub fn set_order(&mut self, order: MoveOrder) {
        self.ordering.order = order;
    }

    /// Whether to keep to the instructions that every processor of this kind has. The nodes and
    /// the answers are the same either way.
    pub fn set_portable(&mut self, portable: bool) {
        self.instructions =
            if portable { InstructionSet::PORTABLE } else { InstructionSet::detect() };
    }

    /// The same solver for another thread. The values that either finds, both know.
    #[must_use]
    pub fn share(&self) -> Solver {
        Solver {
            valuer: self.valuer.share(),
            limits: self.limits.clone(),
            ordering: self.ordering.clone(),
            instructions: self.instructions,
        }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The store in which the values of a sum must be made.
    pub fn store(&mut self) -> &mut Store {
        self.valuer.store()
    }

    /// Whether `first` wins a position, a graph or a sum, moving first.
    pub fn solve(&mut self, game: impl Into<Sum>, first: Player) -> Result<Solution, Stop> {
        let found = self.search(game)?.winning_move(first)?;
        Ok(found.map_or(Solution::Loss, |first_move| Solution::Win { first_move }))
    }

    /// Prepares a search. The work is done as it is asked questions.
    pub fn search(&mut self, game: impl Into<Sum>) -> Result<Search, Stop> {
        self.search_within(game.into(), TableShare::Whole)
    }

    /// Prepares a search that can write a proof, which takes a quarter of the table's memory.
    /// Proofs cover plain Clobber on boards, strips and their sums.
    pub fn prover(&mut self, game: impl Into<Sum>) -> Result<Prover, ProofError> {
        let sum = game.into();
        prover::admit(&sum, self.valuer.rules())?;
        Ok(Prover { search: self.search_within(sum.clone(), TableShare::BesideProof)?, sum })
    }

    fn search_within(&mut self, sum: Sum, share: TableShare) -> Result<Search, Stop> {
        let config = share.of(self.limits.clone(), self.instructions);
        let root = normal_play_root(sum, self.valuer.share(), &self.ordering, config.clone())?;
        Ok(Search::new(root, config, share))
    }
}

fn store_limits(limits: &Limits) -> Limits {
    TableShare::Whole.of(limits.clone(), InstructionSet::PORTABLE).value_limits()
}

/// Lets tests reach the AVX2 path on a processor that has a wider one.
pub fn avoid_avx512(solver: &mut Solver) {
    solver.instructions = solver.instructions.without_avx512();
}

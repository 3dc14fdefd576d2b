//! The entry point for games in which whoever cannot move loses.

use clobber_values::{Limits, Play, Player, Rules, Stop, Store, Sum, Valuer};

use crate::engine::Setup;
use crate::machine::Instructions;
use crate::ordering::Raters;
use crate::{MoveOrder, ProofError, Prover, Search, proof};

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
/// is for those, and the rest for the table of the search in hand.
#[derive(Debug)]
pub struct Solver {
    valuer: Valuer,
    limits: Limits,
    raters: Raters,
    instructions: Instructions,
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
            raters: Raters::default(),
            instructions: Instructions::detect(),
        }
    }

    /// Sets the limits of the searches that start from now on.
    pub fn set_limits(&mut self, limits: Limits) {
        self.store().set_limits(store_limits(&limits));
        self.limits = limits;
    }

    /// Sets the move order of the searches that start from now on.
    pub fn set_order(&mut self, order: MoveOrder) {
        self.raters.order = order;
    }

    /// Whether to keep to the instructions that every processor of this kind has. The nodes and
    /// the answers are the same either way.
    pub fn set_portable(&mut self, portable: bool) {
        self.instructions = if portable { Instructions::PORTABLE } else { Instructions::detect() };
    }

    /// Lets tests reach the AVX2 path on a processor that has a wider one.
    #[doc(hidden)]
    pub fn avoid_avx512(&mut self) {
        self.instructions = self.instructions.without_avx512();
    }

    /// The same solver for another thread. The values that either finds, both know.
    #[must_use]
    pub fn share(&self) -> Solver {
        Solver {
            valuer: self.valuer.share(),
            limits: self.limits.clone(),
            raters: self.raters.clone(),
            instructions: self.instructions,
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        self.valuer.rules()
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
        self.search_within(game.into(), self.limits.memory() / 4 * 3)
    }

    /// Prepares a search that can write a proof, which takes a quarter of the table's memory.
    /// Proofs cover plain Clobber on boards, strips and their sums.
    pub fn prover(&mut self, game: impl Into<Sum>) -> Result<Prover, ProofError> {
        let (sum, lemma_bytes) = (game.into(), self.limits.memory() / 16 * 3);
        proof::admit(&sum, self.rules())?;
        Ok(Prover { search: self.search_within(sum.clone(), 3 * lemma_bytes)?, sum, lemma_bytes })
    }

    fn search_within(&mut self, sum: Sum, table_bytes: usize) -> Result<Search, Stop> {
        let setup =
            Setup { limits: self.limits.clone(), table_bytes, instructions: self.instructions };
        Search::new(sum, self.valuer.share(), &self.raters, setup)
    }
}

fn store_limits(limits: &Limits) -> Limits {
    limits.clone().with_memory(limits.memory() / 4)
}

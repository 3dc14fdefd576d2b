//! A valuer and a solver that share their values.

use clobber_solver::Solver;
use clobber_values::{Limits, Rules, Stop, Store, Valuer};

/// The bytes of new forms that are worth making before a search is tried instead.
const EFFORT_BYTES: usize = 48 << 20;

/// Answers questions by values where their forms are small, and otherwise by search.
#[derive(Debug)]
pub struct Workbench {
    pub(crate) valuer: Valuer,
    pub(crate) solver: Solver,
    insists_on_values: bool,
}

impl Workbench {
    /// A workbench with the default limits.
    pub fn new(rules: Rules) -> Workbench {
        let mut solver = Solver::new(rules);
        let mut valuer = Valuer::with_store(rules, solver.store().share());
        valuer.store().set_limits(Limits::new());
        Workbench { valuer, solver, insists_on_values: false }
    }

    /// Sets the limits of the work that follows.
    pub fn set_limits(&mut self, limits: Limits) {
        self.solver.set_limits(limits.clone());
        self.store().set_limits(limits);
    }

    /// Whether to build a large form, as far as the limits allow, rather than turn to search.
    pub fn set_insisting_on_values(&mut self, insists: bool) {
        self.insists_on_values = insists;
    }

    /// The same workbench for another thread. The values that either finds, both know.
    #[must_use]
    pub fn share(&self) -> Workbench {
        Workbench { valuer: self.valuer.share(), solver: self.solver.share(), ..*self }
    }

    /// The store in which the values of a sum must be made, and which holds those of the answers.
    pub fn store(&mut self) -> &mut Store {
        self.valuer.store()
    }

    /// The valuer, whose values are in that store.
    pub fn valuer(&mut self) -> &mut Valuer {
        &mut self.valuer
    }

    /// The solver, which takes values from that store.
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// `None` if `work` needs large forms. Counting bytes rather than time gives the same choice on
    /// every machine.
    pub(crate) fn if_cheap<T>(
        &mut self,
        work: impl FnOnce(&mut Valuer) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let limits = self.store().limits().clone();
        if !self.insists_on_values {
            // A store keeps a quarter of its cap for caches.
            let cap = (self.store().memory_used() + EFFORT_BYTES) / 3 * 4;
            self.store().set_limits(limits.clone().with_memory(cap.min(limits.memory())));
        }
        let result = work(&mut self.valuer);
        self.store().set_limits(limits);
        match result {
            Err(Stop::Memory) if !self.insists_on_values => Ok(None),
            other => other.map(Some),
        }
    }
}

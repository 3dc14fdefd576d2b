//! Choosing a move near the root, where a poor choice costs millions of nodes.
//!
//! A move's proof answers every reply. So its cost is estimated as the sum, over the replies, of
//! the cost of the best answer. A reply that the table already answers is free, which steers the
//! search towards proofs that it has begun.

use std::cmp::Reverse;

use super::glance::Glance;
use super::{Child, Exit, Game, PROMISE_UNIT, SHARPNESS, Worker};

/// How many of the best moves are looked into.
const CANDIDATES: usize = 8;

/// The cost of a move that is known to fail.
const HOPELESS: f64 = 1e12;

impl<G: Game> Worker<'_, G> {
    /// Reorders the children on the stack from `base` on.
    #[cold]
    pub(super) fn look_ahead(&mut self, base: usize) -> Result<(), Exit> {
        self.stack[base..].sort_by_key(|child| Reverse(child.promise));
        let end = self.stack.len().min(base + CANDIDATES);
        for index in base..end {
            let cost = self.cost_of_move(&self.stack[index].node.clone())?;
            self.stack[index].promise = (-cost.ln() * f64::from(SHARPNESS * PROMISE_UNIT)) as i32;
        }
        self.stack[base..end].sort_by_key(|child| Reverse(child.promise));
        Ok(())
    }

    /// The cost of proving that the mover loses `node`.
    pub(super) fn cost_of_move(&mut self, node: &G::Node) -> Result<f64, Exit> {
        let first_draft = self.drafts.len();
        self.after_glance(node, HOPELESS, |worker, base| {
            if let Glance::Won(_) = worker.second_glance(node, first_draft)? {
                return Ok(HOPELESS);
            }
            let mut total = 1.0 / HOPELESS;
            for reply in base..worker.stack.len() {
                let reply = worker.stack[reply].node.clone();
                total += worker.after_glance(&reply, 0.0, |worker, base| {
                    Ok(cost_of_answer(&worker.stack[base..]))
                })?;
            }
            Ok(total)
        })
    }

    /// `if_won` if the mover plainly wins `node`; or else `cost`, given where its children start.
    fn after_glance(
        &mut self,
        node: &G::Node,
        if_won: f64,
        cost: impl FnOnce(&mut Self, usize) -> Result<f64, Exit>,
    ) -> Result<f64, Exit> {
        self.count_node()?;
        let (base, first_draft) = (self.stack.len(), self.drafts.len());
        let cost = match self.glance(node)? {
            Glance::Won(_) => if_won,
            Glance::Open(_) => cost(self, base)?,
        };
        self.stack.truncate(base);
        self.drafts.truncate(first_draft);
        Ok(cost)
    }
}

fn cost_of_answer<N>(answers: &[Child<N>]) -> f64 {
    let odds =
        answers.iter().map(|child| (f64::from(child.promise) / f64::from(PROMISE_UNIT)).exp());
    odds.sum::<f64>().powf(-1.0 / f64::from(SHARPNESS)).min(HOPELESS)
}

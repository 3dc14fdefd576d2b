//! Choosing a move near the root, where a poor choice costs millions of nodes.
//!
//! A move's proof answers every reply. So its cost is estimated as the sum, over the replies, of
//! the cost of the best answer. A reply that the table already answers is free, which steers the
//! search towards proofs that it has begun.

use super::glance::Glance;
use super::{Exit, Game, PROMISE_UNIT, SHARPNESS, Worker};

/// How many answers to a reply are followed, where there is foresight to spare.
const ANSWERS: usize = 2;

/// The cost of a move that is known to fail.
const HOPELESS: f32 = 1e12;

impl<G: Game> Worker<'_, G> {
    /// Reorders the children on the stack from `base` on.
    #[cold]
    pub(super) fn look_ahead(&mut self, base: usize, foresight: u32) -> Result<(), Exit> {
        for index in base..self.stack.len() {
            self.stack[index].promise = self.promise_ahead(index, foresight)?;
        }
        self.stack[base..].sort_by_key(|child| std::cmp::Reverse(child.promise));
        Ok(())
    }

    /// A better promise for the child at `index`.
    fn promise_ahead(&mut self, index: usize, foresight: u32) -> Result<i32, Exit> {
        let (node, first_draft) = (self.stack[index].node.clone(), self.drafts.len());
        let cost = self.after_glance(&node, HOPELESS, |worker, base| {
            if let Glance::Won(_) = worker.second_glance(&node, first_draft) {
                return Ok(HOPELESS);
            }
            let mut total = f32::MIN_POSITIVE;
            for reply in base..worker.stack.len() {
                let reply = worker.stack[reply].node.clone();
                total += worker.after_glance(&reply, 0.0, |worker, base| {
                    worker.cost_of_answer(base, foresight - 1)
                })?;
            }
            Ok(total)
        })?;
        Ok((-cost.ln() * SHARPNESS * PROMISE_UNIT) as i32)
    }

    /// The cost of the best of the children on the stack from `base` on.
    fn cost_of_answer(&mut self, base: usize, foresight: u32) -> Result<f32, Exit> {
        if foresight > 0 {
            self.stack.truncate(base + ANSWERS);
            self.look_ahead(base, foresight)?;
        }
        let odds = self.stack[base..]
            .iter()
            .map(|child| (f64::from(child.promise) / f64::from(PROMISE_UNIT)).exp());
        Ok((odds.sum::<f64>().powf(-1.0 / f64::from(SHARPNESS)) as f32).min(HOPELESS))
    }

    /// `if_won` if the mover plainly wins `node`; or else `cost`, given where its children start.
    fn after_glance(
        &mut self,
        node: &G::Node,
        if_won: f32,
        cost: impl FnOnce(&mut Self, usize) -> Result<f32, Exit>,
    ) -> Result<f32, Exit> {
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

//! Which move to try first. The order decides how long a search takes, never what it finds.

pub(crate) mod model;
pub(crate) mod patterns;

use std::sync::Arc;

use clobber_rules::Rules;
use clobber_rules::board::{Bits, Board, Stones};

use crate::engine::Child;
use crate::games::Node;
use crate::table::Key;
pub(crate) use model::{Model, SideRows};
use patterns::Neighbourhoods;

/// How a search picks the move to try first. Every order gives the same answers, so a second run
/// in another order is a check on the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveOrder {
    /// By a small network trained to find short proofs. Where there is none, by mobility: on
    /// graphs, with another reach, and in impartial Cannibal Clobber.
    #[default]
    Learned,
    /// Moves that leave the fewest stones and the fewest replies come first.
    Mobility,
    /// At random. It is slow.
    Random {
        /// Chooses the order.
        seed: u64,
    },
}

/// Rates the children of nodes, for one thread.
#[derive(Clone, Debug)]
pub(crate) enum Rater {
    Learned(Arc<Model>, Neighbourhoods),
    Mobility,
    Random(u64),
}

impl Rater {
    pub(crate) fn new(order: MoveOrder, rules: Rules) -> Rater {
        match order {
            MoveOrder::Learned => Model::shipped(rules).map_or(Rater::Mobility, Rater::learned),
            MoveOrder::Mobility => Rater::Mobility,
            MoveOrder::Random { seed } => Rater::Random(seed),
        }
    }

    pub(crate) fn learned(model: Model) -> Rater {
        Rater::Learned(Arc::new(model), Neighbourhoods::default())
    }

    /// Sets the promise of children that each differ from `before` by a move or so. `before` is
    /// seen from their mover's side.
    #[inline(always)]
    pub(crate) fn rate<B: Board>(
        &mut self,
        board: &B,
        before: Stones<B::Bits>,
        children: &mut [Child<Node<B::Bits>>],
        side_rows: impl FnMut(u32) -> SideRows,
    ) {
        match (self, board.stride()) {
            (Rater::Learned(model, around), Some(stride)) => {
                model.rate(around, stride, before, children, side_rows);
            }
            (&mut Rater::Random(seed), _) => {
                for Child { node, promise } in children {
                    *promise = [seed, node.stones.hash(), node.side.into()].hash() as i32;
                }
            }
            _ => {
                for Child { node, promise } in children {
                    *promise = -((2 * node.stones.occupied().count() + board.mobility(node.stones))
                        as i32);
                }
            }
        }
    }
}

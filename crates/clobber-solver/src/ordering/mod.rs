//! Which move to try first. The order decides how long a search takes, never what it finds.

pub(crate) mod boards;
pub(crate) mod history;
mod network;
mod patterns;
mod sketch;
pub(crate) mod strips;

use std::sync::{Arc, OnceLock};

use crate::engine::{Child, PROMISE_UNIT};
use crate::table::Key;
use history::History;
#[cfg(feature = "training")]
pub(crate) use network::WIDTH;
pub(crate) use network::{Network, Weights};
pub use patterns::{Neighbourhoods, PATTERNS};
pub use sketch::{SKETCH_FEATURES, sketch};

/// How a search picks the move to try first. Every order gives the same answers, so a second run
/// in another order is a check on the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveOrder {
    /// By the moves that have won so far, and by a small network trained to find short proofs.
    /// The networks serve Clobber on orthogonal grids and on strips; elsewhere mobility stands in.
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

/// The kinds of position that have a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "training"), allow(unreachable_pub))]
pub enum Terrain {
    /// Orthogonal grids.
    Boards,
    /// Sums of rows.
    Strips,
}

impl Terrain {
    pub(crate) fn features(self) -> usize {
        match self {
            Terrain::Boards => boards::FEATURES,
            Terrain::Strips => strips::FEATURES,
        }
    }

    /// The weights that the `train` example made.
    fn shipped(self) -> &'static [u8] {
        match self {
            Terrain::Boards => include_bytes!("../../weights/boards.bin"),
            Terrain::Strips => include_bytes!("../../weights/strips.bin"),
        }
    }
}

/// Makes raters, and reads each network when it is first needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Raters {
    pub(crate) order: MoveOrder,
    networks: Arc<[OnceLock<Option<Arc<Network>>>; 2]>,
}

impl Raters {
    pub(crate) fn rater(&self, terrain: Option<Terrain>) -> Rater {
        let network = |terrain: Terrain| {
            let read = || Network::from_bytes(terrain.shipped(), terrain.features()).map(Arc::new);
            self.networks[terrain as usize].get_or_init(read).clone()
        };
        match self.order {
            MoveOrder::Learned => Rater::new(terrain.and_then(network)),
            MoveOrder::Mobility => Rater { method: Method::Mobility, history: None },
            MoveOrder::Random { seed } => Rater { method: Method::Random(seed), history: None },
        }
    }
}

/// Rates the children of nodes, for one thread.
#[derive(Clone, Debug)]
pub(crate) struct Rater {
    method: Method,
    history: Option<History>,
}

#[derive(Clone, Debug)]
enum Method {
    Learned(Arc<Network>),
    Mobility,
    Random(u64),
}

impl Rater {
    /// By a network, or without one by mobility; and by history.
    pub(crate) fn new(network: Option<Arc<Network>>) -> Rater {
        Rater {
            method: network.map_or(Method::Mobility, Method::Learned),
            history: Some(History::default()),
        }
    }

    #[inline(always)]
    pub(crate) fn is_learned(&self) -> bool {
        matches!(self.method, Method::Learned(_))
    }

    /// Sets the promise of the children of a node of so many stones: by `learned` if there is a
    /// network, and otherwise by `play_left`, which is about how much play a child leaves.
    #[inline(always)]
    pub(crate) fn rate<D>(
        &mut self,
        stones: u32,
        drafts: &mut [Child<D>],
        learned: impl FnOnce(&Network, &mut [Child<D>]),
        play_left: impl Fn(&D) -> u32,
    ) {
        match &mut self.method {
            Method::Learned(network) => learned(network, drafts),
            Method::Mobility => {
                for draft in &mut *drafts {
                    draft.promise =
                        (play_left(&draft.node) as i32).wrapping_mul(-PROMISE_UNIT as i32);
                }
            }
            Method::Random(state) => {
                for draft in &mut *drafts {
                    *state = state.wrapping_add(1);
                    draft.promise = [*state, 1].hash() as i32;
                }
            }
        }
        let Some(band) = self.history.as_mut().map(|history| history.band(stones)) else { return };
        for draft in drafts {
            draft.promise = draft.promise.wrapping_add(band.bonus(draft.step));
        }
    }

    /// Notes that the move called `step` won in a node of so many stones.
    #[inline(always)]
    pub(crate) fn reward(&mut self, stones: u32, step: u16) {
        if let Some(history) = &mut self.history {
            history.band(stones).reward(step);
        }
    }
}

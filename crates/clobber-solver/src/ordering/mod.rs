//! Which move to try first. The order decides how long a search takes, never what it finds.

pub(crate) mod boards;
pub(crate) mod history;
mod network;
mod patterns;
mod sketch;
pub(crate) mod strips;

use std::sync::Arc;

use crate::engine::Child;
use crate::table::Key;
use history::History;
#[cfg(feature = "training")]
pub(crate) use network::WIDTH;
pub(crate) use network::{Network, Weights};
pub(crate) use patterns::Neighbourhoods;

/// How a search picks the move to try first. Every order gives the same answers, so a second run
/// in another order is a check on the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveOrder {
    /// By a small network trained to find short proofs. It serves Clobber on orthogonal grids and
    /// on strips;
    /// elsewhere the order is by mobility.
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
        if let Ok(path) = std::env::var("WEIGHTS") {
            return std::fs::read(path).unwrap().leak();
        }
        match self {
            Terrain::Boards => include_bytes!("../../weights/boards.bin"),
            Terrain::Strips => include_bytes!("../../weights/strips.bin"),
        }
    }
}

/// Makes raters, and reads each network when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Raters {
    pub(crate) order: MoveOrder,
    networks: [Option<Arc<Network>>; 2],
}

impl Raters {
    pub(crate) fn rater(&mut self, terrain: Option<Terrain>) -> Rater {
        match (self.order, terrain) {
            (MoveOrder::Learned, Some(terrain)) => {
                let network = &mut self.networks[terrain as usize];
                if network.is_none() {
                    *network =
                        Network::from_bytes(terrain.shipped(), terrain.features()).map(Arc::new);
                }
                Rater::new(network.clone())
            }
            (MoveOrder::Random { seed }, _) => {
                Rater { method: Method::Random(seed), ..Rater::new(None) }
            }
            _ => Rater::new(None),
        }
    }
}

/// Rates the children of nodes, for one thread.
#[derive(Clone, Debug)]
pub(crate) struct Rater {
    method: Method,
    history: History,
    unit: i32,
}

#[derive(Clone, Debug)]
enum Method {
    Learned(Arc<Network>),
    Mobility,
    Random(u64),
}

impl Rater {
    /// By a network, or without one by mobility.
    pub(crate) fn new(network: Option<Arc<Network>>) -> Rater {
        Rater {
            method: network.map_or(Method::Mobility, Method::Learned),
            history: History::default(),
            unit: crate::games::knob("MU", 100) as i32 * 655,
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
                    draft.promise = (play_left(&draft.node) as i32).wrapping_mul(-self.unit);
                }
            }
            Method::Random(state) => {
                for draft in drafts {
                    *state = state.wrapping_add(1);
                    draft.promise = [*state, 1].hash() as i32;
                }
                return;
            }
        }
        let band = self.history.band(stones);
        for draft in drafts {
            draft.promise = draft.promise.wrapping_add(band.bonus(draft.step));
        }
    }

    /// Notes that the move called `step` won in a node of so many stones.
    #[inline(always)]
    pub(crate) fn reward(&mut self, stones: u32, step: u16) {
        self.history.band(stones).reward(step);
    }
}

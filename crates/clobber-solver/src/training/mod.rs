//! Trains the move ordering on the solver's own proofs.
//!
//! Each round plays lines like those of a proof, solves every move along them with the current
//! network, and fits it again to prefer the winning moves whose proofs are smallest.

mod fit;
mod lessons;
mod subjects;

use std::sync::Arc;
use std::thread;

use clobber_rules::board::{EnemyOnly, Grid};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::Stop;
use crate::games::{Partisan, Strips};
pub use crate::ordering::Terrain;
use crate::ordering::{Network, Rater};
use fit::Student;

/// Lessons are made in this many streams, whatever the number of cores, so that a seed gives the
/// same weights everywhere.
const STREAMS: u64 = 2;

/// How much to train.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The rounds of solving and fitting.
    pub rounds: u32,
    /// The nodes searched in the last round. Each round before it gets half the next one's.
    pub nodes: u64,
    /// The most stones in a lesson's large components.
    pub stones: u32,
    /// The passes over the lessons in each round.
    pub epochs: u32,
    /// Chooses the positions and the first weights.
    pub seed: u64,
}

/// Trains from nothing. After each round, `finished` gets a line of figures and the weights.
pub fn train(
    terrain: Terrain,
    plan: Plan,
    mut finished: impl FnMut(&str, &[u8]),
) -> Result<(), Stop> {
    let mut random = Random::seed_from_u64(plan.seed);
    let (mut rater, mut network) =
        (Rater::new(None), Student::new(terrain.features(), &mut random));
    let gather = match terrain {
        Terrain::Boards => lessons::gather::<Partisan<Grid<u64, EnemyOnly>>>,
        Terrain::Strips => lessons::gather::<Strips>,
    };
    let mut lessons = Vec::new();
    for round in 1..=plan.rounds {
        let nodes = (plan.nodes >> (plan.rounds - round)) / STREAMS;
        // Early rounds' proofs are larger than need be, so only the round before is kept.
        let older = lessons.len();
        thread::scope(|scope| {
            let stream = |_| {
                let (mut random, rater) = (Random::from_rng(&mut random), &rater);
                scope.spawn(move || gather(rater, nodes, plan.stones, &mut random))
            };
            for stream in (0..STREAMS).map(stream).collect::<Vec<_>>() {
                lessons.extend(
                    stream.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
                );
            }
            Ok(())
        })?;
        let figures = network.fit(&lessons, plan.epochs, &mut random);
        let weights = network.to_bytes();
        finished(&format!("round {round}: {} lessons, {figures}", lessons.len()), &weights);
        rater = Rater::new(Network::from_bytes(&weights, terrain.features()).map(Arc::new));
        lessons.drain(..older);
    }
    Ok(())
}

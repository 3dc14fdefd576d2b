//! Statistics and searches over many positions.

mod decomposition;
mod find;
mod games;
mod levels;
mod tally;

use std::ops::ControlFlow::{Break, Continue};

use clobber_values::Stop;
use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::Workbench;
use crate::ordered::{TASKS_PER_THREAD, map_in_order};
pub use find::Finding;
pub use games::{Stage, Visit, stages_of};
pub use levels::{Level, census_by_stones};
pub use tally::{Census, Class, Population, census_of_weights};

/// Users cite seeds, so draws are made from the generator's words alone, which never change.
#[derive(Debug)]
pub struct SampleRng(SplitMix64);

impl SampleRng {
    /// The generator for one of a seed's samples.
    pub fn new(seed: u64, sample: u64) -> SampleRng {
        SampleRng(SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(seed).next_u64() ^ sample))
    }

    /// A number from 0 to `count` - 1.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }
}

/// Does `work` for each task on every thread, and hands the results on in order, until `take` says
/// that it has enough.
fn in_order<T: Clone + Sync, R: Send, E: From<Stop>>(
    workbench: &mut Workbench,
    mut tasks: impl Iterator<Item = T>,
    work: impl Fn(&mut Workbench, T) -> Result<R, Stop> + Sync,
    mut take: impl FnMut(R) -> Result<bool, E>,
) -> Result<(), E> {
    let limits = workbench.store().limits().clone();
    let mut workers: Vec<Workbench> = (0..limits.threads()).map(|_| workbench.share()).collect();
    workers.iter_mut().for_each(|worker| worker.set_limits(limits.clone().with_threads(1)));
    let work =
        |worker: &mut Workbench, task: &T| limits.check().and_then(|()| work(worker, task.clone()));
    let mut take = |_, result: Result<R, Stop>| match result.map_err(E::from).and_then(&mut take) {
        Ok(false) => Continue(()),
        end => Break(end.map(drop)),
    };
    loop {
        let round: Vec<T> = tasks.by_ref().take(workers.len() * TASKS_PER_THREAD).collect();
        if round.is_empty() {
            return Ok(());
        } else if let Break(end) = map_in_order(&mut workers, &round, work, &mut take) {
            return end;
        }
    }
}

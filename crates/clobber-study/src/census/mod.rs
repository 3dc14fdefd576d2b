//! Statistics and searches over many positions.

mod decomposition;
mod find;
mod games;
mod tally;

use std::sync::Mutex;

use clobber_limits::{Task, run_in_parallel};
use clobber_values::Stop;
use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::Workbench;
pub use find::Finding;
pub use games::Stage;
pub use tally::{Census, Class, Population, census_of_weights};

/// The tasks that each thread gets before the results are handed on.
const TASKS_PER_ROUND: usize = 32;

/// Users cite seeds, so draws are made from the generator's words alone, which never change.
struct SampleRng(SplitMix64);

impl SampleRng {
    /// The generator for one of a seed's samples.
    fn new(seed: u64, sample: u64) -> SampleRng {
        SampleRng(SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(seed).next_u64() ^ sample))
    }

    fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }
}

/// Does `work` for each task on every thread, and hands the results on in order, until `take` says
/// that it has enough.
fn in_order<T: Send, R: Send, E: From<Stop>>(
    workbench: &mut Workbench,
    mut tasks: impl Iterator<Item = T>,
    work: impl Fn(&mut Workbench, T) -> Result<R, Stop> + Sync,
    mut take: impl FnMut(R) -> Result<bool, E>,
) -> Result<(), E> {
    let limits = workbench.store().limits().clone();
    let mut workers: Vec<Workbench> = (0..limits.threads()).map(|_| workbench.share()).collect();
    workers.iter_mut().for_each(|worker| worker.set_limits(limits.clone().with_threads(1)));
    // Rounds start small, so that an early answer is not kept waiting.
    for round in 1.. {
        let round: Vec<T> =
            tasks.by_ref().take(workers.len() * TASKS_PER_ROUND.min(round)).collect();
        if round.is_empty() {
            break;
        }
        let (queue, work, limits) = (&Mutex::new(round.into_iter().enumerate()), &work, &limits);
        let jobs = workers.iter_mut().map(|worker| {
            let next = move || queue.lock().ok()?.next();
            let mut attempt = |task| limits.check().and_then(|()| work(worker, task));
            Box::new(move || {
                std::iter::from_fn(next).map(|(at, task)| (at, attempt(task))).collect()
            }) as Task<Vec<(usize, Result<R, Stop>)>>
        });
        let mut results: Vec<_> = run_in_parallel(jobs.collect()).into_iter().flatten().collect();
        results.sort_by_key(|result| result.0);
        for (_, result) in results {
            if take(result?)? {
                return Ok(());
            }
        }
    }
    Ok(())
}

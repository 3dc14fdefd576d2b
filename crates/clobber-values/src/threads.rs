//! Running the same work on several threads.

use std::thread;

/// One thread's work. It is boxed so that the code for threads is compiled once, not once a board.
pub type Job<'a, T> = Box<dyn FnOnce() -> T + Send + 'a>;

/// Runs the first job on this thread and each other on its own, and gives the results, the first
/// job's first. A job for which no thread is to be had is left out, so each must be able to do all
/// the work.
pub fn side_by_side<T: Send>(jobs: Vec<Job<'_, T>>) -> Vec<T> {
    let mut jobs = jobs.into_iter();
    let own = jobs.next();
    thread::scope(|scope| {
        let spawn = |job| thread::Builder::new().spawn_scoped(scope, job).ok();
        let helpers: Vec<_> = jobs.filter_map(spawn).collect();
        let own = own.map(|job| job());
        let joined = helpers.into_iter().map(|helper| helper.join());
        let others =
            joined.map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        own.into_iter().chain(others).collect()
    })
}

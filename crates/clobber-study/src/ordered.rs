//! Many small tasks on all threads, with their results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::thread;

/// The tasks that each thread should get in one call. Their results may all be held at once.
pub const TASKS_PER_THREAD: usize = 32;

/// Does `work` for each task, with a thread for each worker, and hands the results to `take` in
/// order until it breaks. This thread calls `take`, and is the first worker in between.
pub fn map_in_order<W: Send, T: Sync, R: Send, B>(
    workers: &mut [W],
    tasks: &[T],
    work: impl Fn(&mut W, &T) -> R + Sync,
    mut take: impl FnMut(usize, R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (own, helpers) = workers.split_first_mut().expect("there is a worker");
    let next = &AtomicUsize::new(0);
    let do_next = &|worker: &mut W| {
        let index = next.fetch_add(1, Relaxed);
        Some((index, work(worker, tasks.get(index)?)))
    };
    thread::scope(|scope| {
        let (sender, receiver) = channel();
        for helper in helpers.iter_mut().take(tasks.len().saturating_sub(1)) {
            let sender = sender.clone();
            let help =
                move || while do_next(helper).is_some_and(|done| sender.send(done).is_ok()) {};
            // If no thread is to be had, the others do its share.
            drop(thread::Builder::new().spawn_scoped(scope, help));
        }
        drop(sender);
        let mut ready = BTreeMap::new();
        for index in 0..tasks.len() {
            let result = loop {
                ready.extend(receiver.try_iter());
                match ready.remove(&index) {
                    Some(result) => break result,
                    None => ready.extend([do_next(own)
                        .unwrap_or_else(|| receiver.recv().expect("a helper has the task"))]),
                }
            };
            take(index, result)?;
        }
        ControlFlow::Continue(())
    })
}

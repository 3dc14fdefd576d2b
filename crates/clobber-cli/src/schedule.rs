//! Spreading a run of entries over the cores.
//!
//! A hard entry gets every thread. Quick ones are done side by side, one to a thread, and one that
//! turns out to be hard is started again with them all. What the threads learn, they share.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use clobber_values::Limits;
use clobber_values::internal::{Job, side_by_side};

use crate::budget::Budget;
use crate::console::Console;
use crate::failure::Failure;

/// The most entries that wait or are in hand.
const QUEUE: usize = 512;

/// An entry is quick if it takes less.
const QUICK: Duration = Duration::from_millis(40);

/// Results are held back for about this long at most.
const ROUND: Duration = Duration::from_millis(300);

/// What is known of an entry, and why that is not all.
pub(crate) type Answer<R> = (R, Option<Failure>);

/// Whatever answers entries.
pub(crate) trait Shared: Send {
    /// The same for another thread.
    fn share(&mut self) -> Self;
}

/// Entries that another thread lists, a little ahead. It is given a way to send one with its label,
/// which says whether more are wanted.
pub(crate) fn ahead<T: Send + 'static>(
    list: impl FnOnce(&dyn Fn(String, T) -> bool) + Send + 'static,
) -> Result<Receiver<(String, T)>, Failure> {
    let (sender, receiver) = sync_channel(QUEUE);
    let started = std::thread::Builder::new()
        .spawn(move || list(&|label, entry| sender.send((label, entry)).is_ok()));
    started
        .map(|_| receiver)
        .map_err(|error| Failure::bad(format!("cannot start a thread: {error}")))
}

/// Answers each entry, which has a label for the progress line, and hands the answers on in order.
pub(crate) fn each<T: Sync, W: Shared, R: Send>(
    entries: &Receiver<(String, T)>,
    budget: &Budget,
    worker: &mut W,
    work: impl Fn(&mut W, &T, Limits) -> Answer<R> + Sync,
    mut hand_on: impl FnMut(&str, &T, Answer<R>) -> Result<ControlFlow<()>, Failure>,
) -> Result<(), Failure> {
    let (console, threads) = (Console::new(&budget.monitor), budget.limits().threads());
    let (mut waiting, mut answers, mut was_quick) = (VecDeque::new(), VecDeque::new(), false);
    loop {
        if answers.is_empty() {
            // Whoever writes the entries may be waiting for an answer, so only the first is waited for.
            waiting.extend(waiting.is_empty().then(|| entries.recv().ok()).flatten());
            waiting.extend(entries.try_iter().take(QUEUE - waiting.len()));
            if was_quick && threads > 1 && waiting.len() >= 8 {
                answers = quick_round(&waiting, budget, worker, &work);
            }
        }
        let Some((label, entry)) = waiting.pop_front() else { return Ok(()) };
        let answer = answers.pop_front().flatten().unwrap_or_else(|| {
            let start = Instant::now();
            let answer = console.watch(&label, || work(worker, &entry, budget.limits()));
            was_quick = start.elapsed() < QUICK / 2;
            answer
        });
        if hand_on(&label, &entry, answer)?.is_break() {
            return Ok(());
        }
    }
}

/// The answers to the first entries, up to about the first that is not quick.
fn quick_round<T: Sync, W: Shared, R: Send>(
    waiting: &VecDeque<(String, T)>,
    budget: &Budget,
    worker: &mut W,
    work: &(impl Fn(&mut W, &T, Limits) -> Answer<R> + Sync),
) -> VecDeque<Option<Answer<R>>> {
    let (threads, start, next) =
        (budget.limits().threads().min(waiting.len()), Instant::now(), &AtomicUsize::new(0));
    let job = |mut worker: W| {
        Box::new(move || {
            let mut found = Vec::new();
            while start.elapsed() < ROUND {
                let index = next.fetch_add(1, Relaxed);
                let Some((_, entry)) = waiting.get(index) else { break };
                match work(&mut worker, entry, budget.share_of_limits(threads, QUICK)) {
                    (_, Some(Failure::Stopped(..))) => next.store(waiting.len(), Relaxed),
                    answer => found.push((index, answer)),
                }
            }
            found
        }) as Job<_>
    };
    let mut answers = VecDeque::new();
    for found in side_by_side((0..threads).map(|_| job(worker.share())).collect()) {
        for (index, answer) in found {
            answers.resize_with(answers.len().max(index + 1), || None);
            answers[index] = Some(answer);
        }
    }
    answers
}

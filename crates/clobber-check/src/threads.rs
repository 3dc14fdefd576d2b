//! Sharing the statements of a file between threads. The caller's thread reads, and the others check.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::mpsc::{Receiver, RecvTimeoutError, TrySendError, channel, sync_channel};
use std::thread;
use std::time::Duration;

use crate::games::{Forms, Games};
use crate::guard::Guard;
use crate::lemmas::Lemmas;
use crate::reader::Reader;
use crate::values::Values;
use crate::verifier::{Reason, Statement, Verifier};
use crate::{Error, Halt};

/// A batch ends once it holds so many statements and answers.
const BATCH: usize = 4096;

const STACK_BYTES: usize = 16 << 20;
const PAUSE: Duration = Duration::from_millis(1);

/// What all threads share, for a proof and all its parts.
pub(crate) struct Shared<'a> {
    pub(crate) forms: Forms,
    pub(crate) values: Values,
    pub(crate) free_bytes: AtomicUsize,
    /// The lemmas that have passed.
    pub(crate) passed: &'a AtomicU64,
    pub(crate) threads: usize,
}

/// A record that did not pass, and why.
type Failure = (u32, Halt);

/// Only after a fault do the earlier records still matter.
fn failure(record: u32, halt: Halt) -> Failure {
    (if let Halt::Fault(_) = halt { record } else { 0 }, halt)
}

/// Succeeds just if every statement that the reader gives passes. Otherwise it reports the first
/// record that fails, whatever the number of threads.
pub(crate) fn verify_all(
    shared: &Shared,
    lemmas: &Lemmas,
    reader: &mut Reader,
    games: &mut Games,
) -> Result<(), Error> {
    // The records after this one need no check. It falls only when a failure is reported.
    let last = AtomicU32::new(u32::MAX);
    let (send, batches) = sync_channel(2 * shared.threads);
    let (report, reports) = channel();
    let batches = Mutex::new(batches);
    let fail = |failure: Failure| {
        last.fetch_min(failure.0, Relaxed);
        failure
    };
    let failures = thread::scope(|scope| {
        let mut failures = Vec::new();
        for report in vec![report; shared.threads] {
            let (batches, last) = (&batches, &last);
            let work = move || report.send(work(shared, lemmas, batches, last).map_err(fail));
            if thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).is_err() {
                failures.push(fail((0, Halt::Memory)));
            }
        }
        while last.load(Relaxed) == u32::MAX {
            let (mut batch, read) = next_batch(reader, games);
            failures.extend(read.err().map(|halt| fail(failure(reader.record, halt))));
            while let Err(TrySendError::Full(unsent)) = send.try_send(batch) {
                failures.extend(games.guard.ask().err().map(|halt| fail((0, halt))));
                if unsent.first().is_none_or(|first| first.record > last.load(Relaxed)) {
                    break;
                }
                batch = unsent;
                thread::sleep(PAUSE);
            }
            if let Ok(true) = read {
                break;
            }
        }
        drop(send);
        loop {
            match reports.recv_timeout(10 * PAUSE) {
                Ok(result) => failures.extend(result.err()),
                Err(RecvTimeoutError::Timeout) => {
                    failures.extend(games.guard.ask().err().map(|halt| fail((0, halt))));
                }
                Err(RecvTimeoutError::Disconnected) => return failures,
            }
        }
    });
    let first = failures.into_iter().min_by_key(|failure| failure.0);
    first.map_or(Ok(()), |(record, halt)| {
        Err(halt.error(|fault| Error::Unsound { record: record.into(), fault }))
    })
}

/// Some statements, and whether they are the last.
fn next_batch(reader: &mut Reader, games: &mut Games) -> (Vec<Statement>, Result<bool, Halt>) {
    let (mut batch, mut size) = (Vec::new(), 0);
    let mut fill = || {
        games.guard.ask()?;
        while size < BATCH {
            let Some(statement) = reader.next(games)? else { return Ok(true) };
            size += if let Reason::Answers(_, all) = &statement.reason { 1 + all.len() } else { 1 };
            batch.push(statement);
        }
        Ok(false)
    };
    let read = fill();
    (batch, read)
}

/// Checks batches until there are no more, or until one of its records fails or is not needed.
fn work(
    shared: &Shared,
    lemmas: &Lemmas,
    batches: &Mutex<Receiver<Vec<Statement>>>,
    last: &AtomicU32,
) -> Result<(), Failure> {
    let record = AtomicU32::new(0);
    let go_on = || record.load(Relaxed) <= last.load(Relaxed);
    let games = &mut Games::new(&shared.forms, Guard::new(&shared.free_bytes, &go_on));
    let next = || batches.lock().expect("no thread panics").recv();
    while let Ok(batch) = next() {
        for statement in &batch {
            record.store(statement.record, Relaxed);
            let mut verifier = Verifier { statement, games, values: &shared.values, lemmas };
            match verifier.games.guard.ask().and_then(|()| verifier.verify()) {
                Ok(()) => {}
                Err(Halt::Stopped) => return Err((statement.record, Halt::Stopped)),
                Err(halt) => return Err(failure(statement.record, halt)),
            }
        }
        let passed = batch.iter().filter(|passed| !matches!(passed.reason, Reason::Claim(_)));
        shared.passed.fetch_add(passed.count() as u64, Relaxed);
    }
    Ok(())
}

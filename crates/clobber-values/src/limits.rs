//! What a computation may spend, and why it stopped.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Why a computation ended without an answer. Whatever it had found by then stays valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time ran out.
    #[error("the time limit was reached")]
    Time,
    /// The memory ran out.
    #[error("the memory limit was reached")]
    Memory,
    /// [`Monitor::interrupt`] was called.
    #[error("interrupted")]
    Interrupted,
    /// A board, a number or a nimber is beyond what the library represents.
    #[error("a board, a number or a nimber is too large to represent")]
    TooLarge,
}

/// Lets another thread watch a computation and end it. Clones watch the same one.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Gauges>);

#[derive(Debug, Default)]
struct Gauges {
    interrupted: AtomicBool,
    positions: AtomicU64,
    progress: Mutex<Progress>,
}

/// How far the work in hand has come.
#[derive(Clone, Copy, Debug, Default)]
pub enum Progress {
    /// Nothing is known but the count of positions.
    #[default]
    Unknown,
    /// A search.
    Searching {
        /// How many of the root's moves are settled, and how many there are.
        moves: [usize; 2],
        /// The same for the replies to the move in hand.
        replies: [usize; 2],
        /// The share of the largest table allowed that holds results.
        fill: f64,
    },
    /// A proof is being written or checked, and has come to so many lemmas.
    Lemmas(u64),
}

impl Monitor {
    /// A monitor to pass to [`Limits::with_monitor`].
    pub fn new() -> Monitor {
        Monitor::default()
    }

    /// Ends the work in hand, and all later work under this monitor, with [`Stop::Interrupted`].
    pub fn interrupt(&self) {
        self.0.interrupted.store(true, Relaxed);
    }

    /// Whether [`interrupt`](Self::interrupt) was called.
    pub fn is_interrupted(&self) -> bool {
        self.0.interrupted.load(Relaxed)
    }

    /// About how many positions have been valued or searched.
    pub fn positions(&self) -> u64 {
        self.0.positions.load(Relaxed)
    }

    /// What was last reported.
    #[doc(hidden)]
    pub fn progress(&self) -> Progress {
        *self.0.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reports how far the work has come.
    #[doc(hidden)]
    pub fn set_progress(&self, progress: Progress) {
        *self.0.progress.lock().unwrap_or_else(PoisonError::into_inner) = progress;
    }
}

/// Time, memory and threads. The default is no time limit, 2 GiB and every core.
///
/// ```
/// use clobber_values::Limits;
/// use std::time::Duration;
/// let limits = Limits::new().with_timeout(Duration::from_secs(90)).with_memory(512 << 20);
/// assert_eq!(limits.memory(), 512 << 20);
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    deadline: Option<Instant>,
    memory: usize,
    threads: usize,
    monitor: Monitor,
    /// Ends helper threads without touching the caller's monitor.
    dismissal: Option<Monitor>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            deadline: None,
            memory: 2 << 30,
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            monitor: Monitor::new(),
            dismissal: None,
        }
    }
}

impl Limits {
    /// The most threads that a computation uses.
    pub const MAX_THREADS: usize = 1024;

    /// The default limits.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// Stops work once `time` has passed, counted from this call.
    #[must_use]
    pub fn with_timeout(self, time: Duration) -> Limits {
        Limits { deadline: Instant::now().checked_add(time), ..self }
    }

    /// Caps the bytes in tables and forms. Memory is taken only as it is needed.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Limits {
        Limits { memory: bytes, ..self }
    }

    /// Uses up to this many threads, and at least one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Limits {
        Limits { threads: threads.clamp(1, Limits::MAX_THREADS), ..self }
    }

    /// Reports to `monitor`, and stops when it is interrupted.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Limits {
        Limits { monitor, ..self }
    }

    /// The cap on memory, in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The cap on threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The time until the timeout, if there is one.
    #[doc(hidden)]
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The same limits for a helper thread, which `dismissal` can end too.
    #[doc(hidden)]
    #[must_use]
    pub fn dismissed_by(&self, dismissal: &Monitor) -> Limits {
        Limits { dismissal: Some(dismissal.clone()), ..self.clone() }
    }

    /// The monitor.
    #[doc(hidden)]
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// Adds to the monitor's count of positions.
    #[doc(hidden)]
    pub fn report(&self, positions: u64) {
        self.monitor.0.positions.fetch_add(positions, Relaxed);
    }

    /// Fails if the work is interrupted or out of time.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Stop> {
        if self.monitor.is_interrupted() || self.dismissal.iter().any(Monitor::is_interrupted) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}

/// Runs one level of a recursion whose depth the input decides, on a new stack if need be.
#[doc(hidden)]
#[inline(always)]
pub fn deeper<T>(level: impl FnOnce() -> T) -> T {
    // Frames that hold the widest bitboards take tens of kilobytes.
    stacker::maybe_grow(256 << 10, 4 << 20, level)
}

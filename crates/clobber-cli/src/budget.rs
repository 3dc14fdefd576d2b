//! The time, memory and threads that each entry gets.

use std::time::Duration;

use clobber_values::{Limits, Monitor};

use crate::args::Resources;
use crate::memory;
use crate::signals::{self, Ending};

/// About what the program takes before any table: its code, stacks and buffers.
const OWN_BYTES: u64 = 8 << 20;

pub(crate) struct Budget {
    limits: Limits,
    timeout: Option<Duration>,
    pub(crate) monitor: Monitor,
}

impl Budget {
    /// From now on, Ctrl-C stops the work that this budget pays for.
    pub(crate) fn new(resources: &Resources) -> Budget {
        Budget::with_ending(resources, Ending::Prompt)
    }

    pub(crate) fn with_ending(resources: &Resources, ending: Ending) -> Budget {
        let monitor = Monitor::new();
        signals::listen(&monitor, ending);
        let mut limits = Limits::new().with_monitor(monitor.clone());
        if let Some(bytes) = memory::to_use(resources.memory) {
            limits = limits.with_memory(
                usize::try_from(bytes - OWN_BYTES.min(bytes / 2)).unwrap_or(usize::MAX),
            );
        }
        if let Some(threads) = resources.threads {
            limits = limits.with_threads(threads.into());
        }
        Budget { limits, timeout: resources.timeout, monitor }
    }

    /// The limits of an entry that starts now.
    pub(crate) fn limits(&self) -> Limits {
        self.timeout.into_iter().fold(self.limits.clone(), Limits::with_timeout)
    }

    /// The limits of one of several entries that start now, each on one thread.
    pub(crate) fn share_of_limits(&self, entries: usize, time: Duration) -> Limits {
        let limits =
            self.limits.clone().with_threads(1).with_memory(self.limits.memory() / entries);
        limits.with_timeout(self.timeout.map_or(time, |timeout| timeout.min(time)))
    }
}

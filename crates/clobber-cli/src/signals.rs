//! Ctrl-C, and the other signals that end a run.

use std::time::{Duration, Instant};

use clobber::Monitor;

use crate::status::Status;

/// How long an interrupted command has to finish its output. It may be waiting for input.
const GRACE: Duration = Duration::from_secs(2);

/// How long it has to save a checkpoint.
const GRACE_TO_SAVE: Duration = Duration::from_secs(600);

/// Some programs send a signal twice at once, which is not the user insisting.
const ECHO: Duration = Duration::from_secs(1);

/// What a command does once it is interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Prompt,
    /// It has files to save or to tidy, after SIGTERM too.
    Saving,
    /// It listens for itself.
    Own,
}

/// From now on, Ctrl-C interrupts the monitor's work, and a second one ends the process.
pub(crate) fn listen(monitor: &Monitor, ending: Ending) {
    if ending == Ending::Own {
        return;
    }
    let (monitor, mut first) = (monitor.clone(), None::<Instant>);
    let exit = || std::process::exit(Status::Interrupted.code().into());
    let interrupt = move || {
        monitor.interrupt();
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            exit();
        }
        let _ = std::thread::Builder::new().spawn(move || {
            std::thread::sleep(if ending == Ending::Saving { GRACE_TO_SAVE } else { GRACE });
            exit()
        });
    };
    #[cfg(unix)]
    if ending == Ending::Saving {
        on_termination(interrupt.clone());
    }
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(interrupt);
}

/// Also turns a limit on the size of files from a fatal signal into a failed write.
#[cfg(unix)]
fn on_termination(mut interrupt: impl FnMut() + Send + 'static) {
    use signal_hook::consts::{SIGTERM, SIGXFSZ};

    if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM, SIGXFSZ]) {
        let listen =
            move || signals.forever().filter(|&signal| signal == SIGTERM).for_each(|_| interrupt());
        let _ = std::thread::Builder::new().spawn(listen);
    }
}

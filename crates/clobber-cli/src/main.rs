//! The `clobber` command: arguments, terminal text, signals and HTTP. The library does the rest.

mod answers;
mod args;
mod board;
mod commands;
mod console;
mod signals;
mod status;
mod wording;

use std::process::ExitCode;

use clobber::ErrorKind;
use status::Status;

fn main() -> ExitCode {
    let status = commands::run(args::read()).unwrap_or_else(|error| {
        if error.kind() != ErrorKind::ClosedPipe {
            console::warn(&format!("error: {error}"));
        }
        Status::from(error.kind())
    });
    ExitCode::from(status.code())
}

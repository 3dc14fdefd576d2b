//! The `clobber` command: arguments, files and printing.

mod args;
mod batch;
mod board;
mod budget;
mod commands;
mod console;
mod failure;
mod input;
mod memory;
mod output_file;
mod schedule;
mod signals;
mod variant;
mod wording;

use std::process::ExitCode;

use args::Command;
use failure::Failure;

fn main() -> ExitCode {
    let finished = match args::read() {
        Command::Value(arguments) => commands::value::run(&arguments),
        Command::Solve(arguments) => commands::solve::run(&arguments),
        Command::Eval(arguments) => commands::eval::run(&arguments),
        Command::Compare(arguments) => commands::compare::run(&arguments),
        Command::Explain(arguments) => commands::explain::run(&arguments),
        Command::Census(command) => commands::census::run(&command),
        Command::Table(arguments) => commands::table::run(&arguments),
        Command::Test(arguments) => commands::test::run(&arguments),
        Command::Check(arguments) => commands::check::run(&arguments),
        Command::Job(command) => commands::job::run(&command),
        Command::Best(arguments) => commands::best::run(&arguments),
        Command::Play(arguments) => commands::play::run(&arguments),
        Command::Engine(arguments) => commands::engine::run(&arguments),
        Command::Match(arguments) => commands::matches::run(&arguments),
        Command::Draw(arguments) => commands::draw::run(&arguments),
        Command::Serve(arguments) => commands::serve::run(&arguments),
        Command::Completions { shell } => commands::manual::completions(shell),
        Command::Manual { output } => commands::manual::pages(output.as_deref()),
        Command::Bench(arguments) => commands::bench::run(&arguments),
    };
    let status = finished.unwrap_or_else(|failure| {
        if !matches!(failure, Failure::ClosedPipe) {
            console::warn(&format!("error: {failure}"));
        }
        failure.status()
    });
    ExitCode::from(status.code())
}

//! `clobber completions` and `clobber manual`, which come from the definitions of the arguments.

use std::path::Path;

use clap_complete::Shell;
use clap_mangen::Man;
use clobber::{Error, OutputFile, Result};

use crate::status::Status;
use crate::{args, console};

fn print(bytes: &[u8]) -> Result<Status> {
    console::print(String::from_utf8_lossy(bytes).trim_end()).map(|()| Status::Done)
}

pub(crate) fn completions(shell: Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut args::definition(), "clobber", &mut script);
    print(&script)
}

fn page(command: &clap::Command) -> Vec<u8> {
    let mut page = Vec::new();
    Man::new(command.clone()).render(&mut page).expect("memory is writable");
    page
}

fn write_pages(command: &clap::Command, folder: &Path) -> Result<()> {
    let name = Man::new(command.clone()).get_filename();
    OutputFile::new(folder.join(name))?.write(page(command))?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}

/// Prints the main page, or writes every command's to a folder.
pub(crate) fn pages(folder: Option<&Path>) -> Result<Status> {
    let mut command = args::definition().disable_help_subcommand(true);
    command.build();
    let Some(folder) = folder else { return print(&page(&command)) };
    std::fs::create_dir_all(folder).map_err(|error| Error::unwritable(folder.display(), &error))?;
    write_pages(&command, folder).map(|()| Status::Done)
}

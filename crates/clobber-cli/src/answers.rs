//! Printing the answer for every input, whatever happens to the others.

use clobber::{Input, Inputs, Report, Result, Session};

use crate::console::{self, Console};
use crate::status::Status;

/// Prints reports, as JSON or as the text that a function gives.
pub(crate) struct Printer<'a, R> {
    json: bool,
    text: &'a dyn Fn(&R) -> Option<String>,
    /// What comes before the next text.
    gap: &'static str,
}

impl<'a, R: Report> Printer<'a, R> {
    /// `text` gives `None` for a report in which nothing was found.
    pub(crate) fn new(json: bool, text: &'a dyn Fn(&R) -> Option<String>) -> Self {
        Printer { json, text, gap: "" }
    }

    /// Prints what is known, without any error.
    pub(crate) fn print(&mut self, name: &str, result: &Result<R>) -> Result<()> {
        if self.json {
            return console::print(&R::json_line(name, result)?);
        }
        let Some(text) = clobber::known(result).and_then(self.text) else { return Ok(()) };
        console::print(&format!("{}{text}", std::mem::replace(&mut self.gap, "\n")))
    }

    /// Prints what is known of an input, and what went wrong.
    pub(crate) fn tell(&mut self, input: &Input, result: Result<R>) -> Result<Status> {
        self.print(input.name(), &result)?;
        let Err(error) = result else { return Ok(Status::Done) };
        console::warn(&format!("error: {}", input.describe(&error)));
        Ok(error.kind().into())
    }

    /// Answers one input, with a progress line.
    pub(crate) fn answer_one(
        &mut self,
        session: &mut Session,
        input: &Input,
        ask: impl FnOnce(&mut Session) -> Result<R>,
    ) -> Result<Status> {
        let result = Console::new(session.limits().monitor()).watch(input.name(), || ask(session));
        self.tell(input, result)
    }

    /// Answers every input, on all cores.
    pub(crate) fn answer_all(
        &mut self,
        session: &mut Session,
        inputs: Inputs,
        ask: impl Fn(&mut Session, &Input) -> Result<R> + Sync,
    ) -> Result<Status> {
        let mut status = None;
        session.each(inputs, ask, |input, result| {
            self.tell(input, result).map(|told| status = status.max(Some(told)))
        })?;
        Ok(overall(status, session))
    }
}

/// The status of a batch, given the greatest of its inputs'.
pub(crate) fn overall(status: Option<Status>, session: &Session) -> Status {
    if status.is_none() {
        console::warn("note: the input holds no positions");
    }
    if session.limits().monitor().is_interrupted() {
        Status::Interrupted
    } else {
        status.unwrap_or(Status::Done)
    }
}

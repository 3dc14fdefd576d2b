//! A running engine. Whatever it does, the referee is never kept waiting past a limit.

use std::ffi::OsString;
use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread::Builder;
use std::time::{Duration, Instant};

use clobber_values::{Limits, Stop};

use super::Fault;
use super::protocol::read_line;

/// The time between looks at the match's own limits.
const PATIENCE: Duration = Duration::from_millis(50);

/// A line, and how long it took.
pub(super) type Answer = Result<(String, Duration), Fault>;

pub(super) struct Process {
    child: Child,
    questions: Sender<String>,
    answers: Receiver<(String, Instant)>,
}

impl Process {
    /// `command` is a program and its arguments.
    pub(super) fn start(command: &[OsString]) -> io::Result<Process> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let ((questions, to_send), (answered, answers)) = (channel::<String>(), sync_channel(1));
        let mut process = Process { child: command.spawn()?, questions, answers };
        let pipes = process.child.stdin.take().zip(process.child.stdout.take());
        let (mut input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Builder::new()
            .spawn(move || to_send.iter().try_for_each(|text| input.write_all(text.as_bytes())))?;
        Builder::new().spawn(move || {
            let mut output = BufReader::new(output);
            while let Ok(Some(line)) = read_line(&mut output)
                && answered.send((line, Instant::now())).is_ok()
            {}
        })?;
        Ok(process)
    }

    /// Sends `text`, and reads lines until `answer` makes something of one.
    pub(super) fn ask(
        &self,
        text: String,
        (time, limits): (Duration, &Limits),
        mut answer: impl FnMut(String) -> Option<String>,
    ) -> Result<Answer, Stop> {
        let start = Instant::now();
        // If nobody takes it, no answer will come.
        let _ = self.questions.send(text);
        loop {
            let left = time.saturating_sub(start.elapsed());
            let received = self.answers.recv_timeout(left.min(PATIENCE));
            limits.check()?;
            return Ok(match received {
                Ok((_, at)) if at - start > time => Err(Fault::Overstep),
                Ok((line, at)) => match answer(line) {
                    Some(answer) => Ok((answer, at - start)),
                    None => continue,
                },
                Err(RecvTimeoutError::Timeout) if !left.is_zero() => continue,
                Err(RecvTimeoutError::Timeout) => Err(Fault::Overstep),
                Err(RecvTimeoutError::Disconnected) => Err(Fault::Crash),
            });
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

//! One solve as independent parts, which share nothing but a folder.
//!
//! [`Job::split`] makes the folder. Any number of processes, on any machines that see it, then
//! [`run`](Job::run) its parts, and [`merge`](Job::merge) gives the answer or plans another round.
//!
//! ```
//! use clobber::job::Job;
//!
//! let (mut session, folder) = (clobber::Session::default(), tempfile::tempdir()?);
//! let job = Job::split(&mut session, "3x4", None, 2, folder.path())?;
//! job.run(&mut session, None, |_| {})?;
//! assert_eq!(job.merge(&mut session)?.solved.outcome, Some(clobber::Outcome::Previous));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod documents;
mod folder;
mod plan;
mod report;
mod run;
mod slurm;
mod tree;

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};

use clobber_rules::internal::{Goal, goal};
use clobber_rules::{Player, Position, RuleSet, Rules};
use clobber_solver::Solver;

use crate::error::IntoError;
use crate::session::Work;
use crate::solve::players;
use crate::{Cost, Error, ErrorKind, Event, Input, OutputFile, Result, Session, Stop};
use folder::JobError;
pub use report::{JobReport, PartReport, ranges};
use slurm::quoted;

const SCRIPT: &str = "run.slurm";

/// A job's folder.
#[derive(Clone, Debug)]
pub struct Job {
    folder: PathBuf,
    subject: String,
    position: Position,
    rules: Rules,
    first: Vec<Player>,
    /// In every round.
    parts: usize,
}

/// The rules, if jobs cover them.
fn job_rules(rules: RuleSet) -> Result<Rules> {
    match goal(rules) {
        Goal::LastMove(rules) if !rules.is_impartial() => Ok(rules),
        Goal::LastMove(_) | Goal::Margin(_) | Goal::TallestTower(_) => Err(Error::invalid(
            "jobs cover partisan Clobber and Cannibal Clobber; for other rules, use solve --checkpoint",
        )),
    }
}

impl IntoError for JobError {
    fn into_error(self) -> Error {
        match self {
            JobError::File(error) => error.into_error(),
            JobError::Stopped(Stop::Memory) => Error::stopped(Stop::Memory, "try more --memory"),
            JobError::Stopped(stop) => {
                Error::stopped(stop, "the same command goes on with the job")
            }
            JobError::Refused(reason) => Error::invalid(reason),
            JobError::Contradiction => Error::new(
                ErrorKind::Unsound,
                "the parts' results contradict each other, so no answer is given: a machine is at fault, or a file was altered",
            ),
        }
    }
}

impl Job {
    /// The most parts in a round.
    pub const MAX_PARTS: usize = 10_000;

    /// Makes a folder for solving one board with `first` moving first, or with each player in turn.
    /// If the folder already holds this very job, it is opened.
    pub fn split(
        session: &mut Session,
        board: impl Into<Input>,
        first: Option<Player>,
        parts: usize,
        folder: impl AsRef<Path>,
    ) -> Result<Job> {
        let (rules, input) = (job_rules(session.rules())?, board.into());
        session.begin(Work::Search);
        let position = session.parse(&input).map_err(|error| input.locate(error))?;
        let board = position.board().ok_or_else(|| {
            Error::invalid("a job takes one board or strip; write a sum as one board with gaps, or use solve --checkpoint")
        })?;
        let limits = session.limits();
        let solver = (session.cache().workbench.solver(), &limits);
        Job::create(folder.as_ref(), (board, rules, &players(first)), parts, solver)
            .map_err(IntoError::into_error)
    }

    /// Opens a job's folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Job> {
        Job::read(folder.as_ref()).map_err(IntoError::into_error)
    }

    /// The board that it solves.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Writes a Slurm array script that runs the parts with `program`, the `clobber` command, and
    /// gives its path. A script that is already there stays, since it may have been edited.
    pub fn write_script(&self, program: &Path) -> Result<PathBuf> {
        let script = self.folder.join(SCRIPT);
        if !script.exists() {
            let folder = path::absolute(&self.folder)
                .map_err(|error| Error::unwritable(script.display(), &error))?;
            OutputFile::new(&script)?.write(slurm::script(program, &folder, self.parts))?;
        }
        Ok(script)
    }

    /// The shell's command for one step of this job, such as `run` or `merge`.
    pub fn command(&self, step: &str) -> String {
        format!("clobber job {step} {}", quoted(&self.folder))
    }

    /// The two ways to run some parts from the shell, or all if there are none.
    pub fn how_to_run(&self, parts: &[usize]) -> String {
        let script = self.folder.join(SCRIPT);
        let count = slurm::tasks(&script).unwrap_or(self.parts);
        let tasks = Vec::from_iter(BTreeSet::from_iter(parts.iter().map(|part| part % count)));
        let array =
            if tasks.is_empty() { String::new() } else { format!("--array={} ", ranges(&tasks)) };
        format!("sbatch {array}{}, or {}", quoted(&script), self.command("run"))
    }

    /// A job has its own rules, whatever the session's.
    fn solver<'a>(&self, session: &'a mut Session) -> &'a mut Solver {
        session.begin_under(self.rules, Work::Search).workbench.solver()
    }

    /// Runs these parts of the latest round; or with `None`, every part that no other process
    /// finishes. It tells `done` of each.
    pub fn run(
        &self,
        session: &mut Session,
        only: impl IntoIterator<Item = usize>,
        mut done: impl FnMut(PartReport),
    ) -> Result<()> {
        let (warn, observer, limits) =
            (session.warn_unsaved(), session.settings.observer.clone(), session.limits());
        let only = Vec::from_iter(only);
        let ran = self.run_parts(&only, (self.solver(session), &limits), &warn, |part, work| {
            observer(Event::Started(&format!("part {part}")));
            let effort = work();
            observer(Event::Finished);
            effort.map(|effort| done(PartReport { part, cost: Cost::of(effort) }))
        });
        ran.map_err(IntoError::into_error)
    }

    /// What is known so far. A part whose file cannot be used is a warning, and counts as
    /// unfinished.
    pub fn status(&self, session: &Session) -> Result<JobReport> {
        let standing = self.standing().map_err(IntoError::into_error)?;
        standing.unusable.iter().for_each(|error| session.tell(Event::Warning(&error.to_string())));
        Ok(JobReport::new(self, &standing))
    }

    /// The answer. Otherwise an error of the kind [`Unfinished`](ErrorKind::Unfinished), which
    /// names the missing parts or says that another round has been planned.
    pub fn merge(&self, session: &mut Session) -> Result<JobReport> {
        let limits = session.limits();
        let is_new_round =
            self.plan_further((self.solver(session), &limits)).map_err(IntoError::into_error)?;
        let report = self.status(session)?;
        let JobReport { round, missing, .. } = &report;
        let message = match (report.settled, is_new_round) {
            (true, _) => return Ok(report),
            (_, true) => format!(
                "another round is needed, and round {round} is ready: {}",
                self.how_to_run(&[])
            ),
            _ => format!(
                "round {round} is missing parts {}: {}",
                ranges(missing),
                self.how_to_run(missing)
            ),
        };
        Err(Error::new(ErrorKind::Unfinished, message).with_partial(report))
    }
}

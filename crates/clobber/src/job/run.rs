//! Running the parts of a job.

use std::fs::{self, File};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use clobber_values::{Limits, Stop};

use super::Job;
use super::documents::Answer;
use super::folder::{self, JobError, PartState, Snapshot};
use super::tree::{Line, Tree};
use clobber_search::checkpoint::{Checkpointer, Effort, SaveTimer, Warn};
use clobber_search::files;
use clobber_solver::internal::AnySearch;
use clobber_solver::{Search, Solver};

/// The time between two tries for a part that another process has.
const RETRY_INTERVAL: Duration = Duration::from_millis(50);

/// Follows what the other parts find, since that may make a question needless.
struct JobWatcher {
    job: Job,
    tree: Tree,
    needed: Vec<bool>,
    timer: SaveTimer,
    /// The current question, and its place.
    question: Option<(Line, usize)>,
}

impl JobWatcher {
    fn follow(&mut self, line: Line) {
        self.question = self.tree.follow(&line).map(|place| (line, place));
    }

    /// A folder that cannot be read makes nothing needless.
    fn is_needless(&mut self) -> bool {
        if self.timer.is_due() {
            let start = Instant::now();
            if let Ok(snapshot) = self.job.snapshot() {
                self.tree = snapshot.tree;
                self.needed = self.tree.needed(&self.job.first);
                self.question.take().into_iter().for_each(|(line, _)| self.follow(line));
            }
            self.timer = SaveTimer::after(start);
        }
        self.question.as_ref().is_some_and(|(_, place)| self.needed.get(*place) == Some(&false))
    }

    fn note_answer(&mut self, wins: bool) {
        if let Some((_, place)) = self.question.take()
            && self.tree.note(place, wins)
            && self.tree.settle()
        {
            self.needed = self.tree.needed(&self.job.first);
        }
    }
}

fn lock_watcher(watcher: &Mutex<JobWatcher>) -> MutexGuard<'_, JobWatcher> {
    watcher.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Job {
    /// Runs some parts of the latest round, or else every part that no other process finishes. One
    /// table serves them all. `around` is given each part's number and its work, which it must do.
    pub(super) fn run_parts(
        &self,
        only: &[usize],
        (solver, limits): (&mut Solver, &Limits),
        warn: &Warn,
        mut around: impl FnMut(
            usize,
            &mut dyn FnMut() -> Result<Effort, JobError>,
        ) -> Result<(), JobError>,
    ) -> Result<(), JobError> {
        if let Some(part) = only.iter().find(|&&part| part >= self.parts) {
            let message =
                format!("there is no part {part}: this job has parts 0 to {}", self.parts - 1);
            return Err(JobError::Refused(message));
        }
        let mut search = solver.search(&self.position)?;
        let mut standing = self.snapshot()?.standing;
        let round = standing.round;
        loop {
            let is_left = |&part: &usize| {
                (only.is_empty() || only.contains(&part))
                    && standing.parts[part] == PartState::Waiting
            };
            let left: Vec<usize> = (0..standing.parts.len()).filter(is_left).collect();
            if left.is_empty() || standing.round != round {
                return Ok(());
            }
            let (part, _lock) = self.claim(round, &left, limits)?;
            // Whoever held the lock may have finished the part, or the round.
            let Snapshot { mut tree, questions, standing: latest } = self.snapshot()?;
            standing = latest;
            if standing.round == round && standing.parts[part] == PartState::Waiting {
                let (needed, timer) = (tree.needed(&self.first), SaveTimer::after(Instant::now()));
                let watcher = JobWatcher { job: self.clone(), tree, needed, timer, question: None };
                let watcher = Arc::new(Mutex::new(watcher));
                around(part, &mut || {
                    self.run_part((round, part), &questions[part], &mut search, &watcher, warn)
                })?;
                standing.parts[part] = PartState::Done;
            }
        }
    }

    /// Waits until one of these parts is free, and locks it.
    fn claim(
        &self,
        round: usize,
        parts: &[usize],
        limits: &Limits,
    ) -> Result<(usize, File), JobError> {
        loop {
            limits.check()?;
            for &part in parts {
                if let Some(lock) = files::lock(&self.part_path(round, part, "lock"))? {
                    return Ok((part, lock));
                }
            }
            std::thread::sleep(RETRY_INTERVAL);
        }
    }

    /// Gives what the part has cost in all.
    fn run_part(
        &self,
        (round, part): (usize, usize),
        lines: &[(Line, usize)],
        search: &mut Search,
        watcher: &Arc<Mutex<JobWatcher>>,
        warn: &Warn,
    ) -> Result<Effort, JobError> {
        let saved_table = self.part_path(round, part, "facts");
        files::remove_stale_temporaries(&self.part_path(round, part, "json"));
        let (mut checkpointer, watched) = (
            Checkpointer::new(saved_table.clone(), self.subject.clone(), warn.clone()),
            Arc::clone(watcher),
        );
        checkpointer.is_needless = Box::new(move || lock_watcher(&watched).is_needless());
        let (start, nodes, saved) =
            (Instant::now(), search.nodes(), search.resumable().resume(checkpointer)?);
        let mut findings = self.read_findings(round, part).ok().flatten().unwrap_or_default();
        let earlier = if saved.nodes > findings.effort.nodes { saved } else { findings.effort };
        let (mut timer, mut stop, mut lines) = (SaveTimer::after(start), None, lines.iter());
        loop {
            let line = lines.next().filter(|_| stop.is_none());
            if line.is_none() || timer.is_due() {
                let (now, milliseconds) = (Instant::now(), start.elapsed().as_millis() as u64);
                findings.effort =
                    earlier.plus(Effort { nodes: search.nodes() - nodes, milliseconds });
                findings.done = line.is_none() && stop.is_none();
                self.write_findings(round, part, &findings)?;
                timer = SaveTimer::after(now);
            }
            let Some((line, _)) = line else { break };
            lock_watcher(watcher).follow(line.clone());
            if lock_watcher(watcher).is_needless() {
                continue;
            }
            match folder::lines(search).wins_after(line.first, &line.plays()) {
                Ok(wins) => {
                    findings.answers.push(Answer { line: line.to_string(), wins });
                    lock_watcher(watcher).note_answer(wins);
                }
                Err(Stop::Interrupted) if lock_watcher(watcher).is_needless() => {}
                Err(reason) => stop = Some(reason),
            }
        }
        if let Some(stop) = stop {
            search.resumable().save()?;
            return Err(stop.into());
        }
        let _ = fs::remove_file(saved_table);
        Ok(findings.effort)
    }
}

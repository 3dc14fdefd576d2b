//! Running the parts of a job.

use std::fs::{self, File};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use clobber_values::{Limits, Stop};

use super::documents::Answer;
use super::tree::{Line, Tree};
use super::{Job, JobError, PartState, Survey};
use crate::checkpoint::{Alarm, Effort, Keeper};
use crate::files::{self, FileError};
use crate::{Search, Solver};

/// The time between two tries for a part that another process has.
const PATIENCE: Duration = Duration::from_millis(50);

/// Follows what the other parts find, since that may make a question needless.
struct Lookout {
    job: Job,
    tree: Tree,
    needed: Vec<bool>,
    alarm: Alarm,
    /// The question in hand, and its place.
    question: Option<(Line, usize)>,
}

impl Lookout {
    fn take_up(&mut self, line: Line) {
        self.question = self.tree.follow(&line).map(|place| (line, place));
    }

    /// A folder that cannot be read makes nothing needless.
    fn is_moot(&mut self) -> bool {
        if self.alarm.is_due() {
            let start = Instant::now();
            if let Ok(survey) = self.job.survey() {
                self.tree = survey.tree;
                self.needed = self.tree.needed(&self.job.first);
                self.question.take().into_iter().for_each(|(line, _)| self.take_up(line));
            }
            self.alarm = Alarm::after(start);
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

fn look(lookout: &Mutex<Lookout>) -> MutexGuard<'_, Lookout> {
    lookout.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Job {
    /// Runs one part of the latest round, or else every part that no other process finishes. One
    /// table serves them all. `around` is given each part's number and its work, which it must do.
    pub fn run(
        &self,
        only: Option<usize>,
        solver: &mut Solver,
        warn: fn(&FileError),
        mut around: impl FnMut(
            usize,
            &mut dyn FnMut() -> Result<Effort, JobError>,
        ) -> Result<(), JobError>,
    ) -> Result<(), JobError> {
        if let Some(part) = only.filter(|&part| part >= self.parts) {
            let message =
                format!("there is no part {part}: this job has parts 0 to {}", self.parts - 1);
            return Err(JobError::Refused(message));
        }
        let (limits, mut search) = (solver.limits().clone(), solver.search(&self.position)?);
        let mut standing = self.survey()?.standing;
        let round = standing.round;
        loop {
            let is_left = |&part: &usize| {
                only.is_none_or(|only| only == part) && standing.parts[part] == PartState::Waiting
            };
            let left: Vec<usize> = (0..standing.parts.len()).filter(is_left).collect();
            if left.is_empty() || standing.round != round {
                return Ok(());
            }
            let (part, _lock) = self.claim(round, &left, &limits)?;
            // Whoever held the lock may have finished the part, or the round.
            let Survey { mut tree, questions, standing: latest } = self.survey()?;
            standing = latest;
            if standing.round == round && standing.parts[part] == PartState::Waiting {
                let (needed, alarm) = (tree.needed(&self.first), Alarm::after(Instant::now()));
                let lookout = Lookout { job: self.clone(), tree, needed, alarm, question: None };
                let lookout = Arc::new(Mutex::new(lookout));
                around(part, &mut || {
                    self.run_part((round, part), &questions[part], &mut search, &lookout, warn)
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
            std::thread::sleep(PATIENCE);
        }
    }

    /// Gives what the part has cost in all.
    fn run_part(
        &self,
        (round, part): (usize, usize),
        lines: &[(Line, usize)],
        search: &mut Search,
        lookout: &Arc<Mutex<Lookout>>,
        warn: fn(&FileError),
    ) -> Result<Effort, JobError> {
        let facts = self.part_path(round, part, "facts");
        files::sweep_drafts(&self.part_path(round, part, "json"));
        let (mut keeper, watched) =
            (Keeper::new(facts.clone(), self.subject.clone(), warn), Arc::clone(lookout));
        keeper.is_moot = Box::new(move || look(&watched).is_moot());
        let (start, nodes, saved) =
            (Instant::now(), search.nodes(), search.resumable().keep(keeper)?);
        let mut findings = self.read_findings(round, part).ok().flatten().unwrap_or_default();
        let earlier = if saved.nodes > findings.effort.nodes { saved } else { findings.effort };
        let (mut alarm, mut stop, mut lines) = (Alarm::after(start), None, lines.iter());
        loop {
            let line = lines.next().filter(|_| stop.is_none());
            if line.is_none() || alarm.is_due() {
                let (now, milliseconds) = (Instant::now(), start.elapsed().as_millis() as u64);
                findings.effort =
                    earlier.plus(Effort { nodes: search.nodes() - nodes, milliseconds });
                findings.done = line.is_none() && stop.is_none();
                self.write_findings(round, part, &findings)?;
                alarm = Alarm::after(now);
            }
            let Some((line, _)) = line else { break };
            look(lookout).take_up(line.clone());
            if look(lookout).is_moot() {
                continue;
            }
            match search.lines().wins_after(line.first, &line.plays()) {
                Ok(wins) => {
                    findings.answers.push(Answer { line: line.to_string(), wins });
                    look(lookout).note_answer(wins);
                }
                Err(Stop::Interrupted) if look(lookout).is_moot() => {}
                Err(reason) => stop = Some(reason),
            }
        }
        if let Some(stop) = stop {
            search.resumable().save()?;
            return Err(stop.into());
        }
        let _ = fs::remove_file(facts);
        Ok(findings.effort)
    }
}

//! `clobber job`.

mod report;
mod slurm;

use std::path::{self, Path};

use clobber_solver::Solver;
use clobber_solver::internal::Job;
use clobber_values::{Rules, Term};
use serde_json::json;

use super::solve::Cost;
use crate::args::{First, JobCommand, JobFolder, RunArguments, SplitArguments, players};
use crate::batch::{Line, json_line};
use crate::budget::Budget;
use crate::console::{self, Console, Facts};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::output_file::OutputFile;
use crate::signals::Ending;
use crate::variant::Variant;
use report::{JobReport, ranges};
use slurm::quoted;

const SCRIPT: &str = "run.slurm";

pub(crate) fn run(command: &JobCommand) -> Result<Status, Failure> {
    match command {
        JobCommand::Split(arguments) => return split(arguments),
        JobCommand::Run(arguments) => run_parts(arguments)?,
        JobCommand::Status(arguments) => {
            print(arguments, &survey(&Job::open(&arguments.folder)?)?, None)?
        }
        JobCommand::Merge(arguments) => merge(arguments)?,
    }
    Ok(Status::Done)
}

/// The two ways to run what is left of a job.
fn how_to_run(folder: &Path, array: &str) -> String {
    format!("sbatch {array}{}, or clobber job run {}", quoted(&folder.join(SCRIPT)), quoted(folder))
}

fn split(arguments: &SplitArguments) -> Result<Status, Failure> {
    let SplitArguments {
        position,
        parts,
        first,
        job: JobFolder { folder, json, resources },
        setting,
    } = arguments;
    let variant = Variant::new(setting, false)?;
    let rules: Rules = match variant {
        Variant::LastMove(rules) if !rules.is_impartial() => rules,
        _ => {
            return Err(Failure::bad(
                "jobs cover partisan Clobber and Cannibal Clobber; for other rules, use solve --checkpoint",
            ));
        }
    };
    let (mut solver, input) =
        (Solver::with_limits(rules, Budget::new(resources).limits()), Input::argument(position));
    let sum = match variant.read_sum(&input, setting.layout(), solver.store()) {
        Ok(sum) => sum,
        Err(failure) => {
            console::warn(&input.describe(&failure));
            return Ok(failure.status());
        }
    };
    let [Term::Grid(grid)] = sum.terms() else {
        return Err(Failure::bad(
            "a job takes one board or strip; write a sum as one board with gaps, or use solve --checkpoint",
        ));
    };
    let job = Job::split(
        folder,
        (grid, &players(first.map(First::player))),
        usize::from(*parts),
        &mut solver,
    )?;
    let (script, program) =
        (folder.join(SCRIPT), std::env::current_exe().unwrap_or_else(|_| "clobber".into()));
    // A script that is already there may have been edited for the cluster.
    if !script.exists() {
        let whole_path =
            path::absolute(folder).map_err(|error| Failure::writing(script.display(), &error))?;
        OutputFile::new(&script)?
            .write(slurm::script(&program, &whole_path, job.parts).as_bytes())?;
    }
    let mut facts = Facts::default();
    facts.add("position", grid);
    facts.add("parts", ranges(&Vec::from_iter(0..job.parts)));
    facts.add("run", how_to_run(folder, ""));
    facts.add("then", format!("clobber job merge {}", quoted(folder)));
    let object = json!({"input": position, "position": grid.to_string(), "parts": job.parts, "script": script.to_string_lossy()});
    console::print(&if *json { json_line(&object) } else { facts.to_string() })?;
    Ok(Status::Done)
}

fn run_parts(
    RunArguments { part, job: arguments, ordering }: &RunArguments,
) -> Result<(), Failure> {
    let (job, budget) =
        (Job::open(&arguments.folder)?, Budget::with_ending(&arguments.resources, Ending::Saving));
    let (mut solver, console, mut is_idle) =
        (Solver::with_limits(job.rules, budget.limits()), Console::new(&budget.monitor), true);
    ordering.apply(&mut solver);
    job.run(*part, &mut solver, console::warn_unsaved, |part, work| {
        let label = format!("part {part}");
        let cost = Cost::from(console.watch(&label, work)?);
        let object = json!({"part": part, "nodes": cost.nodes, "seconds": cost.seconds});
        // The results are in the folder, whether or not anyone reads this.
        let _ = console::print(&if arguments.json {
            json_line(&object)
        } else {
            format!("{label}: {cost}")
        });
        is_idle = false;
        Ok(())
    })?;
    if is_idle {
        console::warn(&format!(
            "note: nothing was left to run; see clobber job merge {}",
            quoted(&arguments.folder)
        ));
    }
    std::mem::forget(solver);
    Ok(())
}

fn survey(job: &Job) -> Result<JobReport, Failure> {
    let standing = job.standing()?;
    for error in &standing.unusable {
        console::warn(&format!("warning: {error}"));
    }
    Ok(JobReport::new(job, &standing))
}

fn print(
    arguments: &JobFolder,
    report: &JobReport,
    failure: Option<&Failure>,
) -> Result<(), Failure> {
    let (input, error) = (arguments.folder.to_string_lossy(), failure.map(Failure::to_string));
    console::print(&match arguments.json {
        true => json_line(&Line { input: &input, report: Some(report), error }),
        false => report.facts().to_string(),
    })
}

fn merge(arguments: &JobFolder) -> Result<(), Failure> {
    let (job, folder) = (Job::open(&arguments.folder)?, &arguments.folder);
    let is_new_round = job.plan_further(&mut Solver::with_limits(
        job.rules,
        Budget::new(&arguments.resources).limits(),
    ))?;
    let report = survey(&job)?;
    let (round, missing) = (report.round, ranges(&report.missing));
    let failure = (!report.settled).then(|| {
        Failure::Unfinished(match is_new_round {
            true => format!(
                "another round is needed, and round {round} is ready: {}",
                how_to_run(folder, "")
            ),
            false => format!(
                "round {round} is missing parts {missing}: {}",
                how_to_run(folder, &format!("--array={missing} "))
            ),
        })
    });
    let printed = print(arguments, &report, failure.as_ref());
    failure.map_or(printed, Err)
}

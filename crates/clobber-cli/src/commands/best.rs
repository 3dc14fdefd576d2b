//! `clobber best`.

use std::time::Instant;

use clobber_play::{Engine, Proven};
use clobber_values::Stop;
use indicatif::HumanCount;
use serde::Serialize;

use crate::args::BestArguments;
use crate::batch::{self, Report};
use crate::budget::Budget;
use crate::commands::seconds_since;
use crate::console::{self, Console, Facts};
use crate::failure::{Failure, Status};
use crate::input;
use crate::variant::Variant;

#[derive(Default, Serialize)]
struct Best {
    position: String,
    first: String,
    #[serde(rename = "move")]
    step: Option<String>,
    /// `win` or `loss`.
    proven: Option<String>,
    /// In San Jego.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    proven_draw: bool,
    chance: f64,
    nodes: u64,
    seconds: f64,
    #[serde(skip)]
    verdict: String,
}

impl Report for Best {
    fn text(&self) -> Option<String> {
        let mut facts = Facts::default();
        facts.add("position", &self.position);
        facts.add("move", format!("{} for {}", self.step.as_deref().unwrap_or("none"), self.first));
        facts.add("result", &self.verdict);
        facts.add("search", format!("{} nodes, {:.2} s", HumanCount(self.nodes), self.seconds));
        Some(facts.to_string())
    }
}

/// Never 0 or 100, which would read as a proof.
pub(crate) fn estimated_percent(chance: f32) -> f32 {
    (100.0 * chance).round().clamp(1.0, 99.0)
}

/// A proof, or else an estimate that is called one.
pub(crate) fn verdict(proven: Option<Proven>, chance: f32) -> String {
    let percent = estimated_percent(chance);
    proven.map_or(format!("an estimated {percent}% chance"), |proven| format!("a proven {proven}"))
}

/// The entries take their turns, since each has the clock and every thread to itself.
pub(crate) fn run(arguments: &BestArguments) -> Result<Status, Failure> {
    let BestArguments { sources, first, time, clock, level, json, setting, resources } = arguments;
    let (variant, budget) = (Variant::new(setting, false)?, Budget::new(resources));
    let (mut engine, console) = (Engine::new(), Console::new(&budget.monitor));
    engine.set_level(level.level());
    engine.set_seed(setting.seed);
    let (mut status, mut gap) = (None, "");
    for (label, input) in input::read(sources)? {
        let (mut report, start) = (Best::default(), Instant::now());
        let mut answer = || {
            let game = variant.read_game(&input, setting.layout(), first.player())?;
            engine.set_limits(budget.limits());
            let time = clock.or_per_move(*time, *time).allot(&game).saturating_sub(start.elapsed());
            let mut choice = console.watch(&label, || engine.choose(&game, time));
            if game.mover() != first.player() {
                // In San Jego they must pass.
                choice = choice.for_the_opponent();
            }
            report = Best {
                position: game.towers().to_string(),
                first: first.player().to_string(),
                step: choice.step.map(|step| step.to_string()),
                proven: choice
                    .proven
                    .filter(|&proven| proven != Proven::Draw)
                    .map(|p| p.to_string()),
                proven_draw: choice.proven == Some(Proven::Draw),
                chance: (f64::from(choice.chance) * 1e3).round() / 1e3,
                nodes: choice.nodes,
                seconds: seconds_since(start),
                verdict: verdict(choice.proven, choice.chance),
            };
            if budget.monitor.is_interrupted() { Err(Stop::Interrupted.into()) } else { Ok(()) }
        };
        let failure = answer().err();
        status = status.max(Some(batch::tell(&input, &report, failure, *json, &mut gap)?));
        if budget.monitor.is_interrupted() {
            break;
        }
    }
    if status.is_none() {
        console::warn("note: the input holds no positions");
    }
    // Freeing the tree would only delay the exit.
    std::mem::forget(engine);
    Ok(status.unwrap_or(Status::Done))
}

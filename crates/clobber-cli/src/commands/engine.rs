//! `clobber engine`.

use std::io;
use std::time::{Duration, Instant};

use clobber_play::Engine;
use clobber_play::tournament::Pace;
use clobber_play::tournament::protocol::{self, Turns};
use clobber_values::Rules;

use crate::args::{EngineArguments, Setting, first_time};
use crate::budget::Budget;
use crate::console;
use crate::failure::{Failure, Status};
use crate::variant::Variant;

/// The referee's clock also runs while the program starts. This share of the first move is left.
const START_UP: f64 = 0.1;

/// The rules, if the protocol can carry their boards.
pub(super) fn rules(setting: &Setting) -> Result<Rules, Failure> {
    match Variant::new(setting, false)? {
        Variant::SanJego(_) => {
            Err(Failure::bad("the protocol has no heights for San Jego; use best"))
        }
        variant => Ok(variant.movement()),
    }
}

pub(crate) fn run(arguments: &EngineArguments) -> Result<Status, Failure> {
    let EngineArguments { time, first_time: first, clock, level, setting, resources } = arguments;
    let mut turns = Turns::new(io::stdin().lock(), rules(setting)?);
    let first: Duration = first.unwrap_or(first_time(*time));
    let mut pace: Pace = clock.or_per_move(first.mul_f64(1.0 - START_UP), *time);
    let (budget, mut engine) = (Budget::new(resources), Engine::new());
    engine.set_level(level.level());
    engine.set_seed(setting.seed);
    let fault = |error| Failure::bad(format!("standard input, {error}"));
    while let Some(game) = turns.next_turn().map_err(fault)? {
        let start = Instant::now();
        engine.set_limits(budget.limits());
        let choice = engine.choose(&game, pace.allot(&game));
        protocol::answer(&choice).iter().try_for_each(|line| console::print(line))?;
        pace.spend(start.elapsed());
        if budget.monitor.is_interrupted() {
            return Ok(Status::Interrupted);
        }
    }
    std::mem::forget(engine);
    Ok(Status::Done)
}

//! `clobber match`.

use std::ffi::OsString;
use std::time::Duration;

use clap::ValueEnum;
use clobber_play::tournament::{Contestant, Pace, Played, Referee, Score, protocol};
use serde_json::json;

use crate::args::{LevelName, MatchArguments, first_time, name};
use crate::budget::Budget;
use crate::console::{self, Facts};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::variant::Variant;

const LABELS: [&str; 2] = ["A", "B"];

/// The command of one of our levels, or else the words of the text.
fn command(
    text: &str,
    pace: Pace,
    arguments: &MatchArguments,
    seed: u64,
) -> Result<Vec<OsString>, Failure> {
    let Ok(level) = LevelName::from_str(text, true) else {
        let words = shlex::split(text).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| Failure::bad(format!("{text:?} is no command")))?;
        return Ok(words.into_iter().map(OsString::from).collect());
    };
    let MatchArguments { clock, setting, resources, .. } = arguments;
    let mut flags = vec![
        format!("--level={}", name(level)),
        format!("--rules={}", name(setting.rules)),
        format!("--reach={}", name(setting.reach)),
        format!("--seed={seed}"),
        format!("--threads={}", resources.threads.unwrap_or(1)),
    ];
    flags.extend(setting.impartial.then(|| "--impartial".into()));
    flags.extend(resources.memory.map(|bytes| format!("--memory={}", (bytes / 2).max(1 << 20))));
    let times = match pace {
        Pace::PerMove { first, later } => [("first-time", first), ("time", later)],
        Pace::Clock(_) => {
            [("clock", pace.limit()), ("increment", clock.increment.unwrap_or_default())]
        }
    };
    flags.extend(times.map(|(flag, time)| format!("--{flag}={}", time.as_secs_f64())));
    let own = std::env::current_exe()
        .map_err(|error| Failure::bad(format!("cannot find this program: {error}")))?;
    Ok([own.into(), "engine".into()]
        .into_iter()
        .chain(flags.into_iter().map(OsString::from))
        .collect())
}

/// The two engines for one game. Ours get another seed each time.
fn contestants(arguments: &MatchArguments, number: u64) -> Result<[Contestant; 2], Failure> {
    let contestant = |who: usize, text: &str| {
        let later = arguments.time[who];
        let first = arguments.first_time.map_or(first_time(later), |times| times[who]);
        let pace = arguments.clock.or_per_move(first, later);
        let seed = arguments.setting.seed.rotate_left(32) ^ (2 * number + who as u64);
        command(text, pace, arguments, seed).map(|command| Contestant { command, pace })
    };
    Ok([contestant(0, &arguments.a)?, contestant(1, &arguments.b)?])
}

pub(crate) fn run(arguments: &MatchArguments) -> Result<Status, Failure> {
    let MatchArguments { a, b, board, setting, json, .. } = arguments;
    let (variant, input) =
        (Variant::LastMove(super::engine::rules(setting)?), Input::argument(board));
    let start = variant.read_game(&input, setting.layout(), protocol::FIRST);
    let mut referee = Referee {
        contestants: contestants(arguments, 0)?,
        start: start.map_err(|failure| input.blame(failure))?,
        opening: arguments.opening.into(),
        seed: setting.seed,
        grace: arguments.grace,
    };
    for (contestant, text) in referee.contestants.iter().zip([a, b]) {
        contestant
            .try_out()
            .map_err(|error| Failure::bad(format!("cannot start {text:?}: {error}")))?;
    }
    let (limits, mut score) = (Budget::new(&arguments.resources).limits(), Score::default());
    let finished = (0..arguments.games).try_for_each(|number| {
        referee.contestants = contestants(arguments, number)?;
        let played = referee.play(number, &limits)?;
        score.add(&played);
        console::print(&console::harmless(&game_line(number + 1, &played, &score, *json)))
    });
    console::print(&if *json {
        summary_json(arguments, &score)
    } else {
        summary(arguments, &score)
    })?;
    finished
        .map(|()| Status::Done)
        .map_err(|failure| failure.advising("the score is that of the finished games"))
}

fn game_line(number: u64, played: &Played, score: &Score, json: bool) -> String {
    let Played { game, starter, winner, fault, proved_ahead, .. } = played;
    let (white, winner) = (LABELS[*starter], LABELS[*winner]);
    let moves: Vec<String> = game.history().iter().map(|turn| turn.1.to_string()).collect();
    if json {
        let fault = fault.as_ref().map(ToString::to_string);
        let line = json!({"game": number, "white": white, "winner": winner, "fault": fault,
            "moves": moves, "proved_ahead": proved_ahead});
        return line.to_string();
    }
    let how = fault.as_ref().map(|fault| format!(", by the opponent's fault: {fault}"));
    let ([wins, losses], count, how) = (score.wins, moves.len(), how.unwrap_or_default());
    format!(
        "game {number}: {white} is White; {winner} wins after {count} moves{how} ({wins}-{losses})"
    )
}

fn summary_json(arguments: &MatchArguments, score: &Score) -> String {
    let (share, elo) = (score.share(), score.elo());
    let interval = |figures: Option<[f64; 3]>| figures.map(|[_, low, high]| [low, high]);
    let line = json!({
        "a": arguments.a, "b": arguments.b, "games": score.games(), "wins": score.wins,
        "score": share.map(|share| share[0]), "score_interval": interval(share),
        "elo": elo.map(|elo| elo[0]), "elo_interval": interval(elo),
        "forfeits": score.forfeits, "proven_wins_lost": score.proven_wins_lost,
        "median_proved_ahead": score.median_proved_ahead(),
        "longest_move_seconds": score.longest.map(|time| time.as_secs_f64()),
    });
    line.to_string()
}

fn summary(arguments: &MatchArguments, score: &Score) -> String {
    fn both<T>(figures: [T; 2], show: impl Fn(T) -> String) -> String {
        let [a, b] = figures.map(show);
        format!("A {a}, B {b}")
    }
    let mut facts = Facts::default();
    facts.add("A", &arguments.a);
    facts.add("B", &arguments.b);
    facts.add("wins", both(score.wins, |wins| wins.to_string()));
    if let Some((share, [elo, low, high])) = score.share().zip(score.elo()) {
        let [share, least, most] = share.map(|share| 100.0 * share);
        facts.add("A's score", format!("{share:.1}% (95% interval {least:.1}% to {most:.1}%)"));
        facts.add("Elo", format!("{elo:+.0} (95% interval {low:+.0} to {high:+.0})"));
    }
    facts.add("forfeits", both(score.forfeits, |count| count.to_string()));
    facts.add("proven wins lost", both(score.proven_wins_lost, |count| count.to_string()));
    let ahead = both(score.median_proved_ahead(), |moves| moves.to_string());
    facts.add("median proof", format!("{ahead} moves before the end"));
    facts.add(
        "longest move",
        both(score.longest, |time: Duration| format!("{} ms", time.as_millis())),
    );
    format!("\n{facts}")
}

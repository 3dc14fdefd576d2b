//! The engine's side of UCI. One thread reads commands while another searches.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use clobber_limits::cancellable;
use clobber_rules::{Position, RuleSet, Rules};

use super::{FIRST, ONLY_CLOBBER, VARIANTS, Variant};
use crate::input::brief;
use crate::play::{Choice, Clock, Engine, Game, Proven, TimeControl};
use crate::tournament::protocol::read_line;
use crate::{Error, Limits, Monitor, Result, Session};

/// A search with no time limit reports this often.
const SLICE: Duration = Duration::from_secs(1);

/// A search that is stopped at once still gets this long, so that its move is no mere guess.
const LEAST_SEARCH: Duration = Duration::from_millis(50);

/// The score of a proven win. It is no `mate`, since a proof does not count the moves.
const PROVEN: f32 = 20_000.0;

/// Writes a line.
type Say<'a> = &'a (dyn Fn(&str) -> Result<()> + Sync);

/// What the interface has set.
struct State {
    variant: Variant,
    /// `None` after a faulty position, so that no move is given for another one.
    game: Option<Game>,
    limits: Limits,
    /// For a `go` that names no time.
    time: TimeControl,
}

impl Session {
    /// Plays for a chess interface that speaks UCI, until `quit` or the end of its input. `time` is
    /// for a `go` that names none. A faulty command is answered with `info string error: …`.
    pub fn speak_uci(
        &self,
        engine: &mut Engine,
        time: TimeControl,
        mut input: impl BufRead,
        output: impl Write + Send,
    ) -> Result<()> {
        if self.rules() != RuleSet::CLOBBER {
            return Err(Error::invalid(ONLY_CLOBBER));
        }
        let output = Mutex::new(output);
        let say = |line: &str| {
            let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
            let written = writeln!(output, "{line}").and_then(|()| output.flush());
            written.map_err(|error| Error::unwritable("the output", &error))
        };
        let (variant, most) = (VARIANTS[0], &self.settings.limits);
        let mut state = State { variant, game: Some(variant.start()), limits: most.clone(), time };
        let mut next = || {
            let line = read_line(&mut input).map_err(|error| unreadable(&error))?;
            if most.monitor().is_interrupted() {
                return Err(crate::Stop::Interrupted.into());
            }
            Ok(line)
        };
        let mut line = next()?;
        while let Some(text) = line {
            let done = match &Vec::from_iter(text.split_whitespace())[..] {
                ["quit", ..] => break,
                ["go", words @ ..] => {
                    let limits = self.limits().with_threads(state.limits.threads());
                    let limits = limits.with_memory(state.limits.memory());
                    line = state.go(words, (engine, limits), &mut next, &say)?;
                    continue;
                }
                ["uci", ..] => say(&greeting(most)).map(Ok)?,
                ["isready", ..] => say("readyok").map(Ok)?,
                ["position", words @ ..] => state.set_position(words),
                ["setoption", "name", words @ ..] => state.set_option(words, most),
                ["ucinewgame", ..] => {
                    state.time = time;
                    Ok(())
                }
                [] | ["stop" | "ponderhit" | "debug" | "register", ..] => Ok(()),
                _ => Err(Error::invalid(format!("{:?} is no command", brief(&text)))),
            };
            done.or_else(|error| say(&format!("info string error: {error}")))?;
            line = next()?;
        }
        Ok(())
    }
}

fn unreadable(error: &io::Error) -> Error {
    Error::invalid(format!("cannot read the input: {error}"))
}

fn greeting(most: &Limits) -> String {
    let (threads, hash) = (most.threads(), (most.memory() >> 20).max(1));
    let variants: String = VARIANTS.iter().map(|one| format!(" var {}", one.name)).collect();
    format!(
        "id name clobber {}\n\
         id author the clobber authors\n\
         option name UCI_Variant type combo default {}{variants}\n\
         option name Threads type spin default {threads} min 1 max {threads}\n\
         option name Hash type spin default {hash} min 1 max {hash}\n\
         uciok",
        env!("CARGO_PKG_VERSION"),
        VARIANTS[0].name
    )
}

/// The words before a keyword, and those after it.
fn split<'a>(words: &'a [&'a str], keyword: &str) -> (&'a [&'a str], &'a [&'a str]) {
    match words.iter().position(|&word| word == keyword) {
        Some(at) => (&words[..at], &words[at + 1..]),
        None => (words, &[]),
    }
}

impl State {
    fn set_option(&mut self, words: &[&str], most: &Limits) -> Result<()> {
        let (name, value) = split(words, "value");
        let (name, value) = (name.join(" "), value.join(" "));
        let fault = || Error::invalid(format!("{name} cannot be {:?}", brief(&value)));
        let number = || value.parse::<usize>().map(|number| number.max(1)).map_err(|_| fault());
        let limits = self.limits.clone();
        match &*name.to_ascii_lowercase() {
            "uci_variant" => {
                let variant = VARIANTS.into_iter().find(|one| one.name == value);
                self.variant = variant.ok_or_else(fault)?;
                self.game = Some(self.variant.start());
            }
            "threads" => self.limits = limits.with_threads(number()?.min(most.threads())),
            "hash" => {
                self.limits =
                    limits.with_memory(number()?.saturating_mul(1 << 20).min(most.memory()))
            }
            _ => return Err(Error::invalid(format!("there is no option {:?}", brief(&name)))),
        }
        Ok(())
    }

    fn set_position(&mut self, words: &[&str]) -> Result<()> {
        self.game = None;
        let (start, moves) = split(words, "moves");
        let mut game = match start {
            ["startpos"] => self.variant.start(),
            ["fen", board, side @ ("w" | "b"), ..] => {
                let first = if *side == "w" { FIRST } else { FIRST.opponent() };
                let board = format!("{board} {side} - - 0 1").parse::<Position>();
                let board = board.map_err(|error| Error::invalid(format!("the FEN: {error}")))?;
                Game::new(board, Rules::CLOBBER, first)?
            }
            _ => return Err(Error::invalid("a position is startpos, or fen, a board and w or b")),
        };
        for text in moves {
            game.play(text.parse()?)?;
        }
        self.game = Some(game);
        Ok(())
    }

    /// The time that the words of `go` give the mover.
    fn time_in(words: &[&str], game: &Game) -> Option<Duration> {
        let time = |keyword: &str| {
            let milliseconds: i64 = split(words, keyword).1.first()?.parse().ok()?;
            Some(Duration::from_millis(milliseconds.try_into().unwrap_or(0)))
        };
        let [left, gain] =
            if game.mover() == FIRST { ["wtime", "winc"] } else { ["btime", "binc"] };
        let clock = time(left).map(|left| Clock::new(left, time(gain).unwrap_or_default()));
        time("movetime").into_iter().chain(clock.map(|clock| clock.allot(game))).min()
    }

    /// Searches, and gives the first line that has to wait for the end of the search.
    fn go(
        &mut self,
        words: &[&str],
        (engine, limits): (&mut Engine, Limits),
        next: &mut dyn FnMut() -> Result<Option<String>>,
        say: Say,
    ) -> Result<Option<String>> {
        let Some(game) = &self.game else {
            return say("info string error: no position is set\nbestmove (none)")
                .and_then(|()| next());
        };
        for word in ["depth", "nodes", "mate", "searchmoves"] {
            if words.contains(&word) {
                say(&format!("info string {word} is ignored"))?;
            }
        }
        let is_endless = words.contains(&"infinite") || words.contains(&"ponder");
        let time = State::time_in(words, game).unwrap_or_else(|| self.time.allot(game));
        let (stop, (release, released), own_time) = (Monitor::new(), channel(), &mut self.time);
        engine.set_limits(cancellable(&limits, &stop));
        let start = Instant::now();
        let think = move || {
            let choice = match is_endless {
                true => analyse(engine, game, released, say)?,
                false => reported(engine.choose(game, time), start, say)?,
            };
            own_time.spend(start.elapsed());
            say(&format!(
                "bestmove {}",
                choice.step.map_or("(none)".into(), |step| step.to_string())
            ))
        };
        thread::scope(|scope| {
            let thinking = thread::Builder::new().spawn_scoped(scope, think);
            let thinking = thinking
                .map_err(|error| Error::invalid(format!("cannot start a thread: {error}")))?;
            let line = loop {
                match next() {
                    Ok(Some(line)) if line.is_empty() => {}
                    Ok(Some(line)) if line == "isready" => drop(say("readyok")),
                    line => break line,
                }
            };
            let is_cut = |line: &str| ["stop", "quit"].contains(&line);
            if is_endless || line.as_ref().map_or(true, |line| line.as_deref().is_some_and(is_cut))
            {
                while start.elapsed() < LEAST_SEARCH && !thinking.is_finished() {
                    thread::sleep(LEAST_SEARCH / 50);
                }
                stop.interrupt();
            }
            drop(release);
            thinking.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(line)
        })
    }
}

/// Searches until the sender of `released` is dropped.
fn analyse(engine: &mut Engine, game: &Game, released: Receiver<()>, say: Say) -> Result<Choice> {
    let start = Instant::now();
    let mut choice = reported(engine.choose(game, SLICE), start, say)?;
    // A slice that ends early was stopped, or had nothing more to find.
    let mut slice = start;
    while choice.proven.is_none() && slice.elapsed() > SLICE / 2 {
        slice = Instant::now();
        let later = engine.choose(game, SLICE);
        if later.nodes > 0 || later.proven.is_some() {
            choice = reported(later, start, say)?;
        }
    }
    let _ = released.recv();
    Ok(choice)
}

/// Says what is known. The score is the chance as log odds, on the scale of Elo ratings.
fn reported(choice: Choice, start: Instant, say: Say) -> Result<Choice> {
    let Choice { step, proven, chance, nodes, .. } = choice;
    let Some(step) = step else { return say("info depth 0 score mate 0").map(|()| choice) };
    let chance = chance.clamp(0.001, 0.999);
    let score = match proven {
        Some(Proven::Win) => PROVEN,
        Some(_) => -PROVEN,
        None => 400.0 * (chance / (1.0 - chance)).log10(),
    };
    let (score, time) = (score.round() as i32, start.elapsed().as_millis());
    say(&format!("info depth 1 score cp {score} nodes {nodes} time {time} pv {step}"))?;
    proven.map_or(Ok(()), |proven| say(&format!("info string proven {proven}")))?;
    Ok(choice)
}

//! The three jobs of `census`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clobber::census::{CensusRequest, FindRequest, GamesRequest};
use clobber::play::LoadOptions;
use clobber::{Input, Player, Session};
use serde::Deserialize;

use crate::flags::{LevelName, PlayerName, Time};
use crate::question::{Answered, Reply};

#[derive(Deserialize)]
pub(crate) struct CensusFlags {
    size: Option<(usize, usize)>,
    sample: Option<u64>,
    stones: Option<usize>,
    weights: bool,
    top: Option<usize>,
}

pub(crate) fn census(flags: CensusFlags, session: &mut Session, name: &Input) -> Answered {
    let mut request = match flags.size {
        Some((rows, columns)) => CensusRequest::new(rows, columns),
        None => CensusRequest::by_stones(flags.stones.unwrap_or_default()),
    };
    (request.sample, request.stones) = (flags.sample, flags.stones);
    (request.weights, request.top) = (flags.weights, flags.top);
    Reply::report(name, session.census(&request))
}

#[derive(Deserialize)]
pub(crate) struct FindFlags {
    within: Option<(usize, usize)>,
    stones: usize,
    count: NonZeroUsize,
}

pub(crate) fn find(flags: FindFlags, session: &mut Session, condition: &Input) -> Answered {
    let mut request = FindRequest::new(condition.text()?);
    (request.within, request.stones, request.count) =
        (flags.within, flags.stones, flags.count.get());
    Reply::report(condition, session.find(&request))
}

#[derive(Deserialize)]
pub(crate) struct GamesFlags {
    file: Vec<PathBuf>,
    games: u64,
    level: LevelName,
    time: Time,
    opening: usize,
    first: Option<PlayerName>,
}

pub(crate) fn games(flags: GamesFlags, session: &mut Session, start: Option<&Input>) -> Answered {
    let first = flags.first.map(Into::into);
    if let (Some(start), []) = (start, &flags.file[..]) {
        let mut request = GamesRequest::new(start, flags.games, flags.level.into());
        request.first = first.unwrap_or(Player::Left);
        (request.time, request.opening) = (flags.time.0, flags.opening);
        return Reply::report(start, session.census_of_play(&request));
    }
    let (mut options, mut saved) = (LoadOptions::default(), Vec::new());
    (options.start, options.first, options.is_strict) = (start.cloned(), first, true);
    for path in &flags.file {
        saved.extend(session.load_games(path, &options)?);
    }
    let names = Vec::from_iter(flags.file.iter().map(|path| path.display().to_string()));
    Reply::report(&names.join(" ").into(), session.census_of_saved_games(&saved))
}

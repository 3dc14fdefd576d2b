//! The all-small values that a head may name: `0`, `*2`, `^3*`, `vv`, and `{0,*|^}`.

use smallvec::smallvec;

use crate::Halt;
use crate::board::MAX_STONES;
use crate::games::{GameId, Games, Options, ZERO};

const MALFORMED: Halt = Halt::Fault("a value is malformed, is not all-small, or is too deep");

/// Whether a term is a value rather than a board.
pub(crate) fn is_literal(text: &str) -> bool {
    text.starts_with(['{', '0', '*', '^', 'v'])
}

/// The game that a text names, and a bound on its depth.
pub(crate) fn read(mut text: &str, games: &mut Games) -> Result<(GameId, u32), Halt> {
    let found = game(&mut text, games, MAX_STONES)?;
    text.is_empty().then_some(found).ok_or(MALFORMED)
}

fn take(text: &mut &str, symbol: char) -> bool {
    text.strip_prefix(symbol).inspect(|rest| *text = rest).is_some()
}

/// The number that comes next, or else 1.
fn count(text: &mut &str) -> Result<u32, Halt> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    *text = rest;
    if digits.is_empty() {
        Ok(1)
    } else {
        digits.parse::<u8>().map(u32::from).map_err(|_| MALFORMED)
    }
}

fn game(text: &mut &str, games: &mut Games, room: u32) -> Result<(GameId, u32), Halt> {
    if take(text, '0') {
        return Ok((ZERO, 0));
    } else if room == 0 || !take(text, '{') {
        return ups_and_nimber(text, games, room);
    }
    let (mut sides, mut depth) = ([Options::new(), Options::new()], 0);
    // Each side has an option, so the game is all-small.
    for (side, end) in sides.iter_mut().zip(['|', '}']) {
        while side.is_empty() || take(text, ',') {
            let (option, below) = game(text, games, room - 1)?;
            side.push(option);
            depth = depth.max(below + 1);
        }
        take(text, end).then_some(()).ok_or(MALFORMED)?;
    }
    let [left, right] = sides;
    Ok((games.game(left, right)?, depth))
}

fn ups_and_nimber(text: &mut &str, games: &mut Games, room: u32) -> Result<(GameId, u32), Halt> {
    let arrow = ['^', 'v'].into_iter().find(|&arrow| take(text, arrow));
    let ups = arrow.map_or(Ok(0), |arrow| if take(text, arrow) { Ok(2) } else { count(text) })?;
    let heap = if take(text, '*') { count(text)? } else { 0 };
    if ups + heap == 0 || ups + heap >= room {
        return Err(MALFORMED);
    }
    let (star, mut sum) = (games.nimber(1)?, games.nimber(heap)?);
    let up = games.game(smallvec![ZERO], smallvec![star])?;
    let unit = if arrow == Some('v') { games.negative(up)? } else { up };
    for _ in 0..ups {
        sum = games.add(sum, unit)?;
    }
    Ok((sum, ups + heap + 1))
}

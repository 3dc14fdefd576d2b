//! The flags that several jobs share, as the library takes them.

use std::time::Duration;

use bytesize::ByteSize;
use clobber::play::Level;
use clobber::{Limits, MoveOrder, Notation, Player, Session};
use serde::Deserialize;
use serde_json::Value as Json;

/// Seconds, or a text such as `90s`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Json")]
pub(crate) struct Time(pub(crate) Duration);

impl TryFrom<Json> for Time {
    type Error = String;

    fn try_from(json: Json) -> Result<Time, String> {
        let seconds = json.as_f64().or_else(|| json.as_str()?.parse().ok());
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let time = time.or_else(|| humantime::parse_duration(json.as_str()?).ok());
        time.map(Time).ok_or(format!("{json} is no time: give seconds, or a text such as \"90s\""))
    }
}

/// Bytes, or a text such as `4GiB`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Json")]
pub(crate) struct Memory(pub(crate) u64);

impl TryFrom<Json> for Memory {
    type Error = String;

    fn try_from(json: Json) -> Result<Memory, String> {
        let size = json.as_u64().map(ByteSize::b).or_else(|| json.as_str()?.parse().ok());
        let size = size.filter(|size| (ByteSize::mib(1)..=ByteSize::pib(1)).contains(size));
        size.map(|size| Memory(size.as_u64())).ok_or(format!(
            "{json} is no size from 1MiB to 1PiB: give bytes, or a text such as \"4GiB\""
        ))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Json")]
pub(crate) struct Threads(pub(crate) usize);

impl TryFrom<Json> for Threads {
    type Error = String;

    fn try_from(json: Json) -> Result<Threads, String> {
        let count = json.as_u64().and_then(|count| count.try_into().ok());
        let count = count.filter(|count| (1..=Limits::MAX_THREADS).contains(count));
        count.map(Threads).ok_or(format!("{json} is no number from 1 to {}", Limits::MAX_THREADS))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PlayerName {
    X,
    O,
}

impl From<PlayerName> for Player {
    fn from(name: PlayerName) -> Player {
        match name {
            PlayerName::X => Player::Left,
            PlayerName::O => Player::Right,
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LevelName {
    Random,
    Easy,
    Medium,
    Hard,
    Full,
    Baseline,
}

impl From<LevelName> for Level {
    fn from(name: LevelName) -> Level {
        match name {
            LevelName::Random => Level::Random,
            LevelName::Easy => Level::Easy,
            LevelName::Medium => Level::Medium,
            LevelName::Hard => Level::Hard,
            LevelName::Full => Level::Full,
            LevelName::Baseline => Level::Baseline,
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OrderName {
    Learned,
    Mobility,
    Random,
}

/// The flags that any job may have.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Shared {
    /// The moves that are played first.
    pub(crate) after: Option<String>,
    order: Option<OrderName>,
    portable: bool,
    expanded: bool,
}

impl Shared {
    /// The session of a task under these flags. It writes values out as part of the work, so that
    /// Ctrl-C and the limits apply to that too.
    pub(crate) fn apply(&self, session: Session) -> Session {
        let order = match self.order {
            None | Some(OrderName::Learned) => MoveOrder::Learned,
            Some(OrderName::Mobility) => MoveOrder::Mobility,
            Some(OrderName::Random) => MoveOrder::Random { seed: 0 },
        };
        let notation = if self.expanded { Notation::Expanded } else { Notation::Standard };
        session.with_order(order).with_portable(self.portable).with_notation(notation)
    }
}

//! Values as text.

use clobber_values::{Notation, Player, Stop, Store, Value};

use crate::args::{Printing, notation};

/// Text output summarises a value with more characters.
const MAX_SHOWN: usize = 400;

/// What stands for a value that is too long to show.
pub(crate) fn summary(store: &Store, value: Value) -> Result<String, Stop> {
    let [left, right] =
        Player::BOTH.map(|player| store.left_options(value.seen_by(player)).map(<[_]>::len));
    Ok(format!("a long form with {} Left and {} Right options", left?, right?))
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wording {
    pub(crate) notation: Notation,
    /// Whether long values are written out rather than summarised.
    pub(crate) is_whole: bool,
}

impl Wording {
    pub(crate) fn new(&Printing { json, expanded, full }: &Printing) -> Wording {
        Wording { notation: notation(expanded), is_whole: json || expanded || full }
    }

    pub(crate) fn text(self, store: &mut Store, value: Value) -> Result<String, Stop> {
        if let Some(text) = self.within(store, value, MAX_SHOWN)? {
            return Ok(text);
        }
        Ok(summary(store, value)? + " (--full prints it)")
    }

    /// The text for a cell of a list.
    pub(crate) fn brief(self, store: &mut Store, value: Value) -> Result<String, Stop> {
        Ok(self.within(store, value, 44)?.unwrap_or_else(|| "(a long form)".into()))
    }

    fn within(
        self,
        store: &mut Store,
        value: Value,
        length: usize,
    ) -> Result<Option<String>, Stop> {
        match self.is_whole {
            true => store.format(value, self.notation).map(Some),
            false => store.format_within(value, self.notation, length),
        }
    }
}

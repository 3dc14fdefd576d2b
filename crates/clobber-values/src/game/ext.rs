//! What the searches and the figures need of a store, beyond its stable interface.

use std::sync::Arc;

use clobber_limits::with_stack;
use clobber_rules::Player;
use hashbrown::HashMap;

use super::{Dyadic, Rational, Store, Value};
use crate::Stop;

/// A value as a number, for tables.
pub trait ValueExt {
    /// The id. Ids are dense, and depend on the order in which forms were made.
    fn id(self) -> u32;

    /// The value with an id that [`id`](Self::id) gave.
    fn from_id(id: u32) -> Self;
}

impl ValueExt for Value {
    #[inline(always)]
    fn id(self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn from_id(id: u32) -> Value {
        Value(id)
    }
}

/// The unstable methods of a [`Store`].
pub trait StoreExt {
    /// The sum, unless it is not cached and the product of the forms' sizes exceeds `effort`.
    fn add_within(&mut self, a: Value, b: Value, effort: u32) -> Result<Option<Value>, Stop>;

    /// Whether the games' signatures show that `a <= b`. It may say no where that is true.
    fn is_plainly_at_most(&self, a: Value, b: Value) -> bool;

    /// For the game and for its negative, a number below 100 that says which of -4 to 4 ups, with
    /// and without star, are at most it.
    fn ups_below(&self, game: Value) -> [usize; 2];

    /// The followers, counted with repeats and up to a cap. A number plus ups plus a nimber has 1.
    fn form_size(&self, game: Value) -> u16;

    /// The Left and the Right stop, rounded. They may be NaN.
    fn rough_stops(&self, game: Value) -> [f32; 2];

    /// Left's options in the canonical form, in no fixed order.
    fn left_options(&self, game: Value) -> Result<&[Value], Stop>;

    /// Whether `*n` is remote for the game: no follower is a number plus that nimber. It may say no
    /// for one that is.
    fn is_remote(&self, n: u32, game: Value) -> bool;

    /// Lets this thread take so many more steps, of which it takes some millions a second. After
    /// that, its work ends as if the memory had run out.
    fn allow_steps(&mut self, steps: usize);

    /// The nimber in a game that is a number plus ups plus a nimber; 0 for any other game.
    fn nimber_part(&self, game: Value) -> u32;

    /// The superstar {0, *, …, *n | 0, *, …, *(n-1)}, for n of at least 1. It is at least every
    /// nimber from `*n` on, and its negative is at most each of them. So the two enclose the remote
    /// stars of every game, yet have few options.
    fn superstar(&mut self, n: u32) -> Result<Value, Stop>;

    /// The corners of one wall of the thermograph, as (tax, value), from a tax of 0 to the foot of
    /// the mast.
    fn wall(&mut self, game: Value, player: Player) -> Result<Vec<[Rational; 2]>, Stop>;

    /// A game of another store, as a value of this one.
    fn import(&mut self, from: &Store, game: Value) -> Result<Value, Stop>;
}

impl StoreExt for Store {
    #[inline(always)]
    fn add_within(&mut self, a: Value, b: Value, effort: u32) -> Result<Option<Value>, Stop> {
        self.calc().add_within(a, b, effort)
    }

    #[inline(always)]
    fn is_plainly_at_most(&self, a: Value, b: Value) -> bool {
        self.forms.signature(a).sum_is_at_most_zero(&self.forms.signature(-b)) == Some(true)
    }

    #[inline(always)]
    fn ups_below(&self, game: Value) -> [usize; 2] {
        let signature = self.forms.signature(game);
        [signature.ups_below(), signature.side(1).ups_below()]
    }

    #[inline(always)]
    fn form_size(&self, game: Value) -> u16 {
        self.forms.form(game).size
    }

    #[inline(always)]
    fn rough_stops(&self, game: Value) -> [f32; 2] {
        self.forms.signature(game).stops()
    }

    #[inline(always)]
    fn left_options(&self, game: Value) -> Result<&[Value], Stop> {
        self.forms.lefts(game)
    }

    fn is_remote(&self, n: u32, game: Value) -> bool {
        n > self.forms.form(game).max_nimber
    }

    fn allow_steps(&mut self, steps: usize) {
        self.scratch.steps_left = steps;
    }

    fn nimber_part(&self, game: Value) -> u32 {
        self.forms.simple(game).map_or(0, |simple| simple.nimber)
    }

    fn superstar(&mut self, n: u32) -> Result<Value, Stop> {
        let nimbers: Vec<Value> =
            (0..=n).map(|heap| self.nimber(heap)).collect::<Result<_, _>>()?;
        self.game(&nimbers, &nimbers[..n as usize])
    }

    fn wall(&mut self, game: Value, player: Player) -> Result<Vec<[Rational; 2]>, Stop> {
        let corners = self.calc().right_corners(game.seen_by(player.opponent()))?;
        let seen = |height: Dyadic| if player == Player::Left { -height } else { height };
        let corner = |(tax, height)| [tax, seen(height)].map(Dyadic::rational);
        Ok(corners.into_iter().map(corner).collect())
    }

    fn import(&mut self, from: &Store, game: Value) -> Result<Value, Stop> {
        if Arc::ptr_eq(&self.forms, &from.forms) {
            return Ok(game);
        }
        copy(self, from, game, &mut HashMap::new())
    }
}

fn copy(
    to: &mut Store,
    from: &Store,
    game: Value,
    copies: &mut HashMap<Value, Value>,
) -> Result<Value, Stop> {
    if let Some(simple) = from.forms.simple(game) {
        return to.calc().simple(simple);
    } else if let Some(&known) = copies.get(&game) {
        return Ok(known);
    }
    let mut side = |game: Value| {
        let options = from.forms.lefts(game)?.iter();
        options.map(|&option| with_stack(|| copy(to, from, option, copies))).collect()
    };
    let sides: [Result<_, Stop>; 2] = [side(game), side(-game)];
    let [left, right] = sides;
    let copied = to.calc().canonical([left?, right?])?;
    copies.extend([(game, copied), (-game, -copied)]);
    Ok(copied)
}

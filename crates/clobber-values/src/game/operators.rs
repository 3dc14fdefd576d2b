//! More of the store's arithmetic. The calculator has these and others.

use clobber_rules::Player;

use super::{Dyadic, Rational, Store, Value};
use crate::Stop;

impl Store {
    /// The sum of `count` copies of a game, or of its negative if `count` is negative.
    pub fn multiple(&mut self, count: i64, game: Value) -> Result<Value, Stop> {
        self.calc().multiple(count.into(), game)
    }

    /// The height of the canonical form's tree.
    pub fn birthday(&mut self, game: Value) -> Result<u128, Stop> {
        self.calc().birthday(game)
    }

    /// The number at which play stops if `first` starts.
    pub fn stop(&mut self, game: Value, first: Player) -> Result<Rational, Stop> {
        let stop = self.calc().left_stop(game.seen_by(first))?.rational();
        Ok(if first == Player::Left { stop } else { -stop })
    }

    /// The game cooled by `tax`; `None` unless that is a number above -1.
    ///
    /// ```
    /// let mut store = clobber_values::Store::new();
    /// let (game, tax) = (store.parse("{3|-1}")?, store.integer(2)?);
    /// assert_eq!(store.cool(game, tax)?, Some(store.parse("1*")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cool(&mut self, game: Value, tax: Value) -> Result<Option<Value>, Stop> {
        let tax = self.calc().as_number(tax).filter(|&tax| tax > -Dyadic::ONE);
        tax.map(|tax| self.calc().cool(game, tax)).transpose()
    }

    /// The game heated by `gain`.
    pub fn heat(&mut self, game: Value, gain: Value) -> Result<Value, Stop> {
        self.calc().heat(game, gain)
    }

    /// The Norton product: `game` copies of `unit`.
    pub fn norton_product(&mut self, game: Value, unit: Value) -> Result<Value, Stop> {
        self.calc().norton_product(game, unit)
    }

    /// Conway's product of the two canonical forms.
    pub fn conway_product(&mut self, a: Value, b: Value) -> Result<Value, Stop> {
        self.calc().conway_product(a, b)
    }
}

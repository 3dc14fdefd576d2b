//! The features by which the networks see a value.

use clobber_values::internal::StoreExt;
use clobber_values::{Store, Value};

/// How many features of values there are.
pub const VALUE_FEATURES: usize = 217;

/// Which multiples of up lie below the game, which above it, and the size of its form.
pub(crate) type ValueFeatures = [usize; 3];

/// The three features of a game.
#[inline(always)]
pub fn value_features(store: &Store, game: Value) -> ValueFeatures {
    let ([below, above], size) = (store.ups_below(game), store.form_size(game));
    [below, 100 + above, 200 + (16 - size.leading_zeros()) as usize]
}

//! Recursion over the followers of a game, each once.

use hashbrown::HashMap;

use super::{Calc, Value};
use crate::Stop;

/// The result for a game that needs no look at its options.
pub(super) type Plain<'a, T> = &'a dyn Fn(&mut Calc, Value) -> Result<Option<T>, Stop>;

/// The result for a game, from those of its Left and of its Right options.
type Combine<'a, T> = &'a dyn Fn(&mut Calc, Value, [&[T]; 2]) -> Result<T, Stop>;

impl Calc<'_> {
    pub(super) fn fold<T: Copy>(
        &mut self,
        game: Value,
        plain: Plain<T>,
        combine: Combine<T>,
    ) -> Result<T, Stop> {
        self.fold_with(game, plain, combine, &mut HashMap::new())
    }

    fn fold_with<T: Copy>(
        &mut self,
        game: Value,
        plain: Plain<T>,
        combine: Combine<T>,
        known: &mut HashMap<Value, T>,
    ) -> Result<T, Stop> {
        self.step()?;
        if let Some(&result) = known.get(&game) {
            return Ok(result);
        }
        let result = match plain(self, game)? {
            Some(result) => result,
            None => {
                let mut sides = [Vec::new(), Vec::new()];
                for (side, is_right) in sides.iter_mut().zip([false, true]) {
                    for option in self.forms.lefts(game.negated_if(is_right))? {
                        side.push(self.forms.budget.with_stack(|| {
                            self.fold_with(option.negated_if(is_right), plain, combine, known)
                        })?);
                    }
                }
                combine(self, game, [&sides[0], &sides[1]])?
            }
        };
        known.insert(game, result);
        Ok(result)
    }

    /// f(G), which is `plain` where that gives anything, and else {f(G^L) + g | f(G^R) - g} for
    /// each g of `gains`.
    pub(super) fn rebuild(
        &mut self,
        game: Value,
        gains: &[Value],
        plain: Plain<Value>,
    ) -> Result<Value, Stop> {
        self.fold(game, plain, &|calc, _, sides| {
            let mut side = |index: usize| -> Result<_, Stop> {
                let pairs = sides[index]
                    .iter()
                    .flat_map(|option| gains.iter().map(move |gain| (option, gain)));
                pairs.map(|(option, &gain)| calc.add(option.negated_if(index == 1), gain)).collect()
            };
            let sides = [side(0)?, side(1)?];
            calc.canonical(sides)
        })
    }
}

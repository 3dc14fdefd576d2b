//! Stops, and the size of a canonical form.

use std::cell::Cell;

use super::{Calc, Dyadic, Simple, Value};
use crate::Stop;

impl Simple {
    fn birthday(self) -> u128 {
        let (ups, nimber) = (u128::from(self.ups.unsigned_abs()), u128::from(self.nimber));
        // Each up but the last takes a day, and toggles the star.
        let infinitesimal = match ups.checked_sub(1).map(|others| (others, nimber ^ others & 1)) {
            None => nimber,
            Some((others, 1)) => others + 2,
            Some((others, nimber)) => others + 1 + (nimber ^ 1),
        };
        self.number.birthday() + infinitesimal
    }
}

impl Calc<'_> {
    /// The number at which play stops if Left starts.
    pub(crate) fn left_stop(&mut self, game: Value) -> Result<Dyadic, Stop> {
        let plain = |calc: &mut Calc, game: Value| {
            let number = calc.forms.simple(game).map(|simple| simple.number);
            Ok(number
                .or(calc.forms.form(game).all_small.then_some(Dyadic::ZERO))
                .map(|stop| (stop, stop)))
        };
        let stops = self.fold(game, &plain, &|_, _, [left, right]| {
            let best =
                left.iter().map(|stops| stops.1).max().zip(right.iter().map(|stops| stops.0).min());
            Ok(best.expect("a game that is no number has options for both players"))
        });
        Ok(stops?.0)
    }

    /// The height of the game's tree.
    pub(crate) fn birthday(&mut self, game: Value) -> Result<u128, Stop> {
        self.fold(
            game,
            &|calc, game| Ok(calc.forms.simple(game).map(Simple::birthday)),
            &|_, _, sides| Ok(1 + sides.concat().into_iter().max().unwrap_or(0)),
        )
    }

    /// The leaves of the game's tree, where each number is a leaf.
    pub(crate) fn stop_count(&mut self, game: Value) -> Result<u128, Stop> {
        self.fold(game, &|calc, game| Ok(calc.as_number(game).map(|_| 1)), &|_, _, sides| {
            sides.concat().into_iter().try_fold(0, u128::checked_add).ok_or(Stop::TooLarge)
        })
    }

    /// The distinct games that play can reach, the game itself among them.
    pub(crate) fn follower_count(&mut self, game: Value) -> Result<u128, Stop> {
        // An integer's followers are those between it and 0, so only the extremes are kept.
        let (others, extremes) = (Cell::new(0), Cell::new((0, 0)));
        let plain = |calc: &mut Calc, game: Value| {
            let (least, most) = extremes.get();
            Ok(calc.as_integer(game).map(|n| extremes.set((n.min(least), n.max(most)))))
        };
        self.fold(game, &plain, &|_, _, _| {
            others.set(others.get() + 1);
            Ok(())
        })?;
        Ok(others.get() + extremes.get().1.abs_diff(extremes.get().0) + 1)
    }

    /// The atomic weight of any infinitesimal, if the calculus finds one.
    ///
    /// Beyond all-small games its result W is only a guess. It is right just if G - W.^ lies
    /// strictly between down and up, each plus a remote star.
    pub(crate) fn checked_weight(&mut self, game: Value) -> Result<Option<Value>, Stop> {
        if self.forms.form(game).all_small {
            return self.atomic_weight(game).map(Some);
        } else if [self.left_stop(game)?, self.left_stop(-game)?] != [Dyadic::ZERO; 2] {
            return Ok(None);
        }
        let weight = self.atomic_weight(game)?;
        let ups = self.norton_product(weight, Value::UP)?;
        let error = self.add(game, -ups)?;
        let remote = self.forms.form(error).max_nimber.checked_add(2).ok_or(Stop::TooLarge)?;
        let bound = self.simple(Simple::ZERO.with(1, remote))?;
        Ok((self.at_most(error, bound)? && self.at_most(-bound, error)?).then_some(weight))
    }
}

//! Cooling and heating.

use super::{Calc, Dyadic, Value};
use crate::Stop;

impl Calc<'_> {
    /// The game cooled by `tax`, which is above -1.
    pub(crate) fn cool(&mut self, game: Value, tax: Dyadic) -> Result<Value, Stop> {
        if tax == Dyadic::ZERO {
            return Ok(game);
        }
        let gain = self.number(-tax)?;
        self.rebuild(game, &[gain], &|calc, game| {
            let (mean, temperature) = calc.mean_and_temperature(game)?;
            (temperature < tax).then(|| calc.number(mean)).transpose()
        })
    }

    /// The game cooled by its own temperature. A number stays as it is.
    pub(crate) fn freeze(&mut self, game: Value) -> Result<Value, Stop> {
        let temperature = self.mean_and_temperature(game)?.1;
        self.cool(game, temperature.max(Dyadic::ZERO))
    }

    pub(crate) fn heat(&mut self, game: Value, gain: Value) -> Result<Value, Stop> {
        self.rebuild(game, &[gain], &|calc, game| Ok(calc.as_number(game).map(|_| game)))
    }

    /// The game heated by `gain`, with each integer n replaced by n copies of `unit`.
    pub(crate) fn overheat(
        &mut self,
        game: Value,
        unit: Value,
        gain: Value,
    ) -> Result<Value, Stop> {
        self.rebuild(game, &[gain], &|calc, game| {
            calc.as_integer(game).map(|count| calc.multiple(count, unit)).transpose()
        })
    }

    /// The simplest game that is infinitesimally close. By Calistrate's theorem, it is the game
    /// heated by star, with each follower x + * then replaced by x.
    pub(crate) fn reduced(&mut self, game: Value) -> Result<Value, Stop> {
        let stop = self.left_stop(game)?;
        if stop == -self.left_stop(-game)? {
            return self.number(stop);
        }
        let heated = self.heat(game, Value::STAR)?;
        self.rebuild(heated, &[Value::ZERO], &|calc, game| {
            let plain =
                calc.forms.simple(game).filter(|simple| simple.ups == 0 && simple.nimber <= 1);
            plain.map(|simple| calc.number(simple.number)).transpose()
        })
    }
}

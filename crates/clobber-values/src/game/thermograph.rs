//! Means and temperatures.

use std::rc::Rc;

use hashbrown::HashMap;

use super::{Calc, Dyadic, Value};
use crate::Stop;

/// A function of the tax t >= 0, as its corners (t, height). It starts at t = 0, rises with slope
/// 0 or 1 between corners, and is level after the last.
#[derive(Clone, Debug)]
struct Wall(Vec<(Dyadic, Dyadic)>);

impl Wall {
    fn at(&self, tax: Dyadic) -> Result<Dyadic, Stop> {
        let next = self.0.partition_point(|corner| corner.0 <= tax);
        let (start, height) = self.0[next - 1];
        let rises = self.0.get(next).is_some_and(|corner| corner.1 > height);
        if rises { height.plus(tax.minus(start)?) } else { Ok(height) }
    }

    /// The taxes at which either wall has a corner.
    fn corners_with(&self, other: &Wall) -> Vec<Dyadic> {
        let mut taxes: Vec<Dyadic> = self.0.iter().chain(&other.0).map(|corner| corner.0).collect();
        taxes.sort_unstable();
        taxes.dedup();
        taxes
    }

    fn max(&self, other: &Wall) -> Result<Wall, Stop> {
        let mut corners = Vec::new();
        let mut last = (Dyadic::ZERO, Dyadic::ZERO);
        for tax in self.corners_with(other) {
            let (own, others) = (self.at(tax)?, other.at(tax)?);
            let lead = own.minus(others)?;
            // A lead changes by one for each unit of tax, or not at all.
            if lead.min(last.1) < Dyadic::ZERO && lead.max(last.1) > Dyadic::ZERO {
                let crossing = last.0.plus(last.1.max(-last.1))?;
                corners.push((crossing, self.at(crossing)?));
            }
            corners.push((tax, own.max(others)));
            last = (tax, lead);
        }
        Ok(Wall(corners))
    }
}

/// The least tax at which the scaffolds `own - t` and `t - negative` meet.
fn meeting_point(own: &Wall, negative: &Wall) -> Result<Dyadic, Stop> {
    let gap = |tax: Dyadic| own.at(tax)?.plus(negative.at(tax)?)?.minus(tax.plus(tax)?);
    let taxes = own.corners_with(negative);
    let mut last = 0;
    while last + 1 < taxes.len() && gap(taxes[last + 1])? > Dyadic::ZERO {
        last += 1;
    }
    let (start, open) = (taxes[last], gap(taxes[last])?);
    // The gap closes by two for each unit of tax, or by one where a wall is rising.
    let slowly = match taxes.get(last + 1) {
        Some(&end) => open.minus(gap(end)?)? == end.minus(start)?,
        None => false,
    };
    start.plus(if slowly { open } else { open.midpoint(Dyadic::ZERO)? })
}

/// Right walls by game. The last corner of a wall is the temperature and the mean.
type Walls = HashMap<Value, Rc<Wall>>;

impl Calc<'_> {
    /// The mean and the temperature. A number m/2^k in lowest terms has temperature -1/2^k.
    pub(crate) fn mean_and_temperature(&mut self, game: Value) -> Result<(Dyadic, Dyadic), Stop> {
        if let Some(number) = self.as_number(game) {
            return Ok((number, -number.unit()));
        }
        let wall = self.right_wall(game, &mut Walls::new())?;
        let (temperature, mean) = wall.0[wall.0.len() - 1];
        Ok((mean, temperature))
    }

    /// The corners of the Right wall, as (tax, height), from 0 up to the temperature.
    pub(crate) fn right_corners(&mut self, game: Value) -> Result<Vec<(Dyadic, Dyadic)>, Stop> {
        Ok(self.right_wall(game, &mut Walls::new())?.0.clone())
    }

    fn right_wall(&mut self, game: Value, walls: &mut Walls) -> Result<Rc<Wall>, Stop> {
        self.step()?;
        let mast = |number: Dyadic| Ok(Rc::new(Wall(vec![(Dyadic::ZERO, number)])));
        if self.forms.form(game).all_small {
            return mast(Dyadic::ZERO);
        } else if let Some(simple) = self.forms.simple(game) {
            return mast(simple.number);
        } else if let Some(wall) = walls.get(&game) {
            return Ok(Rc::clone(wall));
        }
        let own = self.forms.budget.with_stack(|| self.best_right_wall(game, walls))?;
        let negative = self.forms.budget.with_stack(|| self.best_right_wall(-game, walls))?;
        let temperature = meeting_point(&own, &negative)?;
        let below = negative.0.iter().map(|corner| corner.0).take_while(|&tax| tax < temperature);
        let corners =
            below.chain([temperature]).map(|tax| Ok((tax, tax.minus(negative.at(tax)?)?)));
        let wall = Rc::new(Wall(corners.collect::<Result<_, Stop>>()?));
        walls.insert(game, Rc::clone(&wall));
        Ok(wall)
    }

    /// The highest Right wall among Left's options. A game that is no number has some.
    fn best_right_wall(&mut self, game: Value, walls: &mut Walls) -> Result<Wall, Stop> {
        let options = self.forms.lefts(game)?;
        let mut best = Wall::clone(&*self.right_wall(options[0], walls)?);
        for &option in &options[1..] {
            best = best.max(&*self.right_wall(option, walls)?)?;
        }
        Ok(best)
    }
}

//! What an expression gives, and the arithmetic of that.

use num_traits::{CheckedAdd, CheckedDiv, CheckedMul};

use super::planner::{copies, negated};
use super::read::Result;
use super::{Notation, Order, ReadError, Reader};
use crate::game::Dyadic;
use crate::{Outcome, Player, Rational, Stop, Store, Sum, Value};

/// What an expression gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A game, which may be a number.
    Game(Value),
    /// Whether a relation holds.
    Truth(bool),
    /// An outcome class.
    Outcome(Outcome),
    /// Options or incentives, in the order in which they are printed.
    Set(Vec<Value>),
    /// An uptimal expansion.
    Text(String),
    /// A number that is no short game, such as 1/3, on its way to `floor` or the like.
    #[doc(hidden)]
    Fraction(Rational),
    /// A position whose form may never be needed. No answer of a calculator is one.
    #[doc(hidden)]
    Unvalued(Sum),
}

impl Answer {
    /// The answer's exact text.
    pub fn format(
        &self,
        store: &mut Store,
        notation: Notation,
    ) -> std::result::Result<String, Stop> {
        Ok(match self {
            Answer::Game(game) => store.format(*game, notation)?,
            Answer::Truth(holds) => holds.to_string(),
            Answer::Outcome(outcome) => outcome.to_string(),
            Answer::Set(games) => {
                let mut texts = Vec::new();
                for &game in games {
                    let text = store.format(game, notation)?;
                    texts.push(if text.contains(":=") { format!("({text})") } else { text });
                }
                format!("{{{}}}", texts.join(","))
            }
            Answer::Text(text) => text.clone(),
            Answer::Fraction(number) => number.to_string(),
            Answer::Unvalued(sum) => sum.format(store, notation)?,
        })
    }

    /// The game, or else a fault at this offset.
    pub(super) fn game(&self, at: usize) -> Result<Value> {
        let found = match self {
            Answer::Game(game) => return Ok(*game),
            Answer::Fraction(number) => {
                let message = format!(
                    "{number} is no short game: a fraction is one only if its denominator is a power of two"
                );
                return Err(ReadError::at(at, message));
            }
            Answer::Truth(_) => "true or false",
            Answer::Outcome(_) => "an outcome",
            Answer::Set(_) => "a set; a game needs a bar, as in {0|*}",
            Answer::Text(_) => "text",
            Answer::Unvalued(_) => "a position that has not been valued",
        };
        Err(ReadError::at(at, format!("expected a game, but this is {found}")))
    }

    pub(super) fn truth(&self, at: usize) -> Result<bool> {
        match self {
            Answer::Truth(holds) => Ok(*holds),
            _ => Err(ReadError::at(at, "expected true or false, as a relation gives")),
        }
    }
}

const PRODUCTS: &str = "* needs an integer on one side, or two numbers; for games, use G.NortonProduct(U) or G.ConwayProduct(H)";

/// In each of these, `at` is the offset of the operator.
impl Reader<'_> {
    pub(super) fn of_number(&mut self, number: Rational) -> Result<Answer> {
        let (numerator, denominator) = number.into_raw();
        if denominator.count_ones() != 1 {
            return Ok(Answer::Fraction(number));
        }
        Ok(Answer::Game(
            self.host.calc().number(Dyadic::new(numerator, denominator.trailing_zeros())?)?,
        ))
    }

    pub(super) fn of_count(&mut self, count: u128) -> Result<Answer> {
        self.of_number(i128::try_from(count).map_err(|_| Stop::TooLarge)?.into())
    }

    pub(super) fn of_set(&mut self, games: impl IntoIterator<Item = Value>) -> Result<Answer> {
        let mut games =
            Order::default().sorted(&mut self.host.calc(), games.into_iter().collect())?;
        games.dedup();
        Ok(Answer::Set(games))
    }

    pub(super) fn as_number(&mut self, answer: &Answer) -> Option<Rational> {
        match answer {
            Answer::Game(game) => self.host.store().as_number(*game),
            Answer::Fraction(number) => Some(*number),
            _ => None,
        }
    }

    pub(super) fn as_integer(&mut self, answer: &Answer) -> Option<i128> {
        self.as_number(answer).filter(Rational::is_integer).map(|number| number.to_integer())
    }

    fn as_numbers(&mut self, a: &Answer, b: &Answer) -> Option<(Rational, Rational)> {
        self.as_number(a).zip(self.as_number(b))
    }

    fn checked(&mut self, number: Option<Rational>) -> Result<Answer> {
        // The least integer has no negative.
        self.of_number(number.filter(|number| *number.numer() != i128::MIN).ok_or(Stop::TooLarge)?)
    }

    pub(super) fn negative(&mut self, a: &Answer, at: usize) -> Result<Answer> {
        match a {
            Answer::Fraction(number) => Ok(Answer::Fraction(-number)),
            Answer::Unvalued(sum) => Ok(Answer::Unvalued(negated(sum))),
            _ => Ok(Answer::Game(-a.game(at)?)),
        }
    }

    pub(super) fn plus(&mut self, a: &Answer, b: &Answer, at: usize) -> Result<Answer> {
        match self.as_numbers(a, b) {
            Some((a, b)) => self.checked(a.checked_add(&b)),
            None if a.is_unvalued() || b.is_unvalued() => a.beside(b, at).map(Answer::Unvalued),
            None => Ok(Answer::Game(self.host.calc().add(a.game(at)?, b.game(at)?)?)),
        }
    }

    pub(super) fn minus(&mut self, a: &Answer, b: &Answer, at: usize) -> Result<Answer> {
        let b = self.negative(b, at)?;
        self.plus(a, &b, at)
    }

    pub(super) fn times(&mut self, a: &Answer, b: &Answer, at: usize) -> Result<Answer> {
        if let (Answer::Unvalued(sum), count) | (count, Answer::Unvalued(sum)) = (a, b)
            && let Some(sum) = self.as_integer(count).and_then(|count| copies(count, sum))
        {
            return Ok(Answer::Unvalued(sum));
        }
        let (a, b) = (&self.valued(a)?, &self.valued(b)?);
        if let Some((a, b)) = self.as_numbers(a, b) {
            return self.checked(a.checked_mul(&b));
        }
        let multiple = self.as_integer(a).zip(Some(b)).or(self.as_integer(b).zip(Some(a)));
        let (count, game) = multiple.ok_or_else(|| ReadError::at(at, PRODUCTS))?;
        Ok(Answer::Game(self.host.calc().multiple(count, game.game(at)?)?))
    }

    fn quotient(&mut self, a: &Answer, b: &Answer, at: usize) -> Result<Rational> {
        let (a, b) = (&self.valued(a)?, &self.valued(b)?);
        match self.as_numbers(a, b) {
            None => Err(ReadError::at(at, "only numbers can be divided")),
            Some((_, b)) if b == 0.into() => {
                Err(ReadError::at(at, "a division by zero is no short game"))
            }
            Some((a, b)) => Ok(a.checked_div(&b).ok_or(Stop::TooLarge)?),
        }
    }

    pub(super) fn over(&mut self, a: &Answer, b: &Answer, at: usize) -> Result<Answer> {
        let quotient = self.quotient(a, b, at)?;
        self.checked(Some(quotient))
    }

    /// The remainder, with the sign of `b`.
    pub(super) fn modulo(&mut self, a: &Answer, b: &Answer, at: usize) -> Result<Answer> {
        let (a, b) = (&self.valued(a)?, &self.valued(b)?);
        let whole = Answer::Fraction(floor(self.quotient(a, b, at)?).into());
        let taken = self.times(&whole, b, at)?;
        self.minus(a, &taken, at)
    }

    pub(super) fn raised(&mut self, a: &Answer, b: &Answer, at: usize) -> Result<Answer> {
        let message = "a power takes a number and an integer; for games, use G.Pow(n) or n * G";
        let (a, b) = (&self.valued(a)?, &self.valued(b)?);
        let (base, exponent) =
            self.as_number(a).zip(self.as_integer(b)).ok_or_else(|| ReadError::at(at, message))?;
        let size = u32::try_from(exponent.unsigned_abs()).map_err(|_| Stop::TooLarge)?;
        let parts = base.numer().checked_pow(size).zip(base.denom().checked_pow(size));
        let power = self.checked(
            parts.map(|(numerator, denominator)| Rational::new_raw(numerator, denominator)),
        )?;
        if exponent < 0 { self.over(&Answer::Fraction(1.into()), &power, at) } else { Ok(power) }
    }

    /// Whether `a <= b`, and whether `b <= a`.
    pub(super) fn order(&mut self, a: &Answer, b: &Answer, at: usize) -> Result<[bool; 2]> {
        if let Some((a, b)) = self.as_numbers(a, b) {
            return Ok([a <= b, b <= a]);
        } else if a.is_unvalued() || b.is_unvalued() {
            // A fraction that is no game lies only among numbers.
            if [a, b].iter().any(|side| matches!(side, Answer::Fraction(_))) {
                let (a, b) = (self.valued(a)?, self.valued(b)?);
                return self.order(&a, &b, at);
            }
            let difference = a.beside(&self.negative(b, at)?, at)?;
            let outcome = self.planner().outcome(&difference)?;
            return Ok(Player::BOTH.map(|player| !outcome.wins_first(player)));
        }
        let (a, b, mut calc) = (a.game(at)?, b.game(at)?, self.host.calc());
        Ok([calc.at_most(a, b)?, calc.at_most(b, a)?])
    }
}

pub(super) fn floor(number: Rational) -> i128 {
    number.numer().div_euclid(*number.denom())
}

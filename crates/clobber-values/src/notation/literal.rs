//! Reading a number, ups, a star and a tiny, written side by side.

use std::str::FromStr;

use super::{ReadError, Reader};
use crate::Value;
use crate::game::{Dyadic, Rational, Simple};

type Result<T> = std::result::Result<T, ReadError>;

impl Reader<'_> {
    pub(super) fn literal(&mut self) -> Result<Value> {
        let mut sum = None;
        self.ahead();
        for part in [Self::number, Self::ups, Self::star, Self::tiny] {
            if let Some(part) = part(self)? {
                sum = Some(self.calc.add(sum.unwrap_or(Value::ZERO), part)?);
            }
        }
        match (sum, self.word()) {
            (Some(sum), _) => Ok(sum),
            (None, "") => self.unexpected("a value"),
            (None, "pass" | "on" | "off" | "over" | "under" | "dud") => Err(ReadError::at(
                self.offset,
                "a game in which play can go on for ever is not short",
            )),
            (None, word) => Err(ReadError::at(self.offset, format!("{word:?} names no value"))),
        }
    }

    /// The digits that come next, if any do.
    fn digits<T: FromStr>(&mut self) -> Result<Option<T>> {
        let start = self.offset;
        let digits = &self.rest()[..self.rest().bytes().take_while(u8::is_ascii_digit).count()];
        self.offset += digits.len();
        let read = || digits.parse().map_err(|_| ReadError::at(start, "this number is too large"));
        (!digits.is_empty()).then(read).transpose()
    }

    fn required_digits<T: FromStr>(&mut self) -> Result<T> {
        self.digits()?.map_or_else(|| self.unexpected("a whole number"), Ok)
    }

    fn number(&mut self) -> Result<Option<Value>> {
        let start = self.offset;
        let sign = if self.joined("-") { -1 } else { 1 };
        let Some(numerator) = self.digits::<i128>()? else { return Ok(None) };
        let denominator: i128 = if self.joined("/") { self.required_digits()? } else { 1 };
        if denominator == 0 {
            return Err(ReadError::at(start, "a division by zero is no short game"));
        }
        let (numerator, denominator) = Rational::new(sign * numerator, denominator).into_raw();
        if denominator.count_ones() != 1 {
            let message = "a fraction is a short game only if its denominator is a power of two";
            return Err(ReadError::at(start, message));
        }
        let number = Dyadic::new(numerator, denominator.trailing_zeros()).map_err(|_| {
            ReadError::at(start, "numbers are multiples of 2^-60 below 2^64 in size")
        })?;
        Ok(Some(self.calc.number(number)?))
    }

    fn ups(&mut self) -> Result<Option<Value>> {
        let Some(arrow) = ["^", "v", "↑", "↓"].into_iter().find(|arrow| self.joined(arrow))
        else {
            return Ok(None);
        };
        let ups = if self.joined("<") {
            let degree = self.degree(">")?;
            self.uptimals.power(&mut self.calc, degree)?
        } else if self.joined("[") {
            let degree = self.degree("]")?;
            self.uptimals.sum_of_powers(&mut self.calc, degree)?
        } else {
            let written = self.digits()?;
            let count = written
                .unwrap_or_else(|| 1 + (0..).take_while(|_| self.joined(arrow)).count() as i64);
            self.calc.simple(Simple::ZERO.with(count, 0))?
        };
        Ok(Some(ups.negated_if(matches!(arrow, "v" | "↓"))))
    }

    fn degree(&mut self, close: &str) -> Result<usize> {
        let start = self.offset;
        match self.required_digits()? {
            0 => Err(ReadError::at(start, "the powers of up start at 1")),
            degree => self.expect(close).map(|()| degree),
        }
    }

    fn star(&mut self) -> Result<Option<Value>> {
        if !self.joined("*") {
            return Ok(None);
        }
        let nimber = self.digits()?.unwrap_or(1);
        Ok(Some(self.calc.simple(Simple::ZERO.with(0, nimber))?))
    }

    /// `Tiny(G)` is {0 | {0 | -G}}, and `Miny(G)` is its negative.
    fn tiny(&mut self) -> Result<Option<Value>> {
        let is_miny = self.joined("Miny(");
        if !is_miny && !self.joined("Tiny(") {
            return Ok(None);
        }
        let argument = self.expression()?;
        self.expect(")")?;
        let reply = self.calc.game(&[Value::ZERO], &[-argument])?;
        Ok(Some(self.calc.game(&[Value::ZERO], &[reply])?.negated_if(is_miny)))
    }
}

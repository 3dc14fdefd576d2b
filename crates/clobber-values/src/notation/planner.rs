//! Positions that stay unvalued while an expression is worked out.
//!
//! A relation, an outcome or an atomic weight can be found without a canonical form. So where there
//! is a planner, a large position is carried through sums and signs as it is, and is valued only if
//! something needs its form.

use super::read::Result;
use super::{Answer, Reader};
use crate::{Outcome, Stop, Sum, Term, Value};

/// A position with at most so many stones is valued at once.
const STONES_VALUED: usize = 12;

/// A multiple of a position is carried unvalued up to so many terms.
const MAX_TERMS: i128 = 64;

/// Answers questions about a sum, by whichever method is quicker.
pub trait Planner {
    /// The canonical form.
    fn value(&mut self, sum: &Sum) -> std::result::Result<Value, Stop>;

    /// Who wins.
    fn outcome(&mut self, sum: &Sum) -> std::result::Result<Outcome, Stop>;

    /// The atomic weight; `None` unless the sum is all-small.
    fn atomic_weight(&mut self, sum: &Sum) -> std::result::Result<Option<Value>, Stop>;
}

impl Answer {
    pub(super) fn is_unvalued(&self) -> bool {
        matches!(self, Answer::Unvalued(_))
    }

    fn terms(&self, at: usize) -> Result<Vec<Term>> {
        match self {
            Answer::Unvalued(sum) => Ok(sum.terms().to_vec()),
            _ => Ok(vec![Term::Value(self.game(at)?)]),
        }
    }

    /// The sum of two games, unvalued.
    pub(super) fn beside(&self, other: &Answer, at: usize) -> Result<Sum> {
        Ok(self.terms(at)?.into_iter().chain(other.terms(at)?).collect())
    }
}

pub(super) fn negated(sum: &Sum) -> Sum {
    sum.terms().iter().cloned().map(Term::negated).collect()
}

/// So many copies of a sum, unless they are too many to list.
pub(super) fn copies(count: i128, sum: &Sum) -> Option<Sum> {
    let terms = count.checked_abs()?.checked_mul(sum.terms().len() as i128)?;
    let one = if count < 0 { negated(sum) } else { sum.clone() };
    (terms <= MAX_TERMS).then(|| one.terms().iter().cycle().take(terms as usize).cloned().collect())
}

impl<'a> Reader<'a> {
    /// A position as an answer.
    pub(super) fn of_position(&mut self, term: Term) -> Result<Answer> {
        let super::read::Host::Valuer(valuer, _) = &mut self.host else {
            unreachable!("only a calculator reads positions")
        };
        let stones = crate::sum::stone_graph(&term, valuer.rules()).map(|all| all.live());
        if self.planner.is_some() && stones.is_some_and(|live| live.sites().len() > STONES_VALUED) {
            return Ok(Answer::Unvalued(term.into()));
        }
        Ok(Answer::Game(valuer.value(term)?))
    }

    pub(super) fn planner(&mut self) -> &mut (dyn Planner + 'a) {
        self.planner.as_deref_mut().expect("a position stays unvalued only with a planner")
    }

    /// The same answer, with a canonical form in place of an unvalued position.
    pub(super) fn valued(&mut self, answer: &Answer) -> Result<Answer> {
        match answer {
            Answer::Unvalued(sum) if !self.is_idle => Ok(Answer::Game(self.planner().value(sum)?)),
            _ => Ok(answer.clone()),
        }
    }

    /// The value of a game, or else a fault at this offset.
    pub(super) fn value_of(&mut self, answer: &Answer, at: usize) -> Result<Value> {
        self.valued(answer)?.game(at)
    }
}

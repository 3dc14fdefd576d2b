//! Positions that depend on a number, and conjectures about them.

use clobber_rules::Layout;
use clobber_values::internal::{invalid_text, spell_out};
use clobber_values::{Answer, Calculator, Outcome, ReadError, Rules, Store, Sum, Value, Valuer};

/// Positions with `n` in their powers or sides: `(xo)^n`, `x^(2n+1)o`, `2xn`.
///
/// ```
/// assert_eq!(clobber_study::Family::new("x^(2n+1)o^n").text(3)?, "x^7o^3");
/// # Ok::<(), clobber_values::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Family {
    pattern: String,
}

fn calculator_at(n: u32, valuer: Valuer) -> Result<Calculator, ReadError> {
    let mut calculator = Calculator::new(valuer);
    let n = calculator.store().integer(n.into())?;
    calculator.define("n", Answer::Game(n));
    Ok(calculator)
}

impl Family {
    /// The pattern is read when a member is asked for.
    pub fn new(pattern: &str) -> Family {
        Family { pattern: pattern.into() }
    }

    /// The text of one member.
    pub fn text(&self, n: u32) -> Result<String, ReadError> {
        spell_out(&mut calculator_at(n, Valuer::new(Rules::CLOBBER))?, &self.pattern)
    }

    /// One member, with sizes as checkerboards. Any values in it are made in `store`.
    pub fn member(&self, n: u32, store: &mut Store) -> Result<Sum, ReadError> {
        Sum::parse(&self.text(n)?, Layout::Checkerboard, store)
    }
}

/// An expression of the [`Calculator`] in `n`, which gives a member's value or its outcome; or else
/// says something of its value, `g`.
///
/// ```
/// use clobber_study::{Conjecture, Family};
/// use clobber_values::{Rules, Valuer};
///
/// let mut valuer = Valuer::new(Rules::CLOBBER);
/// let member = Family::new("(xxo)^n").member(5, valuer.store())?;
/// assert!(Conjecture::new("floor((n+1)/2) * ^").test(5, &member, None, &mut valuer)?.holds);
/// assert!(!Conjecture::new("g.AtomicWeight == n").test(5, &member, None, &mut valuer)?.holds);
/// # Ok::<(), clobber_values::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Conjecture {
    text: String,
    layout: Layout,
}

/// How a conjecture fared on one member.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// Whether it holds.
    pub holds: bool,
    /// What its expression gave.
    pub expected: Answer,
}

/// Whether an expression has the name `g` in it.
pub(crate) fn mentions_g(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()) == "g")
}

/// Whether a game is as an expression says: equal to a game, of an outcome, or making a relation true.
pub(crate) fn fits(
    answer: &Answer,
    valuer: &mut Valuer,
    value: impl FnOnce(&mut Valuer) -> Result<Value, ReadError>,
) -> Result<bool, ReadError> {
    match *answer {
        Answer::Truth(holds) => Ok(holds),
        Answer::Game(game) => Ok(value(valuer)? == game),
        Answer::Outcome(outcome) => {
            value(valuer).map(|value| valuer.store().outcome(value) == outcome)
        }
        _ => Err(invalid_text(0, "this must give a game, an outcome, or true or false")),
    }
}

impl Conjecture {
    /// The text is read when it is tested.
    pub fn new(text: &str) -> Conjecture {
        Conjecture { text: text.into(), layout: Layout::Checkerboard }
    }

    /// Fills the sizes in its text with `layout`.
    #[must_use]
    pub fn with_layout(self, layout: Layout) -> Conjecture {
        Conjecture { layout, ..self }
    }

    fn expected(&self, n: u32, g: Option<Value>, valuer: &Valuer) -> Result<Answer, ReadError> {
        let mut calculator = calculator_at(n, valuer.share())?.with_layout(self.layout);
        g.into_iter().for_each(|g| calculator.define("g", Answer::Game(g)));
        calculator.evaluate(&self.text)
    }

    /// Whether a test at `n` needs more than the member's outcome.
    pub fn needs_value(&self, n: u32, valuer: &Valuer) -> Result<bool, ReadError> {
        Ok(mentions_g(&self.text) || !matches!(self.expected(n, None, valuer)?, Answer::Outcome(_)))
    }

    /// Tests it on one member. Where that member's `outcome` is given and is enough, it is not valued.
    pub fn test(
        &self,
        n: u32,
        member: &Sum,
        outcome: Option<Outcome>,
        valuer: &mut Valuer,
    ) -> Result<Trial, ReadError> {
        let g = mentions_g(&self.text).then(|| valuer.value(member)).transpose()?;
        let expected = self.expected(n, g, valuer)?;
        let holds = match (&expected, outcome) {
            (&Answer::Outcome(expected), Some(outcome)) => expected == outcome,
            _ => fits(&expected, valuer, |valuer| Ok(valuer.value(member)?))?,
        };
        Ok(Trial { holds, expected })
    }
}

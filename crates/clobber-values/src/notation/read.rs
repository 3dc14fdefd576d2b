//! Reading values: names, sums, switches and braces.

use hashbrown::HashMap;

use super::ReadError;
use super::uptimal::Uptimals;
use crate::game::Calc;
use crate::limits::deeper;
use crate::{Store, Value};

type Result<T> = std::result::Result<T, ReadError>;

impl Store {
    /// Reads a value: all that [`format`](Self::format) writes, with `+`, `-` and parentheses.
    ///
    /// ```
    /// let mut store = clobber_values::Store::new();
    /// assert_eq!(store.parse("{6/8|7/8}")?, store.dyadic(13, 4)?);
    /// assert_eq!(store.parse("*5 + *3")?, store.nimber(6)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(&mut self, text: &str) -> Result<Value> {
        let mut reader = Reader::new(self, text);
        reader.definitions()?;
        let value = reader.expression()?;
        reader.end()?;
        Ok(value)
    }
}

/// The options between two runs of bars, and the run after them as (offset, length).
type Segment = (Vec<Value>, (usize, usize));

/// A place in some text, and the names defined so far.
pub(crate) struct Reader<'a> {
    pub(super) calc: Calc<'a>,
    pub(super) uptimals: Uptimals,
    text: &'a str,
    pub(crate) offset: usize,
    names: HashMap<&'a str, Value>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(store: &'a mut Store, text: &'a str) -> Reader<'a> {
        let (calc, uptimals) = (store.calc(), Uptimals::default());
        Reader { calc, uptimals, text, offset: 0, names: HashMap::new() }
    }

    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Skips white space, and gives what follows.
    pub(crate) fn ahead(&mut self) -> &'a str {
        self.offset = self.text.len() - self.rest().trim_start().len();
        self.rest()
    }

    /// Takes `token` if it comes next, with no space before it.
    pub(super) fn joined(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.offset += if found { token.len() } else { 0 };
        found
    }

    /// Takes `token` if it comes next.
    pub(crate) fn take(&mut self, token: &str) -> bool {
        self.ahead();
        self.joined(token)
    }

    pub(crate) fn expect(&mut self, token: &str) -> Result<()> {
        if self.take(token) { Ok(()) } else { self.unexpected(&format!("'{token}'")) }
    }

    pub(crate) fn end(&mut self) -> Result<()> {
        if self.ahead().is_empty() { Ok(()) } else { self.unexpected("+, - or the end") }
    }

    pub(super) fn unexpected<T>(&mut self, wanted: &str) -> Result<T> {
        let message = match self.ahead().chars().next() {
            Some(found) => format!("expected {wanted}, but found {found:?}"),
            None => format!("expected {wanted}, but the text ends"),
        };
        Err(ReadError::at(self.offset, message))
    }

    /// The word that comes next: a letter, then letters and digits.
    pub(crate) fn word(&mut self) -> &'a str {
        let rest = self.ahead();
        let tail = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        if rest.starts_with(char::is_alphabetic) { &rest[..rest.len() - tail.len()] } else { "" }
    }

    pub(crate) fn is_at_name(&mut self) -> bool {
        let word = self.word();
        self.names.contains_key(word)
    }

    /// Reads any number of `name := value;`.
    pub(crate) fn definitions(&mut self) -> Result<()> {
        loop {
            let name = self.word();
            if name.is_empty() || !self.rest()[name.len()..].trim_start().starts_with(":=") {
                return Ok(());
            }
            self.offset += name.len();
            self.expect(":=")?;
            let value = self.expression()?;
            self.expect(";")?;
            self.names.insert(name, value);
        }
    }

    pub(super) fn expression(&mut self) -> Result<Value> {
        let mut sum = self.signed()?;
        loop {
            let term = if self.ahead().starts_with("+-") || self.take("+") {
                self.signed()?
            } else if self.take("-") {
                -self.signed()?
            } else {
                return Ok(sum);
            };
            sum = self.calc.add(sum, term)?;
        }
    }

    /// Whether a minus comes next that belongs to a number alone, as in `-1^`.
    pub(crate) fn is_at_negative_number(&mut self) -> bool {
        let digits = self.ahead().strip_prefix('-');
        digits.is_some_and(|digits| digits.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// One term, with its signs.
    pub(crate) fn signed(&mut self) -> Result<Value> {
        self.calc.step()?;
        deeper(|| {
            if self.take("+-") {
                self.switch()
            } else if self.take("+") {
                self.signed()
            } else if !self.is_at_negative_number() && self.take("-") {
                Ok(-self.signed()?)
            } else if self.take("(") {
                let inside = self.expression()?;
                self.expect(")").map(|()| inside)
            } else if self.take("{") {
                match &self.segments()?[..] {
                    [_] => Err(ReadError::at(self.offset - 1, "a game needs a bar, as in {0|*}")),
                    segments => self.split_at_longest_run(segments),
                }
            } else if self.is_at_name() {
                let name = self.word();
                self.offset += name.len();
                Ok(self.names[name])
            } else {
                self.literal()
            }
        })
    }

    fn switch(&mut self) -> Result<Value> {
        let left = if self.take("{") {
            match &self.segments()?[..] {
                [(options, _)] => options.clone(),
                segments => vec![self.split_at_longest_run(segments)?],
            }
        } else {
            vec![self.signed()?]
        };
        Ok(self.calc.canonical([left[..].into(), left[..].into()])?)
    }

    /// What follows an opening brace, through the closing one.
    fn segments(&mut self) -> Result<Vec<Segment>> {
        let mut segments = Vec::new();
        loop {
            let mut options = Vec::new();
            let mut more = !self.ahead().starts_with(['|', '}']);
            while more {
                options.push(self.expression()?);
                more = self.take(",");
            }
            let bars = self.ahead().bytes().take_while(|&byte| byte == b'|').count();
            segments.push((options, (self.offset, bars)));
            self.offset += bars;
            if bars == 0 {
                return self.expect("}").map(|()| segments);
            }
        }
    }

    /// The game of two or more segments.
    fn split_at_longest_run(&mut self, segments: &[Segment]) -> Result<Value> {
        let run = |index: usize| segments[index].1;
        let splits = 0..segments.len() - 1;
        let split = splits.clone().max_by_key(|&index| run(index).1).unwrap_or(0);
        if splits.filter(|&index| run(index).1 == run(split).1).count() > 1 {
            let message = "two runs of bars are equally long: lengthen one, or add braces";
            return Err(ReadError::at(run(split).0, message));
        }
        let mut side = |segments: &[Segment]| match segments {
            [(options, _)] => Ok(options.clone()),
            _ => deeper(|| self.split_at_longest_run(segments)).map(|game| vec![game]),
        };
        let (left, right) = (side(&segments[..=split])?, side(&segments[split + 1..])?);
        Ok(self.calc.game(&left, &right)?)
    }
}

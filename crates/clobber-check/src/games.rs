//! Short games in canonical form, with their order and their sums.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use foldhash::fast::FixedState;
use smallvec::SmallVec;

use crate::guard::Guard;
use crate::{Halt, SharedMap};

/// A place in [`Forms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GameId(u32);

pub(crate) const ZERO: GameId = GameId(0);

/// A list of games. In a form, it is one player's options, ascending.
pub(crate) type Options = SmallVec<[GameId; 4]>;

#[derive(Default)]
pub(crate) struct Form {
    pub(crate) left: Options,
    pub(crate) right: Options,
    /// The most Left options that it or any of its followers has.
    pub(crate) width: u32,
    /// Its followers, counted with repeats. It only orders the terms of a sum.
    size: u32,
    negative: OnceLock<GameId>,
    pub(crate) weight: OnceLock<GameId>,
}

/// The games that all threads share. Each entry is a fact, and is never changed.
pub(crate) struct Forms {
    all: boxcar::Vec<Form>,
    /// The canonical form of each {left | right} that has been met.
    canonical: SharedMap<[Options; 2], GameId>,
    sums: SharedMap<(GameId, GameId), GameId>,
}

impl Forms {
    pub(crate) fn new() -> Forms {
        Forms {
            all: boxcar::vec![Form { size: 1, ..Form::default() }],
            canonical: SharedMap::from_iter([(Default::default(), ZERO)]),
            sums: SharedMap::default(),
        }
    }
}

/// One thread's arithmetic.
pub(crate) struct Games<'a> {
    forms: &'a Forms,
    /// Recent comparisons: both games, and whether the first is at most the second.
    recent: Vec<(GameId, GameId, bool)>,
    /// The comparisons that were not among those.
    misses: usize,
    pub(crate) guard: Guard<'a>,
}

impl Drop for Games<'_> {
    fn drop(&mut self) {
        self.guard.release(size_of_val(&self.recent[FEWEST_RECENT..]));
    }
}

const FEWEST_RECENT: usize = 1 << 10;

impl<'a> Games<'a> {
    pub(crate) fn new(forms: &'a Forms, guard: Guard<'a>) -> Games<'a> {
        Games { forms, recent: vec![(ZERO, ZERO, true); FEWEST_RECENT], misses: 0, guard }
    }

    pub(crate) fn form(&self, game: GameId) -> &'a Form {
        &self.forms.all[game.0 as usize]
    }

    /// Whether `a <= b`: no Left option of `a` is at least `b`, and no Right option of `b` is at most `a`.
    pub(crate) fn at_most(&mut self, a: GameId, b: GameId) -> Result<bool, Halt> {
        if a == b {
            return Ok(true);
        }
        let slot = FixedState::default().hash_one((a, b)) as usize & (self.recent.len() - 1);
        if let (first, second, known) = self.recent[slot]
            && (first, second) == (a, b)
        {
            return Ok(known);
        }
        self.count_miss()?;
        let mut holds = true;
        for &option in &self.form(a).left {
            holds = holds && !self.at_most(b, option)?;
        }
        for &option in &self.form(b).right {
            holds = holds && !self.at_most(option, a)?;
        }
        self.recent[slot] = (a, b, holds);
        Ok(holds)
    }

    /// Makes room for more comparisons where that would save many.
    fn count_miss(&mut self) -> Result<(), Halt> {
        self.misses += 1;
        let room = self.recent.len();
        if self.misses.is_multiple_of(4 * room) && room < 4 * self.forms.all.count() {
            self.guard.step(size_of_val(&self.recent[..]))?;
            self.recent.extend_from_within(..);
        }
        self.guard.step(0)
    }

    /// The canonical form of {`left` | `right`}.
    pub(crate) fn game(&mut self, left: Options, right: Options) -> Result<GameId, Halt> {
        let left = self.undominated(left, Games::at_most)?;
        let right = self.undominated(right, |games, a, b| games.at_most(b, a))?;
        let options = [left, right];
        if let Some(known) = self.forms.canonical.get(&options) {
            return Ok(*known);
        }
        let draft = self.push(options.clone())?;
        let (mut left, mut right) = (Options::new(), Options::new());
        // An option that a reply reverses gives way to that reply's options.
        'left: for &option in &options[0] {
            for &reply in &self.form(option).right {
                if self.at_most(reply, draft)? {
                    left.extend_from_slice(&self.form(reply).left);
                    continue 'left;
                }
            }
            left.push(option);
        }
        'right: for &option in &options[1] {
            for &reply in &self.form(option).left {
                if self.at_most(draft, reply)? {
                    right.extend_from_slice(&self.form(reply).right);
                    continue 'right;
                }
            }
            right.push(option);
        }
        let is_canonical = left == options[0] && right == options[1];
        let game = if is_canonical { draft } else { self.game(left, right)? };
        // If another thread was first, its form is the one that counts. So equal games have one id.
        Ok(*self.forms.canonical.entry(options).or_insert(game))
    }

    /// The options that are no worse than another, by `is_worse_or_equal`.
    fn undominated(
        &mut self,
        mut options: Options,
        is_worse_or_equal: impl Fn(&mut Self, GameId, GameId) -> Result<bool, Halt>,
    ) -> Result<Options, Halt> {
        options.sort_unstable();
        options.dedup();
        let mut kept = Options::new();
        'options: for option in options {
            for &rival in &kept {
                if is_worse_or_equal(self, option, rival)? {
                    continue 'options;
                }
            }
            for at in (0..kept.len()).rev() {
                if is_worse_or_equal(self, kept[at], option)? {
                    kept.remove(at);
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    fn push(&mut self, [left, right]: [Options; 2]) -> Result<GameId, Halt> {
        self.guard.step(200 + 12 * (left.len() + right.len()))?;
        let (mut width, mut size) = (left.len() as u32, 1u32);
        for form in left.iter().chain(&right).map(|&option| self.form(option)) {
            (width, size) = (width.max(form.width), size.saturating_add(form.size));
        }
        let index = self.forms.all.push(Form { left, right, width, size, ..Form::default() });
        index.try_into().map(GameId).map_err(|_| Halt::Memory)
    }

    /// `change` applied to each option.
    pub(crate) fn map(
        &mut self,
        options: &[GameId],
        change: impl Fn(&mut Self, GameId) -> Result<GameId, Halt>,
    ) -> Result<Options, Halt> {
        options.iter().map(|&option| change(self, option)).collect()
    }

    pub(crate) fn negative(&mut self, game: GameId) -> Result<GameId, Halt> {
        let form = self.form(game);
        if let Some(&known) = form.negative.get() {
            return Ok(known);
        }
        let left = self.map(&form.right, Games::negative)?;
        let right = self.map(&form.left, Games::negative)?;
        let negative = self.game(left, right)?;
        self.form(negative).negative.get_or_init(|| game);
        Ok(*form.negative.get_or_init(|| negative))
    }

    pub(crate) fn add(&mut self, a: GameId, b: GameId) -> Result<GameId, Halt> {
        let (a, b) = (a.min(b), a.max(b));
        if a == ZERO {
            return Ok(b);
        } else if let Some(known) = self.forms.sums.get(&(a, b)) {
            return Ok(*known);
        }
        let (mut left, mut right) = (Options::new(), Options::new());
        for (moved, still) in [(a, b), (b, a)] {
            let moved = self.form(moved);
            left.extend(self.map(&moved.left, |games, option| games.add(option, still))?);
            right.extend(self.map(&moved.right, |games, option| games.add(option, still))?);
        }
        let sum = self.game(left, right)?;
        self.guard.step(32)?;
        self.forms.sums.insert((a, b), sum);
        Ok(sum)
    }

    /// Two games whose difference is the sum of `terms`. The largest term is spared an addition.
    pub(crate) fn as_difference(&mut self, terms: &mut [GameId]) -> Result<(GameId, GameId), Halt> {
        terms.sort_unstable_by_key(|&term| self.form(term).size);
        let (&largest, others) = terms.split_last().unwrap_or((&ZERO, &[]));
        let others = others.iter().try_fold(ZERO, |sum, &term| self.add(sum, term))?;
        Ok((largest, self.negative(others)?))
    }
}

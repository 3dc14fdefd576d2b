//! Short games in canonical form, with their order and their sums.

use std::hash::BuildHasher;
use std::rc::Rc;

use hashbrown::HashMap;

use crate::Halt;
use crate::guard::Guard;

/// A place in [`Games`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GameId(pub(crate) u32);

pub(crate) const ZERO: GameId = GameId(0);

/// One player's options, ascending.
type Options = Rc<[GameId]>;

#[derive(Clone)]
pub(crate) struct Form {
    pub(crate) left: Options,
    pub(crate) right: Options,
    /// The most Left options that it or any of its followers has.
    pub(crate) width: u32,
    /// Its followers, counted with repeats. It only orders the terms of a sum.
    size: u32,
}

pub(crate) struct Games<'a> {
    forms: Vec<Form>,
    /// The canonical form of each {left | right} that has been met.
    canonical: HashMap<(Options, Options), GameId>,
    sums: HashMap<(GameId, GameId), GameId>,
    negatives: HashMap<GameId, GameId>,
    pub(crate) weights: HashMap<GameId, GameId>,
    /// Recent comparisons: both games, and whether the first is at most the second.
    recent: Vec<(GameId, GameId, bool)>,
    pub(crate) guard: Guard<'a>,
}

impl<'a> Games<'a> {
    pub(crate) fn new(guard: Guard<'a>) -> Games<'a> {
        let none = Options::default();
        Games {
            forms: vec![Form { left: none.clone(), right: none.clone(), width: 0, size: 1 }],
            canonical: HashMap::from([((none.clone(), none), ZERO)]),
            sums: HashMap::new(),
            negatives: HashMap::new(),
            weights: HashMap::new(),
            recent: vec![(ZERO, ZERO, true); 1 << 10],
            guard,
        }
    }

    pub(crate) fn form(&self, game: GameId) -> &Form {
        &self.forms[game.0 as usize]
    }

    /// Whether `a <= b`: no Left option of `a` is at least `b`, and no Right option of `b` is at most `a`.
    pub(crate) fn at_most(&mut self, a: GameId, b: GameId) -> Result<bool, Halt> {
        if a == b {
            return Ok(true);
        }
        let slot =
            foldhash::fast::FixedState::default().hash_one((a, b)) as usize % self.recent.len();
        if let (first, second, known) = self.recent[slot]
            && (first, second) == (a, b)
        {
            return Ok(known);
        }
        self.guard.step(0)?;
        let mut holds = true;
        for &option in &*self.form(a).left.clone() {
            holds = holds && !self.at_most(b, option)?;
        }
        for &option in &*self.form(b).right.clone() {
            holds = holds && !self.at_most(option, a)?;
        }
        self.recent[slot] = (a, b, holds);
        Ok(holds)
    }

    /// The canonical form of {`left` | `right`}.
    pub(crate) fn game(&mut self, left: Vec<GameId>, right: Vec<GameId>) -> Result<GameId, Halt> {
        let left = self.undominated(left, Games::at_most)?;
        let right = self.undominated(right, |games, a, b| games.at_most(b, a))?;
        let options = (left.clone(), right.clone());
        if let Some(&known) = self.canonical.get(&options) {
            return Ok(known);
        }
        let draft = self.push(left.clone(), right.clone())?;
        let (mut new_left, mut new_right) = (Vec::new(), Vec::new());
        // An option that a reply reverses gives way to that reply's options.
        'left: for &option in &*left {
            for &reply in &*self.form(option).right.clone() {
                if self.at_most(reply, draft)? {
                    new_left.extend(&*self.form(reply).left);
                    continue 'left;
                }
            }
            new_left.push(option);
        }
        'right: for &option in &*right {
            for &reply in &*self.form(option).left.clone() {
                if self.at_most(draft, reply)? {
                    new_right.extend(&*self.form(reply).right);
                    continue 'right;
                }
            }
            new_right.push(option);
        }
        let is_canonical = new_left == *left && new_right == *right;
        let game = if is_canonical { draft } else { self.game(new_left, new_right)? };
        self.canonical.insert(options, game);
        Ok(game)
    }

    /// The options that are no worse than another, by `is_worse_or_equal`.
    fn undominated(
        &mut self,
        mut options: Vec<GameId>,
        is_worse_or_equal: impl Fn(&mut Self, GameId, GameId) -> Result<bool, Halt>,
    ) -> Result<Options, Halt> {
        options.sort_unstable();
        options.dedup();
        let mut kept = Vec::with_capacity(options.len());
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
        Ok(kept.into())
    }

    fn push(&mut self, left: Options, right: Options) -> Result<GameId, Halt> {
        self.guard.step(300 + 4 * (left.len() + right.len()))?;
        let (mut width, mut size) = (left.len() as u32, 1u32);
        for form in left.iter().chain(&*right).map(|&option| self.form(option)) {
            (width, size) = (width.max(form.width), size.saturating_add(form.size));
        }
        let game = GameId(self.forms.len().try_into().map_err(|_| Halt::Memory)?);
        self.forms.push(Form { left, right, width, size });
        if self.recent.len() < 8 * self.forms.len() {
            self.guard.step(size_of_val(&self.recent[..]))?;
            self.recent.resize(2 * self.recent.len(), (ZERO, ZERO, true));
        }
        Ok(game)
    }

    /// `change` applied to each option.
    pub(crate) fn map(
        &mut self,
        options: &[GameId],
        change: impl Fn(&mut Self, GameId) -> Result<GameId, Halt>,
    ) -> Result<Vec<GameId>, Halt> {
        options.iter().map(|&option| change(self, option)).collect()
    }

    pub(crate) fn negative(&mut self, game: GameId) -> Result<GameId, Halt> {
        if let Some(&known) = self.negatives.get(&game) {
            return Ok(known);
        }
        let Form { left, right, .. } = self.form(game).clone();
        let (left, right) = (self.map(&right, Games::negative)?, self.map(&left, Games::negative)?);
        let negative = self.game(left, right)?;
        self.guard.step(64)?;
        self.negatives.extend([(game, negative), (negative, game)]);
        Ok(negative)
    }

    pub(crate) fn add(&mut self, a: GameId, b: GameId) -> Result<GameId, Halt> {
        let (a, b) = (a.min(b), a.max(b));
        if a == ZERO {
            return Ok(b);
        } else if let Some(&known) = self.sums.get(&(a, b)) {
            return Ok(known);
        }
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for (moved, still) in [(a, b), (b, a)] {
            let moved = self.form(moved).clone();
            left.extend(self.map(&moved.left, |games, option| games.add(option, still))?);
            right.extend(self.map(&moved.right, |games, option| games.add(option, still))?);
        }
        let sum = self.game(left, right)?;
        self.guard.step(48)?;
        self.sums.insert((a, b), sum);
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

//! Listing and rating the moves of a position. This is the hot loop.
//!
//! A child's sum of rows is its parent's, less what the move took away, plus what it made.

use std::sync::Arc;

use clobber_rules::board::{Bits, Board, Stones};
use clobber_solver::internal::{Instructions, Neighbourhoods};
use clobber_values::{Stop, Value, Valuer};
use smallvec::SmallVec;

use super::candidate::{Candidate, Step, Survey};
use super::features::{self, Role, Sketches};
use super::network::{Network, Row};
use super::reducer::{Field, Reached, Reducer, Spot, Tally};

/// One thread's view of a board.
pub(crate) struct Scout<B: Bits> {
    pub(crate) reducer: Reducer<B>,
    pub(crate) network: Arc<Network>,
    pub(crate) stride: usize,
    around: Neighbourhoods,
    sketches: Sketches,
    instructions: Instructions,
    found: Vec<Candidate>,
}

/// What the children of one position have in common.
struct Parent<B> {
    stones: Stones<B>,
    tally: Tally<B>,
    /// The large components, as the children's mover sees them.
    before: Stones<B>,
    /// Every feature but the count, seen so too.
    sum: Row,
}

impl<B: Bits> Scout<B> {
    pub(crate) fn new(size: (usize, usize), valuer: Valuer, network: Arc<Network>) -> Scout<B> {
        Scout {
            reducer: Reducer::new(Field::new(size), valuer),
            network,
            stride: size.1 + 1,
            around: Neighbourhoods::default(),
            sketches: Sketches::new(),
            instructions: Instructions::detect(),
            found: Vec::new(),
        }
    }

    /// The position that a step leaves the opponent.
    pub(crate) fn after(&mut self, mut spot: Spot<B>, step: Step) -> Result<Reached<B>, Stop> {
        match step.as_option() {
            Some(index) => spot.side = self.reducer.store().left_options(spot.side)?[index],
            None => {
                let (from, to) = step.squares(self.stride);
                spot.stones = spot.stones.after(from, to);
            }
        }
        self.reducer.reduce(spot.swapped())
    }

    /// The captures of the own stones.
    pub(crate) fn captures(&self, stones: Stones<B>) -> Vec<Step> {
        self.reducer.field.moves(stones).map(|(from, to)| Step::capture(from, to)).collect()
    }

    /// Sorts the components of a reduced position, and adds none to the side.
    #[inline(always)]
    fn tally(&mut self, spot: Spot<B>) -> Result<(Tally<B>, SmallVec<[B; 8]>), Stop> {
        let (mut tally, mut large) = (Tally::beside(spot.side), SmallVec::new());
        let mut rest = spot.stones.occupied();
        while !rest.is_empty() {
            let group = self.reducer.field.first_group(rest);
            match self.reducer.value(spot.stones.within(group))? {
                Some(value) => tally.apart.push((group, value)),
                None => {
                    tally.large = tally.large | group;
                    large.push(group);
                }
            }
            rest = rest ^ group;
        }
        Ok((tally, large))
    }

    /// Every feature of a reduced position, found afresh.
    pub(crate) fn features(&mut self, spot: Spot<B>) -> Result<Vec<usize>, Stop> {
        let (tally, _) = self.tally(spot)?;
        self.around.read(spot.stones.within(tally.large), self.stride);
        let mut all: Vec<usize> = tally.large.ones().map(|at| self.around.pattern(at)).collect();
        all.push(features::count(tally.large.count()));
        let apart = tally.apart.iter().map(|part| (part.1, Role::Apart));
        for (value, role) in apart.chain([(spot.side, Role::Side)]) {
            all.extend(self.sketches.features(self.reducer.store(), value, role)?);
        }
        Ok(all)
    }

    /// The logarithm of the odds that the mover wins a reduced position.
    pub(crate) fn odds(&mut self, spot: Spot<B>) -> Result<f32, Stop> {
        let mut sum = Row::ZERO;
        for feature in self.features(spot)? {
            sum.change(&self.network.rows[feature], true);
        }
        Ok(self.network.odds(&sum))
    }

    /// Rates each capture of any stones on its own, and leaves out only those that lose.
    pub(crate) fn survey_captures(&mut self, stones: Stones<B>) -> Result<Survey, Stop> {
        let mut found = Vec::new();
        for step in self.captures(stones) {
            self.reducer.store().limits().check()?;
            match self.after(Spot { stones, side: Value::ZERO }, step)? {
                Reached::Decided(false) => return Ok(Survey::Won(step)),
                Reached::Decided(true) => {}
                Reached::Open(spot) => found.push(Candidate::new(-self.odds(spot)?, step)),
            }
        }
        Ok(Survey::Open(found.into()))
    }

    /// Rates the moves of a reduced position.
    #[inline(never)]
    pub(crate) fn survey(&mut self, spot: Spot<B>) -> Result<Survey, Stop> {
        self.found.clear();
        let instructions = if B::WORDS <= 2 { self.instructions } else { Instructions::PORTABLE };
        let won = instructions.run(
            #[inline(always)]
            || self.rate_all(spot),
        )?;
        Ok(won.map_or_else(|| Survey::Open(self.found[..].into()), Survey::Won))
    }

    /// Stops at a step that wins.
    #[inline(always)]
    fn rate_all(&mut self, spot: Spot<B>) -> Result<Option<Step>, Stop> {
        let (tally, large) = self.tally(spot)?;
        let before = spot.stones.within(tally.large).swapped();
        self.around.read(before, self.stride);
        let mut sum = Row::ZERO;
        for square in tally.large.ones() {
            sum.change(&self.network.rows[self.around.pattern(square)], true);
        }
        self.count_value(&mut sum, spot.side, Role::Side, true)?;
        for &(_, value) in &tally.apart {
            self.count_value(&mut sum, value, Role::Apart, true)?;
        }
        let parent = Parent { stones: spot.stones, tally, before, sum };

        for index in 0..large.len() + parent.tally.apart.len() {
            let apart = index.checked_sub(large.len());
            let (earlier, rest) = parent.tally.apart.split_at(apart.unwrap_or(0));
            if apart.is_some() && earlier.iter().any(|part| part.1 == rest[0].1) {
                continue;
            }
            let squares = if apart.is_some() { rest[0].0 } else { large[index] };
            if let Some(step) = self.rate_captures(&parent, squares, apart)? {
                return Ok(Some(step));
            }
        }
        for index in 0..self.reducer.store().left_options(spot.side)?.len() {
            let option = self.reducer.store().left_options(spot.side)?[index];
            let child = Tally { large: parent.tally.large, ..Tally::beside(option) };
            let step = Step::option(index).ok_or(Stop::TooLarge)?;
            if self.rate(&parent, None, (spot.stones, &child), step)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// Rates the captures in one component. `apart` is its index, if it has a value.
    #[inline(always)]
    fn rate_captures(
        &mut self,
        parent: &Parent<B>,
        squares: B,
        apart: Option<usize>,
    ) -> Result<Option<Step>, Stop> {
        let part = parent.stones.within(squares);
        let mut child = Tally::beside(Value::ZERO);
        let mut options = SmallVec::<[Value; 16]>::new();
        for from in self.reducer.field.movers(part).ones() {
            // Lifting a stone leaves at most one group on each of its sides.
            let (mut groups, mut count) = ([B::EMPTY; 4], 0);
            self.reducer.field.groups_after(
                from,
                part,
                #[inline(always)]
                |group| {
                    groups[count % 4] = group;
                    count += 1;
                },
            );
            for to in self.reducer.field.targets(from, part).ones() {
                let after = parent.stones.after(from, to);
                if apart.is_some() && self.is_dominated(after, &groups[..count], &mut options)? {
                    continue;
                }
                (child.large, child.side) = (parent.tally.large & !squares, parent.tally.side);
                child.apart.clear();
                for &group in &groups[..count] {
                    self.reducer.enter(&mut child, after.within(group))?;
                }
                let step = Step::capture(from, to);
                if self.rate(parent, apart, (after, &child), step)? {
                    return Ok(Some(step));
                }
            }
        }
        Ok(None)
    }

    /// Whether what is left of a small component is plainly at most one of its earlier `options`,
    /// which it otherwise joins.
    fn is_dominated(
        &mut self,
        after: Stones<B>,
        groups: &[B],
        options: &mut SmallVec<[Value; 16]>,
    ) -> Result<bool, Stop> {
        let mut left = Tally::beside(Value::ZERO);
        for &group in groups {
            self.reducer.enter(&mut left, after.within(group))?;
        }
        if !left.large.is_empty() || !left.apart.is_empty() {
            return Ok(false);
        }
        let store = self.reducer.store();
        let covers =
            |&option: &Value| option == left.side || store.is_plainly_at_most(left.side, option);
        let is_dominated = options.iter().any(covers);
        options.extend((!is_dominated).then_some(left.side));
        Ok(is_dominated)
    }

    /// Notes a move unless it loses, and says whether it wins. The child also has the parent's
    /// components that are apart, but for the one that was `played`.
    #[inline(always)]
    fn rate(
        &mut self,
        parent: &Parent<B>,
        played: Option<usize>,
        (after, child): (Stones<B>, &Tally<B>),
        step: Step,
    ) -> Result<bool, Stop> {
        if child.large.is_empty() {
            let still = parent.tally.apart.iter().enumerate().filter(|part| Some(part.0) != played);
            let apart: SmallVec<[Value; 8]> =
                still.map(|part| part.1).chain(&child.apart).map(|part| part.1).collect();
            if let Some(wins) = self.reducer.wins_second(child.side, &apart)? {
                return Ok(wins);
            }
        }
        let (mut sum, rows) = (parent.sum, &self.network.rows[..features::FEATURES]);
        let large = child.large & parent.tally.large;
        sum.change(&rows[features::count(large.count())], true);
        self.around.changes(
            parent.before,
            after.within(large).swapped(),
            #[inline(always)]
            |pattern, comes| sum.change(&rows[pattern], comes),
        );
        if child.side != parent.tally.side {
            self.count_value(&mut sum, parent.tally.side, Role::Side, false)?;
            self.count_value(&mut sum, child.side, Role::Side, true)?;
        }
        if let Some(index) = played {
            self.count_value(&mut sum, parent.tally.apart[index].1, Role::Apart, false)?;
        }
        for &(_, value) in &child.apart {
            self.count_value(&mut sum, value, Role::Apart, true)?;
        }
        self.found.push(Candidate::new(-self.network.odds(&sum), step));
        Ok(false)
    }

    /// Adds or takes away the rows of a value, as the opponent sees it.
    #[inline(always)]
    fn count_value(
        &mut self,
        sum: &mut Row,
        value: Value,
        role: Role,
        adds: bool,
    ) -> Result<(), Stop> {
        for &feature in &self.sketches.features(self.reducer.store(), -value, role)? {
            sum.change(&self.network.rows[feature], adds);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use clobber_rules::{Layout, Player, Rules};

    use super::*;
    use crate::guided::stones_of;

    /// They may differ where the order of the small components decides which stay apart.
    #[test]
    fn a_child_is_rated_as_if_from_nothing_with_any_instructions() {
        let network = Arc::new(Network::shipped());
        let mut scout = Scout::<u128>::new((9, 9), Valuer::new(Rules::CLOBBER), network);
        let start = Layout::Random { seed: 1 }.position(9, 9).unwrap();
        let stones = stones_of(&start, Player::Left, scout.stride);
        let (mut spot, mut counts) = (Spot { stones, side: Value::ZERO }, [0, 0]);
        while let Survey::Open(candidates) = scout.survey(spot).unwrap() {
            let (mut next, mut again) = (None, Vec::new());
            for instructions in [Instructions::PORTABLE, Instructions::detect()] {
                scout.instructions = instructions;
                again.push(format!("{:?}", scout.survey(spot)));
            }
            assert_eq!(again[0], again[1]);
            for candidate in candidates {
                if let Reached::Open(child) = scout.after(spot, candidate.step()).unwrap() {
                    let fresh = Candidate::new(-scout.odds(child).unwrap(), candidate.step());
                    counts[usize::from(fresh == candidate)] += 1;
                    next = next.max(Some((
                        candidate.odds().to_bits() % 97,
                        child.stones,
                        child.side.id(),
                    )));
                }
            }
            let Some((_, stones, side)) = next else { break };
            spot = Spot { stones, side: Value::from_id(side) };
        }
        assert!(counts[1] > 1000 && counts[0] < counts[1] / 20, "{counts:?}");
    }
}

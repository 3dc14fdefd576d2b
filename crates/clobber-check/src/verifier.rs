//! The rules of inference.
//!
//! A lemma says that P <= B, for a position P and a game B. By definition, that holds if
//! P^L <| B for each move of `x` in P, and P <| B^R for each Right option of B. Here G <| H means
//! that G is not at least H. A lemma may use only those that have already passed.

use crate::Halt;
use crate::board::{Board, MAX_STONES};
use crate::claim::Lost;
use crate::file::{Head, Records};
use crate::games::{GameId, Games, ZERO};
use crate::index::Index;

const MAX_OPTIONS: usize = 1 << 16;

/// A game from the file.
#[derive(Clone)]
struct Bound {
    value: GameId,
    /// Its Right options as they were listed.
    right: std::rc::Rc<[GameId]>,
    birthday: u32,
}

/// How a position is to be shown to stand to a game.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    AtMost,
    NotAtLeast,
}

pub(crate) struct Verifier<'a> {
    games: Games<'a>,
    bounds: Vec<Bound>,
    /// The value of each component that has been worked out.
    values: Index,
    /// The games that each position has been shown to be at most.
    lemmas: Index,
}

impl<'a> Verifier<'a> {
    pub(crate) fn new(games: Games<'a>) -> Verifier<'a> {
        let (values, lemmas) = Default::default();
        Verifier { games, bounds: Vec::new(), values, lemmas }
    }

    /// Checks that the records show each of `lost` to be at most 0. Gives the number of lemmas.
    pub(crate) fn follow(
        &mut self,
        head: &Head,
        file: &mut Records,
        lost: &[Lost],
    ) -> Result<u64, Halt> {
        for (position, value) in lost {
            loop {
                file.count += 1;
                match file.below(if head.is_version_2 { 4 } else { 3 }, "is of no known kind")? {
                    0 => self.bound(file)?,
                    kind @ (1 | 3) => self.lemma(file, kind == 3)?,
                    _ => break,
                }
            }
            let target = self.games.negative(*value)?;
            if !self.estimate(file, position, Relation::AtMost, target)? {
                return Err(Halt::Fault("does not prove the claim"));
            }
        }
        file.count += 1;
        let lemmas = file.is_at_end().then_some(self.games.guard.lemmas);
        lemmas.ok_or(Halt::Fault("comes after the last claim"))
    }

    fn earlier_bound(&self, file: &mut Records) -> Result<Bound, Halt> {
        let index = file.below(self.bounds.len(), "names a game that does not come before it")?;
        Ok(self.bounds[index].clone())
    }

    /// Reads a game. Like every position of Clobber it must be all-small, so that it has a weight.
    fn bound(&mut self, file: &mut Records) -> Result<(), Halt> {
        let (mut sides, mut birthday) = ([Vec::new(), Vec::new()], 0);
        for side in &mut sides {
            for _ in 0..file.below(MAX_OPTIONS, "has too many options")? {
                let option = self.earlier_bound(file)?;
                birthday = birthday.max(option.birthday + 1);
                side.push(option.value);
            }
        }
        let [left, right] = sides;
        if left.is_empty() != right.is_empty() || birthday > MAX_STONES {
            return Err(Halt::Fault("is a game that is not all-small, or is too deep"));
        }
        self.games.guard.step(96 + 4 * right.len())?;
        let value = self.games.game(left, right.clone())?;
        self.bounds.push(Bound { value, right: right.into(), birthday });
        Ok(())
    }

    fn lemma(&mut self, file: &mut Records, is_split: bool) -> Result<(), Halt> {
        const BAD_BOARD: &str = "has a malformed board, or too many stones";
        let (mut position, mut stones) = (Vec::new(), 0);
        for _ in 0..file.below(128, BAD_BOARD)? {
            let (rows, columns) = (file.below(128, BAD_BOARD)?, file.below(128, BAD_BOARD)?);
            let board = Board::new(rows, columns, file.number()?, file.number()?);
            stones += board.map_or(0, Board::stones);
            position.push(board.filter(|_| stones <= MAX_STONES).ok_or(Halt::Fault(BAD_BOARD))?);
        }
        let bound = self.earlier_bound(file)?;
        if is_split {
            self.split(&position, bound.value)?
        } else {
            self.answers(file, &position, &bound)?
        }
        let bytes = self.lemmas.insert(&simplified(components(&position).collect()), bound.value);
        self.games.guard.lemmas += 1;
        self.games.guard.step(bytes)
    }

    /// Checks that `position` <= `bound`, by the definition.
    fn answers(
        &mut self,
        file: &mut Records,
        position: &[Board],
        bound: &Bound,
    ) -> Result<(), Halt> {
        for (at, &board) in position.iter().enumerate() {
            for step in board.moves() {
                let mut after = position.to_vec();
                after[at] = board.after(step);
                self.answer(file, after, bound.value)?;
            }
        }
        bound.right.iter().try_for_each(|&option| self.answer(file, position.to_vec(), option))
    }

    /// The same from two lemmas: if the first board is at most A, and the others together are at
    /// most B, then all are at most A + B.
    fn split(&mut self, position: &[Board], bound: GameId) -> Result<(), Halt> {
        let (first, others) = position.split_at(position.len().min(1));
        let [firsts, others] =
            [first, others].map(|boards| self.bounds_of(components(boards).collect()));
        for (&a, &b) in firsts.iter().flat_map(|a| others.iter().map(move |b| (a, b))) {
            let sum = self.games.add(a, b)?;
            if self.games.at_most(sum, bound)? {
                return Ok(());
            }
        }
        Err(Halt::Fault("does not follow from lemmas about its parts"))
    }

    /// The games that some components, together, have been shown to be at most.
    fn bounds_of(&mut self, components: Vec<Board>) -> Vec<GameId> {
        let kept = simplified(components);
        if kept.is_empty() { vec![ZERO] } else { self.lemmas.get(&kept).collect() }
    }

    /// Checks that `position` <| `target`: either directly, or by a move of `o` to at most `target`.
    fn answer(
        &mut self,
        file: &mut Records,
        mut position: Vec<Board>,
        target: GameId,
    ) -> Result<(), Halt> {
        const ILLEGAL: &str = "replies with a move that is not legal";
        let mut relation = Relation::NotAtLeast;
        if let Some(index) = file.below(usize::MAX, ILLEGAL)?.checked_sub(1) {
            let boards = position.iter().enumerate();
            let mut moves =
                boards.flat_map(|(at, board)| board.swapped().moves().map(move |step| (at, step)));
            let (at, step) = moves.nth(index).ok_or(Halt::Fault(ILLEGAL))?;
            drop(moves);
            position[at] = position[at].swapped().after(step).swapped();
            relation = Relation::AtMost;
        }
        let holds = self.estimate(file, &position, relation, target)?;
        holds.then_some(()).ok_or(Halt::Fault("leaves a move without an answer"))
    }

    /// Whether a sum of games that is at least `position` stands in this relation to `target`. The
    /// file says which components count as their values; the others together need a lemma.
    fn estimate(
        &mut self,
        file: &mut Records,
        position: &[Board],
        relation: Relation,
        target: GameId,
    ) -> Result<bool, Halt> {
        let mut hint = file.number()?;
        let (by_weight, mut terms, mut rest) =
            (hint & 1 == 1, vec![self.games.negative(target)?], Vec::new());
        for component in components(position) {
            hint >>= 1;
            if hint & 1 == 1 { terms.push(self.value(component)?) } else { rest.push(component) }
        }
        for bound in self.bounds_of(rest) {
            let mut terms = [&terms[..], &[bound]].concat();
            // Weights add. A game that is at least 0 weighs at least 0, and one that weighs at
            // most -2 is less than 0.
            if by_weight {
                terms = self.games.map(&terms, Games::weight)?;
                if relation == Relation::AtMost {
                    terms.push(self.games.integer(2)?);
                }
            }
            let (a, b) = self.games.as_difference(&mut terms)?;
            if match relation {
                Relation::AtMost => self.games.at_most(a, b)?,
                Relation::NotAtLeast => !self.games.at_most(b, a)?,
            } {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The canonical form of a component, from the rules alone.
    fn value(&mut self, component: Board) -> Result<GameId, Halt> {
        let board = component.normal();
        if let Some(known) = self.values.get(&[board]).next() {
            return Ok(known);
        }
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for step in board.moves() {
            left.push(self.sum_of_values(board.after(step))?);
        }
        for step in board.swapped().moves() {
            right.push(self.sum_of_values(board.swapped().after(step).swapped())?);
        }
        let value = self.games.game(left, right)?;
        let negative = self.games.negative(value)?;
        let bytes = self.values.insert(&[board], value)
            + self.values.insert(&[board.swapped().normal()], negative);
        self.games.guard.step(bytes).map(|()| value)
    }

    fn sum_of_values(&mut self, board: Board) -> Result<GameId, Halt> {
        board.components().try_fold(ZERO, |sum, component| {
            let value = self.value(component)?;
            self.games.add(sum, value)
        })
    }
}

fn components(boards: &[Board]) -> impl Iterator<Item = Board> {
    boards.iter().flat_map(|board| board.components())
}

/// An equal sum of components: each in normal form, in order, and none beside its negative.
fn simplified(components: Vec<Board>) -> Vec<Board> {
    let mut kept: Vec<Board> = Vec::with_capacity(components.len());
    for component in components {
        let is_negative = |other: &Board| {
            other.stones() == component.stones() && *other == component.swapped().normal()
        };
        match kept.iter().position(is_negative) {
            Some(at) => _ = kept.swap_remove(at),
            None => kept.push(component.normal()),
        }
    }
    kept.sort_unstable();
    kept
}

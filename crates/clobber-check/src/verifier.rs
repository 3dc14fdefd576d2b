//! The rules of inference.
//!
//! A lemma says that P <= B, for a position P and a game B. By definition, that holds if
//! P^L <| B for each move of `x` in P, and P <| B^R for each Right option of B. Here G <| H means
//! that G is not at least H.
//!
//! A record may use only what the records before it say. So if each one passes, in whatever order
//! they are checked, then by induction all are true.

use crate::Halt;
use crate::board::{Board, Boards};
use crate::games::{GameId, Games, Options};
use crate::lemmas::Lemmas;
use crate::values::Values;

/// That `position` <= `bound`, and why.
pub(crate) struct Statement {
    /// Counted from 1.
    pub(crate) record: u32,
    pub(crate) position: Boards,
    pub(crate) bound: GameId,
    pub(crate) reason: Reason,
}

pub(crate) enum Reason {
    /// The Right options of a form of the bound; and a reply and a hint for each move of `x`, and
    /// then for each of those options.
    Answers(Options, Vec<[u128; 2]>),
    Split,
    /// An estimate with this hint.
    Claim(u128),
}

/// How a position is to be shown to stand to a game.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    AtMost,
    NotAtLeast,
}

/// The check of one statement.
pub(crate) struct Verifier<'a, 'b> {
    pub(crate) statement: &'a Statement,
    pub(crate) games: &'a mut Games<'b>,
    pub(crate) values: &'a Values,
    pub(crate) lemmas: &'a Lemmas,
}

fn require(holds: bool, fault: &'static str) -> Result<(), Halt> {
    holds.then_some(()).ok_or(Halt::Fault(fault))
}

impl Verifier<'_, '_> {
    pub(crate) fn verify(&mut self) -> Result<(), Halt> {
        let Statement { position, bound, reason, .. } = self.statement;
        match reason {
            Reason::Answers(right, answers) => self.by_definition(right, answers),
            Reason::Split => {
                require(self.by_parts()?, "does not follow from lemmas about its parts")
            }
            Reason::Claim(hint) => require(
                self.estimate(position, *hint, Relation::AtMost, *bound)?,
                "does not prove the claim",
            ),
        }
    }

    fn by_definition(&mut self, right: &[GameId], answers: &[[u128; 2]]) -> Result<(), Halt> {
        let (Statement { position, bound, .. }, mut answers) = (self.statement, answers.iter());
        let mut next = || answers.next().copied().ok_or(Halt::Fault("has too few answers"));
        for (at, &board) in position.iter().enumerate() {
            for step in self.values.rules.moves(board) {
                let mut after = Boards::from_slice(position);
                after[at] = board.after(step);
                self.answer(after, *bound, next()?)?;
            }
        }
        right.iter().try_for_each(|&option| self.answer(position.clone(), option, next()?))
    }

    /// If the first board is at most A, and the others together are at most B, then all are at
    /// most A + B.
    fn by_parts(&mut self) -> Result<bool, Halt> {
        let Statement { position, bound, record, .. } = self.statement;
        let (first, others) = position.split_at(position.len().min(1));
        let [firsts, others] = [first, others]
            .map(|boards| self.lemmas.bounds(self.values.rules.components(boards), *record));
        for (&a, &b) in firsts.iter().flat_map(|a| others.iter().map(move |b| (a, b))) {
            let sum = self.games.add(a, b)?;
            if self.games.at_most(sum, *bound)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Checks that `position` <| `target`: either directly, or by a move of `o` to at most `target`.
    fn answer(
        &mut self,
        mut position: Boards,
        target: GameId,
        [reply, hint]: [u128; 2],
    ) -> Result<(), Halt> {
        let (rules, mut relation) = (self.values.rules, Relation::NotAtLeast);
        if let Some(index) = reply.checked_sub(1) {
            let moves = |at: usize| rules.moves(position[at].swapped()).map(move |step| (at, step));
            let found =
                (0..position.len()).flat_map(moves).nth(index.try_into().unwrap_or(usize::MAX));
            let (at, step) = found.ok_or(Halt::Fault("replies with a move that is not legal"))?;
            (position[at], relation) = (position[at].after(step), Relation::AtMost);
        }
        require(
            self.estimate(&position, hint, relation, target)?,
            "leaves a move without an answer",
        )
    }

    /// Whether a sum of games that is at least `position` stands in this relation to `target`. The
    /// hint says which components count as their values; the others together need a lemma.
    fn estimate(
        &mut self,
        position: &[Board],
        mut hint: u128,
        relation: Relation,
        target: GameId,
    ) -> Result<bool, Halt> {
        let (games, rules, by_weight) = (&mut *self.games, self.values.rules, hint & 1 == 1);
        require(
            !(by_weight && rules.is_cannibal),
            "uses atomic weights, but its games need not be all-small",
        )?;
        games.guard.step(0)?;
        let (mut terms, mut rest) =
            (Options::from_slice(&[games.negative(target)?]), Boards::new());
        for component in rules.components(position) {
            hint >>= 1;
            if hint & 1 == 1 {
                terms.push(self.values.of(component, games)?)
            } else {
                rest.push(component)
            }
        }
        for bound in self.lemmas.bounds(rest, self.statement.record) {
            let mut terms = Options::from_slice(&terms);
            terms.push(bound);
            // Weights add. A game that is at least 0 weighs at least 0, and one that weighs at
            // most -2 is less than 0.
            if by_weight {
                terms = games.map(&terms, Games::weight)?;
                if relation == Relation::AtMost {
                    terms.push(games.integer(2)?);
                }
            }
            let (a, b) = games.as_difference(&mut terms)?;
            if match relation {
                Relation::AtMost => games.at_most(a, b)?,
                Relation::NotAtLeast => !games.at_most(b, a)?,
            } {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

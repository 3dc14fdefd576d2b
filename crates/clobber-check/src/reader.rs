//! Turning the records of a file into statements, in order.

use crate::Halt;
use crate::board::{Board, Boards, MAX_STONES};
use crate::claim::Lost;
use crate::file::Records;
use crate::games::{GameId, Games, Options};
use crate::lemmas::Lemmas;
use crate::rules::Rules;
use crate::verifier::{Reason, Statement};

const MAX_OPTIONS: usize = 1 << 16;

/// A game from the file.
struct Bound {
    value: GameId,
    /// Its Right options as they were listed.
    right: Options,
    birthday: u32,
}

pub(crate) struct Reader<'a, 'b> {
    file: &'a mut Records<'b>,
    rules: Rules,
    /// The claims that the file has still to prove.
    goals: &'a [Lost],
    lemmas: &'a Lemmas,
    bounds: Vec<Bound>,
    /// The records that have been begun.
    pub(crate) record: u32,
    /// About what its games and lemmas take.
    pub(crate) bytes: usize,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub(crate) fn new(
        file: &'a mut Records<'b>,
        rules: Rules,
        goals: &'a [Lost],
        lemmas: &'a Lemmas,
    ) -> Self {
        Reader { file, rules, goals, lemmas, bounds: Vec::new(), record: 0, bytes: 0 }
    }

    /// The next statement; `None` only once there has been one for every claim.
    pub(crate) fn next(&mut self, games: &mut Games) -> Result<Option<Statement>, Halt> {
        loop {
            self.record = self.record.checked_add(1).ok_or(Halt::Memory)?;
            let Some(((position, bound), later)) = self.goals.split_first() else {
                let is_over = self.file.is_at_end();
                return is_over.then_some(None).ok_or(Halt::Fault("comes after the last claim"));
            };
            match self
                .file
                .below(if self.file.version > 1 { 4 } else { 3 }, "is of no known kind")?
            {
                0 => self.bound(games)?,
                kind @ (1 | 3) => return self.lemma(kind == 3, games).map(Some),
                _ => {
                    let (position, reason) = (position.clone(), Reason::Claim(self.file.number()?));
                    self.goals = later;
                    return Ok(Some(Statement {
                        record: self.record,
                        position,
                        bound: *bound,
                        reason,
                    }));
                }
            }
        }
    }

    fn keep(&mut self, bytes: usize, games: &mut Games) -> Result<(), Halt> {
        games.guard.step(bytes).map(|()| self.bytes += bytes)
    }

    fn earlier_bound(&mut self) -> Result<&Bound, Halt> {
        let index =
            self.file.below(self.bounds.len(), "names a game that does not come before it")?;
        Ok(&self.bounds[index])
    }

    /// Reads a game. Where weights may be used, it must be all-small, as every position then is.
    fn bound(&mut self, games: &mut Games) -> Result<(), Halt> {
        let (mut sides, mut birthday) = ([Options::new(), Options::new()], 0);
        for side in &mut sides {
            for _ in 0..self.file.below(MAX_OPTIONS, "has too many options")? {
                let option = self.earlier_bound()?;
                birthday = birthday.max(option.birthday + 1);
                side.push(option.value);
            }
        }
        let [left, right] = sides;
        if left.is_empty() != right.is_empty() && !self.rules.is_cannibal || birthday > MAX_STONES {
            return Err(Halt::Fault("is a game that is not all-small, or is too deep"));
        }
        self.keep(64 + 8 * right.len(), games)?;
        self.bounds.push(Bound { value: games.game(left, right.clone())?, right, birthday });
        Ok(())
    }

    fn lemma(&mut self, is_split: bool, games: &mut Games) -> Result<Statement, Halt> {
        const BAD_BOARD: &str = "has a malformed board, or too many stones";
        let (file, mut position, mut stones) = (&mut *self.file, Boards::new(), 0);
        for _ in 0..file.below(128, BAD_BOARD)? {
            let (rows, columns) = (file.below(128, BAD_BOARD)?, file.below(128, BAD_BOARD)?);
            let board = Board::new(rows, columns, file.number()?, file.number()?);
            stones += board.map_or(0, Board::stones);
            position.push(board.filter(|_| stones <= MAX_STONES).ok_or(Halt::Fault(BAD_BOARD))?);
        }
        let (bound, right) =
            self.earlier_bound().map(|bound| (bound.value, bound.right.clone()))?;
        let reason = if is_split {
            Reason::Split
        } else {
            let moves: usize = position.iter().map(|&board| self.rules.moves(board).count()).sum();
            let mut answers = vec![[0; 2]; moves + right.len()];
            for number in answers.as_flattened_mut() {
                *number = self.file.number()?;
            }
            Reason::Answers(right, answers)
        };
        self.keep(self.lemmas.insert(&position, bound, self.record), games)?;
        Ok(Statement { record: self.record, position, bound, reason })
    }
}

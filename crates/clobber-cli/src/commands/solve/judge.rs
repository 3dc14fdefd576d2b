//! Solving one entry after another.

use std::time::Instant;

use clobber_solver::{ScoreSearch, Search, Solver};
use clobber_values::{Limits, Notation, Play, Player, Stop, Store, Sum};

use super::keepsakes::{self, Keepsakes};
use super::{Solved, Turn};
use crate::args::{Ordering, players};
use crate::commands::{is_crowded, seconds_since};
use crate::failure::Failure;
use crate::schedule::Shared;
use crate::variant::{Game, Variant};

/// Which moves a report names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moves {
    /// Only those that come with a score.
    None,
    One,
    All,
}

/// What is asked of each position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub(crate) variant: Variant,
    pub(crate) first: Option<Player>,
    pub(crate) moves: Moves,
    pub(crate) notation: Notation,
    pub(crate) ordering: Ordering,
}

/// Solves one entry after another, and keeps what it learns while there is room.
pub(crate) struct Judge {
    question: Question,
    solver: Solver,
    limits: Limits,
}

impl Question {
    fn solver(&self) -> Solver {
        let mut solver = Solver::new(self.variant.movement());
        self.ordering.apply(&mut solver);
        solver
    }

    /// Each player who is asked about, with their place in the report.
    fn turns(self, report: &mut Solved) -> impl Iterator<Item = (Player, &mut Option<Turn>)> {
        let turns = Player::BOTH.into_iter().zip([&mut report.x_first, &mut report.o_first]);
        turns.filter(move |turn| self.first.is_none_or(|first| first == turn.0))
    }
}

impl Shared for Judge {
    fn share(&mut self) -> Judge {
        self.make_room();
        Judge { question: self.question, solver: self.solver.share(), limits: self.limits.clone() }
    }
}

impl Judge {
    pub(crate) fn new(question: Question) -> Judge {
        Judge { question, solver: question.solver(), limits: Limits::new() }
    }

    /// The store for the next entry.
    pub(crate) fn prepare(&mut self, limits: Limits) -> &mut Store {
        self.make_room();
        self.solver.set_limits(limits.clone());
        self.limits = limits;
        self.solver.store()
    }

    fn make_room(&mut self) {
        if is_crowded(self.solver.store()) {
            self.solver = self.question.solver();
            self.solver.set_limits(self.limits.clone());
        }
    }

    pub(crate) fn judge(
        &mut self,
        game: &Game,
        keepsakes: Keepsakes,
        report: &mut Solved,
    ) -> Result<(), Failure> {
        let start = Instant::now();
        let finished = self.search(game, keepsakes, report);
        report.conclude();
        // Writing a proof has its own time.
        let proof = report.proof.iter().flatten().map(|proof| proof.seconds).sum::<f64>();
        report.seconds = ((seconds_since(start) - proof) * 1e6).round() / 1e6;
        finished
    }

    fn search(
        &mut self,
        game: &Game,
        mut keepsakes: Keepsakes,
        report: &mut Solved,
    ) -> Result<(), Failure> {
        let limits = self.limits.clone();
        report.position = Some(game.format(self.solver.store(), self.question.notation)?);
        let sum = game.sum();
        if let Some(file) = keepsakes.proof {
            let mut prover =
                self.solver.prover(&sum).map_err(|error| keepsakes::failure(error, file))?;
            report.proof = Some(None);
            self.winners_keeping(prover.search(), &sum, &mut keepsakes, report)?;
            return keepsakes::write_proof(
                &mut prover,
                &players(self.question.first),
                file,
                report,
            );
        }
        match self.question.variant {
            Variant::LastMove(rules) => {
                report.nim_value = rules.is_impartial().then_some(None);
                let mut search = self.solver.search(&sum)?;
                self.winners_keeping(&mut search, &sum, &mut keepsakes, report)
            }
            Variant::Margin(reach) => {
                let refusal = || {
                    Failure::bad(
                        "--margin takes positions only: equal values can have different margins",
                    )
                };
                let search = ScoreSearch::margin(&sum, reach, limits)?.ok_or_else(refusal)?;
                self.scores(search, &sum, keepsakes, report, |best| {
                    (
                        Turn {
                            wins: Some(best.wins),
                            margin: Some(best.margin),
                            ..Turn::default()
                        },
                        best.first_move,
                    )
                })
            }
            Variant::SanJego(rules) => {
                let search = game.score_search(rules, limits)?;
                self.scores(search, &sum, keepsakes, report, |best| {
                    (Turn::of_score(best.score), best.first_move)
                })
            }
        }
    }

    fn winners_keeping(
        &mut self,
        search: &mut Search,
        sum: &Sum,
        keepsakes: &mut Keepsakes,
        report: &mut Solved,
    ) -> Result<(), Failure> {
        keepsakes.resume(search.resumable(), report)?;
        let finished = self.winners(search, sum, report);
        report.nodes = search.nodes();
        keepsakes.save(search.resumable(), finished)
    }

    /// Who wins comes first, so that a limit costs only the moves.
    fn winners(&mut self, search: &mut Search, sum: &Sum, report: &mut Solved) -> Result<(), Stop> {
        let moves = self.question.moves;
        if report.nim_value.is_some() {
            (report.nim_value, report.outcome) =
                (Some(search.nim_value()?), Some(search.outcome()?));
        }
        for (player, turn) in self.question.turns(report) {
            let winning_moves = (moves == Moves::All).then_some(None);
            let turn = turn.insert(Turn {
                wins: Some(search.wins(player)?),
                winning_moves,
                ..Turn::default()
            });
            if moves != Moves::None {
                turn.play = self.texts(sum, search.winning_move(player)?)?.pop();
            }
        }
        for (player, turn) in self.question.turns(report) {
            if let (Some(turn), Moves::All) = (turn, moves) {
                turn.winning_moves = Some(Some(self.texts(sum, search.winning_moves(player)?)?));
            }
        }
        Ok(())
    }

    fn scores<T>(
        &mut self,
        mut search: ScoreSearch<T>,
        sum: &Sum,
        mut keepsakes: Keepsakes,
        report: &mut Solved,
        read: impl Fn(T) -> (Turn, Option<Play>),
    ) -> Result<(), Failure> {
        keepsakes.resume(search.resumable(), report)?;
        let finished = self.question.turns(report).try_for_each(|(player, turn)| {
            let (found, play) = read(search.best(player)?);
            let turn = turn.insert(Turn { play: self.texts(sum, play)?.pop(), ..found });
            if self.question.moves == Moves::All {
                turn.winning_moves = Some(None);
                turn.winning_moves = Some(Some(self.texts(sum, search.winning_moves(player)?)?));
            }
            Ok(())
        });
        report.nodes = search.nodes();
        keepsakes.save(search.resumable(), finished)
    }

    fn texts(
        &mut self,
        sum: &Sum,
        plays: impl IntoIterator<Item = Play>,
    ) -> Result<Vec<String>, Stop> {
        plays
            .into_iter()
            .map(|play| play.format(sum, self.solver.store(), self.question.notation))
            .collect()
    }
}

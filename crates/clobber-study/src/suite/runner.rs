//! Answering a case, and comparing the answer with its claim.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use clobber_rules::Square;
use clobber_solver::{Search, Solver};
use clobber_values::{Limits, Play, Player, ReadError, Rules, Step, Stop, Sum, Term, Valuer};

use super::{Case, Game, Question};

/// How a case came out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Its claim is right. This and the next two hold what was found, as a command.
    Passed(String),
    /// Its claim is wrong.
    Failed(String),
    /// It claims nothing.
    Solved(String),
    /// It was not run, for this reason.
    Skipped(String),
}

/// Runs cases, and keeps what it learns while the rules stay the same and there is room.
pub struct Runner {
    prepare: Arc<dyn Fn(&mut Solver) + Send + Sync>,
    solver: Option<(Rules, Solver)>,
}

/// The rules of a sum's boards, each once, those with the most stones first.
fn rule_sets(games: &[Game]) -> Vec<Rules> {
    let mut found: Vec<(Rules, usize)> = Vec::new();
    for game in games {
        let Game::Board { position, rules, .. } = game else { continue };
        match found.iter_mut().find(|known| known.0 == *rules) {
            Some(known) => known.1 += position.stones().count(),
            None => found.push((*rules, position.stones().count())),
        }
    }
    found.sort_by_key(|known| Reverse(known.1));
    found.into_iter().map(|known| known.0).collect()
}

/// A move as MCGS names it: rank 1 is the top row, and a strip's squares are numbered from 1.
fn name(play: &Play, games: &[Game]) -> Option<String> {
    let (Game::Board { position, is_strip, .. }, Step::Grid(step)) =
        (&games[play.term], &play.step)
    else {
        return None;
    };
    let square = |square: Square| match is_strip {
        true => (square.file() + 1).to_string(),
        false => Square::new(square.file(), position.rows() - 1 - square.rank()).to_string(),
    };
    let index = if games.len() > 1 { format!("{}:", play.term) } else { String::new() };
    Some(format!("{index}{}-{}", square(step.from()), square(step.to())))
}

fn verdict<T: PartialEq>(found: T, expected: Option<T>, text: String) -> Verdict {
    match expected {
        None => Verdict::Solved(text),
        Some(expected) if expected == found => Verdict::Passed(text),
        Some(_) => Verdict::Failed(text),
    }
}

impl Runner {
    /// `prepare` is given each new solver.
    pub fn new(prepare: impl Fn(&mut Solver) + Send + Sync + 'static) -> Runner {
        Runner { prepare: Arc::new(prepare), solver: None }
    }

    /// The same for another thread.
    #[must_use]
    pub fn share(&self) -> Runner {
        Runner {
            prepare: Arc::clone(&self.prepare),
            solver: self.solver.as_ref().map(|(rules, solver)| (*rules, solver.share())),
        }
    }

    /// Runs one case.
    pub fn run(
        &mut self,
        Case { games, question, .. }: &Case,
        limits: Limits,
    ) -> Result<Verdict, Stop> {
        if let Some(Game::Other(title)) = games.iter().find(|game| matches!(game, Game::Other(_))) {
            return Ok(Verdict::Skipped(format!("{title} is another game")));
        }
        let rule_sets = rule_sets(games);
        Ok(match *question {
            Question::Wins(first, expected) => {
                let wins = self
                    .search(games, rule_sets.first().copied().unwrap_or(Rules::CLOBBER), &limits)?
                    .wins(first)?;
                let letter = if first == Player::Left { 'B' } else { 'W' };
                verdict(wins, expected, format!("{letter} {}", if wins { "win" } else { "loss" }))
            }
            Question::NimValue(expected) => {
                let rules = rule_sets.first().copied().unwrap_or(Rules::CLOBBER.impartial());
                let heap = self
                    .search(games, rules, &limits)?
                    .nim_value()?
                    .expect("each game is impartial");
                verdict(heap, expected, format!("N {heap}"))
            }
            Question::WinningMoves(..)
                if games.iter().any(|game| matches!(game, Game::Value { .. })) =>
            {
                Verdict::Skipped(
                    "the moves in a number, a nimber or a switch belong to another game".into(),
                )
            }
            Question::WinningMoves(letter, ref expected) => {
                let (first, mut names) =
                    (if letter == 'W' { Player::Right } else { Player::Left }, BTreeSet::new());
                for rules in rule_sets {
                    let moves = self.search(games, rules, &limits)?.winning_moves(first)?;
                    names.extend(moves.iter().filter_map(|play| name(play, games)));
                }
                let list = if names.is_empty() {
                    "None".into()
                } else {
                    Vec::from_iter(names.iter().cloned()).join(" ")
                };
                verdict(&names, expected.as_ref(), format!("winning moves {letter} {list}"))
            }
            Question::Thermograph => Verdict::Skipped("thermographs are not compared".into()),
        })
    }

    /// A search under these rules. Boards under other rules stand in it as their values.
    fn search(&mut self, games: &[Game], rules: Rules, limits: &Limits) -> Result<Search, Stop> {
        self.solver.take_if(|(known, solver)| {
            *known != rules || solver.store().memory_used() > limits.memory() / 8
        });
        let (_, solver) = self.solver.get_or_insert_with(|| (rules, Solver::new(rules)));
        (self.prepare)(solver);
        solver.set_limits(limits.clone());
        let term = |game: &Game| match game {
            Game::Board { position, rules: own, .. } if *own == rules => {
                Ok(Term::Grid(position.clone()))
            }
            Game::Board { position, rules, .. } => {
                Valuer::with_store(*rules, solver.store().share()).value(position).map(Term::Value)
            }
            Game::Value { text, .. } => {
                solver.store().parse(text).map(Term::Value).map_err(|error| match error {
                    ReadError::Stopped(stop) => stop,
                    _ => Stop::TooLarge,
                })
            }
            Game::Other(_) => unreachable!("such a case is skipped"),
        };
        let sum: Sum = games.iter().map(term).collect::<Result<_, _>>()?;
        solver.search(sum)
    }
}

//! Lists of moves as users type them: `c2c3 b4b3`, `a-b` on a graph, `1:c2c3` or `2:->*` in a sum.

use clobber_rules::internal::{Goal, goal};
use clobber_rules::{GraphPosition, Move, Player, RuleSet, Square};
use clobber_solver::internal::AnyPosition;
use clobber_values::{Play, Step, Store, Sum, Term};

use super::brief;
use crate::{Error, ErrorKind, Result};

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';')
}

/// The text up to the first gap that is outside all brackets.
fn first_word(text: &str) -> &str {
    let mut depth = 0;
    let end = text.find(|symbol| {
        depth += i64::from(matches!(symbol, '{' | '(')) - i64::from(matches!(symbol, '}' | ')'));
        depth <= 0 && is_gap(symbol)
    });
    &text[..end.unwrap_or(text.len())]
}

/// The moves that follow a flag, read one at a time, since each names things in its own position.
pub(crate) struct MoveList<'a> {
    flag: &'static str,
    rest: &'a str,
    /// The number and the text of the last move.
    number: usize,
    word: &'a str,
}

impl<'a> MoveList<'a> {
    pub(crate) fn new(flag: &'static str, text: &'a str) -> MoveList<'a> {
        MoveList { flag, rest: text, number: 0, word: "" }
    }

    fn fault(&self, reason: impl std::fmt::Display) -> Error {
        let (flag, number, word) = (self.flag, self.number, brief(self.word));
        Error::invalid(format!("{flag}, move {number}, {word:?}: {reason}"))
    }

    /// The next move. Its squares or vertices exist, but it need not be legal.
    pub(crate) fn next(&mut self, sum: &Sum, store: &mut Store) -> Result<Option<Play>> {
        // Moves may be numbered, as in `1. c2c3`.
        let start = self.rest.trim_start_matches(is_gap);
        let unnumbered = start.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('.');
        let is_number = |after: &&str| !after.starts_with(|c: char| c.is_ascii_digit());
        let start = unnumbered.filter(is_number).unwrap_or(start).trim_start_matches(is_gap);
        if start.is_empty() {
            return Ok(None);
        }
        (self.number, self.word) = (self.number + 1, first_word(start));
        let indexed = self
            .word
            .split_once(':')
            .and_then(|(index, _)| Some((index.parse::<usize>().ok()?, &start[index.len() + 1..])));
        let (term, text) = match (indexed, sum.terms().len()) {
            (Some((term, text)), count) if term < count => (term, text),
            (Some(_), count) => {
                return Err(self.fault(format!("the terms are numbered 0 to {}", count - 1)));
            }
            (None, 1) => (0, start),
            (None, _) => {
                return Err(
                    self.fault("in a sum, a move starts with its term's index, as in 0:c2c3")
                );
            }
        };
        let word = first_word(text);
        let (step, length) = match &sum.terms()[term] {
            Term::Grid(grid) => {
                let step: Move =
                    word.parse().map_err(|_| self.fault("name two squares, as in c2c3"))?;
                let is_off = |at: &Square| at.file() >= grid.columns() || at.rank() >= grid.rows();
                if let Some(square) = [step.from(), step.to()].into_iter().find(is_off) {
                    return Err(self.fault(format!("{square} is off the board")));
                }
                (Step::Grid(step), word.len())
            }
            Term::Graph(graph) => vertices(graph, text)
                .ok_or_else(|| self.fault("name two of the graph's vertices, as FROM-TO"))?,
            _ => {
                let option = word.strip_prefix("->");
                let option =
                    option.ok_or_else(|| self.fault("name an option of the value, as in ->*"))?;
                let option = store.parse(option).map_err(|error| match Error::from(error) {
                    error if error.kind() == ErrorKind::Invalid => self.fault(error),
                    stopped => stopped,
                })?;
                (Step::Value(option), word.len())
            }
        };
        self.rest = &text[length..];
        self.word = &start[..start.len() - self.rest.len()];
        match step {
            Step::Grid(step) if step.from() == step.to() => {
                Err(self.fault("name two different squares"))
            }
            Step::Graph { from, to } if from == to => {
                Err(self.fault("name two different vertices"))
            }
            step => Ok(Some(Play::new(term, step))),
        }
    }

    /// Makes the next move, for whichever player has it. Gives it with that player.
    pub(crate) fn play_next(
        &mut self,
        position: &mut AnyPosition,
        rules: RuleSet,
        store: &mut Store,
    ) -> Result<Option<(Player, Play)>> {
        let sum = position.sum();
        let Some(play) = self.next(&sum, store)? else { return Ok(None) };
        store.limits().check()?;
        let [from, to] = ends(&sum, &play).unwrap_or_default();
        let movers = from.1.into_iter().chain(Player::BOTH);
        let mut after =
            movers.filter_map(|who| Some((who, sum.play(who, &play, rules.movement(), store)?)));
        let Some((player, after)) = after.next() else {
            return Err(self.fault(match (from, to) {
                _ if matches!(play.step, Step::Value(_)) => "the value has no such option".into(),
                ((name, None), _) | (_, (name, None)) => format!("{} is empty", brief(&name)),
                ((_, own), (_, other)) if own == other && !rules.movement().is_cannibal() => {
                    "a stone cannot capture its own colour".into()
                }
                ((from, _), (to, _)) => format!("{} does not reach {}", brief(&from), brief(&to)),
            }));
        };
        *position = match (goal(rules), &*position, &play.step) {
            (Goal::TallestTower(rules), AnyPosition::Towers(towers), &Step::Grid(step)) => {
                if towers.height(step.from()) + towers.height(step.to()) > u16::MAX.into() {
                    return Err(self.fault(format!("a tower is at most {} high", u16::MAX)));
                }
                AnyPosition::Towers(towers.play(player, step, rules)?)
            }
            (Goal::TallestTower(_), ..) => {
                return Err(
                    self.fault("in San Jego, a graph cannot hold the tower that this makes")
                );
            }
            (Goal::LastMove(_) | Goal::Margin(_) | Goal::Misere(_) | Goal::FewestStones(_), ..) => {
                AnyPosition::Sum(after)
            }
        };
        Ok(Some((player, play)))
    }
}

/// The two vertices with which `text` starts, and the length of their names with the hyphen between.
/// A name may itself hold gaps and hyphens.
fn vertices(graph: &GraphPosition, text: &str) -> Option<(Step, usize)> {
    let starting = |text| {
        (0..graph.vertices())
            .filter_map(move |at| Some((at, str::strip_prefix(text, graph.name(at))?)))
    };
    let from = starting(text).filter_map(|(from, rest)| Some((from, rest.strip_prefix('-')?)));
    let both = from.flat_map(|(from, rest)| starting(rest).map(move |(to, rest)| (from, to, rest)));
    let whole = both.filter(|(.., rest)| rest.chars().next().is_none_or(is_gap));
    whole
        .map(|(from, to, rest)| (Step::Graph { from, to }, text.len() - rest.len()))
        .max_by_key(|one| one.1)
}

/// The name and the stone of each end of a capture.
pub(crate) fn ends(sum: &Sum, play: &Play) -> Option<[(String, Option<Player>); 2]> {
    match (&sum.terms()[play.term], &play.step) {
        (Term::Grid(grid), Step::Grid(step)) => {
            Some([step.from(), step.to()].map(|at| (at.to_string(), grid.stone(at))))
        }
        (Term::Graph(graph), &Step::Graph { from, to }) => {
            Some([from, to].map(|at| (graph.name(at).into(), graph.stone(at))))
        }
        _ => None,
    }
}

//! A position to step through, with answers that come as they are found. The explorer is built on
//! it.
//!
//! ```
//! use clobber::analysis::Analysis;
//! use clobber::{Player, Session};
//!
//! let mut analysis = Analysis::new(Session::default(), "xoxo", Player::Left)?;
//! analysis.play("a1b1")?;
//! assert_eq!((analysis.position()?, analysis.mover()), (".xxo".into(), Player::Right));
//! assert_eq!(analysis.moves()?[0].name, "d1c1");
//! # Ok::<(), clobber::Error>(())
//! ```

use clobber_draw::internal::places;
use clobber_rules::internal::{Goal, goal};
use clobber_rules::{GraphPosition, Position, Towers};
use clobber_solver::internal::{AnyPosition, any_search};
use clobber_study::internal::{Inquiry, Known, Want, Wanted, components_of};
use clobber_values::internal::sites;
use clobber_values::{Notation, Outcome, Play, Player, Step, Sum, Term as RawTerm};

use crate::draw::DrawOptions;
use crate::error::IntoError;
use crate::input::brief;
use crate::play::Game;
use crate::session::Work;
use crate::{Component, Error, Input, Result, Session, Turn, Valuation, Value};

/// The most squares and vertices.
const MAX_CELLS: usize = 1024;

/// A quick look does not try to value a component with more stones.
const MAX_STONES_VALUED: usize = 32;

/// A starting position and the moves that have been played on it. Each of its questions has the
/// session's limits.
#[derive(Debug)]
pub struct Analysis {
    session: Session,
    start: String,
    now: AnyPosition,
    mover: Player,
    /// How many moves have been played, and the last.
    played: usize,
    last: Option<LegalMove>,
    game: Option<Game>,
}

/// One term of the sum, for display.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Term {
    /// Stones on a grid.
    Board(Position),
    /// Stones with heights.
    Towers(Towers),
    /// Stones on a graph, and where to draw each vertex.
    Graph(GraphPosition, Vec<[f64; 2]>),
    /// A value.
    Value(Value),
}

/// A move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LegalMove {
    /// Its name, such as `c2c3`.
    pub name: String,
    /// The term in which it is made.
    pub term: usize,
    /// The sites that it joins, which are squares in reading order or vertices; `None` in a value.
    pub sites: Option<[usize; 2]>,
    play: Play,
}

/// Something that has just been found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// The outcome, value and weight of the component with this index, as far as they are known. A
    /// later one knows more.
    Component(usize, Valuation),
    /// The same for the whole position.
    Whole(Valuation),
    /// What happens to the mover.
    Verdict(Turn),
    /// Whether the move with this index wins.
    Move(usize, bool),
    /// The outcome class.
    Outcome(Outcome),
}

impl Analysis {
    /// Starts from a position of at most 1024 squares.
    pub fn new(mut session: Session, input: impl Into<Input>, first: Player) -> Result<Analysis> {
        let input = input.into();
        session.begin(Work::Values);
        let now = session.parse(&input).map_err(|error| input.locate(error))?;
        let cells = |term: &RawTerm| match term {
            RawTerm::Grid(grid) => grid.rows() * grid.columns(),
            RawTerm::Graph(graph) => graph.vertices().max(graph.edges().count() / 8),
            _ => 8,
        };
        if now.sum().terms().iter().map(cells).sum::<usize>() > MAX_CELLS {
            return Err(Error::invalid(format!(
                "the page shows at most {MAX_CELLS} squares; use the command line"
            )));
        }
        let game = match (now.board(), goal(session.rules())) {
            (None, Goal::LastMove(_) | Goal::Margin(_)) => None,
            (Some(_), _) | (None, Goal::TallestTower(_)) => Some(session.game_from(&now, first)?),
        };
        let (start, mover) = (session.format(&now)?, game.as_ref().map_or(first, Game::mover));
        Ok(Analysis { session, start, now, mover, played: 0, last: None, game })
    }

    /// Starts a question. The store is kept, since the position may hold values in it.
    fn begin(&mut self) -> Sum {
        let limits = self.session.limits();
        self.session.cache().workbench.set_limits(limits);
        self.now.sum()
    }

    /// The rules.
    pub fn rules(&self) -> crate::RuleSet {
        self.session.rules()
    }

    /// The text of the position before the moves.
    pub fn start(&self) -> &str {
        &self.start
    }

    /// The text of the position after them.
    pub fn position(&mut self) -> Result<String> {
        self.begin();
        self.session.format(&self.now)
    }

    /// The player whose turn it is.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The last move.
    pub fn last_move(&self) -> Option<&LegalMove> {
        self.last.as_ref()
    }

    /// The same as a game for the engine, if it is on one board.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// The terms of the position.
    pub fn terms(&mut self) -> Result<Vec<Term>> {
        if let AnyPosition::Towers(towers) = &self.now {
            return Ok(vec![Term::Towers(towers.clone())]);
        }
        let sum = self.begin();
        let term = |term: &RawTerm| match term {
            RawTerm::Grid(grid) => Ok(Term::Board(grid.clone())),
            RawTerm::Graph(graph) => Ok(Term::Graph(graph.clone(), places(graph))),
            &RawTerm::Value(value) => Ok(Term::Value(self.session.cache().value(value)?)),
            _ => Err(Error::invalid("this kind of term cannot be shown")),
        };
        sum.terms().iter().map(term).collect()
    }

    /// The independent parts in which someone can move, without their values.
    pub fn components(&mut self) -> Result<Vec<Component>> {
        let parts = components_of(&self.begin(), self.session.rules().movement());
        parts.iter().map(|part| Ok(Component::new(part, self.session.cache())?)).collect()
    }

    /// The mover's moves.
    pub fn moves(&mut self) -> Result<Vec<LegalMove>> {
        let (sum, rules) = (self.begin(), self.session.rules().movement());
        let store = self.session.cache().store();
        store.limits().check()?;
        let plays = sum.moves(self.mover, rules, store)?.into_iter();
        let named = |play: Play| {
            let name = play.format(&sum, store, Notation::Standard)?;
            Ok(LegalMove { name, term: play.term, sites: sites(&sum, &play), play })
        };
        plays.map(named).collect()
    }

    /// Makes the mover's move that has this name.
    pub fn play(&mut self, name: &str) -> Result<()> {
        let number = self.played + 1;
        let illegal =
            || Error::invalid(format!("move {number}, {:?}, cannot be played", brief(name)));
        let chosen = self.moves()?.into_iter().find(|one| one.name == name).ok_or_else(illegal)?;
        (self.now, self.mover) = match (&mut self.game, &chosen.play.step, &self.now) {
            (Some(game), &Step::Grid(step), now) => {
                game.play(step)?;
                let now = match now {
                    AnyPosition::Towers(_) => AnyPosition::Towers(game.towers().clone()),
                    AnyPosition::Sum(_) => AnyPosition::Sum(game.position().into()),
                };
                (now, game.mover())
            }
            (.., now) => {
                let rules = self.session.rules().movement();
                let after =
                    now.sum().play(self.mover, &chosen.play, rules, self.session.cache().store());
                (AnyPosition::Sum(after.ok_or_else(illegal)?), self.mover.opponent())
            }
        };
        (self.played, self.last) = (number, Some(chosen));
        Ok(())
    }

    /// Values and weighs the components, the smallest first, and then their sum. What would take
    /// more than about a second is left unknown unless `is_thorough`.
    pub fn values(&mut self, is_thorough: bool, mut tell: impl FnMut(Finding)) -> Result<()> {
        let (sum, rules) = (self.begin(), self.session.rules().normal_play()?);
        let (sizes, cache) = (components_of(&sum, rules), self.session.cache());
        cache.workbench.set_insisting_on_values(false);
        let mut inquiry = Inquiry::new(&sum, rules);
        let mut order: Vec<usize> = (0..sizes.len()).collect();
        order.sort_by_key(|&index| sizes[index].sites.len());
        // What is quick is told first: the weights, and only then the forms.
        let rounds = [
            Wanted { weight: Want::IfCheap, ..Wanted::NOTHING },
            Wanted::CHEAP,
            Wanted { weight: Want::Yes, ..Wanted::NOTHING },
            Wanted { weight: Want::Yes, ..Wanted::VALUE },
        ];
        let is_quick = sizes.iter().all(|part| part.sites.len() <= MAX_STONES_VALUED);
        let count = if is_thorough { rounds.len() } else { 1 + usize::from(is_quick) };
        for wanted in rounds.into_iter().take(count) {
            let found = inquiry.find(&mut cache.workbench, Wanted { parts: true, ..wanted });
            cache.report_after(found, |cache| {
                let mut valuation = |known: &Known| {
                    let mut valuation = Valuation::default();
                    valuation.learn(known, cache).map(|()| valuation)
                };
                let parts = Vec::from_iter(inquiry.parts());
                for &index in &order {
                    tell(Finding::Component(index, valuation(parts[index].1)?));
                }
                let whole = valuation(inquiry.whole())?;
                // The total weight is told by itself, and then the value.
                if whole.value.is_some() {
                    let atomic_weight = whole.atomic_weight.clone();
                    tell(Finding::Whole(Valuation { atomic_weight, ..Valuation::default() }));
                }
                tell(Finding::Whole(whole));
                Ok(())
            })?;
            if inquiry.parts().all(|part| part.1.value.is_some()) && inquiry.whole().value.is_some()
            {
                break;
            }
        }
        Ok(())
    }

    /// Finds whether the mover wins, then whether each of the [`moves`](Self::moves) does, and then
    /// the outcome class.
    pub fn judge(&mut self, mut tell: impl FnMut(Finding)) -> Result<()> {
        let moves: Vec<Play> = self.moves()?.into_iter().map(|one| one.play).collect();
        let (rules, solver) = (self.session.rules(), self.session.cache().workbench.solver());
        let mut search = any_search(solver, rules, &self.now).map_err(IntoError::into_error)?;
        let verdict = search.verdict(self.mover)?;
        tell(Finding::Verdict(Turn::of_verdict(&verdict)));
        search.judge(self.mover, &moves, &mut |index, wins| tell(Finding::Move(index, wins)))?;
        if verdict.wins.is_some() {
            search.outcome()?.into_iter().for_each(|outcome| tell(Finding::Outcome(outcome)));
        }
        Ok(())
    }

    /// The text of a picture of the position. A board also shows the mover's moves of these names.
    pub fn draw(&mut self, options: &DrawOptions, arrows: &[String]) -> Result<String> {
        let moves = self.moves()?.into_iter().filter(|one| arrows.contains(&one.name));
        let arrows = vec![(self.mover, moves.map(|one| one.play).collect())];
        self.session.cache().workbench.set_insisting_on_values(false);
        self.session.picture_text(&self.now, options, arrows)
    }
}

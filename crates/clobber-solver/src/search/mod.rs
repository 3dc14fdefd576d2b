//! Questions about one position.

mod impartial;
mod partisan;
mod terms;

use std::fmt;

use clobber_rules::board::Figure;
use clobber_values::{Outcome, Play, Player, Rules, Step, Stop, Sum, Term, Valuer};

use crate::engine::{Crew, Game, Reached, Setup};
use crate::ordering::Raters;

/// Which winning moves are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wanted {
    One,
    All,
}

impl Wanted {
    /// The wanted ones of the moves after which the opponent loses.
    fn among<G: Game>(
        self,
        replies: Vec<(Play, Reached<G::Node>)>,
        crew: &mut Crew<G>,
    ) -> Result<Vec<Play>, Stop> {
        let (mut plays, positions): (Vec<_>, Vec<_>) = replies.into_iter().unzip();
        if self == Wanted::One {
            return Ok(Vec::from_iter(
                crew.first_lost(&positions)?.map(|index| plays.swap_remove(index)),
            ));
        }
        let mut found = Vec::new();
        for (play, position) in plays.into_iter().zip(&positions) {
            found.extend((!crew.wins(position)?).then_some(play));
        }
        Ok(found)
    }
}

/// A search on a board of some type.
trait Inquiry: Send {
    fn wins(&mut self, first: Player) -> Result<bool, Stop>;

    fn winning_moves(&mut self, first: Player, wanted: Wanted) -> Result<Vec<Play>, Stop>;

    fn nim_value(&mut self) -> Result<Option<u32>, Stop>;

    fn nodes(&self) -> u64;
}

/// One position with its table, made by [`Solver::search`](crate::Solver::search). Later questions
/// use what earlier ones found.
///
/// ```
/// use clobber_solver::{Outcome, Player, Position, Rules, Solver};
///
/// let mut solver = Solver::new(Rules::CLOBBER);
/// let mut search = solver.search("oooxxoxoxxx".parse::<Position>()?)?;
/// assert_eq!(search.outcome()?, Outcome::Next);
/// assert_eq!(search.winning_moves(Player::Left)?.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search(Box<dyn Inquiry>);

impl Search {
    pub(crate) fn new(
        sum: Sum,
        valuer: Valuer,
        raters: &Raters,
        setup: Setup,
    ) -> Result<Search, Stop> {
        let start = if valuer.rules().is_impartial() { impartial::start } else { partisan::start };
        start(sum, valuer, raters, setup).map(Search)
    }

    /// Whether `first` wins, moving first.
    pub fn wins(&mut self, first: Player) -> Result<bool, Stop> {
        self.0.wins(first)
    }

    /// Who wins.
    pub fn outcome(&mut self) -> Result<Outcome, Stop> {
        Ok(Outcome::from_first_moves(self.wins(Player::Left)?, self.wins(Player::Right)?))
    }

    /// A move with which `first` wins; `None` if they lose.
    pub fn winning_move(&mut self, first: Player) -> Result<Option<Play>, Stop> {
        Ok(self.0.winning_moves(first, Wanted::One)?.pop())
    }

    /// Every move with which `first` wins: by term, and in a position by its squares.
    pub fn winning_moves(&mut self, first: Player) -> Result<Vec<Play>, Stop> {
        self.0.winning_moves(first, Wanted::All).map(in_order)
    }

    /// The nim value; `None` unless play is impartial and the sum equals a nimber.
    pub fn nim_value(&mut self) -> Result<Option<u32>, Stop> {
        self.0.nim_value()
    }

    /// The positions expanded so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.0.nodes()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}

/// Each term that has stones, by its index, with the components in which someone can move.
pub(crate) fn live_figures(sum: &Sum, rules: Rules) -> (Vec<usize>, Vec<Figure>) {
    let figure = |(index, term): (usize, &Term)| Some((index, term.figure(rules)?.live()));
    sum.terms().iter().enumerate().filter_map(figure).unzip()
}

/// The moves by term, and in a position by their squares.
pub(crate) fn in_order(mut moves: Vec<Play>) -> Vec<Play> {
    moves.sort_by_key(|play| match play.step {
        Step::Grid(step) => (play.term, Some(step), (0, 0)),
        Step::Graph { from, to } => (play.term, None, (from, to)),
        _ => (play.term, None, (0, 0)),
    });
    moves
}

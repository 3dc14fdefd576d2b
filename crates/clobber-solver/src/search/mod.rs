//! Questions about one position.

mod impartial;
mod partisan;
mod terms;

use std::fmt;

use clobber_rules::board::Figure;
use clobber_values::{Outcome, Play, Player, Rules, Step, Stop, Sum, Term, Valuer};

use crate::engine::{Crew, Game, Reached, Resumable, Setup};
use crate::ordering::Raters;
use crate::proof::{ProofError, Records};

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

    fn crew(&mut self) -> &mut dyn Resumable;

    /// `None` in impartial play.
    fn lines(&mut self) -> Option<&mut dyn Lines> {
        None
    }
}

/// Questions about the positions that captures lead to, in partisan play. A line starts with a move
/// of `first`, and is legal.
pub(crate) trait Lines {
    /// Whether the player who is to move after the line wins.
    fn wins_after(&mut self, first: Player, line: &[Play]) -> Result<bool, Stop>;

    /// About how hard it is to show that they lose.
    fn cost_of_loss_after(&mut self, first: Player, line: &[Play]) -> Result<f64, Stop>;

    /// Writes that each player wins with the move, or loses where there is none.
    fn prove(
        &mut self,
        claims: &[(Player, Option<Play>)],
        records: &mut Records<'_>,
        lemma_bytes: usize,
    ) -> Result<(), ProofError>;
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
pub struct Search {
    root: Box<dyn Inquiry>,
    /// What `winning_move` has given for each player, so that it gives the same again.
    chosen: [Option<Option<Play>>; 2],
}

impl Search {
    pub(crate) fn new(
        sum: Sum,
        valuer: Valuer,
        raters: &Raters,
        setup: Setup,
    ) -> Result<Search, Stop> {
        let start = if valuer.rules().is_impartial() { impartial::start } else { partisan::start };
        Ok(Search { root: start(sum, valuer, raters, setup)?, chosen: [None, None] })
    }

    /// Panics in impartial play.
    pub(crate) fn lines(&mut self) -> &mut dyn Lines {
        self.root.lines().expect("proofs and jobs refuse impartial play")
    }

    /// The search as it is saved and resumed.
    #[doc(hidden)]
    pub fn resumable(&mut self) -> &mut dyn Resumable {
        self.root.crew()
    }

    /// Whether `first` wins, moving first.
    pub fn wins(&mut self, first: Player) -> Result<bool, Stop> {
        self.root.wins(first)
    }

    /// Who wins.
    pub fn outcome(&mut self) -> Result<Outcome, Stop> {
        Ok(Outcome::from_first_moves(self.wins(Player::Left)?, self.wins(Player::Right)?))
    }

    /// A move with which `first` wins; `None` if they lose.
    pub fn winning_move(&mut self, first: Player) -> Result<Option<Play>, Stop> {
        let chosen = &mut self.chosen[usize::from(first == Player::Right)];
        match chosen {
            Some(play) => Ok(play.clone()),
            None => Ok(chosen.insert(self.root.winning_moves(first, Wanted::One)?.pop()).clone()),
        }
    }

    /// Every move with which `first` wins: by term, and in a position by its squares.
    pub fn winning_moves(&mut self, first: Player) -> Result<Vec<Play>, Stop> {
        self.root.winning_moves(first, Wanted::All).map(in_order)
    }

    /// Tells, as it finds out, whether each of these legal moves of `first` wins.
    #[doc(hidden)]
    pub fn judge(
        &mut self,
        first: Player,
        moves: &[Play],
        mut tell: impl FnMut(usize, bool),
    ) -> Result<(), Stop> {
        let (best, mut all) = (self.winning_move(first)?, None);
        let mut order: Vec<usize> = (0..moves.len()).collect();
        order.sort_by_key(|&index| Some(&moves[index]) != best.as_ref());
        for index in order {
            let play = &moves[index];
            let wins = match (self.root.lines(), &play.step) {
                _ if best.as_ref().is_none_or(|best| best == play) => best.is_some(),
                (Some(lines), Step::Grid(_) | Step::Graph { .. }) => {
                    !lines.wins_after(first, std::slice::from_ref(play))?
                }
                _ => match &all {
                    Some(all) => all,
                    None => all.insert(self.winning_moves(first)?),
                }
                .contains(play),
            };
            tell(index, wins);
        }
        Ok(())
    }

    /// The nim value; `None` unless play is impartial and the sum equals a nimber.
    pub fn nim_value(&mut self) -> Result<Option<u32>, Stop> {
        self.root.nim_value()
    }

    /// The positions expanded so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.root.nodes()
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

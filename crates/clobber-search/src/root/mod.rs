//! The root of a search, where positions are sums and moves have names.
//!
//! Each function here lays a position out on the narrowest board that fits, and gives a search
//! behind a trait object. So the searches are compiled in this crate alone.

mod impartial;
mod misere;
mod partisan;
mod placement;
mod scored;
mod terms;

use clobber_rules::internal::StoneGraph;
use clobber_values::{Play, Player, Rules, Step, Stop, Sum, Term, Value, Valuer};

use crate::ordering::MoveOrdering;
use crate::parallel::{NodeState, ParallelSearch, Resumable, SearchConfig, SearchSpace};
use crate::proof::{ProofError, Records};
pub use misere::misere_root;
pub use scored::{ScoredRoot, margin_root, towers_root};

/// How a search treats components from its start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decomposition {
    /// Those of up to so many stones are valued, as suits a valuer that knows them already.
    pub valued: u32,
    /// For tests: nodes of so many stones are bounded, and only components of half that are valued. A
    /// small position is then searched as a large one would be.
    pub bounded_from: Option<u32>,
    /// Whether a proof will be asked for. An impartial search then keeps its strips on the board.
    pub is_for_proof: bool,
}

/// Prepares a search of a sum in normal play, under the valuer's rules.
pub fn normal_play_root(
    sum: Sum,
    (valuer, decomposition): (Valuer, Decomposition),
    ordering: &MoveOrdering,
    config: SearchConfig,
) -> Result<Box<dyn RootSearch>, Stop> {
    if valuer.rules().is_impartial() {
        impartial::start(sum, (valuer, decomposition), ordering, config)
    } else {
        partisan::start(sum, (valuer, decomposition), ordering, config)
    }
}

/// Which winning moves are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Any one.
    One,
    /// Every one.
    All,
}

impl Wanted {
    /// The wanted ones of the moves after which the opponent loses.
    fn among<G: SearchSpace>(
        self,
        replies: Vec<(Play, NodeState<G::Node>)>,
        search: &mut ParallelSearch<G>,
    ) -> Result<Vec<Play>, Stop> {
        let (mut plays, positions): (Vec<_>, Vec<_>) = replies.into_iter().unzip();
        if self == Wanted::One {
            return Ok(Vec::from_iter(
                search.first_lost(&positions)?.map(|index| plays.swap_remove(index)),
            ));
        }
        let mut found = Vec::new();
        for (play, position) in plays.into_iter().zip(&positions) {
            found.extend((!search.wins(position)?).then_some(play));
        }
        Ok(found)
    }
}

/// A search of one position for who wins it, on a board of any type.
pub trait RootSearch: Send {
    /// Whether `first` wins, moving first.
    fn wins(&mut self, first: Player) -> Result<bool, Stop>;

    /// Moves with which `first` wins, in no order.
    fn winning_moves(&mut self, first: Player, wanted: Wanted) -> Result<Vec<Play>, Stop>;

    /// The nim value; `None` unless play is impartial and the sum equals a nimber.
    fn nim_value(&mut self) -> Result<Option<u32>, Stop>;

    /// Turns to another position, and keeps the table. The terms are those that the search began
    /// with, and every live component lies within one that was live then, as is so after any moves.
    fn move_to(&mut self, later: Sum) -> Result<(), Stop>;

    /// The positions expanded so far, on all threads.
    fn nodes(&self) -> u64;

    /// Sets what the questions that follow may use.
    fn configure(&mut self, config: SearchConfig);

    /// The search as it is saved and resumed.
    fn resumable(&mut self) -> &mut dyn Resumable;

    /// Writes a proof of each loss. In impartial play, the search must be one [for a
    /// proof](Decomposition::is_for_proof).
    fn prove(
        &mut self,
        losses: &[Loss],
        records: &mut Records<'_>,
        lemma_bytes: usize,
    ) -> Result<(), ProofError>;

    /// `None` in impartial and in misère play.
    fn lines(&mut self) -> Option<&mut dyn Lines> {
        None
    }
}

/// Questions about the positions that captures lead to, in partisan play. A line starts with a move
/// of `first`, and is legal.
pub trait Lines {
    /// Whether the player who is to move after the line wins.
    fn wins_after(&mut self, first: Player, line: &[Play]) -> Result<bool, Stop>;

    /// Whether `first` wins the position after some captures plus `extra`. The captures may be by
    /// either player in any order. All such questions share the table.
    fn wins_plus(
        &mut self,
        captures: &[(Player, Play)],
        extra: Value,
        first: Player,
    ) -> Result<bool, Stop>;

    /// About how hard it is to show that the player who is to move after the line loses.
    fn cost_of_loss_after(&mut self, first: Player, line: &[Play]) -> Result<f64, Stop>;

    /// A capture with which the player who is to move after the line wins, if there is one.
    fn winning_capture_after(&mut self, first: Player, line: &[Play])
    -> Result<Option<Play>, Stop>;
}

/// That whoever is to move loses, after a legal line and beside a nim heap.
#[derive(Clone, Debug)]
pub struct Loss {
    /// Who starts the line.
    pub first: Player,
    /// The moves.
    pub line: Vec<Play>,
    /// It is 0 except in impartial play.
    pub heap: u32,
}

/// Each term that has stones, by its index, with the components in which someone can move.
pub(crate) fn live_stone_graphs(sum: &Sum, rules: Rules) -> (Vec<usize>, Vec<StoneGraph>) {
    let stone_graph = |(index, term): (usize, &Term)| {
        Some((index, clobber_values::internal::stone_graph(term, rules)?.live()))
    };
    sum.terms().iter().enumerate().filter_map(stone_graph).unzip()
}

/// The moves by term, and in a position by their squares.
pub fn in_order(mut moves: Vec<Play>) -> Vec<Play> {
    moves.sort_by_key(|play| match play.step {
        Step::Grid(step) => (play.term, Some(step), (0, 0)),
        Step::Graph { from, to } => (play.term, None, (from, to)),
        _ => (play.term, None, (0, 0)),
    });
    moves
}

//! Games in which it matters by how much a player wins.

use std::fmt;
use std::sync::Arc;

use clobber_rules::board::{self, Board, Figure, Loaded, Visitor};
use clobber_rules::{GraphPosition, Reach, SanJego, Towers};
use clobber_values::{Limits, Play, Player, Rules, Stop, Sum, Term};

use crate::engine::{Crew, Resumable, Setup};
use crate::games::{Capture, Field, MarginRules, Scored, Scoring, TowerRules};
use crate::machine::Instructions;
use crate::search::{in_order, live_figures};

/// The first mover's result in San Jego.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Their tallest tower less the opponent's, with best play. 0 is a draw.
    pub score: i32,
    /// A move that secures it; `None` if they cannot move.
    pub first_move: Option<Play>,
}

/// The first mover's result in Cannibal Clobber.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Margin {
    /// Whether they win.
    pub wins: bool,
    /// The most moves that the winner could still make alone when the loser is stuck. The winner
    /// plays for the largest, and the loser for the smallest.
    pub margin: u32,
    /// A move that secures both; `None` if they cannot move.
    pub first_move: Option<Play>,
}

/// A search for the best [`Score`] or [`Margin`] in one position.
///
/// ```
/// use clobber_rules::{SanJego, Towers};
/// use clobber_solver::{Limits, Player, ScoreSearch};
///
/// let towers: Towers = "2x3".parse()?;
/// let mut search = ScoreSearch::san_jego(&towers, SanJego::STANDARD, Limits::new())?;
/// assert_eq!(search.best(Player::Left)?.score, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ScoreSearch<T> {
    root: Box<dyn Root>,
    sum: Sum,
    /// The term and the site of each square.
    origins: Vec<(usize, usize)>,
    result: fn(i32, Option<Play>) -> T,
}

impl ScoreSearch<Score> {
    /// Prepares a search of San Jego on a grid. The heights must add up to less than 2^24 - 1.
    pub fn san_jego(towers: &Towers, rules: SanJego, limits: Limits) -> Result<Self, Stop> {
        let position = towers.position();
        let figure = Figure::of_grid(position, rules.movement());
        let height = |site: usize| towers.height(position.square(site));
        Self::of_towers(position.into(), figure, &height, rules, limits)
    }

    /// Prepares a search of San Jego on a graph, where every tower starts at height 1.
    pub fn san_jego_on_graph(
        graph: &GraphPosition,
        rules: SanJego,
        limits: Limits,
    ) -> Result<Self, Stop> {
        Self::of_towers(
            graph.into(),
            Figure::of_graph(graph, rules.movement()),
            &|_| 1,
            rules,
            limits,
        )
    }

    fn of_towers(
        sum: Sum,
        figure: Figure,
        height: &dyn Fn(usize) -> u32,
        rules: SanJego,
        limits: Limits,
    ) -> Result<Self, Stop> {
        let start = Start { height: Some(height), terms: vec![0], limits };
        let (root, origins) =
            board::load(&[figure], rules.movement(), start).map_err(|_| Stop::TooLarge)??;
        Ok(ScoreSearch {
            root,
            sum,
            origins,
            result: |score, first_move| Score { score, first_move },
        })
    }
}

impl ScoreSearch<Margin> {
    /// Prepares a search for the margin in Cannibal Clobber. It gives `None` if a term is a value:
    /// equal games can have different margins.
    pub fn margin(
        game: impl Into<Sum>,
        reach: Reach,
        limits: Limits,
    ) -> Result<Option<Self>, Stop> {
        let (sum, rules): (Sum, _) = (game.into(), Rules::CANNIBAL.with_reach(reach));
        if sum.terms().iter().any(|term| matches!(term, Term::Value(_))) {
            return Ok(None);
        }
        let (terms, figures) = live_figures(&sum, rules);
        let start = Start { height: None, terms, limits };
        let (root, origins) = board::load(&figures, rules, start).map_err(|_| Stop::TooLarge)??;
        let result = |score: i32, first_move| Margin {
            wins: score > 0,
            margin: score.unsigned_abs() - 1,
            first_move,
        };
        Ok(Some(ScoreSearch { root, sum, origins, result }))
    }
}

impl<T> ScoreSearch<T> {
    /// The result for `first`, moving first.
    pub fn best(&mut self, first: Player) -> Result<T, Stop> {
        let (score, capture) = self.root.best(first)?;
        Ok((self.result)(score, self.play(capture)))
    }

    /// Every move with which `first` wins, by however much: by term, and in a position by its
    /// squares.
    pub fn winning_moves(&mut self, first: Player) -> Result<Vec<Play>, Stop> {
        let captures = self.root.winning_moves(first)?;
        Ok(in_order(captures.into_iter().filter_map(|capture| self.play(capture)).collect()))
    }

    fn play(&self, capture: Capture) -> Option<Play> {
        let (from, to) = capture?;
        let ((term, start), (_, end)) = (self.origins[from], self.origins[to]);
        Some(self.sum.capture(term, start, end))
    }

    /// The positions expanded so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.root.nodes()
    }

    /// The search as it is saved and resumed.
    #[doc(hidden)]
    pub fn resumable(&mut self) -> &mut dyn Resumable {
        self.root.crew()
    }
}

impl<T> fmt::Debug for ScoreSearch<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScoreSearch").field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}

/// A search on a board of some type.
trait Root: Send {
    fn best(&mut self, first: Player) -> Result<(i32, Capture), Stop>;

    fn winning_moves(&mut self, first: Player) -> Result<Vec<Capture>, Stop>;

    fn nodes(&self) -> u64;

    fn crew(&mut self) -> &mut dyn Resumable;
}

/// The engine, and the position with Left and with Right to move.
impl<R: Scoring> Root for (Crew<Scored<R>>, [R::State; 2]) {
    fn best(&mut self, first: Player) -> Result<(i32, Capture), Stop> {
        self.0.best(&self.1[usize::from(first == Player::Right)])
    }

    fn winning_moves(&mut self, first: Player) -> Result<Vec<Capture>, Stop> {
        self.0.securing(&self.1[usize::from(first == Player::Right)], 1, usize::MAX)
    }

    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    fn crew(&mut self) -> &mut dyn Resumable {
        &mut self.0
    }
}

struct Start<'a> {
    /// In San Jego, the height on each site.
    height: Option<&'a dyn Fn(usize) -> u32>,
    /// The term of each figure.
    terms: Vec<usize>,
    limits: Limits,
}

impl Visitor for Start<'_> {
    type Output = Result<(Box<dyn Root>, Vec<(usize, usize)>), Stop>;

    fn visit<B: Board>(self, Loaded { board, stones, origins }: Loaded<B>) -> Self::Output {
        let (table_bytes, instructions) = (self.limits.memory(), Instructions::detect());
        let (setup, field) =
            (Setup { limits: self.limits, table_bytes, instructions }, Field::new(board));
        let root: Box<dyn Root> = match self.height {
            Some(height) => {
                let heights: Vec<u32> = origins.iter().map(|&(_, site)| height(site)).collect();
                let (rules, stacks) = TowerRules::new(field, stones, &heights)?;
                Box::new((
                    Crew::new(Scored(Arc::new(rules), setup.limits.clone()), setup),
                    [stacks.clone(), stacks.passed()],
                ))
            }
            None => {
                let crew =
                    Crew::new(Scored(Arc::new(MarginRules(field)), setup.limits.clone()), setup);
                Box::new((crew, [(stones, 0), (stones.swapped(), 0)]))
            }
        };
        Ok((root, origins.iter().map(|&(figure, site)| (self.terms[figure], site)).collect()))
    }
}

//! The root of a partisan search, where moves have names.

use std::sync::Arc;

use clobber_rules::internal::{Bits, Board, Loaded, StoneGraph, Stones, Visitor};
use clobber_values::{Play, Player, Rules, Stop, Sum, Value, Valuer};

use super::{Lines, RootSearch, Wanted, live_stone_graphs, terms};
use crate::games::{Canonicalizer, Partisan, Reduce, Row, Strips};
use crate::ordering::{MoveOrdering, NetworkKind};
use crate::parallel::{NodeState, ParallelSearch, Resumable, SearchConfig, SearchSpace};
use crate::proof::{self, ProofError, Records};

/// Beside strips, a component of another shape is valued if it has at most this many stones.
const STONES_BESIDE_STRIPS: usize = 10;

const STONES_VALUED_IN_A_SUM: u32 = 12;

pub(super) fn start(
    sum: Sum,
    mut valuer: Valuer,
    ordering: &MoveOrdering,
    config: SearchConfig,
) -> Result<Box<dyn RootSearch>, Stop> {
    let (rules, summand) = (valuer.rules(), terms::total(&sum, valuer.store())?);
    let (terms, stone_graphs) = live_stone_graphs(&sum, rules);
    let may_be_strips = rules == Rules::CLOBBER && valuer.store().is_all_small(summand);
    let strips = if may_be_strips { count_for_strips(&stone_graphs) } else { None };
    let start = Start { sum, summand, terms, strips, valuer, ordering, config };
    clobber_rules::internal::load(&stone_graphs, rules, start).map_err(|_| Stop::TooLarge)
}

/// The number of components, if they are strips but for a few small ones whose values are worth
/// adding up.
fn count_for_strips(stone_graphs: &[StoneGraph]) -> Option<u32> {
    let parts: Vec<StoneGraph> = stone_graphs.iter().flat_map(StoneGraph::parts).collect();
    let is_strip =
        |part: &&StoneGraph| part.path().is_some_and(|path| path.len() <= Row::MAX_STONES as usize);
    let (strips, others): (Vec<_>, Vec<_>) = parts.iter().partition(is_strip);
    let longest = strips.iter().map(|strip| strip.sites().len()).max().unwrap_or(0);
    let are_few_and_small = others.len() <= (longest / STONES_BESIDE_STRIPS).min(4)
        && others.iter().all(|part| part.sites().len() <= STONES_BESIDE_STRIPS);
    are_few_and_small.then_some(parts.len() as u32)
}

struct Start<'a> {
    sum: Sum,
    summand: Value,
    /// The term of each stone graph.
    terms: Vec<usize>,
    /// The number of components, if they are for the search on strips.
    strips: Option<u32>,
    valuer: Valuer,
    ordering: &'a MoveOrdering,
    config: SearchConfig,
}

impl Visitor for Start<'_> {
    type Output = Box<dyn RootSearch>;

    fn visit<B: Board>(self, Loaded { board, stones, origins }: Loaded<B>) -> Box<dyn RootSearch> {
        let Start { sum, summand, terms, strips, valuer, ordering, config } = self;
        let origins =
            origins.iter().map(|&(stone_graph, site)| (terms[stone_graph], site)).collect();
        let (canonicalizer, count) =
            (Arc::new(Canonicalizer::new(board)), stones.occupied().count());
        if let Some(rows) = strips {
            let game = Strips::new(valuer, ordering.scorer(Some(NetworkKind::Strips)), rows, count);
            return Box::new(Root {
                search: ParallelSearch::new(game, config),
                canonicalizer,
                sum,
                stones,
                summand,
                origins,
            });
        }
        let has_network = canonicalizer.board.capture().is_all_small() && B::IS_GRID;
        let mut game = Partisan::new(
            Arc::clone(&canonicalizer),
            valuer,
            ordering.scorer(has_network.then_some(NetworkKind::Boards)),
            count,
        );
        // In a sum, every line of play meets the same components again.
        let sizes: Vec<u32> =
            canonicalizer.board.components(stones).map(|part| part.occupied().count()).collect();
        let valued =
            sizes.iter().filter(|&&size| sizes.len() > 1 && size <= STONES_VALUED_IN_A_SUM);
        game.value_up_to(valued.fold(0, |most, &size| most.max(size)));
        Box::new(Root {
            search: ParallelSearch::new(game, config),
            canonicalizer,
            sum,
            stones,
            summand,
            origins,
        })
    }
}

struct Root<B: Board, G> {
    search: ParallelSearch<G>,
    canonicalizer: Arc<Canonicalizer<B>>,
    sum: Sum,
    /// Left's are own.
    stones: Stones<B::Bits>,
    /// The sum of the terms that are values.
    summand: Value,
    /// The term and the site of each square.
    origins: Vec<(usize, usize)>,
}

/// A move, and the position that it leaves the opponent.
type Reply<G> = (Play, NodeState<<G as SearchSpace>::Node>);

impl<B: Board, G: Reduce<B>> Root<B, G> {
    fn seen_by(&self, player: Player) -> (Stones<B::Bits>, Value) {
        let stones = if player == Player::Left { self.stones } else { self.stones.swapped() };
        (stones, self.summand.seen_by(player))
    }

    /// The stones and the value after a legal line of captures, as the next mover sees them.
    fn after(&self, first: Player, line: &[Play]) -> (Stones<B::Bits>, Value) {
        line.iter().fold(self.seen_by(first), |(stones, summand), play| {
            let found = self
                .canonicalizer
                .board
                .moves(stones)
                .find(|&(from, to)| self.name(from, to) == *play);
            let (from, to) = found.expect("the line is legal");
            (stones.after(from, to).swapped(), -summand)
        })
    }

    fn enter_after(&mut self, first: Player, line: &[Play]) -> Result<NodeState<G::Node>, Stop> {
        let (stones, summand) = self.after(first, line);
        self.search.game().enter(&self.canonicalizer.board, stones, summand)
    }

    fn name(&self, from: usize, to: usize) -> Play {
        let ((term, start), (_, end)) = (self.origins[from], self.origins[to]);
        clobber_values::internal::capture(&self.sum, term, start, end)
    }

    /// Every move of `player`.
    fn replies(&mut self, player: Player) -> Result<Vec<Reply<G>>, Stop> {
        let (stones, summand) = self.seen_by(player);
        let (board, mut replies) = (&self.canonicalizer.board, Vec::new());
        for (from, to) in board.moves(stones) {
            self.search.limits().check()?;
            let reply =
                self.search.game().enter(board, stones.after(from, to).swapped(), -summand)?;
            replies.push((self.name(from, to), reply));
        }
        let game = self.search.game();
        for (play, total) in terms::moves(&self.sum, game.values(), player)? {
            replies.push((play, game.enter(board, stones.swapped(), -total.seen_by(player))?));
        }
        Ok(replies)
    }
}

impl<B: Board, G: Reduce<B>> RootSearch for Root<B, G> {
    fn wins(&mut self, first: Player) -> Result<bool, Stop> {
        self.wins_after(first, &[])
    }

    fn winning_moves(&mut self, first: Player, wanted: Wanted) -> Result<Vec<Play>, Stop> {
        if !self.wins(first)? {
            return Ok(Vec::new());
        }
        wanted.among(self.replies(first)?, &mut self.search)
    }

    fn nim_value(&mut self) -> Result<Option<u32>, Stop> {
        Ok(None)
    }

    fn nodes(&self) -> u64 {
        self.search.nodes()
    }

    fn configure(&mut self, config: SearchConfig) {
        self.search.configure(config);
    }

    fn resumable(&mut self) -> &mut dyn Resumable {
        &mut self.search
    }

    fn lines(&mut self) -> Option<&mut dyn Lines> {
        Some(self)
    }
}

impl<B: Board, G: Reduce<B>> Lines for Root<B, G> {
    fn wins_after(&mut self, first: Player, line: &[Play]) -> Result<bool, Stop> {
        let position = self.enter_after(first, line)?;
        self.search.wins(&position)
    }

    fn cost_of_loss_after(&mut self, first: Player, line: &[Play]) -> Result<f64, Stop> {
        let position = self.enter_after(first, line)?;
        self.search.cost_of_loss(&position)
    }

    fn prove(
        &mut self,
        claims: &[(Player, Option<Play>)],
        records: &mut Records<'_>,
        lemma_bytes: usize,
    ) -> Result<(), ProofError> {
        let lost: Vec<_> =
            claims.iter().map(|(first, play)| self.after(*first, play.as_slice()).0).collect();
        // The constant keeps the proof writer from being compiled for other boards.
        if B::IS_GRID {
            let board = (&self.canonicalizer.board, &self.origins[..]);
            proof::prove(&mut self.search, board, &lost, records, lemma_bytes)
        } else {
            Err(ProofError::Unsupported("proofs cover only grids"))
        }
    }
}

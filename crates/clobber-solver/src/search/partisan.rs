//! The root of a partisan search, where moves have names.

use std::sync::Arc;

use clobber_rules::board::{self, Bits, Board, Capture, Figure, Loaded, Stones, Visitor};
use clobber_values::{Play, Player, Rules, Stop, Sum, Value, Valuer};

use super::{Inquiry, Lines, Wanted, live_figures, terms};
use crate::engine::{Crew, Game, Reached, Resumable, Setup};
use crate::games::{Entered, Field, Partisan, Row, Strips};
use crate::ordering::{Raters, Terrain};
use crate::proof::{self, ProofError, Records};

/// Beside strips, a component of another shape is valued if it has at most this many stones.
const STONES_BESIDE_STRIPS: usize = 10;

const STONES_VALUED_IN_A_SUM: u32 = 12;

pub(super) fn start(
    sum: Sum,
    mut valuer: Valuer,
    raters: &Raters,
    setup: Setup,
) -> Result<Box<dyn Inquiry>, Stop> {
    let (rules, side) = (valuer.rules(), terms::total(&sum, valuer.store())?);
    let (terms, figures) = live_figures(&sum, rules);
    let may_be_strips = rules == Rules::CLOBBER && valuer.store().is_all_small(side);
    let strips = if may_be_strips { count_for_strips(&figures) } else { None };
    let start = Start { sum, side, terms, strips, valuer, raters, setup };
    board::load(&figures, rules, start).map_err(|_| Stop::TooLarge)
}

/// The number of components, if they are strips but for a few small ones whose values are worth
/// adding up.
fn count_for_strips(figures: &[Figure]) -> Option<u32> {
    let parts: Vec<Figure> = figures.iter().flat_map(Figure::parts).collect();
    let is_strip =
        |part: &&Figure| part.path().is_some_and(|path| path.len() <= Row::MAX_STONES as usize);
    let (strips, others): (Vec<_>, Vec<_>) = parts.iter().partition(is_strip);
    let longest = strips.iter().map(|strip| strip.sites().len()).max().unwrap_or(0);
    let are_few_and_small = others.len() <= (longest / STONES_BESIDE_STRIPS).min(4)
        && others.iter().all(|part| part.sites().len() <= STONES_BESIDE_STRIPS);
    are_few_and_small.then_some(parts.len() as u32)
}

struct Start<'a> {
    sum: Sum,
    side: Value,
    /// The term of each figure.
    terms: Vec<usize>,
    /// The number of components, if they are for the search on strips.
    strips: Option<u32>,
    valuer: Valuer,
    raters: &'a Raters,
    setup: Setup,
}

impl Visitor for Start<'_> {
    type Output = Box<dyn Inquiry>;

    fn visit<B: Board>(self, Loaded { board, stones, origins }: Loaded<B>) -> Box<dyn Inquiry> {
        let Start { sum, side, terms, strips, valuer, raters, setup } = self;
        let origins = origins.iter().map(|&(figure, site)| (terms[figure], site)).collect();
        let (field, count) = (Arc::new(Field::new(board)), stones.occupied().count());
        if let (true, Some(rows)) = (B::Capture::ALL_SMALL, strips) {
            let game = Strips::new(valuer, raters.rater(Some(Terrain::Strips)), rows, count);
            return Box::new(Root {
                crew: Crew::new(game, setup),
                field,
                sum,
                stones,
                side,
                origins,
            });
        }
        let has_network = B::Capture::ALL_SMALL && field.board.stride().is_some();
        let game = Partisan::new(
            Arc::clone(&field),
            valuer,
            raters.rater(has_network.then_some(Terrain::Boards)),
            count,
        );
        // In a sum, every line of play meets the same components again.
        let sizes: Vec<u32> =
            field.board.components(stones).map(|part| part.occupied().count()).collect();
        let valued =
            sizes.iter().filter(|&&size| sizes.len() > 1 && size <= STONES_VALUED_IN_A_SUM);
        let game = game.valuing_up_to(valued.fold(0, |most, &size| most.max(size)));
        Box::new(Root { crew: Crew::new(game, setup), field, sum, stones, side, origins })
    }
}

struct Root<B: Board, G> {
    crew: Crew<G>,
    field: Arc<Field<B>>,
    sum: Sum,
    /// Left's are own.
    stones: Stones<B::Bits>,
    /// The sum of the terms that are values.
    side: Value,
    /// The term and the site of each square.
    origins: Vec<(usize, usize)>,
}

/// A move, and the position that it leaves the opponent.
type Reply<G> = (Play, Reached<<G as Game>::Node>);

impl<B: Board, G: Entered<B>> Root<B, G> {
    fn seen_by(&self, player: Player) -> (Stones<B::Bits>, Value) {
        let stones = if player == Player::Left { self.stones } else { self.stones.swapped() };
        (stones, self.side.seen_by(player))
    }

    /// The stones and the value after a legal line of captures, as the next mover sees them.
    fn after(&self, first: Player, line: &[Play]) -> (Stones<B::Bits>, Value) {
        line.iter().fold(self.seen_by(first), |(stones, side), play| {
            let found =
                self.field.board.moves(stones).find(|&(from, to)| self.name(from, to) == *play);
            let (from, to) = found.expect("the line is legal");
            (stones.after(from, to).swapped(), -side)
        })
    }

    fn enter_after(&mut self, first: Player, line: &[Play]) -> Result<Reached<G::Node>, Stop> {
        let (stones, side) = self.after(first, line);
        self.crew.game().enter(&self.field.board, stones, side)
    }

    fn name(&self, from: usize, to: usize) -> Play {
        let ((term, start), (_, end)) = (self.origins[from], self.origins[to]);
        self.sum.capture(term, start, end)
    }

    /// Every move of `player`.
    fn replies(&mut self, player: Player) -> Result<Vec<Reply<G>>, Stop> {
        let (stones, side) = self.seen_by(player);
        let (board, mut replies) = (&self.field.board, Vec::new());
        for (from, to) in board.moves(stones) {
            self.crew.limits().check()?;
            let reply = self.crew.game().enter(board, stones.after(from, to).swapped(), -side)?;
            replies.push((self.name(from, to), reply));
        }
        let game = self.crew.game();
        for (play, total) in terms::moves(&self.sum, game.store(), player)? {
            replies.push((play, game.enter(board, stones.swapped(), -total.seen_by(player))?));
        }
        Ok(replies)
    }
}

impl<B: Board, G: Entered<B>> Inquiry for Root<B, G> {
    fn wins(&mut self, first: Player) -> Result<bool, Stop> {
        self.wins_after(first, &[])
    }

    fn winning_moves(&mut self, first: Player, wanted: Wanted) -> Result<Vec<Play>, Stop> {
        if !self.wins(first)? {
            return Ok(Vec::new());
        }
        wanted.among(self.replies(first)?, &mut self.crew)
    }

    fn nim_value(&mut self) -> Result<Option<u32>, Stop> {
        Ok(None)
    }

    fn nodes(&self) -> u64 {
        self.crew.nodes()
    }

    fn crew(&mut self) -> &mut dyn Resumable {
        &mut self.crew
    }

    fn lines(&mut self) -> Option<&mut dyn Lines> {
        Some(self)
    }
}

impl<B: Board, G: Entered<B>> Lines for Root<B, G> {
    fn wins_after(&mut self, first: Player, line: &[Play]) -> Result<bool, Stop> {
        let position = self.enter_after(first, line)?;
        self.crew.wins(&position)
    }

    fn cost_of_loss_after(&mut self, first: Player, line: &[Play]) -> Result<f64, Stop> {
        let position = self.enter_after(first, line)?;
        self.crew.cost_of_loss(&position)
    }

    fn prove(
        &mut self,
        claims: &[(Player, Option<Play>)],
        records: &mut Records<'_>,
        lemma_bytes: usize,
    ) -> Result<(), ProofError> {
        // The constant keeps the prover from being compiled for Cannibal Clobber.
        if !B::Capture::ALL_SMALL {
            unreachable!("proofs refuse Cannibal Clobber");
        }
        let lost: Vec<_> =
            claims.iter().map(|(first, play)| self.after(*first, play.as_slice()).0).collect();
        proof::prove(
            &mut self.crew,
            (&self.field.board, &self.origins),
            &lost,
            records,
            lemma_bytes,
        )
    }
}

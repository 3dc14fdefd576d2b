//! The root of a partisan search, where moves have names.

use std::sync::Arc;

use clobber_rules::board::{self, Bits, Board, Capture, Figure, Loaded, Stones, Visitor};
use clobber_values::internal::Parts;
use clobber_values::{Play, Player, Rules, Stop, Store, Sum, Value, Valuer};

use super::{Inquiry, Wanted, live_figures, terms};
use crate::engine::{Crew, Game, Reached, Setup};
use crate::games::{Field, Partisan, Row, Strips};
use crate::ordering::{Raters, Terrain};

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

/// A game that can start from stones on a board.
trait Entered<B: Board>: Game {
    /// The position of `stones` beside `side`, both as the mover sees them.
    fn enter(
        &mut self,
        board: &B,
        stones: Stones<B::Bits>,
        side: Value,
    ) -> Result<Reached<Self::Node>, Stop>;

    fn store(&mut self) -> &mut Store;
}

impl<B: Board> Entered<B> for Partisan<B> {
    fn enter(
        &mut self,
        _: &B,
        stones: Stones<B::Bits>,
        side: Value,
    ) -> Result<Reached<Self::Node>, Stop> {
        self.reach(stones, side)
    }

    fn store(&mut self) -> &mut Store {
        self.valuer.store()
    }
}

impl<B: Board> Entered<B> for Strips {
    fn enter(
        &mut self,
        board: &B,
        stones: Stones<B::Bits>,
        side: Value,
    ) -> Result<Reached<Self::Node>, Stop> {
        let (mut rows, mut others) = (Vec::new(), Vec::new());
        for part in board.components(stones) {
            if let Some(row) = Row::of_path(board, part) {
                rows.push(row);
            } else {
                others.push(part);
            }
        }
        // These values cannot be done without, and they are small, so they may pass the cap.
        let store = self.valuer().store();
        let limits = store.limits().clone();
        store.set_limits(
            limits.clone().with_memory(limits.memory().max(2 * store.memory_used() + (8 << 20))),
        );
        let side = others.into_iter().try_fold(side, |side, part| {
            let value = Parts::for_thread(0).value(self.valuer(), board, part)?;
            self.valuer().store().add(side, value)
        });
        self.valuer().store().set_limits(limits);
        self.reach(&rows, side?)
    }

    fn store(&mut self) -> &mut Store {
        self.valuer().store()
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

    /// Every move of `player`.
    fn replies(&mut self, player: Player) -> Result<Vec<Reply<G>>, Stop> {
        let (stones, side) = self.seen_by(player);
        let (game, board, mut replies) = (self.crew.game(), &self.field.board, Vec::new());
        for (from, to) in board.moves(stones) {
            game.store().limits().check()?;
            let ((term, start), (_, end)) = (self.origins[from], self.origins[to]);
            let reply = game.enter(board, stones.after(from, to).swapped(), -side)?;
            replies.push((self.sum.capture(term, start, end), reply));
        }
        for (play, total) in terms::moves(&self.sum, game.store(), player)? {
            replies.push((play, game.enter(board, stones.swapped(), -total.seen_by(player))?));
        }
        Ok(replies)
    }
}

impl<B: Board, G: Entered<B>> Inquiry for Root<B, G> {
    fn wins(&mut self, first: Player) -> Result<bool, Stop> {
        let (stones, side) = self.seen_by(first);
        let root = self.crew.game().enter(&self.field.board, stones, side)?;
        self.crew.wins(&root)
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
}

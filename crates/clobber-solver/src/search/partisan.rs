//! The root of a partisan search, where moves have names.

use std::sync::Arc;

use clobber_rules::board::{self, Board, Loaded, Stones, Visitor};
use clobber_values::{Play, Player, Stop, Sum, Value, Valuer};

use super::{Inquiry, Wanted, live_figures, terms};
use crate::engine::{Crew, Reached, Setup};
use crate::games::{Field, Node, Partisan};
use crate::ordering::Rater;

pub(super) fn start(
    sum: Sum,
    mut valuer: Valuer,
    rater: Rater,
    setup: Setup,
) -> Result<Box<dyn Inquiry>, Stop> {
    let (rules, side) = (valuer.rules(), terms::total(&sum, valuer.store())?);
    let (terms, figures) = live_figures(&sum, rules);
    let start = Start { sum, side, terms, valuer, rater, setup };
    board::load(&figures, rules, start).map_err(|_| Stop::TooLarge)
}

struct Start {
    sum: Sum,
    side: Value,
    /// The term of each figure.
    terms: Vec<usize>,
    valuer: Valuer,
    rater: Rater,
    setup: Setup,
}

impl Visitor for Start {
    type Output = Box<dyn Inquiry>;

    fn visit<B: Board>(self, Loaded { board, stones, origins }: Loaded<B>) -> Box<dyn Inquiry> {
        let game = Partisan::new(Arc::new(Field::new(board)), self.valuer, self.rater);
        let origins = origins.iter().map(|&(figure, site)| (self.terms[figure], site)).collect();
        Box::new(Root {
            crew: Crew::new(game, self.setup),
            sum: self.sum,
            stones,
            side: self.side,
            origins,
        })
    }
}

struct Root<B: Board> {
    crew: Crew<Partisan<B>>,
    sum: Sum,
    /// Left's are own.
    stones: Stones<B::Bits>,
    /// The sum of the terms that are values.
    side: Value,
    /// The term and the site of each square.
    origins: Vec<(usize, usize)>,
}

/// A move, and the position that it leaves the opponent.
type Reply<B> = (Play, Reached<Node<B>>);

impl<B: Board> Root<B> {
    fn seen_by(&self, player: Player) -> (Stones<B::Bits>, Value) {
        let stones = if player == Player::Left { self.stones } else { self.stones.swapped() };
        (stones, self.side.seen_by(player))
    }

    /// Every move of `player`.
    fn replies(&mut self, player: Player) -> Result<Vec<Reply<B::Bits>>, Stop> {
        let (stones, side) = self.seen_by(player);
        let game = self.crew.game();
        let field = Arc::clone(&game.field);
        let mut replies = Vec::new();
        for (from, to) in field.board.moves(stones) {
            let ((term, start), (_, end)) = (self.origins[from], self.origins[to]);
            replies.push((
                self.sum.capture(term, start, end),
                game.reach(stones.after(from, to).swapped(), -side)?,
            ));
        }
        for (play, total) in terms::moves(&self.sum, game.valuer.store(), player)? {
            replies.push((play, game.reach(stones.swapped(), -total.seen_by(player))?));
        }
        Ok(replies)
    }
}

impl<B: Board> Inquiry for Root<B> {
    fn wins(&mut self, first: Player) -> Result<bool, Stop> {
        let (stones, side) = self.seen_by(first);
        let root = self.crew.game().reach(stones, side)?;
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

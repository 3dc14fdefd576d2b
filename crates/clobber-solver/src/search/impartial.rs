//! The root of an impartial search.
//!
//! Each component's nim value is found alone: a path's by the valuer, any other's by asking the
//! engine about one heap after another.

use std::sync::Arc;

use clobber_rules::board::{self, Bits, Board, Figure, Loaded, Stones, Visitor};
use clobber_values::{Play, Player, Stop, Sum, Value, Valuer};

use super::{Inquiry, Wanted, live_figures, terms};
use crate::engine::{Crew, Resumable, Setup};
use crate::games::{Field, Impartial};
use crate::ordering::{Rater, Raters};

/// A component that is a path: its term, and its sites and stones from end to end.
type Path = (usize, Vec<usize>, Vec<Player>);

pub(super) fn start(
    sum: Sum,
    valuer: Valuer,
    raters: &Raters,
    setup: Setup,
) -> Result<Box<dyn Inquiry>, Stop> {
    let rules = valuer.rules();
    let (terms, whole) = live_figures(&sum, rules);
    let (mut paths, mut figures) = (Vec::new(), Vec::new());
    for (&term, figure) in terms.iter().zip(&whole) {
        for path in figure.parts().iter().filter_map(Figure::path) {
            let (sites, stones) = path.into_iter().unzip();
            paths.push((term, sites, stones));
        }
        figures.push(figure.live_where(|part| part.path().is_none()));
    }
    let start = Start { sum, paths, terms, valuer, rater: raters.rater(None), setup };
    board::load(&figures, rules, start).map_err(|_| Stop::TooLarge)
}

struct Start {
    sum: Sum,
    paths: Vec<Path>,
    /// The term of each figure.
    terms: Vec<usize>,
    valuer: Valuer,
    rater: Rater,
    setup: Setup,
}

impl Visitor for Start {
    type Output = Box<dyn Inquiry>;

    fn visit<B: Board>(self, Loaded { board, stones, origins }: Loaded<B>) -> Box<dyn Inquiry> {
        let Start { sum, paths, terms, valuer, rater, setup } = self;
        let parts = board.components(stones).map(|part| (part, None)).collect();
        let origins = origins.iter().map(|&(figure, site)| (terms[figure], site)).collect();
        let game = Impartial::new(Arc::new(Field::new(board)), valuer.share(), rater);
        Box::new(Root { crew: Crew::new(game, setup), valuer, sum, paths, parts, origins })
    }
}

struct Root<B: Board> {
    crew: Crew<Impartial<B>>,
    valuer: Valuer,
    sum: Sum,
    paths: Vec<Path>,
    /// The other components, with their nim values once those are known.
    parts: Vec<(Stones<B::Bits>, Option<u32>)>,
    /// The term and the site of each square.
    origins: Vec<(usize, usize)>,
}

impl<B: Board> Root<B> {
    fn nim_value_of_part(&mut self, index: usize) -> Result<u32, Stop> {
        let (stones, known) = self.parts[index];
        let mut heap = known.unwrap_or(0);
        while known.is_none() && {
            let question = self.crew.game().reach(stones, heap)?;
            self.crew.wins(&question)?
        } {
            heap += 1;
            // Only a false result in a checkpoint leads here: each move takes a stone.
            if heap >= stones.occupied().count() {
                return Err(Stop::TooLarge);
            }
        }
        self.parts[index].1 = Some(heap);
        Ok(heap)
    }

    /// The nim value of all the stones.
    fn heap(&mut self) -> Result<u32, Stop> {
        let mut heap = 0;
        for index in 0..self.parts.len() {
            heap ^= self.nim_value_of_part(index)?;
        }
        for (_, _, stones) in &self.paths {
            heap ^= self.valuer.nim_value_of_strip(stones)?;
        }
        Ok(heap)
    }

    /// The value of the sum, were the stones worth `heap` and the other terms `side`.
    fn total(&mut self, heap: u32, side: Value) -> Result<Value, Stop> {
        let nimber = self.valuer.store().nimber(heap)?;
        self.valuer.store().add(nimber, side)
    }

    fn value(&mut self) -> Result<Value, Stop> {
        let (heap, side) = (self.heap()?, terms::total(&self.sum, self.valuer.store())?);
        self.total(heap, side)
    }

    /// Whether `player` wins by leaving that sum.
    fn is_won(&mut self, heap: u32, side: Value, player: Player) -> Result<bool, Stop> {
        let total = self.total(heap, side)?;
        Ok(!self.valuer.store().outcome(total).wins_first(player.opponent()))
    }

    /// Every move in a path, with the change that it makes to the nim value.
    fn path_moves(&mut self) -> Result<Vec<(Play, u32)>, Stop> {
        let (cannibal, mut moves) = (self.valuer.rules().is_cannibal(), Vec::new());
        for (term, sites, stones) in &self.paths {
            let before = self.valuer.nim_value_of_strip(stones)?;
            let steps = (1..stones.len()).flat_map(|at| [(at - 1, at), (at, at - 1)]);
            for (from, to) in steps.filter(|&(from, to)| cannibal || stones[from] != stones[to]) {
                let mut after = stones.clone();
                after[to] = stones[from];
                let change = before
                    ^ self.valuer.nim_value_of_strip(&after[..from])?
                    ^ self.valuer.nim_value_of_strip(&after[from + 1..])?;
                moves.push((self.sum.capture(*term, sites[from], sites[to]), change));
            }
        }
        Ok(moves)
    }

    /// Moves in one of `self.parts` that give it the nim value `target`.
    fn moves_to(&mut self, index: usize, target: u32, wanted: Wanted) -> Result<Vec<Play>, Stop> {
        let (stones, game) = (self.parts[index].0, self.crew.game());
        let (field, mut replies) = (Arc::clone(&game.field), Vec::new());
        for mover in [stones, stones.swapped()] {
            for (from, to) in field.board.moves(mover) {
                let ((term, start), (_, end)) = (self.origins[from], self.origins[to]);
                replies.push((
                    self.sum.capture(term, start, end),
                    game.reach(mover.after(from, to), target)?,
                ));
            }
        }
        wanted.among(replies, &mut self.crew)
    }
}

impl<B: Board> Inquiry for Root<B> {
    fn wins(&mut self, first: Player) -> Result<bool, Stop> {
        let value = self.value()?;
        Ok(self.valuer.store().outcome(value).wins_first(first))
    }

    fn winning_moves(&mut self, first: Player, wanted: Wanted) -> Result<Vec<Play>, Stop> {
        let mut found = Vec::new();
        if !self.wins(first)? {
            return Ok(found);
        }
        let (heap, side) = (self.heap()?, terms::total(&self.sum, self.valuer.store())?);
        let is_enough = |found: &[Play]| wanted == Wanted::One && !found.is_empty();
        for (play, change) in self.path_moves()? {
            found.extend(self.is_won(heap ^ change, side, first)?.then_some(play));
        }
        // A smaller nim value is always on offer, and a larger one only sometimes.
        for is_smaller in [true, false] {
            for index in 0..self.parts.len() {
                let (before, count) =
                    (self.nim_value_of_part(index)?, self.parts[index].0.occupied().count());
                for target in if is_smaller { 0..before } else { before + 1..count } {
                    if !is_enough(&found) && self.is_won(heap ^ before ^ target, side, first)? {
                        found.extend(self.moves_to(index, target, wanted)?);
                    }
                }
            }
            if is_smaller && !is_enough(&found) {
                for (play, side) in terms::moves(&self.sum, self.valuer.store(), first)? {
                    found.extend(self.is_won(heap, side, first)?.then_some(play));
                }
            }
        }
        Ok(found)
    }

    fn nim_value(&mut self) -> Result<Option<u32>, Stop> {
        let value = self.value()?;
        Ok(self.valuer.store().as_nimber(value))
    }

    fn nodes(&self) -> u64 {
        self.crew.nodes()
    }

    fn crew(&mut self) -> &mut dyn Resumable {
        &mut self.crew
    }
}

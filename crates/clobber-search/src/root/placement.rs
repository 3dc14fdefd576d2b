//! Setting a later position on the squares of an earlier one, so that one table serves both.

use clobber_rules::internal::{Bits, Stones};
use clobber_values::{Player, Rules, Sum, Term};

/// Where the stones of a sum were laid out.
pub(super) struct Placement {
    /// Each square in use, with its term and its site.
    squares: Vec<(usize, (usize, usize))>,
    /// In impartial Cannibal Clobber, all stones are own.
    is_colourless: bool,
}

/// The stone on a site of a term.
pub(super) fn stone_at(sum: &Sum, (term, site): (usize, usize)) -> Option<Player> {
    match &sum.terms()[term] {
        Term::Grid(grid) => grid.stone(grid.square(site)),
        Term::Graph(graph) => graph.stone(site),
        _ => None,
    }
}

impl Placement {
    /// `origins` has the term and the site of each square.
    pub(super) fn new<B: Bits>(
        stones: Stones<B>,
        origins: &[(usize, usize)],
        rules: Rules,
    ) -> Placement {
        Placement {
            squares: stones.occupied().ones().map(|square| (square, origins[square])).collect(),
            is_colourless: rules.is_cannibal() && rules.is_impartial(),
        }
    }

    /// The stones that a later sum has on these squares, with Left's as own.
    pub(super) fn stones<B: Bits>(&self, later: &Sum) -> Stones<B> {
        let mut stones = Stones::<B>::NONE;
        for &(square, origin) in &self.squares {
            match stone_at(later, origin) {
                Some(Player::Right) if !self.is_colourless => {
                    stones.other = stones.other | B::bit(square)
                }
                Some(_) => stones.own = stones.own | B::bit(square),
                None => {}
            }
        }
        stones
    }
}

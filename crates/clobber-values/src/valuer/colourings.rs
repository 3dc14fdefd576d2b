//! The values of many colourings of one shape, laid out once.

use clobber_rules::Position;
use clobber_rules::internal::{Bits, Board, Loaded, StoneGraph, Stones, Visitor};

use super::{ComponentCache, Valuer};
use crate::{Stop, Value};

/// The values of colourings of a connected shape, on this thread. Bit i of a colouring is set where
/// the ith stone in reading order is `x`. In each, someone can move.
pub fn values_of_colourings(
    valuer: &mut Valuer,
    shape: &Position,
    colourings: &[u64],
) -> Result<Vec<Value>, Stop> {
    let (rules, stones) = (valuer.rules, [StoneGraph::of_grid(shape, valuer.rules)]);
    let work = Colourings { valuer, colourings };
    clobber_rules::internal::load(&stones, rules, work).map_err(|_| Stop::TooLarge)?
}

struct Colourings<'a> {
    valuer: &'a mut Valuer,
    colourings: &'a [u64],
}

impl Visitor for Colourings<'_> {
    type Output = Result<Vec<Value>, Stop>;

    fn visit<B: Board>(self, Loaded { board, stones, origins }: Loaded<B>) -> Self::Output {
        let Colourings { valuer, colourings } = self;
        let (rules, all, mut parts) =
            (valuer.rules, stones.occupied(), ComponentCache::for_thread(0));
        let mut squares: Vec<usize> = all.ones().collect();
        squares.sort_by_key(|&square| origins[square].1);
        let value = |colouring: &u64| {
            let own =
                colouring.ones().fold(B::Bits::EMPTY, |own, at| own | B::Bits::bit(squares[at]));
            let own = if rules.is_cannibal() && rules.is_impartial() { all } else { own };
            parts.value_under_rules(valuer, &board, Stones { own, other: all ^ own })
        };
        colourings.iter().map(value).collect()
    }
}

//! What the network for boards sees: each stone's pattern, the number of stones, and the sketch
//! of the value beside them.

use clobber_rules::board::{Bits, Stones};
use clobber_values::{Store, Value};

use super::patterns::{Neighbourhoods, PATTERNS};
use super::sketch::{SKETCH_FEATURES, sketch};
use super::{Network, Weights};
use crate::engine::Child;
use crate::games::Draft;

/// Above this, only the parity of the number of stones is seen.
const MAX_COUNT: usize = 20;

pub(crate) const FEATURES: usize = PATTERNS + SKETCH_FEATURES + MAX_COUNT + 2;

/// The features that are not patterns.
#[inline(always)]
fn other_features<B: Bits>(store: &Store, draft: &Draft<B>) -> [usize; 4] {
    let (stones, [below, above, size]) =
        (draft.stones.occupied().count() as usize, sketch(store, Value::from_id(draft.side)));
    let count = SKETCH_FEATURES + stones.min(MAX_COUNT + stones % 2);
    [PATTERNS + below, PATTERNS + above, PATTERNS + size, PATTERNS + count]
}

/// Every feature of a position, found afresh.
#[cfg(any(test, feature = "training"))]
pub(crate) fn features<B: Bits>(store: &Store, stride: usize, draft: &Draft<B>) -> Vec<usize> {
    let mut around = Neighbourhoods::default();
    around.read(draft.stones, stride);
    draft
        .stones
        .occupied()
        .ones()
        .map(|square| around.pattern(square))
        .chain(other_features(store, draft))
        .collect()
}

/// Rates children that each differ by a move or so from `before`, which is seen from their
/// mover's side. A child's sum is its parent's, less the patterns that changed, plus what they
/// became.
#[inline(always)]
pub(crate) fn rate<B: Bits>(
    network: &Network,
    store: &Store,
    (around, stride): (&mut Neighbourhoods, usize),
    before: Stones<B>,
    children: &mut [Child<Draft<B>>],
) {
    let rows = &network.rows[..FEATURES];
    around.read(before, stride);
    let mut whole = Weights::ZERO;
    for square in before.occupied().ones() {
        whole.add(&rows[around.pattern(square)]);
    }
    for Child { node, promise, .. } in children {
        let mut sum = whole;
        around.changes(
            before,
            node.stones,
            #[inline(always)]
            |pattern, comes| match comes {
                true => sum.add(&rows[pattern]),
                false => sum.subtract(&rows[pattern]),
            },
        );
        for feature in other_features(store, node) {
            sum.add(&rows[feature]);
        }
        *promise = network.promise(&sum);
    }
}

#[cfg(test)]
mod tests {
    use clobber_rules::board::{Board, EnemyOnly, Grid};

    use super::*;
    use crate::ordering::Terrain;
    use crate::table::Key;

    #[test]
    fn a_child_is_rated_as_if_from_nothing() {
        let network = Network::from_bytes(Terrain::Boards.shipped(), FEATURES).unwrap();
        let (grid, store, squares) =
            (Grid::<u64, EnemyOnly>::new((6, 7)), Store::new(), 0x7F7F_7F7F_7F7F);
        for seed in 1..200 {
            let [a, b, c] = [1, 2, 3].map(|index| [seed, index].hash());
            let before = Stones { own: (a | b) & c & squares, other: (a | b) & !c & squares };
            let child = |(from, to)| {
                let after = before.swapped().after(from, to).swapped();
                let large = grid.groups(after.occupied()).filter(|group| group.count() > 4).sum();
                Child::new(Draft { stones: after.within(large), side: Value::UP.id() }, 0)
            };
            let mut children: Vec<_> = grid.moves(before.swapped()).map(child).collect();
            rate(&network, &store, (&mut Neighbourhoods::default(), 8), before, &mut children);
            for Child { node, promise, .. } in children {
                let mut sum = Weights::ZERO;
                features(&store, 8, &node)
                    .iter()
                    .for_each(|&feature| sum.add(&network.rows[feature]));
                assert_eq!(promise, network.promise(&sum));
            }
        }
    }

    #[test]
    fn the_shipped_weights_fit_their_features() {
        for terrain in [Terrain::Boards, Terrain::Strips] {
            assert!(Network::from_bytes(terrain.shipped(), terrain.features()).is_some());
        }
    }
}

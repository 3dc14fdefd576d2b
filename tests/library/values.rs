//! The values of positions.

use clobber_rules::{Reach, Symmetry};
use clobber_values::{Limits, Notation, Player, Position, Rules, Store, Sum, Term, Value, Valuer};
use proptest::prelude::*;

use crate::position;
use crate::reference::{Board, Games};
use crate::strategies::{cases, grid, reach, rules};

/// The value from the rules crate's moves alone: no components, keys or bitboards.
fn played_out(
    position: &Position,
    rules: Rules,
    store: &mut Store,
    seen: &mut std::collections::HashMap<Position, Value>,
) -> Value {
    if let Some(&known) = seen.get(position) {
        return known;
    }
    let [left, right] = Player::BOTH.map(|player| {
        let after = position
            .moves(player, rules)
            .into_iter()
            .map(|step| position.play(player, step, rules).unwrap());
        after.map(|after| played_out(&after, rules, store, seen)).collect::<Vec<_>>()
    });
    let value = store.game(&left, &right).unwrap();
    seen.insert(position.clone(), value);
    value
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_value_is_the_canonical_form_of_the_game_tree(position in grid(10)) {
        let (mut valuer, mut games) = (Valuer::new(Rules::CLOBBER), Games::default());
        let (board, value) = (Board::of_grid(&position, Reach::Orthogonal), valuer.value(&position)?);
        let (tree, form) = (games.of_board(&board, Rules::CLOBBER.into(), &board.cells), games.of_value(valuer.store(), value));
        prop_assert!(games.equal(tree, form) && games.is_canonical(form));
    }

    #[test]
    fn a_board_is_the_sum_of_its_components(position in grid(9), rules in rules(), reach in reach()) {
        let rules = rules.with_reach(reach);
        let mut valuer = Valuer::new(rules);
        let parts: Sum = position.components(rules).into_iter().map(Term::Grid).collect();
        prop_assert_eq!(valuer.value(parts)?, played_out(&position, rules, valuer.store(), &mut Default::default()));
    }

    #[test]
    fn colour_swap_negates_and_symmetry_keeps_the_value(position in grid(12), symmetry in proptest::sample::select(&Symmetry::ALL[..])) {
        // Each has a valuer of its own, so that no answer is merely remembered.
        let mut store = Store::new();
        let value = |position| Valuer::with_store(Rules::CLOBBER, store.share()).value(position).unwrap();
        let [plain, swapped, turned] = [position.clone(), position.swap_colours(), position.transformed(symmetry)].map(value);
        prop_assert_eq!((swapped, turned), (-plain, plain));
        // The sum is built from its options, since `add` knows that G - G is 0.
        let [left, right] = Player::BOTH.map(|player| {
            let mut moves = Vec::new();
            for (moved, still) in [(plain, swapped), (swapped, plain)] {
                moves.extend(store.options(moved, player).unwrap().into_iter().map(|option| store.add(option, still).unwrap()));
            }
            moves
        });
        prop_assert_eq!(store.game(&left, &right)?, Value::ZERO);
    }

    #[test]
    fn atomic_weights_add(a in grid(10), b in grid(10)) {
        let mut valuer = Valuer::new(Rules::CLOBBER);
        let (a, b) = (valuer.value(a)?, valuer.value(b)?);
        let store = valuer.store();
        let sum = store.add(a, b)?;
        let [a, b, sum] = [a, b, sum].map(|game| store.atomic_weight(game).unwrap().unwrap());
        prop_assert_eq!(store.add(a, b)?, sum);
    }

    #[test]
    fn one_thread_prints_the_same_value_as_many(position in grid(15)) {
        let [alone, shared] = [1, 4].map(|threads| {
            let mut valuer = Valuer::with_store(Rules::CLOBBER, Store::with_limits(Limits::new().with_threads(threads)));
            let value = valuer.value(&position).unwrap();
            valuer.store().format(value, Notation::Standard).unwrap()
        });
        prop_assert_eq!(alone, shared);
    }

    /// A valuer that has met other shapes must not mistake this one for any of them.
    #[test]
    fn what_a_valuer_remembers_holds_on_every_board(positions in proptest::collection::vec(grid(8), 6), rules in rules(), reach in reach()) {
        let rules = rules.with_reach(reach);
        let mut valuer = Valuer::new(rules);
        for position in positions {
            prop_assert_eq!(valuer.value(&position)?, Valuer::with_store(rules, valuer.store().share()).value(&position)?);
        }
    }
}

#[test]
fn components_wider_than_a_word_have_their_values() {
    let mut valuer = Valuer::new(Rules::CLOBBER);
    for length in [62, 63, 64, 126, 127, 128, 200, 510, 600] {
        let expected = valuer.store().parse(&format!("^{}*{}", length - 1, length % 2)).unwrap();
        assert_eq!(valuer.value(position(&format!("x^{length}o"))), Ok(expected), "{length}");
    }
    // One white stone at the end of a hook that spans a 10x10 board.
    let hook = format!("x^10{}|.^9o", "|.^9x".repeat(8));
    assert_eq!(valuer.value(position(&hook)), valuer.value(position("x^18o")));
}

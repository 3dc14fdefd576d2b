//! Short games that come from no board.

use clobber_values::{Outcome, Player, Rational, Relation, Store, Value};
use proptest::prelude::*;

use crate::reference::Games;
use crate::strategies::{Tree, all_small_game, cases, short_game};

fn as_written(tree: &Tree, games: &mut Games, store: &mut Store) -> usize {
    match tree {
        Tree::Literal(_) => {
            let value = tree.value(store);
            games.of_value(store, value)
        }
        Tree::Braces(left, right) => {
            let sides = [left, right]
                .map(|side| side.iter().map(|tree| as_written(tree, games, store)).collect());
            games.make(sides)
        }
    }
}

/// Norton's product of a game and up.
fn times_up(store: &mut Store, game: Value) -> Value {
    if let Some(number) = store.as_number(game).filter(Rational::is_integer) {
        return store.ups(number.to_integer() as i64).unwrap();
    }
    let [left, right] = [(Player::Left, "^^*"), (Player::Right, "vv*")].map(|(player, shift)| {
        let (options, shift) = (store.options(game, player).unwrap(), store.parse(shift).unwrap());
        let shifted = |option| {
            let product = times_up(store, option);
            store.add(product, shift).unwrap()
        };
        options.into_iter().map(shifted).collect::<Vec<_>>()
    });
    store.game(&left, &right).unwrap()
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn a_form_is_canonical_and_equals_the_game_as_written(tree in short_game()) {
        let (mut store, mut games) = (Store::new(), Games::default());
        let (written, value) = (as_written(&tree, &mut games, &mut store), tree.value(&mut store));
        let form = games.of_value(&mut store, value);
        prop_assert!(games.equal(written, form) && games.is_canonical(form));
    }

    #[test]
    fn order_sums_and_outcomes_follow_the_definitions(a in short_game(), b in prop_oneof![short_game(), all_small_game()]) {
        let (mut store, mut games) = (Store::new(), Games::default());
        let (a, b) = (a.value(&mut store), b.value(&mut store));
        let sum = store.add(a, b)?;
        let [g, h, form, zero] = [a, b, sum, Value::ZERO].map(|value| games.of_value(&mut store, value));
        let relation = match (games.at_most(g, h), games.at_most(h, g)) {
            (true, true) => Relation::Equal,
            (true, false) => Relation::Less,
            (false, true) => Relation::Greater,
            (false, false) => Relation::Confused,
        };
        prop_assert_eq!(store.compare(a, b)?, relation);
        let plain_sum = games.add(g, h);
        prop_assert!(games.equal(plain_sum, form) && games.is_canonical(form));
        prop_assert_eq!(store.outcome(sum), Outcome::from_first_moves(!games.at_most(form, zero), !games.at_most(zero, form)));
        prop_assert_eq!(store.add(sum, -b)?, a);
    }

    /// G has weight w exactly when G - w.^ lies between down and up, beside a remote star.
    #[test]
    fn an_atomic_weight_meets_its_definition(tree in all_small_game()) {
        let mut store = Store::new();
        let game = tree.value(&mut store);
        let weight = store.atomic_weight(game)?.unwrap();
        let product = times_up(&mut store, weight);
        let (rest, bound) = (store.add(game, -product)?, store.parse("^*64")?);
        prop_assert!(store.at_most(rest, bound)? && store.at_most(-bound, rest)?);
    }

    #[test]
    fn means_add_and_a_sum_is_no_hotter_than_its_terms(a in short_game(), b in short_game()) {
        let mut store = Store::new();
        let (a, b) = (a.value(&mut store), b.value(&mut store));
        let sum = store.add(a, b)?;
        prop_assert_eq!(store.mean(sum)?, store.mean(a)? + store.mean(b)?);
        let heats = [store.temperature(a)?, store.temperature(b)?];
        prop_assert!(store.temperature(sum)? <= heats[0].max(heats[1]));
        prop_assert!(heats[0] == heats[1] || store.temperature(sum)? == heats[0].max(heats[1]));
    }
}

#[test]
fn means_and_temperatures_of_known_games() {
    let mut store = Store::new();
    for (text, mean, temperature) in [
        ("3", "3", "-1"),
        ("3/4", "3/4", "-1/4"),
        ("1^*", "1", "0"),
        ("{4|1}", "5/2", "3/2"),
        ("{2||1|0}", "5/4", "3/4"),
        ("{0||0|-3}", "0", "0"),
        ("{5/2,{4|2}|{-1|-2},{0|-4}}", "1/2", "5/2"),
    ] {
        let game = store.parse(text).unwrap();
        assert_eq!(store.mean(game).unwrap().to_string(), mean, "{text}");
        assert_eq!(store.temperature(game).unwrap().to_string(), temperature, "{text}");
    }
}

#[test]
fn weights_that_are_exceptions_or_no_numbers() {
    let mut store = Store::new();
    for (text, weight) in [
        ("*2", "0"),
        ("{0|*2}", "1"),
        ("{0|^3}", "4"),
        ("^<2>", "0"),
        ("{^^|vv}", "*"),
        ("{^4|v3}", "{2|-1}"),
        ("{^^|v}", "1/2"),
    ] {
        let (game, weight) = (store.parse(text).unwrap(), store.parse(weight).unwrap());
        assert_eq!(store.atomic_weight(game), Ok(Some(weight)), "{text}");
    }
    let hot = store.parse("+-1").unwrap();
    assert_eq!(store.atomic_weight(hot), Ok(None));
}

#[test]
fn large_numbers_ups_and_nimbers_build_no_trees() {
    let mut store = Store::new();
    let (a, b) = (store.parse("1000000^500000*1000").unwrap(), store.parse("-1/1024v*3").unwrap());
    let sum = store.add(a, b).unwrap();
    assert_eq!(sum, store.parse("1023999999/1024^499999*1003").unwrap());
    assert!(store.memory_used() < 1 << 16);
}

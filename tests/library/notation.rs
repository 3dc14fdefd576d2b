//! Writing and reading values.

use clobber_values::{Notation, ReadError, Rules, Store, Valuer};
use proptest::prelude::*;

use crate::position;
use crate::strategies::{all_small_game, cases, short_game};

#[test]
fn values_print_as_the_field_writes_them() {
    let mut store = Store::new();
    for (written, printed) in [
        ("{-1|0}", "-1/2"),
        ("{6/8|7/8}", "13/16"),
        ("{9/8|9/8}", "9/8*"),
        ("{0|0,*}", "v*"),
        ("{6,{6|6}|6}", "6^*"),
        ("{0|{0,*|0}}", "^^"),
        ("^^^", "^3"),
        ("*5 + *3", "*6"),
        ("{0|{0|0,*}}", "^<2>"),
        ("{0,*|{*|0}}", "^<2>*"),
        ("{{0|*}|*}", "^[2]"),
        ("{0,{0,*|0}|0}", "^[2]*"),
        ("{{{{0|*}|*}|*}|*}", "^[4]"),
        ("{0|{0|{0|0,*}}}", "{0|^<2>}"),
        ("{0|{0|{{{*|0}|0}|0}}}", "{0||0|v3}"),
        ("{{0|{0|*}}|*,{*|0}}", "{^^*|*,v}"),
        ("{1/2|-1/2}", "+-1/2"),
        ("{1,{1|1}|-1,{-1|-1}}", "+-{1,1*}"),
        ("3+-1", "{4|2}"),
        ("{0|{0|-1/4}}", "Tiny(1/4)"),
        ("{9|{9|{8|7}}}", "9Tiny({2|1})"),
        ("{{1|0}|0}", "Miny(1)"),
        ("{3|{{2|2}|{1|1}}}", "{3||2*|1*}"),
        ("{4|{{3|1}|{0|-2}}}", "{4|||3|1||0|-2}"),
        ("{2,{4|0}|-2}", "{2,{4|0}|-2}"),
        ("{{3|{2|{1|0,*}}}|-1/2}", "{3|||2||1|0,*||||-1/2}"),
        ("{1|{{{1|1}|{-1|-1}}|-1,{-1|-3}}}", "{1||+-(1*)|-1,{-1|-3}}"),
    ] {
        let game = store.parse(written).unwrap();
        assert_eq!(store.format(game, Notation::Standard).unwrap(), printed);
        assert_eq!(store.parse(printed), Ok(game), "{printed}");
    }
}

#[test]
fn a_long_form_names_its_shared_subgames_and_reads_back() {
    let mut valuer = Valuer::new(Rules::CLOBBER);
    let value = valuer.value(position("xoxo|oxox|xoxo|ox..")).unwrap();
    for notation in [Notation::Standard, Notation::Expanded] {
        let text = valuer.store().format(value, notation).unwrap();
        assert!(text.starts_with("g1 := "));
        assert_eq!(valuer.store().parse(&text), Ok(value));
        assert_eq!(valuer.store().format_within(value, notation, 400), Ok(None));
    }
}

#[test]
fn faults_are_located() {
    for (text, at) in [
        ("{0|*}}", 5),
        ("{3|2|1}", 4),
        ("1/0", 0),
        ("1/3", 0),
        ("{pass|0}", 1),
        ("{0|", 3),
        ("", 0),
    ] {
        let Err(ReadError::Invalid { offset, .. }) = Store::new().parse(text) else {
            panic!("{text} was read")
        };
        assert!((at..=at + 2).contains(&offset), "{text}: {offset}");
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn what_is_printed_reads_back(tree in prop_oneof![short_game(), all_small_game()], length in 0..40usize) {
        let mut store = Store::new();
        let game = tree.value(&mut store);
        for notation in [Notation::Standard, Notation::Expanded] {
            let text = store.format(game, notation)?;
            prop_assert_eq!(store.parse(&text)?, game);
            prop_assert_eq!(store.format_within(game, notation, length)?, (text.len() <= length).then_some(text));
        }
    }
}

//! Misère play, solitaire, and the diagonal, knight and hex reaches, through every command.

use serde_json::json;

use crate::{answer, answer_in, assert_holds, run, run_in, run_with, samples};

#[test]
fn solve_has_the_keys_of_each_goal() {
    let stuck = json!({"wins": true, "move": null});
    assert_holds(
        &answer("solve x.o --misere"),
        &json!({"outcome": "N", "x_first": stuck, "o_first": stuck}),
    );
    assert_holds(&answer("solve xxo --misere --after b1c1"), &json!({"outcome": "N"}));
    assert_holds(
        &answer("solve xxo.x --rules solitaire --moves"),
        &json!({"stones_left": 2, "line": ["c1b1", "b1a1"], "optimal_moves": ["c1b1"]}),
    );
    assert_holds(
        &answer("solve xxo --rules solitaire-alternating"),
        &json!({"x_first": {"stones_left": 2, "line": ["b1c1"]}, "o_first": {"stones_left": 1, "line": ["c1b1", "a1b1"]}}),
    );
    let text = run("solve xxo --rules solitaire-alternating").ends(0, "").out;
    assert!(text.contains("leaves 1 stone") && text.contains("c1b1 a1b1"), "{text}");
}

#[test]
fn what_has_no_meaning_is_refused_with_the_reason() {
    for (line, reason) in [
        ("value xo --misere", "G - G need not be 0"),
        ("compare xo ox --misere", "no values"),
        ("explain xo --rules solitaire", "one player"),
        ("solve xo~+~^ --misere", "value"),
        ("solve xo~+~^ --rules solitaire", "value"),
        ("solve xo --misere --rules san-jego", "not won by the last move"),
        ("solve xo --misere --rules cannibal --margin", "no move to spare"),
        ("solve xo --rules solitaire --margin", "--margin needs two players"),
        ("solve xo --rules solitaire --misere", "--misere needs two players"),
        ("solve xo --rules solitaire-alternating --impartial", "--impartial needs two players"),
        ("solve xo --rules solitaire --first x", "either colour"),
        ("solve xo --rules solitaire --book 2", "two players"),
        ("solve xo --misere --proof unwritten", "normal play"),
        ("table --boards 2x2 --values --misere", "no values"),
        ("table --family xo^n --n 1..3 --misere --expect g==0", "L, R, N or P"),
        ("match --rules solitaire", "two players"),
    ] {
        run(line).ends(2, reason);
    }
}

#[test]
fn a_checkpoint_of_one_goal_never_answers_for_another() {
    let (folder, goals) = (
        tempfile::tempdir().unwrap(),
        ["--rules clobber", "--misere", "--rules solitaire", "--rules solitaire-alternating"],
    );
    for command in ["solve 3x3", "table --boards 2x3"] {
        for (index, saved) in goals.iter().enumerate() {
            for asked in [saved].into_iter().chain(&goals) {
                let line = format!("{command} {asked} --checkpoint {}{index}", &command[..5]);
                assert_eq!(
                    run_in(folder.path(), &line, "").status,
                    if asked == saved { 0 } else { 2 },
                    "{line}"
                );
            }
        }
    }
}

/// No line meets the bounds that need no search, so the results in the file are what saves the work.
#[test]
fn a_frozen_checkpoint_of_solitaire_saves_the_search() {
    let (folder, line) =
        (samples(), "solve oxooxxxox|oxooxoxxo --rules solitaire-alternating --first x");
    let [fresh, resumed] = ["new", "checkpoint-v1/solitaire"]
        .map(|saved| answer_in(folder.path(), &format!("{line} --checkpoint {saved}")));
    assert_eq!(resumed["x_first"]["stones_left"], fresh["x_first"]["stones_left"]);
    assert!(
        resumed["nodes"].as_u64().unwrap() * 10 < fresh["nodes"].as_u64().unwrap(),
        "{resumed} {fresh}"
    );
}

#[test]
fn tables_and_conjectures_serve_every_goal() {
    let table = run("table --boards 2x2..4 --misere").ends(0, "").out;
    assert_holds(
        &serde_json::from_str(&table).unwrap(),
        &json!({"misere": true, "entries": [{"outcome": "P"}, {"outcome": "N"}, {"outcome": "P"}]}),
    );
    let csv =
        run("table --boards 2x2..3 --rules solitaire --format csv --columns position,stones_left")
            .ends(0, "")
            .out;
    assert_eq!(Vec::from_iter(csv.lines()), ["position,stones_left", "ox|xo,1", "oxo|xox,2"]);
    run("table --family (xo)^n --n 2..3 --misere --expect N").ends(0, "");
    run("table --family (xo)^n --n 2..5 --misere --expect N").ends(1, "n = 4");
    run("table --family (xo)^n --n 1..30 --rules solitaire --expect 2*stones_left>=n").ends(0, "");
    run("table --family (xo)^n --n 1..5 --rules solitaire-alternating --expect 1")
        .ends(1, "reduced to 2");
}

#[test]
fn misere_is_played_and_saved_as_such() {
    assert_holds(
        &answer("best xxo --misere --first o --time 20s"),
        &json!({"move": "c1b1", "proven": "win"}),
    );
    let folder = samples();
    run_in(folder.path(), "play xo --misere --save g.json --json", "a1b1\n")
        .ends(0, "o cannot move, so o wins.");
    for saved in ["g.json", "game-v1-misere.json"] {
        run_in(folder.path(), &format!("play --load {saved} --json"), "")
            .ends(0, "o cannot move, so o wins.");
    }
}

#[test]
fn solitaire_is_a_puzzle_with_a_target_and_hints() {
    assert_holds(
        &answer("best xxo --rules solitaire --time 20s"),
        &json!({"move": "c1b1", "stones_left": 1}),
    );
    let played = run_with(
        "play xxo --rules solitaire --time 20s --json",
        "b1c1\nundo\nhint\nreview\nc1b1\nb1a1\n",
    );
    for words in [
        "leaves 1 stone, the fewest possible",
        "The target is 1",
        "Try c1b1",
        "a review needs a winner",
        "That meets the target.",
    ] {
        assert!(played.err.contains(words), "{}", played.err);
    }
    assert!(!played.err.contains("passes"));
    assert_holds(&played.lines()[0], &json!({"rules": "solitaire", "moves": ["c1b1", "b1a1"]}));
    run("play 4x4 --rules solitaire-alternating --engine both --time 20s --json")
        .ends(0, "with 1 stone on the board");
}

/// The two boards are mirror images, which hex reach tells apart.
#[test]
fn a_hex_board_leans_one_way() {
    assert_holds(&answer("value .o|x. --reach hex"), &json!({"value": "*"}));
    assert_holds(&answer("value o.|.x --reach hex"), &json!({"value": "0"}));
    run("play .o|x. --reach hex --engine none --json")
        .ends(0, "  2 .   o\n    1 x   .\n        a   b");
    let [hex, square] =
        ["hex", "king"].map(|reach| run(&format!("draw 2x2 --reach {reach}")).ends(0, "").out);
    assert!(hex.starts_with("<svg") && hex != square);
}

//! `best`, `play`, `engine` and `match`.

use serde_json::json;

use crate::{answer, assert_holds, run, run_in, run_with, samples};

#[test]
fn best_keys() {
    assert_holds(
        &answer("best xxo|... --first x --time 20s"),
        &json!({"move": "b2c2", "proven": "win", "chance": 1.0}),
    );
    assert_holds(
        &answer("best xxo|... --first o --time 20s"),
        &json!({"move": "c2b2", "proven": "loss"}),
    );
    assert_holds(&answer("best x.o"), &json!({"move": null, "proven": "loss"}));
    assert_holds(&answer("best 10x10 --time 50ms"), &json!({"proven": null}));
    assert_holds(
        &answer("best x.oo --rules san-jego --time 20s"),
        &json!({"move": null, "proven": "loss"}),
    );
    assert_holds(
        &answer("best x.o --rules san-jego"),
        &json!({"proven": null, "proven_draw": true}),
    );
    let batch = run("best xo~+~xo 65x65 xo --json").ends(2, "one board");
    assert_holds(
        &batch.lines().into(),
        &json!([{}, {"error": "a game is played on at most 4096 squares"}, {"move": "a1b1"}]),
    );
}

#[test]
fn a_move_is_read_as_people_type_it() {
    for typed in ["b1-c1", "B1C1", " b1 c1\r", "b1 - c1", "a1b1\nb1\n\u{1b}[2J\nb1c1"] {
        let played = run_with("play xxo --json", typed).ends(0, "o cannot move, so x wins.");
        assert_holds(&played.lines()[0], &json!({"moves": ["b1c1"]}));
        assert!(!played.err.contains('\u{1b}'));
    }
    let refused =
        run_with("play xxo --json", "a1b1\n").ends(0, "x cannot play a1b1 here. Try again");
    assert_holds(&refused.lines()[0], &json!({"moves": []}));
}

#[test]
fn the_default_is_the_classic_board_and_undo_takes_back_both_moves() {
    let played = run_with("play --level easy --json", "a1a2\nlevel 1\nundo\nundo\n");
    let played = played.ends(0, "You have no move to take back.");
    assert_holds(
        &played.lines()[0],
        &json!({"start": "oxoxo|xoxox|oxoxo|xoxox|oxoxo|xoxox", "moves": []}),
    );
    assert!(played.err.contains("o plays") && played.err.contains("The level is now random."));
}

#[test]
fn a_game_is_saved_loaded_and_reviewed() {
    let folder = samples();
    let play = |line: &str, typed: &str| run_in(folder.path(), line, typed).ends(0, "").out;
    let out = play(
        "play oooxxoxoxxx --engine none --time 5s --save a.json",
        "hint\nd1c1\nload none\nsave b.json\n",
    );
    assert!(out.contains("a proven win") && out.contains("cannot read none"), "{out}");
    for file in ["a.json", "b.json"] {
        let review = play(&format!("play --load {file} --review --time 5s"), "");
        assert!(review.contains("x d1c1  win     loss   ?? lost the game; better is"), "{review}");
    }
    assert!(play("play --load game-v1.json", "quit").contains("[o2]"));
    run_in(folder.path(), "play --load table-v1.json", "").ends(2, "the format is");
}

#[test]
fn the_engine_speaks_the_protocol() {
    let turns = "2\r\nw\r\nwwb\r\n...\r\nnull\r\n1\r\n\r\n...\nbw.\nc1b1\n1\n";
    assert_eq!(run_with("engine --time 20s", turns).ends(0, "").out, "b2c2 win\nb1a1 win\n");
    for (text, words) in [
        ("eight\n", "line 1: expected the number of rows"),
        ("1\nx\n", "line 2: expected the colour"),
        ("2\nb\nbw\nb\n", "line 4: expected a row"),
        ("1\nb\nbw\nnull\n", "ends before the number of moves"),
        ("1\nb\nbw\nnull\n2\n", "the referee counts 2 moves, and these rules 1"),
    ] {
        run_with("engine", text).ends(2, words);
    }
}

#[test]
fn a_match_pairs_its_openings_and_swaps_the_colours() {
    let lines =
        run("match medium random --games 4 --board 6x6 --time 20s --json").ends(0, "").lines();
    assert_holds(
        &lines.clone().into(),
        &json!([{"white": "A"}, {"white": "B"}, {"white": "A"}, {"white": "B"}, {"games": 4, "forfeits": [0, 0]}]),
    );
    let opening = |game: usize| lines[game]["moves"].as_array().unwrap()[..2].to_vec();
    assert!(opening(0) == opening(1) && opening(2) == opening(3) && opening(0) != opening(2));
    run("match clobber no-such-program").ends(2, "cannot start");
    run("match --rules san-jego").ends(2, "no heights");
}

#[cfg(unix)]
#[test]
fn a_fault_loses_one_game_and_the_match_goes_on() {
    for (program, time, fault) in [
        ("true", "20s", json!("a crash")),
        ("sleep~30", "20s,50ms", json!("an overstep")),
        ("yes~a1a1", "20s", json!("the illegal move \"a1a1\"")),
    ] {
        let line =
            format!("match random {program} --games 2 --time {time} --first-time {time} --json");
        let expected = json!([{"fault": fault}, {"fault": fault}, {"wins": [2, 0], "forfeits": [0, 2], "score": 1.0, "elo": null}]);
        assert_holds(&run(&line).ends(0, "").lines().into(), &expected);
    }
    let boaster =
        run("match clobber yes~random~win --board 2x3 --opening 0 --games 2 --time 20s --json");
    assert_holds(&boaster.lines()[1], &json!({"white": "B", "winner": "A", "fault": null}));
    assert_ne!(boaster.lines()[2]["proven_wins_lost"][1], 0);
    run("match random sleep~30 --time 20s --timeout 100ms").ends(3, "finished games");
}

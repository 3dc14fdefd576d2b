//! Inputs at and past the stated limits.

use serde_json::json;

use crate::{assert_holds, run, run_with};

#[test]
fn what_nests_too_deep_or_is_too_large_is_refused() {
    let nested = |open: &str, inside: &str, close: &str| {
        open.repeat(300_000) + inside + &close.repeat(300_000)
    };
    for (text, command, words) in [
        (nested("(", "xo", ")"), "value --file -", "nest at most 100"),
        (nested("-(", "1", ")"), "value --file -", "nest at most 100"),
        (nested("{0|", "0", "}"), "value --file -", "nests at most 10000"),
        (nested("256x256 + ", "0", ""), "solve --file -", "a sum has at most"),
        (nested("(", "xo", ")"), "eval", "nests at most"),
        (nested("not ", "true", ""), "eval", "nests at most"),
        (nested("x^(", "1", ")"), "eval", "nests at most"),
    ] {
        run_with(command, text).ends(2, words);
    }
}

#[test]
fn a_value_too_deep_to_read_is_printed_with_names() {
    let printed = run("eval ^30000 --expanded").ends(0, "").out;
    assert_eq!(run_with("eval", printed).ends(0, "").out, "^30000\n");
}

#[test]
fn a_limit_says_what_to_try() {
    run("solve 10x10 --timeout 50ms").ends(3, "--checkpoint");
    for rules in ["san-jego", "cannibal --margin", "clobber --impartial"] {
        run(&format!("solve 90x89 --rules {rules} --timeout 50ms")).ends(3, "time limit");
    }
    run("solve 70x70 --memory 16MiB --timeout 200s").ends(3, "try more --memory");
    run("eval *4000 --expanded --memory 64MiB").ends(3, "memory limit");
}

#[test]
fn a_long_batch_keeps_its_order_past_a_bad_line() {
    let line = |at: usize| {
        if at == 7000 {
            "x?o".into()
        } else {
            format!("{:b}", at + 2).replace('0', "o").replace('1', "x")
        }
    };
    let batch = run_with(
        "value --file - --json",
        (0..10_000).map(|at| line(at % 8000) + "\n").collect::<String>(),
    );
    let lines = batch.ends(2, "line 7001").lines();
    assert_eq!(lines.len(), 10_000);
    lines
        .iter()
        .enumerate()
        .for_each(|(at, found)| assert_holds(found, &json!({"input": line(at % 8000)})));
}

//! `solve --proof` and `check`.

use std::fs;

use serde_json::json;

use crate::{answer_in, assert_holds, names_in, run_in, samples};

#[test]
fn check_states_what_solve_found() {
    let folder = tempfile::tempdir().unwrap();
    for line in [
        "4x5",
        "3x6 --first o",
        "(xo)^17~+~2x5 --moves",
        "3x5~+~*",
        "2x4~-~^^*~+~{^^|*,v}",
        "3x5 --rules cannibal",
        "3x5~+~xo --impartial",
        "x",
    ] {
        let solved = answer_in(folder.path(), &format!("solve {line} --proof p"));
        let checked = answer_in(folder.path(), "check p");
        assert_eq!(checked["valid"], true);
        for key in ["position", "outcome", "nim_value", "x_first", "o_first"] {
            assert_holds(&solved[key], &checked[key]);
        }
        for key in ["lemmas", "bytes", "sha256"] {
            assert_eq!(solved["proof"][key], checked[key]);
        }
        assert_eq!(names_in(folder.path()), ["p"]);
    }
    assert_eq!(
        answer_in(folder.path(), "check p")["claim"],
        "x moving first loses, and o moving first loses"
    );
}

#[test]
fn the_frozen_samples_are_accepted() {
    let folder = samples();
    let board = answer_in(folder.path(), "check proof-v1-board.proof");
    assert_holds(
        &board,
        &json!({"valid": true, "position": "oxoxo|xoxox|oxoxo|xoxox", "outcome": "N"}),
    );
    for name in [
        "proof-v1-strips.proof",
        "proof-v2.proof",
        "proof-v3-cannibal.proof",
        "proof-v3-impartial.proof",
        "job-v1-proof/job.proof",
    ] {
        assert_eq!(answer_in(folder.path(), &format!("check {name}"))["valid"], true);
    }
}

#[test]
fn a_refusal_repeats_nothing_that_the_file_claims() {
    let folder = samples();
    let proof = fs::read(folder.path().join("proof-v1-board.proof")).unwrap();
    for (bytes, words) in [(&proof[..proof.len() - 1], "cut short"), (b"", "does not start")] {
        fs::write(folder.path().join("p"), bytes).unwrap();
        let run = run_in(folder.path(), "check p --json", "").ends(1, words);
        assert_holds(&run.lines()[0], &json!({"valid": false, "position": null, "claim": null}));
    }
    for (line, status, words) in [
        ("nothing", 2, "cannot read nothing"),
        ("proof-v1-board.proof --timeout 1ns", 3, "time limit"),
    ] {
        let run = run_in(folder.path(), &format!("check {line} --json"), "").ends(status, words);
        assert_holds(&run.lines()[0], &json!({"valid": null, "claim": null}));
    }
}

#[test]
fn what_proofs_do_not_cover_is_refused_and_the_old_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p"), "old").unwrap();
    for (line, status, words) in [
        ("2x2 --rules cannibal --margin", 2, "--proof covers who wins"),
        ("2x2 --rules san-jego", 2, "--proof covers who wins"),
        ("2x2~+~* --impartial", 2, "but no value"),
        ("2x2 --reach king", 2, "orthogonal reach"),
        ("2x2~+~1/2", 2, "no graph and no other value"),
        ("cycle(xoxo)", 2, "no graph and no other value"),
        ("12x12", 2, "128 squares"),
        ("2x2 2x3", 2, "exactly one position"),
        ("8x8 --timeout 50ms", 3, "time limit"),
    ] {
        run_in(folder.path(), &format!("solve {line} --proof p"), "").ends(status, words);
        assert_eq!(fs::read(folder.path().join("p")).unwrap(), b"old");
    }
    run_in(folder.path(), "solve 8x8 --proof no/p", "").ends(2, "cannot write no/p");
}

#[cfg(unix)]
#[test]
fn a_full_disk_costs_the_proof_but_not_the_answer() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        crate::run_cramped(folder.path(), "solve 4x5 --proof p --json").ends(2, "cannot write p");
    assert_holds(&run.lines()[0], &json!({"outcome": "N", "proof": null}));
    assert!(names_in(folder.path()).is_empty());
}

//! The table document and its other shapes.

use serde_json::{Value as Json, json};

use crate::{answer, assert_holds, run, run_in};

/// Whoever reads the frozen sample can read what is written now.
#[test]
fn the_document_holds_all_of_version_1() {
    let sample = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/samples/table-v1.json"
    ))
    .unwrap();
    let found: Json = serde_json::from_str(&run("table --boards 1..2x1..4 --values").out).unwrap();
    assert_holds(&found, &serde_json::from_str(&sample).unwrap());
    assert_holds(
        &found["entries"][6],
        &json!({"position": "oxo|xox", "rows": 2, "columns": 3, "outcome": "P", "value": "0"}),
    );
}

#[test]
fn the_same_call_gives_the_same_bytes() {
    for line in
        ["1..4x1..4 --values", "1..3x1..4 --rules san-jego", "1..3x1..4 --rules cannibal --margin"]
    {
        let [alone, shared] =
            [1, 4].map(|threads| run(&format!("table --boards {line} --threads {threads}")));
        assert!(alone.status == 0 && alone.out == shared.out, "{line}");
    }
}

#[test]
fn every_rule_set_has_its_keys() {
    for (line, head, entry) in [
        ("1x4 --impartial", json!({"impartial": true}), json!({"nim_value": 3, "outcome": "N"})),
        ("1x4 --impartial --values", json!({}), json!({"nim_value": 3, "value": "*3"})),
        (
            "2x3 --rules cannibal --values",
            json!({"rules": "cannibal"}),
            json!({"outcome": "P", "value": "0", "mean": "0"}),
        ),
        (
            "2x3 --rules cannibal --margin",
            json!({}),
            json!({"outcome": "P", "x_first": {"wins": false}}),
        ),
        (
            "2x3 --rules san-jego-strict",
            json!({"rules": "san-jego-strict"}),
            json!({"x_first": {"score": 2}}),
        ),
        (
            "2x1 --reach rook --layout blocks",
            json!({"reach": "rook", "layout": "blocks"}),
            json!({"position": "x|x", "outcome": "P"}),
        ),
    ] {
        let table = answer(&format!("table --boards {line}"));
        assert_holds(&table, &head);
        assert_holds(&table["entries"], &json!([entry]));
    }
}

#[test]
fn an_unfinished_entry_is_marked_and_the_rest_kept() {
    let run = run("table --boards 1..6x5 --values --memory 8MiB --json");
    let entries = &run.lines()[0]["entries"];
    assert_eq!(
        (run.status, entries[0]["outcome"].is_string(), entries[5]["error"].is_string()),
        (3, true, true)
    );
    assert_holds(&entries[5], &json!({"rows": 6, "outcome": null, "value": null}));
}

#[test]
fn values_stay_text_in_every_shape() {
    let shape = |format: &str| run(&format!("table --boards 1x4 --values --format {format}")).out;
    assert_eq!(
        shape("csv"),
        "position,rows,columns,outcome,value,atomic_weight\nxoxo,1,4,N,\" +-{*,^}\",0\n"
    );
    assert!(shape("latex").contains("\\texttt{+-\\symbol{123}*,\\symbol{94}\\symbol{125}} & $0$"));
    assert!(shape("jsonl").starts_with("{\"position\":\"xoxo\""));
    assert!(
        run("table --boards 2x2 --format markdown").out.ends_with("| `ox\\|xo` | 2 | 2 | N |\n")
    );
}

#[test]
fn a_file_is_replaced_whole_and_nothing_is_left_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.json");
    std::fs::write(&path, "old").unwrap();
    assert_eq!(run_in(folder.path(), "table --boards 2x0 --output t.json", "").status, 2);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(run_in(folder.path(), "table --boards 2x2 --output t.json", "").out, "");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), run("table --boards 2x2").out);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

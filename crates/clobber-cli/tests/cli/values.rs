//! Values, weights and bounds of positions that are too large for their forms.

use serde_json::json;

use crate::{answer, assert_holds, run};

#[test]
fn simple_values_come_from_search() {
    for (line, value) in [("5x5", "0"), ("4x6", "0"), ("4x6~+~xxo", "^")] {
        assert_holds(
            &answer(&format!("value {line}")),
            &json!({"value": value, "method": "search"}),
        );
    }
    assert_holds(&answer("value xxo"), &json!({"value": "^", "method": "values"}));
    assert_holds(&answer("value 3x7 --impartial"), &json!({"value": "*", "nim_value": 1}));
    assert_eq!(run("eval 5x5==0 2x12.Outcome 2x11.AtomicWeight 4x6<^").out, "true\nP\n0\ntrue\n");
}

#[test]
fn weights_and_bounds_need_no_form() {
    let star = json!({"ups": [-2, 2], "ups_star": [0, 0], "weight": [0, 0]});
    assert_holds(&answer("value xo --bounds"), &json!({"outcome": "N", "bounds": star}));
    assert_holds(
        &answer("value 4x5 --weights"),
        &json!({"outcome": "N", "value": null, "atomic_weight": "0"}),
    );
    assert_eq!(
        answer("value xxx --rules cannibal --bounds")["bounds"],
        json!({"integers": [2, 2]})
    );
    let table = answer("table --boards 2x1..11 --weights --bounds");
    assert_holds(&table["entries"][0], &json!({"atomic_weight": "0", "bounds": star}));
    assert_holds(&table["entries"][10], &json!({"outcome": "N", "atomic_weight": "0"}));
    let columns = run("table --boards 2x1 --bounds --format csv").out;
    assert!(columns.contains("ups_low,ups_high"), "{columns}");
}

#[test]
fn a_limit_keeps_what_is_known() {
    let stopped = run("value 4x5~+~xxxo --memory 16MiB --json").ends(3, "--weights");
    let parts =
        json!([{"value": null, "atomic_weight": "0"}, {"value": "^^*", "atomic_weight": "2"}]);
    let known = json!({"value": null, "outcome": "L", "atomic_weight": "2", "components": parts});
    assert_holds(&stopped.lines()[0], &known);
    assert_eq!(stopped.lines()[0]["bounds"]["weight"], json!([2, 2]));
}

#[test]
fn opposite_components_cancel_whatever_their_size() {
    for (line, outcome) in [("9x9~-~9x9", "P"), ("4x4~+~*100", "N"), ("(xxo.)^400", "L")] {
        assert_eq!(answer(&format!("solve {line}"))["outcome"], outcome);
    }
    assert_eq!(answer("value 9x9~+~xxo~-~9x9 --bounds")["bounds"]["ups"], json!([1, 1]));
}

#[test]
fn explain_gives_the_weight_after_each_move_that_forms_give() {
    let explained = answer("explain 3x5~+~xxo --weights");
    let moves = explained["moves"].as_array().unwrap();
    for one in moves {
        let weighed = answer(&format!("eval ({}).AtomicWeight", one["value"].as_str().unwrap()));
        assert_eq!(one["atomic_weight"], weighed["value"], "{one}");
    }
    // The board has four symmetries, and each player has 22 moves on it.
    let distinct = moves.iter().filter(|one| one["same_as"].is_null()).count();
    assert!(moves.len() == 46 && distinct <= 18, "{distinct}");
}

#[test]
fn a_family_gives_up_after_three_members_in_a_row_meet_the_time_limit() {
    let table = run("table --family 9xn --n 9..14 --timeout 20ms --json").ends(3, "in a row");
    let entries = table.lines()[0]["entries"].as_array().unwrap().clone();
    let untried =
        entries.iter().map(|entry| entry["error"].as_str().unwrap().contains("not tried"));
    assert!(untried.eq([false, false, false, true, true, true]));
}

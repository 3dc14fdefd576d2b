//! The real binary, run as a user runs it.

mod answers;
mod faults;
mod files;
mod tables;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value as Json;

struct Run {
    status: i32,
    out: String,
    err: String,
}

/// The arguments are split at spaces, and `~` stands for a space within one.
fn words(line: &str) -> impl Iterator<Item = String> + '_ {
    line.split(' ').map(|word| word.replace('~', " "))
}

fn run_in(folder: &std::path::Path, line: &str, input: impl Into<Vec<u8>>) -> Run {
    let output = cargo_bin_cmd!("clobber")
        .current_dir(folder)
        .args(words(line))
        .write_stdin(input)
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{line}: {err}");
    Run { status: output.status.code().unwrap(), out, err }
}

fn run_with(line: &str, input: impl Into<Vec<u8>>) -> Run {
    run_in(&std::env::temp_dir(), line, input)
}

fn run(line: &str) -> Run {
    run_with(line, "")
}

impl Run {
    fn lines(&self) -> Vec<Json> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The one JSON object of a command that succeeds in silence.
fn answer(line: &str) -> Json {
    let run = run(&format!("{line} --json"));
    assert_eq!((run.status, &*run.err, run.lines().len()), (0, "", 1), "{line}");
    run.lines().remove(0)
}

/// Asserts that `found` holds all that `expected` does. It may have more keys.
#[track_caller]
fn assert_holds(found: &Json, expected: &Json) {
    fn holds(found: &Json, expected: &Json) -> bool {
        match (found, expected) {
            (Json::Object(found), Json::Object(expected)) => expected
                .iter()
                .all(|(key, value)| found.get(key).is_some_and(|found| holds(found, value))),
            (Json::Array(found), Json::Array(expected)) => {
                found.len() == expected.len()
                    && found.iter().zip(expected).all(|(a, b)| holds(a, b))
            }
            _ => found == expected,
        }
    }
    assert!(holds(found, expected), "{found}\ndoes not hold\n{expected}");
}

//! A proof that is joined from parts holds only if each of them does.

use std::fs;
use std::io::Cursor;

use clobber_check::{Error, Options, Proved, check_with};
use sha2::{Digest, Sha256};

use super::file::{Proof, Record, board};
use super::forgeries::{ALL_VALUED, LOSES, assert_refused, with_head, zero};

/// `x` loses it: after b1c1, the one move, `o` ends the game with d1c1.
const LOST: &str = "xxoo";

fn part(text: &str, line: &str) -> Proof {
    Proof::under("clobber", text, &format!("lost after {line}"), vec![Record::Claim(ALL_VALUED)])
}

fn digest(proof: &Proof) -> String {
    format!("{:x}", Sha256::digest(proof.bytes()))
}

/// A top that proves nothing by itself.
fn top(text: &str, named: &Proof) -> Proof {
    Proof::under(
        "clobber",
        text,
        &format!("{LOSES}\npart {} a/b", digest(named)),
        vec![Record::Claim(0)],
    )
}

/// Checks a top, in a folder that has one part.
fn joined(top: &Proof, stored: &Proof, checked: &[String]) -> Result<Proved, Error> {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), Options::default());
    fs::create_dir(folder.path().join("a")).unwrap();
    fs::write(folder.path().join("a/b"), stored.bytes()).unwrap();
    (options.folder, options.checked) = (Some(folder.path().into()), checked.into());
    check_with(Cursor::new(top.bytes()), &options, |_| true)
}

#[track_caller]
fn assert_not_joined(top: &Proof, stored: &Proof, words: &str) {
    let message = joined(top, stored, &[]).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_line_is_accepted_just_if_it_is_legal_and_lost() {
    for line in ["x", "o", "x b1c1 d1c1", "o c1b1 a1b1"] {
        assert_eq!(part(LOST, line).check().unwrap().lost_lines, [line]);
    }
    assert_refused(&part(LOST, "x b1c1"), "does not prove");
    for line in ["o b1c1", "x b1c1 c1d1", "x b1c1 d1c1 a1b1", "x  b1c1"] {
        assert_refused(&part(LOST, line), "not legal");
    }
    assert_refused(&part(LOST, "y"), "malformed");
    assert_refused(&Proof::new(LOST, "lost after x", vec![Record::Claim(ALL_VALUED)]), "malformed");
    assert_refused(
        &Proof::under("clobber", "xo", "x first wins with a1b1 b1a1", vec![]),
        "malformed",
    );
}

#[test]
fn the_claims_of_a_part_count_as_lemmas() {
    let true_part = part("ooxx.xo", "o g1f1");
    let proved = joined(&top(LOST, &true_part), &true_part, &[]).unwrap();
    assert_eq!((proved.parts, proved.parts_taken_as_checked), (1, 0));
    assert_eq!(
        proved.bytes as usize,
        top(LOST, &true_part).bytes().len() + true_part.bytes().len()
    );
    assert_not_joined(&top("xxo", &true_part), &true_part, "does not prove");
}

#[test]
fn the_lemmas_inside_a_part_do_not_count() {
    let lemma = Record::Lemma { boards: vec![board(LOST)], bound: 0, answers: vec![[1, 0]] };
    let other = Proof::under("clobber", "x", LOSES, vec![zero(), lemma, Record::Claim(0)]);
    assert!(other.check().is_ok());
    assert_not_joined(&top(LOST, &other), &other, "does not prove");
}

#[test]
fn a_missing_forged_or_foreign_part_is_refused() {
    let (true_part, false_part) = (part(LOST, "x"), part("xxo", "x"));
    let whole = top(LOST, &true_part);
    assert_not_joined(&with_head(&whole, "a/b", "a/c"), &true_part, "\"a/c\" is refused");
    assert_not_joined(&whole, &part(LOST, "o"), "another file");
    assert_not_joined(&top("xxo", &false_part), &false_part, "record 1 does not prove");
    let impartial = with_head(&part("xoxoxo", "x"), "clobber", "impartial clobber");
    assert_not_joined(&top("xoxoxo", &impartial), &impartial, "other rules");
    assert_not_joined(&top(LOST, &whole), &whole, "parts of its own");
    for name in ["a/../a/b", "/a/b"] {
        assert_not_joined(&with_head(&whole, "a/b", name), &true_part, "outside");
    }
    assert_refused(&whole, "folder was not given");
}

#[test]
fn only_the_very_part_that_the_caller_has_checked_is_spared() {
    let (true_part, false_part) = (part(LOST, "x"), part("xxo", "x"));
    let checked = [digest(&true_part)];
    assert_eq!(
        joined(&top(LOST, &true_part), &true_part, &checked).unwrap().parts_taken_as_checked,
        1
    );
    assert!(joined(&top("xxo", &false_part), &false_part, &checked).is_err());
    assert!(joined(&top("xxo", &true_part), &false_part, &checked).is_err());
}

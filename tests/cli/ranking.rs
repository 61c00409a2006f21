//! The ranker, by the cases of `tests/ranking.json` and `tests/questions.json`. The browser's tests
//! read them too.

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::Value;

use crate::support::*;

fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("../ranking.json")).unwrap()
}

/// Whether `a` is likely, and what one signal adds to its score.
fn verdict(book: &Book, input: &str, signal: &str) -> (bool, f64) {
    let explained = book.pipe(&["lookup", "--explain"], input).stdout;
    let of_entry = explained.split("\nWhy ").find(|part| part.starts_with("a is ")).unwrap_or("");
    assert_lacks(of_entry, "a is a match");
    let row = Regex::new(&format!(r"(?m)^    {signal} +(\S+) × +(\S+)")).unwrap();
    let product = row
        .captures(of_entry)
        .map_or(0.0, |found| found[1].parse::<f64>().unwrap() * found[2].parse::<f64>().unwrap());
    (of_entry.starts_with("a is likely"), product)
}

#[test]
fn each_hit_is_likely_and_its_signal_sets_it_apart_from_the_miss() {
    let mut failures = Vec::new();
    for case in cases() {
        let entries = case["entries"].as_object().unwrap().iter();
        let book = entries.fold(Book::new(), |book, (id, keys)| {
            book.file(&format!("content/{id}.md"), format!("---\n{keys}\n---\n"))
        });
        let [hit, miss] =
            ["hit", "miss"].map(|key| verdict(&book, text(&case[key]), text(&case["signal"])));
        if !hit.0 || miss.0 || hit.1 <= miss.1 {
            failures.push(format!("{}: {hit:?}, and then {miss:?}", case["about"]));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn every_signal_has_a_case() {
    let rows = include_str!("../../src/rank/weights.txt").lines();
    let signals: BTreeSet<_> = rows.filter_map(|row| Some(row.split_once("  ")?.0)).collect();
    let cases = cases();
    // Every entry has `start`, so no two inputs differ in it.
    let tested = cases.iter().map(|case| text(&case["signal"])).chain(["start"]).collect();
    assert_eq!(signals, tested);
}

#[test]
fn the_example_book_answers_its_questions_and_no_others() {
    let questions: Value = serde_json::from_str(include_str!("../questions.json")).unwrap();
    let book = Book::new();
    let ask = |question: &Value| {
        let arguments = ["--root", REPOSITORY, "lookup", "--json"];
        let answer = book.pipe(&arguments, text(question)).json_lines().remove(0);
        let all = ["matches", "related"].map(|key| answer[key].as_array().unwrap().clone());
        (answer["matches"][0].is_object() || answer["related"][0]["likely"] == true, all.concat())
    };
    for (level, places) in [("likely", 1), ("in the first two", 2)] {
        for (id, asked) in questions[level].as_object().unwrap() {
            for question in asked.as_array().unwrap() {
                let (is_answered, entries) = ask(question);
                assert!(entries.iter().take(places).any(|one| one["id"] == *id), "{question}");
                assert!(is_answered || level != "likely", "{question}");
            }
        }
    }
    for question in questions["unknown"].as_array().unwrap() {
        assert!(!ask(question).0, "{question}");
    }
}

//! The judge's rules, by the cases of `tests/rules.json` and `tests/earned.json`. The browser's tests
//! read them too.

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::Value;

use crate::support::*;

fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("../rules.json")).unwrap()
}

/// How sure the answer is, and the rule that `--explain` names.
fn verdict(book: &Book, paste: &str) -> (u8, String) {
    let answer = book.look_up(paste);
    let level = match (answer["matches"][0].is_object(), answer["related"][0]["likely"] == true) {
        (true, _) => 2,
        (false, true) => 1,
        (false, false) => return (0, String::new()),
    };
    let explained = book.pipe(&["lookup", "--explain"], paste).stdout;
    (level, Regex::new("Rule `(.+?)`").unwrap().captures(&explained).unwrap()[1].to_owned())
}

#[test]
fn each_pass_is_decided_by_its_rule_and_each_near_miss_is_less_sure() {
    let mut failures = Vec::new();
    for case in cases() {
        let keys = case["entry"].as_object().unwrap().iter();
        let book =
            Book::with(&keys.map(|(key, value)| format!("{key}: {value}\n")).collect::<String>());
        let pass = verdict(&book, text(&case["pass"]));
        let miss = verdict(&book, text(&case["miss"]));
        if pass.1 != case["rule"] || miss.0 >= pass.0 {
            failures.push(format!("{}: {pass:?}, and then {miss:?}", case["about"]));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn every_rule_has_a_case() {
    let names = Regex::new(r#"Self::\w+ => [{(\s]+"([a-z-]+)""#).unwrap();
    let source = include_str!("../../src/matcher/rules.rs");
    let rules: BTreeSet<_> = names.captures_iter(source).map(|found| found[1].to_owned()).collect();
    let tested: BTreeSet<_> = cases().iter().map(|case| text(&case["rule"]).to_owned()).collect();
    assert_eq!(rules, tested);
}

#[test]
fn a_paste_with_most_of_a_message_s_words_must_still_report_it() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../earned.json")).unwrap();
    let is_wrong = |case: &&Value| {
        let book = Book::with(&format!("errors: {}", case["errors"]));
        book.matches(text(&case["hit"])).is_empty() || !book.matches(text(&case["miss"])).is_empty()
    };
    let wrong = Vec::from_iter(cases.iter().filter(is_wrong).map(|case| &case["about"]));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

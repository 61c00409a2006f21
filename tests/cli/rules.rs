//! The judge's rules, by the cases of `tests/rules.json` and `tests/earned.json`. The browser's tests
//! read them too.

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::Value;

use crate::support::*;

fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("../rules.json")).unwrap()
}

/// The rule that `--explain` names, which only a match has.
fn rule(book: &Book, paste: &str) -> Option<String> {
    let explained = book.pipe(&["lookup", "--explain"], paste).stdout;
    let named = Regex::new("(?s)is a match.*?Rule `(.+?)`").unwrap();
    named.captures(&explained).map(|found| found[1].to_owned())
}

#[test]
fn each_pass_is_decided_by_its_rule_and_each_near_miss_is_no_match() {
    let mut failures = Vec::new();
    for case in cases() {
        let keys = case["entry"].as_object().unwrap().iter();
        let book =
            Book::with(&keys.map(|(key, value)| format!("{key}: {value}\n")).collect::<String>());
        let pass = rule(&book, text(&case["pass"]));
        let miss = rule(&book, text(&case["miss"]));
        if pass.as_deref() != case["rule"].as_str() || miss.is_some() {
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

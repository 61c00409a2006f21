//! The judge's rules, by the cases of `tests/rules.json` and `tests/earned.json`. The browser's tests
//! read them too.
//!
//! A case of `rules.json` has an `entry`, called `a`, and may have `others` by their ids. The paste
//! `pass` matches it by `rule`, and `miss` does not match it. A long paste is a list of parts, where
//! `[text, 30]` repeats a text. `onPass` and `onMiss` say what else the answers have: the ids of
//! `matches` or of `likely` entries, and the entry's `lines`, `count`, `values` or `differences`.

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::{Value, json};

use crate::support::*;

fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("../rules.json")).unwrap()
}

fn book(case: &Value) -> Book {
    let others = case["others"].as_object().into_iter().flatten();
    let entries = others.map(|(id, entry)| (id.as_str(), entry)).chain([("a", &case["entry"])]);
    entries.fold(Book::new(), |book, (id, entry)| {
        let mut keys = entry.as_object().unwrap().clone();
        keys.entry("title").or_insert(id.into());
        book.entry(id, &String::from_iter(keys.iter().map(|(key, it)| format!("{key}: {it}\n"))))
    })
}

fn paste(parts: &Value) -> String {
    let part = |part: &Value| match part[1].as_u64() {
        Some(times) => text(&part[0]).repeat(times as usize),
        None => text(part).to_owned(),
    };
    parts.as_array().map_or_else(|| part(parts), |parts| parts.iter().map(part).collect())
}

/// The rule that `--explain` names for the entry, which only a match has.
fn rule(book: &Book, paste: &str) -> Option<String> {
    let explained = book.pipe(&["lookup", "--explain"], paste).stdout;
    let named = Regex::new(r"(?s)\ba is a match.*?Rule `(.+?)`").unwrap();
    named.captures(&explained).map(|found| found[1].to_owned())
}

/// All that a case may ask about.
fn answer(book: &Book, paste: &str) -> Value {
    let found = book.look_up(paste);
    let hits = |key: &str| found[key].as_array().unwrap().iter();
    let likely = || hits("related").filter(|hit| hit["likely"] == true);
    let own = hits("matches").chain(likely()).find(|hit| hit["id"] == "a");
    let mut answer = own.cloned().unwrap_or_default();
    answer["isMatch"] = hits("matches").any(|hit| hit["id"] == "a").into();
    answer["matches"] = ids(&found["matches"]).into();
    answer["likely"] = likely().map(|hit| hit["id"].clone()).collect();
    answer["rule"] = rule(book, paste).into();
    answer
}

#[test]
fn each_pass_is_decided_by_its_rule_and_each_near_miss_is_no_match() {
    let mut failures = Vec::new();
    for case in cases() {
        let book = book(&case);
        let pass = ("pass", "onPass", json!({ "isMatch": true, "rule": case["rule"] }));
        let miss = ("miss", "onMiss", json!({ "isMatch": false }));
        for (name, more, always) in [pass, miss] {
            let Some(parts) = case.get(name) else { continue };
            let answer = answer(&book, &paste(parts));
            let wanted = [&always, &case[more]].into_iter().filter_map(Value::as_object).flatten();
            for (key, _) in wanted.filter(|(key, value)| answer[key] != **value) {
                failures.push(format!("{}: its {name} has {key} {}", case["about"], answer[key]));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn every_rule_has_a_case() {
    let names = Regex::new(r#"Self::\w+ => [{(\s]+"([a-z-]+)""#).unwrap();
    let source = include_str!("../../src/matcher/rules.rs");
    let rules: BTreeSet<_> = names.captures_iter(source).map(|found| found[1].to_owned()).collect();
    let tested: BTreeSet<_> =
        cases().iter().filter_map(|case| case["rule"].as_str().map(str::to_owned)).collect();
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

//! What users stored with a release opens whole in every later one. Nothing under `tests/formats/`
//! is ever edited: a new format gets a folder of its own.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::*;

fn frozen(path: &str) -> PathBuf {
    Path::new(REPOSITORY).join("tests/formats/1").join(path)
}

fn json(path: &str) -> Value {
    serde_json::from_slice(&std::fs::read(frozen(path)).unwrap()).unwrap()
}

/// Keys may be added, and suggestions may change. All else stays.
#[track_caller]
fn assert_honours(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, value) in
                then.iter().filter(|(key, _)| !(place.is_empty() && *key == "related"))
            {
                assert_honours(
                    now.get(key).unwrap_or_else(|| panic!("{place}/{key} is gone")),
                    value,
                    &format!("{place}/{key}"),
                );
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter()
                .zip(then)
                .enumerate()
                .for_each(|(at, (now, then))| assert_honours(now, then, &format!("{place}/{at}")));
        }
        _ => assert_eq!(now, then, "at {place}"),
    }
}

#[test]
fn a_format_1_book_builds_with_its_records_to_the_same_entries_and_addresses() {
    let book = Book::copy_of(frozen("book"));
    book.run(&["build", "--strict"]).status(0);
    // A site no longer has these. The template below and the records show that the book still does.
    let mut then = json("entries.json");
    for entry in then["entries"].as_array_mut().unwrap() {
        entry.as_object_mut().unwrap().retain(|key, _| key != "reproduce" && key != "extra");
    }
    assert_honours(&serde_json::from_str(&book.read("site/entries.json")).unwrap(), &then, "");
    for address in json("addresses.json").as_array().unwrap() {
        assert!(book.has(&format!("site/{}", text(address))), "{address} is gone");
    }
    assert_has(&book.read("site/kiln-too-hot.html"), "Pottery: Kiln too hot, by firing 3");
    assert_eq!(
        Vec::from_iter(book.faults().into_iter().filter(|fault| fault.contains(" error "))),
        [""; 0]
    );
}

#[test]
fn a_format_1_book_and_its_published_entries_give_the_same_answers() {
    let book = Book::copy_of(frozen("book"))
        .file("published/entries.json", std::fs::read(frozen("entries.json")).unwrap());
    for case in json("answers.json").as_array().unwrap() {
        for source in [["--root", "."], ["--site", "published"]] {
            let answer = book
                .pipe(&["lookup", "--json", source[0], source[1]], text(&case["paste"]))
                .json_lines()
                .remove(0);
            assert_honours(&answer, &case["answer"], "");
        }
    }
}

#[cfg(unix)]
#[test]
fn format_1_records_still_belong_to_their_steps_when_verify_runs_again() {
    let book = Book::copy_of(frozen("book"));
    let without_dates = |book: &Book| {
        book.read("verified.toml")
            .lines()
            .filter(|line| !line.starts_with("date"))
            .collect::<String>()
    };
    let before = without_dates(&book);
    book.run(&["verify"]).status(0);
    assert_eq!(without_dates(&book), before);
}

#[test]
fn a_book_with_test_values_and_other_failures_keeps_its_records() {
    let entry = Book::copy_of(Path::new(REPOSITORY).join("tests/formats/1-verify")).published();
    // A record counts only while its hash has the same `values` and `fails_with` in it.
    for steps in ["works", "doesnt_work"] {
        assert_eq!(entry[steps][0]["evidence"][0]["outcome"], "confirmed");
    }
}

#[test]
fn a_book_keeps_its_order_and_its_links_to_other_docs() {
    let entry = Book::copy_of(Path::new(REPOSITORY).join("tests/formats/1-docs")).published();
    assert_eq!(entry["order"], 2);
    assert_eq!(entry["documented_at"], "https://example.org/docs/firing.html#valve");
}

#[test]
fn a_book_keeps_its_own_words_and_its_dark_logo() {
    let book = Book::copy_of(Path::new(REPOSITORY).join("tests/formats/1-strings"));
    let home = book.page("index.html");
    assert_has(&home, "Que dit le four ?");
    assert_has(&home, "night.svg");
    assert_has(&book.read("public/topics/index.html"), "1 panne<");
}

#[test]
fn a_book_keeps_its_noise_and_publishes_it() {
    let book = Book::copy_of(Path::new(REPOSITORY).join("tests/formats/1-noise"));
    book.site();
    let log = "error: could not send usage figures to a.example.org\nfatal: shed closed\n";
    for source in [["--root", "."], ["--site", "public"]] {
        let ask = |log: &str| {
            book.pipe(&["lookup", "--json", source[0], source[1]], log).json_lines().remove(0)
        };
        assert_eq!(ask(log)["unexplained"], serde_json::json!([]));
        assert_eq!(ask(log)["matches"], serde_json::json!([]));
        assert_eq!(
            ask(&format!("{log}error: the wheel has stopped\n"))["unexplained"][0]["line"],
            3
        );
    }
}

#[test]
fn a_book_keeps_the_extra_that_it_publishes_and_its_unconfirmed_steps() {
    let book = Book::copy_of(Path::new(REPOSITORY).join("tests/formats/1-private"));
    assert_eq!(book.published()["extra"], serde_json::json!({"owner": "the potters"}));
    assert_eq!(book.faults(), ["content/kiln.md:8 warning unconfirmed"]);
}

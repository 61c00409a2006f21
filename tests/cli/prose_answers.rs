//! Entries whose fix is written as prose, and those that point to other docs.

use crate::support::*;

const ERROR: &str = "error: the valve is stuck in the open position";

fn book(keys: &str, body: &str) -> Book {
    Book::new()
        .file("content/a.md", format!("---\ntitle: Valve\nerrors: '{ERROR}'\n{keys}\n---\n{body}"))
}

#[test]
fn an_answer_shows_the_part_of_the_body_that_is_the_fix() {
    let fix = "Oil it:\n\n```sh\nkiln oil --valve\n```\n";
    for body in [
        format!("History.\n\n## Solution\n\n{fix}"),
        format!("## Symptoms\n\nHistory.\n\n## Causes and resolutions\n\n{fix}"),
        format!("## Symptoms\n\nHistory.\n\n## What we do\n\n{fix}"),
        format!("History shows this:\n\n```\n{ERROR}\n```\n\n{fix}"),
        format!("{}\n\n```\n{ERROR}\n```\n\n{fix}", "History. ".repeat(200)),
        format!("{fix}\n```\n{ERROR}\n```\n"),
    ] {
        let book = book("", &body);
        for format in ["text", "github"] {
            let run = book.run(&["lookup", "--format", format, ERROR]).status(0);
            run.says("kiln oil --valve").never_says("History");
        }
        let index = book.site().into_iter().find(|(path, _)| path.ends_with("/all.js")).unwrap().1;
        assert_has(&String::from_utf8(index).unwrap(), r#"<div class=\"fix\">"#);
    }
}

/// The terminal's card, the comment and the browser's card.
fn answers(body: &str) -> [String; 3] {
    let book = book("", body);
    let said = |format| book.run(&["lookup", "--format", format, ERROR]).stdout;
    let index = book.site().into_iter().find(|(path, _)| path.ends_with("/all.js")).unwrap().1;
    let index = String::from_utf8(index).unwrap();
    let card = index.split_once(r#"<div class=\"fix\">"#).unwrap().1.split("data-whole").next();
    [said("text"), said("markdown"), card.unwrap().to_owned()]
}

#[test]
fn an_answer_never_starts_inside_a_sentence_and_keeps_a_note_on_when_it_holds() {
    let fix = "## Solution\n\nOil it.";
    for (body, kept) in [
        (format!("If a cold kiln says:\n\n```\n{ERROR}\n```\n\nthen oil it."), "If a cold kiln"),
        (format!("History.\n\nNote: A gas kiln has another cause.\n\n{fix}"), "A gas kiln"),
        (format!("This is fixed in 1.3.\n\n## Symptoms\n\nHistory.\n\n{fix}"), "fixed in 1.3"),
    ] {
        for answer in answers(&body) {
            assert!(answer.contains(kept) && !answer.contains("History"), "{answer}");
        }
    }
}

#[test]
fn wherever_an_answer_is_cut_a_command_keeps_its_warning_and_the_cut_is_named() {
    let way = |number: usize| {
        format!(
            "Way {number} is this:\n\n```\nforce{number}\n```\n\nIt burns shelf{number} at once.\n\n"
        )
    };
    let ways = String::from_iter((10..99).map(way));
    for padding in (0..80).step_by(16) {
        for answer in answers(&format!("## Fix\n\nFirst{}.\n\n{ways}", "!".repeat(padding))) {
            assert_has(&answer, "force10");
            assert_has(&answer, "The answer goes on.");
            assert_eq!(answer.matches("force").count(), answer.matches("shelf").count());
            assert_eq!(answer.matches("force").count(), answer.matches("Way ").count());
        }
    }
    let long_warning =
        format!("## Fix\n\nOil it.\n\nOr:\n\n```\nforce\n```\n\n{}", "It burns. ".repeat(500));
    for answer in answers(&long_warning) {
        assert_lacks(&answer, "force");
        assert_has(&answer, "The answer goes on.");
    }
    answers(&way(10)).iter().for_each(|answer| assert_lacks(answer, "goes on"));
}

#[test]
fn the_commands_of_an_example_come_with_the_advice_that_it_illustrates() {
    let body = format!(
        "Oil whatever part it names.\n\nFor example, with a valve:\n\n```\n{}{ERROR}\n```\n\nRun:\n\n```\noil valve\n```\n",
        "warming up\n".repeat(50)
    );
    for answer in answers(&body) {
        for part in ["Oil whatever part", "For example", "…", "oil valve", "own example"] {
            assert_has(&answer, part);
        }
    }
}

#[test]
fn a_message_that_the_prose_shows_is_not_shown_again_and_its_anchor_stays() {
    let quoted = format!("[up](#error)\n\n```\n$ kiln fire\n{ERROR}\n```\n");
    for (keys, times) in [("", 1), ("works: Oil it", 2)] {
        let page = book(keys, &quoted).page("a.html");
        assert_eq!(page.split_once("<main").unwrap().1.matches(ERROR).count(), times, "{keys}");
    }
}

#[test]
fn documented_at_is_linked_from_the_page_and_from_each_answer() {
    let url = "https://example.org/docs/kiln.html#valve";
    let book = book(&format!("documented_at: {url}"), "");
    assert_has(&book.page("a.html"), &format!("href=\"{url}\""));
    book.run(&["lookup", ERROR]).says(url);
    let answer = book.run(&["lookup", "--json", "--site", "public", ERROR]).json_lines().remove(0);
    assert_eq!(answer["matches"][0]["documented_at"], url);
    assert_eq!(book.look_up("valve")["related"][0]["documented_at"], url);
    assert_has(&Book::with("documented_at: a.html").page("a.html"), "<h1");
    assert_eq!(
        Book::with("documented_at: 'javascript:x'").faults(),
        ["content/a.md:2 error value"]
    );
}

#[test]
fn a_books_own_word_that_is_like_a_newer_key_is_still_no_error() {
    for keys in ["order: first", "orders: 3", "documented_as: x"] {
        assert_eq!(Book::with(keys).faults(), ["content/a.md:2 warning key"]);
    }
}

//! An example is read as a person would read it.

use serde_json::json;

use crate::support::*;

/// What the entry is for each paste: a `match`, `likely`, or `neither`.
#[track_caller]
fn assert_levels(book: &Book, expected: &[(&str, &str)]) {
    for ((paste, level), answer) in
        expected.iter().zip(book.look_up_all(expected.iter().map(|row| row.0)))
    {
        let is_likely = answer["related"][0]["likely"] == true && answer["related"][0]["id"] == "a";
        let is_match = ids(&answer["matches"]).contains(&"a".to_owned());
        let actual = if is_match {
            "match"
        } else if is_likely {
            "likely"
        } else {
            "neither"
        };
        assert_eq!(actual, *level, "{paste}");
    }
}

fn of(message: &str) -> Book {
    Book::of_messages(&[("a", message)])
}

#[test]
fn only_the_error_of_a_transcript_carries_a_claim() {
    let book = of(
        "$ ferry sail --night\nUsing the shared timetable since the private one is locked away\nPlanning route: done\nERROR: The tide ledger lacks entries for tonight.\nferry: exiting with status 3",
    );
    assert_levels(
        &book,
        &[
            ("ERROR: The tide ledger lacks entries for tonight.", "match"),
            (
                "$ ferry sail --night\nUsing the shared timetable since the private one is locked away\nPlanning route: done\nSailed.",
                "neither",
            ),
            ("ERROR: The pilot overslept.\nferry: exiting with status 3", "neither"),
        ],
    );
}

#[test]
fn a_closing_line_is_the_error_where_there_is_no_other() {
    let book = of("Loading the northern ferry timetable\nERROR: Voyage failed: exit code 137");
    assert_levels(
        &book,
        &[
            ("ERROR: Voyage failed: exit code 137", "match"),
            ("ERROR: Voyage failed: exit code 2", "likely"),
            ("Loading the northern ferry timetable\nSailed.", "neither"),
        ],
    );
}

#[test]
fn a_traceback_is_known_by_its_last_exception() {
    let trace = "Traceback (most recent call last):\n  File \"sail.py\", line 3, in depart\n    harbour.release(berth)\n";
    assert_levels(
        &of(&format!("{trace}harbour.errors.BerthError: the mooring line has snapped")),
        &[
            (
                "Traceback (most recent call last):\n  File \"x.py\", line 9, in go\n    run()\nBerthError: the mooring line has snapped",
                "match",
            ),
            (&format!("{trace}KeyError: 'berth'"), "neither"),
        ],
    );
}

#[test]
fn a_line_that_two_entries_share_claims_neither() {
    let shared = "error: the northern voyage was abandoned";
    let book = Book::of_messages(&[
        (
            "a",
            &format!(
                "{shared}\nhint: The tide ledger lacks entries for tonight, so ask the harbour office."
            ),
        ),
        (
            "b",
            &format!(
                "{shared}\nhint: Every pilot reported sick this morning, so wait until tomorrow."
            ),
        ),
    ]);
    let answer = book.look_up(format!("{shared}\nhint: Cargo shifted."));
    assert_eq!((ids(&answer["matches"]).len(), ids(&answer["related"]).len()), (0, 2));
}

#[test]
fn a_prefix_is_not_wording() {
    assert_levels(
        &of("ferry:night.plan:3: ERROR: near line 2: berth overbooked twice"),
        &[
            ("Fatal problem at step 9: berth overbooked twice", "match"),
            ("ferry:night.plan:3: ERROR: near line 2: tide missed", "neither"),
        ],
    );
}

#[test]
fn a_word_is_a_name_where_programs_put_names() {
    for (message, same, other) in [
        (
            "error: table moorings has no column named depth",
            "error: table cargo has no column named weight",
            "error: view cargo has no column named weight",
        ),
        (
            "ferry: moorings: Not listed in timetable",
            "ferry: cargo: Not listed in timetable",
            "ferry: cargo: Not listed in manifest",
        ),
        (
            "error: class BerthPlan is sealed against changes",
            "error: class TideChart is sealed against changes",
            "error: field TideChart is sealed against changes",
        ),
        (
            "error: cannot moor <vessel name> at ... during the storm warning",
            "error: cannot moor Old Grey Gull at the outer pier during the storm warning",
            "error: cannot unload Gull at the pier during the storm warning",
        ),
    ] {
        let book = of(message);
        assert_eq!([book.matches(same).len(), book.matches(other).len()], [1, 0], "{message}");
    }
}

#[test]
fn a_name_that_the_entry_speaks_of_is_the_problem() {
    let message = "the loader could not locate the module 'ballast' in any known folder";
    let other = message.replace("ballast", "rudder");
    for (keys, level) in [
        ("title: A module is missing".to_owned(), "match"),
        (format!("title: {}", json!(message)), "match"),
        ("cause: The `ballast` package was split off.".to_owned(), "likely"),
        ("title: Ballast is missing".to_owned(), "neither"),
    ] {
        let book = Book::with(&format!("errors: {}\n{keys}", json!(message)));
        assert_levels(&book, &[(message, "match"), (&other, level)]);
    }
}

#[test]
fn where_entries_differ_only_in_a_number_that_number_decides() {
    let message =
        |code| format!("The voyage could not be booked because of reply {code} from the office");
    let mut book = Book::new();
    for code in 1001..1040 {
        book = book.entry(&format!("e{code}"), &format!("errors: {}", message(code)));
    }
    assert_eq!(book.matches(message(1017)), ["e1017"]);
    // Were each row compared with every paste, `check` would take time with the square of the table.
    book.run(&["lookup", "--explain", &message(1017)]).never_says("lacks a name");
    let answer = book.look_up(message(77777));
    assert_eq!([&answer["matches"], &answer["related"][0]["likely"]], [&json!([]), &json!(null)]);
}

#[test]
fn check_warns_of_a_message_that_may_not_do_what_its_author_means() {
    for (message, code) in [
        (
            "$ ferry sail --night\n    at depart (sail.js:3:9)\nferry: exiting with status 3",
            "no-error-line",
        ),
        ("Unknown harbour pilot 'example'", "example-name"),
    ] {
        let book = of(message);
        assert_eq!(book.faults(), [format!("content/a.md:2 warning {code}")]);
    }
}

#[test]
fn a_sample_that_gives_the_wrong_answer_is_an_error_even_by_our_own_reading() {
    let book = Book::with("errors: 'error: table moorings is locked by the harbour office'\nsamples: {reject: [other.log]}")
        .file("content/other.log", "error: table cargo is locked by the harbour office\n");
    assert_eq!(book.faults(), ["content/a.md:3 error sample"]);
}

#[test]
fn a_value_that_stands_twice_in_a_copied_title_is_still_an_example() {
    let message = |id| format!("unrecognized berth mode moored:port={id},side={id} passed");
    let book = Book::with(&format!("title: 'Fails with {0}'\nerrors: '{0}'", message(1000)));
    assert_eq!(book.matches(message(33)), ["a"]);
}

#[test]
fn a_line_that_gives_a_reason_after_its_exit_status_is_no_closing_line() {
    let error = "Error: cannot unload the ferry hold (exit status 1): ramp not available";
    let book =
        Book::of_messages(&[("a", &format!("Docking at the pier\nLowering anchors\n{error}"))]);
    assert_eq!(book.matches(error), ["a"]);
}

#[test]
fn a_value_may_start_with_the_program_s_name() {
    let book = Book::with(
        "title: There is no loom.plan here\nerrors: 'loom: loom.plan file not found in this folder'",
    );
    assert_levels(&book, &[("loom: loom.plan file not found in this folder", "match")]);
}

//! The error that no match accounts for. The browser is tested on `tests/unexplained.json` too.

use serde_json::{Value, json};

use crate::support::*;

const CAUSE: &str = "solver: error: the mesh has no cells";
const TRAILER: &str = "the launcher saw one or more processes end badly";

fn lines(answer: &Value) -> Vec<u64> {
    answer["unexplained"]
        .as_array()
        .unwrap()
        .iter()
        .map(|error| error["line"].as_u64().unwrap())
        .collect()
}

#[test]
fn the_cause_comes_first_and_a_success_has_none() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../unexplained.json")).unwrap();
    let log =
        |case: &Value| Vec::from_iter(case["log"].as_array().unwrap().iter().map(text)).join("\n");
    let answers = Book::with("codes: X100").look_up_all(cases.iter().map(log));
    for (case, answer) in cases.iter().zip(answers) {
        assert_eq!(answer["unexplained"][0]["line"], case["line"], "{}: {answer}", case["name"]);
    }
}

#[test]
fn an_excerpt_has_the_lines_that_go_with_the_error_and_at_most_ten() {
    let book = Book::with("codes: X100");
    let log =
        format!("starting\n12:00:01 {CAUSE}\n12:00:01   in region north\n12:00:02 stopping\n");
    assert_eq!(
        book.look_up(log)["unexplained"],
        json!([{"line": 2, "lines": [2, 3], "text": format!("{CAUSE}\n  in region north")}])
    );
    let long = book.look_up(format!("{CAUSE}\n{}", "  in one more region\n".repeat(30)));
    assert_eq!(long["unexplained"][0]["lines"], json!([1, 10]));
}

#[test]
fn a_match_accounts_for_its_error_and_its_closing_lines_but_not_for_another_error() {
    let book = Book::of_messages(&[("a", CAUSE)]);
    let log = format!("{CAUSE}\nmake: *** [Makefile:9: all] Error 1\n");
    assert_eq!(lines(&book.look_up(&log)), [0; 0]);
    book.pipe(&["lookup"], &log).status(0).never_says("not in the book");
    assert_eq!(lines(&book.look_up(format!("fatal: the licence server refused us\n{log}"))), [1]);
}

#[test]
fn a_known_cause_leaves_neither_its_test_nor_an_earlier_step_to_blame() {
    let log = format!(
        "$ ./fetch\nfatal: no cache for this key\n$ ./test\n1) MeshTest::test_cells\n{CAUSE}\n"
    );
    assert_eq!(lines(&Book::with("codes: X100").look_up(&log)), [5, 2]);
    assert_eq!(lines(&Book::of_messages(&[("a", CAUSE)]).look_up(&log)), [0; 0]);
}

#[test]
fn a_match_accounts_for_the_rest_of_its_test_but_not_for_the_next() {
    let book = Book::of_messages(&[("a", "AssertionError: the shelf holds too many pots")]);
    let test = |name: &str, error: &str| {
        format!(
            "FAIL: test_{name} (kiln.Tests)\n----------\nTraceback (most recent call last):\n  File \"t.py\", line 3, in t\n    check()\nAssertionError: {error}\n\n"
        )
    };
    let known = test("shelf", "the shelf holds too many pots");
    assert_eq!(lines(&book.look_up(&known)), [0; 0]);
    assert_eq!(lines(&book.look_up(test("door", "it is open") + &known)), [6]);
    let diff: String = ('a'..='z').map(|pot| format!("E     + {pot}\n")).collect();
    assert_eq!(
        lines(&book.look_up(format!("E   AssertionError: the shelf holds too many pots\n{diff}"))),
        [0; 0]
    );
}

#[test]
fn an_unknown_error_stands_ahead_of_a_minor_match_with_the_report_link() {
    for minor in ["generic: true", "severity: harmless"] {
        let book = Book::with(&format!("title: Launcher\nerrors: {TRAILER}\n{minor}"))
            .file("fixbook.toml", "report_url = \"https://example.org/new\"");
        let run = book.pipe(&["lookup"], format!("starting\n{CAUSE}\n{TRAILER}\n")).status(0);
        assert!(
            run.stdout.starts_with(&format!("This error is not in the book\n\n  2 │ {CAUSE}\n")),
            "{}",
            run.stdout
        );
        run.says("Launcher").says("Report it: https://example.org/new");
    }
}

#[test]
fn the_last_of_three_errors_is_from_another_place_than_the_first_two() {
    let list = ["alpha", "beta", "gamma", "delta"]
        .map(|name| format!("error: no symbol {name}\n"))
        .concat();
    let log = format!("error: the header is stale\n{}{list}", "working on it\n".repeat(200));
    assert_eq!(lines(&Book::with("codes: X100").look_up(log)), [202, 203, 1]);
}

#[test]
fn the_cause_is_found_among_more_errors_than_are_kept_and_across_passages() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = || String::from_iter((0..8).map(|_| random.lowercase()));
    let noise: String =
        (0..20_000).map(|_| format!("worker one ERROR lost {}\n", word())).collect();
    let log = format!("$ ./serve\n{noise}$ ./solve\n{CAUSE}\nERROR: Job failed: exit code 1\n");
    assert_eq!(lines(&Book::with("codes: X100").look_up(log))[0], 20_003);
}

#[test]
fn new_takes_the_error_that_lookup_points_at() {
    for log in [
        format!(
            "$ ./fetch\nerror: no cache for this key\n$ ./solve\n{CAUSE}\nERROR: Job failed: exit code 1\n"
        ),
        format!("Job 812 started on n17\nLoading gcc/12.2\n{CAUSE}\n"),
        format!(
            "+ python a.py\nTraceback (most recent call last):\n  File \"a.py\", line 3\n    solve()\n    ~~~~~^^\n{CAUSE}\n"
        ),
    ] {
        let book = Book::new();
        book.pipe(&["new"], log).status(0);
        assert_eq!(book.published()["errors"][0]["text"], CAUSE);
    }
}

#[test]
fn noise_in_an_example_makes_no_match() {
    let noise = "error: could not send the usage figures to the central office";
    let book = Book::of_messages(&[("a", &format!("{noise}\n{CAUSE}"))])
        .file("fixbook.toml", format!("noise = ['{noise}']"));
    assert_eq!(book.matches(CAUSE), ["a"]);
    let other = book.look_up(format!("{noise}\nfatal: the licence has run out"));
    assert_eq!((ids(&other["matches"]), lines(&other)), (vec![], vec![2]));
}

#[test]
fn a_line_that_gitlab_has_split_is_one_line() {
    let log = "2026-03-01T10:00:00.000001Z 01O solver: error: the me\n\
               2026-03-01T10:00:00.000002Z 01O+sh has no cells\n";
    assert_eq!(Book::of_messages(&[("a", CAUSE)]).matches(log), ["a"]);
}

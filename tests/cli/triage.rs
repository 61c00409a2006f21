//! What `triage` counts, and which errors it takes for one.

use serde_json::{Value, json};

use crate::support::*;

const KILN: &str = "error: the kiln is too hot again";

/// Each log is a file `logs/N`.
pub fn with_logs(book: Book, logs: &[impl AsRef<str>]) -> Book {
    logs.iter()
        .enumerate()
        .fold(book, |book, (number, log)| book.file(&format!("logs/{number}"), log.as_ref()))
}

pub fn report(book: &Book, more: &[&str]) -> Value {
    book.run(&[&["triage", "--json", "logs"], more].concat()).status(0).json_lines().remove(0)
}

fn messages(logs: &[&str]) -> Vec<String> {
    let report = report(&with_logs(Book::bare(), logs), &[]);
    report["unknown"]
        .as_array()
        .unwrap()
        .iter()
        .map(|group| text(&group["message"]).to_owned())
        .collect()
}

fn mixed() -> Book {
    let book = Book::with(&format!("title: Kiln\nerrors: '{KILN}'"))
        .entry("idle", "errors: the glaze has run off the shelf")
        .entry("question", "title: How do I fire a pot?");
    let unreachable = |host: &str| format!("starting\nfatal: cannot reach {host} from here\n");
    with_logs(
        book,
        &[
            "error: the wheel has stopped",
            KILN,
            &unreachable("a.example.org"),
            &unreachable("b.example.org"),
            "done",
        ],
    )
}

#[test]
fn each_log_is_counted_where_it_belongs_with_the_most_logs_first() {
    let mut report = report(&mixed(), &["./logs/1"]);
    for group in report["unknown"].as_array_mut().unwrap() {
        assert_eq!(text(&group["id"].take()).len(), 8);
    }
    let expected = json!({
        "logs": 5,
        "known": [{"id": "a", "title": "Kiln", "url": "a.html", "logs": [native("logs/1")], "passing": 0}],
        "unknown": [
            {"id": null, "message": "fatal: cannot reach <host> from here", "text": "fatal: cannot reach a.example.org from here", "line": 2, "logs": [native("logs/2"), native("logs/3")], "nearest": null},
            {"id": null, "message": "error: the wheel has stopped", "text": "error: the wheel has stopped", "line": 1, "logs": [native("logs/0")], "nearest": null},
        ],
        "likely": [], "no_error": [native("logs/4")], "unreadable": [], "unused": ["idle"],
    });
    assert_eq!(report, expected);
}

#[test]
fn the_screen_has_the_share_the_bars_and_a_place_to_look() {
    mixed()
        .run(&["triage", "logs"])
        .status(0)
        .says("5 logs: 1 explained, 3 with an unknown error. The book explains 25%")
        .says("  1 █████      Kiln")
        .says(&native(
            "  2 ██████████ fatal: cannot reach <host> from here\n               logs/2:2\n",
        ))
        .says("Entries never hit (1): idle");
}

#[test]
fn any_number_of_groups_fits_on_one_screen_and_stays_text() {
    let logs =
        Vec::from_iter((100..300).map(|code| {
            format!("::error::x::\x1b]0;title\x07 error: E{code} {}", "word ".repeat(60))
        }));
    let run = with_logs(Book::bare(), &logs)
        .run(&["triage", "logs"])
        .status(0)
        .says("and 192 more")
        .says("no book here");
    assert!(
        run.stdout.lines().count() <= 25
            && run.stdout.lines().all(|line| line.chars().count() <= 100),
        "{}",
        run.stdout
    );
    run.never_says("\x1b");
}

#[test]
fn a_message_has_placeholders_just_where_its_logs_differ() {
    for (logs, expected) in [
        (
            ["error: port 8080 is taken by pid 12", "error: port 8080 is taken by pid 977"],
            "error: port 8080 is taken by pid <pid>",
        ),
        (
            ["src/a.c:3:9: error: 'n' undeclared here", "lib/b.c:41:9: error: 'n' undeclared here"],
            "<path>:<number>:9: error: 'n' undeclared here",
        ),
        (
            [
                "error: no recipe for teapots in this workshop",
                "error: no recipe for saucers in this workshop",
            ],
            "error: no recipe for <name> in this workshop",
        ),
        (
            ["error: 3 of 5 shelves cracked in firing", "error: 4 of 9 shelves cracked in firing"],
            "error: <number> of <number2> shelves cracked in firing",
        ),
        (
            [
                "error: the mesh has too few cells",
                "RuntimeError: solver said: error: the mesh has too few cells",
            ],
            "error: the mesh has too few cells",
        ),
    ] {
        assert_eq!(messages(&logs), [expected]);
    }
}

#[test]
fn another_code_reason_or_test_is_another_error() {
    for logs in [
        [
            "error: the server answered with status 404",
            "error: the server answered with status 503",
        ],
        ["error[E0308]: this will not compile", "error[E0599]: this will not compile"],
        [
            "error: cannot open a.txt: Permission denied",
            "error: cannot open a.txt: No such file or directory",
        ],
        ["error: cannot read the cache file now", "error: cannot write the cache file now"],
        ["--- FAIL: TestUpload (0.01s)", "--- FAIL: TestLogin (0.01s)"],
    ] {
        let mut apart = logs;
        apart.sort_unstable();
        assert_eq!(messages(&logs), apart);
    }
}

#[test]
fn an_id_depends_on_the_message_alone() {
    let id = |logs: &[&str]| report(&with_logs(Book::bare(), logs), &[])["unknown"][0]["id"].take();
    assert_eq!(id(&[KILN]), id(&["error: other", &format!("start\n{KILN}"), KILN]));
    assert_ne!(id(&[KILN]), id(&["error: other"]));
}

#[test]
fn a_passing_run_clears_its_lines_and_exposes_the_entry_that_claims_it() {
    let noise = |seconds: u32| {
        format!("the glaze has run off the shelf\nfatal: telemetry gave up after {seconds} s\n")
    };
    let book =
        Book::with("title: Glaze\nerrors: the glaze has run off the shelf\nseverity: harmless")
            .file("logs/green/1", noise(3));
    let book = with_logs(book, &[format!("{}{KILN}\n", noise(12))]);
    assert_eq!(report(&book, &[])["unknown"][0]["line"], 2);
    let cleared = report(&book, &["--passing", "logs/green"]);
    assert_eq!(
        [&cleared["logs"], &cleared["unknown"][0]["line"], &cleared["known"][0]["passing"]],
        [1, 3, 1]
    );
    book.run(&["triage", "logs", "--passing", "logs/green"]).says("also claims 1 passing log");
    book.run(&["triage", "--passing", "logs/0", "logs/0"])
        .says("--passing takes one file or folder");
    book.run(&["triage", "gone"]).status(2).says("1 log, of which 1 could not be read");
    book.run(&["triage", "logs", "--passing", "gone"]).status(2).says("cannot read gone");
}

#[test]
fn the_groups_are_the_same_in_any_order_of_the_logs() {
    let mut logs = [
        "error: job k3x9q2 lost its lease on the shelf",
        "error: job p7m4z8 lost its lease on the shelf",
        "error: cannot open the door of the north kiln",
        "error: cannot open the door of the south kiln",
        "error: cannot open the flue of the south kiln",
        "error: job a1b2c3 lost its lease on the shelf",
    ];
    let first = messages(&logs);
    assert_eq!(first.iter().filter(|message| message.contains("lost its lease")).count(), 1);
    for _ in 0..logs.len() {
        logs.rotate_left(1);
        assert_eq!(messages(&logs), first);
        assert_eq!(messages(&Vec::from_iter(logs.iter().rev().copied())), first);
    }
}

#[test]
fn failures_are_grouped_by_their_cause_and_not_by_what_passes_it_on() {
    let log = |outer: &str, cause: &str| format!("Error: {outer}\n\nCaused by:\n    {cause}\n");
    let logs = [
        log("the firing could not start", "the ramp is steeper than the burner allows"),
        log("the plan could not be checked", "the ramp is steeper than the burner allows"),
        log("the firing could not start", "somebody has left the door open"),
    ];
    assert_eq!(
        messages(&logs.each_ref().map(String::as_str)),
        ["the ramp is steeper than the burner allows", "somebody has left the door open"]
    );
}

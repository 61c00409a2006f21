//! What runs in CI: the shell steps of the workflow that `init` writes, and the runner's limits.

use std::path::Path;

use serde_json::{Value, json};

use crate::action::{Job, script, step};
use crate::support::*;

#[test]
fn the_workflow_runs_for_a_book_in_a_subfolder_with_its_own_content_folder_and_branch() {
    let book = Book::bare()
        .file("docs/kb/fixbook.toml", "content = \"problems\"")
        .file("docs/kb/problems/a.md", "---\nerrors: the kiln is too hot again\n---\nWait.\n");
    std::fs::create_dir(book.path(".git")).unwrap();
    book.run(&["init", "docs/kb"]).status(0);
    let workflow = book.read(".github/workflows/fixbook.yml");
    for filter in ["paths:", "main", "master"] {
        assert_lacks(&workflow, filter);
    }

    let job = Job::new(&book);
    job.uses(step(&workflow, "Check")).status(0);
    job.shell(&script(step(&workflow, "Build")), &[]).status(0);
    assert_has(&book.read("../temp/site/a.html"), "the kiln is too hot again");
    book.write("docs/kb/problems/b.md", "---\nseverity: dire\n---\n");
    job.uses(step(&workflow, "Check")).status(1).says("::docs/kb/problems/b.md:2:");
}

#[test]
fn an_annotation_and_a_summary_stay_within_what_the_runner_takes() {
    let book = Book::with(&format!("codes: X100\nworks: {{run: echo {}}}", "x".repeat(5000)))
        .entry("b", "title: Short\ncodes: X100")
        .file("summary.md", "x".repeat((1 << 20) - 1000));
    let mut lookup = book.command(&["lookup", "--format", "github", "X100"]);
    let run = Run::of(lookup.env("GITHUB_STEP_SUMMARY", "summary.md"), "").status(0);
    assert_lacks(&run.stdout, "echo");
    run.says("too long to show here.%0Aa.html").says("The job summary is full");
    let summary = book.read("summary.md");
    assert!(summary.len() <= 1 << 20 && summary.contains("Known problem: Short"));
}

#[test]
fn a_failed_job_is_answered_as_the_manual_says() {
    let manual = std::fs::read_to_string(Path::new(REPOSITORY).join("docs/ci.md")).unwrap();
    let book = Book::with("title: Kiln\nerrors: the kiln is too hot again")
        .file("build.log", "make: the kiln is too hot again");
    book.site();
    let look_up = step(&manual, "Look for known problems");
    let run = Job::new(&book).uses(&look_up.replace("https://example.org/faq/", "public"));
    run.status(0).says("Known problem").says("Kiln");
}

#[test]
fn an_issue_gets_one_comment_and_only_on_a_match() {
    let manual = std::fs::read_to_string(Path::new(REPOSITORY).join("docs/ci.md")).unwrap();
    let gh = r#"#!/bin/sh
case "$1 $2 $3 $4" in
    "issue view 7 --json") jq '{comments: .}' comments.json ;;
    "issue comment 7 --body-file")
        jq --rawfile body "$5" '. + [{body: $body, viewerDidAuthor: true}]' comments.json > next.json
        mv next.json comments.json ;;
    *) exit 9 ;;
esac"#;
    let book =
        Book::with("title: Kiln\nerrors: the kiln is too hot again\nfixed_in: {kiln: '2.1'}")
            .file("fixbook.toml", "[products.kiln]\nname = \"Kiln\"")
            .file("bin/gh", gh)
            .file("comments.json", r#"[{"body": "<!-- fixbook -->", "viewerDidAuthor": false}]"#);
    book.site();
    let job = Job::new(&book);
    job.shell(r#"chmod +x bin/gh; echo "$PWD/bin" >> "$GITHUB_PATH""#, &[]).status(0);
    job.action(&[]).status(0);
    let comments_after = |body: Value, site: &str, status: i32| {
        book.write(
            "event.json",
            json!({"issue": {"title": "$(touch ran)", "body": body}}).to_string(),
        );
        let variables = [("SITE", site), ("NUMBER", "7"), ("GITHUB_EVENT_PATH", "event.json")];
        job.shell(&script(step(&manual, "Comment on a match")), &variables).status(status);
        serde_json::from_str::<Vec<Value>>(&book.read("comments.json")).unwrap().split_off(1)
    };

    let report = json!("\"; touch ran #\r\n```\r\nmake: the kiln is too hot again, @owner\r\n```");
    assert!(comments_after(Value::Null, "public", 0).is_empty());
    assert!(comments_after(json!("error: the oven is cold"), "public", 0).is_empty());
    assert!(comments_after(report.clone(), "missing", 2).is_empty());
    let first = comments_after(report.clone(), "public", 0);
    assert_has(text(&first[0]["body"]), "### Known problem: Kiln\n\nFixed in Kiln 2.1.");
    assert_lacks(text(&first[0]["body"]), "owner");
    assert_eq!(comments_after(report, "public", 0), first);
    assert!(!book.has("ran"));
}

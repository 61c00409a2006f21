//! What runs in CI: the shell steps of the workflow that `init` writes, and the runner's limits.

use std::path::Path;

use regex::Regex;
use serde_json::{Value, json};

use crate::support::*;

/// The `run` of the step with this name.
fn step(workflow: &str, name: &str) -> String {
    let step =
        Regex::new(&format!(r"(?s)- name: {name}\n.*?run: (?:\|\n)?(.*?)\n(?:\n +-|\n  \w|```)"))
            .unwrap();
    step.captures(workflow).unwrap()[1].to_owned()
}

#[test]
fn the_workflow_runs_for_a_book_in_a_subfolder_with_its_own_content_folder_and_branch() {
    let book = Book::bare()
        .file("docs/kb/fixbook.toml", "content = \"problems\"")
        .file("docs/kb/problems/a.md", "---\nerrors: the kiln is too hot again\n---\nWait.\n");
    let binaries = Path::new(env!("CARGO_BIN_EXE_fixbook")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let shell = |script: &str, settings: &[(&str, &str)]| {
        let mut bash = book.program("bash");
        bash.args(["-e", "-c", script]).env("PATH", &path).envs(settings.iter().copied());
        Run::of(bash.env("RUNNER_TEMP", "temp").env("GITHUB_OUTPUT", "output"), "")
    };
    let commit =
        "git -c user.name=test -c user.email=test@example.org commit -q --allow-empty -m first";
    let head =
        shell(&format!("git init -q -b trunk .\n{commit}\ngit tag v1\ngit rev-parse HEAD"), &[]);
    book.run(&["init", "docs/kb"]).status(0);
    let workflow = book.read(".github/workflows/fixbook.yml");
    for filter in ["paths:", "main", "master"] {
        assert_lacks(&workflow, filter);
    }

    let find = step(&workflow, "Find the commit to install");
    shell(&find, &[("FIXBOOK_GIT", "")]).status(1).says("Set FIXBOOK_GIT");
    shell(&find, &[("FIXBOOK_GIT", ". v2")]).status(1);
    shell(&find, &[("FIXBOOK_GIT", ". v1")]).status(0);
    assert_eq!(book.read("output"), format!("url=.\ncommit={}", head.stdout));

    let folder = &Regex::new(r#"BOOK: "(.*)""#).unwrap().captures(&workflow).unwrap()[1];
    shell(&step(&workflow, "Check"), &[("BOOK", folder)]).status(0);
    shell(&step(&workflow, "Build"), &[("BOOK", folder)]).status(0);
    assert_has(&book.read("temp/site/a.html"), "the kiln is too hot again");
    book.write("docs/kb/problems/b.md", "---\nseverity: dire\n---\n");
    shell(&step(&workflow, "Check"), &[("BOOK", folder)])
        .status(1)
        .says("::docs/kb/problems/b.md:2:");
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
fn a_failed_job_is_answered_from_the_archive_that_a_release_packs() {
    let read = |path: &str| std::fs::read_to_string(Path::new(REPOSITORY).join(path)).unwrap();
    let book = Book::with("title: Kiln\nerrors: the kiln is too hot again")
        .file("installed/bin/fixbook", format!("#!/bin/sh\nexec {BINARY} \"$@\""))
        .file("build.log", "make: the kiln is too hot again");
    book.site();
    let shell = |script: &str, archive: &str| {
        let mut bash = book.program("bash");
        bash.args(["-e", "-c", script]).env("FIXBOOK_ARCHIVE", archive).env("RUNNER_TEMP", "temp");
        Run::of(bash.env("GITHUB_REF_NAME", "v1").env("TARGET", "linux"), "")
    };
    let files =
        "mkdir temp; chmod +x installed/bin/*; touch README.md LICENSE-A GRAMMAR-NOTICES.md";
    shell(&format!("{files}\n{}", step(&read(".github/workflows/release.yml"), "Pack")), "")
        .status(0);

    let look_up = step(&read("docs/ci.md"), "Look for known problems")
        .replace("https://example.org/faq/", "public");
    shell(&look_up, "").status(1).says("set it in this step");
    let archive = format!("file://{}", book.path("fixbook-v1-linux.tar.gz").display());
    shell(&look_up, &archive).status(0).says("Known problem").says("Kiln");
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
            .file("packed/fixbook", format!("#!/bin/sh\nexec {BINARY} \"$@\""))
            .file("bin/gh", gh)
            .file("comments.json", r#"[{"body": "<!-- fixbook -->", "viewerDidAuthor": false}]"#);
    book.site();
    let shell = |script: &str, site: &str| {
        let path = format!("{}:{}", book.path("bin").display(), std::env::var("PATH").unwrap());
        let archive = format!("file://{}", book.path("release.tar.gz").display());
        let mut bash = book.program("bash");
        bash.args(["-e", "-c", script]).env("PATH", path).env("FIXBOOK_ARCHIVE", archive);
        Run::of(
            bash.env("SITE", site).env("NUMBER", "7").env("GITHUB_EVENT_PATH", "event.json"),
            "",
        )
    };
    shell("chmod +x bin/gh packed/fixbook; tar -czf release.tar.gz packed", "").status(0);
    shell(&step(&manual, "Install fixbook"), "").status(0);
    let comments_after = |body: Value, site: &str, status: i32| {
        book.write(
            "event.json",
            json!({"issue": {"title": "$(touch ran)", "body": body}}).to_string(),
        );
        shell(&step(&manual, "Comment on a match"), site).status(status);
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

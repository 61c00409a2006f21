//! The manual says what the program does.

use std::path::Path;

use crate::support::*;

fn manual(page: &str) -> String {
    std::fs::read_to_string(Path::new(REPOSITORY).join(page)).unwrap()
}

/// The contents of each block that is fenced with this tag.
fn blocks(markdown: &str, tag: &str) -> Vec<String> {
    let opening = format!("\n```{tag}\n");
    markdown
        .split(&opening)
        .skip(1)
        .map(|rest| rest.split_once("\n```").unwrap().0.to_owned() + "\n")
        .collect()
}

#[cfg(unix)]
#[test]
fn the_tutorial_works_as_written() {
    let tutorial = manual("docs/tutorial.md");
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let book = Book::bare();
    let run = Run::of(
        book.program("bash")
            .args(["-e", "-c", &blocks(&tutorial, "sh").concat()])
            .env("PATH", path),
        "",
    )
    .status(0);
    let shown = blocks(&tutorial, "text");
    assert!(!shown.is_empty());
    shown.iter().for_each(|output| assert_has(&run.stdout, output));
}

/// Runs a script of the manual, with the binary and the book's own programs on the path.
#[cfg(unix)]
fn follow(book: &Book, script: &str, input: &str) -> Run {
    let folders =
        [Path::new(BINARY).parent().unwrap(), &book.path("")].map(|it| it.display().to_string());
    let path = format!("{}:{}", folders.join(":"), std::env::var("PATH").unwrap());
    Run::of(
        book.program("bash").args(["-e", "-O", "expand_aliases", "-c", script]).env("PATH", path),
        input,
    )
}

#[cfg(unix)]
#[test]
fn each_way_to_put_run_in_front_of_a_command_answers() {
    let (page, ci) = (manual("docs/terminal.md"), manual("docs/ci.md"));
    let book = Book::with("title: Hot kiln\nerrors: the kiln is too hot again")
        .file("solver", "#!/bin/sh\necho the kiln is too hot again; exit 3")
        .file("srun", "#!/bin/sh\nexec \"$@\"")
        .file("Makefile", &blocks(&page, "make")[0]);
    follow(&book, "chmod +x solver srun; cp srun mpirun; fixbook build", "").status(0);
    let block = |part| blocks(&page, "sh").into_iter().find(|it| it.contains(part)).unwrap();
    follow(&book, &(block("alias") + "mpirun ./solver"), "").status(3).says("Hot kiln");
    follow(&book, &block("#SBATCH"), "").status(3).says("Hot kiln");
    follow(&book, "make", "").says("Hot kiln").says("Error 3");
    let step = ci.lines().find_map(|line| line.strip_prefix("  run: fixbook run")).unwrap();
    let step = format!("fixbook run{}", step.replace("https://example.org/faq/", "public"));
    follow(&book, &step, "").status(2).says("\n::error title=Known problem%3A Hot kiln");
}

#[cfg(unix)]
#[test]
fn the_hook_hands_an_assistant_a_match_and_nothing_else() {
    let page = manual("docs/terminal.md");
    let hook = blocks(&page, "sh").into_iter().find(|it| it.contains("hookEventName")).unwrap();
    let book = Book::with("title: Hot kiln\nerrors: the kiln is too hot again");
    let after = |error: &str| {
        follow(&book, &hook, &serde_json::json!({"error": error}).to_string()).status(0).stdout
    };
    let reply: serde_json::Value = after("Exit code 1\nthe kiln is too hot again").parse().unwrap();
    assert_has(text(&reply["hookSpecificOutput"]["additionalContext"]), "Hot kiln");
    assert_eq!(after("Exit code 1\nerror: the wheel has no clay"), "");
    blocks(&page, "json").iter().for_each(|it| drop(it.parse::<serde_json::Value>().unwrap()));
}

#[test]
fn the_examples_of_the_reference_are_valid() {
    let book = Book::new()
        .file("content/a.md", &blocks(&manual("docs/entries.md"), "markdown")[0])
        .file("fixbook.toml", &blocks(&manual("docs/book.md"), "toml")[0]);
    assert_eq!(book.faults(), [""; 0]);
}

#[test]
fn the_theme_page_makes_a_site_its_own() {
    let page = manual("docs/theme.md");
    let book = Book::with("title: A\nextra: {owner: Storage}")
        .file("fixbook.toml", &blocks(&page, "toml")[0])
        .file("static/logo.svg", "<svg/>")
        .file("templates/entry.html", &blocks(&page, "html")[0]);
    for part in ["src=\"logo.svg\"", "Kept by the", "Ask Storage"] {
        assert_has(&book.page("a.html"), part);
    }
}

/// `2 * MIB` as `2 MiB`, and `10_000` as `10,000`.
fn as_written(value: &str) -> String {
    value.replace(" * MIB", " MiB").replace(" * KIB", " KiB").replace('_', ",")
}

#[test]
fn every_limit_is_on_the_limits_page_with_its_value() {
    let page = manual("docs/limits.md");
    let code = manual("src/limits.rs");
    let limits = regex::Regex::new(r"pub const (\w+): \w+ = (.*);").unwrap();
    for limit in limits.captures_iter(&code) {
        assert_has(&page, &format!(" {}<!-- {} -->", as_written(&limit[2]), &limit[1]));
    }
    assert_eq!(page.matches("<!-- ").count(), limits.find_iter(&code).count());
}

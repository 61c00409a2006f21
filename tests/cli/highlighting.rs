//! Code blocks.

use crate::support::*;

fn fenced(tag: &str, code: &str) -> Book {
    Book::new().file("content/a.md", format!("```{tag}\n{code}\n```\n"))
}

#[test]
fn an_unknown_language_is_escaped_with_one_notice_and_never_fails() {
    let book = fenced("foo", "<b>").file("content/b.md", "```foo\nx\n```");
    assert_has(&book.page("a.html"), "<code>&lt;b&gt;</code>");
    assert_eq!(book.faults(), ["content/a.md:1 notice highlight"]);
    book.run(&["build", "--strict"]).status(0);
}

#[test]
fn common_tags_are_known_with_extras_and_in_any_case() {
    let tags = [
        "toml",
        "dockerfile",
        "cmake",
        "powershell",
        "ts",
        "shell",
        "console",
        "text",
        "ini",
        "yaml",
        "c++",
        "rust,ignore",
        "Rust",
        "sh title=\"x\"",
    ];
    let book =
        Book::new().file("content/a.md", tags.map(|tag| format!("```{tag}\nx\n```\n")).concat());
    assert_eq!(book.faults(), [""; 0]);
    assert_has(
        &fenced("Rust,ignore", "fn main() {}").page("a.html"),
        "<span class=\"k\">fn</span>",
    );
}

#[test]
fn shell_commands_flags_strings_and_comments_are_told_apart() {
    let page = fenced("sh", "A=1 make -j \"$N\" a#b 2>&1 | tee # log\ncat <<END\nif text\nEND")
        .page("a.html");
    let span = |class: &str, text: &str| format!("<span class=\"{class}\">{text}</span>");
    let first = [
        span("n", "A=") + "1",
        span("f", "make"),
        span("n", "-j"),
        span("s", "&quot;$N&quot;"),
        "a#b 2&gt;&amp;1 |".into(),
        span("f", "tee"),
        span("c", "# log"),
    ];
    assert_has(&page, &first.join(" "));
    assert_has(&page, &span("s", "if text"));
}

#[test]
fn prompts_and_output_are_marked_and_continuations_are_commands() {
    let page = fenced("console", "$ make \\\n  all\ndone\n# id").page("a.html");
    assert_has(
        &page,
        "<span class=\"prompt\">$ </span><span class=\"f\">make</span> \\\n  all\n<span class=\"output\">done\n</span><span class=\"prompt\"># </span>",
    );
}

#[test]
fn a_message_is_shown_as_printed_without_its_rules() {
    assert_has(
        &Book::with("errors: |\n  ----------\n  if \"x\" is <name>\n    # gone\n  ----------")
            .page("a.html"),
        "<samp>if &quot;x&quot; is <var>&lt;name&gt;</var>\n  # gone</samp>",
    );
}

#[test]
fn a_very_long_line_is_plain_and_complete() {
    let line = "let x = 1; ".repeat(11_000) + "end";
    assert_has(&fenced("js", &line).page("a.html"), &format!("<code>{line}</code>"));
}

#[test]
fn blocks_that_trouble_grammars_are_complete_and_never_stop_the_build() {
    let blocks = [
        ("javascript", "> function f(x) { ... }\n> let last = list.map(f);"),
        ("javascript", "{\n  \"a\": \"b\" // c\n\n  /*\n  last\n  */\n}"),
        ("vue", "<style lang=\"stylus\">\na\n</style>\n<template lang=\"pug\">\nlast\n</template>"),
        ("perl", &format!("{} last", "(\"".repeat(900))),
    ];
    for (tag, code) in blocks {
        assert_has(&fenced(tag, code).page("a.html"), "last");
    }
}

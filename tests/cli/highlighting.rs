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

/// Each coloured stretch of a page's code, as `class:text`.
fn colours(page: &str) -> Vec<String> {
    let spans = regex::Regex::new(r#"<span class="([a-z])">([^<]*)</span>"#).unwrap();
    spans.captures_iter(page).map(|span| format!("{}:{}", &span[1], span[2].trim())).collect()
}

#[test]
fn shell_commands_flags_strings_and_comments_are_told_apart() {
    let page = fenced("sh", "A=1 make -j 'x y' $N a#b | tee # log\ncat <<END\nif text\nEND")
        .page("a.html");
    assert_eq!(
        colours(&page),
        [
            "n:A",
            "f:make",
            "n:-j",
            "s:'x y'",
            "n:$N",
            "f:tee",
            "c:# log",
            "f:cat",
            "k:&lt;&lt;END",
            "s:if text",
            "k:END"
        ]
    );
}

#[test]
fn the_variable_of_a_loop_is_no_command() {
    let found = colours(&fenced("sh", "for f in a b; do rm $f; done").page("a.html"));
    assert_eq!(found.iter().filter(|span| span.starts_with("f:")).collect::<Vec<_>>(), ["f:rm"]);
    assert!(found.contains(&"k:for".to_owned()), "{found:?}");
}

#[test]
fn a_placeholder_is_one_word_to_the_grammar_and_stays_whole() {
    let page = Book::with("errors: only <count> slots for <program>\nworks: {run: 'mpirun -np <count> <other> -x \"<program>\"'}").page("a.html");
    assert_eq!(colours(&page), ["f:mpirun", "n:-np", "n:-x", "s:&quot;", "s:&quot;"]);
    assert_has(&page, " <var>&lt;count&gt;</var> &lt;other&gt;");
    assert_has(&page, "</span><var>&lt;program&gt;</var><span");
}

#[test]
fn prompts_and_output_are_marked_and_continuations_are_commands() {
    let page = fenced("console", "$ make \\\n  all\ndone\n$ su\n# id").page("a.html");
    assert_has(
        &page,
        "<span class=\"prompt\">$ </span><span class=\"f\">make</span> \\\n  all\n<span class=\"output\">done\n</span>",
    );
    assert_has(&page, "<span class=\"prompt\"># </span>");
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

#[test]
fn a_command_goes_on_through_quotes_substitutions_and_joined_lines() {
    let code = "V=$(kiln --heat=9 \"a $B ${C}\") \\\n  -x 'y\n$z' && echo $# 2>&1";
    assert_eq!(
        colours(&fenced("sh", code).page("a.html")).join(" "),
        "n:V f:kiln n:--heat s:&quot;a n:$B n:${C} s:&quot; n:-x s:'y s:$z' f:echo n:$#"
    );
}

#[test]
fn any_shell_text_is_shown_whole() {
    let signs = r#"make A= -x ' " ` $ $( $(( ${ $' ) } \ # <<E E | & ; ( <n> é漢 if fi function"#;
    let signs = Vec::from_iter(signs.split(' ').chain([" ", " ", "\n"]));
    let mut random = fastrand::Rng::with_seed(1);
    let mut block = || String::from_iter((0..12).map(|_| signs[random.usize(..signs.len())]));
    let blocks = Vec::from_iter((0..1000).map(|_| format!(": {} .", block())));
    let text = String::from_iter(blocks.iter().map(|code| format!("~~~sh\n{code}\n~~~\n")));
    let page =
        scraper::Html::parse_document(&Book::new().file("content/a.md", text).page("a.html"));
    let code = scraper::Selector::parse("pre > code").unwrap();
    assert_eq!(Vec::from_iter(page.select(&code).map(|one| String::from_iter(one.text()))), blocks);
}

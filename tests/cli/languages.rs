//! The theme's words: the catalogues, and a book's `[strings]`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

use crate::support::*;

type Catalogue = BTreeMap<String, BTreeSet<String>>;

fn sources(folder: &str) -> BTreeMap<String, String> {
    let files = files_in(&Path::new(REPOSITORY).join(folder)).into_iter();
    files.map(|(path, bytes)| (path, String::from_utf8_lossy(&bytes).into_owned())).collect()
}

fn captured(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// Each name with its blanks.
fn catalogue(text: &str) -> Catalogue {
    let table: toml::Table = text.parse().unwrap();
    table
        .into_iter()
        .map(|(name, words)| (name, captured(r"\{(\w+)\}", &words.to_string())))
        .collect()
}

fn english() -> Catalogue {
    catalogue(&sources("strings")["en.toml"])
}

#[test]
fn every_language_has_every_word_with_the_same_blanks() {
    let files = sources("strings");
    assert_eq!(files.len(), 6);
    for (file, text) in files {
        assert_eq!(catalogue(&text), english(), "strings/{file}");
        // It is also a book's valid `[strings]`, and is the one that its language picks.
        let language = format!("language = {:?}", file.trim_end_matches(".toml"));
        let picked = Book::with("title: A").file("fixbook.toml", &language).site();
        let given =
            Book::with("title: A").file("fixbook.toml", format!("{language}\n[strings]\n{text}"));
        assert_same(&given.site(), &picked);
    }
}

#[test]
fn every_word_is_used_and_listed_and_no_other_is_asked_for() {
    let code: String = ["templates", "web", "src/book", "src/site"]
        .into_iter()
        .flat_map(|folder| sources(folder).into_values())
        .collect();
    let names: BTreeSet<_> = english().into_keys().collect();
    let asked =
        captured(r#"(?:\bt\(key=|\bsay(?:Nodes)?\(\s*|strings\.join\()"(\w+[a-z])""#, &code);
    assert_eq!(Vec::from_iter(asked.difference(&names)), [""; 0]);

    let quoted = captured(r#""(\w+)""#, &code);
    let unused = names.difference(&quoted).filter(|name| !name.starts_with("severity_"));
    assert_eq!(Vec::from_iter(unused), [""; 0]);
    assert_eq!(captured(r"(?m)^\| `(\w+)` \|", &sources("docs")["languages.md"]), names);
}

#[test]
fn own_words_are_text_and_take_the_plural_forms_of_the_language() {
    let config = r#"language = "pl"
[strings]
home_title = "<b>Co?</b> {x y}"
entry_count = { one = "wpis", few = "{count} wpisy", other = "{count} wpisów" }"#;
    let book = Book::new().file("fixbook.toml", config);
    let book = (0..22).fold(book, |book, number| book.entry(&format!("e{number}"), "title: A"));
    assert_has(&book.page("index.html"), "&lt;b&gt;Co?&lt;/b&gt; {x y}");
    assert_has(&book.read("public/topics/index.html"), ">22 wpisy<");
    assert_has(&book.read("public/index.html"), ">All 22 entries<");
}

#[test]
fn own_words_are_not_read_as_a_template() {
    let config = r#"[strings]
cause = "{{ 6 * 7 }} {% if %} {# a #}"
symptoms = "<i>\"$0\" &""#;
    let book = Book::with("errors: the kiln door is ajar\ncause: Wind\nsymptoms: Cold");
    let page = book.file("fixbook.toml", config).page("a.html");
    assert_has(&page, ">{{ 6 * 7 }} {% if %} {# a #}</h2>");
    assert_has(&page, ">&lt;i&gt;&quot;$0&quot; &amp;</h2>");
}

#[test]
fn a_wrong_string_is_refused_with_its_line_and_a_remedy() {
    for (line, remedy) in [
        ("home_titel = 'x'", "did you mean `home_title`?"),
        ("home_title = ''", "What went wrong?"),
        ("page_of = '{page}/{pages}'", "Page {number} of {pages}"),
        ("home_title = { other = 'x' }", "write one text"),
        ("found = { one = 'x' }", "has no `other`"),
        ("found = { other = 'x', plural = 'y' }", "zero, one, two"),
        ("found = 3", "put it in quotes"),
    ] {
        let book = Book::with("title: A").file("fixbook.toml", format!("[strings]\n{line}"));
        book.run(&["check"]).status(1).says("fixbook.toml:2").says(remedy);
    }
}

#[test]
fn alternatives_of_one_product_are_kept_apart_from_the_next_product() {
    let book = Book::with(
        "errors: the kiln door was left ajar\naffects: {a: '<=4.0.5 || 4.1.0', b: 1.8.x}",
    );
    let words = "a (up to 4.0.5, or 4.1.0) with b 1.8.x";
    assert_has(&book.page("a.html"), words);
    book.pipe(&["lookup"], "the kiln door was left ajar").says(words);
    book.pipe(&["lookup", "--with", "a=4,0,2"], "kiln").status(2).says("not `a=4,0,2`");
}

#[test]
fn the_name_of_a_locale_becomes_a_language_tag() {
    for typed in ["pt_BR", "pt_BR.UTF-8", "pt-BR"] {
        let book = Book::with("title: A").file("fixbook.toml", format!("language = '{typed}'"));
        assert_has(&book.page("a.html"), "<html lang=\"pt-BR\"");
    }
}

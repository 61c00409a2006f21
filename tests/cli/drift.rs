//! `check` on a program whose sources have changed.

use crate::support::*;
use crate::translations::sample;

const OLD: &str = "errors: \"kiln: cannot lock the glaze cache '<cache>': Permission denied\"";
const REWORDED: [&str; 1] = ["content/a.md:2 warning reworded"];
const ABSENT: [&str; 1] = ["content/a.md:2 notice not-in-sources"];

fn with_code(front_matter: &str, name: &str, code: &str) -> Book {
    Book::with(front_matter)
        .file("fixbook.toml", "[products.kiln]\nsources = '..'")
        .file(&format!("../src/{name}"), code)
}

#[test]
fn literals_are_found_in_any_language_and_so_is_their_rewording() {
    for (name, code) in [
        ("a.c", "// it's \"odd\nif (c == '\"') die(\"cannot lock \"\n  \"the WORD '%s': %s\\n\");"),
        ("a.py", "# don't\nraise Error(f'cannot lock the WORD {path!r}: '\n    f'{why}')"),
        ("b.py", "TEXT = \"\"\"\n    cannot lock the WORD \"{}\"\n\"\"\""),
        ("a.rs", "const A: &'static str = \"cannot lock \\\r\n    the WORD `{path:?}`\";"),
        ("b.rs", "bail!(r#\"cannot lock the WORD \"{}\"\"#)"),
        ("a.go", "fmt.Errorf(\"cannot lock the \" +\n\t\"WORD %q: %w\", path, err)"),
        ("a.js", "throw Error(`cannot lock the WORD '${path}'`)"),
        ("a.sh", "echo \"kiln: cannot lock the WORD '$1'\" >&2"),
    ] {
        let faults = |word| with_code(OLD, name, &code.replace("WORD", word)).faults();
        assert_eq!(faults("glaze cache"), [""; 0], "{name}");
        assert_eq!(faults("glaze store"), REWORDED, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn the_warning_has_the_new_wording_and_a_line_that_ends_it() {
    // The second is so close that the entry still matches it.
    for new in ["unable to take a lock on the glaze cache", "can not lock the glaze cache"] {
        let book = with_code(OLD, "lock.c", &format!("\n\ndie(\"{new} '%s'\");"));
        let run = book.run(&["check", "--strict"]).status(1);
        let run = run.says(&format!("../src/lock.c:3 now has: {new} '<cache>'"));
        let said = run.stdout + &run.stderr;
        let line = said.lines().find(|line| line.contains("new --to")).unwrap();
        let line = line.replace("| fixbook", "| \"$0\"");
        Run::of(book.program("sh").args(["-c", &line, BINARY]), "").status(0);
        assert_eq!(book.faults(), [""; 0], "{new}");
        for wording in [new, "cannot lock the glaze cache"] {
            let answer = book.look_up(format!("kiln: {wording} 'c1': Permission denied"));
            assert_eq!(answer["matches"][0]["values"]["cache"], "c1");
        }
    }
}

#[test]
fn a_catalogue_that_was_not_merged_yet_hides_nothing_and_still_translates() {
    let book = sample();
    book.write("src/kiln.c", book.read("src/kiln.c").replace("cannot move", "failed to lift"));
    assert_eq!(book.faults(), ["content/move.md:3 warning reworded"]);
    book.run(&["check"])
        .says("src/kiln.c:3 now has: failed to lift the pot '<pot>' to the shelf '<shelf>'");
    assert_eq!(book.matches("棚s2に壺vaseを移動できません"), ["move"]);
    // The catalogue has had the lid beside the pot, so that is no new wording.
    book.write(
        "src/kiln.c",
        book.read("src/kiln.c").replace("failed to lift the pot", "cannot move the lid"),
    );
    assert_eq!(book.faults(), ["content/move.md:3 notice not-in-sources"]);
}

#[test]
fn a_library_s_catalogue_is_not_held_to_the_program_s_code() {
    let library = "msgid \"cannot lock the glaze cache '%s'\"\nmsgstr \"\"";
    let book = with_code(OLD, "a.c", "\"the wheel is out of true\"").file("../lib/de.po", library);
    assert_eq!(book.faults(), [""; 0]);
}

#[test]
fn a_template_alone_shows_drift_with_its_line() {
    let template = "msgid \"\"\nmsgstr \"\"\n\nmsgid \"other words\"\nmsgstr \"\"\n\n\
                    msgid \"cannot lock the glaze store '%s'\"\nmsgstr \"\"\n";
    with_code(OLD, "kiln.pot", template).run(&["check"]).says("../src/kiln.pot:7 now has");
}

#[test]
fn a_line_with_nothing_like_it_gets_only_a_notice() {
    for unlike in [
        "the wheel is out of true",
        "locked the glaze cache '%s'",
        "cannot lock the door of the shed",
    ] {
        let book = with_code(OLD, "a.c", &format!("die(\"{unlike}\");"));
        assert_eq!(book.faults(), ABSENT, "{unlike}");
        book.run(&["check", "--strict"]).status(0);
    }
    // Another entry's message is no rewording of this one.
    let book = with_code(OLD, "a.c", "die(\"cannot lock the clay cache '%s'\");");
    assert_eq!(book.entry("b", "errors: cannot lock the clay cache '<x>'").faults(), ABSENT);
}

#[test]
fn a_line_that_the_sources_may_print_in_part_or_through_a_value_is_no_drift() {
    for code in [
        "\"cannot lock the glaze cache '%s' for writing the log\"",
        "\"cannot lock the %s '%s' for writing\"",
    ] {
        let message = "errors: cannot lock the glaze cache 'c1' for writing";
        assert_eq!(with_code(message, "a.c", code).faults(), [""; 0], "{code}");
    }
}

#[test]
fn a_line_of_one_word_is_not_missed_in_the_code() {
    let message = r#"errors: "error: the glaze would be overwritten by this firing\nAborting""#;
    let code = r#"error("the glaze would be overwritten by this firing"); puts("Aborting");"#;
    assert_eq!(with_code(message, "a.c", code).faults(), [""; 0]);
}

#[test]
fn an_entry_of_the_past_or_of_another_product_is_left_alone() {
    for keys in ["fixed_in: {kiln: '2'}", "deprecated: true", "affects: {wheel: '>1'}"] {
        let book =
            with_code(&format!("{OLD}\n{keys}"), "a.c", "\"cannot lock the glaze store '%s'\"");
        assert_eq!(book.faults(), [""; 0], "{keys}");
    }
}

#[test]
fn what_git_ignores_and_what_only_quotes_a_message_is_left_out() {
    let book = with_code(OLD, "a.c", "\"cannot lock the glaze store '%s'\"");
    book.write("../.gitignore", "/build\n");
    let quoting = "build/a.c notes.md NEWS ChangeLog-2011 debian/changelog docs/a.txt guide.rst \
                   fix.patch tests/a.c a_test.go a.test.js";
    for path in quoting.split(' ').map(|it| format!("../{it}")).chain(["content/a.log".into()]) {
        book.write(&path, "\"cannot lock the glaze cache '%s'\"");
    }
    book.write("../a.out", "\0\0\0\u{1}\"cannot lock the glaze cache '%s'\"\0\0\0\0");
    book.site();
    assert_eq!(book.faults(), REWORDED);
}

#[test]
fn a_comment_that_quotes_the_old_wording_hides_nothing() {
    let (old, new) =
        ("\"cannot lock the glaze cache '%s'\"", "\"cannot lock the glaze store '%s'\"");
    for code in [
        format!("// was {old}\ndie({new});"),
        format!("die({new}); /// {old}"),
        format!("# was {old}\nraise Error({new})"),
        format!("/*\n * was {old}\n */\n/* ELOCK */ {new},"),
        format!("#  define LOCKED {new} /* {old} */"),
        format!("#[error({new})] // {old}"),
        format!("rm -f cache/* # {old}\necho \"see # 1\"; echo {new}; ls */"),
    ] {
        assert_eq!(with_code(OLD, "a.c", &code).faults(), REWORDED, "{code}");
    }
}

/// A program that has `new`, and a hundred other strings with the words of `everyday`.
fn among_many(everyday: &str, new: &str) -> Book {
    let letters = || ('a'..='z').map(|it| it.to_string().repeat(3));
    let names = letters().flat_map(|first| letters().take(4).map(move |it| first.clone() + &it));
    let strings = names.map(|name| format!("die(\"{}\");\n", everyday.replace("NAME", &name)));
    with_code(OLD, "a.c", &format!("die(\"{new} '%s'\");\n{}", String::from_iter(strings)))
}

#[test]
fn the_nearest_wording_can_be_added_though_the_entry_matches_it() {
    let book = among_many("NAME cache glaze lock failed", "cannot lock the main glaze cache");
    let new = "kiln: cannot lock the main glaze cache '<cache>': Permission denied";
    assert_eq!(book.matches(new.replace("<cache>", "c1")), ["a"]);
    assert_eq!(book.faults(), ABSENT);
    book.pipe(&["new", "--to", "a"], new).status(0);
    assert_eq!(book.faults(), [""; 0]);
}

#[test]
fn a_wording_that_shares_only_the_program_s_everyday_words_is_named_and_not_claimed() {
    let book = |new| among_many("cannot lock NAME glaze", new);
    let sibling = book("cannot lock the glaze store");
    assert_eq!(sibling.faults(), ABSENT);
    let run = sibling.run(&["check", "--strict"]).status(0);
    run.says("the nearest, at ../src/a.c:1, is: cannot lock the glaze store '<cache>'");
    // One word that is rare is enough, and so is a change of grammar alone.
    for new in ["cannot lock the shared glaze cache", "failed to lock a glaze cache"] {
        assert_eq!(book(new).faults(), REWORDED, "{new}");
    }
}

#[test]
fn a_wording_that_only_an_old_catalogue_has_is_not_offered() {
    let (kept, gone) = ("the wheel is out of true", "cannot lock the glaze store '%s'");
    let old = format!("msgid \"{kept}\"\nmsgstr \"\"\n\nmsgid \"{gone}\"\nmsgstr \"\"\n");
    let book = with_code(OLD, "a.c", &format!("die(\"{kept}\");")).file("../po/de.po", old);
    assert_eq!(book.faults(), ABSENT);
}

#[test]
fn the_closest_wording_is_offered_with_the_line_s_own_reason() {
    let code = "\"could not write the crew list to %s\", \"failed to read crew list %s: %s\"";
    with_code(
        "errors: 'could not read the crew list from crew.txt: Permission denied'",
        "a.c",
        code,
    )
    .run(&["check"])
    .says("'failed to read crew list <*>: Permission denied'");
}

#[test]
fn an_error_that_is_passed_on_is_checked_too() {
    let message = "errors: 'failed to load route \"<a>\": checksum differs from the signed index'";
    for (inner, faults) in [
        ("checksum differs from the signed index", &[][..]),
        ("checksum differs from the trusted index", &REWORDED),
        ("the file was tampered with", &ABSENT),
    ] {
        let code = format!("Errorf(\"failed to load route %q: %w\", a, New(\"{inner}\"))");
        assert_eq!(with_code(message, "a.go", &code).faults(), faults);
    }
}

//! The `lookup` command: inputs, statuses, output, and its cache.

use std::fs;

use crate::support::*;

const PASTE: &str = "the kiln is too hot at 900 degrees";

fn kiln() -> Book {
    Book::with(
        "title: Hot kiln\nerrors: the kiln is too hot at <heat> degrees\ncause: A stuck *valve*.\nworks: {title: Cool it, run: cool <heat>, danger: Mind your hands.}\ndoesnt_work: {title: Wait, why: It stays hot.}",
    )
}

#[test]
fn the_terminal_answer_has_the_lines_the_cause_both_lists_and_the_page() {
    let book = kiln().file("fixbook.toml", "base_url = \"https://example.org/faq\"");
    let expected = "\
Hot kiln

  2 │ the kiln is too hot at 900 degrees

Cause
  A stuck valve.

What works
  ✓ Cool it
    Danger: Mind your hands.
      cool 900

What does not work
  ✗ Wait
    It stays hot.

More: https://example.org/faq/a.html
";
    assert_eq!(book.pipe(&["lookup"], format!("firing\n{PASTE}\n")).status(0).stdout, expected);
}

#[test]
fn each_input_gets_one_line_in_order_and_an_unreadable_one_gives_status_2() {
    let book = kiln().file("hit.log", PASTE).file("miss.log", "all is well");
    book.run(&["lookup", "--file", "miss.log"]).status(1);
    book.run(&["lookup", "--file", "miss.log", "--file", "hit.log"])
        .status(0)
        .says("==> hit.log <==");
    let lines = book
        .pipe(
            &["--json", "lookup", "kiln", "--file", "gone.log", "--file", "hit.log", "--file=-"],
            PASTE,
        )
        .status(2)
        .says("cannot read gone.log")
        .json_lines();
    let summary: Vec<_> =
        lines.iter().map(|line| (text(&line["input"]), ids(&line["matches"]).len())).collect();
    assert_eq!(summary, [("text", 0), ("gone.log", 0), ("hit.log", 1), ("stdin", 1)]);
}

#[test]
fn a_slip_for_an_option_is_not_looked_up() {
    kiln().run(&["lookup", "--jsno", "kiln"]).status(2).says("--json");
    kiln().run(&["lookup", "unknown", "option", "--size"]).status(1);
    kiln().run(&["lookup", "--with", "4.1", "kiln"]).status(2).says("PRODUCT=VERSION");
}

#[test]
fn a_broken_entry_does_not_hide_the_others_or_pass_for_no_match() {
    let book = kiln().file("content/b.md", "---\nnever closed");
    book.run(&["lookup", PASTE]).status(0).says("content/b.md");
    book.run(&["lookup", "something else"]).status(2);
}

#[test]
fn neither_a_book_nor_a_paste_can_drive_the_terminal_or_ci() {
    let book = Book::with(
        "title: \"::error::x \\e[2J ##[group]\"\nerrors: the kiln is too hot again\nworks: {run: \"::add-mask::x\\n##vso[task.x]\"}",
    );
    for format in ["text", "json", "github"] {
        let run = book
            .pipe(
                &["lookup", "--format", format],
                "\x1b]0;t\x07\u{202e}##[error] the kiln is too hot again",
            )
            .status(0);
        let commands =
            run.stdout.lines().filter(|line| line.trim_start().starts_with("::")).count();
        assert_eq!(commands, usize::from(format == "github"), "{}", run.stdout);
        run.never_says("\x1b").never_says("\u{202e}").never_says("##[").never_says("##vso[");
    }
}

#[test]
fn a_failed_job_gets_annotations_and_a_summary_that_never_quote_its_log() {
    let book = kiln().file("summary.md", "Earlier.\n");
    let run = Run::of(
        book.command(&["lookup", "--format", "github"]).env("GITHUB_STEP_SUMMARY", "summary.md"),
        PASTE,
    )
    .status(0);
    assert_eq!(
        run.stdout,
        "::error title=Known problem%3A Hot kiln::Line 1 of stdin.%0AA stuck valve.%0AFix: Cool it%0ADanger: Mind your hands.%0Acool <heat>%0Aa.html\n"
    );
    assert_has(&book.read("summary.md"), "Earlier.\n### Known problem: Hot kiln\n");
    assert_lacks(&book.read("summary.md"), "900");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_colour_and_a_word_about_waiting() {
    let book = kiln();
    let on_terminal = |settings: &str| {
        let line = format!("env -u NO_COLOR -u CI TERM=xterm {settings} '{BINARY}' lookup");
        Run::of(book.program("script").args(["-qec", &line, "/dev/null"]), format!("{PASTE}\n\x04"))
            .status(0)
            .says("Waiting for an error")
    };
    on_terminal("").says("\x1b[1mHot kiln");
    on_terminal("NO_COLOR=1").never_says("\x1b[");
}

fn large() -> Book {
    let book =
        (0..120).fold(kiln(), |book, n| book.entry(&format!("e{n}"), &format!("title: Entry {n}")));
    // The cache is not written for files that were saved a moment ago.
    for path in book.files("").into_keys() {
        fs::File::options()
            .write(true)
            .open(book.path(&path))
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
    }
    book
}

#[test]
fn the_cache_is_never_stale_even_after_an_edit_that_keeps_size_and_time() {
    let book = large();
    assert_eq!(book.look_up(PASTE), book.look_up(PASTE));
    assert_eq!(book.files("../cache").len(), 1);
    book.write("content/a.md", book.read("content/a.md").replace("Hot kiln", "Red kiln"));
    #[cfg(unix)]
    fs::File::options()
        .write(true)
        .open(book.path("content/a.md"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    assert_eq!(book.look_up(PASTE)["matches"][0]["title"], "Red kiln");
    fs::remove_file(book.path("content/a.md")).unwrap();
    assert_eq!(book.matches(PASTE), [""; 0]);
}

#[test]
fn a_damaged_cache_is_rebuilt_without_a_word() {
    let book = large();
    // An unknown error makes the lookup read the full-text index too.
    let paste = format!("{PASTE}\nfatal: the gangway collapsed\n");
    let expected = book.look_up(&paste);
    let (name, whole) = book.files("../cache").pop_first().unwrap();
    let garbled = |part: &[u8]| {
        let mut bytes = whole.clone();
        bytes[memchr::memmem::find(&whole, part).unwrap()] ^= 1;
        bytes
    };
    for damaged in [
        Vec::new(),
        whole[..100].to_vec(),
        vec![0xff; 500],
        garbled(b"stuck"),
        garbled(b"meta.json"),
    ] {
        book.write(&format!("../cache/{name}"), &damaged);
        let run = book.pipe(&["lookup", "--json"], &paste).status(0);
        assert_eq!((&run.json_lines()[0], &*run.stderr), (&expected, ""));
        assert!(book.files("../cache")[&name] != damaged);
    }
}

#[test]
fn a_lookup_writes_nothing_in_the_book_and_needs_no_cache() {
    let book = large().file("../cache", "a file where the folder should be");
    let before = book.files("");
    assert_eq!(book.pipe(&["lookup"], PASTE).status(0).stderr, "");
    assert_same(&book.files(""), &before);
}

#[test]
fn a_damaged_cache_of_a_book_that_changes_meanwhile_is_an_error_and_no_empty_entry() {
    use std::io::Write;
    use std::process::Stdio;

    let book = large();
    book.look_up(PASTE);
    let (name, mut bytes) = book.files("../cache").pop_first().unwrap();
    let at = memchr::memmem::find(&bytes, b"stuck").unwrap();
    bytes[at] ^= 1;
    book.write(&format!("../cache/{name}"), &bytes);

    let mut command = book.command(&["lookup", "--json"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // This is more than a pipe holds, so once it is written, the cache has been opened.
    stdin.write_all(&[b'\n'; 1 << 21]).unwrap();
    let (first, _) = book.files("content").pop_first().unwrap();
    book.write(&format!("content/{first}"), "---\ndraft: true\n---\n");
    stdin.write_all(PASTE.as_bytes()).unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&output.stderr), "the book changed while it was read");
}

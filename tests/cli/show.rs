//! `fixbook show`

use crate::support::*;

const ENTRY: &str = "---
title: Jammed damper
aliases: [old-name]
errors: |
  $ kiln fire --all
  error: the damper of flue <flue> is jammed shut after 30 tries (status 503)
  Ask the potter for the keys of /srv/kiln.
symptoms: It smokes.
cause: Soot.
confirm: Look inside
works: [{title: Force it, run: kiln force <flue>, danger: It may crack., then: Wait}, Sweep it]
doesnt_work: [{title: Restart, why: The soot stays.}]
references: https://example.org/flues
reproduce: {run: secret-recipe}
---
Ask @potter. <!-- private remark -->
";

fn book() -> Book {
    Book::new().file("content/damper.md", ENTRY)
}

#[test]
fn each_format_has_the_whole_entry_from_a_book_or_its_site_and_nothing_private() {
    let book = book();
    book.site();
    let parts = "Jammed damper|is jammed shut|It smokes.|Soot.|Look inside|kiln force <flue>|It may crack.|\
                 Wait|Sweep it|The soot stays.|example.org/flues|potter.|damper.html";
    for format in ["text", "json", "markdown"] {
        for site in [&[][..], &["--site", "public"]] {
            let run = book.run(&[&["show", "damper", "--format", format], site].concat()).status(0);
            parts.split('|').for_each(|part| assert_has(&run.stdout, part));
            run.never_says("secret-recipe").never_says("private remark");
        }
    }
    book.run(&["show", "damper", "--format", "markdown"]).never_says("@potter");
    assert_eq!(book.run(&["show", "damper", "--json"]).json_lines(), [book.published()]);
    book.run(&["show", "damper", "--format", "github"]).status(2);
}

#[test]
fn an_alias_or_an_address_names_it_too_and_a_slip_is_corrected() {
    let book = book().file("fixbook.toml", "base_url = 'https://example.org/faq/'");
    for name in ["old-name", "damper.html", "https://example.org/faq/damper.html"] {
        book.run(&["show", name]).status(0).says("Jammed damper");
    }
    book.run(&["show", "dampr"]).status(1).says("did you mean `damper`?");
    book.entry("bad", "titel: x").run(&["show", "lost"]).status(2).says("bad.md");
}

#[test]
fn explain_gives_the_role_of_each_line_and_the_values() {
    book()
        .run(&["show", "damper", "--explain"])
        .says("passed over │ $ kiln fire --all\n")
        .says("decides │ error: the damper of flue <flue> is jammed")
        .says("adds to it │ Ask the potter")
        .says("Values that may differ: 30, /srv/kiln\n")
        .says("Values that must be the same: 503\n");
    Book::with("title: A").run(&["show", "a", "--explain"]).says("never a match");
}

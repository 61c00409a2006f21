//! `FIXBOOK_SITES`

use crate::support::*;

const OURS: &str = "kiln: the flue damper is jammed shut";
const THEIRS: &str = "ferry: the gangway cannot be lowered today";

/// A book with one message, and the site of another beside it.
fn books() -> Book {
    let site = Book::of_messages(&[("gangway", THEIRS)]).page("entries.json");
    Book::of_messages(&[("damper", OURS)]).file("../site/entries.json", site)
}

fn with_sites(book: &Book, sites: &str, arguments: &[&str]) -> Run {
    Run::of(book.command(arguments).env("FIXBOOK_SITES", sites), format!("{OURS}\n{THEIRS}\n"))
}

#[test]
fn its_sites_are_asked_beside_the_book_here_unless_a_site_is_given() {
    let book = books().file("job.log", THEIRS);
    let found = |arguments: &[&str]| {
        let run =
            with_sites(&book, " ../site\n../site/ ", &[&["lookup", "--json"], arguments].concat());
        ids(&run.status(0).json_lines()[0]["matches"])
    };
    assert_eq!(found(&[]), ["damper", "gangway"]);
    assert_eq!(found(&["--site", "../site"]), ["gangway"]);
    with_sites(&book, "../site", &["show", "gangway"]).status(0).says("From ../site");
    with_sites(&book, "../site", &["triage", "job.log"]).says("gangway").never_says("no book");
    with_sites(&book, "", &["lookup"]).status(0).never_says("gangway.html");
}

#[test]
fn it_needs_no_book_here_and_a_missing_site_does_not_keep_the_others_from_answering() {
    let site = Book::of_messages(&[("gangway", THEIRS)]).page("entries.json");
    let folder = Book::bare().file("site/entries.json", site);
    with_sites(&folder, "site", &["lookup"]).status(0).never_says("no book");
    with_sites(&folder, "gone site", &["lookup"]).status(0).says("cannot use gone");
    with_sites(&folder, "gone site", &["lookup", "nothing like it"]).status(2);
    with_sites(&folder, "site", &["lookup", "--root", "gone"]).says("cannot open the folder gone");
}

#[test]
fn a_book_s_own_site_is_not_asked_in_its_checkout() {
    let (url, requests) = crate::loopback::server(|_| "HTTP/1.1 404 Not Found\r\n\r\n");
    let book = books().file("fixbook.toml", format!("base_url = '{url}/'"));
    assert_eq!(with_sites(&book, &url, &["lookup"]).status(0).stderr, "");
    assert!(requests.try_recv().is_err());
    book.site();
    let answer = with_sites(&book, "public", &["lookup", "--json"]).json_lines().remove(0);
    assert_eq!(ids(&answer["matches"]), ["damper"]);
}

//! `llms.txt` and `llms-full.txt`.

use crate::support::*;

const ENTRY: &str = "---
title: Kiln [too] hot
summary: It melts
errors: \"kiln <name> is at ``` degrees\"
cause: A stuck *valve*.
affects: {oven: '<2'}
works:
  - title: Cool it
    danger: It cracks.
    run: cool <name>
    then: Wait
doesnt_work: Shouting
related: b
---
More [to tell](./b.md#top).
";

#[test]
fn the_list_names_each_entry_and_the_other_files_and_each_page_links_to_it() {
    let config =
        "title = 'Pots'\ndescription = 'All of them'\nbase_url = 'https://example.org/faq'";
    let book = Book::new().file("fixbook.toml", config).file("content/a.md", ENTRY);
    let book = book.entry("b", "title: B").entry("c", "title: Secret\ndraft: true");
    let list = book.page("llms.txt");
    assert!(list.starts_with("# Pots\n\n> All of them\n"), "{list}");
    assert_has(&list, "- [Kiln \\[too\\] hot](https://example.org/faq/a.html): It melts\n");
    assert_has(&list, "(https://example.org/faq/entries.json)");
    assert_lacks(&(list + &book.read("public/llms-full.txt")), "Secret");
    for name in ["llms.txt", "llms-full.txt"] {
        assert_has(&book.read("public/topics/index.html"), &format!("href=\"../{name}\""));
    }
}

#[test]
fn the_full_text_has_each_entry_whole() {
    let whole =
        Book::new().file("content/a.md", ENTRY).entry("b", "title: B").page("llms-full.txt");
    let expected = "# [Kiln \\[too\\] hot](a.html)\n\nIt melts\n\n- Affects: oven before 2\n
## Error\n\n````text\nkiln <name> is at ``` degrees\n````\n
## Cause\n\nA stuck *valve*.\n
## What works\n\n### Cool it\n\n**Danger:** It cracks.\n\n```sh\ncool <name>\n```\n\n#### Wait\n
## What does not work\n\n### Shouting\n
## Details\n\nMore [to tell](b.html#top).\n
## Related entries\n\n- [B](b.html)\n";
    assert_has(&whole, expected);
}

#[test]
fn it_says_which_steps_were_run() {
    let book = Book::copy_of(std::path::Path::new(REPOSITORY).join("tests/formats/1-verify"));
    assert_eq!(book.page("llms-full.txt").matches("\nRan on 20").count(), 2);
}

#[test]
fn a_book_may_bring_its_own() {
    let book = Book::with("title: A").file("static/llms.txt", "# Ours");
    assert_eq!(book.page("llms.txt"), "# Ours");
}

#[test]
fn past_the_limit_of_hosts_the_entries_go_on_in_a_second_file() {
    // Long code is quick to render.
    let body = format!("```\n{}\n```", "-=".repeat(450_000));
    let book = (0..30).fold(Book::new(), |book, number| {
        book.file(&format!("content/e{number}.md"), format!("# Pot {number}\n\n{body}"))
    });
    let files = [book.page("llms-full.txt"), book.read("public/llms-full-2.txt")];
    assert!(files.iter().all(|text| text.len() <= 25 << 20));
    assert!(files[0].ends_with("continue in [llms-full-2.txt](llms-full-2.txt).\n"));
    assert_eq!(files.concat().matches(&body).count(), 30);
}

#[test]
fn every_kind_of_link_leads_to_its_place_from_the_top_of_the_site() {
    let body = "![shot](shot.png), [one](../lock.md \"Locked\"), [two][x] and [here](#more).\n\n\
        ## More\n\n`[code](lock.md)`\n\n[x]: ../lock.md\n";
    let book = Book::new()
        .file("fixbook.toml", "base_url = 'https://example.org/kb/'")
        .file("content/lock.md", "# Locked\n\nWait.")
        .file("content/sub/shot.png", "a picture")
        .file("content/sub/picture.md", format!("# Picture\n\n{body}"));
    let text = book.page("llms-full.txt").replace("https://example.org/kb/", "/");
    let links = "![shot](/sub/shot.png), [one](/lock.html \"Locked\"), [two](/lock.html) and [here](/picture.html#more).";
    assert_has(&text, links);
    assert_has(&text, "`[code](lock.md)`");
    assert_lacks(&text, "../lock.md");
}

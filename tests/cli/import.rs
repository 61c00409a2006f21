//! An existing FAQ into entries.

use serde_json::{Value, json};

use crate::support::*;

const PAGE: &str = r#"# Kiln FAQ

Read this first.

## Firing

### 1) The kiln overheats

#### Symptom

```console
$ kiln fire
### not a heading
Error: the valve is stuck in the open position
```

#### Cause

Soot on the valve. See [the glaze](#2-why-is-my-glaze-dull) and [the maker][maker].

### Solution

Clean the valve:

```sh
kiln clean --valve
```

---

### 2) Why is my glaze dull?

See [the manual](gone/manual.md), ![the dial](dial.png) and [below](#fine-points).[^soot]

## Cooling

### `kiln: door sensor failed to answer`

**Cause:** A loose wire.

**Workaround:** Hold the door shut.

### Why is my glaze dull?

It cooled too fast.

#### Fine points

Go slowly.

[maker]: https://example.org/maker
[^soot]: Black stuff.
"#;

fn imported(book: &Book, id: &str) -> Value {
    let site: Value = serde_json::from_str(&book.page("entries.json")).unwrap();
    site["entries"]
        .as_array()
        .unwrap()
        .iter()
        .find(|entry| entry["id"] == id)
        .unwrap_or_else(|| panic!("no entry {id}"))
        .clone()
}

fn with_page() -> (Book, Run) {
    let book = Book::new().file("../old/FAQ.md", PAGE).file("../old/dial.png", "png");
    let run = book.run(&["import", "../old/FAQ.md"]).status(0);
    (book, run)
}

#[test]
fn a_long_page_is_split_at_its_questions_under_its_topics() {
    let (book, run) = with_page();
    let expected = [
        "faq/_index.md",
        "faq/cooling/_index.md",
        "faq/cooling/kiln-door-sensor-failed-to-answer.md",
        "faq/cooling/why-is-my-glaze-dull-2.md",
        "faq/dial.png",
        "faq/firing/_index.md",
        "faq/firing/the-kiln-overheats.md",
        "faq/firing/why-is-my-glaze-dull.md",
    ];
    assert_eq!(Vec::from_iter(book.files("content").into_keys()), expected);
    assert_has(&book.page("topics/faq.html"), "Read this first.");
    run.says("Imported 4 entries").says("was taken");
    assert_eq!(book.read("../old/FAQ.md"), PAGE);
}

#[test]
fn errors_causes_and_sure_fixes_are_lifted() {
    let (book, _) = with_page();
    let entry = imported(&book, "the-kiln-overheats");
    assert_eq!(
        book.matches("Error: the valve is stuck in the open position"),
        ["the-kiln-overheats"]
    );
    assert_eq!(
        [&entry["works"][0]["title"], &entry["works"][0]["run"]],
        ["Clean the valve", "kiln clean --valve"]
    );
    assert_has(text(&entry["symptoms"]), "$ kiln fire");
    let entry = imported(&book, "kiln-door-sensor-failed-to-answer");
    assert_eq!(
        [&entry["errors"][0]["text"], &entry["cause"], &entry["works"][0]["title"], &entry["body"]],
        ["kiln: door sensor failed to answer", "A loose wire.", "Hold the door shut.", ""]
    );
    assert_eq!(entry["works"][0]["workaround"], true);
}

#[test]
fn links_work_from_their_new_places_and_a_dead_one_becomes_text() {
    let (book, run) = with_page();
    let page = book.page("the-kiln-overheats.html");
    for part in ["href=\"why-is-my-glaze-dull.html\"", "href=\"https://example.org/maker\""] {
        assert_has(&page, part);
    }
    let page = book.page("why-is-my-glaze-dull.html");
    for part in [
        "the manual (<code>gone/manual.md</code>)",
        "src=\"faq/dial.png\"",
        "Black stuff.",
        "href=\"why-is-my-glaze-dull-2.html#fine-points\"",
    ] {
        assert_has(&page, part);
    }
    run.says("`gone/manual.md` leads nowhere");
}

#[test]
fn a_second_import_adds_only_what_is_new_and_keeps_edits() {
    let (book, _) = with_page();
    let path = "content/faq/firing/the-kiln-overheats.md";
    book.write(path, book.read(path) + "My own note.\n");
    let mut before = book.files("content");
    book.write(
        "../old/FAQ.md",
        PAGE.replace("## Cooling", "### Is it safe?\n\nYes.\n\n## Cooling"),
    );
    book.run(&["import", "../old/FAQ.md"]).status(0).says("Imported 1 entry");
    before.insert(
        "faq/firing/is-it-safe.md".into(),
        book.read("content/faq/firing/is-it-safe.md").into(),
    );
    assert_same(&book.files("content"), &before);
}

#[test]
fn a_folder_keeps_its_shape_and_another_generators_metadata() {
    let book = Book::new()
        .file("fixbook.toml", "publish_extra = ['weight', 'severity']")
        .entry("disk", "title: Already here")
        .file("../docs/ops/_index.md", "+++\ntitle = \"Operations\"\n+++\n")
        .file("../docs/ops/Disk.md", "---\ntitle: Disk\nweight: 3\ndescription: It fills.\ncategories: [storage]\nseverity: page-me\naliases: [/old/disk/]\n---\n[net]({{< ref \"net.md\" >}}) [again](/web/net/)\n")
        .file("../docs/web/net.md", "# Net\n\n[disk](../ops/Disk.md#gone)\n")
        .file("../docs/404.md", "---\nbroken: [\n---\nText.\n");
    book.run(&["import", "../docs"]).status(0).says("Imported 3 entries");
    book.run(&["check", "--strict"]).status(0);
    let entry = imported(&book, "disk-2");
    assert_eq!(
        json!([entry["summary"], entry["tags"], entry["aliases"], entry["extra"]]),
        json!(["It fills.", ["storage"], ["/old/disk/"], {"weight": 3, "severity": "page-me"}])
    );
    assert_eq!(book.read("public/disk-2.html").matches("href=\"net.html\"").count(), 2);
    assert_has(&book.read("public/topics/ops.html"), "<h1>Operations");
    assert_has(text(&imported(&book, "404-2")["body"]), "broken: [");
    assert_eq!(imported(&book, "disk")["title"], "Already here");
}

#[test]
fn a_source_that_cannot_be_imported_is_named() {
    let book = Book::with("title: A").file("../empty/notes.txt", "x");
    book.run(&["import", "../gone.md"]).status(2).says("gone.md");
    book.run(&["import", "../empty"]).status(2).says("no Markdown");
    book.run(&["import", "content"]).status(2).says("already");
}

#[test]
fn a_page_without_headings_is_split_at_its_folds_or_questions() {
    let pages = [
        "# FAQ\n\n<details><summary>Why is it hot?</summary>\n\nBecause.\n</details>\n<details>\n<summary>How?</summary>\n\nSo.\n</details>\n",
        "# FAQ\n\n**Q:** Why is it hot?\n**A:** Because.\n\n```\nQ: not this\n```\n\n**Q: How?**\n\nSo.\n",
    ];
    for page in pages {
        let book = Book::new().file("../faq.md", page);
        book.run(&["import", "../faq.md"]).status(0).says("Imported 2 entries");
        assert_has(text(&imported(&book, "why-is-it-hot")["body"]), "Because.");
    }
    Book::new()
        .file("../one.md", "Text.")
        .run(&["import", "../one.md"])
        .status(0)
        .says("no questions were found");
}

#[test]
fn an_unpublished_page_stays_so_and_foreign_syntax_is_listed() {
    let book = Book::new()
        .file("../docs/a.md", "---\npublished: false\n---\nPrivate.")
        .file("../docs/b.md", "---\npermalink: /old/b/\n---\n{{< kiln-chart >}}");
    book.run(&["import", "../docs"]).status(0).says("b.md: `kiln-chart` has no counterpart");
    let site = book.site();
    assert!(!site.contains_key("a.html") && site.contains_key("old/b/index.html"));
}

#[test]
fn a_no_break_space_after_the_hashes_still_makes_a_heading() {
    let faq = "##\u{a0}Why does it stop?\n\nOne.\n\n##\u{a0}Where are the logs?\n\nTwo.\n";
    Book::new().file("FAQ.md", faq).run(&["import", "FAQ.md"]).status(0).says("2 entries");
}

fn titles(book: &Book) -> Vec<String> {
    book.all_published().iter().map(|entry| text(&entry["title"]).to_owned()).collect()
}

#[test]
fn questions_are_found_at_mixed_levels_and_listed_in_the_order_of_the_source() {
    let page = "# Help\n\n## Why is it hot?\n\nFire.\n\n### Step one\n\nWait.\n\n## Common failures\n\n\
        ### Valve\n\n```\nerror: the valve is stuck in the open position\n```\n\n\
        ### Door\n\n```\nerror: the door sensor gave no answer\n```\n\n## Are cats allowed?\n\nNo.\n";
    let book = Book::imported("help.md", page);
    let expected = ["Why is it hot?", "Valve", "Door", "Are cats allowed?"];
    assert_eq!(titles(&book), expected);
    let list = book.page("topics/index.html");
    assert!(expected.map(|title| list.find(&format!(">{title}</a>")).unwrap()).is_sorted());
}

#[test]
fn the_level_to_split_at_can_be_given() {
    let book = Book::new()
        .file("../a.md", "# A\n\n## Why so?\n\n### One\n\n1\n\n### Two\n\n2\n\n## How?\n\nSo.\n");
    book.run(&["import", "../a.md", "--split-level", "3"]).status(0);
    assert_eq!(titles(&book), ["One", "Two", "How?"]);
    book.run(&["import", "../a.md", "--split-level", "7"]).status(2);
}

#[test]
fn the_questions_of_a_folders_own_page_become_entries() {
    let book = Book::new()
        .file(
            "../docs/kiln/index.md",
            "# Kiln\n\nHello.\n\n## Why is it hot?\n\nFire.\n\n## Is it safe?\n\nNo.\n",
        )
        .file("../docs/kiln/speed.md", "# Speed\n\n## Gas\n\nMore.\n\n## Wood\n\nDrier.\n");
    book.run(&["import", "../docs"]).status(0);
    assert_eq!(titles(&book), ["Speed", "Why is it hot?", "Is it safe?"]);
    assert_has(&book.page("topics/kiln.html"), "Hello.");
}

#[test]
fn labels_are_known_in_other_languages_and_in_other_words() {
    let page = "## Der Ofen ist kalt\n\n### Ursache\n\nKein Gas.\n\n### Lösung\n\nÖffnen Sie den Hahn.\n\n\
        ## KILN_E1001\n\n### Why This Error Occurred\n\nNo gas.\n\n### Possible Ways to Fix It\n\nOpen the tap.\n";
    let entries = Book::imported("help.md", page).all_published();
    let keys = |entry: &Value| json!([entry["codes"], entry["cause"], entry["works"][0]["title"]]);
    assert_eq!(
        Vec::from_iter(entries.iter().map(keys)),
        [
            json!([[], "Kein Gas.", "Öffnen Sie den Hahn."]),
            json!([["KILN_E1001"], "No gas.", "Open the tap."])
        ]
    );
}

#[test]
fn text_that_does_not_stand_alone_as_a_fix_stays_in_the_body_in_its_order() {
    for answer in [
        "## Solution\n\nThe limit is too low.\n\nTo change its value, run:\n\n```sh\nkiln limit 9\n```\n",
        "## Solution\n\nThis is a known fault.\n",
        "## Solution\n\nIf the kiln is old then a permit is required.\n",
        "## Solution\n\nPotters often make the mistake of only opening the door.\n",
        "## Solution\n\nRun:\n\n```sh\nkiln force\n```\n\n**Warning:** It burns the shelf.\n",
        "## Solution\n\nDo not open the door.\n",
        "## Solution\n\nOpening the door cools the kiln.\n\nTo fix this, close it.\n",
        "## Cause\n\nNo gas.\n\n## Solution\n\nBuy some.\n\n## Cause\n\nNo air.\n\n## Solution\n\nOpen up.\n",
        "## Impact\n\nNone.\n\n## Cause\n\nNo gas.\n",
    ] {
        let entry = Book::imported("cold.md", format!("# Cold\n\n{answer}")).published();
        assert_eq!(
            json!([entry["cause"], entry["works"], entry["body"]]),
            json!([null, [], answer.trim()])
        );
    }
}

#[test]
fn the_example_makes_way_unless_it_was_edited() {
    for is_edited in [false, true] {
        let book = Book::bare().file("../faq.md", "## Why so?\n\nSo.\n\n## How?\n\nSo.\n");
        book.run(&["init"]).status(0);
        let example = "content/port-in-use.md";
        book.write(example, book.read(example) + if is_edited { "Mine." } else { "" });
        book.run(&["import", "../faq.md"]).status(0);
        assert_eq!(book.has(example), is_edited);
    }
}

#[test]
fn with_a_link_base_other_pages_and_the_source_itself_are_linked_where_they_are_published() {
    let page = "## Why so? {#hot}\n\n[a](../setup.md#gas) [b](/glazes)\n\n## Is it safe?\n\nNo.\n";
    for (base, link, own) in [
        ("https://example.org/docs/help", "/docs/setup#gas", "/docs/help/faq"),
        ("https://example.org/docs/help/faq.html", "/docs/setup.html#gas", "/docs/help/faq.html"),
        (
            "https://example.org/o/r/blob/main/help/",
            "/o/r/blob/main/setup.md#gas",
            "/o/r/blob/main/help/faq.md",
        ),
    ] {
        let book = Book::new().file("../faq.md", page);
        book.run(&["import", "../faq.md", "--link-base", base]).status(0).never_says("nowhere");
        let entries = book.all_published();
        assert_eq!(
            entries[0]["body"],
            format!("[a](https://example.org{link}) [b](https://example.org/glazes)")
        );
        assert_eq!(entries[0]["documented_at"], format!("https://example.org{own}#hot"));
        assert_eq!(entries[1]["documented_at"], format!("https://example.org{own}#is-it-safe"));
    }
    Book::new().run(&["import", "x.md", "--link-base", "docs/"]).status(2).says("whole address");
}

#[test]
fn a_topic_that_an_earlier_import_made_one_entry_is_not_imported_again_in_parts() {
    let page = "# Help\n\n## Why so?\n\nSo.\n\n## Failures\n\n### Is it hot?\n\nYes.\n\n### Is it cold?\n\nNo.\n";
    let book = Book::new().file("../help.md", page);
    book.run(&["import", "../help.md", "--split-level", "2"]).status(0);
    book.run(&["import", "../help.md"]).status(0).says("Imported 0 entries");
}

#[test]
fn a_myst_page_gets_the_addresses_that_sphinx_builds_and_keeps_its_references() {
    let page = "# Help\n\n## 1. I'm seeing smoke?\n\nSee {ref}`cool/down`, {ref}`this <gas>` and {ref}`far-away`.\n\n\
        (cool/down)=\n## Is it hot?\n\nYes.\n";
    let book = Book::new()
        .file("../docs/t.md", page)
        .file("../docs/more/gas.md", "(gas)=\n# Gas\n\nOpen it.\n");
    let run =
        book.run(&["import", "../docs", "--link-base", "https://example.org/docs/"]).status(0);
    run.says("is a guess").says("`far-away` names a label that was not imported");
    let entries = book.all_published();
    let smoke = entries.iter().find(|entry| entry["id"] == "im-seeing-smoke").unwrap();
    assert_eq!(smoke["documented_at"], "https://example.org/docs/t.html#i-m-seeing-smoke");
    assert_eq!(
        smoke["body"],
        "See [Is it hot?](is-it-hot.md), [this](../more/gas.md) and `far-away`."
    );
}

#[test]
fn headings_of_html_split_a_page_and_a_component_is_no_part_of_a_title() {
    let page = "# FAQ\n\n[Cold](#cold)\n\n<h3 name=\"hot\">\nWhy is <code>kiln</code> hot?\n</h3>\n\nGas.\n\n\
        <h3 id=\"cold\">Why is it cold?</h3>\nNo gas.\n\n```\n<h3>Why not?</h3>\n```\n\n\
        ### <Icon name=\"x\" /> Why is it loud? <Badge text=\"new\" />\n\nFans.\n";
    let titles = Vec::from_iter(
        Book::imported("faq.md", page).all_published().iter().map(|entry| entry["title"].clone()),
    );
    assert_eq!(titles, ["Why is kiln hot?", "Why is it cold?", "Why is it loud?"]);
}

#[test]
fn a_name_or_a_title_is_shown_once() {
    for name in ["KilnHeatBudgetBurn", "KilnHeatErrs"] {
        let page = format!("---\ntitle: Kiln Heat Budget Burn\n---\n# {name}\n\nLook at it.\n");
        let entry = Book::imported("alert.md", page).published();
        assert_eq!(json!([entry["codes"], entry["body"]]), json!([[name], "Look at it."]));
    }
    let page = "![logo](https://example.org/a.png)\n\n# Kiln help\n\n## Why hot?\n\nGas.\n\n## Why cold?\n\nNone.\n";
    let introduction = Book::imported("faq.md", page).read("content/faq/_index.md");
    assert_eq!(introduction.matches("Kiln help").count(), 1);
    assert_has(&introduction, "![logo]");
}

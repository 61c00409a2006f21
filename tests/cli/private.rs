//! A site holds only what its readers may see.

use serde_json::{Value, json};

use crate::support::*;

/// Every way to type text into Markdown that a page does not show.
const HIDDEN: &str = "Words <!-- covert1 --> and [a link][used].

<!--
covert2

# covert3
-->

[//]: # (covert4)
[//]: # (covert5)
[unused]: <https://example.org/covert6> \"covert7\"
[used]: https://example.org/shown

<div hidden>

covert8 <div>covert9</div> [covert10][inner]

</div>

[inner]: https://example.org/covert11

<span style=\"display: none\">covert12</span> <b data-note=\"covert13\">bold</b>

> - quoted <!-- covert14
>   covert15 --> item
>
> [//]: # (covert16)

| a | b |
| - | - |
| one | two | covert17 |

```html title=\"covert18\"
<!-- in code -->
```
";

/// The words of a site that start with `covert`, each with its file. The index has them in parts.
fn covert(site: &Files) -> Vec<String> {
    let marker = regex::bytes::Regex::new(r"(?i)covert\w*").unwrap();
    let in_file = |(path, bytes): (&String, &Vec<u8>)| {
        Vec::from_iter(
            marker
                .find_iter(bytes)
                .map(|found| format!("{path}: {}", found.as_bytes().escape_ascii())),
        )
    };
    site.iter().flat_map(in_file).collect()
}

fn entry_with_every_key() -> Value {
    let verified = json!({"date": "2026-01-05", "by": "the potters", "with": {"kiln": "1.0"}});
    let step = json!({
        "title": "Vent <!-- covert20 -->", "why": HIDDEN, "run": "kiln --vent", "lang": "sh",
        "then": ["<!-- covert21 --> Wait"], "when": "At night", "workaround": true, "danger": HIDDEN,
        "verified": verified, "source": "https://example.org/", "test": "instead", "fails_with": "covert22 is shut",
    });
    let mut fix = step.clone();
    fix.as_object_mut()
        .unwrap()
        .extend([("run".into(), "kiln --cool".into()), ("fails_with".into(), Value::Null)]);
    json!({
        "id": "a", "title": "Too hot", "aliases": ["b"], "summary": "Hot.", "tags": ["t"], "keywords": ["k"],
        "errors": ["the kiln is too hot again"], "codes": ["K100"], "symptoms": HIDDEN, "cause": HIDDEN,
        "confirm": [{"title": "Look", "why": ["<!-- covert23 --> Look closely"]}], "works": [fix], "doesnt_work": [step],
        "affects": {"kiln": "1"}, "fixed_in": {"kiln": "2.0"}, "severity": "error", "generic": false,
        "deprecated": {"since": "2", "reason": HIDDEN, "use": "https://example.org/"}, "verified": verified,
        "reproduce": {"setup": "covert24", "run": "covert25", "needs": "covert26", "values": {"covert27": "covert28"}, "timeout": 5},
        "samples": {"match": "covert29.log"}, "related": [], "references": ["https://example.org/"],
        "documented_at": "https://example.org/", "order": 1, "draft": false,
        "extra": {"covert30": "covert31", "owner": "the potters"},
    })
}

#[test]
fn no_file_of_a_site_and_no_answer_has_what_its_pages_do_not_show() {
    let entry = entry_with_every_key();
    let config = format!(
        "base_url = 'https://example.org/'\n# covert32\n[theme]\nfooter = '''{HIDDEN}'''\n[extra]\nnote = 'covert33'"
    );
    let book = Book::new()
        .file("fixbook.toml", config)
        .file("content/a.md", format!("---\n# covert34\n{entry:#}\n---\n{HIDDEN}"))
        .file("content/prose.md", format!("<div hidden>\n\n# covert40\n\n</div>\n\n# Prose <span hidden>covert35</span>\n\n{HIDDEN}"))
        .file("content/_index.md", HIDDEN)
        .file("content/covert29.log", "covert36: the kiln is too hot again")
        .entry("covert37/covert38", "draft: true\ntags: covert39");
    // A new key must be given a value here.
    let schema: Value = serde_json::from_str(&book.run(&["schema"]).stdout).unwrap();
    for (keys, typed) in
        [(&schema, &entry), (&schema["definitions"]["step"], &entry["doesnt_work"][0])]
    {
        let keys =
            keys.get("properties").unwrap_or(&keys["anyOf"][1]["properties"]).as_object().unwrap();
        assert_eq!(Vec::from_iter(keys.keys().filter(|key| typed.get(key).is_none())), [""; 0]);
    }

    assert_eq!(covert(&book.site()), [""; 0]);
    for format in ["text", "json", "markdown", "github"] {
        book.run(&["lookup", "--format", format, "the kiln is too hot again"])
            .status(0)
            .never_says("covert");
    }
    assert_eq!(book.first("covert4"), "");
    let body = book.published()["body"].take();
    for shown in
        ["<!-- in code -->", "[used]: https://example.org/shown", "<b>bold</b>", "| one | two |"]
    {
        assert_has(text(&body), shown);
    }
}

#[test]
fn publish_extra_puts_back_the_keys_that_it_names() {
    let book = Book::with("extra: {owner: the potters, customer: covert}");
    assert_eq!(book.published().get("extra"), None);
    let book = book.file("fixbook.toml", "publish_extra = ['owner']");
    assert_eq!(book.published()["extra"], json!({"owner": "the potters"}));
}

#[test]
fn taking_hidden_text_out_moves_no_block_no_footnote_and_no_fault() {
    let body = "<!-- a\nb -->\n\n- one[^n]\n\n<!-- c -->\n\n- two\n\n[^n]: Note.\n";
    let page = Book::new().file("content/a.md", body).page("a.html");
    assert_has(&page, "</ul>\n\n<ul>");
    assert_has(&page, "id=\"note-n\"");
    let broken = Book::new().file("content/a.md", format!("{body}\n[gone](gone.md)\n"));
    assert_eq!(broken.faults(), ["content/a.md:12 error link"]);
}

#[test]
fn import_keeps_as_drafts_the_pages_that_their_own_site_leaves_out() {
    let questions = "Covert.\n\n## Why does A fail?\nCovert\n\n## Why does B fail?\nCovert\n\n## Why does C fail?\nCovert\n";
    let keys = [
        "draft: true",
        "published: false",
        "unlisted: true",
        "hidden: true",
        "status: draft",
        "robots: noindex",
        "build: {list: never}",
        "publishDate: 2999-01-01",
        "expiryDate: 2001-01-01",
    ];
    let book = Book::new()
        .file(
            "../docs/shown.md",
            "---\ndate: 2001-01-01\ndraft: false\n---\n# Shown\n\n[Other](0.md)\n",
        )
        .file("../docs/json.md", "{\n\"draft\": true\n}\nCovert\n")
        .file("../docs/_guides/kept.md", "# Kept\n\nA collection.\n")
        .file("../docs/inner/_index.md", "---\ncascade: {draft: true}\n---\nCovert\n")
        .file(
            "../mkdocs.yml",
            "site_name: x\nexclude_docs: |\n  /notes/  # ours\n\ndraft_docs: '*.wip.md'\nnav: []\n",
        );
    for (number, key) in keys.iter().enumerate() {
        book.write(&format!("../docs/{number}.md"), format!("---\n{key}\n---\n{questions}"));
    }
    for path in ["_drafts/a.md", "_part.md", "inner/b.md", "notes/c.md", "d.wip.md"] {
        book.write(&format!("../docs/{path}"), "# Covert\n\nCovert\n");
    }
    book.run(&["import", "../docs"]).status(0).says("0.md is kept as a draft");
    assert_eq!(covert(&book.site()), [""; 0]);
    assert_eq!(ids(&json!(book.all_published())), ["kept", "shown"]);
    assert_has(&book.read("content/drafts/a.md"), "Covert");

    let chapters = Book::new()
        .file("../src/SUMMARY.md", "- [Shown](./shown.md)\n")
        .file("../src/shown.md", "# Shown\n\nWords.\n")
        .file("../src/other.md", "# Covert\n\nCovert\n");
    chapters.run(&["import", "../src"]).status(0);
    assert_eq!(covert(&chapters.site()), [""; 0]);
    assert!(chapters.has("public/shown.html"));
}

#[test]
fn import_publishes_no_comment_of_another_generator() {
    let comments = [
        "{% comment %}\ncovert\n\n## Why covert?\n{% endcomment %}",
        "Words {%- comment -%} covert {%- endcomment -%}",
        "{::comment}\ncovert\n{:/comment}",
        "{{< comment >}}covert{{< /comment >}}",
        "{{/* covert */}}",
        "{/*\ncovert\n\n## Why covert?\n*/}",
        "{# covert #}",
        "{\n/* covert */\n}",
        "<div style={{display: \"none\"}}>covert</div>",
        "export const a = {\n  b: 'covert'\n};",
        "<script>covert()</script>",
        "%% covert %%",
        "(target)=\n% covert",
        "```{todo}\ncovert\n```",
        "<div hidden>\n\n## Why covert?\n\ncovert\n\n</div>",
    ];
    let sections = comments
        .iter()
        .enumerate()
        .map(|(at, text)| format!("## Why does {at} fail?\n\nWords.\n\n{text}\n\n"));
    let page =
        String::from_iter(sections) + "## Why code?\n\n`{# kept #}`\n\n```\n{/* kept */}\n```\n";
    let book = Book::imported("faq.md", page);
    assert_eq!(covert(&book.site()), [""; 0]);
    assert_eq!(book.read("public/why-code.html").matches(" kept ").count().min(2), 2);
}

#[test]
fn index_leaves_out_what_is_unlisted_or_hidden_unless_the_whole_site_is_private() {
    let page = |head: &str, text: &str| {
        format!(
            "<html><head>{head}</head><main><h1>Troubleshooting</h1><h2 id=a>It will not fire</h2><pre>kiln: error: cannot lock the {text} cache because another firing holds it</pre><p>Wait.</p><p style='display:none'>covert</p></main>"
        )
    };
    let noindex = "<meta name=ROBOTS content='noindex, nofollow'>";
    let book = Book::bare()
        .file("site/a.html", page("", "glaze"))
        .file("site/b.html", page(noindex, "covert"));
    book.run(&["index", "site"]).status(0).says("Left out b.html");
    assert_eq!(covert(&book.files("site/lookup")), [""; 0]);
    book.run(&["index", "site", "--only", "b.html"]).status(1);
    book.write("site/a.html", page(noindex, "glaze"));
    book.run(&["index", "site"]).status(0).says("Found 2 sections");
}

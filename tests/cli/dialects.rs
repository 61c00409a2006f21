//! Other generators' Markdown, their built HTML, and what pandoc reads.

use crate::support::*;

/// The body of each page after one import of them all.
#[track_caller]
fn assert_bodies(extension: &str, cases: &[(&str, &str)]) -> Run {
    let book = Book::new();
    let title = if extension == "html" { "<h1>Page</h1>" } else { "# Page\n\n" };
    for (number, (source, _)) in cases.iter().enumerate() {
        book.write(&format!("../docs/p{number}.{extension}"), format!("{title}{source}\n"));
    }
    let run = book.run(&["import", "../docs"]).status(0);
    for (number, (source, expected)) in cases.iter().enumerate() {
        let file = book.read(&format!("content/p{number}.md"));
        assert_eq!(file.split_once("\n---\n").unwrap().1.trim(), *expected, "{source}");
    }
    run
}

#[test]
fn each_generators_advice_becomes_an_alert() {
    let tip = "> [!TIP]\n> Wait.\n\nThen go.";
    let titled = "> [!CAUTION]\n> **Hot**\n>\n> Wait.";
    assert_bodies(
        "md",
        &[
            ("!!! tip\n\n    Wait.\n\nThen go.", tip),
            ("!!! tip\n\tWait.\nThen go.", tip),
            (":::tip\nWait.\n:::\nThen go.", tip),
            ("::: tip\n\nWait.\n\n:::\n\nThen go.", tip),
            ("::tip\nWait.\n::\nThen go.", tip),
            ("```{tip} Wait.\n```\nThen go.", tip),
            ("/// tip\nWait.\n///\nThen go.", tip),
            ("{{< hint tip >}}Wait.{{< /hint >}}\nThen go.", tip),
            ("{% hint style=\"tip\" %}\nWait.\n{% endhint %}\nThen go.", tip),
            ("<Tip>\n    Wait.\n</Tip>\nThen go.", tip),
            ("!!! danger \"Hot\"\n    Wait.", titled),
            (":::danger[Hot]\nWait.\n:::", titled),
            ("{{% alert title=\"Hot\" color=\"danger\" %}}\nWait.\n{{% /alert %}}", titled),
            ("<Admonition\n  type=\"danger\"\n  title=\"Hot\">\nWait.\n</Admonition>", titled),
            (
                "- Go.\n\n    !!! tip\n        ```sh\n        ls\n\n          -l\n        ```",
                "- Go.\n\n    > [!TIP]\n    > ```sh\n    > ls\n    > \n    >   -l\n    > ```",
            ),
        ],
    )
    .never_says("counterpart");
}

#[test]
fn tabs_folds_code_and_roles_keep_their_text() {
    let tabs = "**Gas**\n\nOpen.\n\n**Wood**\n\nLight.";
    let code = "```bash\nkiln a\nkiln b\n```";
    assert_bodies("mdx", &[
        ("=== \"Gas\"\n\n    Open.\n\n=== \"Wood\"\n\n    Light.", tabs),
        ("import Tabs from '@theme/Tabs';\n\n<Tabs>\n  <TabItem value=\"g\" label=\"Gas\">\n    Open.\n  </TabItem>\n  <TabItem value=\"Wood\">Light.</TabItem>\n</Tabs>", tabs),
        ("::::{tab-set}\n:::{tab-item} Gas\n:sync: g\nOpen.\n:::\n:::{tab-item} Wood\nLight.\n:::\n::::", tabs),
        ("{{< tabs \"id\" >}}\n{{< tab \"Gas\" >}}\nOpen.\n{{< /tab >}}\n{{< tab \"Wood\" >}}\nLight.\n{{< /tab >}}\n{{< /tabs >}}", tabs),
        ("{{< code lang=\"bash\" >}}\nkiln a\nkiln b\n{{< /code >}}", code),
        ("{% highlight bash %}\nkiln a\nkiln b\n{% endhighlight %}", code),
        ("```{code-block} bash\n:linenos:\nkiln a\nkiln b\n```", code),
            ("```bash macOS (Homebrew)\nkiln a\n```", "`macOS (Homebrew)`:\n```bash\nkiln a\n```"),
            ("```bash [fire.sh]\nkiln a\n```", "`fire.sh`:\n```bash\nkiln a\n```"),
        ("::: details The `why`\nFire.\n:::", "<details>\n<summary>The <code>why</code></summary>\n\nFire.\n\n</details>"),
        ("See {ref}`the map <map>`, {option}`--hot` and {pep}`8`.", "See the map, `--hot` and PEP 8."),
        ("```\n:::tip\n{{< x >}}\n```\n\nUse `{{< x >}}` in <Folder>.", "```\n:::tip\n{{< x >}}\n```\n\nUse `{{< x >}}` in <Folder>."),
    ])
    .never_says("counterpart");
}

#[test]
fn syntax_that_has_no_counterpart_keeps_its_text_and_is_listed() {
    assert_bodies(
        "md",
        &[
            ("<Banner>\nHot.\n</Banner>", "Hot."),
            ("Use {{< param \"oven\" >}} now.", "Use `{{< param \"oven\" >}}` now."),
            ("```{mermaid}\na --> b\n```", "```\na --> b\n```"),
        ],
    )
    .says("p0.md: `Banner`")
    .says("p1.md: `param`")
    .says("p2.md: `mermaid`");
}

#[test]
fn built_html_gives_its_content_without_the_theme() {
    let tip = "> [!TIP]\n> Wait.";
    let code = "```sh\nkiln a\n  b\n```";
    assert_bodies("html", &[
        ("<nav>Menu</nav><p>One\n<b>two</b>, <code>a`b</code><button>Copy</button></p><footer>Foot</footer>", "One **two**, `` a`b ``"),
        ("<p>1. *Not* a [list] or &lt;tag&gt;<br># nor _this_</p>", "1\\. \\*Not\\* a \\[list\\] or \\<tag>\\\n\\# nor \\_this\\_"),
        ("<section id='a'><h2>Gas<a class='headerlink' href='#a'>¶</a></h2></section>", "## Gas {#a}"),
        ("<ol start=3><li><p>a</p><ul><li>b</ul><li>c</ol>", "3. a\n\n   - b\n\n4. c"),
        ("<table><tr><th>a<th>b<tr><td>x|y<td><p>1</p><p>2</p></table>", "| a | b |\n| --- | --- |\n| x\\|y | 1 2 |"),
        ("<div class='admonition tip'><p class='admonition-title'>Tip</p><p>Wait.</p></div>", tip),
        ("<div class='theme-admonition theme-admonition-tip alert'><div class='admonitionHeading_x'>tip</div><div>Wait.</div></div>", tip),
        ("<div class='admonitionblock tip'><table><tr><td class='icon'>Tip<td class='content'>Wait.</table></div>", tip),
        ("<div class='highlight-sh'><div><pre><span class='linenos'>1</span>kiln a\n<span class='linenos'>2</span>  b\n</pre></div></div>", code),
        ("<pre data-language='sh'><code><div><div>kiln a</div></div><div><div>  b</div></div></code></pre>", code),
        (
            "<div><ul role='tablist'><li>Gas<li>Wood</ul><div><div role='tabpanel'>Open.</div><div role='tabpanel' hidden>Light.</div></div></div>",
            "**Gas**\n\nOpen.\n\n**Wood**\n\nLight.",
        ),
        ("<p>Watch:</p><iframe src='film'></iframe>", "Watch:"),
    ])
    .says("`<iframe>` was left out");
}

const RST: &str = "Help\n====\n\nThe daemon stops\n----------------\n\n.. code-block:: sh\n\n   # On the first host\n   \
    kiln start\n   error: the valve is stuck in the open position\n\n.. tip:: See :ref:`the map <map>` |dash|.\n\n\
    The cache is bad\n----------------\n\nDelete it.\n";

#[test]
fn restructured_text_is_read_through_pandoc() {
    let book = Book::new().file("../help.rst", RST);
    book.run(&["import", "../help.rst"]).status(0).says("Imported 2 entries").says("pandoc says");
    assert_eq!(
        book.matches("error: the valve is stuck in the open position"),
        ["the-daemon-stops"]
    );
    assert_has(&book.read("content/help/the-daemon-stops.md"), "> [!TIP]\n> See the map");
}

#[test]
#[ignore = "needs pandoc 3.9, which .ci/run installs"]
fn a_table_of_asciidoc_is_read_without_its_comments() {
    let table = "= Help\n\n== Errors\n\n|===\n|Message |Advice\n\n|valve <x> seems stuck open\n|Oil it.\n\n\
        //|an old message here\n//|Gone.\n\n|the glaze has dried out\n|Add water.\n|===\n";
    let entries = Book::imported("help.adoc", table).all_published();
    assert_eq!(
        Vec::from_iter(entries.iter().map(|entry| text(&entry["body"]))),
        ["Oil it.", "Add water."]
    );
}

#[test]
fn what_cannot_be_read_is_refused_with_a_way_on() {
    let book = Book::new().file("../help.rst", RST).file("../help.pdf", "%PDF-1.4");
    let run = Run::of(book.command(&["import", "../help.rst"]).env("PATH", ""), "");
    run.status(2).says("needs pandoc").says("import their HTML");
    book.run(&["import", "../help.pdf"]).status(2).says("not text");
    assert!(!book.has("content"));
}

#[test]
fn a_list_of_definitions_at_the_top_of_restructured_text_is_its_questions() {
    let page = "FAQ\n===\n\nHow do I start?\n    Run it.\n\nCan I stop?\n    Yes.\n\nThe door does not open.\n    Pull.\n";
    let entries = Book::imported("faq.rst", page).all_published();
    assert_eq!(
        Vec::from_iter(entries.iter().map(|entry| text(&entry["body"]))),
        ["Run it.", "Yes.", "Pull."]
    );
}

#[test]
fn line_numbers_and_callouts_are_no_part_of_a_command() {
    let number = |n| format!("<span style='user-select:none'>{n}</span>");
    for block in [
        format!("<pre>{}kiln unlock\n{}kiln fire 2</pre>", number(1), number(2)),
        "<table><tr><td><pre>1<br>2</pre><td><pre>kiln unlock<br>kiln fire 2</pre></table>".into(),
        "<pre>kiln unlock <i class=conum></i><b>(1)</b>\nkiln fire 2 <b class=conum>(2)</b></pre>"
            .into(),
    ] {
        let book = Book::imported("a.html", format!("<h1>Locks</h1><p>These are two.{block}"));
        assert_eq!(
            book.all_published()[0]["body"],
            "These are two.\n\n```\nkiln unlock\nkiln fire 2\n```"
        );
    }
}

const ADVICE: &str = "Run kiln --force with KILN_CACHE_DIR set.";

/// Imports a page that has `ADVICE` between `above` and `below`, and sees that it is unchanged.
fn import_advice(name: &str, above: &str, below: &str) -> Run {
    let source = format!("../{name}");
    let book = Book::new().file(&source, format!("{above}\n\n{ADVICE}\n\n{below}"));
    let run = book.run(&["import", &source]).status(0);
    assert_has(&text(&book.all_published()[0]["body"]).replace('\\', ""), ADVICE);
    run
}

#[test]
fn pandoc_changes_no_option() {
    import_advice("a.org", "* Locks", "");
    import_advice("a.textile", "h1. Locks", "");
}

#[test]
#[ignore = "needs pandoc 3.9, which .ci/run installs"]
fn pandoc_loses_no_page_for_an_include() {
    import_advice("a.adoc", "= Locks", "include::more.txt[]\n").says("it includes more.txt");
    import_advice("a.rst", "Locks\n=====", ".. csv-table::\n   :file: more.txt\n")
        .says("it includes more.txt");
}

#[test]
fn a_picture_inside_a_document_is_copied_into_the_book() {
    for format in ["docx", "odt", "epub"] {
        let gif = b"GIF89a\x01\0\x01\0\0\0\0;";
        let book = Book::new()
            .file("../shot.gif", gif)
            .file("../a.md", "# Locks\n\nPress ![it](shot.gif) now.\n");
        let made = format!("a.{format}");
        let mut pandoc = std::process::Command::new("pandoc");
        pandoc
            .args(["a.md", "--metadata=title:Help", "--output", &made])
            .current_dir(book.path(".."));
        assert!(pandoc.status().unwrap().success());
        book.run(&["import", &format!("../{made}")]).status(0);
        book.run(&["build"]).status(0);
        assert!(book.files("public").values().any(|bytes| bytes == gif), "{format}");
    }
}

#[cfg(unix)]
#[test]
fn a_pandoc_with_no_sandbox_is_called_too_old() {
    use std::os::unix::fs::PermissionsExt;
    let book = Book::new().file("../help.rst", RST).file("../bin/pandoc", "#!/bin/sh\nexit 6\n");
    std::fs::set_permissions(book.path("../bin/pandoc"), std::fs::Permissions::from_mode(0o755))
        .unwrap();
    let run =
        Run::of(book.command(&["import", "../help.rst"]).env("PATH", book.path("../bin")), "");
    run.status(2).says("2.15 or newer");
}

#[test]
fn a_footnote_goes_with_the_question_that_refers_to_it() {
    // As Python-Markdown, Sphinx and Docusaurus mark them.
    for (mark, note) in [
        (
            "<sup id='r'><a class='footnote-ref' href='#fn:a'>1</a></sup>",
            "<div class='footnote'><hr><ol><li id='fn:a'><p>NOTE <a class='footnote-backref' href='#r'>↩</a></p></li></ol></div>",
        ),
        (
            "<a class='footnote-reference' href='#a' id='r' role='doc-noteref'><span>[</span>1<span>]</span></a>",
            "<aside class='footnote-list'><aside class='footnote' id='a'><span class='label'>[<a role='doc-backlink' href='#r'>1</a>]</span><p>NOTE</p></aside></aside>",
        ),
        (
            "<sup><a href='#fn-a' id='r' data-footnote-ref>1</a></sup>",
            "<section data-footnotes class='footnotes'><h2 class='sr-only'>Footnotes</h2><ol><li id='fn-a'><p>NOTE <a href='#r' data-footnote-backref>↩</a></p></li></ol></section>",
        ),
    ] {
        let page = format!(
            "<main><h1>FAQ</h1><h2>Why can't it heat?</h2><p>Gas{mark}.</p><h2>Why can't it cool?</h2><p>Air.</p>{note}</main>"
        );
        let book = Book::imported("faq.html", &page);
        let bodies = Vec::from_iter(book.all_published().iter().map(|entry| entry["body"].clone()));
        assert_eq!(bodies, ["Gas[^1].\n\n[^1]: NOTE", "Air."], "{mark}");

        let docs = Book::bare().file("site/faq.html", &page);
        docs.run(&["index", "site"]).status(0);
        let indexed: serde_json::Value =
            serde_json::from_str(&docs.read("site/lookup/entries.json")).unwrap();
        let mut found = Vec::from_iter(
            indexed["entries"].as_array().unwrap().iter().map(|entry| entry["body"].clone()),
        );
        found.reverse();
        assert_eq!(found, bodies, "{mark}");
    }
}

//! What a build makes of a book.

use crate::support::*;

#[test]
fn the_example_book_builds_strictly_and_answers_its_headline_paste() {
    let book = Book::bare();
    let output = book.path("site");
    book.run(&["--root", REPOSITORY, "build", "--strict", "--output", output.to_str().unwrap()])
        .status(0);
    let paste = "7: WARNING: There was an error initializing an OpenFabrics device.\n7:\n7:   Local host:   gpu-b12\n7:   Local device: mlx5_3\n";
    for source in [["--root", REPOSITORY], ["--site", "site"]] {
        let arguments = ["lookup", source[0], source[1]];
        let run = book.pipe(&arguments, paste).status(0).says("leaves InfiniBand ports to UCX");
        let (works, fails) = run.stdout.split_once("What does not work").unwrap();
        assert_has(works, "mpirun --mca btl '^openib'");
        assert_has(fails, "mpirun --mca pml ucx");
        book.pipe(
            &arguments,
            "main.c:3:1: error: ‘size_t’ undeclared (first use in this function)",
        )
        .status(1)
        .says("No known problem matches");
    }
}

#[test]
fn the_example_book_has_no_fault_but_its_age() {
    let faults =
        Book::bare().run(&["--root", REPOSITORY, "check", "--json"]).status(0).json_lines();
    assert_eq!(
        Vec::from_iter(faults.iter().filter(|fault| fault["code"] != "stale")),
        [&serde_json::Value::Null; 0]
    );
}

#[test]
fn the_book_is_found_from_a_folder_inside_it() {
    let book = Book::with("title: A");
    Run::of(book.command(&["build"]).current_dir(book.path("content")), "")
        .status(0)
        .says("Built 1 entry");
    assert!(book.has("public/a.html"));
    Book::bare().run(&["build"]).status(2).says("fixbook init");
}

#[test]
fn faults_in_the_book_and_in_the_command_have_different_statuses() {
    let book = Book::with("severity: dire");
    book.run(&["build"]).status(1);
    book.run(&["build", "--strcit"]).status(2);
    book.run(&["build", "--root", "nowhere"]).status(2);
}

#[test]
fn an_empty_site_is_never_written() {
    let book = Book::with("title: A").file("fixbook.toml", "content = \"contnet\"");
    book.run(&["build"]).status(1).says("fixbook.toml:1:").says("does not exist");
    assert!(!book.has("public"));
}

#[test]
fn a_draft_is_nowhere_but_in_the_summary() {
    let book = Book::with("title: A").entry(
        "hush",
        "title: Zebracorn\ntags: zebracorn\nerrors: zebracorn sighted in the hall\ndraft: true",
    );
    book.run(&["build"]).says("1 draft left out");
    assert!(book.files("public").iter().all(|(path, bytes)| {
        !format!("{path}{}", String::from_utf8_lossy(bytes)).to_lowercase().contains("zebracorn")
    }));
    assert_eq!(book.first("zebracorn sighted in the hall"), "");
}

#[test]
fn only_front_matter_gives_dates_and_none_hides_an_entry() {
    let book = Book::with("verified: {date: 2999-01-01}")
        .entry("b", "title: B")
        .file("fixbook.toml", "base_url = \"https://example.org/\"");
    assert_has(&book.page("a.html"), "2999-01-01");
    let date = regex::Regex::new(r"\d{4}-\d\d-\d\d").unwrap();
    assert!(
        !date.is_match(&book.read("public/b.html"))
            && !date.is_match(&book.read("public/sitemap.xml"))
    );
}

#[test]
fn users_text_is_shown_as_typed() {
    let book = Book::new().file(
        "content/a.md",
        "---\ntitle: 'Vec<T> & \"x\" ${{ secrets.X }}'\nerrors: 'bad </script> <!-- here'\n---\nopen <module> as <b> with --force \"x\" {% if %} <kbd>Q</kbd><script>x()</script>\n",
    );
    let page = book.page("a.html");
    assert_has(&page, "<title>Vec&lt;T&gt; &amp; &quot;x&quot; ${{ secrets.X }} · ");
    assert_has(&page, "bad &lt;/script&gt; &lt;!-- here");
    assert_has(
        &page,
        "open &lt;module&gt; as &lt;b&gt; with --force \"x\" {% if %} <kbd>Q</kbd>&lt;script&gt;x()&lt;/script&gt;",
    );
    assert_eq!(book.first("module"), "a");
}

#[test]
fn markdown_extensions_need_no_inline_style() {
    let page = Book::new().file("content/a.md", "> [!WARNING]\n> Hot.\n\n| a | b |\n|:-:|--:|\n| 1 | 2 |\n\n- [x] done[^1]\n\n[^1]: Note.").page("a.html");
    for part in [
        "alert-warning",
        "<td class=\"center\">1</td><td class=\"right\">2</td>",
        "aria-label=\"Done\"",
        "href=\"#note-1\"",
        "id=\"note-1\"",
    ] {
        assert_has(&page, part);
    }
    assert_lacks(&page, "style=");
}

#[test]
fn the_base_address_reaches_only_the_sitemap_canonical_links_and_the_404_page() {
    let book = Book::with("title: A").file(
        "fixbook.toml",
        "base_url = \"https://example.org/k&b\"\nedit_url = \"https://example.org/e/{path}\"",
    );
    assert_has(&book.page("sitemap.xml"), "<loc>https://example.org/k&amp;b/a.html</loc>");
    assert_has(&book.read("public/404.html"), "href=\"/k&amp;b/fixbook/style.css");
    for part in [
        "rel=\"canonical\" href=\"https://example.org/k&amp;b/a.html\"",
        "href=\"fixbook/style.css",
        "https://example.org/e/content/a.md",
    ] {
        assert_has(&book.read("public/a.html"), part);
    }
}

#[test]
fn the_theme_is_replaced_file_by_file() {
    let book = Book::with("title: A\nextra: {owner: Storage}")
        .file("fixbook.toml", "[extra]\nteam = \"Ops\"")
        .file("templates/base.html", "{% extends \"fixbook/base.html\" %}{% block footer %}{{ site.extra.team }}/{{ entry?.extra?.owner or \"\" }}{% endblock footer %}")
        .file("static/fixbook/icon.svg", "ours")
        .file("static/custom.css", "p {}");
    let page = book.page("a.html");
    assert_has(&page, "Ops/Storage");
    assert_has(&page, "href=\"custom.css?");
    assert_eq!(book.read("public/fixbook/icon.svg"), "ours");
}

#[test]
fn empty_theme_folders_change_nothing() {
    let book = Book::with("title: A");
    let without = book.site();
    for folder in ["templates", "static"] {
        std::fs::create_dir(book.path(folder)).unwrap();
    }
    assert_same(&book.site(), &without);
}

#[test]
fn a_template_fault_names_the_template_and_the_entry() {
    let with =
        |name: &str, text: &str| Book::with("title: A").file(&format!("templates/{name}"), text);
    with("entry.html", "{% extends \"entry.html\" %}")
        .run(&["build"])
        .status(1)
        .says("templates/entry.html");
    with("entry.html", "\n{{ x | nofilter }}")
        .run(&["build"])
        .status(1)
        .says("templates/entry.html:2:");
    with("entry.html", "{% include \"part.html\" %}")
        .file("templates/part.html", "\n\n{{ entry.nope.more }}")
        .run(&["build"])
        .status(1)
        .says("templates/part.html:3:")
        .says("content/a.md");
}

#[test]
fn no_page_lists_the_whole_of_a_large_book() {
    let site =
        (0..120).fold(Book::new(), |book, n| book.entry(&format!("t/e{n}"), "tags: x")).site();
    assert!(site.contains_key("topics/t.3.html") && site.contains_key("tags/x.3.html"));
    let most = site
        .iter()
        .filter(|(path, _)| path.ends_with(".html"))
        .map(|(_, html)| String::from_utf8_lossy(html).matches("<li><p><a").count())
        .max();
    assert_eq!(most, Some(50));
}

#[test]
fn files_that_hosts_read_are_published_and_no_sitemap_has_relative_addresses() {
    let hosts = [".htaccess", ".well-known/security.txt"];
    let book = hosts
        .iter()
        .fold(Book::with("title: A"), |book, name| book.file(&format!("static/{name}"), "x"));
    let site = book.file("static/.secret", "x").site();
    assert!(hosts.iter().all(|name| site.contains_key(*name)));
    assert!(!site.contains_key(".secret") && !site.contains_key("sitemap.xml"));
}

#[test]
fn a_site_too_large_to_hold_in_memory_is_the_same_with_or_without_a_temporary_folder() {
    let large = |seed: u8| Vec::from_iter((0..9u32 << 20).map(|at| (at % 251) as u8 ^ seed));
    let book = (0..4).fold(Book::with("title: A"), |book, number| {
        book.file(&format!("static/film-{number}.bin"), large(number))
    });
    let site = book.site();
    assert!((0..4).all(|number| site[&format!("film-{number}.bin")] == large(number)));
    book.run(&["build"]).status(0).says("(0 of ");

    let mut build = book.command(&["build", "--output", "other"]);
    Run::of(build.env("TMPDIR", "missing"), "").status(0);
    assert_same(&book.files("other"), &site);
}

#[cfg(unix)]
#[test]
fn files_of_any_size_stay_whole_whenever_the_temporary_folder_fills_up() {
    let mut random = fastrand::Rng::with_seed(7);
    let sizes = [0, 1, 9_001, 100_003, 1 << 18, (1 << 20) + 5].into_iter().cycle().take(150);
    let files = Vec::from_iter(sizes.enumerate().map(|(number, size)| {
        let mut bytes = vec![0; size];
        random.fill(&mut bytes);
        (format!("{number:03}.bin"), bytes)
    }));
    let book = files.iter().fold(Book::with("title: A"), |book, (name, bytes)| {
        book.file(&format!("static/{name}"), bytes)
    });
    // Each limit has room for the largest file, and only the last for all that must wait.
    for blocks in ["2501", "6000", "unlimited"] {
        let script =
            format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" build --output {blocks}");
        Run::of(book.program("sh").args(["-c", &script, BINARY]), "").status(0);
        let site = book.files(blocks);
        assert!(files.iter().all(|(name, bytes)| site[name] == *bytes), "{blocks}");
    }
}

#[cfg(unix)]
#[test]
fn a_first_build_does_not_write_through_a_link_that_leads_nowhere() {
    let book = Book::with("title: A").file("static/robots.txt", "ours").file("public/.keep", "");
    std::os::unix::fs::symlink(book.path("outside"), book.path("public/robots.txt")).unwrap();
    assert_eq!(book.site()["robots.txt"], b"ours");
    assert!(!book.has("outside"));
}

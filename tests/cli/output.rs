//! No build ever loses anything, and the same input gives the same bytes.

use std::fs;
use std::process::Stdio;

use crate::support::*;

fn many(count: usize, text: &str) -> Book {
    (0..count).fold(Book::new(), |book, n| {
        book.entry(
            &format!("t{}/{text}-{n}", n % 3),
            &format!("tags: [x{}]\nerrors: {text} unit{n} has stopped working", n % 5),
        )
    })
}

#[test]
fn an_output_that_holds_the_sources_is_refused() {
    let book = Book::with("title: A");
    #[cfg(unix)]
    std::os::unix::fs::symlink("content", book.path("link")).unwrap();
    let before = book.files("..");
    for output in [
        ".",
        "..",
        "content",
        "missing/../content",
        "static/site",
        if cfg!(unix) { "link" } else { "." },
    ] {
        book.run(&["build", "--output", output]).status(2).says("output folder");
    }
    assert_same(&book.files(".."), &before);
}

#[test]
fn someone_elses_folder_is_refused_but_not_a_hosts_files() {
    let book = Book::with("title: A")
        .file("mine/notes.txt", "mine")
        .file("pages/CNAME", "example.org")
        .file("pages/.git/HEAD", "ref");
    book.run(&["build", "--output", "mine"]).status(2).says("notes.txt");
    assert_eq!(book.files("mine").len(), 1);
    book.run(&["build", "--output", "pages"]).status(0);
}

#[test]
fn only_recorded_files_are_removed_or_replaced() {
    let book = Book::with("title: A").entry("old/b", "title: B");
    book.site();
    for path in ["public/.git", "public/CNAME", "public/topics/mine.html", "public/c.html"] {
        book.write(path, "mine");
    }
    fs::remove_dir_all(book.path("content/old")).unwrap();
    let site = book.site();
    assert!(!site.contains_key("b.html") && !site.contains_key("topics/old.html"));
    assert_eq!(site.values().filter(|bytes| *bytes == b"mine").count(), 4);
    let book = book.entry("c", "title: C");
    book.run(&["build"]).status(2).says("c.html");
    assert_same(&book.files("public"), &site);
}

#[test]
fn a_record_that_was_tampered_with_reaches_nothing_outside() {
    let book = Book::with("title: A").file("keep.txt", "mine");
    book.site();
    book.write(
        "public/fixbook/.files",
        format!(
            "{}../keep.txt\n{}\n",
            book.read("public/fixbook/.files"),
            book.path("keep.txt").display()
        ),
    );
    book.site();
    assert!(book.has("keep.txt"));
}

#[test]
fn a_fault_on_any_page_leaves_the_last_site_whole() {
    let book = Book::with("title: A");
    let good = book.site();
    let book = book.entry("a", "title: Changed").file("templates/404.html", "{{ missing.value }}");
    book.run(&["build"]).status(1).says("Nothing was written");
    assert_same(&book.files("public"), &good);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_last_site_whole() {
    let book = Book::with("title: A");
    let good = book.site();
    let book = book.entry("a", "title: Changed").file("static/large.bin", vec![1; 400_000]);
    Run::of(
        book.program("sh").args(["-c", "trap '' XFSZ; ulimit -f 200; exec \"$0\" build", BINARY]),
        "",
    )
    .status(2)
    .says("large.bin");
    assert_same(&book.files("public"), &good);
}

#[test]
fn a_build_that_is_killed_while_it_writes_is_repaired_by_the_next() {
    let (old, new) = (many(60, "old"), many(60, "new"));
    let (output, expected) = (old.path("public"), new.site());
    let build = |book: &Book| book.command(&["build", "--output", output.to_str().unwrap()]);
    let (mut random, mut caught) = (fastrand::Rng::with_seed(7), 0);
    for round in 0..10 {
        Run::of(&mut build(&old), "").status(0);
        // It is killed once some file has been staged, or has been moved into place.
        let sign = output.join(if round % 2 == 0 {
            format!("fixbook/.staging/0/{}", random.usize(..2))
        } else {
            format!("new-{}.html", random.usize(..60))
        });
        let mut child = build(&new).stderr(Stdio::null()).spawn().unwrap();
        while !sign.exists() && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        caught += usize::from(old.files("public") != expected);
        Run::of(&mut build(&new), "").status(0);
        assert_same(&old.files("public"), &expected);
    }
    assert!(caught > 0, "no build was stopped in time");
}

#[test]
fn two_builds_at_once_leave_one_whole_site() {
    let books = [many(40, "one"), many(40, "two")];
    let sites = books.each_ref().map(Book::site);
    for round in 0..3 {
        let output = books[0].path(&format!("../shared{round}"));
        let running = books.each_ref().map(|book| {
            book.command(&["build", "--output", output.to_str().unwrap()])
                .stderr(Stdio::null())
                .spawn()
                .unwrap()
        });
        assert_eq!(running.map(|mut child| child.wait().unwrap().code()), [Some(0); 2]);
        assert!(sites.contains(&files_in(&output)));
    }
}

#[test]
fn output_inside_the_content_folder_is_never_read_as_input() {
    let book = Book::bare()
        .file("fixbook.toml", "content = \".\"\noutput = \"site\"")
        .file("a.md", "Text.")
        .file("static/notes.md", "Notes.");
    book.run(&["build"]).status(0).says("Built 1 entry");
    let first = book.files("site");
    book.run(&["build"]).status(0).says("Built 1 entry");
    assert_same(&book.files("site"), &first);
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let first = many(150, "disk");
    let expected = first.site();
    let mut files = Vec::from_iter(first.files("content"));
    fastrand::Rng::with_seed(1).shuffle(&mut files);
    let second = files
        .into_iter()
        .fold(Book::new(), |book, (path, bytes)| book.file(&format!("content/{path}"), bytes));
    fs::File::options()
        .write(true)
        .open(second.path("content/t0/disk-0.md"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    for threads in ["1", "7"] {
        let settings = [
            ("TZ", "Pacific/Kiritimati"),
            ("LC_ALL", "tr_TR.UTF-8"),
            ("RAYON_NUM_THREADS", threads),
        ];
        Run::of(second.command(&["build", "--output", threads]).envs(settings), "").status(0);
        assert_same(&second.files(threads), &expected);
    }
}

#[test]
fn an_unchanged_file_is_not_rewritten() {
    let book = Book::with("title: A").entry("b", "title: B");
    let paths: Vec<_> =
        book.site().into_keys().map(|path| book.path("public").join(path)).collect();
    paths.iter().for_each(|path| {
        fs::File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap()
    });
    let is_untouched = |path: &std::path::Path| {
        path.metadata().unwrap().modified().unwrap() == std::time::UNIX_EPOCH
    };
    book.run(&["build"]).says("(0 of");
    assert!(paths.iter().all(|path| is_untouched(path)));
    let book = book.entry("b", "title: B\ncause: Changed");
    book.site();
    assert!(
        is_untouched(&book.path("public/a.html")) && !is_untouched(&book.path("public/b.html"))
    );
}

//! `--site` and `--against`, from a folder and from a server on the loopback address.

use std::io::Write;
use std::net::TcpListener;

use crate::loopback::server;
use crate::support::*;

const PASTE: &str = "the kiln is too hot again, says secret-42";

fn entries() -> String {
    Book::with("title: Kiln\nerrors: the kiln is too hot again").page("entries.json")
}

fn response(head: &str, body: &str) -> String {
    format!("HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

#[test]
fn a_site_is_read_by_its_entries_alone_and_the_paste_is_never_sent() {
    let body = entries();
    let (url, requests) = server(move |request| match request.contains("if-none-match: \"v1\"") {
        true => response("304 Not Modified", ""),
        false => response("200 OK\r\nETag: \"v1\"", &body),
    });
    let reader = Book::bare();
    for (site, is_cached) in [(url.clone(), false), (format!("{url}/index.html#q=x"), true)] {
        reader.pipe(&["lookup", "--site", &site], PASTE).status(0).says(&format!("{url}/a.html"));
        let request = requests.try_iter().collect::<Vec<_>>().concat();
        assert!(
            request.starts_with("get /kb/entries.json ") && !request.contains("secret"),
            "{request}"
        );
        assert_eq!(request.contains("if-none-match"), is_cached);
    }
}

#[test]
fn each_trouble_with_a_site_is_named() {
    let cases = [
        (response("404 Not Found", ""), "404"),
        (response("503 Busy", ""), "503"),
        (response("200 OK", "<html>"), "not the entries.json"),
        (response("200 OK", r#"{"format": 2, "entries": 5}"#), "format 2"),
        (response("302 Found\r\nLocation: /kb/entries.json", ""), "limit of 5"),
        ("HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\n".to_owned(), "limit of 256 MiB"),
        (String::new(), "limit of 1 seconds"),
    ];
    for (answer, complaint) in cases {
        let seconds = if answer.is_empty() { "1" } else { "20" };
        let (url, _requests) = server(move |_| answer.clone());
        let reader = Book::bare();
        Run::of(
            reader.command(&["lookup", "--site", &url, PASTE]).env("FIXBOOK_TIMEOUT", seconds),
            "",
        )
        .status(2)
        .says(complaint)
        .says(&url);
    }
    Book::bare().run(&["lookup", "--site", "nowhere", PASTE]).status(2).says("nowhere");
}

#[test]
fn a_published_file_may_have_later_keys_and_is_not_trusted() {
    let edited = entries()
        .replacen('{', "{\"later\":1,", 1)
        .replace("\"Kiln\"", "\"Kiln\\u001b[2J\",\"later\":[]")
        .replace("\"a.html\"", "\"javascript:x\"");
    let found = &Book::bare()
        .file("site/entries.json", edited)
        .run(&["lookup", "--json", "--site", "site", PASTE])
        .status(0)
        .json_lines()[0]["matches"][0];
    assert_eq!([&found["title"], &found["url"]], ["Kiln", "a.html"]);
}

#[test]
fn an_address_that_the_published_site_has_must_not_vanish() {
    let book = Book::with("title: Kiln\naliases: older").entry("b", "title: B");
    book.site();
    std::fs::remove_file(book.path("content/a.md")).unwrap();
    let book = book.entry("kiln", "title: Kiln");
    book.run(&["check", "--against", "public"])
        .status(1)
        .says("`a.html` is gone")
        .says("`older.html` is gone")
        .says("content/kiln.md")
        .says("aliases: [a]");
    book.entry("kiln", "aliases: [a, older]").run(&["check", "--against", "public"]).status(0);
}

#[test]
fn a_book_too_large_for_one_file_is_published_whole_in_several() {
    // JSON doubles each backslash, so fourteen of these pass the 25 MiB that hosts allow.
    let body = |n: usize| format!("Part {n}.\n\n```\n{}\n```", "\\".repeat(1_000_000));
    let book = (0..14).fold(Book::with("errors: the kiln is too hot again"), |book, n| {
        book.file(
            &format!("content/long-{n}.md"),
            format!("---\ntitle: Long {n}\n---\n{}", body(n)),
        )
    });
    let site = book.site();
    assert!(site.values().all(|file| file.len() <= 25 << 20));

    let json = |name: &str| serde_json::from_slice::<serde_json::Value>(&site[name]).unwrap();
    let list = json("entries.json")["bodies"].take();
    let parts: Vec<_> = list.as_array().unwrap().iter().map(|name| json(text(name))).collect();
    for n in 0..14 {
        let found = parts.iter().find_map(|part| part[format!("long-{n}")].as_str());
        assert!(found.map(str::trim_end) == Some(&body(n)), "the body of long-{n} differs");
    }
    let run = book.run(&["lookup", "--json", "--site", "public", PASTE]).status(0);
    assert_eq!(ids(&run.json_lines()[0]["matches"]), ["a"]);
}

#[test]
fn a_cut_download_is_not_kept_and_a_whole_one_stands_in_while_the_server_is_down() {
    let body = entries();
    let answers = std::sync::Mutex::new(vec![
        response("404 Not Found", ""),
        response("503 Busy", ""),
        response("503 Busy", ""),
        response("200 OK", &body),
        response("200 OK\r\nETag: \"v1\"", &body[..100]),
    ]);
    let (url, requests) =
        server(move |_| answers.lock().unwrap().pop().unwrap_or(response("404 Not Found", "")));
    let reader = Book::with("title: Kiln");
    let look_up = || reader.pipe(&["lookup", "--site", &url], PASTE);
    look_up().status(2);
    look_up().status(0).never_says("copy");
    assert_lacks(&requests.try_iter().collect::<String>(), "if-none-match");
    look_up().status(0).says("503").says("Using its copy from");
    reader.run(&["check", "--against", &url]).status(2);
    look_up().status(2).says("404");
}

#[test]
fn a_site_offers_its_address_for_reports() {
    let book =
        Book::with("title: Kiln").file("fixbook.toml", "report_url = \"https://example.org/new\"");
    book.site();
    book.run(&["lookup", "--site", "public", "glaze"])
        .status(1)
        .says("Report it: https://example.org/new");
}

#[test]
fn a_proxy_is_used_as_curl_uses_it() {
    let body = entries();
    let copy = body.clone();
    let (url, direct) = server(move |_| response("200 OK", &body));
    let (proxy, proxied) = server(move |_| response("200 OK", &copy));
    let proxy = proxy.trim_end_matches("/kb");
    for (settings, is_proxied) in [
        (vec![("http_proxy", proxy)], true),
        (vec![("HTTPS_PROXY", proxy)], false),
        (vec![("HTTP_PROXY", "http://127.0.0.1:1"), ("http_proxy", proxy)], true),
        (vec![("HTTP_PROXY", ""), ("all_proxy", proxy)], true),
        (vec![("http_proxy", proxy), ("NO_PROXY", ""), ("no_proxy", "127.0.0.1")], false),
        (vec![("http_proxy", proxy), ("no_proxy", "*")], false),
        (vec![("http_proxy", proxy), ("NO_PROXY", "localhost, 127.0.0.1")], false),
        (vec![("http_proxy", proxy), ("no_proxy", "127.0.0.0/8")], false),
    ] {
        let reader = Book::bare();
        Run::of(reader.command(&["lookup", "--site", &url, PASTE]).envs(settings), "").status(0);
        let (used, unused) = if is_proxied { (&proxied, &direct) } else { (&direct, &proxied) };
        let target = if is_proxied { &url } else { "/kb" };
        assert!(used.try_recv().unwrap().starts_with(&format!("get {target}/entries.json ")));
        assert_eq!(unused.try_iter().count(), 0);
    }
}

#[test]
fn a_socks_proxy_is_used() {
    use std::io::Read;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy = format!("socks5://{}", listener.local_addr().unwrap());
    let (url, direct) = server(|_| response("404 Not Found", ""));
    let answer = response("200 OK", &entries());
    // It needs no login, grants the connection, and then answers as the site.
    let replies = [vec![5, 0], vec![5, 0, 0, 1, 127, 0, 0, 1, 0, 80], answer.into()];
    std::thread::spawn(move || {
        let (mut client, _) = listener.accept().unwrap();
        for reply in replies {
            assert!(client.read(&mut [0; 4096]).unwrap() > 0);
            client.write_all(&reply).unwrap();
        }
    });
    Run::of(Book::bare().command(&["lookup", "--site", &url, PASTE]).env("all_proxy", proxy), "")
        .status(0);
    assert_eq!(direct.try_iter().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_private_authority_is_trusted_once_the_system_trusts_it() {
    use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
    use std::io::{BufRead, BufReader};
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate().unwrap();
    let names = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    let chain = vec![names.signed_by(&key, &authority).unwrap().der().clone()];
    #[expect(deprecated)]
    let provider = rustls::crypto::ring::default_provider().into();
    let config = rustls::ServerConfig::builder_with_provider(provider);
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = std::sync::Arc::new(config.with_single_cert(chain, key.into()).unwrap());

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/", listener.local_addr().unwrap());
    let answer = response("200 OK", &entries());
    std::thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let connection = rustls::ServerConnection::new(config.clone()).unwrap();
            let mut stream = rustls::StreamOwned::new(connection, socket);
            if BufReader::new(&mut stream).lines().map_while(Result::ok).any(|line| line.is_empty())
            {
                stream.write_all(answer.as_bytes()).unwrap();
            }
        }
    });
    let reader = Book::bare().file("authority.pem", authority.pem()).file("none.pem", "");
    let look_up = |roots| {
        Run::of(reader.command(&["lookup", "--site", &url, PASTE]).env("SSL_CERT_FILE", roots), "")
    };
    look_up("none.pem").status(2).says("certificate");
    look_up("authority.pem").status(0);
}

#[test]
fn the_address_of_any_page_finds_its_site_and_a_mistyped_one_finds_no_other() {
    let body =
        Book::with("aliases: [/old/kiln/]\nerrors: the kiln is too hot again").page("entries.json");
    let (url, _) = server(move |request| match request.starts_with("get /kb/entries.json ") {
        true => response("200 OK", &body),
        false => response("404 Not Found", ""),
    });
    for page in ["topics/running/hot.html", "a", "a.html#works", "old/kiln/", "tags/"] {
        let run = Book::bare().pipe(&["lookup", "--site", &format!("{url}/{page}")], PASTE);
        run.status(0).says(&format!("{url}/a.html"));
    }
    let run = Book::bare().pipe(&["lookup", "--site", &format!("{url}/other-book/")], PASTE);
    run.status(2).says("give the address of the site's home page");
}

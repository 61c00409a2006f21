//! The steps of `action.yml`, against a release on the loopback address.

use std::path::Path;

use regex::Regex;

use crate::loopback::server;
use crate::support::*;

const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));

/// The text of the step with this name, up to the next one.
pub fn step<'a>(workflow: &'a str, name: &str) -> &'a str {
    let step = Regex::new(&format!(r"(?s)- name: {name}\n.*?\n(?:\n +-|\n  \w|```|\z)")).unwrap();
    step.find(workflow).unwrap_or_else(|| panic!("no step {name}")).as_str()
}

pub fn script(step: &str) -> String {
    let run = Regex::new(r"(?s)run: (?:\|\n)?(.*?)\n(?:\n +-|\n  \w|```|\z)").unwrap();
    run.captures(step).unwrap()[1].to_owned()
}

/// A job in the book's folder. As a runner does, it keeps what its steps add to the path.
pub struct Job<'a> {
    book: &'a Book,
    releases: String,
}

impl<'a> Job<'a> {
    /// The release is in the book's folder `../release`, for a test to spoil.
    pub fn new(book: &'a Book) -> Self {
        let name = format!("fixbook-{TAG}-$(uname -m | sed s/arm64/aarch64/)");
        let system = if cfg!(target_os = "macos") { "apple-darwin" } else { "unknown-linux-musl" };
        book.write("../release/binary", format!("#!/bin/sh\nexec {BINARY} \"$@\""));
        let pack = format!(
            "cd ../release; name={name}-{system}; mkdir $name; install binary $name/fixbook
            tar -czf $name.tar.gz $name; shasum -a 256 *.tar.gz > SHA256SUMS"
        );
        Run::of(book.program("bash").args(["-ec", &pack]), "").status(0);
        let folder = book.path("../release");
        let (releases, _) = server(move |request| {
            let asked = |name: &str| {
                request.starts_with(&format!("get /kb/{TAG}/{} ", name.to_lowercase()))
            };
            let found = files_in(&folder).into_iter().find(|(name, _)| asked(name));
            let (status, body) = found.map_or((404, Vec::new()), |(_, body)| (200, body));
            let head = format!("HTTP/1.1 {status} \r\nContent-Length: {}\r\n\r\n", body.len());
            [head.into_bytes(), body].concat()
        });
        book.write("../path", "");
        Self { book, releases }
    }

    pub fn shell(&self, script: &str, variables: &[(&str, &str)]) -> Run {
        let added = self.book.read("../path").replace('\n', ":");
        let mut bash = self.book.program("bash");
        bash.args(["-eo", "pipefail", "-c", script])
            .env("PATH", added + &std::env::var("PATH").unwrap())
            .env("FIXBOOK_RELEASES", &self.releases)
            .env("GITHUB_ACTION_PATH", REPOSITORY)
            .env("GITHUB_PATH", self.book.path("../path"))
            .env("GITHUB_OUTPUT", self.book.path("../output"))
            .env("RUNNER_TEMP", self.book.path("../temp"));
        Run::of(bash.envs(variables.iter().copied()), "")
    }

    fn action_step(&self, name: &str, inputs: &[(&str, &str)]) -> Run {
        let action = std::fs::read_to_string(Path::new(REPOSITORY).join("action.yml")).unwrap();
        for (input, _) in inputs {
            assert_has(&action, &format!("\n  {input}:\n"));
        }
        let step = step(&action, name);
        let given = |name| inputs.iter().find(|input| input.0 == name).map_or("", |input| input.1);
        let variable = Regex::new(r"(\w+): \$\{\{ inputs\.(\w+) \}\}").unwrap();
        let variables = variable.captures_iter(step).map(|found| found.extract().1);
        let variables = variables.map(|[variable, input]| (variable, given(input)));
        self.shell(&script(step), &Vec::from_iter(variables))
    }

    pub fn action(&self, inputs: &[(&str, &str)]) -> Run {
        self.book.write("../output", "");
        let download = self.action_step("Download the release", inputs);
        let has_command = inputs.iter().any(|(name, _)| *name == "command");
        if download.code == Some(0) && has_command {
            return self.action_step("Run fixbook", inputs);
        }
        download
    }

    /// Runs a step of some workflow that uses the action.
    pub fn uses(&self, step: &str) -> Run {
        let input = Regex::new(r#"(?m)^ +(\w+): "?(.*?)"?(?: #.*)?$"#).unwrap();
        let inputs = input.captures_iter(step.split_once("with:").unwrap().1);
        self.action(&Vec::from_iter(inputs.map(|found| found.extract().1.into())))
    }

    fn outputs(&self) -> String {
        self.book.read("../output")
    }

    fn is_installed(&self) -> bool {
        !self.book.files("../temp").is_empty()
    }
}

#[test]
fn it_checks_builds_and_looks_up_with_inputs_that_stay_text() {
    let book = Book::bare()
        .file("my $(touch ran)/fixbook.toml", "")
        .file("my $(touch ran)/content/a.md", "---\nerrors: the kiln is too hot again\n---\nWait.")
        .file("-first log", "make: the kiln is too hot again")
        .file("second.log", "all is well");
    let (job, root) = (Job::new(&book), ("root", "my $(touch ran)"));
    job.action(&[("command", "build"), root, ("output", "site"), ("strict", "true")]).status(0);
    job.action(&[("command", "check"), root, ("against", "site")]).status(0);

    let look_up = |file| job.action(&[("command", "lookup"), ("site", "site"), ("file", file)]);
    look_up("second.log\n-first log\n").status(0).says("Known problem");
    assert_eq!(job.outputs(), "matched=true\n");
    look_up("second.log").status(0);
    assert_eq!(job.outputs(), "matched=false\n");
    look_up("lost.log").status(2).says("lost.log");
    look_up("").status(2).says("needs the input 'file'");

    book.write("my $(touch ran)/content/a.md", "---\nseverity: dire\n---\n");
    job.action(&[("command", "check"), root]).status(1).says("::error file=");
    job.action(&[("command", "verify"), root]).status(2).says("must be check, build or lookup");
    job.action(&[("command", "check"), ("strict", "yes")]).status(2).says("true or false");
    assert!(!book.has("ran"));
}

#[test]
fn an_archive_with_another_checksum_is_neither_installed_nor_replaced_by_a_build() {
    let book = Book::new();
    let job = Job::new(&book);
    let sums = book.read("../release/SHA256SUMS");
    let (sum, other) = (&sums[..64], "0".repeat(64));
    job.action(&[("sha256", &other)]).status(2).says(&format!("is {sum}, and should be {other}"));
    book.write("../release/SHA256SUMS", sums.replace(sum, &other));
    job.action(&[]).status(2).says("should be");
    assert!(!job.is_installed() && job.outputs().is_empty());

    job.action(&[("sha256", &sum.to_uppercase())]).status(0);
    job.shell("fixbook --version", &[]).status(0).says(&TAG[1..]);
}

#[test]
fn without_a_release_for_the_system_it_builds_from_source_unless_a_checksum_is_pinned() {
    let book = Book::new()
        .file("../checkout/Cargo.toml", format!("version = \"{}\"\r\n", &TAG[1..]))
        .file("../checkout/src/main.rs", "one");
    let job = Job::new(&book);
    job.shell(&format!("cp -R {REPOSITORY}/release ../checkout"), &[]).status(0);
    let action = std::fs::read_to_string(Path::new(REPOSITORY).join("action.yml")).unwrap();
    let download = |releases: &str, sum: &str| {
        book.write("../output", "");
        let variables = [
            ("GITHUB_ACTION_PATH", "../checkout"),
            ("FIXBOOK_RELEASES", releases),
            ("SHA256", sum),
        ];
        job.shell(&script(step(&action, "Download the release")), &variables)
    };
    download("", "").status(0).says("names no repository");
    let key = job.outputs();
    assert!(key.starts_with("sources=") && key.len() > 40);
    download(&format!("{}/elsewhere", job.releases), "").status(0).says("no such release");
    assert_eq!(job.outputs(), key);

    book.write("../checkout/src/main.rs", "two");
    book.write("../release/SHA256SUMS", "");
    download(&job.releases, "").status(0).says("the release has no fixbook-");
    assert!(job.outputs().starts_with("sources=") && job.outputs() != key);
    download(&job.releases, "1234").status(2).says("was not installed");
    assert!(!job.is_installed() && job.outputs().is_empty());

    let (refusing, _) = server(|_| "HTTP/1.1 403 \r\nContent-Length: 0\r\n\r\n");
    download(&refusing, "").status(2).says("answered 403");
}

#[test]
fn the_action_names_other_actions_by_commit() {
    let action = std::fs::read_to_string(format!("{REPOSITORY}/action.yml")).unwrap();
    let used = Vec::from_iter(action.lines().filter(|line| line.contains("uses:")));
    let pinned = regex::Regex::new("@[0-9a-f]{40} ").unwrap();
    assert!(!used.is_empty() && used.iter().all(|line| pinned.is_match(line)), "{used:?}");
}

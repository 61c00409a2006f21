//! A book in a temporary folder, and runs of the binary in it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
pub const BINARY: &str = env!("CARGO_BIN_EXE_fixbook");

pub type Files = BTreeMap<String, Vec<u8>>;

/// The book is the folder `book` of a scratch folder, so that tests have somewhere outside it.
pub struct Book(TempDir);

impl Book {
    /// Not even a config.
    pub fn bare() -> Self {
        let book = Self(TempDir::new().unwrap());
        fs::create_dir(book.path("")).unwrap();
        book
    }

    pub fn new() -> Self {
        Self::bare().file("fixbook.toml", "")
    }

    pub fn copy_of(folder: impl AsRef<Path>) -> Self {
        files_in(folder.as_ref())
            .into_iter()
            .fold(Self::bare(), |book, (path, bytes)| book.file(&path, bytes))
    }

    /// One entry, `a`, with this front matter.
    pub fn with(front_matter: &str) -> Self {
        Self::new().entry("a", front_matter)
    }

    /// An entry for each id and message.
    pub fn of_messages(messages: &[(&str, &str)]) -> Self {
        messages.iter().fold(Self::new(), |book, (id, text)| {
            book.entry(id, &format!("errors: [{}]", Value::from(*text)))
        })
    }

    pub fn entry(self, id: &str, front_matter: &str) -> Self {
        self.file(&format!("content/{id}.md"), format!("---\n{front_matter}\n---\n"))
    }

    pub fn file(self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.write(path, bytes);
        self
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("book").join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    pub fn files(&self, folder: &str) -> Files {
        files_in(&self.path(folder))
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("FIXBOOK_CACHE", self.path("../cache"));
        for name in [
            "CLICOLOR_FORCE",
            "FIXBOOK_SITES",
            "GITHUB_WORKSPACE",
            "GITHUB_STEP_SUMMARY",
            "ALL_PROXY",
            "all_proxy",
            "HTTP_PROXY",
            "http_proxy",
            "HTTPS_PROXY",
            "https_proxy",
            "NO_PROXY",
            "no_proxy",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), input)
    }

    /// The files of a build that succeeds.
    pub fn site(&self) -> Files {
        self.run(&["build"]).status(0);
        self.files("public")
    }

    pub fn page(&self, name: &str) -> String {
        String::from_utf8(self.site().remove(name).unwrap_or_else(|| panic!("no page {name}")))
            .unwrap()
    }

    /// The first entry of `entries.json`.
    pub fn published(&self) -> Value {
        serde_json::from_str::<Value>(&self.page("entries.json")).unwrap()["entries"][0].take()
    }

    /// The entries of `entries.json`, in the order of the site's lists.
    pub fn all_published(&self) -> Vec<Value> {
        let mut site: Value = serde_json::from_str(&self.page("entries.json")).unwrap();
        let mut entries = std::mem::take(site["entries"].as_array_mut().unwrap());
        entries.sort_by_key(|entry| entry["order"].as_u64());
        entries
    }

    /// A book of what `import` makes of one file.
    pub fn imported(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let book = Self::new().file(&format!("../{name}"), bytes);
        book.run(&["import", &format!("../{name}")]).status(0);
        book
    }

    /// Each fault that `check` finds, as `file:line level code`.
    pub fn faults(&self) -> Vec<String> {
        let line = |f: &Value| {
            format!("{}:{} {} {}", text(&f["file"]), f["line"], text(&f["level"]), text(&f["code"]))
        };
        let run = self.run(&["check", "--json"]);
        let faults = run.json_lines();
        // A crash prints no faults either.
        let has_error = faults.iter().any(|fault| fault["level"] == "error");
        run.status(i32::from(has_error)).says("Checked ");
        faults.iter().map(line).collect()
    }

    pub fn look_up(&self, paste: impl AsRef<[u8]>) -> Value {
        self.pipe(&["lookup", "--json"], paste).json_lines().remove(0)
    }

    /// One run for many pastes.
    pub fn look_up_all(&self, pastes: impl Iterator<Item = impl AsRef<[u8]>>) -> Vec<Value> {
        let mut arguments = vec!["lookup".to_owned(), "--json".to_owned()];
        for (number, paste) in pastes.enumerate() {
            self.write(&format!("pastes/{number}"), paste);
            arguments.push(format!("--file=pastes/{number}"));
        }
        let answers = self.run(&Vec::from_iter(arguments.iter().map(String::as_str))).json_lines();
        assert_eq!(answers.len(), arguments.len() - 2);
        answers
    }

    pub fn matches(&self, paste: impl AsRef<[u8]>) -> Vec<String> {
        ids(&self.look_up(paste)["matches"])
    }

    /// The first answer of either kind.
    pub fn first(&self, query: &str) -> String {
        let answer = self.look_up(query);
        [ids(&answer["matches"]), ids(&answer["related"])]
            .concat()
            .first()
            .cloned()
            .unwrap_or_default()
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

/// A path as this system prints it.
pub fn native(path: &str) -> String {
    path.replace('/', std::path::MAIN_SEPARATOR_STR)
}

pub fn ids(hits: &Value) -> Vec<String> {
    hits.as_array().unwrap().iter().map(|hit| text(&hit["id"]).to_owned()).collect()
}

pub fn files_in(folder: &Path) -> Files {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|item| item.file_type().is_file());
    let name =
        |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    files.map(|item| (name(item.path()), fs::read(item.path()).unwrap())).collect()
}

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

/// Names the files that differ, since their bytes would fill the screen.
#[track_caller]
pub fn assert_same(actual: &Files, expected: &Files) {
    let differing: Vec<_> = actual
        .keys()
        .chain(expected.keys())
        .filter(|path| actual.get(*path) != expected.get(*path))
        .collect();
    assert!(differing.is_empty(), "these files differ: {differing:?}");
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let run = Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        assert_lacks(&run.stderr, "panicked");
        run
    }

    #[track_caller]
    pub fn status(self, expected: i32) -> Self {
        assert_eq!(self.code, Some(expected), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert_has(&format!("{}{}", self.stdout, self.stderr), part);
        self
    }

    #[track_caller]
    pub fn never_says(self, part: &str) -> Self {
        assert_lacks(&format!("{}{}", self.stdout, self.stderr), part);
        self
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

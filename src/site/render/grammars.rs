//! Asks syntect which parts of some code are what, within limits of size and time.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

use crate::limits::{HIGHLIGHT_BLOCK_BYTES, HIGHLIGHT_LINE_BYTES, HIGHLIGHT_SECONDS};

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// A few classes keep pages and the style sheet small. The first prefix that fits decides.
static CLASSES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let classes = [
        ("comment", "c"),
        ("variable.function", "f"),
        ("variable.parameter", "n"),
        ("variable.other.readwrite.assignment", "n"),
        ("variable.other.readwrite.shell", "n"),
        ("punctuation.definition.variable.shell", "n"),
        ("string.unquoted.heredoc.shell", "s"),
        ("entity.name.tag", "n"),
        ("string.unquoted", ""),
        ("string", "s"),
        ("constant", "n"),
        ("keyword.operator", ""),
        ("keyword", "k"),
        ("storage", "k"),
        ("entity.name", "f"),
        ("support", "f"),
        ("markup.inserted", "s"),
        ("markup.deleted", "k"),
    ];
    classes
        .into_iter()
        .filter_map(|(prefix, class)| Some((Scope::new(prefix).ok()?, class)))
        .collect()
});

const PLAIN: [&str; 13] = [
    "",
    "text",
    "txt",
    "plain",
    "plaintext",
    "none",
    "nohighlight",
    "output",
    "log",
    "logs",
    "stdout",
    "stderr",
    "error",
];

/// Tags that people use and the grammars do not answer to.
const ALIASES: [(&str, &str); 16] = [
    ("docker", "dockerfile"),
    ("containerfile", "dockerfile"),
    ("c++", "cpp"),
    ("csharp", "cs"),
    ("golang", "go"),
    ("python3", "py"),
    ("pycon", "py"),
    ("jsonc", "json"),
    ("json5", "json"),
    ("jsx", "tsx"),
    ("pwsh", "ps1"),
    ("hcl", "tf"),
    ("fortran", "f90"),
    ("systemd", "ini"),
    ("dotenv", "sh"),
    ("batch", "bat"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trouble {
    UnknownLanguage,
    Failed,
    OutOfTime,
}

/// Ranges in order, each with its class.
pub type Classes = Vec<(Range<usize>, &'static str)>;

/// Such a block gets no classes, which is no fault.
fn is_too_large(code: &str) -> bool {
    code.len() > HIGHLIGHT_BLOCK_BYTES || code.lines().any(|line| line.len() > HIGHLIGHT_LINE_BYTES)
}

fn syntax(language: &str) -> Option<&'static SyntaxReference> {
    let alias = ALIASES.iter().find(|(alias, _)| *alias == language);
    SYNTAXES.find_syntax_by_token(alias.map_or(language, |(_, name)| name))
}

/// `code` ends with a newline.
pub fn classify(code: &str, language: &str) -> Result<Classes, Trouble> {
    if PLAIN.contains(&language) || is_too_large(code) {
        return Ok(Classes::new());
    }
    let syntax = syntax(language).ok_or(Trouble::UnknownLanguage)?;
    WORKER.with_borrow_mut(|slot| {
        let Some(worker) = slot.take().or_else(Worker::start) else {
            return parse(code, syntax);
        };
        worker.jobs.send((code.to_owned(), syntax)).map_err(|_| Trouble::Failed)?;
        let result = worker.results.recv_timeout(Duration::from_secs(HIGHLIGHT_SECONDS)).map_err(
            |error| match error {
                RecvTimeoutError::Timeout => Trouble::OutOfTime,
                RecvTimeoutError::Disconnected => Trouble::Failed,
            },
        )?;
        *slot = Some(worker);
        result
    })
}

/// Some grammars loop for ever inside one line, where nothing can stop them. So they run on a
/// thread that can be left behind.
struct Worker {
    jobs: Sender<(String, &'static SyntaxReference)>,
    results: Receiver<Result<Classes, Trouble>>,
}

thread_local! {
    static WORKER: RefCell<Option<Worker>> = const { RefCell::new(None) };
}

impl Worker {
    /// `None` where the system allows no more threads.
    fn start() -> Option<Self> {
        let (jobs, inbox) = channel::<(String, _)>();
        let (outbox, results) = channel();
        let work =
            move || inbox.iter().try_for_each(|(code, syntax)| outbox.send(parse(&code, syntax)));
        std::thread::Builder::new().spawn(work).ok()?;
        Some(Self { jobs, results })
    }
}

fn parse(code: &str, syntax: &SyntaxReference) -> Result<Classes, Trouble> {
    let mut state = ParseState::new(syntax);
    let deadline = Instant::now() + Duration::from_secs(HIGHLIGHT_SECONDS);
    let mut stack = ScopeStack::new();
    let mut classes = Classes::new();
    let mut offset = 0;
    for line in code.split_inclusive('\n') {
        let mut from = offset;
        let changes = state.parse_line(line, &SYNTAXES).map_err(|_| Trouble::Failed)?;
        for (at, change) in changes {
            add(&mut classes, from..offset + at, &stack);
            from = from.max(offset + at);
            stack.apply(&change).map_err(|_| Trouble::Failed)?;
        }
        offset += line.len();
        add(&mut classes, from..offset, &stack);
        if Instant::now() > deadline {
            return Err(Trouble::OutOfTime);
        }
    }
    Ok(classes)
}

fn add(classes: &mut Classes, range: Range<usize>, stack: &ScopeStack) {
    let class_of = |scope: &Scope| CLASSES.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope));
    if let Some((_, class)) = stack.as_slice().iter().rev().find_map(class_of) {
        extend(classes, range, class);
    }
}

/// Neighbours of one class become one range.
pub fn extend(classes: &mut Classes, range: Range<usize>, class: &'static str) {
    match classes.last_mut() {
        _ if range.is_empty() || class.is_empty() => {}
        Some((last, same)) if last.end == range.start && *same == class => last.end = range.end,
        _ => classes.push((range, class)),
    }
}

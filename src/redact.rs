//! Puts placeholders for what must not be published, and for what plainly varies.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::text::compile;

/// In each rule, the group is the value. Earlier rules come first. The browser runs these too.
pub const PRIVATE: [(&str, &str); 13] = [
    ("secret", r"(?s)(-----BEGIN [A-Z ]+-----.*?(?:-----END [A-Z ]+-----|$))"),
    ("secret", r"://([^\s/]+)@"),
    (
        "secret",
        r"(?i)\b(?:bearer|basic|authorization: *token) +([A-Za-z0-9._~+/=-]*[0-9=_][A-Za-z0-9._~+/=-]{4,}|[A-Za-z0-9._~+/=-]{16,})",
    ),
    (
        "secret",
        r#"(?i)(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|signature|\bsig|cookie|auth|(?:api|access|private|secret)[_-]?key(?:_id)?)["']?(?: ?= ?|":\s*|': )("[^"]+"|'[^']+'|[^\s"'&<]+)"#,
    ),
    (
        "secret",
        r#"(?im)(?:pass(?:word|wd|phrase)|secret|token|cookie|(?:api|access|private)[ _-]?key):? +("[^"\n]+"|'[^'\n]+'|[^\s<]*[0-9!@$%^*][^\s]{3,}|[A-Za-z]+[0-9!]+)"#,
    ),
    (
        "secret",
        r#"(?im)(?:(?:^ *|_)(?:password|passwd|secret|token): +|--(?:password|passwd|token|secret|api-key) +|(?:-u|--user) [^\s:]+:)([^\s<]+)"#,
    ),
    ("secret", r#"(?i)--(?:password|passwd|token|secret|api-key)["'], *["']([^"'<]+)"#),
    (
        "secret",
        r#"(?:\bsshpass|\blogin\b[^\n]*?|\b(?:mysql|mariadb|mongo)\w*\b[^\n]*?)[ '"]-p(?:["'], *["']| ?)([^\s"'<-][^\s"']*)"#,
    ),
    (
        "secret",
        r"\b((?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k[-_](?:live_|test_)?|hf_|npm_|pypi-|AIza)[A-Za-z0-9_-]{16,}|(?:AKIA|ASIA)[A-Z0-9]{16}|eyJ[A-Za-z0-9_-]{8,}(?:\.[A-Za-z0-9_-]+){0,2})",
    ),
    (
        "path",
        r#"(?:^|[^A-Za-z0-9])((?:/[\w.-]+)*/(?:home[0-9]?|Users|users)/[^\s/'"`:,;()\]]+[^\s'"`:,;()\]]*|/root/[^\s'"`:,;)\]]*)"#,
    ),
    ("path", r#"(?i)\b([A-Z]:[\\/]+Users[\\/]+(?:[^\\/\n'"]+[\\/])?[^\s'"`:,;)\]]*)"#),
    ("email", r"\b([A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z][A-Za-z0-9-]*)+)"),
    ("id", r"(?:^|[^A-Za-z0-9+/_-])([A-Za-z0-9+/_-]{32,}={0,2})"),
];

const VARYING: [(&str, &str); 11] = [
    (
        "time",
        r"\b((?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:[0-9]{1,2} )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +[0-9]{1,4},?(?: [0-9]{4})?(?: [0-9]{1,2}:[0-9:.]{2,}[0-9](?: [AP]M)?)?(?: (?:[0-9]{4}|[+-][0-9]{4}|UTC|GMT|[A-Z]{1,3}T)\b){0,2})",
    ),
    (
        "fingerprint",
        r"\b((?:[0-9A-F]{4} {1,2}){3,}[0-9A-F]{4}\b|(?:[0-9A-Fa-f]{2}:){5,}[0-9A-Fa-f]{2}\b|[0-9A-F]{16,}\b)",
    ),
    (
        "time",
        r"\b([0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[T ][0-9]{2}:[0-9]{2}[0-9:.]*(?:Z|[+-][0-9:]{4,5})?)",
    ),
    ("url", r#"\b(https?://[^\s'"<>]*\?[^\s'"<>]+)"#),
    (
        "path",
        r#"(?:^|[\s'"`=(])((?:/tmp|/var/tmp|/var/folders|/scratch|/run/user|/builds|/workspace|~)/[^\s'"`:,;)\]]+)"#,
    ),
    ("address", r"(?:^|[^0-9A-Za-z.])((?:[0-9]{1,3}\.){3}[0-9]{1,3})\b"),
    (
        "id",
        r"\b([0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}|0x[0-9a-f]{9,}|[0-9a-f]{12,})\b",
    ),
    ("host", r"(?im)\b(?:host|hostname|node)(?: name)?: +([A-Za-z0-9][A-Za-z0-9.-]*)$"),
    ("host", r"\b(?:host|node) ([a-z][a-z.-]*[0-9][a-z0-9-]*)\b"),
    ("pid", r"(?i)\b(?:pid|process id)[:= ] *([0-9]+)\b"),
    ("number", r"(?m)(?:^|[A-Za-z]+:? +|\()([0-9]+)(?:$|[ ,)]|\.(?: |$))"),
];

/// After one of these, a number names the problem.
const CODE_WORDS: [&str; 9] =
    ["code", "status", "errno", "error", "signal", "http", "exit", "version", "returned"];

/// A shorter value may stand elsewhere by chance.
const DISTINCT_BYTES: usize = 6;

#[derive(Debug)]
pub struct Replaced {
    pub name: String,
    pub value: String,
    pub is_private: bool,
}

type Rules = LazyLock<Vec<(&'static str, Regex)>>;

pub fn private(text: &str, replaced: &mut Vec<Replaced>) -> String {
    static RULES: Rules = LazyLock::new(|| {
        let stated = PRIVATE.iter().map(|(name, rule)| (*name, compile(rule)));
        own_home().map(|rule| ("path", rule)).into_iter().chain(stated).collect()
    });
    let safe = RULES.iter().fold(text.to_owned(), |text, (name, rule)| {
        replace(&text, name, rule, Reason::Private, replaced)
    });
    repeats(safe, replaced)
}

/// A secret that was known by the words around it may stand elsewhere without them.
pub fn repeats(text: String, replaced: &[Replaced]) -> String {
    let secrets = replaced.iter().filter(|one| one.name.starts_with("secret"));
    secrets.fold(text, |text, Replaced { name, value, .. }| {
        let bare = value.trim_matches(['"', '\'']);
        let is_distinct =
            bare.len() >= DISTINCT_BYTES && !bare.bytes().all(|byte| byte.is_ascii_alphabetic());
        if is_distinct { text.replace(bare, &format!("<{name}>")) } else { text }
    })
}

/// Wherever this user's home is, it need not look like one.
fn own_home() -> Option<Regex> {
    let home = dirs::home_dir()?.to_string_lossy().into_owned();
    let rule = format!(r#"({}\b[^\s'"`:,;)\]]*)"#, regex::escape(&home));
    Regex::new(&rule).ok().filter(|_| home.len() > "/root".len())
}

pub fn varying(text: &str, replaced: &mut Vec<Replaced>) -> String {
    static RULES: Rules =
        LazyLock::new(|| VARYING.iter().map(|(name, rule)| (*name, compile(rule))).collect());
    // In a short message, a number is what identifies the problem.
    let is_short =
        text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() < 5;
    let rules = RULES.iter().filter(|(name, _)| !(is_short && *name == "number"));
    rules.fold(text.to_owned(), |text, (name, rule)| {
        replace(&text, name, rule, Reason::Varying, replaced)
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Reason {
    Private,
    Varying,
}

fn replace(
    text: &str,
    kind: &str,
    rule: &Regex,
    reason: Reason,
    replaced: &mut Vec<Replaced>,
) -> String {
    let is_private = reason == Reason::Private;
    let substitute = |found: &Captures| {
        let whole = found.get_match();
        let value = found.get(1).unwrap_or(whole);
        let before = &text[whole.start()..value.start()];
        let after = &text[value.end()..whole.end()];
        let is_code = kind == "number"
            && CODE_WORDS.contains(&&*before.trim_end_matches([' ', ':']).to_lowercase());
        // A long name or path is wording. A key has digits all through it.
        let digits = value
            .as_str()
            .split(|c: char| !c.is_ascii_digit())
            .filter(|run| !run.is_empty())
            .count();
        let is_wording = kind == "id"
            && is_private
            && (digits < 3 || value.as_str().split(['/', '_', '-']).all(|part| part.len() < 16));
        // git's advice has a made-up address, and `git@host` is everyone's login.
        let is_sample = kind == "email"
            && ["you@example.", "git@"].iter().any(|start| value.as_str().starts_with(start));
        let is_syntax = kind == "secret" && text[..value.start()].ends_with("nexpected token ");
        if is_code || is_wording || is_sample || is_syntax {
            return whole.as_str().to_owned();
        }
        // One name for one value, so that steps can be filled from a reader's paste.
        let known = replaced
            .iter()
            .find(|other| other.value == value.as_str())
            .map(|other| other.name.clone());
        let name = known.unwrap_or_else(|| {
            let number = replaced.iter().filter(|other| other.name.starts_with(kind)).count() + 1;
            let name = if number == 1 { kind.to_owned() } else { format!("{kind}{number}") };
            replaced.push(Replaced {
                name: name.clone(),
                value: value.as_str().to_owned(),
                is_private,
            });
            name
        });
        let touches_word = text[..value.start()].ends_with(char::is_alphanumeric);
        format!("{before}<{}>{after}", if touches_word { "*" } else { &name })
    };
    rule.replace_all(text, substitute).into_owned()
}

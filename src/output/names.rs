//! Names that have the shape of words: the `payments` of `table payments already exists`.
//! They are known by the words around them.

use std::ops::Range;

use super::table::has_word_of_failure;
use super::tokens::ids;
use super::usage;
use super::vocabulary::{is_negation, says_something, stock_length};
use crate::text::regex;

/// A list of so many items is a program's data, whose order and length vary.
const LIST_ITEMS: usize = 4;

/// A run of text between spaces.
struct Chunk<'a> {
    /// Without the punctuation that ends it.
    text: &'a str,
    ending: &'a str,
    start: usize,
}

/// Where the names stand in `line`, which has no prefix. `is_last` if no line goes on with it.
pub fn guess(line: &str, is_last: bool) -> Vec<Range<usize>> {
    let chunks = chunks(line);
    let mut is_name: Vec<_> = (0..chunks.len())
        .map(|at| {
            let ends = is_last && at + 1 == chunks.len();
            follows_noun(&chunks, at, ends)
                || (ends && is_last_detail(&chunks, at))
                || is_operand(&chunks, at)
                || (is_qualified(&chunks[at]) && chunks[at].ending != ":")
                || is_identifier(&chunks, at, ends)
        })
        .collect();
    // `develop -> develop`
    for at in 2..chunks.len() {
        if matches!(chunks[at - 1].text, "->" | "=>" | "<-") {
            is_name[at - 2] = true;
            is_name[at] = true;
        }
    }
    // Both kinds have a comma, and most lines have none.
    let stretches = if line.contains(", ") { [list(line), signature(line)] } else { [None, None] };
    let is_listed =
        |chunk: &Chunk| stretches.iter().flatten().any(|stretch| stretch.contains(&chunk.start));
    let names = chunks.iter().zip(is_name).filter(|(chunk, is_name)| *is_name || is_listed(chunk));
    names.map(|(chunk, _)| chunk.span()).collect()
}

/// Names of users and hosts, which even an author who writes placeholders leaves in.
pub fn accounts(line: &str) -> Vec<Range<usize>> {
    let named = regex!(
        r"\w .*?\b(?:user|username|account|host|hostname|node) ([a-z][a-z_-]+)(?:$|[,.:;]| [(\[]| (?:by|from|on|in|at|with|is|has|does) )"
    );
    if !["user", "account", "host", "node"].iter().any(|noun| line.contains(noun)) {
        return Vec::new();
    }
    let names = named.captures_iter(line).filter_map(|found| found.get(1));
    let is_account = |name: &str| !is_state(name) && !name.ends_with("ing");
    names.filter(|name| is_account(name.as_str())).map(|name| name.range()).collect()
}

/// Code in quotes, spaces and all: `"dict[str, int]"`. A quoted sentence is wording.
pub fn quoted_code(line: &str) -> Vec<Range<usize>> {
    if !line.contains(['"', '\'']) {
        return Vec::new();
    }
    let quoted = regex!(r#"(?:^|[\s(:])("[^"\x01]*"|'[^'\x01]*')"#).captures_iter(line);
    let is_code =
        |text: &str| match regex!(r"^.(?:([A-Za-z]+) ([A-Za-z]+)|([A-Za-z ]+)).$").captures(text) {
            Some(words) if words.get(3).is_some() => false,
            Some(words) => !usage::is_known(&words[1]) || !usage::is_known(&words[2]),
            None => !regex!(r"[A-Za-z]{2} [a-z]+ [a-z]{2}").is_match(text),
        };
    let gives_reason = |text: &str| regex!(r": [A-Za-z]+ [A-Za-z]{2}").is_match(text);
    let spans = quoted
        .filter_map(|found| found.get(1))
        .filter(|found| is_code(found.as_str()) && !gives_reason(found.as_str()));
    spans.map(|found| found.range()).collect()
}

fn chunks<'a>(line: &'a str) -> Vec<Chunk<'a>> {
    let chunk = |typed: &'a str| {
        let text = typed.trim_end_matches([':', ',', ';', '.', '!', '?']);
        Chunk {
            text,
            ending: &typed[text.len()..],
            start: typed.as_ptr().addr() - line.as_ptr().addr(),
        }
    };
    line.split_whitespace().map(chunk).collect()
}

/// A word that says how a thing is, and not which it is: `host unreachable`.
pub fn is_state(word: &str) -> bool {
    ["ed", "able", "ible", "own", "space", "name", "ly", "ful", "ous", "ive", "ent", "ant"]
        .iter()
        .any(|end| word.ends_with(end))
}

impl Chunk<'_> {
    fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    fn is_word(&self) -> bool {
        !self.text.is_empty() && self.text.bytes().all(|byte| byte.is_ascii_alphabetic())
    }

    fn is_lower_case(&self) -> bool {
        matches!(self.text.as_bytes(), [b'a'..=b'z', _, ..])
            && self.text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_' | b'-'))
    }

    /// A word in lower case that might name something.
    fn may_be_name(&self) -> bool {
        self.is_lower_case()
            && self.is_substance()
            && !is_state(self.text)
            && !has_word_of_failure(self.text)
    }

    fn is_substance(&self) -> bool {
        ids(self.text).into_iter().any(|id| says_something(id) && !is_negation(id))
    }

    fn is_noun(&self) -> bool {
        self.is_word() && self.is_substance() && !self.text.ends_with("ing")
    }

    fn is_one_of(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }
}

/// `table payments has …`, `… column named recipes`.
fn follows_noun(chunks: &[Chunk], at: usize, ends: bool) -> bool {
    let Some(noun) = at.checked_sub(1).map(|before| &chunks[before]) else { return false };
    let name = &chunks[at];
    if !noun.ending.is_empty() || !noun.is_word() || !name.is_lower_case() {
        return false;
    }
    // After `cannot`, `open` is a verb.
    let is_verb = at >= 2
        && chunks[at - 2]
            .is_one_of(&["to", "not", "cannot", "can't", "couldn't", "must", "should"]);
    let is_rare = !usage::is_known(name.text);
    let introduces = usage::introduces_value(noun.text) && noun.is_noun() && !is_verb;
    let is_placed = match chunks.get(at + 1).filter(|_| name.ending.is_empty()) {
        Some(next) if next.is_one_of(&["already", "has", "does"]) => {
            introduces
                || (noun.is_noun() && !usage::is_known(noun.text) || is_rare && noun.is_noun())
        }
        // Before another noun it is a part of the wording, but not before a verb.
        Some(next) => introduces && is_rare && (!next.is_noun() || next.text.ends_with('s')),
        None if ends => introduces || (is_rare && noun.is_one_of(&["for", "in"])),
        None => introduces && is_rare && !name.ending.is_empty(),
    };
    is_placed && name.may_be_name() && !usage::is_phrase(noun.text, name.text)
}

/// `no such table: recipes`, `declared and never used: total`; but not `lookup failed: timeout`.
fn is_last_detail(chunks: &[Chunk], at: usize) -> bool {
    let Some(word) = at.checked_sub(1).map(|before| &chunks[before]) else { return false };
    let is_state = word.text.ends_with("ed") && !has_word_of_failure(word.text);
    word.ending == ":"
        && chunks[at].may_be_name()
        && word.is_noun()
        && (usage::introduces_value(word.text) || (is_state && at > 2))
}

/// `billing/report` and `Billing::Report`, but not `read/write`.
fn is_qualified(chunk: &Chunk) -> bool {
    if !chunk.text.contains(['/', ':']) {
        return false;
    }
    let is_path = regex!(r"^[a-z][\w-]*/[a-z][\w-]*$").is_match(chunk.text)
        && !chunk.text.split('/').all(usage::is_known);
    is_path
        || regex!(r"^(?:[A-Z]\w*::)+[A-Z]\w*$").is_match(chunk.text) && !is_exception(chunk.text)
}

fn is_exception(name: &str) -> bool {
    ["Error", "Exception", "Warning"].iter().any(|end| name.ends_with(end))
}

/// `tar: shipping: Not found in archive`, as Unix programs name the file that they failed on.
fn is_operand(chunks: &[Chunk], at: usize) -> bool {
    let [program, name, reason @ ..] = chunks else { return false };
    let is_all_stock = || {
        let words: Vec<_> = reason.iter().flat_map(|chunk| ids(chunk.text)).collect();
        stock_length(&words) == words.len()
    };
    let is_reason = reason.first().is_some_and(|first| first.text.starts_with(char::is_uppercase));
    at == 1
        && program.ending == ":"
        && name.ending == ":"
        && name.may_be_name()
        && is_reason
        // `ssh: connect: Connection refused` names a call, and has nothing else that tells.
        && !is_all_stock()
}

/// A name from the reader's own code: `orders.total is not …`, `… class OrderService`.
fn is_identifier(chunks: &[Chunk], at: usize, ends: bool) -> bool {
    let Chunk { text, ending, .. } = chunks[at];
    if text.bytes().all(|byte| byte.is_ascii_lowercase()) || is_exception(text) {
        return false;
    }
    let before = at.checked_sub(1).map(|before| &chunks[before]);
    let follows_label = before.is_some_and(|label| label.ending == ":") && ending.is_empty();
    let follows_noun = || before.is_some_and(|noun| noun.ending.is_empty() && noun.is_noun());
    let is_introduced =
        before.is_some_and(|noun| usage::introduces_value(noun.text)) && follows_noun();
    let is = |shape: &regex::Regex| shape.is_match(text);
    // A file, a variable with its sign, or a class with its package.
    let anywhere =
        regex!(r"^(?:[A-Za-z][\w-]+\.[a-z]{2,3}|[$&@][a-z_][\w:]*|(?:[a-z]\w*\.){2,}[A-Z]\w+)$");
    let call_or_member = regex!(r"^(?:[a-z_][\w.]*\(\S*\)|[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+)$");
    is(anywhere)
        || ((follows_label || is_introduced) && is(call_or_member))
        || (is_introduced && is(regex!(r"^(?:[A-Z][a-z]+[A-Z][A-Za-z]*[a-z]|[B-HJ-Z])$")))
        || (ends && follows_noun() && is(regex!(r"^[a-z]+(?:_[a-z]+)+$")))
}

fn list(line: &str) -> Option<Range<usize>> {
    let found = regex!(r": ((?:[\w.+-]+, )+[\w+-]+)").captures(line)?.get(1)?;
    (found.as_str().split(", ").count() >= LIST_ITEMS).then(|| found.range())
}

/// `function area(integer, text)`.
fn signature(line: &str) -> Option<Range<usize>> {
    let found = regex!(r"([a-z]+) ([a-z_][\w.]*\([^()]*, [^()]*\))").captures(line)?;
    found.get(2).filter(|_| usage::introduces_value(&found[1])).map(|call| call.range())
}

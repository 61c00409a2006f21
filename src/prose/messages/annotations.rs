//! What a compiler or a linter says of some code, quoted in comments of that code.

use super::lines::FEWEST_WORDS;
use crate::text::regex;

/// Most comments are the author's own. These stand at a row of marks under the code, or name
/// their linter.
pub fn in_code(code: &str) -> Vec<String> {
    let comment = regex!(r"^\s*(?://|#|--)\s*(?<marks>[~^]{3,}\s+)?(?<text>.*\S)");
    let mut messages = Vec::new();
    if !regex!(r"[~^]{3}|(?:lint|ts) ?\(").is_match(code) {
        return messages;
    }
    let mut is_marked = false;
    for line in code.lines() {
        if regex!(r"^\s*(?://|#|--)?\s*[~^]{3,}\s*$").is_match(line) {
            is_marked = true;
            continue;
        }
        let Some(found) = comment.captures(line) else {
            is_marked = false;
            continue;
        };
        let text = &found["text"];
        let linter = regex!(r" (?:\w*lint|ts) ?\([\w@/-]+\)$").find(text);
        if is_marked || found.name("marks").is_some() || linter.is_some() {
            messages.extend(wording(&text[..linter.map_or(text.len(), |name| name.start())]));
        }
    }
    messages
}

/// Without its place in the code. An author who points at code seldom writes a whole sentence.
fn wording(comment: &str) -> Option<String> {
    let text = regex!(r"^[0-9]+:[0-9]+(?: *- *[0-9]+:[0-9]+)? +").replace(comment, "");
    let is_sentence = regex!(r"^[A-Z`'\x22].*\.(?: \S+)?$|^(?i:error|warning)\b").is_match(&text);
    let is_authors = regex!(r"(?i)\b(?:this|here|we|note)\b").is_match(&text);
    (is_sentence && !is_authors && text.split(' ').count() >= FEWEST_WORDS).then(|| text.into())
}

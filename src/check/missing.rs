//! Messages that a book should have: one that an entry speaks of, or one that its site once answered.

use std::io;

use rayon::prelude::*;

use crate::book::labels::SectionKind;
use crate::book::sections::sections;
use crate::book::{Book, Config, Entry, Message, config};
use crate::fault::{Fault, Level};
use crate::lookup::named;
use crate::lookup::published::Published;
use crate::output::table::has_word_of_failure;
use crate::scan;
use crate::text::{one_line, regex, shell_word, shorten};

const MESSAGE_CHARACTERS: usize = 80;

/// It is a guess from the entry's words, so it fails nothing.
pub fn no_message(entry: &Entry) -> Option<Fault> {
    if !entry.errors.is_empty()
        || !entry.codes.is_empty()
        || entry.deprecated.is_some()
        || entry.origin.has_errors_key
    {
        return None;
    }
    let in_title = regex!(
        r"(?i)\b(?:errors?|warnings?|exceptions?|crash\w*|failing|(?:not|n['’]t) (?:work|start|run)\w*)\b"
    );
    let in_text =
        regex!(r"(?i)\b(?:th(?:is|e following)|an?) (?:error|exception|warning)\b|\bfails with\b");
    let texts = || entry.symptoms.iter().chain([&entry.body]);
    let is_about_error = has_word_of_failure(&entry.title)
        || in_title.is_match(&entry.title)
        || texts().any(|text| in_text.is_match(text))
        || sections(&entry.body).iter().any(|one| one.label == Some(SectionKind::Error));
    let is_silent =
        texts().any(|text| regex!(r"(?i)\b(?:no|without an?y?) (?:error|message)").is_match(text));
    (is_about_error && !is_silent).then(|| {
        let text = "this entry seems to be about an error, and has no message to match";
        let fault = entry.source().fault(Level::Notice, "no-message", &entry.title.span, text);
        fault.help("pipe the error to `fixbook new --to ID`, or write `errors: []` if it has none")
    })
}

/// The messages and codes that a published site answers, and this book does not.
pub fn lost(book: &Book, published: &Published) -> io::Result<Vec<Fault>> {
    let before =
        Config { noise: published.noise.clone(), ..Config::default() }.compile(&published.entries);
    let now = book.config.compile(&book.entries);
    let entries = Vec::from_iter(&book.entries);
    let of_entry = |(at, old): (usize, &Entry)| {
        let mut faults = Vec::new();
        for text in
            old.errors.iter().map(Message::sample).chain(old.codes.iter().map(ToString::to_string))
        {
            // A generic entry matches beside many, and has none's fix.
            let answers = |&found: &usize| old.generic || !book.entries[found].generic;
            if scan::findings(text.as_bytes(), &now)?.claimed.keys().any(answers)
                || !scan::findings(text.as_bytes(), &before)?.claimed.contains_key(&at)
            {
                continue;
            }
            let shown =
                old.errors.iter().find(|it| it.sample() == text).map_or(&*text, |it| &it.text);
            let message = format!(
                "the published entry `{}` answers \"{}\", and this book no longer does",
                old.id,
                shorten(&one_line(shown), MESSAGE_CHARACTERS)
            );
            faults.push(match named::position(&entries, &old.id).map(|at| entries[at]) {
                Some(heir) => {
                    heir.source().warning("lost-message", &heir.title.span, message).help(format!(
                        "readers on older releases still get it; add it with `fixbook new --to {}`",
                        shell_word(&heir.id)
                    ))
                }
                None => Fault::in_file(Level::Warning, "lost-message", config::FILE, message)
                    .help("add it to the entry that replaces that one, with `fixbook new --to ID`"),
            });
        }
        Ok(faults)
    };
    Ok(published
        .entries
        .par_iter()
        .enumerate()
        .map(of_entry)
        .collect::<io::Result<Vec<_>>>()?
        .concat())
}

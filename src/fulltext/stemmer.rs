//! The stems of a book's language.

use std::borrow::Cow;

use frostem::Algorithm;

/// A root keeps at least so many letters.
const ROOT_LETTERS: usize = 3;
/// Of each group, in turn, an English word loses the first ending that it has.
pub const ENDINGS: [&[&str]; 3] =
    [&["s"], &["ing", "ed", "ation", "ion", "ment", "ly"], &["ate", "at", "ie", "e", "i", "y"]];

/// Snowball's. English has [`root`], which the browser can repeat.
pub struct Stemmer(Option<frostem::Stemmer>);

impl Stemmer {
    pub fn gives_roots(&self) -> bool {
        self.0.is_none()
    }

    pub fn stem<'a>(&self, word: &'a str) -> Cow<'a, str> {
        self.0.as_ref().map_or(root(word).into(), |snowball| snowball.stem(word))
    }
}

/// What the forms of an English word start with. `word` is folded.
pub fn root(word: &str) -> &str {
    if !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return word;
    }
    let bare = ENDINGS.iter().fold(word, |word, endings| {
        let mut rests = endings.iter().filter_map(|ending| word.strip_suffix(ending));
        rests.find(|rest| rest.len() >= ROOT_LETTERS).unwrap_or(word)
    });
    // `stopped` has one letter more than `stop`, and `pass` loses its own.
    match bare.as_bytes() {
        [.., a, b] if a == b && bare.len() > ROOT_LETTERS => &bare[..bare.len() - 1],
        _ => bare,
    }
}

/// Words are indexed as written and related by stem at query time, so an exact form can rank first.
pub fn of_language(language: &str) -> Stemmer {
    let algorithms = [
        ("ar", Algorithm::Arabic),
        ("da", Algorithm::Danish),
        ("de", Algorithm::German),
        ("el", Algorithm::Greek),
        ("es", Algorithm::Spanish),
        ("fi", Algorithm::Finnish),
        ("fr", Algorithm::French),
        ("hu", Algorithm::Hungarian),
        ("it", Algorithm::Italian),
        ("nl", Algorithm::Dutch),
        ("no", Algorithm::Norwegian),
        ("pt", Algorithm::Portuguese),
        ("ro", Algorithm::Romanian),
        ("ru", Algorithm::Russian),
        ("sv", Algorithm::Swedish),
        ("tr", Algorithm::Turkish),
    ];
    let code = language.split(['-', '_']).next().unwrap_or_default();
    let known = algorithms.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(code));
    Stemmer(known.map(|(_, algorithm)| frostem::Stemmer::new(algorithm)))
}

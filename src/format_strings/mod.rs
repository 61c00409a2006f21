//! The strings from which a program makes its messages. A line of an entry is linked to the one that
//! printed it, which gives the line's translations, and shows when a release has reworded it.

pub mod fit;
pub mod format;
pub mod link;
pub mod translate;

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use indexmap::IndexMap;
use rayon::prelude::*;

use crate::output::tokens::{ids, tokens};
use crate::output::vocabulary::says_something;
use crate::placeholder;
use format::Piece;

/// A library's catalogue shares fewer than one string in so many with the code.
const STRAY: usize = 20;

/// From the last that a change of wording reaches to the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Catalogue,
    Template,
    Code,
}

/// What one file of a program's sources holds.
pub struct FileStrings {
    /// From the book's root.
    pub path: Arc<str>,
    pub origin: Origin,
    /// That of its translations, if they are wanted.
    pub language: Option<Arc<str>>,
    pub strings: Vec<InFile>,
}

pub struct InFile {
    pub text: String,
    /// A compiled catalogue has no lines.
    pub line: Option<usize>,
    /// One for each plural form.
    pub translations: Vec<String>,
}

/// One string, in all the files that have it.
pub struct FormatString {
    /// Its place in a file of its latest origin.
    pub path: Arc<str>,
    pub line: Option<usize>,
    origin: Origin,
    /// The positions of the files that have it.
    files: Vec<usize>,
    /// The code no longer has it, but one of the code's own catalogues still does.
    pub is_stale: bool,
    /// Each with its language.
    translations: Vec<(Arc<str>, String)>,
}

/// A line of a format string.
pub struct FormatLine {
    /// The string's position among all.
    pub string: usize,
    /// Its own among the string's lines, and their number.
    at: usize,
    of: usize,
    pub pieces: Vec<Piece>,
    pub words: Vec<u32>,
}

pub struct FormatStrings {
    pub strings: Vec<FormatString>,
    pub lines: Vec<FormatLine>,
    /// Positions in `lines`, by their longest word. One that has no word of substance would fit anything.
    by_word: HashMap<u32, Vec<usize>>,
}

impl FormatStrings {
    pub fn new(files: Vec<FileStrings>) -> Self {
        let mut all: IndexMap<String, FormatString> = IndexMap::new();
        for (file, FileStrings { path, origin, language, strings }) in files.into_iter().enumerate()
        {
            for InFile { text, line, translations } in strings {
                let known = all.entry(text).or_insert_with(|| FormatString {
                    path: Arc::clone(&path),
                    line,
                    origin,
                    files: Vec::new(),
                    is_stale: false,
                    translations: Vec::new(),
                });
                if origin > known.origin {
                    (known.path, known.line, known.origin) = (Arc::clone(&path), line, origin);
                }
                known.files.push(file);
                let with_language = |text| Some((language.clone()?, text));
                known.translations.extend(translations.into_iter().filter_map(with_language));
            }
        }
        let (texts, mut strings): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        mark_stale(&mut strings);
        let lines = Vec::from_par_iter(texts.par_iter().enumerate().flat_map_iter(lines_of));
        let mut by_word: HashMap<_, Vec<_>> = HashMap::new();
        for (at, line) in lines.iter().enumerate() {
            let text = placeholder::unnamed(&Vec::from_iter(line.texts()).join(" "));
            let words = tokens(&text).into_iter().filter(|word| says_something(word.id));
            if let Some(longest) = words.max_by_key(|word| word.span().len()) {
                by_word.entry(longest.id).or_default().push(at);
            }
        }
        Self { strings, lines, by_word }
    }
}

fn mark_stale(strings: &mut [FormatString]) {
    let mut counts: HashMap<usize, [usize; 2]> = HashMap::new();
    for string in &*strings {
        for &file in &string.files {
            counts.entry(file).or_default()[usize::from(string.origin == Origin::Code)] += 1;
        }
    }
    let is_own =
        |file: &usize| matches!(counts[file], [others, in_code] if in_code * STRAY >= others);
    for string in strings.iter_mut().filter(|string| string.origin < Origin::Code) {
        string.is_stale = string.files.iter().any(is_own);
    }
}

fn lines_of((string, text): (usize, &String)) -> impl Iterator<Item = FormatLine> {
    let lines = format::lines(text);
    let of = lines.len();
    lines.into_iter().enumerate().map(move |(at, pieces)| {
        let words = pieces.iter().filter_map(Piece::text).flat_map(ids).collect();
        FormatLine { string, at, of, pieces, words }
    })
}

impl FormatString {
    /// A catalogue keeps an old wording until it is merged again. Two that share a file are siblings.
    pub fn may_replace(&self, old: &Self) -> bool {
        self.origin > old.origin && !self.shares_file(old)
    }

    fn shares_file(&self, other: &Self) -> bool {
        self.files.iter().any(|file| other.files.contains(file))
    }
}

impl FormatLine {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(Piece::text)
    }
}

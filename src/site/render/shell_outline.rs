//! A line of shell without the names that its grammar cannot tell apart. Commands that differ only
//! in their names and numbers then need to be parsed only once.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashSet;

use crate::text::regex;

/// The words that mean something to the shell itself.
const RESERVED: &str = concat!(
    "if|then|elif|else|fi|for|in|select|do|done|case|esac|while|until|function|coproc|time|",
    "alias|bg|bind|break|builtin|caller|cd|command|compgen|complete|compopt|continue|declare|dirs|",
    "disown|echo|enable|eval|exec|exit|export|false|fc|fg|getopts|hash|help|history|jobs|kill|let|",
    "local|logout|mapfile|popd|printf|pushd|pwd|read|readarray|readonly|return|set|shift|shopt|",
    "source|suspend|test|times|trap|true|type|typeset|ulimit|umask|unalias|unset|wait|",
    "ef|eq|ge|gt|le|lt|ne|nt|ot"
);

pub struct Outline {
    pub text: String,
    /// The end of each stand-in, here and in the line.
    ends: Vec<(usize, usize)>,
}

impl Outline {
    pub fn of(line: &str) -> Self {
        let mut outline = Self { text: String::with_capacity(line.len()), ends: vec![(0, 0)] };
        let mut copied = 0;
        // What follows these marks, or stands before a `#`, is read letter by letter.
        let words = regex!(r"(?:[\\%#]|\[:)?[A-Za-z0-9_]+#?|\$[0-9]+").find_iter(line);
        let mut follows_builtin = false;
        for word in words {
            // So are the options of the shell's own commands, as in `set -eu`.
            let is_option = follows_builtin && line[..word.start()].ends_with(['-', '+']);
            let is_reserved = is_reserved(word.as_str());
            follows_builtin |= is_reserved;
            if let Some(stand_in) = stand_in(word.as_str()).filter(|_| !is_reserved && !is_option) {
                outline.text.extend([&line[copied..word.start()], stand_in]);
                outline.ends.push((outline.text.len(), word.end()));
                copied = word.end();
            }
        }
        outline.text.push_str(&line[copied..]);
        outline
    }

    /// Where a span of the outline is in the line.
    pub fn in_line(&self, span: &Range<usize>) -> Range<usize> {
        let place = |at: usize| {
            let (here, there) = self.ends[self.ends.partition_point(|(end, _)| *end <= at) - 1];
            there + at - here
        };
        place(span.start)..place(span.end)
    }
}

fn is_reserved(word: &str) -> bool {
    static ALL: LazyLock<HashSet<&str>> = LazyLock::new(|| RESERVED.split('|').collect());
    ALL.contains(word)
}

fn stand_in(word: &str) -> Option<&'static str> {
    match word.as_bytes() {
        [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit) => Some("1"),
        // One letter may be an operator, as in `test -f`.
        [b'A'..=b'Z' | b'a'..=b'z' | b'_', .., last] if *last != b'#' => Some("xx"),
        _ => None,
    }
}

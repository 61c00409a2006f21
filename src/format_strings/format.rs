//! Reads a format string of any common dialect: `%s`, `%2$s`, `%(name)s`, `{}`, `{name}` and `$name`.

use crate::text::{printable, regex};

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Text(String),
    /// By the name of its argument, or its number from 1, which a translation keeps.
    Slot(String),
}

impl Piece {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// Those that are not blank, without the space around them.
pub fn lines(format: &str) -> Vec<Vec<Piece>> {
    let mut arguments = 0;
    let lines = format.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| pieces(&printable(line), &mut arguments)).collect()
}

fn pieces(line: &str, arguments: &mut usize) -> Vec<Piece> {
    let special = regex!(concat!(
        r"%%s?|\{\{|\}\}|",
        r"%(?:[0-9]+\$|\([A-Za-z0-9_]+\))?[-+#']*[0-9.*$]*(?:<[A-Za-z0-9]+>|(?:hh|ll|[hlzjtLq])?[A-Za-z])|%[1-9]|",
        r"[$#]?\{[A-Za-z0-9_.]*(?:[(\[!:][^{}]*)?\}|\$[A-Za-z0-9_]+"
    ));
    let mut pieces = Vec::new();
    let (mut text, mut end) = (String::new(), 0);
    for found in special.find_iter(line) {
        text.push_str(&line[end..found.start()]);
        end = found.end();
        if let "%%" | "{{" | "}}" = found.as_str() {
            text.push_str(&found.as_str()[1..]);
        } else {
            pieces.push(Piece::Text(std::mem::take(&mut text)));
            pieces.push(Piece::Slot(argument(found.as_str(), arguments)));
        }
    }
    pieces.push(Piece::Text(text + &line[end..]));
    pieces.retain(|piece| piece.text() != Some(""));
    pieces
}

/// `taken` counts the arguments that slots without a name or a number have used.
fn argument(slot: &str, taken: &mut usize) -> String {
    // `%m` takes no argument. Nor does `%%s`, which is filled in later.
    let named = regex!(r"^(?:%\(|[$#]?\{|\$)([A-Za-z0-9_.]+)|^%([0-9]+)(?:\$|$)|^(%m|%%s)$");
    match named.captures(slot).map(|found| found.extract::<1>().1) {
        // Braces count from 0.
        Some([name]) => match name.parse::<u16>() {
            Ok(number) => (usize::from(number) + usize::from(slot.ends_with('}'))).to_string(),
            Err(_) => name.to_owned(),
        },
        None => {
            // The width of `%*s` is an argument too.
            *taken += 1 + if slot.starts_with('%') { slot.matches('*').count() } else { 0 };
            taken.to_string()
        }
    }
}

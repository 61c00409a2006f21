//! Colours shell commands by the pieces that the reader of transcripts finds in them. Most of a
//! book's code is commands, and a grammar would spend a quarter of the build on reading them again.

use super::grammars::{Classes, extend};
use crate::book::shell::syntax::{OpenCommand, Piece};
use crate::text::regex;

pub fn classify(commands: &str) -> Classes {
    // `<count>` would read as two redirections, so it becomes a word of that length.
    let commands = regex!(r"<([A-Za-z][A-Za-z0-9_-]*)>").replace_all(commands, "_${1}_");
    let mut classes = Classes::new();
    let mut command = OpenCommand::default();
    let mut offset = 0;
    let mut awaits_program = false;
    for line in commands.split_terminator('\n') {
        let (mut at, mut starts_word) = (offset, true);
        command.read_pieces(line, |text, piece| {
            awaits_program |= piece == Piece::FirstWord;
            let name = regex!(r"^(?:-[^=]*|[A-Za-z0-9_]+\+?=)").find(text).filter(|_| starts_word);
            let (length, class) = match (piece, name) {
                (Piece::Comment, _) => (text.len(), "c"),
                (Piece::Quoted, _) => (text.len(), "s"),
                (Piece::Variable, _) => (text.len(), "n"),
                (Piece::Keyword, _) => (text.len(), "k"),
                (Piece::Between, _) => (0, ""),
                (_, Some(name)) => (name.as_str().trim_end_matches('=').len(), "n"),
                (_, None) if starts_word && awaits_program => (text.len(), "f"),
                (_, None) => (0, ""),
            };
            extend(&mut classes, at..at + length, class);
            // Assignments may stand before the program's name.
            awaits_program &= !starts_word || piece == Piece::Between || name.is_some();
            (at, starts_word) = (at + text.len(), piece == Piece::Between);
        });
        offset += line.len() + 1;
    }
    classes
}

//! Reads a command far enough to tell whether a shell would ask for another line, and what each of
//! its pieces is.

use std::collections::VecDeque;

use crate::text::regex;

/// What has been opened and not yet closed.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Open {
    /// `'…'`, in which a backslash is a backslash.
    Single,
    /// `$'…'`.
    Escaped,
    Double,
    Backtick,
    /// `( … )` and `$( … )`.
    Round,
    /// `(( … ))`, in which `<<` is a shift.
    Arithmetic,
    /// `${ … }`.
    Parameter,
    /// A compound command, by the word that ends it.
    Block(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Piece {
    /// Space, or a sign like `|` or `$(`.
    Between,
    Comment,
    /// In quotes, or in a here-document.
    Quoted,
    Variable,
    Keyword,
    /// Unquoted text where a command starts.
    FirstWord,
    /// Any other unquoted text.
    Word,
}

const BLOCKS: [(&str, &str); 7] = [
    ("if", "fi"),
    ("case", "esac"),
    ("for", "done"),
    ("while", "done"),
    ("until", "done"),
    ("select", "done"),
    ("{", "}"),
];
/// After these words comes another command.
const LEAD_INS: [&str; 10] =
    ["if", "then", "elif", "else", "while", "until", "do", "{", "!", "time"];

/// One command, read line by line.
#[derive(Default)]
pub struct OpenCommand {
    open: Vec<Open>,
    /// The words that end the here-documents which are still to come.
    documents: VecDeque<String>,
    in_document: bool,
    /// The line ended in a backslash, a pipe, `&&` or `||`, or a function's name.
    goes_on: bool,
    /// A word has been read since the last place where a keyword may stand.
    has_name: bool,
    /// The last word ended in `=`, so that `()` is an empty list.
    assigns: bool,
}

impl OpenCommand {
    pub fn is_complete(&self) -> bool {
        self.open.is_empty() && self.documents.is_empty() && !self.goes_on
    }

    pub fn read(&mut self, line: &str) {
        self.read_pieces(line, |_, _| {});
    }

    /// Gives `found` all of the line in order, but for a backslash that ends it.
    pub fn read_pieces(&mut self, line: &str, mut found: impl FnMut(&str, Piece)) {
        if self.in_document {
            let is_end = self.documents.front().is_some_and(|end| end == line.trim());
            if is_end {
                self.documents.pop_front();
            }
            self.in_document = !self.documents.is_empty();
            return found(line, if is_end { Piece::Keyword } else { Piece::Quoted });
        }
        let mut rest = line;
        while !rest.is_empty() && rest != "\\" {
            let (length, piece) = self.step(rest);
            found(&rest[..length], piece);
            rest = &rest[length..];
        }
        let is_joined = rest == "\\" && self.open.last() != Some(&Open::Single);
        let is_quoted =
            matches!(self.open.last(), Some(Open::Single | Open::Escaped | Open::Double));
        if is_joined {
            self.goes_on = true;
        } else if !is_quoted {
            self.has_name = false;
            self.in_document = !self.documents.is_empty();
        }
    }

    /// Reads the start of `text`, and gives how many bytes that was.
    fn step(&mut self, text: &str) -> (usize, Piece) {
        let first = text.chars().next().unwrap_or_default();
        let second = text.chars().nth(1).map_or(0, char::len_utf8);
        let top = self.open.last().copied();
        let variable = regex!(r"^\$(?:[A-Za-z0-9_]+|[#?@*!])");
        let name = variable.find(text).map_or(0, |name| name.len());
        let (opens, length) = match (top, first) {
            (Some(Open::Single | Open::Escaped), '\'')
            | (Some(Open::Double), '"')
            | (Some(Open::Backtick), '`')
            | (Some(Open::Parameter), '}')
            | (Some(Open::Round | Open::Arithmetic), ')') => {
                self.open.pop();
                (None, 1)
            }
            (Some(Open::Single), _) => (None, first.len_utf8()),
            (_, '\\') => (None, 1 + second),
            (Some(Open::Escaped), _) => (None, first.len_utf8()),
            (_, '`') => (Some(Open::Backtick), 1),
            _ if text.starts_with("${") => (Some(Open::Parameter), 2),
            _ if text.starts_with("$((") => (Some(Open::Arithmetic), 2),
            _ if text.starts_with("$(") => (Some(Open::Round), 2),
            _ if name > 0 => (None, name),
            (Some(Open::Double), _) => (None, first.len_utf8()),
            _ if text.starts_with("$'") => (Some(Open::Escaped), 2),
            (_, '\'') => (Some(Open::Single), 1),
            (_, '"') => (Some(Open::Double), 1),
            (Some(Open::Arithmetic), '(') => (Some(Open::Arithmetic), 1),
            (Some(Open::Arithmetic | Open::Parameter), _) => (None, first.len_utf8()),
            _ => return self.unquoted(text),
        };
        self.open.extend(opens);
        self.has_name = !matches!(opens, Some(Open::Round | Open::Backtick));
        self.goes_on = false;
        let piece = match opens.or(top) {
            Some(Open::Single | Open::Escaped) => Piece::Quoted,
            _ if name > 0 => Piece::Variable,
            Some(Open::Parameter) => Piece::Variable,
            Some(Open::Double) => Piece::Quoted,
            _ if self.has_name => Piece::Word,
            _ => Piece::Between,
        };
        // A `#` that touches a quote is no comment.
        (length + usize::from(text[length..].starts_with('#')), piece)
    }

    fn unquoted(&mut self, text: &str) -> (usize, Piece) {
        let document = regex!(r#"^<<-?[ \t]*((?:\\?[\w.-]|'[^']*'|"[^"]*")+)"#);
        if let Some(found) = document.captures(text) {
            self.documents.push_back(found[1].replace(['\'', '"', '\\'], ""));
            self.goes_on = false;
            return (found[0].len(), Piece::Keyword);
        }
        if let Some(head) =
            regex!(r"^function +[\w:-]+(?: *\(\))?").find(text).filter(|_| !self.has_name)
        {
            self.goes_on = true;
            return (head.len(), Piece::Keyword);
        }
        let piece =
            regex!(r#"^(?:[ \t]+|#.*|<<<|[<>]&|&>|&&|\|[|&]?|\(\)|[^ \t'"`\\$;&|()<>]+|.)"#);
        let piece = piece.find(text).map_or(text, |piece| piece.as_str());
        if piece.starts_with([' ', '\t', '#']) {
            return (
                piece.len(),
                if piece.starts_with('#') { Piece::Comment } else { Piece::Between },
            );
        }
        let names_function = piece == "()" && self.has_name && !self.assigns;
        self.assigns = piece.ends_with('=');
        self.goes_on = matches!(piece, "&&" | "||" | "|" | "|&") || names_function;
        let is_word =
            text[piece.len()..].chars().next().is_none_or(|next| " \t;&|()<>".contains(next));
        let is_known = |(start, end): &(&str, &str)| [*start, *end].contains(&piece);
        let kind = match self.has_name {
            _ if piece.starts_with([';', '&', '|', '(', ')', '<', '>']) => Piece::Between,
            true => Piece::Word,
            false if is_word && (LEAD_INS.contains(&piece) || BLOCKS.iter().any(is_known)) => {
                Piece::Keyword
            }
            false => Piece::FirstWord,
        };
        if piece == "(" {
            self.open.push(if text.starts_with("((") { Open::Arithmetic } else { Open::Round });
        } else if is_word && !self.has_name {
            self.keyword(piece);
        }
        let starts_command = matches!(piece, ";" | "&" | "(" | ")") || self.goes_on;
        self.has_name = !starts_command && (self.has_name || !LEAD_INS.contains(&piece));
        (piece.len(), kind)
    }

    fn keyword(&mut self, word: &str) {
        if let Some((_, end)) = BLOCKS.iter().find(|(start, _)| *start == word) {
            self.open.push(Open::Block(end));
        } else {
            self.open.pop_if(|open| matches!(open, Open::Block(end) if *end == word));
        }
    }
}

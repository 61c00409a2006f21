//! A text whose values are marked, into words and the gaps between them.

use std::ops::Range;

use super::context::{Context, Mention};
use crate::matcher::pattern::RARE_WORD;
use crate::matcher::pattern::{Example, Gap, Need, Pattern, Word};
use crate::matcher::rules::NUMBERS;
use crate::output::shapes::{self, Boundary};
use crate::output::tokens::{Token, ids, tokens};
use crate::output::usage;
use crate::output::values::HOLE;
use crate::output::values::{Marks, ValueMark};
use crate::output::vocabulary::{has_stock, stock_length};
use crate::text::regex;

/// A message with fewer fixed words than this is identified by its names and numbers.
const SHORT: usize = 5;
/// With so few, a hexadecimal status or a qualified name identifies it too.
const BARE: usize = 2;
/// What a value says if the paste has it too.
const QUOTED_NAME: u8 = 20;
const OTHER_VALUE: u8 = 5;
/// Fewer letters beside a placeholder are a unit or a part of a name: `%dms`, `node%d`.
const AFFIX_LETTERS: usize = 7;
const QUOTES: [char; 3] = ['"', '\'', '`'];

pub struct Marked<'a> {
    pub text: &'a str,
    pub marks: Marks,
    /// Of the placeholders.
    pub names: &'a [String],
    /// It is a format string, as a catalogue of messages has them.
    pub is_format: bool,
    /// Where each sentence starts, and where those stand that may say what went wrong.
    pub starts: &'a [usize],
    pub deciding: &'a [Range<usize>],
    /// How many fixed words the whole message has.
    pub length: usize,
    pub context: Option<&'a Context<'a>>,
}

/// The tokens of `text` that are in no value.
fn fixed(text: &str, marks: &Marks) -> Vec<Token> {
    let is_value = |token: &Token| {
        let at = marks.values.partition_point(|value| value.span.end <= token.span().start);
        marks.values.get(at).is_some_and(|value| value.span.start <= token.span().start)
    };
    let mut all = tokens(text);
    all.retain(|token| !is_value(token));
    all
}

/// How many fixed words a reader would count: `MPI_Init` and `can't` are one each.
pub fn length(text: &str, marks: &Marks) -> usize {
    let fixed = fixed(text, marks);
    let joined =
        |pair: &&[Token]| matches!(&text[pair[0].span().end..pair[1].span().start], "_" | "'");
    fixed.len() - fixed.windows(2).filter(joined).count()
}

impl<'a> Marked<'a> {
    /// A text of which nothing more is known.
    pub fn new(text: &'a str, marks: Marks) -> Self {
        Self {
            text,
            marks,
            names: &[],
            is_format: false,
            starts: &[],
            deciding: &[],
            length: usize::MAX,
            context: None,
        }
    }

    pub fn assemble(&self) -> Pattern {
        let fixed = fixed(self.text, &self.marks);
        // A large book has a million words, so spare room would show in its memory.
        let mut pattern = Pattern {
            words: Vec::with_capacity(fixed.len()),
            gaps: Vec::with_capacity(fixed.len() + 1),
            ..Pattern::default()
        };
        let mut names = self.names.iter().cloned();
        let mut start = 0;
        for next in fixed.iter().map(Some).chain([None]) {
            let end = next.map_or(self.text.len(), |token| token.span().start);
            let mut gap = self.gap(start..end);
            if !self.names.is_empty() {
                gap.holes = names.by_ref().take(gap.text.matches(HOLE).count()).collect();
            }
            pattern.gaps.push(gap);
            if let Some(token) = next {
                pattern.words.push(self.word(token));
                start = token.span().end;
            }
        }
        mark_stock(&mut pattern.words);
        let word_at = |offset| fixed.partition_point(|token| token.span().start < offset);
        let words = self.deciding.iter().map(|span| word_at(span.start)..word_at(span.end));
        let mut deciding = words.filter(|words| !words.is_empty());
        let all = 0..fixed.len();
        let first = deciding.next().unwrap_or(all.clone());
        let also = deciding.map(|words| first_sentence(&pattern, words)).collect::<Vec<_>>();
        // Alone, it may run on into the next line.
        let first = if also.is_empty() { first.start..all.end } else { first };
        (pattern.core, pattern.also) = (first_sentence(&pattern, first), also);
        if pattern.words.iter().filter(|word| word.tells()).count() <= BARE {
            keep_qualified_names(&mut pattern);
        }
        pattern
    }

    fn word(&self, token: &Token) -> Word {
        let span = token.span();
        let in_prefix = self.marks.prefixes.iter().any(|prefix| prefix.contains(&span.start));
        let weight = if in_prefix { NUMBERS.prefix_word } else { RARE_WORD };
        Word { text: self.text[span].into(), id: token.id, weight, stock: false, own: false }
    }

    fn gap(&self, span: Range<usize>) -> Gap {
        let (text, values) = (&self.text[span.clone()], &self.marks.values);
        let from = values.partition_point(|value| value.span.start < span.start);
        let to = values.partition_point(|value| value.span.start < span.end);
        // Most are one space inside a sentence, or the joint of a name.
        if matches!(text, " " | "_") && from == to {
            return Gap { text: text.into(), ..Gap::default() };
        }
        let typed = |value: &ValueMark| &self.text[value.span.clone()];
        let examples = values[from..to].iter().filter(|value| !typed(value).contains(HOLE));
        let examples = examples.map(|value| self.example(value, span.start == 0));
        let mut examples: Vec<_> = examples.filter(|example| !example.ids.is_empty()).collect();
        examples.extend(values[from..to].iter().filter_map(|value| self.affix(value)));

        let in_quotes = values[from..to].iter().map(typed).filter(|text| text.starts_with(QUOTES));
        let quoted_holes: usize = in_quotes.clone().map(|text| text.matches(HOLE).count()).sum();
        // A line that ends in a colon leads into the next, whatever that starts with.
        let ends_line = text.split_once('\n').is_some_and(|(end, _)| !end.ends_with(':'));
        let new_statement = ends_line
            && (self.text[span.end..].starts_with(char::is_uppercase)
                || self.starts.iter().any(|&start| span.start < start && start <= span.end));
        Gap {
            text: text.into(),
            boundary: if new_statement
                || (span.end == self.text.len() && text.ends_with(['.', '!', '?']))
            {
                Boundary::Sentence
            } else {
                shapes::boundary(text)
            },
            holes: Box::default(),
            examples: examples.into(),
            quoted: from < to
                && in_quotes.count() == to - from
                && quoted_holes == text.matches(HOLE).count(),
        }
    }

    fn example(&self, value: &ValueMark, leads: bool) -> Example {
        let typed = &self.text[value.span.clone()];
        let in_prefix = self.marks.prefixes.iter().any(|prefix| prefix.contains(&value.span.start));
        let weight = match typed.strip_prefix(QUOTES) {
            _ if in_prefix => 0,
            Some(name) if regex!(r"^[A-Za-z_]{6,}.$").is_match(name) => QUOTED_NAME,
            // An unquoted value before the first word is usually the prefix of the author's log.
            None if leads => 0,
            _ => OTHER_VALUE,
        };
        let context = self.context.filter(|_| weight > 0);
        let mention = context.and_then(|context| context.mention(self.text, &value.span));
        let identifies = !in_prefix && self.identifies(value);
        let Mention { ids, need } = match mention {
            // The message has little else, and the entry speaks of this name.
            Some(mention) if identifies => Mention { need: Need::Subject, ..mention },
            Some(mention) => mention,
            None if identifies => Mention { ids: ids(typed), need: Need::Identifying },
            None => Mention { ids: ids(typed), need: Need::Free },
        };
        let is_number = regex!(r"^(?:-?[0-9]+|0x[0-9A-Fa-f]+)\.?$").is_match(typed);
        Example { ids, weight, need, is_number, affix: String::new() }
    }

    /// Catalogues write `%sunknown` for an optional phrase that brings its own space. So the word
    /// may or may not be a token of its own in a paste, but it is there.
    fn affix(&self, value: &ValueMark) -> Option<Example> {
        let typed = &self.text[value.span.clone()];
        let word = typed.strip_prefix(HOLE).or(typed.strip_suffix(HOLE))?;
        let is_word = word.len() >= AFFIX_LETTERS && usage::is_known(word);
        (is_word && !self.text.contains('\n')).then(|| Example {
            ids: Vec::new(),
            weight: OTHER_VALUE,
            need: Need::Subject,
            is_number: false,
            affix: word.to_lowercase(),
        })
    }

    /// Another status or code is another problem. But 1 is any failure's, and the number beside
    /// the system's own text differs from system to system.
    fn is_status(&self, value: &ValueMark) -> bool {
        let number = self.text[value.span.clone()].trim_end_matches('.');
        let before = self.text[..value.span.start].trim_end_matches([' ', ':', '=']);
        let previous = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let holds = |span: &&Range<usize>| span.contains(&value.span.start);
        let is_systems =
            |span: &Range<usize>| previous != "status" && has_stock(&self.text[span.clone()]);
        number != "1"
            && number.starts_with(|c: char| c.is_ascii_digit())
            && shapes::is_code(number, previous)
            && self.deciding.iter().find(holds).is_some_and(|span| !is_systems(span))
    }

    /// Whether this value identifies the message, as it does a short one.
    fn identifies(&self, value: &ValueMark) -> bool {
        let typed = &self.text[value.span.clone()];
        // A format string marks all that varies, so its other quoted names are fixed.
        let is_format = self.is_format && !self.text.contains('\n');
        if self.is_status(value) {
            return true;
        }
        if self.length >= SHORT {
            return is_format && regex!(r#"^["'`][A-Za-z_]+.$"#).is_match(typed);
        }
        let is_name = typed.starts_with(QUOTES) && !typed.contains(['/', '\\', ' ']);
        // Not a line number, a process id in brackets or a part of a time.
        let stands_alone = !self.text[..value.span.start].ends_with([':', '['])
            && !regex!(r"^:[0-9]").is_match(&self.text[value.span.end..]);
        let is_number = regex!(r"^-?[0-9]+\.?$").is_match(typed) && stands_alone;
        let is_hex = self.length <= BARE && regex!(r"^0x[0-9A-Fa-f]+\.?$").is_match(typed);
        let is_example = || self.context.is_some_and(|entry| entry.takes_any(typed, self.text));
        is_number || is_hex || ((is_name || value.is_guess) && !is_example())
    }
}

/// `ClassNotFoundException: org.example.Driver` says next to nothing without its class.
fn keep_qualified_names(pattern: &mut Pattern) {
    let is_qualified =
        |gap: &&mut Gap| regex!(r" [a-z]+\.[a-z]+\.[A-Za-z.]+\s*$").is_match(&gap.text);
    for gap in pattern.gaps.iter_mut().filter(is_qualified) {
        for example in &mut gap.examples {
            example.need = example.need.max(Need::Identifying);
        }
    }
}

fn mark_stock(words: &mut [Word]) {
    let ids: Vec<_> = words.iter().map(|word| word.id).collect();
    let mut stock_until = 0;
    for (at, word) in words.iter_mut().enumerate() {
        stock_until = stock_until.max(at + stock_length(&ids[at..]));
        word.stock = at < stock_until;
    }
}

/// Of these words, those up to the first full stop after a telling one.
fn first_sentence(pattern: &Pattern, words: Range<usize>) -> Range<usize> {
    let telling = words.clone().find(|&at| pattern.words[at].tells()).unwrap_or(words.start);
    let end = (telling + 1..words.end).find(|&at| pattern.ends_sentence(at));
    words.start..end.unwrap_or(words.end)
}

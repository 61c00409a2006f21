//! A terse error, like `No module named 'pip'`, is any program's once its name is left open. Inside
//! the lines that the page's own tool wraps around it, it is the page's problem whatever the name.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::book::Message;
use crate::compile::context::Context;
use crate::other_docs::questions::Part;
use crate::output::shapes;
use crate::output::table::has_word_of_failure;
use crate::output::tokens::{holds, ids};
use crate::text::regex;

/// Fewer words would not tell the tool from others.
const WRAPPER_WORDS: usize = 4;

pub struct Wrapped {
    name: String,
    /// The error, with a placeholder for the name.
    general: String,
    wrapper: String,
}

impl Wrapped {
    /// `None` unless the error has one name, and a line of the wrapper is the same in every run.
    pub fn new<'a>(error: &str, wrapper: impl Iterator<Item = &'a str>) -> Option<Self> {
        let error = error.trim();
        let mut names = regex!(r#"['"]([\w./+-]+)['"]|: ([\w./+-]+\.\w+): "#).captures_iter(error);
        let name = names.next().filter(|_| names.next().is_none())?;
        let name = name.get(1).or(name.get(2))?;
        let is_fixed = |line: &&str| {
            has_word_of_failure(line)
                && ids(line).len() >= WRAPPER_WORDS
                && shapes::values(line).is_empty()
        };
        let mut wrapper = wrapper.map(|line| line.trim_matches(|c: char| !c.is_alphanumeric()));
        Some(Self {
            name: name.as_str().to_owned(),
            general: format!("{}<name>{}", &error[..name.start()], &error[name.end()..]),
            wrapper: wrapper.find(is_fixed)?.to_owned(),
        })
    }
}

/// For each question. A title that has the name is about that name alone. Where several questions
/// have one error, the one whose title is most like it gets the general form.
pub fn for_any_name(parts: &[Part], all: &[Vec<Wrapped>]) -> Vec<Vec<Message>> {
    let mut takers: BTreeMap<&str, Vec<(usize, &Wrapped)>> = BTreeMap::new();
    for (question, messages) in all.iter().enumerate() {
        for wrapped in messages {
            if !holds(&ids(&parts[question].title), &ids(&wrapped.name)) {
                takers.entry(&wrapped.general).or_default().push((question, wrapped));
            }
        }
    }
    let mut general = vec![Vec::new(); all.len()];
    for (text, takers) in takers {
        let likeness =
            |question: usize| Context::new(&parts[question].title, "").shared_words(text);
        let best = takers.into_iter().min_by_key(|(question, _)| Reverse(likeness(*question)));
        if let Some((question, wrapped)) = best {
            let with = vec![wrapped.wrapper.clone().into()];
            general[question].push(Message {
                text: text.to_owned().into(),
                with,
                ..Message::default()
            });
        }
    }
    general
}

//! What of a book the matcher, the full-text index and the ranker are given. None knows of entries.

use std::collections::BTreeSet;

use super::{Book, Config, Entry, Message, Products, Text, Translation, address};
use crate::compile::reading::{self, MessageReading};
use crate::compile::{self, Compiled, EntryMessages, KnownMessage, KnownTranslation};
use crate::fulltext::{Document, LABELS, NEXT_PART};
use crate::markdown::plain;
use crate::output::tokens::ids;
use crate::output::versions::DetectRule;
use crate::placeholder;
use crate::rank::subject::{Subject, address_name};
use crate::text::{slug, without_rules};

fn strings(texts: &[Text]) -> Vec<&str> {
    texts.iter().map(|text| &**text).collect()
}

impl Translation {
    fn known(&self) -> KnownTranslation<'_> {
        let Self { language, text, with, unless } = self;
        KnownTranslation { language, text, with, unless }
    }
}

impl Message {
    pub fn known(&self) -> KnownMessage<'_> {
        KnownMessage {
            text: &self.text,
            with: strings(&self.with),
            unless: strings(&self.unless),
            literal: self.literal,
            translations: self.translations.iter().map(Translation::known).collect(),
        }
    }

    /// A paste that this must match: its own text with values put in, and its `with` phrases.
    pub fn sample(&self) -> String {
        let mut text = without_rules(&self.text);
        if !self.literal {
            let spans: Vec<_> = placeholder::find(&text).map(|found| found.span).collect();
            for span in spans.into_iter().rev() {
                text.replace_range(span, "42");
            }
        }
        let mut lines = vec![&*text];
        lines.extend(strings(&self.with).into_iter().filter(|phrase| !text.contains(phrase)));
        lines.join("\n")
    }
}

impl Entry {
    pub fn messages(&self) -> EntryMessages<'_> {
        EntryMessages {
            messages: self.errors.iter().map(Message::known).collect(),
            codes: strings(&self.codes),
            advice: (self.steps().flat_map(|step| [&step.title, &step.run, &step.why]).flatten())
                .chain([&self.body])
                .map(|text| &**text)
                .collect(),
            title: &self.title,
            cause: self.cause.as_deref().unwrap_or_default(),
        }
    }

    /// The names that a paste can give values to.
    pub fn placeholder_names(&self) -> BTreeSet<&str> {
        let messages = self.errors.iter().filter(|message| !message.literal);
        let placeholders = messages.flat_map(|message| placeholder::find(&message.text));
        placeholders.filter_map(|found| found.name).collect()
    }

    /// `text` is its [`Self::document`].
    pub fn subject(&self, text: Document) -> Subject {
        let addresses = [&self.id].into_iter().chain(&self.documented_at);
        let mut names = Vec::from_iter(addresses.map(|address| address_name(address)));
        // Its id may have been shortened.
        names.push(address_name(&slug(&self.title)));
        names.dedup();
        // A heading that was taken for a message may be only its author's words.
        let title = ids(&self.title);
        let has_messages = self.errors.iter().any(|message| !message.stands_in(&title));
        Subject { text, has_messages, names }
    }

    pub fn document(&self) -> Document {
        let mut keys: Vec<&str> = self.summary.as_deref().into_iter().collect();
        keys.extend(self.errors.iter().map(|message| &*message.text));
        keys.extend(strings(&self.codes));
        let labels = [strings(&self.keywords), strings(&self.tags)].concat().join("\n");
        let keys = [keys.join(NEXT_PART), labels].join(LABELS);

        // A file's name is often the name that people know the problem by.
        let file = address::name_of(&self.source().path);
        let name = if file.contains('-') || file.is_empty() { &self.id.text } else { &file };

        let mut rest: Vec<_> =
            self.symptoms.iter().chain(&self.cause).map(|text| plain(text)).collect();
        for step in self.steps() {
            rest.extend(step.title.iter().map(|text| plain(text)));
            rest.extend(step.run.iter().map(|run| run.text.clone()));
            rest.extend(step.why.iter().chain(&step.danger).map(|text| plain(text)));
        }
        rest.push(plain(&self.body));
        [format!("{}\n{name}", self.title), keys, rest.join(NEXT_PART)]
            .map(|field| self.source().hyphenate(field))
    }
}

impl Config {
    /// The patterns of these entries, and of the book's `noise`.
    pub fn compile<'a>(&self, entries: impl IntoIterator<Item = &'a Entry>) -> Compiled {
        let messages = self.noise.iter().map(Message::known).collect();
        let noise = EntryMessages { messages, ..EntryMessages::default() };
        Compiled::new(&Vec::from_iter(entries.into_iter().map(Entry::messages)), &noise)
    }
}

impl Book {
    /// How the messages of an entry are read in this book, which need not have it yet. Only an
    /// entry with the same words bears on that, so the others are not compiled.
    pub fn readings(&self, entry: &Entry) -> Vec<MessageReading> {
        let longest = |message: &Message| {
            let words = compile::as_typed(&message.known()).words;
            words.into_iter().map(|word| word.text).max_by_key(|text| text.len())
        };
        let words = Vec::from_iter(entry.errors.iter().filter_map(longest));
        let shares = |message: &Message| words.iter().any(|word| message.text.contains(&**word));
        let others =
            self.entries.iter().filter(|it| *it.id != *entry.id && it.errors.iter().any(shares));
        let compiled = self.config.compile([entry].into_iter().chain(others));
        reading::all(&compiled.patterns[0], entry.errors.len())
    }
}

impl Products {
    pub fn detect_rules(&self) -> Vec<DetectRule> {
        let mut rules = Vec::new();
        for (key, product) in &self.0 {
            rules.extend(product.detect.iter().filter_map(|text| DetectRule::new(key, text)));
        }
        rules
    }
}

//! Terminal output into the start of an entry that finds that output.

use indexmap::IndexSet;
use serde_json::json;

use super::message::Extract;
use super::{message, varying, yaml};
use crate::book::{Config, Entry, Message, Text};
use crate::compile::context::Context;
use crate::compile::roles::{Role, sentences};
use crate::lookup::Catalog;
use crate::output::table;
use crate::placeholder;
use crate::redact::{self, Known, Placeholders};
use crate::text::{one_line, regex, shorten};
use crate::{compile, scan};

const TITLE_CHARACTERS: usize = 80;

const TO_WRITE: &str = "\
# TODO: say why it happens. Remove the # from the lines that you use.
# cause: |
#   One to three sentences.
# TODO: give what works, best first. A <name> from the message is filled in for the reader.
# works:
#   - title: What to do
#     run: the command
# TODO: give what people try in vain.
# doesnt_work:
#   - title: What was tried
#     why: Why it does not help.
";

#[derive(Default)]
pub struct Draft {
    pub messages: Vec<Message>,
    /// The name of each placeholder that was put in, with its value unless that is private.
    pub replaced: Vec<(String, Option<String>)>,
    /// The output had more in it than the message.
    pub is_part: bool,
}

impl Draft {
    /// Has no message if none can be made that finds `output`.
    pub fn new(output: &str, config: &Config) -> Self {
        let Extract { message: text, is_part } =
            message::extract(output, &Catalog::new(Vec::new(), config));
        let mut known = Known::default();
        known.learn(output);
        let mut placeholders = Placeholders::default();
        let safe = redact::private(&text, &known, &mut placeholders);
        let private = placeholders.0.len();
        let general = varying::generalise(&safe, &mut placeholders);
        // Each is less general than the one before, and so surer to match.
        let first_line = safe.lines().next().unwrap_or_default().to_owned();
        let literal = Message { literal: true, ..loose(safe.clone()) };
        let choices = [loose(general), loose(safe), literal, loose(first_line)];
        let message = choices.into_iter().find(|message| finds(&catalog(message), output));
        let is_used =
            |name: &str| message.iter().any(|one| one.text.contains(&format!("<{name}>")));
        let named = placeholders.0.into_iter().enumerate().filter(|(_, (_, name))| is_used(name));
        let replaced =
            named.map(|(at, (value, name))| (name, (at >= private).then_some(value))).collect();
        Self { messages: Vec::from_iter(message), replaced, is_part }
    }

    /// For the outputs that `shared` sums up. One that it does not find gets a message of its own.
    pub fn of_many(shared: &str, outputs: &[String]) -> Self {
        // At an end of a paste, a part of a message is enough. In the middle of a log it is not.
        let in_log = outputs.iter().map(|output| format!("starting\n{output}\nstopping\n"));
        let mut missed = in_log.collect::<IndexSet<_>>();
        let whole = loose(shared.to_owned());
        let tolerant = catalog(&whole);
        // Of a terse or doubtful message, only the very words are safe to claim.
        let is_safe = !is_too_generic(&whole)
            && missed.iter().all(|output| doubt(&tolerant, output) == Some(0));
        let first = if is_safe { whole } else { fixed_part(shared).unwrap_or(whole) };
        let own = outputs.iter().flat_map(|output| Self::new(output, &Config::default()).messages);
        let mut messages = Vec::new();
        for message in [first].into_iter().chain(own) {
            let (before, catalog) = (missed.len(), catalog(&message));
            missed.retain(|output| !finds(&catalog, output));
            if missed.len() < before {
                messages.push(message);
            }
            if missed.is_empty() {
                break;
            }
        }
        Self { messages, ..Self::default() }
    }

    /// Whether other programs print one of its messages too.
    pub fn is_too_generic(&self) -> bool {
        self.messages.iter().any(is_too_generic)
    }

    /// The message's first sentence, without its level and its placeholders.
    pub fn title(&self) -> Option<String> {
        let mut paragraph = one_line(&deciding_sentence(&self.messages.first()?.text));
        let spans: Vec<_> = placeholder::find(&paragraph).map(|found| found.span).collect();
        for span in spans.into_iter().rev() {
            paragraph.replace_range(span, "…");
        }
        let bare = without_level(&paragraph);
        let sentence = bare.split(". ").next()?.trim_end_matches(['.', ':', ' ']);
        Some(shorten(if sentence.is_empty() { &paragraph } else { sentence }, TITLE_CHARACTERS))
    }

    /// `more` has further lines of front matter.
    pub fn file(&self, id: &str, title: &str, more: &str) -> String {
        let errors = match &self.messages[..] {
            messages @ [_, ..] => yaml::pair("errors", &yaml::messages(messages)),
            [] => "# TODO: paste the message, if there is one.\n# errors:\n#   - |\n#     What the program prints.\n".to_owned(),
        };
        format!(
            "---\n{}{}{more}{errors}{TO_WRITE}---\n",
            yaml::pair("id", &json!(id)),
            yaml::pair("title", &json!(title))
        )
    }
}

/// Programs print progress and hints above their error.
fn deciding_sentence(message: &str) -> String {
    let sentences = sentences(message, &Context::default());
    let first = sentences.into_iter().find(|sentence| sentence.role == Role::Deciding);
    let text = first.map_or(message.to_owned(), |sentence| sentence.text);
    text.trim().split("\n\n").next().unwrap_or_default().to_owned()
}

/// Without an opening `error:`, and the file and line before it. The name of a program stays.
fn without_level(line: &str) -> &str {
    let prefix = table::prefix(line);
    let names_program = regex!(r"^[a-z][\w-]*: \S").is_match(prefix);
    if names_program { line } else { &line[prefix.len()..] }
}

fn loose(text: String) -> Message {
    Message { with: identifying_phrases(&text), text: text.into(), ..Message::default() }
}

/// As a literal message: all of it if nothing in it varies, or else a telling line in which nothing does.
fn fixed_part(message: &str) -> Option<Message> {
    let telling = message.lines().filter(|line| !is_too_generic(&loose((*line).to_owned())));
    let fixed = [message]
        .into_iter()
        .chain(telling)
        .find(|text| placeholder::find(text).next().is_none())?;
    Some(Message { literal: true, ..loose(fixed.to_owned()) })
}

fn is_too_generic(message: &Message) -> bool {
    compile::as_typed(&message.known()).is_too_generic()
}

fn catalog(message: &Message) -> Catalog {
    Catalog::new(
        vec![Entry { errors: vec![message.clone()], ..Entry::default() }],
        &Config::default(),
    )
}

fn finds(catalog: &Catalog, output: &str) -> bool {
    doubt(catalog, output).is_some()
}

/// What speaks against the match, if there is one. Among other entries, a little may tip it.
fn doubt(catalog: &Catalog, output: &str) -> Option<i32> {
    let found = scan::findings(output.as_bytes(), catalog).ok()?.claimed.into_values().next()?;
    Some(found.shown.grounds.judgement.against)
}

/// Numbers and file names are free to differ, but an exit code, or the file that is missing, is the problem.
fn identifying_phrases(message: &str) -> Vec<Text> {
    let identifying = regex!(
        r"(?i)\b((?:exit (?:code|status)|errno|signal):? [0-9]{2,})\b|error: ([\w./+-]+\.\w+): No such file"
    );
    identifying
        .captures_iter(message)
        .filter_map(|found| found.get(1).or(found.get(2)))
        .map(|phrase| phrase.as_str().to_owned().into())
        .collect()
}

//! Why a message may not find what its author means it to.

use super::KnownMessage;
use super::context::Context;
use super::message::as_typed;
use super::roles::{Role, sentences};
use super::typed::Typed;
use crate::matcher::pattern::{Gap, Need};
use crate::text::regex;

pub enum Doubt {
    /// Every line is a command, a frame, progress or a closing line.
    NoTellingLine,
    /// Only this name will match, and it looks made up.
    ExampleName(String),
}

pub fn doubt(message: &KnownMessage) -> Option<Doubt> {
    if message.literal {
        return None;
    }
    let typed = Typed::new(message.text);
    let sentences = sentences(&typed.text, &Context::default());
    if sentences.len() > 1 && sentences.iter().all(|sentence| sentence.role != Role::Deciding) {
        return Some(Doubt::NoTellingLine);
    }
    let made_up = regex!(concat!(
        r"(?i-u)\b(?:foo|bar|baz|example|sample|dummy|demo|xxx+|xyz|abc|",
        r"(?:my|your|some)[_-]?[a-z]+)\b"
    ));
    let pattern = as_typed(message);
    let is_identified = |gap: &&Gap| gap.examples.iter().any(|example| example.need > Need::Free);
    let name = pattern.gaps.iter().filter(is_identified).find_map(|gap| made_up.find(&gap.text))?;
    Some(Doubt::ExampleName(name.as_str().to_owned()))
}

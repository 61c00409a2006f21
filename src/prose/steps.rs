//! Sections about fixes as steps, if each still makes sense by itself in an answer.

use pulldown_cmark::{Event, Tag};

use crate::book::labels::SectionKind;
use crate::book::sections::{Block, BlockKind, Section, sections};
use crate::book::shell::{self, SnippetLine};
use crate::book::{Step, Text};
use crate::markdown::parser;
use crate::text::{one_line, regex};

const TITLE_BYTES: usize = 160;
const WHY_BYTES: usize = 600;
/// What an instruction opens with. Any other sentence may describe a mistake, so it stays prose.
const VERBS: &str = "add adjust allow apply ask avoid build call change check choose clean clear close \
    configure connect convert copy create decrease define delete disable downgrade download drop edit \
    empty enable ensure execute export fix free give grant hold import include increase install keep kill \
    launch load log lower make mount move open pass pick pin point provide put raise reboot rebuild \
    recompile reconnect recreate reduce refresh regenerate reinstall reload remove rename renew replace \
    rerun reset restart restore retry revert run select set specify start stop switch tell try turn \
    uninstall unlock unset update upgrade use wait wrap write";

/// Those that work and those that do not. `None` if any section is more than steps.
pub fn of(markdown: &str, advice: &[Section]) -> Option<(Vec<Step>, Vec<Step>)> {
    let (mut works, mut in_vain) = (Vec::new(), Vec::new());
    for section in advice {
        // A label like "Solution 2: Upgrade" says something itself.
        if SectionKind::of(&section.title)? == SectionKind::InVain {
            in_vain.extend(attempts(markdown, section)?);
            continue;
        }
        let step = step(markdown, &section.blocks)?;
        step.title.as_deref().is_none_or(is_instruction).then_some(())?;
        // The notes of one who tried several fixes have the failures among them.
        let failed = regex!(
            r"(?i)(?:\bnot|n['’]t) (?:\w+ )?(?:work|help|fix)|\bno (?:effect|luck)|\bworse\b"
        );
        step.why.as_deref().is_none_or(|why| !failed.is_match(why)).then_some(())?;
        works.push(Step { workaround: section.label == Some(SectionKind::Workaround), ..step });
    }
    Some((works, in_vain))
}

/// The items of a list, or else the whole section.
fn attempts(markdown: &str, section: &Section) -> Option<Vec<Step>> {
    let text = &markdown[section.text()?];
    let mut events = parser(text).into_offset_iter();
    if section.blocks.len() > 1 || !matches!(events.next(), Some((Event::Start(Tag::List(_)), _))) {
        return Some(vec![step(markdown, &section.blocks)?]);
    }
    let items = events.filter(|(event, _)| *event == Event::Start(Tag::Item));
    let of_item = |(_, span)| {
        let item: &str = &text[span];
        let marker = regex!(r"^\s*(?:[-*+]|[0-9]+[.)]) +").find(item)?.len();
        let item = textwrap::dedent(&(" ".repeat(marker) + &item[marker..]));
        let [only] = &sections(&item)[..] else { return None };
        step(&item, &only.blocks)
    };
    items.map(of_item).collect()
}

/// A step is one sentence, perhaps with one block to run and some words after that. It shows them
/// in that order, as the source does.
fn step(markdown: &str, blocks: &[Block]) -> Option<Step> {
    let paragraph = |block: &Block| {
        (block.kind == BlockKind::Paragraph).then(|| markdown[block.span.clone()].trim())
    };
    let mut blocks = blocks.iter().peekable();
    let lead = blocks.next_if(|first| first.kind == BlockKind::Paragraph).and_then(paragraph);
    let code = blocks.next_if(|next| matches!(next.kind, BlockKind::Code { .. }));
    let mut why: Vec<_> = blocks.map(paragraph).collect::<Option<_>>()?;
    let lead = one_line(lead.unwrap_or_default());
    // With nothing to run, the first sentence is the step and the rest its reason.
    let sentence_end = regex!(r"[a-z`)]\. [A-Z]").find(&lead).filter(|_| code.is_none());
    let (title, more) = lead.split_at(sentence_end.map_or(lead.len(), |end| end.end() - 1));
    why.splice(..0, Some(more).filter(|more| !more.is_empty()));
    let why = why.join("\n\n");
    let is_whole = code.is_some() || !(lead.is_empty() || lead.ends_with(':'));
    if !is_whole || title.len() > TITLE_BYTES || why.len() > WHY_BYTES {
        return None;
    }
    let given = |text: &str| (!text.is_empty()).then(|| Text::from(text.to_owned()));
    let step = match code.map(|block| &block.kind) {
        Some(BlockKind::Code { language, code }) => run(code, language)?,
        _ => Step::default(),
    };
    Some(Step { title: given(title.trim().trim_end_matches(':')), why: given(&why), ..step })
}

/// As against an explanation, a warning, or words that lean on the text around them.
fn is_instruction(title: &str) -> bool {
    let opening = regex!(concat!(
        r"(?i)^(?:(?:if|when|to|for|on|in|as|after|before|with)\b[^,]*, (?:then )?)?",
        r"(?:(?:please|just|simply|first,?|either|you (?:can|could|should|must|(?:may |will )?(?:need|have) to)) )*",
        r"(?:\*\*)?(?<verb>[a-z-]+)(?:$|[ .:*])(?<rest>.*)"
    ));
    let leans_or_warns = regex!(
        r"(?i)^(?:\S+ )?(?:is|are|was|has|will|may)\b|\b(?:above|previous|do not|don't|never|todo|tbd)\b"
    );
    // German and French show it in the verb's form.
    let is_polite = regex!(r"^\w+en Sie (?:[^n]|n[^i])|^[A-ZÉ]\w{3,}ez\b").is_match(title);
    is_polite
        || opening.captures(title).is_some_and(|found| {
            let verb = found["verb"].to_lowercase().replace('-', "");
            VERBS.split(' ').any(|known| known == verb) && !leans_or_warns.is_match(&found["rest"])
        })
}

/// A transcript with output shows something, and is no step to run.
fn run(code: &str, language: &str) -> Option<Step> {
    let is_transcript = shell::is_transcript(code, language);
    let language = if language.is_empty() && is_transcript { "sh" } else { language };
    let is_output =
        |line: &SnippetLine| matches!(line, SnippetLine::Output(text) if !text.is_empty());
    if language.is_empty()
        || code.trim().is_empty()
        || shell::lines(code, language).iter().any(is_output)
    {
        return None;
    }
    let is_default = shell::is_shell(language) && !shell::is_transcript("", language);
    Some(Step {
        run: Some(code.trim_matches('\n').trim_end().to_owned().into()),
        lang: (!is_default).then(|| language.to_owned().into()),
        ..Step::default()
    })
}

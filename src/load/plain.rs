//! An entry that has headings in place of keys. It is read as `import` reads an answer.

use super::loose_labels;
use crate::book::labels::SectionKind;
use crate::book::sections::{BlockKind, Section, sections, with_labels_apart};
use crate::book::{Entry, Message, Span, Step, Text};
use crate::fault::Fault;
use crate::markdown::{headings, parser};
use crate::prose::{codes, keys, messages};

/// For an entry that has neither `errors` nor `codes`: its body with each label made one, if it is to be
/// read by them. Without front matter, it needs no label.
pub fn labelled(body: &str, has_front_matter: bool) -> Option<String> {
    let body = with_labels_apart(&loose_labels::mend(body));
    (!has_front_matter || sections(&body).iter().any(Section::is_error)).then_some(body)
}

/// The body is [`labelled`].
pub fn read(entry: &mut Entry, faults: &mut Vec<Fault>) {
    let sections = sections(&entry.body);
    let error = sections.iter().find(|section| section.is_error());
    faults.extend(slip(entry, &sections));
    let source = entry.source();
    let heading = entry.origin.title_heading.as_ref().map(|_| {
        let typed = source.text[entry.title.span.clone()].lines().next().unwrap_or_default();
        typed.trim_matches('#').trim()
    });
    let mut quoted = messages::of_answer(heading.unwrap_or(&entry.title), &entry.body, false);
    // Nobody reviews what is taken here, and only its page's other answers show what an aside is about.
    quoted.retain(|one| one.is_sure() && !one.is_aside);
    let placed = |text: &str| {
        let span = source.find(text.lines().next().unwrap_or_default(), &entry.body.span);
        Text { text: text.to_owned(), span }
    };
    let errors = messages::distinct(&quoted).into_iter();
    let errors = Vec::from_iter(errors.map(|one| Message { text: placed(&one.text), ..one }));
    let codes = codes::of(&entry.title, heading, &entry.body, false);
    let codes = Vec::from_iter(codes.iter().map(|code| placed(code)));
    if let Some(section) = error.filter(|_| errors.is_empty() && codes.is_empty()) {
        let message = format!("no telling message was found under \"{}\"", section.title);
        let fault = source.warning("too-generic", &placed(&section.title).span, message);
        faults.push(fault.help("paste all that the program prints, between two lines of ```"));
    }
    (entry.errors, entry.codes) = (errors, codes);
    let has_keys =
        entry.symptoms.is_some() || entry.cause.is_some() || entry.steps().next().is_some();
    // A link's definition serves only the text that it stands in.
    let has_definitions = parser(&entry.body).reference_definitions().iter().next().is_some();
    if error.is_some() && !has_keys && !has_definitions {
        lift(entry);
    }
}

/// A layout that would give readers no answer, or another problem's.
fn slip(entry: &Entry, sections: &[Section]) -> Option<Fault> {
    let source = entry.source();
    let warning = |line: &str, after: &Span, message: &str| {
        source.warning("layout", &source.find(line, after), message)
    };
    let blocks = sections.iter().filter(|one| one.is_error()).flat_map(|one| &one.blocks);
    let code = blocks.filter(|block| matches!(block.kind, BlockKind::Code { .. }));
    let is_answer = |line: &&str| {
        line.starts_with("## ") && SectionKind::of(line).is_some_and(SectionKind::is_answer)
    };
    if let Some(line) =
        code.flat_map(|block| entry.body[block.span.clone()].lines()).find(is_answer)
    {
        let fault = warning(line, &entry.body.span, "this heading is inside the error's block");
        return Some(fault.help("end the block above it with a line of ```"));
    }
    let mut from_error = sections.iter().skip_while(|one| !one.is_error());
    let fix = from_error.find(|one| one.label.is_some_and(SectionKind::is_fix))?;
    let second = from_error.find(|one| one.is_error())?;
    from_error.find(|one| one.label.is_some_and(SectionKind::is_fix))?;
    let after = source.find(&fix.title, &entry.body.span);
    let fault =
        warning(&second.title, &after, "a second problem starts here, with a fix of its own");
    Some(fault.help("give it a file of its own, or its readers get the first fix too"))
}

fn lift(entry: &mut Entry) {
    let mut keys = keys::lift(&entry.body, &entry.errors, !entry.codes.is_empty(), |_| false);
    if entry.summary.is_some() {
        keys.keep_summary_as_text();
    }
    // A fault's place is looked for in all of the body.
    let span = entry.body.span.clone();
    let text = |text: String| Text { text, span: span.clone() };
    let placed = |own: Option<Text>| own.map(|own| text(own.text));
    let step = |step: Step| Step {
        title: placed(step.title),
        run: placed(step.run),
        why: placed(step.why),
        span: span.clone(),
        ..step
    };
    entry.symptoms = keys.symptoms().map(text);
    entry.summary = entry.summary.take().or(keys.summary.map(text));
    entry.cause = keys.cause.map(text);
    entry.works = keys.works.into_iter().map(step).collect();
    entry.doesnt_work = keys.doesnt_work.into_iter().map(step).collect();
    let labels = headings::all(&entry.body[..keys.end]).map(|heading| heading.name);
    entry.origin.labels = labels.filter(|name| SectionKind::of(&name.text).is_some()).collect();
    entry.body = text(entry.body[keys.end..].trim_start_matches('\n').to_owned());
}

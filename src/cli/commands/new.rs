//! `fixbook new`

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Status;
use crate::author::draft::Draft;
use crate::author::{self, Addresses, teach};
use crate::book::{Book, Entry, Message};
use crate::cli::arguments::{Common, New};
use crate::cli::print::{self, Format};
use crate::cli::stdin;
use crate::encoding::{NOT_UTF8, TextReader};
use crate::limits::NEW_INPUT_BYTES;
use crate::lookup::{Catalog, named};
use crate::output::lines;
use crate::real_path::RealPath;
use crate::scan;
use crate::text::{one_line, printable, shorten};
use crate::whole_file;

pub const TOO_GENERIC: &str = "This message is so short that other programs print it too. Add a `with` phrase, or `generic: true`.";

/// What `new --json` prints.
#[derive(serde::Serialize)]
struct Written<'a> {
    id: &'a str,
    file: &'a str,
    /// The entries that match the error already.
    matches: Vec<&'a str>,
}

pub fn run(common: &Common, options: &New) -> Result<Status> {
    let book = common.book_to_add_to()?;
    if let Some(id) = &options.to {
        return add_to(common, &book, id);
    }
    let given =
        Some(one_line(&printable(&options.title.join(" ")))).filter(|title| !title.is_empty());
    if std::io::stdin().is_terminal() {
        print::note("For an entry with no message, just end the input.");
    }
    let output = read_output()?;
    let draft = Draft::new(&output, &book.config);
    ensure!(
        !draft.messages.is_empty() || output.trim().is_empty(),
        "the input has no words to make a message of"
    );
    let Some(title) = given.or_else(|| draft.title()) else {
        bail!(
            "there is no error on stdin, and no title\nPipe the error in, as in `make 2>&1 | fixbook new`, or give a title."
        );
    };

    let catalog = Catalog::new(book.entries.clone(), &book.config);
    let known = scan::findings(output.as_bytes(), &catalog)?.claimed;
    let known: Vec<_> = known.keys().map(|&at| &book.entries[at]).collect();
    for entry in &known {
        print::note(format!(
            "An entry already matches this error: {} (\"{}\").",
            entry.source().path,
            entry.title
        ));
    }
    let folder = book.root.join(&book.config.content);
    let id = Addresses::of(&book)
        .free_id(&author::short_slug(&title), |id| folder.join(format!("{id}.md")).exists());
    let file = folder.join(format!("{id}.md"));
    ensure!(
        author::create(&file, draft.file(&id, &title, "").as_bytes())?,
        "{} is already there",
        file.display()
    );

    explain(&draft);
    let (id_text, errors) = (id.clone().into(), draft.messages.clone());
    show_reading(
        &book,
        &Entry { id: id_text, title: title.into(), errors, ..Entry::default() },
        &[],
    );
    if !known.is_empty() {
        print::note(
            "If this is the same problem, delete the new file. If not, give both entries a `confirm` step.",
        );
    }
    print::note("What is left to write is marked TODO in:");
    written(common, &id, &file, known.iter().map(|entry| &*entry.id).collect())
}

fn add_to(common: &Common, book: &Book, id: &str) -> Result<Status> {
    let all = || book.entries.iter().chain(&book.drafts);
    let entry = named::position(&Vec::from_iter(all()), id).and_then(|at| all().nth(at));
    let entry = entry.ok_or_else(|| named::missing(id, all()))?;
    let file = book.root.join(&entry.source().path).real()?;
    let output = read_output()?;
    ensure!(
        !output.trim().is_empty(),
        "there is no error on stdin\nPipe it in, as in `fixbook new --to {id} < error.txt`."
    );
    let draft = Draft::new(&output, &book.config);
    if teach::is_known(book, entry, &output)? && !teach::follows_rewording(book, entry, &draft) {
        print::note("This entry matches the error already, so nothing was written:");
        return written(common, &entry.id, &file, vec![&entry.id]);
    }
    let message = draft.messages.first().context("the input has no words to make a message of")?;
    ensure!(
        entry.generic || !draft.is_too_generic(),
        "this message is so short that other programs print it too; give more of the output"
    );
    let typed = std::fs::read_to_string(&file)
        .with_context(|| format!("cannot read {} as UTF-8", print::path(&file)))?;
    let (text, taught) = teach::add(book, entry, &typed, message, &output)?;
    whole_file::replace(&file, text.as_bytes())
        .with_context(|| format!("cannot write {}", print::path(&file)))?;
    explain(&draft);
    show_reading(book, &taught, &entry.errors);
    print::note("The message was added to:");
    written(common, &entry.id, &file, Vec::new())
}

fn written(common: &Common, id: &str, file: &Path, matches: Vec<&str>) -> Result<Status> {
    let file = &print::path(file);
    match common.format {
        Format::Json => print::json(&Written { id, file, matches })?,
        _ => print::result(file)?,
    }
    Ok(Status::Success)
}

fn show_reading(book: &Book, entry: &Entry, before: &[Message]) {
    if !entry.errors.is_empty() {
        print::aside(&format!("{}\n", print::reading::text(entry, &book.readings(entry), before)));
    }
}

fn read_output() -> Result<String> {
    let mut text = String::new();
    stdin::announce();
    let mut reader = TextReader::new(std::io::stdin().lock());
    reader.fill(&mut text, NEW_INPUT_BYTES + 1).context("cannot read stdin")?;
    ensure!(
        text.len() <= NEW_INPUT_BYTES,
        "the input is over the limit of {} MiB; give only the error's lines",
        NEW_INPUT_BYTES >> 20
    );
    ensure!(!lines::looks_binary(&text), "the input is binary, not text");
    if reader.has_lost_bytes() {
        print::note(format!("stdin: {NOT_UTF8}"));
    }
    Ok(text)
}

fn explain(draft: &Draft) {
    if draft.is_part {
        print::note(
            "The input had more than one message's lines. See that the right ones were taken.",
        );
    }
    for (name, value) in &draft.replaced {
        let what = value.as_deref().unwrap_or("something private, which was left out");
        print::note(format!("<{name}> stands for {}", shorten(what, 60)));
    }
    if draft.is_too_generic() {
        print::note(TOO_GENERIC);
    }
}

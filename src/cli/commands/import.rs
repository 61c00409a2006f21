//! `fixbook import`

use anyhow::{Context, Result};

use super::Status;
use crate::author::import::{self, Note};
use crate::author::{create, starter};
use crate::check::messages;
use crate::cli::arguments::{Common, Import};
use crate::cli::print;
use crate::fault::{self, Fault, Level};
use crate::load;
use crate::load::walk::from_root;
use crate::real_path::RealPath;
use crate::site;
use crate::text::count;

pub fn run(common: &Common, options: &Import) -> Result<Status> {
    let book = common.book_to_add_to()?;
    let wanted = import::Options {
        split_level: options.split_level.map(usize::from),
        link_base: options.link_base.clone(),
    };
    let mut plan = import::plan(&book, &options.path, &wanted)?;
    let content = book.root.join(&book.config.content);
    for (path, text) in &plan.entries {
        anyhow::ensure!(
            create(&content.join(path), text.as_bytes())?,
            "{path} appeared while importing, and was left as it is"
        );
    }
    let read = |file: &std::path::Path| {
        std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))
    };
    let copies = plan.copies.iter().map(|(path, file)| (path.clone(), read(file)));
    let pictures =
        std::mem::take(&mut plan.pictures).into_iter().map(|(path, bytes)| (path, Ok(bytes)));
    for (path, bytes) in copies.chain(pictures) {
        let (place, bytes) = (content.join(&path), bytes?);
        if !create(&place, &bytes)? && std::fs::read(place).ok() != Some(bytes) {
            let text =
                "a different file of this name was here already, and imported links now lead to it";
            plan.notes.push(Note { file: Some(path), text: text.into() });
        }
    }

    let entries = plan.entries.iter().filter(|(path, _)| !path.ends_with("_index.md")).count();
    let removed = if entries > 0 { starter::remove_example(&book)? } else { None };

    // Whatever `check` would say of the new files needs a person's eye too.
    let mut faults = Vec::new();
    if let Some(book) = load::book(&book.root, &mut faults) {
        site::build(
            &book,
            &site::Highlighter::default(),
            &print::progress("Checking", book.entries.len()),
            &mut faults,
        )?;
        faults.extend(messages::look_up_all(&book)?);
    }
    let written: std::collections::HashSet<_> =
        plan.entries.iter().map(|(path, _)| from_root(&book.config.content, path)).collect();
    faults.retain(|fault| written.contains(&fault.file));
    let source = options.path.real().unwrap_or_default().to_string_lossy().into_owned();
    for Note { file, text } in &plan.notes {
        let place =
            file.as_ref().map_or(source.clone(), |path| from_root(&book.config.content, path));
        faults.push(Fault::in_file(Level::Notice, "import", &place, text));
    }
    print::faults::print_briefly(&faults, &book.root, common.format)?;

    let mut sentences =
        vec![format!("Imported {} into {}.", count(entries, "entry"), print::path(&content))];
    sentences.extend(removed.map(|file| format!("Removed the example, {}.", print::path(&file))));
    if plan.present > 0 {
        sentences.push(format!("Kept {} from an earlier import.", count(plan.present, "file")));
    }
    if !faults.is_empty() {
        sentences
            .push(format!("{} listed above for you to look at.", count(faults.len(), "point")));
    }
    print::note(sentences.join(" "));
    Ok(if fault::has_errors(&faults) { Status::Failure } else { Status::Success })
}

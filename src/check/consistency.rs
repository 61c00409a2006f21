//! An entry agrees with itself, and what it names exists.

use crate::book::{Book, Entry, Step, Text, When, address};
use crate::fault::{Fault, Level};
use crate::text::{nearest, one_line};

pub fn entry(book: &Book, entry: &Entry) -> Vec<Fault> {
    let successor = entry
        .deprecated
        .iter()
        .flat_map(|deprecated| &deprecated.successor)
        .filter(|name| !address::is_web(name));
    let names =
        entry.related.iter().chain(successor).filter_map(|id| unknown_entry(book, entry, id));
    let mut faults: Vec<_> = names.collect();
    faults.extend(misspelt_products(book, entry));
    faults.extend(fixed_but_affected(entry));
    faults.extend(on_both_lists(entry));
    faults.extend(untestable(entry));
    faults.extend(retired_words(book, entry));
    faults.extend(unfinished(entry));
    faults
}

/// An entry that is still as `new` wrote it. It already tells readers that their error is known, so it fails nothing.
fn unfinished(entry: &Entry) -> Option<Fault> {
    if entry.cause.is_some() || !entry.works.is_empty() || !entry.body.is_empty() {
        return None;
    }
    let at = entry.source().text.find("\n# TODO")? + 1;
    let message = "this entry gives neither a cause nor a fix";
    let fault =
        entry.source().fault(Level::Notice, "unfinished", &(at..at + "# TODO".len()), message);
    Some(fault.help("add `cause` or `works`, or keep it from readers with `draft: true`"))
}

fn unknown_entry(book: &Book, entry: &Entry, id: &Text) -> Option<Fault> {
    let fault = |message: String| entry.source().error("reference", &id.span, message);
    if **id == *entry.id {
        return Some(
            fault("an entry cannot name itself here".into()).help("give another entry's id"),
        );
    }
    // The entry may be in a file that has a fault of its own.
    let unreadable =
        |path: &String| crate::text::slug(&crate::book::address::name_of(path)) == **id;
    if book.entry(id).is_some() || book.unreadable.iter().any(unreadable) {
        return None;
    }
    if book.drafts.iter().any(|draft| *draft.id == **id) {
        return Some(
            fault(format!("`{id}` is a draft, which is not published"))
                .help("remove it here, or its `draft` key"),
        );
    }
    let renamed =
        book.entries.iter().find(|other| other.aliases.iter().any(|alias| **alias == **id));
    let bare = crate::text::slug(&crate::book::address::name_of(id));
    let meant = renamed.or_else(|| book.entry(&bare)).map(|other| &*other.id);
    let meant = meant.or_else(|| nearest(id, book.entries.iter().map(|other| &*other.id)));
    Some(
        fault(format!("no entry has the id `{id}`"))
            .suggest(meant, "an id is the file's name without `.md`, unless the entry sets `id`"),
    )
}

/// An undeclared product works, but one that is nearly a declared one is a slip.
fn misspelt_products<'a>(book: &'a Book, entry: &'a Entry) -> impl Iterator<Item = Fault> + 'a {
    let declared = &book.config.declared_products;
    entry.products().filter(|key| !declared.contains(key)).filter_map(|key| {
        let bare = key.to_lowercase().replace([' ', '-'], "");
        let meant = declared
            .iter()
            .find(|name| name.to_lowercase().replace('-', "") == bare)
            .map(String::as_str);
        let meant = meant.or_else(|| {
            nearest(
                &bare,
                declared
                    .iter()
                    .map(String::as_str)
                    .filter(|name| name.len() >= 5 && !bare.starts_with(name)),
            )
        })?;
        let span = entry.source().find(&format!("{key}:"), &(0..0));
        let fault = entry.source().warning(
            "product",
            &span,
            format!("the product `{key}` is not in fixbook.toml"),
        );
        Some(fault.help(format!("did you mean `{meant}`? If not, declare `[products.{key}]`")))
    })
}

fn fixed_but_affected(entry: &Entry) -> impl Iterator<Item = Fault> {
    let fixes = entry
        .fixed_in
        .iter()
        .flat_map(|(product, versions)| versions.iter().map(move |version| (product, version)));
    fixes.filter_map(|(product, version)| {
        let mut ranges = entry.affects.0.iter().filter_map(|ranges| ranges.get(product));
        ranges.any(|range| range.admits(version) == Some(true)).then(|| {
            let fault = entry.source().warning(
                "fixed-in",
                &version.span,
                format!("`affects` includes {product} {version}, which is said to fix the problem"),
            );
            fault.help(format!(
                "`affects` alone decides what applies: end its range with `<{version}`"
            ))
        })
    })
}

fn on_both_lists(entry: &Entry) -> impl Iterator<Item = Fault> {
    let commands = |step: &Step| {
        let runs = step
            .sequence()
            .into_iter()
            .filter_map(|step| step.commands().or_else(|| Some(step.run.as_ref()?.to_string())));
        Some(one_line(&runs.collect::<Vec<_>>().join("\n"))).filter(|commands| !commands.is_empty())
    };
    let fixes: std::collections::HashMap<_, Vec<_>> = entry
        .works
        .iter()
        .filter_map(|fix| Some((commands(fix)?, fix)))
        .fold(Default::default(), |mut all, (commands, fix)| {
            all.entry(commands).or_default().push(fix);
            all
        });
    entry.doesnt_work.iter().filter_map(move |step| {
        let fix = fixes.get(&commands(step)?)?.iter().find(|fix| apply_together(fix, step))?;
        let message = format!(
            "this command is also under `works`, on line {}",
            entry.source().line_at(fix.span.start).0
        );
        let span = step.run.as_ref().map_or(&step.span, |run| &run.span);
        Some(
            entry
                .source()
                .error("contradiction", span, message)
                .help("remove one, or give each a `when` that excludes the other"),
        )
    })
}

/// Whether some reader gets both steps. Free text cannot be judged, so it is trusted to tell them apart.
fn apply_together(one: &Step, other: &Step) -> bool {
    match (&one.when, &other.when) {
        (Some(When::Text(a)), Some(When::Text(b))) => **a == **b,
        (Some(When::Text(_)), _) | (_, Some(When::Text(_))) => false,
        (Some(When::Versions(a)), Some(When::Versions(b))) => a.0.iter().any(|ours| {
            b.0.iter().any(|theirs| {
                ours.iter().all(|(product, range)| {
                    theirs.get(product).is_none_or(|other| range.overlaps(other))
                })
            })
        }),
        _ => true,
    }
}

fn untestable(entry: &Entry) -> impl Iterator<Item = Fault> {
    let listed = |step: &Step| {
        entry.works.iter().chain(&entry.doesnt_work).any(|listed| std::ptr::eq(listed, step))
    };
    entry.steps().filter(|step| step.test.is_some()).filter_map(move |step| {
        let help = if entry.origin.reproduce.is_none() {
            "add `reproduce` to the entry"
        } else if entry.errors.is_empty() && entry.codes.is_empty() {
            "add the message under `errors`, so that a run can be judged"
        } else if !listed(step) {
            "put `test` on a step directly under `works` or `doesnt_work`; its `then` steps run with it"
        } else if step.sequence().iter().all(|step| step.commands().is_none()) {
            "give the step a shell command in `run`"
        } else {
            return None;
        };
        Some(entry.source().warning("test", &entry.source().find("test", &step.span), "`verify` cannot run this test").help(help))
    })
}

fn retired_words<'a>(book: &'a Book, entry: &'a Entry) -> impl Iterator<Item = Fault> + 'a {
    let text = &entry.source().text;
    book.config.retired.iter().filter(|_| entry.deprecated.is_none()).filter_map(
        move |(word, successor)| {
            let lower = text.to_ascii_lowercase();
            let find = |word: &str| {
                let word = word.to_ascii_lowercase();
                let alone = |at: &usize| {
                    !lower[..*at].ends_with(char::is_alphanumeric)
                        && !lower[at + word.len()..].starts_with(char::is_alphanumeric)
                };
                // A link to the page about the retirement has the word in its address.
                let in_link = |at: &usize| {
                    lower[..*at]
                        .rsplit([' ', '\n'])
                        .next()
                        .is_some_and(|start| start.contains("://") || start.contains("]("))
                };
                let in_id = |at: &usize| entry.related.iter().any(|id| id.span.contains(at));
                lower
                    .match_indices(&word)
                    .map(|(at, _)| at)
                    .find(|at| alone(at) && !in_link(at) && !in_id(at))
            };
            let at = find(word).filter(|_| find(successor).is_none())?;
            let fault = entry.source().warning(
                "retired",
                &(at..at + word.len()),
                format!("`{word}` is retired, and this entry does not mention `{successor}`"),
            );
            Some(fault.help(format!("name `{successor}` too, or mark the entry `deprecated`")))
        },
    )
}

//! Whether what vouches for an entry still holds.

use jiff::civil::Date;

use crate::book::records::Verdict;
use crate::book::strings::Strings;
use crate::book::{Book, Entry};
use crate::fault::Fault;

pub fn evidence(book: &Book, today: Date) -> Vec<Fault> {
    book.entries
        .iter()
        .filter(|entry| entry.deprecated.is_none())
        .flat_map(|entry| of_entry(book, entry, today))
        .collect()
}

fn of_entry(book: &Book, entry: &Entry, today: Date) -> Vec<Fault> {
    let source = entry.source();
    let limit = book.config.stale_after_days;
    let is_stale = |date: &str| {
        date.parse::<Date>()
            .is_ok_and(|date| u64::try_from((today - date).get_days()).is_ok_and(|age| age > limit))
    };
    let stale = |date: &str, span| {
        source.warning(
            "stale",
            span,
            format!("this was last verified on {date}, more than {limit} days ago"),
        )
    };

    let words = entry
        .verified
        .iter()
        .chain(entry.steps().flat_map(|step| &step.verified))
        .flat_map(|verified| &verified.date);
    let mut faults: Vec<_> = words
        .filter(|date| is_stale(date))
        .map(|date| stale(date, &date.span).help("try it again, and update the date"))
        .collect();
    for step in entry.steps() {
        let latest = step.evidence.iter().map(|record| &record.date).max();
        if let Some(date) = latest.filter(|date| is_stale(date)) {
            faults.push(stale(date, &step.span).help(format!("run `fixbook verify {}`", entry.id)));
        }
        let against = step.evidence.iter().filter(|record| record.outcome == Verdict::Contradicted);
        for record in against.chain(&step.lapses) {
            // Once `when` or `affects` excludes those versions, the entry no longer says otherwise.
            if [step.applies(&record.with), entry.affects.hold(&record.with)].contains(&Some(false))
            {
                continue;
            }
            let with = Some(book.config.products.list(&record.with, Strings::english()))
                .filter(|list| !list.is_empty())
                .map(|list| format!(" with {list}"));
            let (code, what, help) = if record.outcome == Verdict::Contradicted {
                let help = "correct the step, move it to the other list, or limit it with `when`";
                ("contradicted", "contradicted this step", help.to_owned())
            } else {
                let help = format!("`fixbook verify {}` shows how it fails", entry.id);
                ("unconfirmed", "no longer confirmed this step", help)
            };
            let message = format!("a run on {}{} {what}", record.date, with.unwrap_or_default());
            faults.push(source.warning(code, &step.span, message).help(help));
        }
    }
    faults
}

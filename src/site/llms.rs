//! Writes `llms.txt` and `llms-full.txt`: the book as Markdown, for a reader's assistant.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::files::{Files, Site};
use super::render::{Links, summary};
use super::spill_file::SpillFile;
use crate::book::address::{is_web, url_of};
use crate::book::records::Verdict;
use crate::book::strings::Strings;
use crate::book::topics::Lists;
use crate::book::{Book, Entry, Step, Text};
use crate::limits::HOST_FILE_BYTES;
use crate::lookup::published;
use crate::markdown::{fences, links};
use crate::text::{regex, without_rules};

/// Room in each file for its heading, and for the link to the next.
const FRAME_BYTES: usize = 1 << 16;
/// Enough to share among threads, and little to hold twice.
const ENTRIES_AT_ONCE: usize = 500;

struct Writer<'a> {
    book: &'a Book,
    strings: Strings,
    /// Empty if the book has no `base_url`, which leaves every address relative.
    base: &'a str,
    /// Many books have no link that needs them.
    links: OnceLock<Links<'a>>,
}

pub fn files(book: &Book, spill_file: &SpillFile) -> Site {
    let config = &book.config;
    let writer = Writer {
        book,
        strings: Strings::new(&config.language, &config.strings),
        base: config.base_url.as_deref().unwrap_or_default(),
        links: OnceLock::new(),
    };
    let mut site = writer.whole_files(spill_file);
    let listed = writer.list(site.len());
    site.insert("llms.txt".into(), spill_file.keep(listed));
    site
}

fn whole_path(number: usize) -> String {
    if number == 1 { "llms-full.txt".into() } else { format!("llms-full-{number}.txt") }
}

impl<'a> Writer<'a> {
    fn heading(&self) -> String {
        let config = &self.book.config;
        let description = config.description.iter().map(|text| format!("\n> {}\n", escape(text)));
        format!("# {}\n{}", escape(&config.title), String::from_iter(description))
    }

    fn address(&self, entry: &Entry) -> String {
        let is_absolute = is_web(&entry.url);
        format!("{}{}", if is_absolute { "" } else { self.base }, entry.url)
    }

    fn link(&self, entry: &Entry) -> String {
        let address = self.address(entry).replace('(', "%28").replace(')', "%29");
        format!("[{}]({address})", escape(&entry.title))
    }

    /// It is addressed to programs, so its own sentences stay in English.
    fn list(&self, whole_files: usize) -> String {
        let file =
            |path: &str, what: &str| format!("- [{path}]({}{}): {what}\n", self.base, url_of(path));
        let mut text = self.heading();
        text += "\nEach entry is one known problem: its error message, its cause, what works and what does not.\n";
        text += "\n## The whole book\n\n";
        for number in 1..=whole_files {
            text += &file(&whole_path(number), "The entries as Markdown.");
        }
        text += &file(published::FILE, "The entries as JSON, which `fixbook lookup --site` reads.");
        text += "\n## Entries\n\n";
        let line = |entry: &Entry| match summary(entry) {
            summary if summary.is_empty() => format!("- {}\n", self.link(entry)),
            summary => format!("- {}: {}\n", self.link(entry), escape(&summary)),
        };
        text + &self.book.entries.par_iter().map(line).collect::<String>()
    }

    /// Past the hosts' limit on a file, the entries go on in another.
    fn whole_files(&self, spill_file: &SpillFile) -> Site {
        let texts = |some: &[Entry]| Vec::from_par_iter(some.par_iter().map(|one| self.entry(one)));
        let entries = self.book.entries.chunks(ENTRIES_AT_ONCE).flat_map(texts);
        let mut site = Site::new();
        let mut text = self.heading();
        for entry in entries {
            if text.len() + entry.len() + FRAME_BYTES > HOST_FILE_BYTES {
                let next = whole_path(site.len() + 2);
                text += &format!("\nThe entries continue in [{next}]({}{next}).\n", self.base);
                let full = std::mem::replace(&mut text, self.heading());
                site.insert(whole_path(site.len() + 1), spill_file.keep(full));
            }
            text.extend(["\n---\n\n", &entry]);
        }
        site.insert(whole_path(site.len() + 1), spill_file.keep(text));
        site
    }

    fn say(&self, name: &str) -> String {
        self.strings.say(name, &[])
    }

    fn entry(&self, entry: &Entry) -> String {
        let prose = |text: &Text| self.prose(text, entry);
        let mut blocks = vec![format!("# {}", self.link(entry))];
        blocks.extend(entry.summary.as_deref().map(escape));
        blocks.push(self.facts(entry).join("\n"));
        blocks.extend(entry.deprecated.iter().filter_map(|why| why.reason.as_ref().map(prose)));
        let messages = entry.unquoted_messages().into_iter();
        let messages = messages.map(|message| fences::block(&without_rules(&message.text), "text"));
        let codes = entry.codes.iter().map(|code| escape(code));
        let steps =
            |steps: &[Step]| steps.iter().map(|step| self.step(step, entry, "###")).collect();
        let related = entry.related.iter().filter_map(|id| self.book.entry(id));
        let references = entry.references.iter().map(|reference| match &reference.title {
            Some(title) => format!("- {}: {}", escape(title), reference.url),
            None => format!("- {}", reference.url),
        });
        let sections: [(_, Vec<_>); 9] = [
            ("error", messages.chain(codes).collect()),
            ("symptoms", entry.symptoms.iter().map(prose).collect()),
            ("cause", entry.cause.iter().map(prose).collect()),
            ("how_to_confirm", steps(&entry.confirm)),
            ("what_works", steps(&entry.works)),
            ("what_fails", steps(&entry.doesnt_work)),
            ("details", Vec::from_iter((!entry.body.is_empty()).then(|| prose(&entry.body)))),
            ("related", related.map(|other| format!("- {}", self.link(other))).collect()),
            ("references", references.collect()),
        ];
        for (name, parts) in sections.into_iter().filter(|(_, parts)| !parts.is_empty()) {
            blocks.push(format!("## {}", self.say(name)));
            blocks.extend(parts);
        }
        paragraphs(&blocks) + "\n"
    }

    /// With the addresses that its links have from the top of the site.
    fn prose(&self, text: &Text, entry: &Entry) -> String {
        links::moved(text, |url, used| {
            let (path, suffix) = url.split_at(url.find(['?', '#']).unwrap_or(url.len()));
            let target = || self.links().resolve(&entry.source().path, path, used).ok();
            let page = match path {
                _ if is_web(url) || entry.is_elsewhere() => None,
                "" => Some(self.address(entry)),
                _ => target().and_then(|target| target.href(self.base)),
            };
            page.map_or_else(|| url.to_owned(), |page| page + suffix)
        })
    }

    fn links(&self) -> &Links<'a> {
        let lists = || Lists::new(self.book, &self.strings);
        self.links.get_or_init(|| Links::new(self.book, &lists(), &Files::new()))
    }

    fn facts(&self, entry: &Entry) -> Vec<String> {
        let products = &self.book.config.products;
        let severity = entry.severity.map(|level| self.say(&format!("severity_{}", level.name())));
        let named = [
            ("affects", products.describe(&entry.affects, &self.strings)),
            ("fixed_in", products.fixes(&entry.fixed_in).join("; ")),
            ("severity", severity.unwrap_or_default()),
            ("tags", Vec::from_iter(entry.tags.iter().map(|tag| &*tag.text)).join(", ")),
        ];
        let given = named.into_iter().filter(|(_, value)| !value.is_empty());
        let mut facts: Vec<_> = given
            .map(|(name, value)| format!("- {}: {}", self.say(name), escape(&value)))
            .collect();
        facts.extend(
            entry.documented_at.iter().map(|url| format!("- {}: {url}", self.say("in_docs"))),
        );
        facts.extend(entry.generic.then(|| format!("- {}", self.say("generic"))));
        if let Some(deprecated) = &entry.deprecated {
            let successor = deprecated.successor.iter().map(|name| {
                let link = self.book.entry(name).map_or(name.to_string(), |other| self.link(other));
                format!(" {} {link}", self.say("use_instead"))
            });
            facts.push(format!(
                "- {}{}",
                self.say("deprecated_notice"),
                String::from_iter(successor)
            ));
        }
        facts
    }

    fn step(&self, step: &Step, entry: &Entry, level: &str) -> String {
        let prose = |text: &Text| self.prose(text, entry);
        let products = &self.book.config.products;
        let when = step.when.as_ref().map(|when| products.describe_when(when, &self.strings));
        let labels = when.into_iter().chain(step.workaround.then(|| self.say("workaround")));
        let labels: String = labels.map(|label| format!(" ({})", escape(&label))).collect();
        let title = format!("{}{labels}", step.title.as_ref().map(prose).unwrap_or_default());
        let mut blocks = Vec::from_iter((!title.is_empty()).then(|| format!("{level} {title}")));
        blocks.extend(
            step.danger.iter().map(|text| format!("**{}:** {}", self.say("danger"), prose(text))),
        );
        blocks.extend(step.run.iter().map(|run| fences::block(run.trim_end(), &step.language())));
        blocks.extend(step.why.iter().map(prose));
        blocks.extend(step.evidence.iter().map(|run| {
            let name = if run.outcome == Verdict::Contradicted { "contradicted" } else { "ran" };
            let with = products.list(&run.with, &self.strings);
            let with = if with.is_empty() { with } else { format!(" ({with})") };
            escape(&(self.strings.say(name, &[("date", &run.date)]) + &with))
        }));
        blocks.extend(step.source.iter().map(|url| format!("{}: {url}", self.say("source"))));
        blocks.extend(step.then.iter().map(|next| self.step(next, entry, "####")));
        paragraphs(&blocks)
    }
}

/// Text for the middle of a line.
fn escape(text: &str) -> String {
    regex!(r"[\\`*\[\]<]|\b_|_\b").replace_all(text, r"\$0").into_owned()
}

fn paragraphs(blocks: &[String]) -> String {
    let written = blocks.iter().map(|block| block.trim_end()).filter(|block| !block.is_empty());
    written.collect::<Vec<_>>().join("\n\n")
}

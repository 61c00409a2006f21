//! Puts pages, linked files and static files together, and checks what only the whole can show.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::page_writer::{FragmentLink, Gathered};
use super::renderer::Rendered;
use crate::book::{Book, address};
use crate::encoding;
use crate::fault::{Fault, Level};
use crate::markdown::html;
use crate::site::files::{Files, Site};
use crate::site::spill_file::SpillFile;
use crate::text::nearest;

pub const SITEMAP: &str = "sitemap.xml";
/// A page with more anchors than this is not searched whole for the one that a bad link meant.
const SUGGESTED_FROM: usize = 500;

pub fn assemble(
    book: &Book,
    rendered: Vec<Rendered>,
    statics: Files,
    spill_file: &SpillFile,
    faults: &mut Vec<Fault>,
) -> Site {
    let mut site = Site::new();
    let mut all = Gathered::default();
    for Rendered { pages, gathered, .. } in rendered {
        site.extend(pages);
        all.faults.extend(gathered.faults);
        all.files.extend(gathered.files);
        all.fragments.extend(gathered.fragments);
    }
    faults.extend(without_repeats(all.faults));
    faults.extend(missing_fragments(&site, all.fragments));
    // The protocol forbids relative addresses.
    if let Some(base) = &book.config.base_url {
        site.insert(SITEMAP.into(), spill_file.keep(sitemap(book, base, &site)));
    }

    for (path, file) in all.files.into_iter().collect::<BTreeMap<_, _>>() {
        let name = crate::load::walk::from_root(&book.config.content, &path);
        match crate::source::read_bytes(&file, &name, crate::limits::FILE_BYTES) {
            Ok(_) if site.contains_key(&path) || path == "entries.json" => {
                faults.push(clash(&name, &path))
            }
            Ok(bytes) => {
                site.insert(path, spill_file.keep(bytes));
            }
            Err(fault) => faults.push(fault),
        }
    }
    for (path, bytes) in statics {
        if let Some(entry) = path.strip_suffix(".html").and_then(|id| book.entry(id)) {
            faults.push(clash(&format!("static/{path}"), &entry.source().path));
        }
        site.insert(path, spill_file.keep(bytes));
    }
    site
}

/// A template's fault recurs on every page, and an unknown language in every block.
fn without_repeats(mut faults: Vec<Fault>) -> Vec<Fault> {
    faults.sort();
    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for fault in faults {
        let is_first = match (fault.code, fault.level) {
            ("template", _) => seen.insert((fault.file.clone(), fault.message.clone())),
            (_, Level::Notice) => seen.insert((String::new(), fault.message.clone())),
            _ => true,
        };
        if is_first {
            kept.push(fault);
        }
    }
    kept
}

fn clash(file: &str, other: &str) -> Fault {
    Fault::in_file(
        Level::Error,
        "address",
        file,
        format!("this file would replace the page of `{other}`"),
    )
    .help("rename one of them")
}

fn missing_fragments(site: &Site, links: Vec<FragmentLink>) -> Vec<Fault> {
    let mut anchors: HashMap<String, BTreeSet<String>> = HashMap::new();
    let mut faults = Vec::new();
    for link in links {
        let Some(page) = site.get(&link.page) else { continue };
        let known = anchors
            .entry(link.page)
            .or_insert_with(|| anchors_of(&page.bytes().unwrap_or_default()));
        // `#q=…` is a search, not a place.
        if known.contains(&link.fragment) || link.fragment.starts_with("q=") {
            continue;
        }
        let candidates = known.iter().map(String::as_str).take(SUGGESTED_FROM);
        let help = "a heading's anchor is its text in lower case, with `-` for each space";
        faults.push(
            link.if_missing.suggest(nearest(&link.fragment.to_lowercase(), candidates), help),
        );
    }
    faults
}

fn anchors_of(page: &[u8]) -> BTreeSet<String> {
    let attributes = html::tags(&encoding::decode(page).text).flat_map(|(tag, _)| tag.attributes);
    attributes.filter(|(name, _)| name == "id" || name == "name").map(|(_, value)| value).collect()
}

/// Every page but the redirects.
fn sitemap(book: &Book, base: &str, site: &Site) -> String {
    let aliases = book
        .entries
        .iter()
        .flat_map(|entry| &entry.aliases)
        .map(|alias| address::alias_path(alias));
    let skipped: HashSet<_> = aliases.chain(["404.html".to_owned()]).collect();
    let base = html::escape(base);
    let urls = site.keys().filter(|path| !skipped.contains(*path));
    let urls: String = urls
        .map(|path| format!("<url><loc>{base}{}</loc></url>\n", address::url_of(path)))
        .collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n{urls}</urlset>\n"
    )
}

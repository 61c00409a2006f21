//! A [`Book`] into its pages, in memory.

mod compatibility;
mod entry;
mod grammars;
mod highlight;
pub mod links;
mod lists;
mod page;
mod pages;
mod prose;
pub mod raw_html;
pub mod scripts;
mod shell_colours;
pub mod theme;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::json;

pub use highlight::Highlighter;
pub use prose::heading_id;

use crate::book::{Book, address};
use crate::fault::{Fault, Level};
use crate::site::Site;
use crate::text::{nearest, regex};
use links::Links;
use lists::Lists;
use page::{FragmentLink, Gathered, Page};
use pages::{Rendered, Renderer};
use theme::Templates;

pub struct Pages {
    pub site: Site,
    /// Each entry's HTML as a result of a lookup, in the book's order.
    pub answers: Vec<String>,
}

/// `None` if the templates cannot be used.
pub fn pages(
    book: &Book,
    highlighter: &Highlighter,
    progress: &ProgressBar,
    faults: &mut Vec<Fault>,
) -> Option<Pages> {
    let statics = theme::static_files(book, faults);
    let mut templates = Templates::load(book, faults)?;
    let lists = Lists::new(book);
    let fixed = [
        "compatibility.html",
        "404.html",
        "entries.json",
        "sitemap.xml",
        "topics/index.html",
        "tags/index.html",
    ];
    let others = fixed.map(String::from).into_iter().chain(statics.keys().cloned());
    let tags = lists.tags.keys().map(|stem| lists::page_path(stem, 1));
    let links = Links::new(
        book,
        lists.topics.values().filter_map(|topic| topic.folder),
        others.chain(tags),
    );

    // The footer stands on pages at every depth, so its links start with a mark for the root.
    let mut footer = Page::new("/".into(), &book.config.source, &links, highlighter);
    let footer_html = book.config.theme.footer.as_ref().map(|text| footer.prose(text));
    templates.tera.global_context().insert("site", &site_view(book, &lists, &statics, footer_html));

    let renderer =
        Renderer { book, lists: &lists, links: &links, templates: &templates, highlighter };
    let entry = |entry| {
        progress.inc(1);
        renderer.entry(entry)
    };
    let mut rendered: Vec<_> = book.entries.par_iter().map(entry).collect();
    let answers = rendered.iter_mut().map(|entry| std::mem::take(&mut entry.answer)).collect();
    let all_lists: Vec<_> =
        lists.topics.values().chain(lists.tags.values()).chain([&lists.all]).collect();
    rendered.par_extend(all_lists.into_par_iter().map(|list| renderer.list(list)));
    rendered.extend([
        renderer.home(),
        renderer.others(),
        Rendered { gathered: footer.gathered, ..Rendered::default() },
    ]);

    Some(Pages { site: assemble(book, rendered, statics, faults), answers })
}

/// The first page of each topic and tag, where an alias could clash with one.
pub fn list_paths(book: &Book) -> impl Iterator<Item = String> {
    let needed =
        book.entries.iter().any(|entry| entry.aliases.iter().any(|alias| alias.contains('/')));
    let lists = needed.then(|| Lists::new(book));
    let stems =
        lists.into_iter().flat_map(|lists| lists.topics.into_keys().chain(lists.tags.into_keys()));
    stems
        .chain(["topics/index".to_owned(), "tags/index".to_owned()])
        .map(|stem| lists::page_path(&stem, 1))
}

fn site_view(
    book: &Book,
    lists: &Lists,
    statics: &Site,
    footer_html: Option<String>,
) -> serde_json::Value {
    let config = &book.config;
    let products = config.products.0.iter().map(|(key, product)| {
        json!({"key": key, "name": product.name, "versions": product.versions, "command": product.command})
    });
    let mut assets = xxhash_rust::xxh3::Xxh3::new();
    statics
        .iter()
        .filter(|(path, _)| path.ends_with(".js") || path.ends_with(".css"))
        .for_each(|(_, bytes)| assets.update(bytes));
    json!({
        "title": config.title,
        "description": config.description,
        "language": config.language,
        "extra": config.extra,
        "report_url": config.report_url,
        "stale_after_days": config.stale_after_days,
        "logo": config.theme.logo.as_ref().map(|logo| address::url_of(theme::logo_path(logo))),
        "footer_html": footer_html,
        "has_custom_css": statics.contains_key("custom.css"),
        "has_tags": !lists.tags.is_empty(),
        "has_versions": book.entries.iter().any(|entry| !entry.affects.is_empty()),
        "count": book.entries.len(),
        "products": products.collect::<Vec<_>>(),
        // In the address of each script and style, so that a browser never keeps yesterday's.
        "assets": format!("{:08x}", assets.digest() as u32),
    })
}

fn assemble(book: &Book, rendered: Vec<Rendered>, statics: Site, faults: &mut Vec<Fault>) -> Site {
    let (mut site, mut all) = (Site::new(), Gathered::default());
    for Rendered { pages, gathered, .. } in rendered {
        site.extend(pages.into_iter().map(|(path, html)| (path, html.into_bytes())));
        all.faults.extend(gathered.faults);
        all.files.extend(gathered.files);
        all.fragments.extend(gathered.fragments);
    }
    // A template's fault recurs on every page, and an unknown language in every block.
    all.faults.sort();
    let mut seen = BTreeSet::new();
    faults.extend(all.faults.into_iter().filter(|fault| match (fault.code, fault.level) {
        ("template", _) => seen.insert((fault.file.clone(), fault.message.clone())),
        (_, Level::Notice) => seen.insert((String::new(), fault.message.clone())),
        _ => true,
    }));
    faults.extend(missing_fragments(&site, all.fragments));
    site.insert("sitemap.xml".into(), sitemap(book, &site).into_bytes());

    for (path, file) in all.files.into_iter().collect::<BTreeMap<_, _>>() {
        let name = crate::load::walk::from_root(&book.config.content, &path);
        match crate::source::read_bytes(&file, &name, crate::limits::FILE_BYTES) {
            Ok(_) if site.contains_key(&path) || path == "entries.json" => {
                faults.push(clash(&name, &path))
            }
            Ok(bytes) => drop(site.insert(path, bytes)),
            Err(fault) => faults.push(fault),
        }
    }
    for (path, bytes) in statics {
        if let Some(entry) = path.strip_suffix(".html").and_then(|id| book.entry(id)) {
            faults.push(clash(&format!("static/{path}"), &entry.source().path));
        }
        site.insert(path, bytes);
    }
    site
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
    let mut ids: HashMap<String, BTreeSet<String>> = HashMap::new();
    let missing = |link: FragmentLink| {
        let html = String::from_utf8_lossy(site.get(&link.page)?);
        let ids = ids.entry(link.page).or_insert_with(|| {
            regex!(r#" (?:id|name)="([^"]+)""#)
                .captures_iter(&html)
                .map(|found| found[1].to_owned())
                .collect()
        });
        let nearest =
            || nearest(&link.fragment.to_lowercase(), ids.iter().map(String::as_str).take(500));
        (!ids.contains(&link.fragment) && !link.fragment.starts_with("q=")).then(|| {
            link.if_missing.suggest(
                nearest(),
                "a heading's anchor is its text in lower case, with `-` for each space",
            )
        })
    };
    links.into_iter().filter_map(missing).collect()
}

/// Every page but the redirects. Without `base_url` its addresses can only be relative.
fn sitemap(book: &Book, site: &Site) -> String {
    let aliases = book
        .entries
        .iter()
        .flat_map(|entry| &entry.aliases)
        .map(|alias| address::alias_path(alias));
    let skipped: BTreeSet<_> = aliases.chain(["404.html".to_owned()]).collect();
    let base = raw_html::escape(book.config.base_url.as_deref().unwrap_or_default());
    let urls = site.keys().filter(|path| !skipped.contains(*path));
    let urls: String = urls
        .map(|path| format!("<url><loc>{base}{}</loc></url>\n", address::url_of(path)))
        .collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n{urls}</urlset>\n"
    )
}

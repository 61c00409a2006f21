//! The books that a command asks, and the versions that the reader gives for them.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use indexmap::IndexMap;

use crate::book::Products;
use crate::book::version::{Version, Versions};
use crate::cli::arguments::Common;
use crate::cli::print::faults::{self, Purpose};
use crate::cli::print::{self, Format};
use crate::fault::{Fault, Level};
use crate::limits::SITE_SECONDS;
use crate::lookup::{self, Catalog, remote};
use crate::real_path::RealPath;
use crate::text::{one_line, printable};

const SITES: &str = "FIXBOOK_SITES";

/// As much as could be read. One book that fails does not keep the others from answering.
#[derive(Default)]
pub struct Books {
    pub catalogs: Vec<Catalog>,
    /// The errors in the book on this machine, and its folder.
    faults: Vec<Fault>,
    root: PathBuf,
    /// One for each book that is missing from `catalogs`.
    failures: Vec<anyhow::Error>,
    /// On the copies that stand in for sites, and on versions that are of no use.
    pub notes: Vec<String>,
}

/// What a command wants of its books.
#[derive(Clone, Copy)]
pub struct Wants {
    /// The wait for each site.
    pub seconds: u64,
    /// Whether it is an error that there is no book, or one with no entries.
    pub entries: bool,
}

impl Wants {
    pub const ANSWERS: Self = Self { seconds: SITE_SECONDS, entries: true };
}

impl Books {
    /// The `given` sites, or else the book here and those of `FIXBOOK_SITES`. Nothing is printed.
    pub fn gather(common: &Common, given: &[String], wants: Wants) -> Self {
        let mut books = Self::default();
        let listed = std::env::var(SITES).unwrap_or_default();
        let mut sites = Vec::from_iter(given.iter().map(String::as_str));
        if given.is_empty() {
            sites.extend(listed.split_whitespace());
            match common.find_root() {
                Ok(root) => books.add_local(root, wants),
                Err(_) if common.root.is_none() && !(wants.entries && sites.is_empty()) => {}
                Err(error) => books.failures.push(error),
            }
        }
        let mut sites =
            IndexMap::<_, _>::from_iter(sites.into_iter().map(|it| (it.trim_end_matches('/'), it)));
        // In a book's own checkout, its site would give each answer again.
        if let Some(local) = books.catalogs.first() {
            let own = local.head.base_url.as_deref().map(|url| url.trim_end_matches('/'));
            let is_output = |site: &str| {
                Path::new(site).real().is_ok_and(|it| it == books.root.join(&local.head.output))
            };
            sites.retain(|site, _| Some(*site) != own && !is_output(site));
        }
        let are_several = books.catalogs.len() + sites.len() > 1;
        for site in sites.into_values() {
            match remote::catalog(site, wants.seconds, &mut books.notes) {
                Ok(mut catalog) => {
                    catalog.label = are_several.then(|| remote::without_password(&printable(site)));
                    books.catalogs.push(catalog);
                }
                Err(error) => books.failures.push(error),
            }
        }
        books
    }

    fn add_local(&mut self, root: PathBuf, wants: Wants) {
        let catalog = lookup::open(root.clone(), &mut self.faults);
        self.faults.retain(|it| it.level == Level::Error && (wants.entries || it.code != "empty"));
        self.root = root;
        match catalog.filter(|catalog| catalog.head.entries > 0 || !wants.entries) {
            Some(catalog) => self.catalogs.push(catalog),
            None => self.failures.push(anyhow!("the book cannot be read")),
        }
    }

    /// Prints what went wrong, and fails if that leaves no book.
    pub fn reported(mut self) -> Result<Self> {
        faults::print(&self.faults, &self.root, Format::Text, Purpose::Aside)?;
        let last = self.failures.pop_if(|_| self.catalogs.is_empty());
        self.failures.iter().for_each(print::error);
        self.notes.drain(..).for_each(print::note);
        last.map_or(Ok(self), Err)
    }

    /// Fails in one line if what went wrong leaves no book. Nothing is printed.
    pub fn ensure_any(&self) -> Result<()> {
        match self.trouble() {
            Some(trouble) if self.catalogs.is_empty() => bail!(trouble),
            _ => Ok(()),
        }
    }

    /// If so, "no match" would be a claim about entries that could not be read.
    pub fn are_incomplete(&self) -> bool {
        !self.faults.is_empty() || !self.failures.is_empty()
    }

    /// The first thing that went wrong, in one line.
    pub fn trouble(&self) -> Option<String> {
        let located = faults::located(self.faults.clone(), &self.root, Format::Text);
        let fault = located.first().map(|it| format!("{}:{}: {}", it.file, it.line, it.message));
        let failure =
            || self.failures.first().map(|error| format!("{error:#}").replace('\n', ". "));
        fault.or_else(failure).map(|text| one_line(&text))
    }

    /// For each book, under its own keys.
    pub fn versions(&mut self, given: &[String]) -> Result<Vec<Versions>> {
        let products: Vec<_> = self.catalogs.iter().map(|catalog| &catalog.head.products).collect();
        let mut all = vec![Versions::new(); products.len()];
        for pair in given {
            let Some((product, version)) =
                pair.split_once('=').filter(|(_, version)| Version::is_well_typed(version))
            else {
                bail!("a version is given as PRODUCT=VERSION, like mytool=1.4.2, not `{pair}`");
            };
            let keys: Vec<_> =
                products.iter().map(|products| product_key(product, products)).collect();
            let is_known = keys.iter().any(Option::is_some);
            if !is_known {
                let known: Vec<_> = products
                    .iter()
                    .flat_map(|products| products.0.keys())
                    .map(String::as_str)
                    .collect();
                let known = if known.is_empty() { "none".into() } else { known.join(", ") };
                self.notes
                    .push(format!("This book has no product `{product}`. Its products: {known}."));
            }
            for (versions, key) in
                all.iter_mut().zip(keys).filter(|(_, key)| key.is_some() || !is_known)
            {
                versions.insert(
                    printable(key.unwrap_or(product)).into_owned(),
                    printable(version.trim()).into_owned(),
                );
            }
        }
        Ok(all)
    }
}

/// People type a product's key or its name, in any case.
fn product_key<'a>(typed: &str, products: &'a Products) -> Option<&'a str> {
    let keys = || products.0.keys().map(String::as_str);
    let is_meant = |key: &&str| {
        key.eq_ignore_ascii_case(typed) || products.name(key).eq_ignore_ascii_case(typed)
    };
    keys().find(|key| *key == typed).or_else(|| keys().find(is_meant))
}

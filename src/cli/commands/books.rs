//! The books that `lookup` and `triage` ask, and the versions that the reader gives for them.

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;

use crate::book::Products;
use crate::book::version::{Version, Versions};
use crate::cli::arguments::Common;
use crate::cli::print::faults::Purpose;
use crate::cli::print::{self, Format};
use crate::fault::{Fault, Level};
use crate::lookup::{self, Catalog, remote};
use crate::text::printable;

#[derive(Default)]
pub struct Books {
    pub catalogs: Vec<Catalog>,
    /// Some entries or sites could not be read, and that has been printed.
    pub are_incomplete: bool,
}

impl Books {
    /// As much of the book as can be read.
    pub fn local(common: &Common) -> Result<Self> {
        Self::local_minding(common, |_| true)
    }

    /// The same for a book that may have no entries yet.
    pub fn local_or_empty(common: &Common) -> Result<Self> {
        Self::local_minding(common, |fault| fault.code != "empty")
    }

    fn local_minding(common: &Common, matters: fn(&Fault) -> bool) -> Result<Self> {
        let root = common.find_root()?;
        let mut errors = Vec::new();
        let catalog = lookup::open(root.clone(), &mut errors);
        errors.retain(|fault| fault.level == Level::Error && matters(fault));
        print::faults::print(&errors, &root, Format::Text, Purpose::Aside)?;
        let catalog = catalog.context("the book cannot be read")?;
        Ok(Self { catalogs: vec![catalog], are_incomplete: !errors.is_empty() })
    }

    /// One site that is down does not keep the others from answering.
    pub fn published(sites: &[String]) -> Result<Self> {
        let mut books = Self::default();
        let distinct: IndexMap<_, _> =
            sites.iter().map(|site| (site.trim_end_matches('/'), site)).collect();
        for (number, site) in distinct.values().enumerate() {
            let mut notes = Vec::new();
            match remote::catalog(site, &mut notes) {
                Ok(mut catalog) => {
                    catalog.label =
                        (sites.len() > 1).then(|| remote::without_password(&printable(site)));
                    books.catalogs.push(catalog);
                }
                Err(error) if books.catalogs.is_empty() && number + 1 == distinct.len() => {
                    return Err(error);
                }
                Err(error) => {
                    print::error(&error);
                    books.are_incomplete = true;
                }
            }
            notes.into_iter().for_each(print::note);
        }
        Ok(books)
    }

    /// For each book, under its own keys.
    pub fn versions(&self, given: &[String]) -> Result<Vec<Versions>> {
        let products: Vec<_> = self.catalogs.iter().map(|catalog| &catalog.head.products).collect();
        let mut all = vec![Versions::new(); products.len()];
        for pair in given {
            let Some((product, version)) =
                pair.split_once('=').filter(|(_, version)| Version::is_well_typed(version))
            else {
                bail!("--with takes PRODUCT=VERSION, like mytool=1.4.2, not `{pair}`");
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
                print::note(format!(
                    "This book has no product `{product}`. Its products: {known}."
                ));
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

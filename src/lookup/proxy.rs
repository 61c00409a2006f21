//! Chooses a proxy from the environment as curl does: lower case first, and an empty value is none.

use anyhow::{Context, Result};
use reqwest::blocking::ClientBuilder;
use reqwest::{NoProxy, Proxy};

fn setting(name: &str) -> Option<String> {
    let names = [name.to_owned(), name.to_uppercase()];
    names.iter().filter_map(|name| std::env::var(name).ok()).find(|value| !value.is_empty())
}

/// With no such setting, the client takes the system's proxy on Windows and macOS.
pub fn apply(mut client: ClientBuilder) -> Result<ClientBuilder> {
    let exceptions = setting("no_proxy").unwrap_or_default();
    if exceptions.trim() == "*" {
        return Ok(client.no_proxy());
    }
    let kinds: [(_, fn(String) -> _); 3] =
        [("http_proxy", Proxy::http), ("https_proxy", Proxy::https), ("all_proxy", Proxy::all)];
    for (name, of_kind) in kinds {
        let Some(address) = setting(name) else { continue };
        // The error would repeat the address, which may hold a password.
        let proxy = of_kind(address)
            .ok()
            .with_context(|| format!("`{name}` is not the address of a proxy"))?;
        client = client.proxy(proxy.no_proxy(NoProxy::from_string(&exceptions)));
    }
    Ok(client)
}

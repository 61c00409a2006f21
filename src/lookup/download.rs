//! One request for a file, within the limits.

use std::io::Read;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use reqwest::blocking::{Client, Response};
use reqwest::header::{ETAG, IF_MODIFIED_SINCE, IF_NONE_MATCH, LAST_MODIFIED};
use reqwest::{Certificate, StatusCode, redirect};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::proxy;
use crate::limits::{SITE_BYTES, SITE_REDIRECTS};

/// A download, with what the server needs to say that it has not changed.
#[derive(Serialize, Deserialize)]
pub struct Download {
    etag: Option<String>,
    modified: Option<String>,
    pub body: ByteBuf,
}

/// The server is down or broke off, as against saying that it has no such file.
#[derive(Debug)]
pub struct Unreachable(anyhow::Error);

impl std::fmt::Display for Unreachable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:#}", self.0)
    }
}

impl std::error::Error for Unreachable {}

/// Object stores answer 403 for a file that they do not have.
#[derive(Debug)]
pub struct Missing(StatusCode);

impl std::fmt::Display for Missing {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            formatter,
            "the server answered {}; give the address of the site's home page",
            self.0
        )
    }
}

impl std::error::Error for Missing {}

/// `None` if the file is still the same as `kept`.
pub fn get(url: &str, seconds: u64, kept: Option<&Download>) -> Result<Option<Download>> {
    let given = std::env::var("FIXBOOK_TIMEOUT").ok().and_then(|text| text.parse::<u32>().ok());
    let seconds = given.map_or(seconds, u64::from);
    let mut request = client(url)?.get(url).timeout(Duration::from_secs(seconds));
    // A date is only exact to the second, so it is the second choice.
    match kept {
        Some(Download { etag: Some(etag), .. }) => request = request.header(IF_NONE_MATCH, etag),
        Some(Download { modified: Some(date), .. }) => {
            request = request.header(IF_MODIFIED_SINCE, date)
        }
        _ => {}
    }
    let response = request.send().map_err(|error| unreachable(error, seconds))?;
    let status = response.status();
    match status.as_u16() {
        304 if kept.is_some() => Ok(None),
        200 => read(response, seconds).map(Some),
        403 | 404 => bail!(Missing(status)),
        500.. => bail!(Unreachable(anyhow!("the server answered {status}"))),
        _ => bail!("the server answered {status}"),
    }
}

/// It trusts the system's authorities, and the public ones too, since a small container has none.
fn client(url: &str) -> Result<Client> {
    // This fails only if an earlier request has installed it.
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, and a site is public")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let public =
        webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().map(|root| Certificate::from_der(root));
    let builder = Client::builder()
        .tls_certs_merge(public.collect::<Result<Vec<_>, _>>()?)
        .redirect(redirect::Policy::limited(SITE_REDIRECTS))
        .referer(false)
        .https_only(url.starts_with("https:"))
        .user_agent(concat!("fixbook/", env!("CARGO_PKG_VERSION")));
    Ok(proxy::apply(builder)?.build()?)
}

fn read(response: Response, seconds: u64) -> Result<Download> {
    let header = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
    let etag = header(ETAG);
    let modified = header(LAST_MODIFIED);
    let too_large = || anyhow!("it is over the limit of {} MiB", SITE_BYTES >> 20);
    if response.content_length().is_some_and(|length| length > SITE_BYTES as u64) {
        return Err(too_large());
    }
    // The limit is on what comes out of decompression.
    let mut body = Vec::new();
    if let Err(error) = response.take(SITE_BYTES as u64 + 1).read_to_end(&mut body) {
        bail!(match error.downcast::<reqwest::Error>() {
            Ok(error) => unreachable(error, seconds),
            Err(error) => Unreachable(error.into()),
        });
    }
    if body.len() > SITE_BYTES {
        return Err(too_large());
    }
    Ok(Download { etag, modified, body: body.into() })
}

fn unreachable(error: reqwest::Error, seconds: u64) -> Unreachable {
    Unreachable(if error.is_timeout() {
        anyhow!(
            "the server did not answer within the limit of {seconds} seconds; FIXBOOK_TIMEOUT sets it"
        )
    } else if error.is_redirect() {
        anyhow!("it redirects more than the limit of {SITE_REDIRECTS} times, or away from https")
    } else {
        // The address may hold a password.
        anyhow!("{}", anyhow!(error.without_url()).root_cause())
    })
}

//! A tracker's export, as `gh` and the APIs of GitHub and GitLab write it, one issue at a time.

use std::fmt;
use std::io::{self, BufReader, Read};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::book::address::is_web;
use crate::encoding::TextReader;
use crate::text::{one_line, printable, regex};

const HOW_TO: &str = "Make an export with one of these:
  gh issue list --state all --limit 5000 --json number,title,body,url,comments > issues.json
  glab api --paginate projects/:id/issues > issues.json";

pub struct Issue {
    pub address: String,
    pub title: String,
    pub body: String,
    pub comments: Vec<Comment>,
    pub author: String,
    /// Only the project's members may see it.
    pub is_confidential: bool,
}

pub struct Comment {
    pub author: String,
    pub body: String,
    /// A bot wrote it, or a maintainer hid it.
    pub is_aside: bool,
}

/// Pages of an API may follow each other, and `jq` may have taken the issues out of their list.
pub fn read(input: impl Read, mut take: impl FnMut(Issue)) -> io::Result<()> {
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(TextReader::new(input)));
    loop {
        match Issues(&mut take).deserialize(&mut json) {
            Err(error) if error.is_io() => return Err(error.into()),
            Err(error) => {
                return Err(io::Error::other(format!(
                    "it is no export of issues: {error}\n{HOW_TO}"
                )));
            }
            Ok(()) if json.end().is_ok() => return Ok(()),
            Ok(()) => {}
        }
    }
}

/// An export may be far larger than any one issue, so its list is never held whole.
struct Issues<'a, Take>(&'a mut Take);

impl<Take: FnMut(Issue)> Issues<'_, Take> {
    fn add<E: de::Error>(&mut self, json: &Value) -> Result<(), E> {
        // GitHub's API lists them among the issues.
        if json.get("pull_request").is_none() {
            self.0(issue(json).map_err(|key| E::custom(format!("an item has no `{key}`")))?);
        }
        Ok(())
    }
}

impl<'de, Take: FnMut(Issue)> DeserializeSeed<'de> for Issues<'_, Take> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de, Take: FnMut(Issue)> Visitor<'de> for Issues<'_, Take> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of issues")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.add(&item)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, keys: A) -> Result<(), A::Error> {
        self.add(&Value::deserialize(de::value::MapAccessDeserializer::new(keys))?)
    }
}

/// Or the key that it lacks.
fn issue(json: &Value) -> Result<Issue, &'static str> {
    let first = |keys: &[&str]| keys.iter().find_map(|key| json.get(key));
    let title = json["title"].as_str().ok_or("title")?;
    let body = first(&["body", "description"]).ok_or("body")?;
    // In an API's answer, `url` is not the page's.
    let address = first(&["html_url", "web_url", "url"]).and_then(Value::as_str);
    Ok(Issue {
        address: one_line(&printable(address.filter(|url| is_web(url)).ok_or("url")?)),
        title: one_line(title),
        body: body.as_str().unwrap_or_default().to_owned(),
        comments: json["comments"].as_array().into_iter().flatten().map(comment).collect(),
        author: author(json).to_owned(),
        is_confidential: json["confidential"] == true,
    })
}

fn author(json: &Value) -> &str {
    let names = ["/author/login", "/author/username", "/user/login"];
    names.iter().find_map(|name| json.pointer(name)?.as_str()).unwrap_or_default()
}

fn comment(json: &Value) -> Comment {
    let (author, body) = (author(json), json["body"].as_str().unwrap_or_default());
    // `gh` gives an app's name without `[bot]`, and does not say that it is one.
    let is_bot = regex!(
        r"\[bot\]$|^app/|(?i:[-_](?:ro)?bot$|^bot[-_])|[a-z]Bot$|^(?:github-actions|stale|dependabot|renovate|dosubot|coderabbitai|sentry-io|linear)$"
    );
    let is_aside = is_bot.is_match(author)
        || json["author"]["is_bot"] == true
        || json["isMinimized"] == true
        || body.contains("<!-- fixbook -->");
    Comment { author: author.to_owned(), body: body.to_owned(), is_aside }
}

//! Every generator has its own names for boxes of advice. We have five.

const ALERTS: [(&str, &str); 5] = [
    (
        "NOTE",
        "note info information notice abstract summary tldr example quote seealso todo admonition \
         callout aside alert question faq help versionadded versionchanged versionremoved",
    ),
    ("TIP", "tip hint success check"),
    ("IMPORTANT", "important attention"),
    ("WARNING", "warning warn deprecated"),
    ("CAUTION", "caution danger error failure bug"),
];

/// Our name for the box that a generator calls `name`.
pub fn alert_of(name: &str) -> Option<&'static str> {
    let is_known = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    ALERTS.iter().find(|(_, names)| is_known(names)).map(|(alert, _)| *alert)
}

/// Whether a box's title adds nothing to the word that our own box shows.
pub fn is_plain_title(title: &str) -> bool {
    let word = title.trim().trim_end_matches(':');
    alert_of(word).is_some() && !["example", "deprecated", "bug"].contains(&&*word.to_lowercase())
}

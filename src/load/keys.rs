//! The keys of format 1.

pub const ENTRY: &[&str] = &[
    "title",
    "id",
    "aliases",
    "summary",
    "tags",
    "keywords",
    "errors",
    "codes",
    "symptoms",
    "cause",
    "confirm",
    "works",
    "doesnt_work",
    "affects",
    "fixed_in",
    "severity",
    "generic",
    "deprecated",
    "verified",
    "reproduce",
    "samples",
    "related",
    "references",
    "draft",
    "extra",
    "documented_at",
    "order",
];
/// A book may have used a word like one of these before they were keys, so that is no slip for them.
pub const ADDED: &[&str] = &["documented_at", "order", "strings"];
pub const MESSAGE: &[&str] = &["text", "with", "unless", "literal"];
pub const STEP: &[&str] = &[
    "title",
    "why",
    "run",
    "lang",
    "then",
    "when",
    "workaround",
    "danger",
    "verified",
    "source",
    "test",
    "fails_with",
];
pub const DEPRECATED: &[&str] = &["since", "reason", "use"];
pub const VERIFIED: &[&str] = &["date", "by", "with"];
pub const REPRODUCE: &[&str] = &["setup", "run", "needs", "values", "timeout"];
pub const SAMPLES: &[&str] = &["match", "reject"];
pub const REFERENCE: &[&str] = &["title", "url"];

pub const CONFIG: &[&str] = &[
    "format",
    "title",
    "description",
    "language",
    "base_url",
    "content",
    "output",
    "edit_url",
    "report_url",
    "stale_after_days",
    "max_entry_bytes",
    "products",
    "noise",
    "retired",
    "theme",
    "strings",
    "extra",
    "publish_extra",
];
pub const PRODUCT: &[&str] = &["name", "versions", "detect", "command", "sources", "languages"];
pub const THEME: &[&str] = &["logo", "logo_dark", "color", "footer"];

/// A key that can start a list item.
pub fn is_item_key(key: &str) -> bool {
    [MESSAGE, STEP, REFERENCE].iter().any(|keys| keys.contains(&key))
}

/// A key whose value is seldom free text, so that broken syntax after it is a slip.
pub fn is_structured(key: &str) -> bool {
    let structured = [
        "aliases",
        "tags",
        "keywords",
        "codes",
        "affects",
        "fixed_in",
        "deprecated",
        "verified",
        "reproduce",
        "samples",
        "related",
        "references",
        "extra",
        "needs",
        "match",
        "reject",
    ];
    structured.contains(&key)
}

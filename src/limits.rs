//! Every limit on input, in one place. `docs/limits.md` lists them for users.

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// The default for `max_entry_bytes`; also the size of a config or a template.
pub const SOURCE_BYTES: usize = 2 * MIB;
/// Linked files, static files and `verified.toml` are held in memory whole.
pub const FILE_BYTES: usize = 100 * MIB;
pub const FRONT_MATTER_DEPTH: usize = 32;
/// What the YAML aliases of one file may expand to, in values and in text.
pub const ALIAS_VALUES: usize = 10_000;
pub const ALIAS_BYTES: usize = 2 * MIB;
pub const MARKDOWN_DEPTH: usize = 100;
pub const LINKS_PER_PAGE: usize = 10_000;
pub const MESSAGES_PER_ENTRY: usize = 200;
pub const MESSAGE_BYTES: usize = 16 * KIB;
/// Each repeat of a word in a message multiplies the work for that word in a paste.
pub const WORD_REPEATS: usize = 32;
/// Leaves room for `.html` under the 255 bytes that file systems allow.
pub const NAME_BYTES: usize = 200;

pub const HIGHLIGHT_LINE_BYTES: usize = 2 * KIB;
pub const HIGHLIGHT_BLOCK_BYTES: usize = 32 * KIB;
/// Far above any honest block, so that a slow machine does not change the output.
pub const HIGHLIGHT_SECONDS: u64 = 3;

/// A longer line of a paste is read in pieces of this size.
pub const PASTE_LINE_BYTES: usize = 64 * KIB;

pub const NEW_INPUT_BYTES: usize = 10 * MIB;
/// A long page holds many entries, so it may be larger than one.
pub const IMPORT_BYTES: usize = 20 * MIB;

pub const SITE_BYTES: usize = 256 * MIB;
pub const SITE_SECONDS: u64 = 20;
pub const SITE_REDIRECTS: u32 = 5;

/// What common static hosts accept; past these the build only warns.
pub const HOST_FILES: usize = 20_000;
pub const HOST_FILE_BYTES: usize = 25 * MIB;
pub const HOST_TOTAL_BYTES: usize = 1_000_000_000;

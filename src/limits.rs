//! Every limit that a user can meet. A test holds `docs/limits.md` to this list.

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

// A book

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
/// Places in one passage that have the same words of a message, too few for a match.
pub const FAINT_PLACES: usize = 64;
/// Whether some version satisfies a range takes time with the square of this.
pub const RANGE_BOUNDS: usize = 16;
/// Each command that never ends is read to the end of this many lines.
pub const COMMAND_LINES: usize = 500;
/// Leaves room for `.html` under the 255 bytes that file systems allow.
pub const NAME_BYTES: usize = 200;
/// A fault's message may quote a whole value.
pub const FAULT_CHARACTERS: usize = 600;

// A program's sources

pub const LINKED_LINE_BYTES: usize = 1_000;
/// Tries to fit one format string to a line.
pub const LINK_STEPS: usize = 10_000;
/// In one language, by plural forms and contexts.
pub const LINE_TRANSLATIONS: usize = 8;

// A site

/// More gain little, and each takes address space, which shared machines limit.
pub const THREADS: usize = 16;
pub const HIGHLIGHT_LINE_BYTES: usize = 2 * KIB;
pub const HIGHLIGHT_BLOCK_BYTES: usize = 32 * KIB;
/// Far above any honest block, so that a slow machine does not change the output.
pub const HIGHLIGHT_SECONDS: u64 = 3;
/// An axis of the compatibility page that is taken from ranges keeps its newest versions.
pub const AXIS_VERSIONS: usize = 24;
pub const CELL_PROBLEMS: usize = 50;
/// What common static hosts accept; past these the build only warns.
pub const HOST_FILES: usize = 20_000;
pub const HOST_FILE_BYTES: usize = 25 * MIB;
pub const HOST_TOTAL_BYTES: usize = 1_000_000_000;
pub const PREVIEW_FAULTS: usize = 50;

// A lookup

/// A longer line of a paste is read in pieces of this size.
pub const PASTE_LINE_BYTES: usize = 64 * KIB;
/// More would keep a phone busy for too long.
pub const BROWSER_LOG_CHARACTERS: usize = 10 * MIB;
/// How far from a message its `with` and `unless` phrases are looked for.
pub const NEARBY_LINES: u64 = 50;
/// Of a body that stands in for `works`.
pub const ANSWER_BYTES: usize = 4 * KIB;
pub const VALUE_BYTES: usize = 200;
pub const QUOTED_LINES: usize = 40;
pub const RELATED_ENTRIES: usize = 10;
/// More whole cards that may be wrong would bury the one that is right.
pub const LIKELY_ENTRIES: usize = 3;
/// In the browser, each candidate is a download.
pub const WORDED_CANDIDATES: usize = 6;
pub const ALIGNED_CANDIDATES: usize = 4;
pub const UNEXPLAINED_ERRORS: usize = 3;
/// Of the excerpt of each.
pub const ERROR_LINES: usize = 10;
pub const ERROR_LINE_CHARACTERS: usize = 500;
/// Of a log with more distinct errors, the likelier half is kept.
pub const ERROR_CANDIDATES: usize = 2_000;
/// A longer input is a log, of which the ranker reads only failures.
pub const REPORT_LINES: u64 = 400;
pub const RANKED_LINES: usize = 60;
/// One line of up to this many words may have slips, and its last word may be unfinished.
pub const TYPED_WORDS: usize = 12;
pub const QUERY_WORDS: usize = 200;
/// How many terms one word stands for, by its stem, as a prefix or as a typo.
pub const WORD_FORMS: usize = 24;
pub const TERM_CHARACTERS: usize = 100;
/// In a larger book each word costs the browser a download, and the terminal must answer alike.
pub const SMALL_BOOK_ENTRIES: usize = 250;
pub const LARGE_BOOK_WORDS: usize = 9;
pub const BROWSER_PARTS_PER_WORD: usize = 4;
/// What GitHub's runner accepts.
pub const ANNOTATION_BYTES: usize = 4 * KIB;
pub const SUMMARY_BYTES: usize = 1024 * KIB;
/// What GitHub accepts on an issue.
pub const COMMENT_CHARACTERS: usize = 65_536;
pub const CACHED_BOOKS: usize = 16;
pub const SITE_BYTES: usize = 256 * MIB;
pub const SITE_SECONDS: u64 = 20;
pub const SITE_REDIRECTS: usize = 5;

// `run` and `mcp`

/// A command's output is held up to here, and looked up only if it fails. More is read as it comes.
pub const HELD_OUTPUT_BYTES: usize = 8 * MIB;
/// Someone is waiting for their prompt.
pub const BRIEF_SITE_SECONDS: u64 = 3;
pub const MCP_TEXT_BYTES: usize = 4 * MIB;
/// An assistant pays for each word that it reads.
pub const MCP_CARDS: usize = 3;
pub const MCP_LOGS: usize = 10;

// Archives of logs

/// An archive may expand to this, and to so many times its own size more.
pub const EXPANDED_BYTES: usize = 1024 * MIB;
pub const EXPANSION: usize = 100;
pub const ARCHIVE_MEMBERS: usize = 100_000;
/// A `.tar.gz` counts as two.
pub const ARCHIVE_DEPTH: usize = 6;
/// A zip is read from its end, so one inside another archive, or on stdin, is held in memory.
pub const INNER_ZIP_BYTES: usize = 256 * MIB;

// `new`, `import` and `verify`

pub const NEW_INPUT_BYTES: usize = 10 * MIB;
pub const NEW_MESSAGE_BYTES: usize = 8_000;
pub const CITED_ISSUES: usize = 20;
pub const NEW_LINE_BYTES: usize = 2_000;
/// An id that is made from a title should be short enough to type.
pub const ID_CHARACTERS: usize = 60;
/// A long page holds many entries, so it may be larger than one.
pub const IMPORT_BYTES: usize = 20 * MIB;
pub const HTML_DEPTH: usize = 1_000;
/// The default for `reproduce.timeout`.
pub const TEST_SECONDS: u64 = 60;
/// Some programs now and then lose their own message, so an inconclusive test is tried again.
pub const TEST_ATTEMPTS: u32 = 3;
pub const TEST_SHOWN_LINES: usize = 12;
pub const VERSION_SECONDS: u64 = 20;

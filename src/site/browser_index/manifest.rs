//! The index's entry file: where its parts are, and the words and numbers that both engines use.

use serde::Serialize;

use super::anchors::{AnchorLayout, Filter};
use crate::book::Products;
use crate::diagnose::weights::{WEIGHTS, Weights};
use crate::fulltext::query::{FORMS, Forms};
use crate::fulltext::stemmer::ENDINGS;
use crate::limits;
use crate::matcher::rules::{NUMBERS, Numbers};
use crate::output::table::{self, Row};
use crate::output::usage;
use crate::output::versions::DetectRule;
use crate::output::vocabulary;
use crate::output::{SIZES, Sizes};
use crate::rank::model::{MODEL, Model};

/// Raised with any change of the parts' shape, together with `FORMAT` in `web/engine/parts.js`.
const FORMAT: u32 = 12;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    pub folder: String,
    pub one_file: bool,
    /// The stems of its terms are roots, which the browser can make of any word.
    pub has_roots: bool,
    pub entries: usize,
    pub entries_per_part: usize,
    pub anchors: AnchorLayout,
    /// For each language that messages are translated into.
    pub cues: Vec<Filter>,
}

#[derive(Serialize)]
pub struct Manifest {
    format: u32,
    #[serde(flatten)]
    layout: Layout,
    detect: Vec<DetectRule>,
    vocabulary: Vocabulary,
    table: Vec<Row>,
    numbers: Numbers,
    sizes: Sizes,
    weights: Weights,
    forms: Forms,
    model: &'static Model,
    limits: Limits,
}

#[derive(Serialize)]
struct Vocabulary {
    filler: &'static str,
    levels: &'static str,
    asking: &'static str,
    suffixes: String,
    negations: &'static str,
    opposites: &'static str,
    inflections: &'static str,
    common: String,
    calendar: &'static str,
    endings: &'static str,
    counted: &'static str,
    prepositions: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Limits {
    log_characters: usize,
    line_characters: usize,
    report_lines: u64,
    ranked_lines: usize,
    typed_words: usize,
    query_words: usize,
    related_entries: usize,
    likely_entries: usize,
    worded_candidates: usize,
    aligned_candidates: usize,
    small_book_entries: usize,
    large_book_words: usize,
    parts_per_word: usize,
    term_characters: usize,
    word_repeats: usize,
    faint_places: usize,
    nearby_lines: u64,
    value_bytes: usize,
    quoted_lines: usize,
    unexplained_errors: usize,
    error_lines: usize,
    error_line_characters: usize,
    error_candidates: usize,
}

impl Manifest {
    pub fn new(layout: Layout, products: &Products) -> Self {
        let vocabulary = Vocabulary {
            filler: vocabulary::FILLER,
            levels: vocabulary::LEVELS,
            asking: vocabulary::ASKING,
            suffixes: ENDINGS.map(|group| group.join(" ")).join(","),
            negations: vocabulary::NEGATIONS,
            opposites: vocabulary::OPPOSITES,
            inflections: vocabulary::INFLECTIONS,
            common: usage::common_words().join(" "),
            calendar: vocabulary::CALENDAR,
            endings: vocabulary::ENDINGS,
            counted: vocabulary::COUNTED,
            prepositions: vocabulary::PREPOSITIONS,
        };
        let limits = Limits {
            log_characters: limits::BROWSER_LOG_CHARACTERS,
            line_characters: limits::PASTE_LINE_BYTES,
            report_lines: limits::REPORT_LINES,
            ranked_lines: limits::RANKED_LINES,
            typed_words: limits::TYPED_WORDS,
            query_words: limits::QUERY_WORDS,
            related_entries: limits::RELATED_ENTRIES,
            likely_entries: limits::LIKELY_ENTRIES,
            worded_candidates: limits::WORDED_CANDIDATES,
            aligned_candidates: limits::ALIGNED_CANDIDATES,
            small_book_entries: limits::SMALL_BOOK_ENTRIES,
            large_book_words: limits::LARGE_BOOK_WORDS,
            parts_per_word: limits::BROWSER_PARTS_PER_WORD,
            term_characters: limits::TERM_CHARACTERS,
            word_repeats: limits::WORD_REPEATS,
            faint_places: limits::FAINT_PLACES,
            nearby_lines: limits::NEARBY_LINES,
            value_bytes: limits::VALUE_BYTES,
            quoted_lines: limits::QUOTED_LINES,
            unexplained_errors: limits::UNEXPLAINED_ERRORS,
            error_lines: limits::ERROR_LINES,
            error_line_characters: limits::ERROR_LINE_CHARACTERS,
            error_candidates: limits::ERROR_CANDIDATES,
        };
        let detect = products.detect_rules();
        Self {
            format: FORMAT,
            layout,
            detect,
            vocabulary,
            table: table::rows(),
            numbers: NUMBERS,
            sizes: SIZES,
            weights: WEIGHTS,
            forms: FORMS,
            model: &MODEL,
            limits,
        }
    }
}

//! The tantivy index, in memory. One thread and one segment keep document numbers equal to the
//! documents' positions, and the output the same from run to run.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::vec::IntoIter;

use anyhow::Result;
use tantivy::directory::{Directory, RamDirectory};
use tantivy::fieldnorm::FieldNormReader;
use tantivy::postings::TermInfo;
use tantivy::query::Bm25Weight;
use tantivy::schema::{Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::termdict::{TermDictionary, TermStreamer};
use tantivy::tokenizer::{Token, TokenStream, Tokenizer, TokenizerManager};
use tantivy::{
    Index, IndexSettings, InvertedIndexReader, ReloadPolicy, Searcher, SegmentReader,
    TantivyDocument,
};
use tantivy_fst::Automaton;

use super::Document;
use super::slips::Slips;
use super::words::{Term, fold, terms};

const FIELDS: [&str; 3] = ["title", "keys", "text"];
/// How much a word counts in each field.
const BOOSTS: [f32; 3] = [3.0, 2.0, 1.0];
/// Impacts are whole multiples of this, which is finer than ranking needs and short to download.
const IMPACT_STEP: f32 = 0.04;
const TOKENIZER: &str = "words";
const WRITER_BYTES: usize = 100_000_000;

/// An index's files by name, as the lookup cache keeps them.
pub type IndexFiles = Vec<(String, serde_bytes::ByteBuf)>;

pub struct Impact {
    pub document: u32,
    pub steps: u32,
}

/// Where a term's postings are, in each field that has it.
#[derive(Default)]
pub struct Places([Option<TermInfo>; FIELDS.len()]);

pub struct TextIndex {
    searcher: Searcher,
    /// Empty if there are no documents.
    fields: Vec<FieldIndex>,
    directory: RamDirectory,
}

struct FieldIndex {
    inverted: Arc<InvertedIndexReader>,
    lengths: FieldNormReader,
    weight: Bm25Weight,
}

impl FieldIndex {
    fn open(segment: &SegmentReader, field: Field, boost: f32) -> Result<Self> {
        let inverted = segment.inverted_index(field)?;
        let lengths = segment.get_fieldnorms_reader(field)?;
        // Counting the documents that lack the field would punish a rare one.
        let having = (0..segment.max_doc()).filter(|&at| lengths.fieldnorm_id(at) > 0).count();
        let average = inverted.total_num_tokens().max(1) as f32 / having.max(1) as f32;
        let weight = Bm25Weight::for_one_term_without_explain(1, 1, average).boost_by(boost);
        Ok(Self { inverted, lengths, weight })
    }

    /// Adds each document that has the term here, with its score.
    fn add_scores(&self, place: &TermInfo, scores: &mut Vec<(u32, f32)>) -> Result<()> {
        let mut block =
            self.inverted.read_block_postings_from_terminfo(place, IndexRecordOption::WithFreqs)?;
        while !block.docs().is_empty() {
            scores.extend(block.docs().iter().zip(block.freqs()).map(|(&document, &times)| {
                (document, self.weight.score(self.lengths.fieldnorm_id(document), times))
            }));
            block.advance();
        }
        Ok(())
    }
}

fn fields() -> impl Iterator<Item = Field> {
    (0..FIELDS.len() as u32).map(Field::from_field_id)
}

impl TextIndex {
    pub fn build(documents: &[Document]) -> Result<Self> {
        let indexing = TextFieldIndexing::default()
            .set_tokenizer(TOKENIZER)
            .set_index_option(IndexRecordOption::WithFreqs);
        let mut schema = Schema::builder();
        for name in FIELDS {
            schema.add_text_field(
                name,
                TextOptions::default().set_indexing_options(indexing.clone()),
            );
        }
        let tokenizers = TokenizerManager::new();
        tokenizers.register(TOKENIZER, Words);
        let directory = RamDirectory::create();
        // No text is stored, and a thread for that may be more than the system allows.
        let settings =
            IndexSettings { docstore_compress_dedicated_thread: false, ..IndexSettings::default() };
        let builder =
            Index::builder().schema(schema.build()).settings(settings).tokenizers(tokenizers);
        let mut writer = builder.single_segment_index_writer(directory.clone(), WRITER_BYTES)?;
        for texts in documents {
            let mut document = TantivyDocument::new();
            fields().zip(texts).for_each(|(field, text)| document.add_text(field, text));
            writer.add_document(document)?;
        }
        writer.finalize()?;
        Self::open(directory)
    }

    pub fn from_files(files: &IndexFiles) -> Result<Self> {
        let directory = RamDirectory::create();
        for (name, bytes) in files {
            directory.atomic_write(Path::new(name), bytes)?;
        }
        Self::open(directory)
    }

    fn open(directory: RamDirectory) -> Result<Self> {
        let reader = Index::open(directory.clone())?
            .reader_builder()
            .reload_policy(ReloadPolicy::Manual)
            .try_into()?;
        let searcher = reader.searcher();
        let open = |segment| {
            fields().zip(BOOSTS).map(move |(field, boost)| FieldIndex::open(segment, field, boost))
        };
        let fields = searcher.segment_readers().iter().flat_map(open).collect::<Result<_>>()?;
        Ok(Self { searcher, fields, directory })
    }

    pub fn documents(&self) -> u64 {
        self.searcher.num_docs()
    }

    /// What a term adds to each document that has it: BM25 in each field, weighted and summed.
    /// Rarity is left to the query, which takes it over all fields, or `the` would be rare in titles.
    pub fn impacts(&self, places: &Places) -> Result<Vec<Impact>> {
        let mut scores = Vec::new();
        for (field, place) in self.fields.iter().zip(&places.0) {
            if let Some(place) = place {
                field.add_scores(place, &mut scores)?;
            }
        }
        scores.sort_by_key(|(document, _)| *document);
        let impact = |same: &[(u32, f32)]| {
            let sum: f32 = same.iter().map(|(_, score)| score).sum();
            Impact { document: same[0].0, steps: (sum / IMPACT_STEP).ceil() as u32 }
        };
        Ok(scores.chunk_by(|a, b| a.0 == b.0).map(impact).collect())
    }

    pub fn terms_from(&self, prefix: &str) -> Result<BTreeMap<String, Places>> {
        // No text has this byte, so every term that starts with the prefix sorts before it.
        let end = [prefix.as_bytes(), &[u8::MAX]].concat();
        self.gather(|terms| terms.range().ge(prefix).lt(&end).into_stream())
    }

    /// Those with one letter more, less, changed, or swapped with the next.
    pub fn terms_near(&self, word: &str) -> Result<BTreeMap<String, Places>> {
        let slips = Slips::of(word);
        self.gather(|terms| terms.search(&slips).into_stream())
    }

    fn gather<'a, A: Automaton<State: Clone>>(
        &'a self,
        search: impl Fn(&'a TermDictionary) -> io::Result<TermStreamer<'a, A>>,
    ) -> Result<BTreeMap<String, Places>> {
        let mut found: BTreeMap<_, Places> = BTreeMap::new();
        for (at, field) in self.fields.iter().enumerate() {
            let mut stream = search(field.inverted.terms())?;
            while let Some((term, place)) = stream.next() {
                found.entry(str::from_utf8(term)?.to_owned()).or_default().0[at] =
                    Some(place.clone());
            }
        }
        Ok(found)
    }

    pub fn files(&self) -> Result<IndexFiles> {
        let names = self.searcher.index().directory().list_managed_files();
        let read = |name: &Path| {
            Ok((name.to_string_lossy().into_owned(), self.directory.atomic_read(name)?.into()))
        };
        names.iter().map(|name| read(name)).collect()
    }
}

#[derive(Clone)]
struct Words;

struct WordStream<'a> {
    text: &'a str,
    terms: IntoIter<Term>,
    token: Token,
}

impl Tokenizer for Words {
    type TokenStream<'a> = WordStream<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> WordStream<'a> {
        WordStream { text, terms: terms(text).into_iter(), token: Token::default() }
    }
}

impl TokenStream for WordStream<'_> {
    fn advance(&mut self) -> bool {
        let Some(term) = self.terms.next() else { return false };
        fold(&self.text[term], &mut self.token.text);
        self.token.position = self.token.position.wrapping_add(1);
        true
    }

    fn token(&self) -> &Token {
        &self.token
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.token
    }
}

//! The part of a keyword index that is on disk. Tantivy keeps and merges its postings; a writer lasts for one commit.

use std::path::Path;
use std::sync::Arc;

use lingshu_core::Id;
use tantivy::directory::MmapDirectory;
use tantivy::indexer::{IndexWriterOptions, LogMergePolicy};
use tantivy::schema::{FAST, Field, INDEXED, IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::{InvertedIndexReader, Result, SegmentReader, TantivyDocument, TantivyError, Term};

const ID: Field = Field::from_field_id(0);
const TERMS: Field = Field::from_field_id(1);
const WRITER_MEMORY: usize = 64 << 20;

/// Its passages are numbered from 0.
pub struct Segment {
    postings: Arc<InvertedIndexReader>,
    pub ids: Vec<Id>,
    /// In terms.
    pub lengths: Vec<f32>,
    /// False for those that are deleted on disk.
    pub is_stored: Vec<bool>,
    /// False also for those that the next write will delete.
    pub is_live: Vec<bool>,
}

fn schema() -> Schema {
    let mut schema = Schema::builder();
    schema.add_i64_field("id", INDEXED | FAST);
    let indexing = TextFieldIndexing::default().set_tokenizer("whitespace");
    let indexing = indexing.set_index_option(IndexRecordOption::WithFreqs);
    // An index with another name here is rebuilt.
    schema.add_text_field("terms_2", TextOptions::default().set_indexing_options(indexing));
    schema.build()
}

/// Fails unless the folder holds an undamaged index of today's kind.
pub fn read(folder: &Path) -> Result<Vec<Segment>> {
    let index = tantivy::Index::open_in_dir(folder)?;
    if index.schema() != schema() || !index.validate_checksum()?.is_empty() {
        return Err(TantivyError::InternalError("the index is damaged or old".to_owned()));
    }
    segments(&index)
}

/// Gives all of the index as it then is.
pub fn write(folder: &Path, added: Vec<(Id, Arc<str>)>, removed: Vec<Id>) -> Result<Vec<Segment>> {
    std::fs::create_dir_all(folder)?;
    let index = tantivy::Index::open_or_create(MmapDirectory::open(folder)?, schema())?;
    let options = IndexWriterOptions::builder().memory_budget_per_thread(WRITER_MEMORY).num_merge_threads(1);
    let mut writer = index.writer_with_options::<TantivyDocument>(options.build())?;
    let mut merging = LogMergePolicy::default();
    merging.set_min_layer_size(2000);
    merging.set_del_docs_ratio_before_merge(0.2);
    writer.set_merge_policy(Box::new(merging));
    for id in removed {
        writer.delete_term(Term::from_field_i64(ID, id.0));
    }
    for (id, terms) in added {
        let mut document = TantivyDocument::new();
        document.add_i64(ID, id.0);
        document.add_text(TERMS, &*terms);
        writer.add_document(document)?;
    }
    writer.commit()?;
    writer.wait_merging_threads()?;
    segments(&index)
}

fn segments(index: &tantivy::Index) -> Result<Vec<Segment>> {
    index.searchable_segments()?.iter().map(|segment| Segment::new(&SegmentReader::open(segment)?)).collect()
}

impl Segment {
    fn new(reader: &SegmentReader) -> Result<Segment> {
        let (ids, lengths) = (reader.fast_fields().i64("id")?, reader.get_fieldnorms_reader(TERMS)?);
        let all = || 0..reader.max_doc();
        let is_stored = Vec::from_iter(all().map(|number| !reader.is_deleted(number)));
        Ok(Segment {
            postings: reader.inverted_index(TERMS)?,
            ids: all().map(|number| Id(ids.first(number).unwrap_or_default())).collect(),
            lengths: all().map(|number| lengths.fieldnorm(number) as f32).collect(),
            is_live: is_stored.clone(),
            is_stored,
        })
    }

    pub fn keep(&mut self, mut is_kept: impl FnMut(&Id) -> bool) {
        self.ids.iter().zip(&mut self.is_live).for_each(|(id, is_live)| *is_live = *is_live && is_kept(id));
    }

    /// Those that the next write has to delete.
    pub fn dead(&self) -> impl Iterator<Item = Id> {
        (0..self.ids.len()).filter(|&at| self.is_stored[at] && !self.is_live[at]).map(|at| self.ids[at])
    }

    pub fn total_length(&self) -> f64 {
        self.postings.total_num_tokens() as f64
    }

    pub fn passages_with(&self, term: &str) -> Result<u32> {
        Ok(self.postings.doc_freq(&Term::from_field_text(TERMS, term))?)
    }

    /// Visits each passage that has the term, with how often.
    pub fn each_with(&self, term: &str, mut visit: impl FnMut(usize, u32)) -> Result<()> {
        let term = Term::from_field_text(TERMS, term);
        let Some(mut block) = self.postings.read_block_postings(&term, IndexRecordOption::WithFreqs)? else {
            return Ok(());
        };
        while !block.docs().is_empty() {
            block.docs().iter().zip(block.freqs()).for_each(|(number, times)| visit(*number as usize, *times));
            block.advance();
        }
        Ok(())
    }
}

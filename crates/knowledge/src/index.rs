//! One corpus's index. New passages stay in memory until there are enough to be sealed on disk, so a small corpus has
//! no files, and adding to a large one rewrites little.

use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;
use std::path::PathBuf;
use std::sync::Arc;

use lingshu_core::Id;
use parking_lot::RwLock;

use crate::sealed::{self, Segment};
use crate::terms::terms;
use crate::{Error, Vector};

const MOST_UNSEALED: usize = 1000;

/// Any number of searches may go on at once, but only one change.
pub struct Index {
    folder: PathBuf,
    pub(crate) contents: RwLock<Contents>,
}

#[derive(Default)]
pub(crate) struct Contents {
    /// All of them, sealed or not.
    pub passages: BTreeMap<Id, Option<Vector>>,
    pub segments: Vec<Segment>,
    pub unsealed: BTreeMap<Id, Unsealed>,
    /// Whose vectors these are.
    model: Option<String>,
    /// How many vectors there are of each length.
    dimensions: BTreeMap<usize, usize>,
}

pub(crate) struct Unsealed {
    terms: Arc<str>,
    /// Of each of its terms, sorted.
    pub hashes: Box<[u64]>,
}

pub(crate) fn hash(term: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(term)
}

impl Unsealed {
    fn new(text: &str) -> Unsealed {
        let terms = terms(text);
        let mut hashes = Box::from_iter(terms.split_ascii_whitespace().map(hash));
        hashes.sort_unstable();
        Unsealed { terms: terms.into(), hashes }
    }

    pub fn times(&self, hash: u64) -> u32 {
        let from = &self.hashes[self.hashes.partition_point(|other| *other < hash)..];
        from.iter().take_while(|other| **other == hash).count() as u32
    }
}

impl Contents {
    fn add_vectors(&mut self, vectors: Vec<(Id, Vector)>) {
        for (id, vector) in vectors {
            if let Some(place @ None) = self.passages.get_mut(&id) {
                *self.dimensions.entry(vector.dimensions()).or_default() += 1;
                *place = Some(vector);
            }
        }
    }

    fn dead(&self) -> impl Iterator<Item = Id> {
        self.segments.iter().flat_map(Segment::dead)
    }
}

impl Index {
    /// Uses whatever `folder` holds of these passages, and gives those that have to be added.
    pub fn open(folder: PathBuf, ids: Vec<Id>) -> (Index, Vec<Id>) {
        let mut missing = HashSet::<Id>::from_iter(ids.iter().copied());
        // Damage can make a reader panic.
        let read = folder.exists().then(|| std::panic::catch_unwind(|| sealed::read(&folder).ok()).ok().flatten());
        let mut segments = read.flatten().unwrap_or_default();
        segments.iter_mut().for_each(|segment| segment.keep(|id| missing.remove(id)));
        let (missing, found): (Vec<Id>, Vec<Id>) = ids.into_iter().partition(|id| missing.contains(id));
        let passages = BTreeMap::from_iter(found.into_iter().map(|id| (id, None)));
        if passages.is_empty() {
            segments.clear();
            let _ = std::fs::remove_dir_all(&folder);
        }
        (Index { folder, contents: RwLock::new(Contents { passages, segments, ..Contents::default() }) }, missing)
    }

    pub fn is_empty(&self) -> bool {
        self.contents.read().passages.is_empty()
    }

    /// Roughly what it keeps in memory.
    pub fn bytes(&self) -> usize {
        let contents = self.contents.read();
        let unsealed = contents.unsealed.values().map(|passage| passage.terms.len() + 8 * passage.hashes.len());
        let vectors = contents.dimensions.iter().map(|(dimensions, count)| dimensions * count);
        unsealed.chain(vectors).sum::<usize>() + 80 * contents.passages.len()
    }

    /// A passage's text never changes, so each one that is added has a new id.
    pub fn change(&self, added: &[(Id, String)], mut removed: Vec<Id>) {
        let added = Vec::from_iter(added.iter().map(|(id, text)| (*id, Unsealed::new(text))));
        removed.sort_unstable();
        let mut contents = self.contents.write();
        contents.passages.extend(added.iter().map(|(id, _)| (*id, None)));
        contents.unsealed.extend(added);
        let mut were_sealed = false;
        for id in &removed {
            if let Some(Some(vector)) = contents.passages.remove(id) {
                *contents.dimensions.entry(vector.dimensions()).or_default() -= 1;
            }
            were_sealed |= contents.unsealed.remove(id).is_none();
        }
        if were_sealed {
            contents.segments.iter_mut().for_each(|segment| segment.keep(|id| removed.binary_search(id).is_err()));
        }
    }

    pub fn wants_sealing(&self) -> bool {
        let contents = self.contents.read();
        contents.unsealed.len() + contents.dead().count() >= MOST_UNSEALED
    }

    /// Searches go on meanwhile. After a failure the folder is gone, and the index has to be opened anew.
    pub fn seal(&self) -> Result<(), Error> {
        let contents = self.contents.read();
        let added = contents.unsealed.iter().map(|(id, passage)| (*id, passage.terms.clone())).collect();
        let (removed, expected) = (contents.dead().collect(), contents.passages.len());
        drop(contents);
        let written = sealed::write(&self.folder, added, removed).and_then(|segments| {
            let count = segments.iter().flat_map(|segment| &segment.is_live).filter(|is_live| **is_live).count();
            let lost = || Error::InternalError("its files were changed by another program".to_owned());
            Some(segments).filter(|_| count == expected).ok_or_else(lost)
        });
        let segments = written.inspect_err(|_| drop(std::fs::remove_dir_all(&self.folder)))?;
        let mut contents = self.contents.write();
        let _old = (std::mem::replace(&mut contents.segments, segments), std::mem::take(&mut contents.unsealed));
        drop(contents);
        Ok(())
    }

    pub fn has_model(&self, model: &str) -> bool {
        self.contents.read().model.as_deref() == Some(model)
    }

    /// Of its vectors. There are several only if the model has changed under its name.
    pub fn dimensions(&self) -> Vec<usize> {
        self.contents.read().dimensions.iter().filter(|(_, count)| **count > 0).map(|(length, _)| *length).collect()
    }

    /// In place of all the vectors that it had.
    pub fn set_model(&self, model: &str, vectors: Vec<(Id, Vector)>) {
        let mut contents = self.contents.write();
        contents.passages.values_mut().for_each(|vector| *vector = None);
        contents.dimensions.clear();
        contents.add_vectors(vectors);
        contents.model = Some(model.to_owned());
    }

    /// They are ignored unless they are of its model and its passages.
    pub fn add_vectors(&self, model: &str, vectors: Vec<(Id, Vector)>) {
        if self.has_model(model) {
            self.contents.write().add_vectors(vectors);
        }
    }
}

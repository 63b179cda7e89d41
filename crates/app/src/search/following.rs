//! Embedding in the background. A space with an embedder has one follower, which takes its corpora in turn. During
//! an outage only the follower asks the model, so no search waits for it.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use lingshu_core::{Id, IncidentKind};
use lingshu_engine::Incident;
use lingshu_knowledge::Vector;
use lingshu_store::Changes;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::embedder::{Embedder, QUERY_PATIENCE, Refusal, late};
use super::indexes::stored;
use super::{Corpus, SearchSettings, work};
use crate::App;

type Result<T, E = crate::Error> = std::result::Result<T, E>;

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// Batches are sized to take about so long, since a query may have to wait behind one.
const BATCH_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Followers(Mutex<HashMap<Id, Arc<Follower>>>);

#[derive(Default)]
pub struct Follower {
    standing: Mutex<Standing>,
    more_to_do: Notify,
    worth_retrying: Notify,
}

#[derive(Default)]
struct Standing {
    is_started: bool,
    /// The model that the rest is about.
    tag: Option<String>,
    /// Whether `waiting` has all the corpora that lack vectors.
    is_surveyed: bool,
    waiting: VecDeque<Id>,
    /// Their vectors may be of a model that the server once had under this name.
    doubtful: HashSet<Id>,
    outage: Option<String>,
}

enum Step {
    Taken,
    NoneLeft,
    Blocked,
}

impl Followers {
    pub fn of(&self, space: Id) -> Arc<Follower> {
        self.0.lock().entry(space).or_default().clone()
    }
}

impl Follower {
    pub fn retry(&self) {
        self.more_to_do.notify_one();
        self.worth_retrying.notify_one();
    }

    pub fn doubt(&self, corpora: &[Corpus]) {
        self.standing.lock().doubtful.extend(corpora.iter().map(|corpus| corpus.id));
        self.more_to_do.notify_one();
    }

    fn queue(&self, corpus: Id) {
        let waiting = &mut self.standing.lock().waiting;
        if !waiting.contains(&corpus) {
            waiting.push_back(corpus);
        }
    }

    /// Starts afresh if the model is another, and gives its outage.
    fn turn_to(&self, tag: Option<&str>) -> Option<String> {
        let mut standing = self.standing.lock();
        if standing.tag.as_deref() != tag {
            (standing.tag, standing.is_surveyed, standing.outage) = (tag.map(str::to_owned), false, None);
            self.retry();
        }
        standing.outage.clone()
    }
}

impl App {
    pub(crate) async fn resume_embedding(self: Arc<App>) {
        for space in self.store.spaces_with_passages().await.unwrap_or_default() {
            let _ = self.wake_follower(space, None).await;
        }
    }

    pub(super) async fn embed_soon(&self, corpus: Corpus) -> Result<()> {
        self.wake_follower(corpus.space, Some(corpus.id)).await
    }

    /// If the space has an embedder.
    pub(super) async fn wake_follower(&self, space: Id, corpus: Option<Id>) -> Result<()> {
        let follower = self.search.followers.of(space);
        if self.engine.section::<SearchSettings>(space).await?.embedder.is_none() {
            follower.turn_to(None);
            return Ok(());
        }
        let app = self.shared().await?;
        corpus.into_iter().for_each(|corpus| follower.queue(corpus));
        follower.more_to_do.notify_one();
        if !std::mem::replace(&mut follower.standing.lock().is_started, true) {
            self.engine.spawn(app.follow(space, follower.clone()));
        }
        Ok(())
    }

    /// With its outage. A connection may have been edited, so this is also where a change of model is noticed.
    pub(super) async fn working_embedder(&self, space: Id) -> Result<Option<(Embedder, Option<String>)>, String> {
        let found = self.embedder(space).await.inspect_err(|why| self.note_outage(space, None, why))?;
        Ok(found.map(|embedder| {
            let outage = self.search.followers.of(space).turn_to(Some(&embedder.tag));
            (embedder, outage)
        }))
    }

    /// Unless the model that failed has been replaced meanwhile.
    pub(super) fn note_outage(&self, space: Id, tag: Option<&str>, why: &str) {
        let follower = self.search.followers.of(space);
        let mut standing = follower.standing.lock();
        let is_current = tag.is_none() || standing.tag.as_deref() == tag;
        if is_current && standing.outage.replace(why.to_owned()).is_none() {
            self.engine.report(Incident::new(space, IncidentKind::EmbeddingOutage, why));
            follower.more_to_do.notify_one();
        }
    }

    async fn follow(self: Arc<App>, space: Id, follower: Arc<Follower>) {
        let (mut pause, mut batch) = (FIRST_PAUSE, 1);
        loop {
            let step = self.take_step(space, &follower, &mut batch).await;
            match step.inspect_err(|error| tracing::warn!("embedding is held up: {error}")) {
                Ok(Step::Taken) => pause = FIRST_PAUSE,
                Ok(Step::NoneLeft) => {
                    pause = FIRST_PAUSE;
                    follower.more_to_do.notified().await;
                }
                Ok(Step::Blocked) | Err(_) => {
                    follower.standing.lock().is_surveyed = false;
                    let _ = tokio::time::timeout(pause, follower.worth_retrying.notified()).await;
                    (pause, batch) = ((pause * 2).min(LONGEST_PAUSE), 1);
                }
            }
        }
    }

    async fn take_step(&self, space: Id, follower: &Follower, batch: &mut usize) -> Result<Step> {
        let (embedder, outage) = match self.working_embedder(space).await {
            Ok(Some(found)) => found,
            Ok(None) => return Ok(Step::NoneLeft),
            Err(_) => return Ok(Step::Blocked),
        };
        let blocked = |why: String| {
            self.note_outage(space, Some(&embedder.tag), &why);
            Ok(Step::Blocked)
        };
        let doubtful = std::mem::take(&mut follower.standing.lock().doubtful);
        for id in doubtful {
            match embedder.sample().await {
                Ok(sample) => self.drop_misfits(Corpus { space, id }, &embedder.tag, sample.dimensions()).await?,
                Err(why) => return blocked(why),
            }
            follower.queue(id);
        }
        let work = self.next_passages(space, follower, &embedder.tag, *batch).await?;
        let step = if work.is_some() { Step::Taken } else { Step::NoneLeft };
        if let Some((corpus, passages)) = work {
            let (_seat, began) = (embedder.model.seat().await, Instant::now());
            let vectors = match vectors_for(&embedder, passages).await {
                Ok(vectors) => vectors,
                Err(why) => return blocked(why),
            };
            let fitting = BATCH_TIME.div_duration_f32(began.elapsed()) * vectors.len() as f32;
            *batch = (fitting as usize).clamp(1, embedder.model.largest_batch().min(*batch * 2));
            self.save_vectors(corpus, &embedder.tag, vectors).await?;
        }
        if outage.is_some() {
            let began = Instant::now();
            match embedder.sample().await {
                Err(why) => return blocked(why),
                Ok(_) if began.elapsed() < QUERY_PATIENCE => follower.standing.lock().outage = None,
                // Too slow for a search is still good enough for the passages.
                Ok(_) if matches!(step, Step::NoneLeft) => return blocked(late(QUERY_PATIENCE)),
                Ok(_) => {}
            }
        }
        Ok(step)
    }

    /// Drops all of its vectors if any has another length, since lengths alone do not show which model made one.
    async fn drop_misfits(&self, corpus: Corpus, tag: &str, dimensions: usize) -> Result<()> {
        let (index, tag) = (self.open_index(corpus, Some(tag)).await?, tag.to_owned());
        if index.dimensions().iter().all(|length| *length == dimensions) {
            return Ok(());
        }
        self.drop_vectors(corpus).await?;
        work::prompt(move || index.set_model(&tag, Vec::new())).await
    }

    async fn next_passages(
        &self,
        space: Id,
        follower: &Follower,
        tag: &str,
        most: usize,
    ) -> Result<Option<(Corpus, Vec<(Id, String)>)>> {
        let is_surveyed = std::mem::replace(&mut follower.standing.lock().is_surveyed, true);
        if !is_surveyed {
            let counts = self.store.passage_counts(space).await?;
            counts.into_iter().filter(|(_, model, _)| model != tag).for_each(|(corpus, ..)| follower.queue(corpus));
        }
        loop {
            let Some(id) = follower.standing.lock().waiting.pop_front() else { return Ok(None) };
            let passages = self.store.unembedded([space, id], tag, most as u64).await?;
            if !passages.is_empty() {
                follower.queue(id);
                return Ok(Some((Corpus { space, id }, passages)));
            }
        }
    }

    async fn save_vectors(&self, corpus: Corpus, tag: &str, vectors: Vec<(Id, Option<Vector>)>) -> Result<()> {
        let (slot, mut changes) = (self.search.indexes.slot(corpus), Changes::default());
        for (id, vector) in &vectors {
            changes.set_vector(&[*id], tag, vector.as_ref().map(stored));
        }
        let vectors = Vec::from_iter(vectors.into_iter().filter_map(|(id, vector)| Some((id, vector?))));
        let _alone = slot.writing.lock().await;
        // First, so that whatever is reported as embedded can be found.
        slot.add_vectors(tag.to_owned(), vectors).await?;
        self.expire_recalls(corpus.space);
        Ok(self.store.commit(changes).await?)
    }
}

/// A passage that a working model refuses gets none, so that it holds up no other.
async fn vectors_for(embedder: &Embedder, passages: Vec<(Id, String)>) -> Result<Vec<(Id, Option<Vector>)>, String> {
    let texts = Vec::from_iter(passages.iter().map(|(_, text)| text.as_str()));
    match embedder.embed(&texts).await {
        Ok(vectors) => return Ok(passages.iter().map(|(id, _)| *id).zip(vectors.into_iter().map(Some)).collect()),
        Err(Refusal { why, may_be_the_input: false }) => return Err(why),
        Err(_) => {}
    }
    // Before as well as after, or a server that has just come back would be taken to have refused it.
    embedder.sample().await?;
    let mut vectors = Vec::new();
    for (id, text) in &passages {
        vectors.push(match embedder.embed_one(text).await {
            Ok(vector) => (*id, Some(vector)),
            Err(Refusal { why, may_be_the_input: false }) => return Err(why),
            Err(_) => embedder.sample().await.map(|_| (*id, None))?,
        });
    }
    Ok(vectors)
}

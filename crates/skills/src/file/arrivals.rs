//! The trigger for a file that arrives. Each file that has been dealt with has a sighting that holds its
//! version, written in the same commit as its run.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use async_trait::async_trait;
use lingshu_core::{Field, Period, Problem, Time};
use lingshu_gate::{Call, Failure, Post, Source, Written};
use lingshu_storage::{Entry, Filter, Pattern, Selection, plain};
use lingshu_task::FileTrigger;
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{local_time, open, zone};

const USUAL_PERIOD: Duration = Duration::from_secs(10);
const SHORTEST_PERIOD: Duration = Duration::from_secs(1);
const LONGEST_LOOK: Duration = Duration::from_secs(600);
/// In one commit.
const MOST_AT_ONCE: usize = 200;
/// The key of the sighting which says of what folder the files already there have been marked.
const SURVEYED: &str = "surveyed";
/// What editors, browsers and upload tools call a file while they write it.
const UNFINISHED_STARTS: [&str; 2] = [".", "~$"];
const UNFINISHED_ENDS: [&str; 5] = [".tmp", ".part", ".partial", ".filepart", ".crdownload"];

/// An event for a run, if any, and the sighting that is set or removed with it.
type News = (Option<Value>, (String, Option<String>));

pub struct Arrivals;

#[async_trait]
impl Source for Arrivals {
    fn check(&self, settings: &Value, field: &Field) -> Option<Problem> {
        let trigger = FileTrigger::deserialize(settings).ok()?;
        let faults = [("pattern", filter(&trigger).err()), ("folder", plain(&trigger.folder).err())];
        let (key, fault) = faults.into_iter().find_map(|(key, fault)| Some((key, fault?)))?;
        Some(field.key(key).problem("bad_trigger", fault.message, "Correct the value."))
    }

    async fn watch(&self, settings: &Value, post: &dyn Post) -> Result<(), Failure> {
        let trigger = FileTrigger::deserialize(settings).map_err(Failure::permanent)?;
        let period = |given: &Option<Period>| {
            given.as_ref().and_then(|given| given.duration().ok()).unwrap_or(USUAL_PERIOD).max(SHORTEST_PERIOD)
        };
        let (every, stable_for) = (period(&trigger.every), period(&trigger.stable_for));
        let mut watch =
            Watch { trigger, post, stable_for, sightings: post.sightings().await?, waiting: HashMap::new() };
        loop {
            watch.look().await?;
            post.is_working().await;
            post.sleep(if watch.waiting.is_empty() { every } else { every.min(stable_for) }).await;
        }
    }

    fn claim(&self, settings: &Value, written: &Written) -> Option<(String, String)> {
        let trigger = FileTrigger::deserialize(settings).ok()?;
        let is_there = match (&trigger.connection, &written.connection) {
            (Some(watched), Some((id, name))) => watched == name || *watched == id.to_string(),
            (watched, used) => watched.is_none() && used.is_none(),
        };
        // In whatever folder, since a link may give it another name. A needless sighting is removed as gone.
        is_there.then(|| (key(&written.path), written.version.clone()))
    }
}

fn filter(trigger: &FileTrigger) -> Result<Filter, Failure> {
    let pattern = trigger.pattern.as_deref().filter(|pattern| !pattern.is_empty()).map(Pattern::new).transpose()?;
    Ok(Filter { pattern, recursive: trigger.recursive, expects_folder: true, ..Filter::default() })
}

/// Short enough to index, whatever the path.
fn key(path: &str) -> String {
    hex::encode(&Sha256::digest(path)[..16])
}

fn is_unfinished(name: &str) -> bool {
    UNFINISHED_STARTS.iter().any(|start| name.starts_with(start))
        || UNFINISHED_ENDS.iter().any(|end| name.to_ascii_lowercase().ends_with(end))
}

struct Watch<'a> {
    trigger: FileTrigger,
    post: &'a dyn Post,
    stable_for: Duration,
    sightings: HashMap<String, String>,
    /// Files that may still be growing: the version of each, and when that was first seen.
    waiting: HashMap<String, (String, Time)>,
}

impl Watch<'_> {
    async fn look(&mut self) -> Result<(), Failure> {
        // The task may have claimed them as its own. Before listing, or a newer claim would look stale.
        if !self.waiting.is_empty() {
            self.sightings = self.post.sightings().await?;
        }
        let call = self.post.call().await?;
        let late = |_| Failure::not_applied(format!("there was no answer within {} s", LONGEST_LOOK.as_secs()));
        let (address, files) = tokio::time::timeout(LONGEST_LOOK, self.list(&call)).await.map_err(late)??;
        if self.sightings.get(SURVEYED) != Some(&address) {
            // To the second, since some stores count no finer.
            let start = Time(self.post.since().0 / 1000 * 1000);
            let is_old = |file: &Entry| {
                file.modified_at < if file.modified_at.0 % 1000 == 0 { start } else { self.post.since() }
            };
            let old = files.iter().filter(|(_, file)| !self.trigger.existing && is_old(file));
            let old = old.map(|(key, file)| (key.clone(), Some(file.version.clone())));
            let sightings = Vec::from_iter(old.chain([(SURVEYED.to_owned(), Some(address))]));
            self.record(sightings.into_iter().map(|sighting| (None, sighting)).collect()).await?;
        }
        let present: HashSet<&str> = files.iter().map(|(key, _)| key.as_str()).chain([SURVEYED]).collect();
        let gone = self.sightings.keys().filter(|key| !present.contains(key.as_str()));
        let mut news = Vec::from_iter(gone.map(|key| (None, (key.clone(), None))));

        let (now, zone, before) = (self.post.now(), zone(&call), std::mem::take(&mut self.waiting));
        for (key, file) in files.into_iter().filter(|(key, file)| self.sightings.get(key) != Some(&file.version)) {
            let seen_at = before.get(&key).filter(|(version, _)| *version == file.version).map_or(now, |(_, at)| *at);
            if now < seen_at + self.stable_for {
                self.waiting.insert(key, (file.version, seen_at));
                continue;
            }
            let modified_at = local_time(file.modified_at, &zone);
            let event = json!({"path": file.path, "name": file.name(), "size": file.size, "modified_at": modified_at});
            news.push((Some(event), (key, Some(file.version))));
        }
        self.record(news).await
    }

    /// The folder's address, and its files with their keys, the oldest first.
    async fn list(&self, call: &Call) -> Result<(String, Vec<(String, Entry)>), Failure> {
        let FileTrigger { connection, folder, .. } = &self.trigger;
        let place = open(call, connection.as_deref()).await?;
        let mut files = Selection::of(&place, folder, &filter(&self.trigger)?).await?.files;
        files.retain(|file| !is_unfinished(file.name()));
        files.sort_by_key(|file| file.modified_at);
        Ok((key(&place.address_of(folder)), files.into_iter().map(|file| (key(&file.path), file)).collect()))
    }

    async fn record(&mut self, news: Vec<News>) -> Result<(), Failure> {
        for batch in news.chunks(MOST_AT_ONCE) {
            let (events, sightings): (Vec<_>, Vec<_>) = batch.iter().cloned().unzip();
            self.post.record(events.into_iter().flatten().collect(), sightings.clone()).await?;
            for (key, version) in sightings {
                _ = match version {
                    Some(version) => self.sightings.insert(key, version),
                    None => self.sightings.remove(&key),
                };
            }
        }
        Ok(())
    }
}

//! What a space no longer uses.

use std::collections::HashMap;

use lingshu_core::{Id, Time};
use lingshu_skills::openapi;
use lingshu_store::{Changes, Page, Store, TaskFilter};

use crate::{Actor, App, IdleFilter, IdleItem, IdleKind, List, Paging, Result};

const USUAL_DAYS: u16 = 30;
const DAY_MS: i64 = 24 * 3600 * 1000;
const NOTED_SINCE: &str = "uses_noted_since";
const TASKS_AT_ONCE: usize = 500;

/// Before this, nothing but tasks left a trace of its use, so nothing else can be called idle for that time.
pub(crate) async fn uses_noted_since(store: &Store, now: Time) -> Result<Time> {
    if let Some(since) = store.setting(NOTED_SINCE).await? {
        return Ok(serde_json::from_str(&since)?);
    }
    let mut changes = Changes::default();
    changes.set_setting(NOTED_SINCE, serde_json::to_string(&now)?);
    store.commit(changes).await?;
    Ok(now)
}

impl App {
    /// What has been neither made nor used in that time, the longest idle first. Archived things are left out.
    pub async fn idle(&self, actor: &Actor, filter: IdleFilter, paging: Paging) -> Result<List<IdleItem>> {
        let (space, now) = (actor.space, self.engine.now());
        let since = Time(now.0 - i64::from(filter.days.unwrap_or(USUAL_DAYS)) * DAY_MS);
        let mut items = self.tasks_by_use(space).await?;
        if uses_noted_since(&self.store, now).await? <= since {
            items.extend(self.others_by_use(space).await?);
        }
        let last_sign = |item: &IdleItem| item.last_used_at.unwrap_or(item.created_at);
        items.retain(|item| last_sign(item) <= since);
        items.sort_by_key(|item| (last_sign(item), item.id));
        paging.cut(items)
    }

    async fn tasks_by_use(&self, space: Id) -> Result<Vec<IdleItem>> {
        let filter = TaskFilter { archived: Some(false), ..TaskFilter::default() };
        let mut tasks = self.store.tasks(space, filter, Page::ALL).await?.items;
        tasks.retain(|task| self.engine.count_live_runs(task.id) == 0);
        let mut ended = HashMap::new();
        for tasks in tasks.chunks(TASKS_AT_ONCE) {
            let runs = self.store.last_runs(space, tasks.iter().map(|task| task.id).collect()).await?;
            ended.extend(runs.into_iter().filter_map(|run| run.task_id.zip(run.ended_at)));
        }
        Ok(tasks.into_iter().map(|row| item(IdleKind::Task, row.id, row.name, row.created_at, &ended)).collect())
    }

    async fn others_by_use(&self, space: Id) -> Result<Vec<IdleItem>> {
        let (used, mut items) = (self.store.last_uses(space).await?, Vec::new());
        let mut add = |kind, id, name, created_at| items.push(item(kind, id, name, created_at, &used));
        for row in self.store.agents(space, Page::ALL).await?.items {
            if !row.is_default && !row.archived {
                add(IdleKind::Agent, row.id, row.name, row.created_at);
            }
        }
        for row in self.store.connections(space, Page::ALL).await?.items {
            add(IdleKind::Connection, row.id, row.name, row.created_at);
        }
        for row in self.store.packs(space).await? {
            add(IdleKind::Pack, row.id, row.name, row.created_at);
        }
        for row in self.store.skill_sets(space).await?.into_iter().filter(|set| set.kind == openapi::KIND) {
            add(IdleKind::Api, row.id, row.name, row.created_at);
        }
        for row in self.store.collections_in(space).await? {
            add(IdleKind::Collection, row.id, row.name, row.created_at);
        }
        Ok(items)
    }
}

fn item(kind: IdleKind, id: Id, name: String, created_at: Time, used: &HashMap<Id, Time>) -> IdleItem {
    IdleItem { kind, id, name, last_used_at: used.get(&id).copied(), created_at }
}

//! A task's versions and its slots.

use std::collections::HashMap;

use lingshu_core::{Id, SkipReason, SlotOutcome, Status, Time};
use lingshu_store::{Page, SlotRow};
use lingshu_task::Document;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{Actor, App, Error, List, Paging, Result, Task};

#[derive(Debug, Serialize, ToSchema)]
pub struct Version {
    pub version: i32,
    pub saved_by: Id,
    /// Their name, or else their username.
    pub saved_by_name: String,
    pub created_at: Time,
    #[schema(value_type = Document)]
    pub document: Value,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Restoration {
    /// The task's current version as the caller knows it; a conflict if there is a later one.
    pub version: Option<i32>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Slot {
    pub due_at: Time,
    pub outcome: SlotOutcome,
    pub reason: Option<SkipReason>,
    /// The holiday's name.
    pub detail: Option<String>,
    pub run: Option<Id>,
    /// Its run's, as are `error` and `started_at`.
    #[schema(required)]
    pub status: Option<Status>,
    #[schema(required)]
    pub error: Option<String>,
    #[schema(required)]
    pub started_at: Option<Time>,
}

impl App {
    pub async fn versions(&self, actor: &Actor, id: Id, paging: Paging) -> Result<List<Version>> {
        self.task_row(actor, id).await?;
        let page = self.store.versions(actor.space, id, None, paging.page()?).await?;
        let mut versions = Vec::new();
        for row in page.items {
            let user = self.store.user(row.user_id).await?;
            versions.push(Version {
                version: row.number,
                saved_by: row.user_id,
                saved_by_name: user.map(|user| user.shown_name().to_owned()).unwrap_or_default(),
                created_at: row.created_at,
                document: self.shown_document(actor.space, &row.document).await?,
            });
        }
        Ok(List::new(versions, page.next))
    }

    /// Saves an earlier version's document as the newest.
    pub async fn restore_version(&self, actor: &Actor, id: Id, number: i32, known: Restoration) -> Result<Task> {
        let row = self.store.versions(actor.space, id, Some(number), Page::first(1)).await?.items.pop();
        let mut document: Value = serde_json::from_str(&row.ok_or(Error::not_found("version"))?.document)?;
        if let Some(version) = known.version {
            document["version"] = version.into();
        }
        self.replace_task(actor, id, document).await
    }

    pub async fn slots(&self, actor: &Actor, id: Id, paging: Paging) -> Result<List<Slot>> {
        self.task_row(actor, id).await?;
        let page = self.store.slots(actor.space, id, paging.page()?).await?;
        let runs = self.store.run_briefs(actor.space, page.items.iter().filter_map(|slot| slot.run_id).collect());
        let runs: HashMap<_, _> = runs.await?.into_iter().map(|run| (run.id, run)).collect();
        let view = |SlotRow { due_at, reason, detail, run_id, .. }: SlotRow| {
            let run = run_id.and_then(|id| runs.get(&id));
            Slot {
                due_at,
                outcome: if run_id.is_some() { SlotOutcome::Ran } else { SlotOutcome::Skipped },
                reason,
                detail,
                run: run_id,
                status: run.map(|run| run.status),
                error: run.and_then(|run| run.error.clone()),
                started_at: run.and_then(|run| run.started_at),
            }
        };
        Ok(page.map(view).into())
    }
}

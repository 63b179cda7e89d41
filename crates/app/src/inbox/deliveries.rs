//! How an alert's messages to its task's channels have fared.

use lingshu_core::{Id, NotificationKind, Status, Time};
use lingshu_store::{AlertRow, DeliveryRow};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{App, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct Delivery {
    /// Resuming this run sends it again, and nothing else.
    pub run: Id,
    /// The connection's name.
    pub channel: String,
    /// What it tells of.
    pub kind: NotificationKind,
    /// `skipped` if a person chose to go on without it.
    pub status: Status,
    /// Nobody knows whether it arrived, so resuming needs an `action`.
    pub uncertain: bool,
    /// Of its last attempt.
    #[schema(required)]
    pub error: Option<String>,
    #[schema(required)]
    pub ended_at: Option<Time>,
}

impl App {
    pub(super) async fn deliveries_of(&self, alert: &AlertRow) -> Result<Vec<Delivery>> {
        self.delivery_views(alert.space_id, self.store.deliveries_of(alert).await?).await
    }

    /// For `lingshu run`, whose task has few.
    pub async fn deliveries_for(&self, space: Id, task: Id) -> Result<Vec<Delivery>> {
        self.delivery_views(space, self.store.some_deliveries(space, task, 1000).await?).await
    }

    async fn delivery_views(&self, space: Id, rows: Vec<DeliveryRow>) -> Result<Vec<Delivery>> {
        let runs = self.store.run_briefs(space, rows.iter().map(|row| row.id).collect()).await?;
        let mut deliveries = Vec::new();
        for DeliveryRow { id, channel, kind, .. } in rows {
            let Some(run) = runs.iter().find(|run| run.id == id) else { continue };
            let step = if run.status == Status::Succeeded { None } else { self.store.step(space, id, 0).await? };
            let uncertain = step.as_ref().is_some_and(|step| step.uncertain && !step.status.is_live());
            let error = step.and_then(|step| step.error).or(run.error.clone());
            deliveries.push(Delivery {
                run: id,
                channel,
                kind,
                status: if run.degraded { Status::Skipped } else { run.status },
                uncertain,
                error,
                ended_at: run.ended_at,
            });
        }
        Ok(deliveries)
    }
}

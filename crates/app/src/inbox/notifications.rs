use lingshu_core::{Id, NotificationKind, Time};
use lingshu_store::{Changes, NotificationRow};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Actor, App, Error, List, Paging, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct Notification {
    pub id: Id,
    pub kind: NotificationKind,
    pub task: Option<Id>,
    pub run: Option<Id>,
    #[schema(required)]
    pub alert: Option<Id>,
    /// Its task asks for a sound.
    pub sound: bool,
    /// The name of the task or calendar.
    pub subject: String,
    pub message: String,
    pub read_at: Option<Time>,
    pub created_at: Time,
}

impl From<NotificationRow> for Notification {
    fn from(row: NotificationRow) -> Notification {
        let NotificationRow {
            id, kind, task_id, run_id, alert_id, sound, subject, message, read_at, created_at, ..
        } = row;
        Notification {
            id,
            kind,
            task: task_id,
            run: run_id,
            alert: alert_id,
            sound,
            subject,
            message,
            read_at,
            created_at,
        }
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct NotificationFilter {
    /// Leave out those that have been read.
    pub unread: Option<bool>,
}

impl App {
    pub async fn notifications(
        &self,
        actor: &Actor,
        filter: NotificationFilter,
        paging: Paging,
    ) -> Result<List<Notification>> {
        Ok(self.store.notifications(actor.space, filter.unread == Some(true), paging.page()?).await?.into())
    }

    pub async fn read_notifications(&self, actor: &Actor) -> Result<()> {
        let mut changes = Changes::default();
        changes.read_notifications(actor.space, self.engine.now());
        Ok(self.store.commit(changes).await?)
    }

    pub async fn read_notification(&self, actor: &Actor, id: Id) -> Result<Notification> {
        let mut row = self.store.notification(actor.space, id).await?.ok_or(Error::not_found("notification"))?;
        row.read_at.get_or_insert(self.engine.now());
        let mut changes = Changes::default();
        changes.update(&row);
        self.store.commit(changes).await?;
        Ok(row.into())
    }
}

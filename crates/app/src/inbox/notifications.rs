use lingshu_core::{Id, NotificationKind, Time};
use lingshu_store::{Changes, NotificationRow, Page, ReadingRow};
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
        let only_unread = filter.unread == Some(true);
        Ok(self.store.notifications(actor.space, actor.user.id, only_unread, paging.page()?).await?.into())
    }

    pub async fn read_notifications(&self, actor: &Actor) -> Result<()> {
        let (mut changes, (space, user), now) = (Changes::default(), (actor.space, actor.user.id), self.engine.now());
        if !actor.is_in_team() {
            changes.read_notifications(space, now);
        } else if let Some(latest) = self.store.notifications(space, user, false, Page::first(1)).await?.items.pop() {
            changes.read_notifications_through(space, user, latest.id, now);
        }
        Ok(self.store.commit(changes).await?)
    }

    pub async fn read_notification(&self, actor: &Actor, id: Id) -> Result<Notification> {
        let (space_id, user_id, at) = (actor.space, actor.user.id, self.engine.now());
        let mut row = self.store.notification(space_id, user_id, id).await?.ok_or(Error::not_found("notification"))?;
        if row.read_at.is_none() {
            let mut changes = Changes::default();
            match actor.is_in_team() && row.user_id.is_none() {
                true => changes.put(&ReadingRow { space_id, user_id, id, all_before: false, at }),
                false => changes.read_notification(space_id, id, at),
            };
            self.store.commit(changes).await?;
            row.read_at = Some(at);
        }
        Ok(row.into())
    }
}

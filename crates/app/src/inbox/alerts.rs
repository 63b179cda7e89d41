//! Reading alerts, and what people do about them. The engine raises them.

use lingshu_core::{AlertKind, Id, OverdueCause, Time};
use lingshu_store::AlertRow;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::check_remark;
use crate::{Actor, App, Delivery, Error, List, Member, Paging, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct Alert {
    pub id: Id,
    pub kind: AlertKind,
    pub status: AlertStatus,
    pub task: Id,
    /// The task's name.
    pub subject: String,
    /// The latest run that had to do with it.
    #[schema(required)]
    pub run: Option<Id>,
    /// The latest error.
    pub message: String,
    /// Of the latest missed deadline, as is `need_by`.
    #[schema(required)]
    pub cause: Option<OverdueCause>,
    #[schema(required)]
    pub need_by: Option<Time>,
    /// How many failures or missed deadlines it stands for.
    pub count: i64,
    pub sound: bool,
    pub raised_at: Time,
    pub last_at: Time,
    /// When a success closed it.
    #[schema(required)]
    pub recovered_at: Option<Time>,
    #[schema(required)]
    pub acknowledged_by: Option<Member>,
    #[schema(required)]
    pub acknowledged_at: Option<Time>,
    #[schema(required)]
    pub assignee: Option<Member>,
    #[schema(required)]
    pub closed_by: Option<Member>,
    #[schema(required)]
    pub closed_at: Option<Time>,
    #[schema(required)]
    pub note: Option<String>,
    /// To its task's channels, oldest first.
    pub deliveries: Vec<Delivery>,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AlertStatus {
    Open,
    Acknowledged,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AlertState {
    Open,
    Closed,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AlertFilter {
    /// `open` takes in those that are acknowledged. All, unless named.
    #[param(inline)]
    pub state: Option<AlertState>,
    pub task: Option<Id>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    /// One of the space's members, or null for nobody.
    pub user: Option<Id>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Closing {
    /// Up to 2,000 characters.
    pub note: Option<String>,
}

impl App {
    pub async fn alerts(&self, actor: &Actor, filter: AlertFilter, paging: Paging) -> Result<List<Alert>> {
        let closed = filter.state.map(|state| state == AlertState::Closed);
        let filter = lingshu_store::AlertFilter { task: filter.task, closed };
        let page = self.store.alerts(actor.space, filter, paging.page()?).await?;
        let mut alerts = Vec::new();
        for row in page.items {
            alerts.push(self.alert_view(row).await?);
        }
        Ok(List::new(alerts, page.next))
    }

    pub async fn alert(&self, actor: &Actor, id: Id) -> Result<Alert> {
        self.alert_view(self.alert_row(actor, id).await?).await
    }

    /// The first to acknowledge it stays on record.
    pub async fn acknowledge_alert(&self, actor: &Actor, id: Id) -> Result<Alert> {
        let acknowledge = |alert: &mut AlertRow| {
            alert.acknowledged_by.get_or_insert(actor.user.id);
            alert.acknowledged_at.get_or_insert(self.engine.now());
        };
        self.change_alert(actor, id, "alert.acknowledge", None, acknowledge).await
    }

    pub async fn assign_alert(&self, actor: &Actor, id: Id, Assignment { user }: Assignment) -> Result<Alert> {
        self.alert_row(actor, id).await?;
        let member = self.members(actor).await?.items.into_iter().find(|member| Some(member.id) == user);
        if user.is_some() && member.is_none() {
            let remedy = "Choose one of this space's members.";
            return Err(Error::bad_field("user", "not_a_member", "that user cannot see this alert", remedy));
        }
        let name = member.map(|member| member.name);
        self.change_alert(actor, id, "alert.assign", name, |alert| alert.assignee = user).await
    }

    pub async fn close_alert(&self, actor: &Actor, id: Id, Closing { note }: Closing) -> Result<Alert> {
        check_remark("note", note.as_deref())?;
        let note = note.filter(|note| !note.trim().is_empty());
        let remark = note.clone();
        let close = |alert: &mut AlertRow| {
            (alert.closed, alert.closed_by, alert.closed_at) = (true, Some(actor.user.id), Some(self.engine.now()));
            alert.note = note;
        };
        self.change_alert(actor, id, "alert.close", remark, close).await
    }

    async fn change_alert(
        &self,
        actor: &Actor,
        id: Id,
        action: &str,
        remark: Option<String>,
        change: impl FnOnce(&mut AlertRow),
    ) -> Result<Alert> {
        let row = self.alert_row(actor, id).await?;
        let detail = remark.map_or_else(|| row.subject.clone(), |remark| format!("{}: {remark}", row.subject));
        let changed = self.engine.revise_alert(&row, self.audited(actor, action, id, &detail), change).await?;
        self.alert_view(changed.ok_or(Error::conflict("alert_closed", "this alert has been closed"))?).await
    }

    async fn alert_row(&self, actor: &Actor, id: Id) -> Result<AlertRow> {
        self.store.alert(actor.space, id).await?.ok_or(Error::not_found("alert"))
    }

    async fn alert_view(&self, row: AlertRow) -> Result<Alert> {
        Ok(Alert {
            deliveries: self.deliveries_of(&row).await?,
            id: row.id,
            kind: row.kind,
            status: match (row.closed, row.acknowledged_at) {
                (true, _) => AlertStatus::Closed,
                (_, Some(_)) => AlertStatus::Acknowledged,
                _ => AlertStatus::Open,
            },
            task: row.task_id,
            subject: row.subject,
            run: row.run_id,
            message: row.message,
            cause: row.cause,
            need_by: row.need_by,
            count: row.count,
            sound: row.sound,
            raised_at: row.raised_at,
            last_at: row.last_at,
            recovered_at: row.recovered_at,
            acknowledged_by: self.member(row.acknowledged_by).await?,
            acknowledged_at: row.acknowledged_at,
            assignee: self.member(row.assignee).await?,
            closed_by: self.member(row.closed_by).await?,
            closed_at: row.closed_at,
            note: row.note,
        })
    }
}

use lingshu_core::{ApprovalStatus, Id, Time};
use lingshu_engine::Signal;
use lingshu_store::ApprovalRow;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::check_remark;
use crate::{Actor, App, Error, List, Paging, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct Approval {
    pub id: Id,
    pub run: Id,
    /// The task's name.
    pub name: String,
    pub step: String,
    pub message: String,
    pub status: ApprovalStatus,
    pub comment: Option<String>,
    pub expires_at: Time,
    pub created_at: Time,
}

impl From<ApprovalRow> for Approval {
    fn from(row: ApprovalRow) -> Approval {
        let ApprovalRow { id, run_id, name, step, message, status, comment, expires_at, created_at, .. } = row;
        Approval { id, run: run_id, name, step, message, status, comment, expires_at, created_at }
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ApprovalFilter {
    /// `pending` unless named.
    pub status: Option<ApprovalStatus>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    pub decision: Verdict,
    pub comment: Option<String>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Approve,
    Reject,
}

impl App {
    pub async fn approvals(&self, actor: &Actor, filter: ApprovalFilter, paging: Paging) -> Result<List<Approval>> {
        let status = filter.status.unwrap_or(ApprovalStatus::Pending);
        Ok(self.store.approvals(actor.space, actor.user.id, status, paging.page()?).await?.into())
    }

    pub async fn decide(&self, actor: &Actor, id: Id, Decision { decision, comment }: Decision) -> Result<Approval> {
        check_remark("comment", comment.as_deref())?;
        let (status, action) = match decision {
            Verdict::Approve => (ApprovalStatus::Approved, "approval.approve"),
            Verdict::Reject => (ApprovalStatus::Rejected, "approval.reject"),
        };
        let row = self.store.approval(actor.space, id).await?;
        let row = row.filter(|row| row.user_id.is_none_or(|user| user == actor.user.id));
        let row = row.ok_or(Error::not_found("approval"))?;
        let row = ApprovalRow { status, comment, decided_by: Some(actor.user.id), ..row };
        let mut changes =
            self.audited_in_run(actor, action, (&self.run_row(actor, row.run_id).await?, id), &row.name)?;
        changes.decide_approval(&row, self.engine.now()).read_notification(actor.space, id, self.engine.now());
        match self.engine.signal(actor.space, row.run_id, &Signal::Check { position: row.position }, changes).await {
            Err(lingshu_store::Error::Conflict) => {
                Err(Error::conflict("approval_closed", "this approval has expired, or has been decided or withdrawn"))
            }
            committed => Ok(committed.map(|()| row.into())?),
        }
    }
}

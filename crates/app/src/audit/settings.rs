use lingshu_store::Store;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::reading::require_overseer;
use super::{Syslog, forwarding};
use crate::{Actor, App, Error, Result};

const STORED_AS: &str = "audit";
pub(super) const FEWEST_DAYS: u32 = 180;

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AuditSettings {
    /// At least 180. Without it, entries are kept for ever.
    pub keep_days: Option<u32>,
    pub syslog: Option<Syslog>,
}

impl AuditSettings {
    pub(super) async fn load(store: &Store) -> Result<AuditSettings> {
        Ok(store.setting(STORED_AS).await?.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }
}

impl App {
    pub fn audit_settings(&self, actor: &Actor) -> Result<AuditSettings> {
        require_overseer(actor)?;
        Ok(self.audit.settings.borrow().clone())
    }

    pub async fn set_audit_settings(&self, actor: &Actor, settings: AuditSettings) -> Result<AuditSettings> {
        actor.require_admin()?;
        if settings.keep_days.is_some_and(|days| days < FEWEST_DAYS) {
            let message = format!("the audit log is kept for at least {FEWEST_DAYS} days");
            return Err(Error::bad_field(
                "keep_days",
                "too_short",
                message,
                "Give more days, or none to keep it for ever.",
            ));
        }
        settings.syslog.iter().try_for_each(Syslog::check)?;
        let _alone = self.audit.changing.lock().await;
        let shown =
            serde_json::json!({"keep_days": settings.keep_days, "syslog": settings.syslog.as_ref().map(Syslog::url)});
        let mut changes = self.audited_for_server(actor, "audit.settings", None, &shown.to_string());
        changes.set_setting(STORED_AS, serde_json::to_string(&settings)?);
        // Forwarding begins with this very entry.
        let mut sent = None;
        if settings.syslog.is_some() && self.audit.progress.lock().sent.is_none() {
            self.chain_audit().await?;
            let head = *sent.insert(self.audit.mark.lock().await.head.seq);
            changes.set_setting(forwarding::CURSOR, head.to_string());
        }
        self.store.commit(changes).await?;
        self.audit.progress.lock().begin_anew(sent);
        self.audit.settings.send_replace(settings.clone());
        Ok(settings)
    }
}

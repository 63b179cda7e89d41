//! The entries that a filter finds, oldest first and a page at a time.

use std::sync::Arc;

use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};
use jiff::tz::TimeZone;
use lingshu_core::{Id, Role};
use lingshu_store::{Page, SYSTEM_SPACE};
use lingshu_table::formats::csv_line;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{AuditEntry, AuditFilter, starting_with};
use crate::{Actor, App, Error, ReleaseSubject, Result};

const AT_ONCE: u64 = 2000;
const HEADINGS: &str = "\u{feff}seq,at,space,user,key,address,action,outcome,detail,withheld,target,run,id,hash\r\n";

#[derive(Clone, Copy, Default, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AuditFormat {
    #[default]
    Csv,
    Jsonl,
}

pub struct AuditExport {
    pub name: String,
    pub pieces: BoxStream<'static, Result<Vec<u8>>>,
}

impl AuditFormat {
    fn write(self, entry: AuditEntry, zone: &TimeZone, out: &mut Vec<u8>) -> Result<()> {
        if let AuditFormat::Jsonl = self {
            serde_json::to_writer(&mut *out, &entry)?;
            out.push(b'\n');
            return Ok(());
        }
        let text = |id: Option<Id>| id.map(|id| id.to_string()).unwrap_or_default();
        let cells = [
            entry.seq.map(|seq| seq.to_string()).unwrap_or_default(),
            entry.at.timestamp().to_zoned_datetime(zone.clone()).strftime("%FT%T%.3f%:z").to_string(),
            entry.space_name.unwrap_or_default(),
            entry.username,
            entry.key_name.unwrap_or_default(),
            entry.address.unwrap_or_default(),
            entry.action,
            <&str>::from(entry.outcome).to_owned(),
            entry.detail,
            entry.is_withheld.to_string(),
            text(entry.target),
            text(entry.run),
            text(Some(entry.id)),
            entry.hash.unwrap_or_default(),
        ];
        csv_line(cells.iter().map(String::as_str), out).map_err(Error::internal)
    }
}

impl App {
    /// An auditor can ask no space for a release, so theirs withholds the details of every space with a level.
    pub async fn export_audit(
        self: Arc<App>,
        actor: &Actor,
        filter: AuditFilter,
        format: AuditFormat,
    ) -> Result<AuditExport> {
        let (wanted, sight) = self.audit_query(actor, &filter, None).await?;
        let mut named = serde_json::to_value(&filter)?;
        named.as_object_mut().into_iter().for_each(|filter| filter.retain(|_, value| !value.is_null()));
        let (detail, is_own) = (format!("{format} {named}"), wanted.space == Some(actor.space));
        let space = if is_own && actor.user.role != Role::Auditor { actor.space } else { SYSTEM_SPACE };
        if space != SYSTEM_SPACE {
            let description = "Export the space's audit log".to_owned();
            let subject = ReleaseSubject { key: "audit".to_owned(), description, content: Some(detail.clone()) };
            self.require_release(actor, subject, None).await?;
        }
        self.store.commit(starting_with(&self.audit_row(space, actor, "audit.export", None, &detail))).await?;
        // So that all of them have hashes.
        self.chain_audit_apart().await?;

        let zone = lingshu_schedule::zone(&self.settings.timezone()).map_err(Error::internal)?;
        let today = self.engine.now().timestamp().to_zoned_datetime(zone.clone()).date();
        let store = self.store.clone();
        let pages = stream::try_unfold((wanted, Some(Page::first(AT_ONCE))), move |(wanted, page)| {
            let store = store.clone();
            async move {
                let Some(page) = page else { return Ok::<_, Error>(None) };
                let found = store.audit(&wanted, true, page).await?;
                let next = found.next.map(|last| Page { after: Some(last), ..page });
                Ok(Some((found.items, (wanted, next))))
            }
        });
        let lines = pages.and_then(move |rows| {
            let mut out = Vec::new();
            let written = rows.into_iter().try_for_each(|row| format.write(sight.show(row), &zone, &mut out));
            std::future::ready(written.map(|()| out))
        });
        let headings = matches!(format, AuditFormat::Csv).then(|| Ok(HEADINGS.as_bytes().to_vec()));
        Ok(AuditExport { name: format!("audit-{today}.{format}"), pieces: stream::iter(headings).chain(lines).boxed() })
    }
}

//! A space's skill packs. Each change of its files is a version, and a file's content is stored once for all of them.

mod prompt;
mod saving;
mod shelf;
mod skills;
mod views;

use std::collections::BTreeMap;
use std::path::Path;

use lingshu_core::{Id, excerpt};
pub use lingshu_pack::MOST_BYTES as MOST_PACK_BYTES;
use lingshu_pack::{MAIN_FILE, Pack as Contents, is_variable_name};
use lingshu_skills::{VARIABLE_KIND, has_program};
pub use saving::*;
pub(crate) use skills::register;
pub use views::*;

use crate::{Actor, App, Error, Kind, List, Paging, Result};

const MOST_VARIABLES: usize = 100;

/// For the work of `lingshu-pack`, whose errors are the author's to mend.
async fn reading<T: Send + 'static>(
    work: impl FnOnce() -> std::result::Result<T, String> + Send + 'static,
) -> Result<T> {
    let done = tokio::task::spawn_blocking(work).await.map_err(Error::internal)?;
    done.map_err(|why| Error::new(Kind::Invalid, "bad_pack", why))
}

/// Judges a pack that is on no server, with the variables that `has_variable` knows.
pub fn check_pack(path: &Path, has_variable: impl Fn(&str) -> bool) -> std::result::Result<PackCheck, String> {
    let mut manifest = Contents::open(path)?.manifest;
    manifest.needs.retain(|need| !need.is_met(has_program, &has_variable));
    Ok(PackCheck::new(manifest.name, manifest.description, manifest.needs))
}

impl App {
    /// The latest first, and then the built-in one.
    pub async fn packs(&self, actor: &Actor, paging: Paging) -> Result<List<Pack>> {
        let (page, mut rows) = (paging.page()?, self.pack_rows(actor.space).await?);
        rows.retain(|row| page.after.is_none_or(|after| row.id.0 < after));
        let has_more = rows.len() as u64 > page.limit;
        rows.truncate(page.limit as usize);
        let next = rows.last().filter(|_| has_more).map(|row| row.id.0);
        Ok(List::new(self.judge_packs(actor.space, &rows, None).await?, next))
    }

    pub async fn pack(&self, actor: &Actor, id: Id) -> Result<PackDetail> {
        self.pack_detail(&self.pack_row(actor, id).await?).await
    }

    pub async fn pack_versions(&self, actor: &Actor, id: Id, paging: Paging) -> Result<List<PackVersion>> {
        let page = self.store.pack_versions(&self.pack_row(actor, id).await?, paging.page()?).await?;
        Ok(List::new(page.items.into_iter().map(PackVersion::of).collect::<Result<_>>()?, page.next))
    }

    pub async fn pack_text(&self, actor: &Actor, id: Id, which: WhichPackFile) -> Result<PackText> {
        let row = self.pack_row(actor, id).await?;
        let version = self.pack_version(&row, which.version).await?;
        Ok(PackText { text: self.read_pack_file(&row, &version, which.path.as_deref().unwrap_or(MAIN_FILE)).await? })
    }

    /// A zip, and a name for it.
    pub async fn export_pack(&self, actor: &Actor, id: Id, version: Option<i64>) -> Result<(String, Vec<u8>)> {
        let row = self.pack_row(actor, id).await?;
        let (contents, version) = (self.pack_contents(&row, version).await?, version.unwrap_or(row.version));
        let description = format!("Download version {version} of the skill pack `{}`", row.name);
        self.require_release_of_download(actor, format!("pack:{id}:{version}"), description).await?;
        reading(move || Ok((contents.folder_name() + ".zip", contents.to_zip().map_err(|error| error.to_string())?)))
            .await
    }

    /// Says which connection fills each variable. Only a person does this: no skill leads here.
    pub async fn bind_pack(&self, actor: &Actor, id: Id, wanted: BTreeMap<String, String>) -> Result<PackDetail> {
        let _one_at_a_time = self.pack_locks.of(actor.space).await;
        let mut row = self.own_pack_row(actor, id).await?;
        if wanted.len() > MOST_VARIABLES {
            return Err(Error::new(Kind::Invalid, "invalid", format!("a pack has at most {MOST_VARIABLES} variables")));
        }
        let mut bound = BTreeMap::new();
        for (name, connection) in wanted {
            if !is_variable_name(&name) {
                let name = excerpt(&name);
                let message = format!("`{name}` cannot name a variable. Use letters, digits and _");
                return Err(Error::new(Kind::Invalid, "bad_name", message));
            }
            let found = self.store.connection(actor.space, &connection).await?.filter(|row| row.kind == VARIABLE_KIND);
            let unfit = || {
                let remedy = "Choose a connection of kind variable.";
                Error::bad_field(&name, "unknown_connection", "that is no key for skill packs", remedy)
            };
            let connection = found.ok_or_else(unfit)?.id;
            bound.insert(name, connection);
        }
        row.variables = serde_json::to_string(&bound)?;
        let mut changes = self.audited(actor, "pack.bind", id, &format!("{} {}", row.name, row.variables));
        changes.bind_pack(&row);
        self.store.commit(changes).await?;
        self.pack_detail(&row).await
    }

    /// With all its versions.
    pub async fn delete_pack(&self, actor: &Actor, id: Id) -> Result<()> {
        let _one_at_a_time = self.pack_locks.of(actor.space).await;
        let row = self.own_pack_row(actor, id).await?;
        let mut changes = self.audited(actor, "pack.delete", id, &row.name);
        changes.delete_pack(&row);
        Ok(self.store.commit(changes).await?)
    }
}

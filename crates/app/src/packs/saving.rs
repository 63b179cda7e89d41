//! Every way of making a version: writing, uploading, editing and restoring.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_core::{Id, TeamRole, excerpt};
use lingshu_pack::{Files, Pack as Contents};
use lingshu_store::{PackFileRow, PackRow, PackVersionRow};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::shelf::{bindings_of, files_of, rows_of};
use super::{PackDetail, reading};
use crate::{Actor, App, Error, Kind, Result};

const MOST_PACKS: usize = 500;

#[derive(Deserialize, ToSchema)]
#[serde(untagged)]
pub enum PackContent {
    Text(String),
    Bytes {
        base64: String,
    },
    /// No such file.
    Absent,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPack {
    /// By path. One of them is a SKILL.md.
    #[serde(default)]
    pub files: BTreeMap<String, PackContent>,
    /// Makes it a new version of the pack that has its name. Without this, such a pack gives 409 `name_taken`.
    #[serde(default)]
    pub replace: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PackUpload {
    /// The file's, such as `weather.zip`.
    pub name: Option<String>,
    /// Makes it a new version of the pack that has its name. Without this, such a pack gives 409 `name_taken`.
    pub replace: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PackChange {
    /// By path. Null removes a file, and those that are left out stay.
    #[serde(default)]
    pub files: BTreeMap<String, PackContent>,
    /// The version that was edited. If it is no longer the current one, the answer is 409.
    pub version: Option<i64>,
}

/// Where a version came from, besides its author.
#[derive(Default)]
pub(super) struct Provenance {
    pub agent: Option<String>,
    pub restored_from: Option<i64>,
}

/// `files` with these changes, as a pack that is called `name` if it does not say.
pub(super) async fn changed(
    mut files: Files,
    changes: BTreeMap<String, PackContent>,
    name: Option<String>,
) -> Result<Contents> {
    reading(move || {
        for (path, content) in changes {
            let unreadable = |_| format!("the content of `{}` is not base64", excerpt(&path));
            match content {
                PackContent::Text(text) => files.insert(path, text.into_bytes()),
                PackContent::Bytes { base64 } => {
                    files.insert(path.clone(), BASE64_STANDARD.decode(base64).map_err(unreadable)?)
                }
                PackContent::Absent => files.remove(&path),
            };
        }
        Contents::new(files, name.as_deref())
    })
    .await
}

/// Whoever writes a pack's scripts can read its keys. So can whoever steers a task's agent, or approves its calls.
pub(super) fn refuse_if_keys_are_at_stake(actor: &Actor, pack: &PackRow) -> Result<()> {
    if (actor.role < TeamRole::Admin || actor.is_shared) && !bindings_of(pack)?.is_empty() {
        let detail = format!("the pack `{}` is given keys, so only an admin of the team can change it", pack.name);
        return Err(Error::new(Kind::Forbidden, "forbidden", detail));
    }
    Ok(())
}

impl App {
    pub async fn create_pack(&self, actor: &Actor, NewPack { files, replace }: NewPack) -> Result<PackDetail> {
        self.add_pack(actor, changed(Files::new(), files, None).await?, replace).await
    }

    /// A zip, or a lone SKILL.md.
    pub async fn upload_pack(&self, actor: &Actor, upload: PackUpload, bytes: Vec<u8>) -> Result<PackDetail> {
        let contents = reading(move || Contents::from_file(bytes, upload.name.as_deref().unwrap_or("skill.zip")));
        self.add_pack(actor, contents.await?, upload.replace == Some(true)).await
    }

    /// From this machine, for the command line.
    pub async fn open_pack(&self, actor: &Actor, path: PathBuf) -> Result<PackDetail> {
        self.add_pack(actor, reading(move || Contents::open(&path)).await?, false).await
    }

    pub async fn change_pack(&self, actor: &Actor, id: Id, change: PackChange) -> Result<PackDetail> {
        let old = self.own_pack_row(actor, id).await?;
        if change.version.is_some_and(|edited| edited != old.version) {
            return Err(lingshu_store::Error::Conflict.into());
        }
        let files = self.pack_contents(&old, None).await?.into_files();
        // Or a pack that lies among its files would become the pack, and the rest be lost.
        if matches!(change.files.get(lingshu_pack::MAIN_FILE), Some(PackContent::Absent)) {
            return Err(Error::conflict("main_file", "SKILL.md cannot be removed from a pack"));
        }
        let contents = changed(files, change.files, Some(old.name.clone())).await?;
        self.pack_detail(&self.save_pack(actor, Some(old), contents, Provenance::default()).await?).await
    }

    /// As a new version, so that nothing is lost.
    pub async fn restore_pack(&self, actor: &Actor, id: Id, version: i64) -> Result<PackDetail> {
        let old = self.own_pack_row(actor, id).await?;
        let contents = self.pack_contents(&old, Some(version)).await?;
        let provenance = Provenance { restored_from: Some(version), agent: None };
        self.pack_detail(&self.save_pack(actor, Some(old), contents, provenance).await?).await
    }

    async fn add_pack(&self, actor: &Actor, contents: Contents, replace: bool) -> Result<PackDetail> {
        let mut all = self.store.packs(actor.space).await?.into_iter();
        let old = all.find(|row| replace && row.name == contents.manifest.name);
        self.pack_detail(&self.save_pack(actor, old, contents, Provenance::default()).await?).await
    }

    /// Files that are as they were make no version.
    pub(super) async fn save_pack(
        &self,
        actor: &Actor,
        old: Option<PackRow>,
        contents: Contents,
        Provenance { agent, restored_from }: Provenance,
    ) -> Result<PackRow> {
        let (space_id, now) = (actor.space, self.engine.now());
        let _one_at_a_time = self.pack_locks.of(space_id).await;
        let (id, mut others) =
            (old.as_ref().map_or_else(Id::generate, |old| old.id), self.store.packs(space_id).await?);
        if let Some(current) = others.iter().find(|current| current.id == id) {
            refuse_if_keys_are_at_stake(actor, current)?;
        }
        others.retain(|other| other.id != id);
        if others.iter().any(|other| other.name == contents.manifest.name) {
            return Err(Error::from(lingshu_store::Error::Conflict).name_taken("pack", &contents.manifest.name));
        }
        if others.len() >= MOST_PACKS {
            return Err(Error::conflict("too_many", format!("a space holds at most {MOST_PACKS} packs. Delete some")));
        }
        let mut stored = HashSet::new();
        if let Some(old) = &old {
            stored.extend(self.store.pack_digests(old).await?);
        }
        let (mut row, version, files) = reading(move || {
            let (row, version) = rows_of(&contents, id, space_id, now);
            let files = files_of(&version).map_err(|error| error.detail)?.into_iter();
            let files = files.filter(|file| stored.insert(file.digest.clone())).map(|file| {
                let content = BASE64_STANDARD.encode(&contents.files()[&file.path]);
                PackFileRow { id: Id::generate(), pack_id: id, space_id, digest: file.digest, content }
            });
            let files = Vec::from_iter(files);
            Ok((row, version, files))
        })
        .await?;

        for pack in old.iter().chain([&row]) {
            self.guard_pack(actor, pack).await?;
        }
        let mut changes = self.audited(actor, if old.is_some() { "pack.update" } else { "pack.create" }, id, &row.name);
        match old {
            Some(old) if self.pack_version(&old, None).await?.files == version.files => return Ok(old),
            Some(PackRow { version, variables, critical, created_at, .. }) => {
                row = PackRow { version: version + 1, variables, critical, created_at, ..row };
                changes.revise_pack(&row)
            }
            None => changes.insert(&row),
        };
        let author = actor.user.username.clone();
        changes.insert(&PackVersionRow { version: row.version, author, agent, restored_from, ..version });
        files.iter().for_each(|file| _ = changes.insert(file));
        self.store.commit(changes).await?;
        Ok(row)
    }
}

//! Reading stored packs. The built-in one has no rows, so that it changes with Lingshu, and is made to look as if it had.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_core::{Id, Time, excerpt, suggest};
use lingshu_pack::{Files, Pack as Contents, is_script, text_of};
use lingshu_store::{PackRow, PackVersionRow, SYSTEM_SPACE};
use sha2::{Digest, Sha256};

use super::{PackFile, reading};
use crate::{Actor, App, Error, Kind, Result};

pub(super) const BUILT_IN_ID: Id = Id(1);
const LONGEST_TEXT: usize = 1 << 20;

static BUILT_IN: LazyLock<(Contents, PackRow, PackVersionRow)> = LazyLock::new(|| {
    let contents = lingshu_pack::built_in();
    let (row, version) = rows_of(&contents, BUILT_IN_ID, SYSTEM_SPACE, Time(0));
    (contents, row, version)
});

/// As a first version by nobody. It hashes every file, so it blocks.
pub(super) fn rows_of(contents: &Contents, id: Id, space_id: Id, now: Time) -> (PackRow, PackVersionRow) {
    let files = contents.files().iter().map(|(path, bytes)| PackFile {
        path: path.clone(),
        size: bytes.len(),
        script: is_script(path, bytes),
        digest: hex::encode(Sha256::digest(bytes)),
    });
    let row = PackRow {
        id,
        space_id,
        name: contents.manifest.name.clone(),
        version: 1,
        manifest: serde_json::json!(contents.manifest).to_string(),
        variables: "{}".to_owned(),
        critical: false,
        created_at: now,
        updated_at: now,
    };
    let version = PackVersionRow {
        pack_id: id,
        version: 1,
        space_id,
        author: String::new(),
        agent: None,
        restored_from: None,
        instructions: contents.instructions.clone(),
        files: serde_json::json!(Vec::from_iter(files)).to_string(),
        created_at: now,
    };
    (row, version)
}

pub(super) fn files_of(version: &PackVersionRow) -> Result<Vec<PackFile>> {
    Ok(serde_json::from_str(&version.files)?)
}

/// The connection that fills each variable.
pub(super) fn bindings_of(row: &PackRow) -> Result<BTreeMap<String, Id>> {
    Ok(serde_json::from_str(&row.variables)?)
}

impl App {
    /// The latest first. A pack of the space's own takes the built-in one's place if it has its name.
    pub(crate) async fn pack_rows(&self, space: Id) -> Result<Vec<PackRow>> {
        let mut rows = self.store.packs(space).await?;
        if rows.iter().all(|row| row.name != BUILT_IN.1.name) {
            rows.push(BUILT_IN.1.clone());
        }
        Ok(rows)
    }

    pub(super) async fn pack_row(&self, actor: &Actor, id: Id) -> Result<PackRow> {
        if id == BUILT_IN_ID {
            return Ok(BUILT_IN.1.clone());
        }
        self.store.pack(actor.space, id).await?.ok_or_else(|| Error::not_found("pack"))
    }

    /// One that the actor may change.
    pub(crate) async fn own_pack_row(&self, actor: &Actor, id: Id) -> Result<PackRow> {
        if id == BUILT_IN_ID {
            let message = "a built-in pack cannot be changed. Export it and upload it, and your copy takes its place";
            return Err(Error::conflict("built_in", message));
        }
        let row = self.pack_row(actor, id).await?;
        self.guard_pack(actor, &row).await.map(|()| row)
    }

    /// The current one, unless named.
    pub(super) async fn pack_version(&self, row: &PackRow, version: Option<i64>) -> Result<PackVersionRow> {
        if row.id == BUILT_IN_ID {
            return Ok(BUILT_IN.2.clone());
        }
        self.store.pack_version(row, version.unwrap_or(row.version)).await?.ok_or_else(|| Error::not_found("version"))
    }

    pub(super) async fn pack_contents(&self, row: &PackRow, version: Option<i64>) -> Result<Contents> {
        let files = self.load_pack_files(row, files_of(&self.pack_version(row, version).await?)?).await?;
        let name = row.name.clone();
        reading(move || Contents::new(files, Some(&name))).await
    }

    /// None if it is not text, or too long to be read as such.
    pub(super) async fn read_pack_file(
        &self,
        row: &PackRow,
        version: &PackVersionRow,
        path: &str,
    ) -> Result<Option<String>> {
        let file = find_file(&files_of(version)?, path)?.clone();
        if file.size > LONGEST_TEXT {
            return Ok(None);
        }
        let bytes = self.load_pack_files(row, vec![file]).await?.into_values().next().unwrap_or_default();
        reading(move || Ok(text_of(&bytes))).await
    }

    async fn load_pack_files(&self, row: &PackRow, files: Vec<PackFile>) -> Result<Files> {
        if row.id == BUILT_IN_ID {
            return Ok(files
                .into_iter()
                .map(|file| (file.path.clone(), BUILT_IN.0.files()[&file.path].clone()))
                .collect());
        }
        let stored = self.store.pack_files(row, files.iter().map(|file| file.digest.clone()).collect()).await?;
        let stored: HashMap<_, _> = stored.into_iter().map(|row| (row.digest, row.content)).collect();
        let load = move |file: PackFile| Some((file.path, BASE64_STANDARD.decode(stored.get(&file.digest)?).ok()?));
        let loaded = reading(move || Ok(files.into_iter().map(load).collect::<Option<Files>>())).await?;
        loaded.ok_or_else(|| Error::not_found("pack"))
    }
}

/// `path` may begin with the pack's folder, as its instructions write that.
pub(super) fn find_file<'a>(files: &'a [PackFile], path: &str) -> Result<&'a PackFile> {
    let starts = ["./", "$PACK_DIR/", "${PACK_DIR}/", "{baseDir}/"];
    let path = starts.iter().find_map(|start| path.strip_prefix(start)).unwrap_or(path);
    files.iter().find(|file| file.path == path).ok_or_else(|| {
        let remedy = suggest(path, files.iter().map(|file| &*file.path));
        Error::new(Kind::NotFound, "not_found", format!("the pack has no file `{}`. {remedy}", excerpt(path)))
    })
}

//! Packs as the API shows them, and whether each can be used.

use std::collections::{BTreeMap, HashMap};

use lingshu_core::{Id, Time};
use lingshu_gate::{Principal, off_thread_unless};
use lingshu_pack::{Manifest, Need, NeedKind};
use lingshu_skills::{VARIABLE_KIND, has_program};
use lingshu_store::{PackRow, PackVersionRow, Page};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::shelf::{BUILT_IN_ID, bindings_of, files_of};
use crate::{App, Error, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct PackCheck {
    pub name: String,
    pub description: String,
    /// Whether all that it requires is there.
    pub available: bool,
    /// The names of what is not. `a | b` means that either would do.
    pub missing: Vec<String>,
    /// The same, each with its kind.
    pub unmet: Vec<Need>,
}

impl PackCheck {
    pub(super) fn new(name: String, description: String, unmet: Vec<Need>) -> PackCheck {
        let missing = unmet.iter().map(Need::to_string).collect();
        PackCheck { name, description, available: unmet.is_empty(), missing, unmet }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Pack {
    pub id: Id,
    #[serde(flatten)]
    pub check: PackCheck,
    pub emoji: Option<String>,
    pub version: i64,
    /// It comes with Lingshu, and cannot be changed.
    pub built_in: bool,
    /// Only an admin of the team changes it.
    pub critical: bool,
    /// No prompt names it, so an agent uses it only when told to.
    pub unlisted: bool,
    /// Those that it names or was given, each with the name of the connection that fills it.
    pub variables: BTreeMap<String, Option<String>>,
    pub updated_at: Time,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PackDetail {
    #[serde(flatten)]
    pub pack: Pack,
    /// SKILL.md without its front matter.
    pub instructions: String,
    pub files: Vec<PackFile>,
    /// Whether its scripts have the network when an agent runs them.
    pub network: bool,
}

/// It is stored as JSON, so a later version must still read it.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct PackFile {
    pub path: String,
    pub size: usize,
    pub script: bool,
    /// SHA-256.
    pub digest: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PackVersion {
    pub version: i64,
    pub author: String,
    /// The agent that wrote it for its author.
    pub agent: Option<String>,
    pub restored_from: Option<i64>,
    pub files: Vec<PackFile>,
    pub created_at: Time,
}

impl PackVersion {
    pub(super) fn of(row: PackVersionRow) -> Result<PackVersion> {
        let files = files_of(&row)?;
        let PackVersionRow { version, author, agent, restored_from, created_at, .. } = row;
        Ok(PackVersion { version, author, agent, restored_from, files, created_at })
    }
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WhichPackFile {
    /// SKILL.md, unless named.
    pub path: Option<String>,
    /// The current one, unless named.
    pub version: Option<i64>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PackText {
    /// Null if the file is not text, or longer than 1 MiB.
    pub text: Option<String>,
}

impl App {
    /// As things stand now. A connection that an agent of `by` may not use fills nothing.
    pub(super) async fn judge_packs(&self, space: Id, rows: &[PackRow], by: Option<&Principal>) -> Result<Vec<Pack>> {
        let read = rows.iter().map(|row| Ok((row, bindings_of(row)?, serde_json::from_str(&row.manifest)?)));
        let read: Vec<(_, _, Manifest)> = read.collect::<Result<_>>()?;

        let mut keys = HashMap::new();
        if read.iter().any(|(_, bound, _)| !bound.is_empty()) {
            let all = self.store.connections_of_kind(space, VARIABLE_KIND, Page::ALL).await?.items.into_iter();
            let usable = all.filter(|key| key.secret.is_some() && by.is_none_or(|by| by.may_use(&key.name)));
            keys.extend(usable.map(|key| (key.id, key.name)));
        }
        let needs = read.iter().flat_map(|(_, _, manifest)| &manifest.needs);
        let programs = needs.filter(|need| need.kind == NeedKind::Program).flat_map(|need| &need.names);
        let mut programs: HashMap<_, _> = programs.map(|name| (name.clone(), false)).collect();
        let programs = off_thread_unless(programs.is_empty(), move || {
            programs.iter_mut().for_each(|(name, is_there)| *is_there = has_program(name));
            Ok(programs)
        });
        let programs = programs.await.map_err(|failure| Error::internal(failure.message))?;

        let mut packs = Vec::new();
        for (row, bound, Manifest { name, description, emoji, mut needs, variables, unlisted }) in read {
            let mut variables = BTreeMap::from_iter(variables.into_iter().map(|name| (name, None)));
            variables.extend(bound.into_iter().filter_map(|(name, key)| Some((name, Some(keys.get(&key)?.clone())))));
            let is_filled = |name: &str| variables.get(name).is_some_and(Option::is_some);
            needs.retain(|need| !need.is_met(|name| programs[name], is_filled));
            let (check, &PackRow { id, version, updated_at, .. }) = (PackCheck::new(name, description, needs), row);
            packs.push(Pack {
                id,
                check,
                emoji,
                version,
                built_in: id == BUILT_IN_ID,
                critical: row.critical,
                unlisted,
                variables,
                updated_at,
            });
        }
        Ok(packs)
    }

    pub(super) async fn judge_pack(&self, row: &PackRow, by: Option<&Principal>) -> Result<Pack> {
        Ok(self.judge_packs(row.space_id, std::slice::from_ref(row), by).await?.remove(0))
    }

    pub(super) async fn pack_detail(&self, row: &PackRow) -> Result<PackDetail> {
        let (pack, version) = (self.judge_pack(row, None).await?, self.pack_version(row, None).await?);
        let network = self.engine.grants_in(row.space_id, lingshu_core::Role::Member).processes().network
            && self.store.space(row.space_id).await?.is_none_or(|space| space.level.is_none());
        Ok(PackDetail { pack, files: files_of(&version)?, instructions: version.instructions, network })
    }
}

//! Keeps a server's skills in step with its tools, its name and its owner's marks.

use std::collections::HashSet;

use lingshu_core::{Effect, Id, excerpt};
use lingshu_gate::{Call, Definition};
use lingshu_skills::mcp::{self, McpConfig, Recipe, Tool};
use lingshu_store::{Changes, ConnectionRow, SkillSetRow};
use serde::Deserialize;

use crate::{App, Error, Result, SkippedOperation};

/// What a server has listed.
pub(super) struct Listing {
    product: String,
    definitions: Vec<Definition>,
    skipped: String,
}

impl Listing {
    pub async fn of(mut product: String, mut tools: Vec<Tool>, connection: Id, call: &Call) -> Result<Listing> {
        call.redact_text(&mut product);
        for Tool { title, description, schema, .. } in &mut tools {
            call.redact_text(description);
            title.iter_mut().for_each(|title| call.redact_text(title));
            *schema = call.redact_output(schema.take()).await.map_err(|failure| Error::internal(failure.message))?;
        }
        let define = move || -> Result<Listing> {
            let (mut definitions, mut skipped) = (Vec::new(), Vec::new());
            for tool in tools {
                let operation = excerpt(&tool.name);
                match mcp::define(tool, connection) {
                    Ok(definition) => definitions.push(definition),
                    Err(reason) => skipped.push(SkippedOperation { operation, reason }),
                }
            }
            let product = product.replace(char::is_control, "").chars().take(100).collect();
            Ok(Listing { product, definitions, skipped: serde_json::to_string(&skipped)? })
        };
        tokio::task::spawn_blocking(define).await.map_err(Error::internal)?
    }
}

impl App {
    /// Without a listing, the tools stay those that are known. It writes only if something has changed.
    pub(super) async fn keep_tools(&self, space: Id, connection: Id, listing: Option<Listing>) -> Result<()> {
        let _alone = self.task_locks.of(space).await;
        let (old, mut changes) = (self.tool_set(space, connection).await?, Changes::default());
        let row = self.store.connection(space, &connection.to_string()).await?;
        let Some(row) = row.filter(|row| row.kind == mcp::KIND) else {
            let Some(set) = old else { return Ok(()) };
            changes.delete(&set).delete_skills(&set);
            return Ok(self.store.commit(changes).await?);
        };
        let known = match &old {
            Some(set) => self.store.skills_in(set).await?,
            None => Vec::new(),
        };
        let known = Vec::from_iter(known.into_iter().map(|row| (row.name, row.definition)));
        let Listing { product, definitions, skipped } = match (listing, &old) {
            (Some(listing), _) => listing,
            (None, Some(set)) => Listing {
                product: set.version.clone(),
                definitions: known
                    .iter()
                    .map(|(_, json)| serde_json::from_str(json))
                    .collect::<serde_json::Result<_>>()?,
                skipped: set.skipped.clone(),
            },
            (None, None) => return Ok(()),
        };
        let name = row.name.clone();
        let skills =
            tokio::task::spawn_blocking(move || skills(&row, definitions)).await.map_err(Error::internal)??;
        let is_same = |old: &SkillSetRow| (&old.name, &old.version, &old.skipped) == (&name, &product, &skipped);
        if skills == known && old.as_ref().is_some_and(is_same) {
            return Ok(());
        }
        let now = self.engine.now();
        let set = SkillSetRow {
            id: old.as_ref().map_or_else(Id::generate, |old| old.id),
            space_id: space,
            kind: mcp::KIND.to_owned(),
            title: name.clone(),
            name,
            version: product,
            connection_id: Some(connection),
            source: None,
            skipped,
            critical: false,
            skills: skills.len() as i64,
            bytes: skills.iter().map(|(_, definition)| definition.len() as i64).sum(),
            created_at: old.as_ref().map_or(now, |old| old.created_at),
            updated_at: now,
        };
        self.refuse_if_too_many(&set).await?;
        changes.put_skills(&set, old.is_some(), skills);
        Ok(self.store.commit(changes).await?)
    }
}

/// Each with its name, and its definition as JSON. Of tools that share a name the first counts.
fn skills(server: &ConnectionRow, definitions: Vec<Definition>) -> Result<Vec<(String, String)>> {
    let read_only = HashSet::<String>::from_iter(serde_json::from_str::<McpConfig>(&server.config)?.read_only);
    let (mut skills, mut taken) = (Vec::new(), HashSet::new());
    for mut definition in definitions {
        let tool = Recipe::deserialize(&definition.recipe)?.tool;
        definition.effect = if read_only.contains(&tool) { Effect::Read } else { Effect::Write };
        let name = mcp::skill_name(&server.name, &tool);
        if taken.insert(name.clone()) {
            skills.push((name, serde_json::to_string(&definition)?));
        }
    }
    Ok(skills)
}

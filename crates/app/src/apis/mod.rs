//! Importing an OpenAPI document, so that its operations become skills of the space.

mod views;

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use lingshu_core::{Field, Id, MOST_PROBLEMS, excerpt};
use lingshu_skills::openapi::{self, Import, MOST_BYTES, MOST_OPERATIONS};
use lingshu_store::SkillSetRow;
use serde_json::Value;
pub use views::*;

use crate::tasks::entries;
use crate::{Actor, App, Error, List, Result};

const LONGEST_NAME: usize = 40;
const FETCH_LIMIT: Duration = Duration::from_secs(30);

impl App {
    pub async fn apis(&self, actor: &Actor) -> Result<List<Api>> {
        let sets = self.store.skill_sets(actor.space).await?.into_iter();
        Ok(List::new(sets.filter(|set| set.kind == openapi::KIND).map(Api::from).collect(), None))
    }

    pub async fn api(&self, actor: &Actor, id: Id) -> Result<Api> {
        Ok(self.api_row(actor, id).await?.into())
    }

    pub async fn import_api(&self, actor: &Actor, import: ApiImport) -> Result<Api> {
        self.save_api(actor, None, import, false).await
    }

    /// Replaces all of its skills at once.
    pub async fn reimport_api(
        &self,
        actor: &Actor,
        id: Id,
        import: ApiImport,
        Insistence { force }: Insistence,
    ) -> Result<Api> {
        self.save_api(actor, Some(self.api_row(actor, id).await?), import, force == Some(true)).await
    }

    pub async fn remove_api(&self, actor: &Actor, id: Id, Insistence { force }: Insistence) -> Result<()> {
        let _alone = self.task_locks.of(actor.space).await;
        let row = self.api_row(actor, id).await?;
        self.guard_api(actor, &row).await?;
        if force != Some(true) {
            self.refuse_if_used(&row, &HashSet::new()).await?;
        }
        let mut changes = self.audited(actor, "api.delete", id, &row.name);
        changes.delete(&row).delete_skills(&row);
        Ok(self.store.commit(changes).await?)
    }

    /// Its skills would be left with nowhere to go.
    pub(crate) async fn refuse_if_bound(&self, space: Id, connection: Id) -> Result<()> {
        let sets = self.store.skill_sets(space).await?;
        match sets.iter().find(|set| set.kind == openapi::KIND && set.connection_id == Some(connection)) {
            Some(set) => Err(Error::conflict(
                "bound",
                format!("the imported API `{}` uses this connection. Remove that first", set.name),
            )),
            None => Ok(()),
        }
    }

    pub(crate) async fn api_row(&self, actor: &Actor, id: Id) -> Result<SkillSetRow> {
        let mut sets = self.store.skill_sets(actor.space).await?.into_iter();
        sets.find(|set| set.id == id && set.kind == openapi::KIND).ok_or(Error::not_found("API"))
    }

    async fn save_api(&self, actor: &Actor, old: Option<SkillSetRow>, import: ApiImport, force: bool) -> Result<Api> {
        let ApiImport { name, connection, document, url } = import;
        let connection = connection.or(old.as_ref().and_then(|old| Some(old.connection_id?.to_string())));
        let connection = self.store.connection(actor.space, &connection.unwrap_or_default()).await?;
        let connection = connection.filter(|connection| connection.kind == "http").ok_or_else(|| {
            Error::bad_field(
                "connection",
                "unknown_connection",
                "an API needs a connection of kind http",
                "Choose one, or add it first.",
            )
        })?;
        let name = api_name(name, old.as_ref(), &connection.name)?;
        let source = url.or(old.as_ref().and_then(|old| old.source.clone()).filter(|_| document.is_none()));
        let (field, text) = match (document, &source) {
            (Some(Value::String(text)), None) => ("document", text),
            (Some(document), None) => ("document", document.to_string()),
            (None, Some(url)) => ("url", self.fetch_document(actor, url, connection.id).await?),
            _ => {
                return Err(Error::bad_field(
                    "document",
                    "missing",
                    "an API needs either `document` or `url`",
                    "Give only one of them.",
                ));
            }
        };
        let (api, connection_id) = (name.clone(), connection.id);
        let read = tokio::task::spawn_blocking(move || openapi::import(&text, &api, connection_id))
            .await
            .map_err(Error::internal)?;
        let remedy = "Give the API's OpenAPI document, which is often called openapi.json, swagger.json or api-docs.";
        let Import { title, version, skills, skipped } =
            read.map_err(|why| Error::bad_field(field, "bad_document", why, remedy))?;

        let skipped =
            Vec::from_iter(skipped.into_iter().map(|(operation, reason)| SkippedOperation { operation, reason }));
        let now = self.engine.now();
        let row = SkillSetRow {
            id: old.as_ref().map_or_else(Id::generate, |old| old.id),
            space_id: actor.space,
            kind: openapi::KIND.to_owned(),
            title: if title.is_empty() { name.clone() } else { title },
            name,
            version,
            connection_id: Some(connection_id),
            source,
            skipped: serde_json::to_string(&skipped)?,
            critical: old.as_ref().is_some_and(|old| old.critical),
            skills: skills.len() as i64,
            bytes: skills.iter().map(|(_, definition)| definition.len() as i64).sum(),
            created_at: old.as_ref().map_or(now, |old| old.created_at),
            updated_at: now,
        };
        let _alone = self.task_locks.of(actor.space).await;
        self.guard_api(actor, &row).await?;
        self.refuse_if_too_many(&row).await?;
        let mut changes =
            self.audited(actor, if old.is_some() { "api.update" } else { "api.import" }, row.id, &row.name);
        if old.is_some() && !force {
            self.refuse_if_used(&row, &skills.iter().map(|(name, _)| name.as_str()).collect()).await?;
        }
        changes.put_skills(&row, old.is_some(), skills);
        let committed = self.store.commit(changes).await.map_err(Error::from);
        committed.map_err(|error| if old.is_none() { error.name_taken("set of skills", &row.name) } else { error })?;
        Ok(row.into())
    }

    async fn fetch_document(&self, actor: &Actor, url: &str, connection: Id) -> Result<String> {
        let call = self.call_for(actor);
        let mut why =
            match tokio::time::timeout(FETCH_LIMIT, openapi::fetch(url.trim(), &connection.to_string(), &call)).await {
                Ok(Ok(text)) => return Ok(text),
                Ok(Err(failure)) => {
                    self.trail_of(actor).note(&failure);
                    failure.message
                }
                Err(_) => format!("there was no answer within {} s", FETCH_LIMIT.as_secs()),
            };
        call.redact_message(&mut why);
        Err(Error::bad_field("url", "unreachable", why, "Check the address, or upload the document instead."))
    }

    pub(crate) async fn refuse_if_too_many(&self, new: &SkillSetRow) -> Result<()> {
        let others = self.store.skill_sets(new.space_id).await?;
        let all = || others.iter().filter(|set| set.id != new.id).chain([new]);
        let (skills, bytes): (i64, i64) = (all().map(|set| set.skills).sum(), all().map(|set| set.bytes).sum());
        if skills > MOST_OPERATIONS as i64 || bytes > MOST_BYTES as i64 {
            let size = MOST_BYTES >> 20;
            let detail = format!(
                "a space holds at most {MOST_OPERATIONS} imported skills and {size} MiB of their forms. Remove an API first"
            );
            return Err(Error::conflict("too_many_skills", detail));
        }
        Ok(())
    }

    /// With a problem for each task that uses a skill of the set that is not `kept`. Its field holds the task's id.
    async fn refuse_if_used(&self, set: &SkillSetRow, kept: &HashSet<&str>) -> Result<()> {
        let (prefix, mut problems) = (openapi::prefix(&set.name), Vec::new());
        let existing: HashSet<String> = self.store.skill_names(set.space_id).await?.into_iter().collect();
        for version in self.store.versions_mentioning(set.space_id, &prefix).await? {
            let document: Value = serde_json::from_str(&version.document)?;
            let used = entries(&document).filter_map(|(_, _, step)| step["skill"].as_str());
            let lost = BTreeSet::from_iter(
                used.filter(|name| name.starts_with(&prefix) && existing.contains(*name) && !kept.contains(name)),
            );
            if !lost.is_empty() {
                let (task, skills) =
                    (excerpt(document["name"].as_str().unwrap_or_default()), Vec::from_iter(lost).join(", "));
                let field = Field::new("tasks").key(&version.task_id.to_string());
                problems.push(field.problem(
                    "in_use",
                    format!("the task `{task}` uses {skills}"),
                    "Those steps would fail.",
                ));
            }
        }
        problems.truncate(MOST_PROBLEMS);
        let detail = "tasks use skills that would vanish. Change them first, or insist with `force`";
        if problems.is_empty() { Ok(()) } else { Err(Error { problems, ..Error::conflict("in_use", detail) }) }
    }
}

fn api_name(given: Option<String>, old: Option<&SkillSetRow>, connection: &str) -> Result<String> {
    let name = given.or(old.map(|old| old.name.clone())).unwrap_or_else(|| openapi::slug(connection, LONGEST_NAME));
    if old.is_some_and(|old| old.name != name) {
        return Err(Error::bad_field(
            "name",
            "bad_name",
            "an API's name cannot change, since tasks name its skills by it",
            "Leave it out.",
        ));
    }
    check_set_name(&name).map(|()| name)
}

/// It becomes a part of skills' names.
pub(crate) fn check_set_name(name: &str) -> Result<()> {
    if !(1..=LONGEST_NAME).contains(&name.chars().count())
        || !name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
    {
        return Err(Error::bad_field(
            "name",
            "bad_name",
            "that cannot be a name",
            "Use 1 to 40 letters, digits, _ and -.",
        ));
    }
    Ok(())
}

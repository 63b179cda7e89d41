//! The one way in which an agent and its rules are saved: the protection of rules, the audit, the version, the commit
//! and the files.

use lingshu_core::{ChangeSource, Id};
use lingshu_engine::RulesOf;
use lingshu_gate::RuleSet;
use lingshu_store::{AgentRow, AgentVersionRow, Changes};
use tokio::sync::MutexGuard;

use crate::rules::{Way, settle};
use crate::teams::Part;
use crate::versions::WayBack;
use crate::{Actor, AgentDocument, AgentFileName, App, Error, Result};

/// So that what is exported can be imported.
const MOST_MEMORY_BYTES: usize = 4 << 20;

/// All that a version holds.
#[derive(Clone, Default)]
pub(crate) struct AgentSetup {
    pub document: AgentDocument,
    pub rules: RuleSet,
}

pub(crate) struct Saved {
    pub row: AgentRow,
    pub setup: AgentSetup,
    /// The number of the latest version, or 0 for an agent that is being made.
    pub version: i64,
    pub oldest: i64,
}

/// Who makes a change, and how.
pub(crate) struct Edit<'a> {
    pub actor: &'a Actor,
    /// As the audit names it.
    pub action: &'static str,
    pub way: Way,
    pub source: ChangeSource,
    pub password: Option<&'a str>,
    /// The version that must still be the latest.
    pub version: Option<i64>,
}

impl<'a> Edit<'a> {
    pub fn by(actor: &'a Actor, action: &'static str) -> Edit<'a> {
        Edit { actor, action, way: Way::Edit, source: ChangeSource::User, password: None, version: None }
    }
}

pub(super) fn rules_of(row: &AgentRow) -> RulesOf {
    RulesOf { space: row.space_id, agent: row.id }
}

fn first_version(row: &AgentRow) -> AgentVersionRow {
    AgentVersionRow {
        agent_id: row.id,
        number: 1,
        space_id: row.space_id,
        at: row.updated_at,
        source: ChangeSource::System,
        author: None,
        is_safety: false,
        summary: "The first version".to_owned(),
        way_back: None,
    }
}

impl App {
    /// The agent as it stands, which nothing changes while the guard lives. One with no version yet gets its first.
    pub(crate) async fn hold(&self, space: Id, id: Id) -> Result<(MutexGuard<'_, ()>, Saved)> {
        let alone = self.agent_locks.of(id).await;
        let row = self.store.agent(space, &id.to_string()).await?.ok_or_else(|| Error::not_found("agent"))?;
        let rules = self.engine.rulebook(rules_of(&row)).await?.set.clone();
        let setup = AgentSetup { document: serde_json::from_str(&row.document)?, rules };
        let (oldest, version) = match self.store.agent_version_span(&row).await? {
            Some(span) => span,
            None => {
                let mut changes = Changes::default();
                changes.insert(&first_version(&row));
                self.store.commit(changes).await.map(|()| (1, 1))?
            }
        };
        Ok((alone, Saved { row: AgentRow::clone(&row), setup, version, oldest }))
    }

    /// `change` answers with a summary of what it did. If that is nothing, nothing is saved.
    pub(crate) async fn revise(
        &self,
        id: Id,
        edit: Edit<'_>,
        change: impl FnOnce(&mut AgentSetup) -> Result<String>,
    ) -> Result<Saved> {
        let (_alone, saved) = self.hold(edit.actor.space, id).await?;
        if edit.version.is_some_and(|version| version != saved.version) {
            return Err(lingshu_store::Error::Conflict.into());
        }
        let mut new = saved.setup.clone();
        let outcome = match change(&mut new) {
            Ok(summary) => Box::pin(self.save(saved, new, &edit, summary)).await,
            Err(error) => Err(error),
        };
        self.audit_refusal(edit.actor, Some(id), outcome).await
    }

    pub(super) async fn save_new(&self, actor: &Actor, row: AgentRow, document: AgentDocument) -> Result<Saved> {
        let _alone = self.agent_locks.of(row.id).await;
        let unsaved = Saved { row, setup: AgentSetup::default(), version: 0, oldest: 1 };
        let new = AgentSetup { document, ..AgentSetup::default() };
        Box::pin(self.save(unsaved, new, &Edit::by(actor, "agent.create"), "Created the agent".to_owned())).await
    }

    async fn save(&self, saved: Saved, mut new: AgentSetup, edit: &Edit<'_>, summary: String) -> Result<Saved> {
        settle(&mut new.rules)?;
        let Some(way_back) = WayBack::between(&saved.setup, &new)? else { return Ok(saved) };
        let Saved { mut row, setup: old, version, oldest } = saved;
        let names = [row.id.to_string(), row.name.clone(), new.document.name.clone()].map(Part::Agent);
        self.guard_critical(edit.actor, false, &names).await?;
        let is_safety = self.protect(edit, &old.rules, &new.rules).await?;
        if edit.way != Way::Rollback {
            self.check_skills_in(row.space_id, &old.rules, &new.rules).await?;
        }
        let texts = AgentFileName::BOTH.map(|name| name.text(&new));
        if texts.iter().any(|text| text.len() > MOST_MEMORY_BYTES) {
            let detail = format!("an agent's rules take at most {} MiB", MOST_MEMORY_BYTES >> 20);
            return Err(Error::conflict("too_many_rules", detail));
        }

        let (now, name) = (self.engine.now(), &new.document.name);
        let detail = if way_back.changes_rules() { format!("{name} · {summary}") } else { name.clone() };
        let mut changes = self.audited(edit.actor, edit.action, row.id, &detail);
        if is_safety {
            changes.insert(&self.audit_row(row.space_id, edit.actor, "rule.safety_override", Some(row.id), &detail));
        }
        if way_back.changes_document() {
            (row.name, row.document, row.updated_at) = (name.clone(), serde_json::to_string(&new.document)?, now);
            if version == 0 {
                changes.insert(&row)
            } else {
                changes.update(&row)
            };
        }
        if let Some(brought) = self.conflicts_brought_in(&row, (version > 0).then_some(&old), &new).await? {
            changes.insert(&self.audit_row(
                row.space_id,
                edit.actor,
                "agent.conflict_override",
                Some(row.id),
                &brought,
            ));
        }
        changes.insert(&AgentVersionRow {
            number: version + 1,
            at: now,
            source: edit.source,
            author: Some(edit.actor.user.username.clone()),
            is_safety,
            summary,
            way_back: (version > 0).then(|| serde_json::to_string(&way_back)).transpose()?,
            ..first_version(&row)
        });
        let committed = match way_back.changes_rules() {
            true => self.engine.set_rules(rules_of(&row), new.rules.clone(), changes).await,
            false => self.store.commit(changes).await,
        };
        committed.map_err(|error| match error {
            lingshu_store::Error::Conflict => {
                Error::conflict("name_taken", format!("there is already an agent called `{}`", row.name))
            }
            other => other.into(),
        })?;
        self.write_agent_files(rules_of(&row), Some(texts)).await;
        Ok(Saved { row, setup: new, version: version + 1, oldest })
    }

    /// In words, if there are any.
    async fn conflicts_brought_in(
        &self,
        row: &AgentRow,
        old: Option<&AgentSetup>,
        new: &AgentSetup,
    ) -> Result<Option<String>> {
        let mut found = self.conflicts(row.space_id, row.id, &new.document, &new.rules).await?;
        if let Some(old) = old.filter(|_| !found.is_empty()) {
            let known = self.conflicts(row.space_id, row.id, &old.document, &old.rules).await?;
            found.retain(|conflict| known.iter().all(|known| known.message != conflict.message));
        }
        let messages = Vec::from_iter(found.into_iter().map(|conflict| conflict.message));
        Ok((!messages.is_empty()).then(|| format!("{} · {}", new.document.name, messages.join(" · "))))
    }
}

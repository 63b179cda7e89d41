//! The skills that a space's steps can name: the built-in ones, and those that it has added.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock};

use lingshu_core::{Effect, Id, Schema};
use lingshu_gate::{Added, Admitted, Barrier, Failure, Principal};
use lingshu_store::{Error, Result};
use lingshu_task::{Author, MOST_STEPS, Skills, Step};
use parking_lot::RwLock;
use serde_json::Value;

use crate::{Engine, patiently};

/// Past this the cache starts afresh.
const MOST_COMPILED: usize = 2000;

/// By the id of its row, which is new with each import, so nothing here is ever stale.
#[derive(Default)]
pub(crate) struct Compiled(RwLock<HashMap<Id, Arc<Added>>>);

type Named = (String, Arc<Added>);

impl Engine {
    /// Those that the document names.
    pub async fn added_skills(&self, space: Id, document: &Value) -> Result<Vec<Named>> {
        let mut named = Vec::new();
        for name in self.other_names(document) {
            named.extend(self.added_skill(space, name).await?.map(|skill| (name.to_owned(), skill)));
        }
        Ok(named)
    }

    /// For checking a document.
    pub fn skills<'a>(&'a self, added: &'a [Named]) -> Skills<'a> {
        self.built_in().chain(added.iter().map(|(name, skill)| (name.as_str(), &skill.schema))).collect()
    }

    /// For a document that was checked when it was saved. An added skill may have changed or gone
    /// since, which is for the gate to say at that step.
    pub(crate) fn skills_as_saved<'a>(&'a self, document: &'a Value) -> Skills<'a> {
        static ANYTHING: LazyLock<Schema> = LazyLock::new(Schema::of::<Value>);
        self.built_in().chain(self.other_names(document).into_iter().map(|name| (name, &*ANYTHING))).collect()
    }

    pub(crate) async fn admit(
        &self,
        by: &Principal,
        step: &Step,
        args: Value,
    ) -> std::result::Result<Admitted, Failure> {
        let (space, skill) = (by.space, step.skill.as_str());
        if let Some(entry) = self.registry.inner(skill).filter(|_| step.author == Author::Driver) {
            return entry.admit(args);
        }
        // A turn that a step starts is narrowed like that step, so it gains nothing.
        let is_free = step.author == Author::Driver || (step.author, skill) == (Author::Person, "agent.run");
        if let Some((_, agent)) = by.agents.iter().find(|(_, agent)| !is_free && !agent.permits(skill)) {
            return Err(Failure::refused(Barrier::Gate, format!("the agent `{}` may not use `{skill}`", agent.name)));
        }
        self.admit_any(space, skill, args).await
    }

    /// What such a call would do. Nothing is run.
    pub async fn effect_of(&self, space: Id, skill: &str, args: Value) -> std::result::Result<Effect, Failure> {
        self.admit_any(space, skill, args).await.map(|admitted| admitted.effect)
    }

    async fn admit_any(&self, space: Id, skill: &str, args: Value) -> std::result::Result<Admitted, Failure> {
        if self.registry.get(skill).is_none()
            && let Some(added) =
                Box::pin(patiently(|| self.added_skill(space, skill))).await.map_err(Failure::permanent)?
        {
            if let Ok(Some(row)) = Box::pin(self.store.skill(space, skill)).await {
                self.store.note_use(space, row.set_id, self.now());
            }
            return added.admit(args);
        }
        self.registry.admit(skill, args)
    }

    fn built_in(&self) -> impl Iterator<Item = (&str, &Schema)> {
        self.registry.entries().map(|entry| (entry.spec.name, &entry.schema))
    }

    fn other_names<'a>(&self, document: &'a Value) -> BTreeSet<&'a str> {
        let steps = ["steps", "on_failure"].into_iter().filter_map(|section| document[section].as_array()).flatten();
        let names = steps.take(MOST_STEPS).filter_map(|step| step["skill"].as_str());
        names.filter(|name| self.registry.get(name).is_none()).collect()
    }

    pub async fn added_skill(&self, space: Id, name: &str) -> Result<Option<Arc<Added>>> {
        let Some(row) = self.store.skill(space, name).await? else { return Ok(None) };
        if let Some(skill) = self.compiled.0.read().get(&row.id) {
            return Ok(Some(skill.clone()));
        }
        let (engine, id) = (self.clone(), row.id);
        let compile = move || engine.registry.define(serde_json::from_str(&row.definition)?).map_err(Error::Failed);
        let skill = Arc::new(tokio::task::spawn_blocking(compile).await.map_err(std::io::Error::other)??);
        let mut compiled = self.compiled.0.write();
        if compiled.len() >= MOST_COMPILED {
            compiled.clear();
        }
        compiled.insert(id, skill.clone());
        Ok(Some(skill))
    }
}

//! The search of a whole space. Its tasks and agents are a corpus, which catches up when it is searched, so that saving
//! one costs nothing.

use std::collections::HashMap;

use lingshu_core::Id;
use lingshu_store::{AgentRow, Page};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::accounts::digest;
use crate::knowledge::check_query;
use crate::search::{Corpus, MOST_HITS};
use crate::tasks::Locks;
use crate::{Actor, AgentDocument, App, FoundPassage, KnowledgeQuery, Result};

/// No row has this id.
const CORPUS: Id = Id(1);
const MOST_OF_A_KIND: usize = 6;
/// In characters.
const LONGEST_ENTRY: usize = 1000;

#[derive(Default)]
pub(crate) struct State {
    locks: Locks,
    /// What each space's corpus was last made from.
    stamps: Mutex<HashMap<Id, String>>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Wanted {
    /// Words, or a whole question.
    pub q: String,
}

/// In each list the best come first.
#[derive(Default, Serialize, ToSchema)]
pub struct SpaceMatches {
    pub tasks: Vec<Named>,
    pub agents: Vec<Named>,
    pub passages: Vec<FoundPassage>,
    /// Why the embedding model did not serve, if one is set and did not.
    pub keyword_only: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Named {
    pub id: Id,
    pub name: String,
}

fn entry(parts: [Option<String>; 3]) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join("\n\n").chars().take(LONGEST_ENTRY).collect()
}

impl App {
    pub async fn search_space(&self, actor: &Actor, Wanted { q }: Wanted) -> Result<SpaceMatches> {
        check_query("q", &q)?;
        let query = KnowledgeQuery { query: q.clone(), limit: Some(MOST_OF_A_KIND) };
        let documents = self.search_knowledge(actor, None, query).await?;
        self.default_agent(actor.space).await?;
        let agents = self.store.agents(actor.space, Page::ALL).await?.items;
        self.update_directory(actor.space, &agents).await?;
        let found = self.find(actor.space, &[CORPUS], &q, Some(MOST_HITS)).await?;

        let keyword_only = documents.keyword_only.or(found.keyword_only);
        let mut matches = SpaceMatches { passages: documents.items, keyword_only, ..SpaceMatches::default() };
        for id in found.hits.into_iter().map(|hit| hit.source) {
            if let Some(agent) = agents.iter().find(|agent| agent.id == id) {
                matches.agents.push(Named { id, name: agent.name.clone() });
            } else if matches.tasks.len() < MOST_OF_A_KIND
                && let Some(task) = self.store.task(actor.space, id).await?
            {
                matches.tasks.push(Named { id, name: task.name.clone() });
            }
        }
        matches.agents.truncate(MOST_OF_A_KIND);
        Ok(matches)
    }

    async fn update_directory(&self, space: Id, agents: &[AgentRow]) -> Result<()> {
        let _alone = self.directory.locks.of(space).await;
        let documents = Vec::from_iter(agents.iter().map(|agent| (agent.id, &agent.document)));
        let stamp = digest(&serde_json::to_string(&(self.store.tasks_stamp(space).await?, documents))?);
        if self.directory.stamps.lock().get(&space) == Some(&stamp) {
            return Ok(());
        }
        let tasks = self.store.task_labels(space).await?.into_iter();
        let mut entries =
            Vec::from_iter(tasks.map(|(id, name, about, category)| (id, entry([Some(name), category, about]))));
        for agent in agents {
            let AgentDocument { name, description, .. } = serde_json::from_str(&agent.document)?;
            entries.push((agent.id, entry([Some(name), None, Some(description)])));
        }
        let mut indexed = HashMap::<Id, String>::from_iter(self.store.passage_texts(space, CORPUS).await?);
        entries.retain(|(id, text)| indexed.remove(id).as_ref() != Some(text));
        let changed = entries.into_iter().map(|(id, text)| (id, vec![text]));
        let gone = indexed.into_keys().map(|id| (id, Vec::new()));
        self.index_all(Corpus { space, id: CORPUS }, changed.chain(gone).collect()).await?;
        self.directory.stamps.lock().insert(space, stamp);
        Ok(())
    }
}

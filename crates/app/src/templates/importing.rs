//! From a template to a stopped task or an agent, in one commit.

use lingshu_core::{ChangeSource, Id, ListingAction, TeamRole};
use lingshu_gate::{RuleSet, RuleTerms};
use lingshu_store::{AgentRow, Changes, OriginRow, RulebookRow, TaskRow};
use lingshu_template::{Bindings, Documents, Template, TemplateKind};
use serde_json::json;

use super::{Imported, TemplateImport};
use crate::agents::read_document;
use crate::error::check_name;
use crate::rules::settle;
use crate::{Actor, App, Error, Result};

/// What is wrong only on this server or by now, such as a date that has passed. The task is then kept as a draft.
const LOCAL_PROBLEMS: [&str; 3] = ["bad_schedule", "unknown_calendar", "unknown_timezone"];
/// Leaves room for a number.
const LONGEST_STEM: usize = 95;

/// A template, and where it comes from.
pub(super) struct Offer {
    pub template: Template,
    /// None for a file.
    pub listing: Option<Id>,
    pub version: i32,
}

impl Offer {
    pub fn of_file(template: Template) -> Offer {
        Offer { listing: None, version: template.revision as i32, template }
    }

    pub fn of(listed: &crate::plaza::Listed) -> Offer {
        let template = listed.template.clone().with_places();
        Offer { template, listing: Some(listed.listing.id), version: listed.version }
    }
}

impl App {
    pub async fn import_template(&self, actor: &Actor, id: Id, import: TemplateImport) -> Result<Imported> {
        let listed = self.listed(actor, id, import.version).await?;
        actor.require(TeamRole::Editor)?;
        self.release_listed(actor, &listed, self.level_of(actor.space).await?).await?;
        let counted = |_, changes: &mut Changes| self.count_use(actor, &listed, ListingAction::Imported, changes);
        self.adopt(actor, Offer::of(&listed), import, counted).await
    }

    /// `along` adds to the commit, and is given the id of what is made.
    pub(super) async fn adopt(
        &self,
        actor: &Actor,
        Offer { mut template, listing, version }: Offer,
        TemplateImport { name, bindings, with_agent, .. }: TemplateImport,
        along: impl FnOnce(Id, &mut Changes) -> Result<()> + Send,
    ) -> Result<Imported> {
        if template.kind == TemplateKind::Outside {
            return Err(Error::conflict("outside_agent", "an outside agent cannot be copied; use it as it is"));
        }
        if with_agent == Some(false) {
            template = template.without_agent();
        }
        let (space, name) = (actor.space, name.unwrap_or_else(|| template.name.clone()));
        check_name("name", &name)?;
        // Or an agent could take the default one's name, or be bound to it in vain.
        self.default_agent(space).await?;
        let bound = self.bind(space, &template, Bindings::new(), bindings).await?;
        let agent_id = template.agent.is_some().then(Id::generate);
        let agent_name = match &template.agent {
            Some(agent) => {
                self.free_agent_name(space, if template.task.is_some() { &agent.name } else { &name }).await?
            }
            None => String::new(),
        };
        let given = self.documents_of(space, (&template, &bound), (None, &name), (agent_id, &agent_name)).await?;
        let rules = self.rule_set(&RuleSet::default(), &given.rules)?;
        let record = |id: Id, changes: &mut Changes| {
            if let Some((id, document)) = agent_id.zip(given.agent.as_ref()) {
                changes.insert(&AgentRow { id, ..self.new_agent(space, document)? });
                changes.insert(&RulebookRow {
                    space_id: space,
                    agent_id: id,
                    document: serde_json::to_string(&rules)?,
                });
                changes.insert(&self.audit_row(space, actor, "agent.create", Some(id), &document.name));
            }
            changes.insert(&self.audit_row(space, actor, "template.import", Some(id), &template.name));
            changes.insert(&OriginRow {
                id,
                space_id: space,
                user_id: actor.user.id,
                listing_id: listing,
                agent_id,
                version,
                series: template.series.clone(),
                template: serde_json::to_string(&template)?,
                bindings: serde_json::to_string(&bound)?,
                given: serde_json::to_string(&given)?,
            });
            along(id, changes)
        };
        let imported = match given.task.clone() {
            Some(task) => Imported::Task(Box::pin(self.save_task_with(actor, None, task, None, record)).await?.into()),
            None => {
                let (id, mut changes) = (agent_id.unwrap_or_default(), Changes::default());
                record(id, &mut changes)?;
                self.store.commit(changes).await?;
                Imported::Agent(self.agent(actor, id).await?.into())
            }
        };
        if let Some(agent) = agent_id {
            self.mend_agent(space, agent).await?;
        }
        Ok(imported)
    }

    /// What a template and its bindings give, as it would be stored. The task and the agent each come with their name.
    pub(super) async fn documents_of(
        &self,
        space: Id,
        (template, bound): (&Template, &Bindings),
        (old, task_name): (Option<&TaskRow>, &str),
        (agent_id, agent_name): (Option<Id>, &str),
    ) -> Result<Documents> {
        let named = self.named(space, template, bound, true).await?;
        let mut documents = template.filled(&named, agent_id.map(|id| id.to_string()).as_deref())?;
        if let Some(agent) = &mut documents.agent {
            agent_name.clone_into(&mut agent.name);
            read_document(json!(agent), &self.engine.registry)?;
        }
        if let Some(mut task) = documents.task.take() {
            task["name"] = json!(task_name);
            let mut checked = Box::pin(self.check_task(space, old, task, self.engine.now())).await?;
            if checked.problems.iter().any(|problem| LOCAL_PROBLEMS.contains(&&*problem.code)) {
                checked.json["draft"] = json!(true);
            }
            documents.task = Some(checked.json);
        }
        Ok(documents)
    }

    /// A set with these rules. Those that `old` has already stay as they are.
    pub(super) fn rule_set(&self, old: &RuleSet, wanted: &[RuleTerms]) -> Result<RuleSet> {
        let (mut set, stamp) = (RuleSet { rules: Vec::new(), ..old.clone() }, self.stamp(ChangeSource::User));
        let mut unused = old.rules.clone();
        for (index, terms) in wanted.iter().enumerate() {
            terms.check(&lingshu_core::Field::new("rules").index(index)).map_err(|it| Error::invalid(vec![it]))?;
            let kept = unused.iter().position(|rule| rule.terms == *terms).map(|place| unused.remove(place));
            set.rules.push(kept.unwrap_or_else(|| stamp.new_rule(terms.clone())));
        }
        settle(&mut set).map(|()| set)
    }

    pub(crate) async fn free_agent_name(&self, space: Id, wanted: &str) -> Result<String> {
        let (stem, mut name, mut number) = (String::from_iter(wanted.chars().take(LONGEST_STEM)), wanted.to_owned(), 1);
        while self.store.agent(space, &name).await?.is_some() {
            number += 1;
            name = format!("{stem} {number}");
        }
        Ok(name)
    }
}

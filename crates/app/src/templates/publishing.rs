//! From a task or an agent to a listing, by way of a preview of exactly what will be shared.

use std::collections::BTreeSet;

use lingshu_core::{ChangeSource, Field, Id};
use lingshu_gate::{Rule, hosts_of};
use lingshu_store::{Changes, Page, PublicationRow};
use lingshu_template::{
    Choices, Made, Private, Removal, RemovalReason, SlotKind, SlotNames, StoredSecrets, Template, TemplateKind,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Publication, PublicationPreview, leaving};
use crate::accounts::digest;
use crate::plaza::Placement;
use crate::rules::EXPERIENCE;
use crate::tasks::entries;
use crate::{Actor, App, Error, Listing, ListingCard, Result};

const MOST_MARKED: usize = 200;
/// What a task's own space decides.
const OWN_KEYS: [&str; 4] = ["draft", "confined", "imported", "asked_in"];

/// From one version to the next, in the author's space.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Kept {
    names: SlotNames,
    marked: BTreeSet<String>,
}

struct Draft {
    template: Template,
    removed: Vec<Removal>,
    kept: Kept,
    /// The listing that the same task or agent was last published as, if the actor may replace that.
    published_as: Option<Id>,
}

impl Publication {
    fn placement(&self) -> Placement {
        let Publication { team, replaces, .. } = *self;
        Placement { team, replaces, keep_old: self.keep_old != Some(false) }
    }

    /// A new version keeps what it does not say of the card, such as the name that its author goes by.
    fn over(self, card: Option<ListingCard>) -> Publication {
        let Some(card) = card else { return self };
        Publication {
            name: self.name.or(Some(card.name)),
            description: self.description.or(Some(card.description)),
            category: self.category.or(Some(card.category)),
            tags: self.tags.or(Some(card.tags)),
            contributor: self.contributor.or(Some(card.contributor)),
            ..self
        }
    }
}

/// It is switched off, or came of the author's runs and holds nothing back.
fn is_history(Rule { terms, source, .. }: &Rule) -> bool {
    !terms.enabled || (terms.category == EXPERIENCE && *source != ChangeSource::User && terms.enforce.is_none())
}

/// The one that governs it, or else the first that it asks.
fn agent_of(task: &Value) -> Option<&str> {
    let asked = entries(task).filter(|(.., step)| step["skill"] == "agent.run");
    task["agent"].as_str().or_else(|| asked.filter_map(|(.., step)| step["with"]["agent"].as_str()).next())
}

impl App {
    pub async fn preview_publication(
        &self,
        actor: &Actor,
        source: (TemplateKind, Id),
        publication: Publication,
    ) -> Result<PublicationPreview> {
        let Draft { template, removed, published_as, .. } = self.make_template(actor, source, &publication).await?;
        let to = self.level_at(actor, &publication.placement()).await?;
        Ok(PublicationPreview {
            removed,
            rights: self.template_rights(&template),
            suggested_tags: template.suggested_tags(),
            digest: template.digest(),
            needs_release: self.level_of(actor.space).await? > to,
            published_as,
            template,
        })
    }

    pub async fn publish(
        &self,
        actor: &Actor,
        source: (TemplateKind, Id),
        publication: Publication,
    ) -> Result<Listing> {
        let alone = self.task_locks.of(source.1).await;
        let Draft { template, kept, .. } = self.make_template(actor, source, &publication).await?;
        if publication.digest.as_ref().is_some_and(|digest| *digest != template.digest()) {
            return Err(Error::conflict("stale_digest", "it has changed since the preview; look at it again"));
        }
        let to = self.level_at(actor, &publication.placement()).await?;
        self.require_release(actor, leaving(&template, format!("Publish the template `{}`", template.name)), to)
            .await?;
        let kept = (actor.space, template.series.clone(), kept);
        let listing = self.offer(actor, template, publication.placement(), kept).await?;
        drop(alone);
        self.announce(&listing).await?;
        Ok(listing)
    }

    /// Lists it, and notes under that space and series what its next version must know.
    pub(super) async fn offer(
        &self,
        actor: &Actor,
        template: Template,
        placement: Placement,
        (space_id, series, kept): (Id, String, Kept),
    ) -> Result<Listing> {
        let revision = template.revision as i32;
        let kept = serde_json::to_string(&kept)?;
        let noted = |listing_id, changes: &mut Changes| {
            changes.put(&PublicationRow { space_id, series, listing_id, revision, kept });
        };
        self.list_template_with(actor, template, placement, noted).await
    }

    async fn make_template(
        &self,
        actor: &Actor,
        (kind, id): (TemplateKind, Id),
        publication: &Publication,
    ) -> Result<Draft> {
        let replaced = match publication.replaces {
            Some(listing) => Some(self.listed(actor, listing, None).await?),
            None => None,
        };
        let Publication { name, description, category, tags, contributor, note, .. } =
            publication.clone().over(replaced.as_ref().map(|old| old.listing.card.clone()));
        let (mut left_out, mut whole) = (Vec::new(), Template { kind, note, ..Template::default() });
        match kind {
            TemplateKind::Task => self.take_task(actor, id, publication.with_agent, &mut whole, &mut left_out).await?,
            _ => self.take_agent(actor, id, &mut whole, &mut left_out).await?,
        }
        for (own, given) in
            [(&mut whole.name, name), (&mut whole.description, description), (&mut whole.category, category)]
        {
            given.into_iter().for_each(|given| given.trim().clone_into(own));
        }
        let own_agent = whole.agent.as_ref().map(|agent| agent.name.clone());
        match (&mut whole.task, &mut whole.agent) {
            (Some(task), _) => {
                for (key, text) in
                    [("name", &whole.name), ("description", &whole.description), ("category", &whole.category)]
                {
                    task[key] = json!(Some(text).filter(|text| !text.is_empty()));
                }
                task.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
            }
            (_, agent) => agent.iter_mut().for_each(|agent| agent.name.clone_from(&whole.name)),
        }
        whole.tags = tags.unwrap_or_else(|| whole.suggested_tags());
        whole.contributor =
            contributor.filter(|it| !it.trim().is_empty()).unwrap_or_else(|| actor.user.shown_name().to_owned());

        whole.series = digest(&format!("{} {id}", actor.space))[..32].to_owned();
        let mut names = SlotNames::new();
        if let Some(old) = replaced.map(|listed| listed.template) {
            // If another space published it, what its slots stand for is not known here.
            names.extend(old.slots.into_iter().map(|slot| (slot.name.clone(), slot.name)));
            whole.revision = old.revision + 1;
            whole.series = if old.series.is_empty() { whole.series } else { old.series };
        }
        let (mut published_as, mut marked) = (None, BTreeSet::from_iter(publication.remove.iter().cloned()));
        if let Some(before) = self.store.publication(actor.space, &whole.series).await? {
            let kept: Kept = serde_json::from_str(&before.kept)?;
            names.extend(kept.names);
            marked.extend(kept.marked.into_iter().filter(|_| !publication.forget_removed));
            whole.revision = whole.revision.max(before.revision as u32 + 1);
            published_as =
                self.seen(actor, before.listing_id).await?.filter(|it| it.listing.is_mine).map(|it| it.listing.id);
        }

        let private = self.private_in(actor.space, &marked).await?;
        let choices = Choices { keep: publication.keep.clone(), about: publication.about.clone(), own_agent };
        let scrub = move |engine: &lingshu_engine::Engine| {
            whole.without_private(private, names, &choices, &engine.skills(&[])).map_err(Error::invalid)
        };
        let Made { template, removed, names } = self.aside(scrub).await?;
        let template = self.checked_template(template).await?;
        Ok(Draft { template, removed: [removed, left_out].concat(), kept: Kept { names, marked }, published_as })
    }

    async fn take_task(
        &self,
        actor: &Actor,
        id: Id,
        with_agent: bool,
        whole: &mut Template,
        left_out: &mut Vec<Removal>,
    ) -> Result<()> {
        let crate::Task { mut document, problems, .. } = self.task(actor, id).await?;
        if let Some(problems) = problems.filter(|problems| !problems.is_empty()) {
            return Err(Error::invalid(problems));
        }
        let agent = match agent_of(&document).filter(|_| with_agent) {
            Some(name) => self.store.agent(actor.space, name).await?,
            None => None,
        };
        if let Some(agent) = &agent {
            self.take_agent(actor, agent.id, whole, left_out).await?;
        } else if document["agent"].is_string() {
            document["agent"] = Value::Null;
            left_out.push(Removal { field: Field::new("task.agent"), why: RemovalReason::Belonging, slot: None });
        }
        document.as_object_mut().into_iter().for_each(|keys| keys.retain(|key, _| !OWN_KEYS.contains(&key.as_str())));
        [whole.name, whole.description, whole.category] =
            ["name", "description", "category"].map(|key| document[key].as_str().unwrap_or_default().to_owned());
        whole.task = Some(document);
        Ok(())
    }

    async fn take_agent(&self, actor: &Actor, id: Id, whole: &mut Template, left_out: &mut Vec<Removal>) -> Result<()> {
        let (_alone, saved) = self.hold(actor.space, id).await?;
        let (agent, rules) = (saved.setup.document, saved.setup.rules.rules);
        if rules.iter().any(is_history) {
            left_out.push(Removal { field: Field::new("rules"), why: RemovalReason::History, slot: None });
        }
        whole.rules = rules.into_iter().filter(|rule| !is_history(rule)).map(|rule| rule.terms).collect();
        (whole.name, whole.description) = (agent.name.clone(), agent.description.clone());
        whole.agent = Some(agent);
        Ok(())
    }

    async fn private_in(&self, space: Id, marked: &BTreeSet<String>) -> Result<Private> {
        if marked.len() > MOST_MARKED {
            let message = format!("at most {MOST_MARKED} texts can be marked");
            return Err(Error::bad_field("remove", "too_many", message, "Mend that value."));
        }
        let rows = self.store.connections(space, Page::ALL).await?.items;
        let connections = rows.iter().filter_map(|row| self.engine.unsealed(row).ok());
        let mut things = Vec::new();
        for kind in [SlotKind::Connection, SlotKind::Collection, SlotKind::Api] {
            things.extend(self.things(space, kind).await?);
        }
        Ok(Private {
            secrets: self.stored_secrets(space).await?,
            things,
            hosts: connections.flat_map(|it| hosts_of(&it)).map(|(host, _)| host.to_lowercase()).collect(),
            texts: marked.iter().map(|text| (text.trim().to_owned(), RemovalReason::Marked)).collect(),
        })
    }

    pub(crate) async fn stored_secrets(&self, space: Id) -> Result<StoredSecrets> {
        let rows = self.store.connections(space, Page::ALL).await?.items;
        Ok(StoredSecrets::new(rows.iter().filter_map(|row| self.engine.vault.unseal(row.id, row.secret.as_ref()?))))
    }
}

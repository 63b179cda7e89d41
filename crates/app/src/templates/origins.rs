//! How an imported task or agent stands to its template.

use std::sync::Arc;

use lingshu_core::{Field, Id};
use lingshu_store::{OriginRow, TaskRow};
use lingshu_task::slots;
use lingshu_template::{Bindings, Documents, Slot, Template, TemplateKind};
use serde_json::{Value, json};

use super::binding::slots_of;
use super::importing::Offer;
use super::{BoundSlot, TemplateOrigin};
use crate::agents::Saved;
use crate::plaza::Listed;
use crate::{Actor, App, Error, Kind, Result};

pub(super) struct Origin {
    pub row: OriginRow,
    pub template: Template,
    pub bound: Bindings,
    /// What those two gave, and what the importer has made of it.
    pub given: Documents,
    pub own: Documents,
    pub task: Option<Arc<TaskRow>>,
    pub agent: Option<Saved>,
}

impl Origin {
    pub fn name(&self) -> &str {
        self.task.as_ref().map_or(self.agent_name(), |task| &task.name)
    }

    pub fn agent_name(&self) -> &str {
        self.agent.as_ref().map_or("", |agent| &agent.row.name)
    }

    pub fn is_edited(&self) -> bool {
        self.own.differs_from(&self.given)
    }
}

impl App {
    /// The latest version of a listing, unless that is out of the actor's sight.
    pub(super) async fn seen(&self, actor: &Actor, listing: Id) -> Result<Option<Listed>> {
        match self.listed(actor, listing, None).await {
            Err(error) if error.kind == Kind::NotFound => Ok(None),
            listed => listed.map(Some),
        }
    }

    pub(super) async fn origin_of(&self, actor: &Actor, (kind, id): (TemplateKind, Id)) -> Result<Origin> {
        let missing = || Error::not_found("template");
        let mut row = self.store.origin(actor.space, id).await?.ok_or_else(missing)?;
        let mut template: Template = serde_json::from_str(&row.template)?;
        if template.kind != kind {
            return Err(missing());
        }
        let (mut given, mut own) = (serde_json::from_str::<Documents>(&row.given)?, Documents::default());
        let task = self.store.task(actor.space, id).await?;
        if let Some(task) = &task {
            let version = self.store.versions_by_id(actor.space, vec![task.version_id]).await?.pop();
            own.task = Some(serde_json::from_str(&version.ok_or_else(missing)?.document)?);
            // A new name is no edit.
            given.task.iter_mut().for_each(|given| given["name"] = json!(task.name));
        }
        let agent = match self.hold(actor.space, row.agent_id.unwrap_or_default()).await {
            Err(error) if error.kind == Kind::NotFound => None,
            held => Some(held?.1),
        };
        match &agent {
            Some(Saved { row, setup, .. }) => {
                own.agent = Some(setup.document.clone());
                own.rules = setup.rules.rules.iter().map(|rule| rule.terms.clone()).collect();
                given.agent.iter_mut().for_each(|given| given.name.clone_from(&row.name));
            }
            None => {
                (template, row.agent_id, given.agent, given.rules) = (template.without_agent(), None, None, Vec::new())
            }
        }
        Ok(Origin { bound: serde_json::from_str(&row.bindings)?, row, template, given, own, task, agent })
    }

    pub async fn template_origin(&self, actor: &Actor, subject: (TemplateKind, Id)) -> Result<TemplateOrigin> {
        let origin = self.origin_of(actor, subject).await?;
        let Origin { row, template, bound, own, .. } = &origin;
        let mut named = self.named(actor.space, template, bound, false).await?;
        let left = slots::in_document(own.task.as_ref().unwrap_or(&Value::Null), &Field::default());
        let shown = |slot: &Slot| {
            let (bound, is_in_task) = (named.remove(&slot.name), slot.places.iter().all(|it| it.0.starts_with("task")));
            let open = left.iter().any(|(_, name)| *name == slot.name) || (bound.is_none() && !is_in_task);
            BoundSlot { slot: slot.clone(), bound, open }
        };
        let slots = slots_of(template).map(shown).collect();
        let latest = match row.listing_id {
            Some(listing) => self.seen(actor, listing).await?,
            None => None,
        };
        let update = match latest.filter(|latest| latest.version > row.version && !latest.listing.withdrawn) {
            Some(latest) => Some(self.template_update(&origin, Offer::of(&latest)).await?),
            None => None,
        };
        Ok(TemplateOrigin {
            template: row.listing_id,
            name: template.name.clone(),
            contributor: template.contributor.clone(),
            version: row.version,
            rights: self.template_rights(template),
            slots,
            agent: row.agent_id.filter(|agent| *agent != row.id),
            edited: origin.is_edited(),
            update,
        })
    }
}

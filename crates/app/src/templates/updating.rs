//! Binding slots and taking new versions. Both work out anew what the template gives, and merge that with the
//! importer's own edits.

use lingshu_core::{Id, TeamRole, excerpt};
use lingshu_store::{Changes, OriginRow};
use lingshu_task::slots;
use lingshu_template::{Bindings, Documents, Slot, TemplateKind, fill};
use serde_json::json;

use super::binding::slots_of;
use super::importing::Offer;
use super::origins::Origin;
use super::{SlotBindings, TemplateOrigin, TemplateUpdate, TemplateUpgrade};
use crate::agents::{AgentSetup, Edit};
use crate::rules::Way;
use crate::{Actor, App, Error, Result};

const MOST_NAMED: usize = 5;

/// What an origin would become.
struct Revision {
    offer: Offer,
    bound: Bindings,
    given: Documents,
    merged: Documents,
    conflicts: Vec<String>,
}

impl Origin {
    /// Whoever has no agent of the template gets none by an update.
    fn fitted(&self, offer: Offer) -> Offer {
        if self.agent.is_some() { offer } else { Offer { template: offer.template.without_agent(), ..offer } }
    }

    fn has_slot(&self, slot: &Slot) -> bool {
        slots_of(&self.template).any(|old| old.name == slot.name && old.kind == slot.kind)
    }
}

impl App {
    pub async fn bind_slots(
        &self,
        actor: &Actor,
        subject: (TemplateKind, Id),
        change: SlotBindings,
    ) -> Result<TemplateOrigin> {
        let alone = self.task_locks.of(subject.1).await;
        let origin = self.origin_of(actor, subject).await?;
        let offer =
            Offer { template: origin.template.clone(), listing: origin.row.listing_id, version: origin.row.version };
        let revision = self.revision(&origin, offer, change.bindings).await?;
        self.save_revision(actor, "template.bind", &origin, revision, change.overwrite).await?;
        drop(alone);
        self.template_origin(actor, subject).await
    }

    pub async fn upgrade(
        &self,
        actor: &Actor,
        subject: (TemplateKind, Id),
        upgrade: TemplateUpgrade,
    ) -> Result<TemplateOrigin> {
        let listing = self.store.origin(actor.space, subject.1).await?.and_then(|origin| origin.listing_id);
        let listed =
            self.listed(actor, listing.ok_or_else(|| Error::not_found("template"))?, Some(upgrade.version)).await?;
        self.release_listed(actor, &listed, self.level_of(actor.space).await?).await?;
        self.take_offer(actor, subject, Offer::of(&listed), upgrade).await?;
        self.template_origin(actor, subject).await
    }

    pub(super) async fn take_offer(
        &self,
        actor: &Actor,
        subject: (TemplateKind, Id),
        offer: Offer,
        TemplateUpgrade { consent, overwrite, bindings, .. }: TemplateUpgrade,
    ) -> Result<()> {
        let _alone = self.task_locks.of(subject.1).await;
        let origin = self.origin_of(actor, subject).await?;
        let offer = origin.fitted(offer);
        if !consent && !offer.template.rights_beyond(&origin.template, &self.engine.registry).is_empty() {
            return Err(Error::conflict("needs_consent", "this version asks for new rights; look at them and consent"));
        }
        let revision = self.revision(&origin, offer, bindings).await?;
        self.save_revision(actor, "template.upgrade", &origin, revision, overwrite).await
    }

    pub(super) async fn template_update(&self, origin: &Origin, offer: Offer) -> Result<TemplateUpdate> {
        let Revision { offer, conflicts, .. } = self.revision(origin, origin.fitted(offer), Bindings::new()).await?;
        Ok(TemplateUpdate {
            version: offer.version,
            new_rights: offer.template.rights_beyond(&origin.template, &self.engine.registry),
            new_slots: slots_of(&offer.template).filter(|slot| !origin.has_slot(slot)).cloned().collect(),
            edited: origin.is_edited(),
            conflicts,
            note: offer.template.note,
        })
    }

    async fn revision(&self, origin: &Origin, offer: Offer, changes: Bindings) -> Result<Revision> {
        let (space, template) = (origin.row.space_id, &offer.template);
        let mut carried = origin.bound.clone();
        carried.retain(|name, _| slots_of(template).any(|slot| slot.name == *name && origin.has_slot(slot)));
        let bound = self.bind(space, template, carried, changes).await?;
        let (task, agent) = ((origin.task.as_deref(), origin.name()), (origin.row.agent_id, origin.agent_name()));
        let given = self.documents_of(space, (template, &bound), task, agent).await?;
        // A slot within a text that the importer has edited is filled there, and is no conflict.
        let named = self.named(space, template, &bound, true).await?;
        let [base, own] = [&origin.given, &origin.own].map(|documents| {
            let mut json = json!(documents);
            fill(&mut json, &named);
            serde_json::from_value(json).unwrap_or_else(|_| documents.clone())
        });
        let (merged, conflicts) = own.merged(&base, &given)?;
        Ok(Revision { offer, bound, given, merged, conflicts })
    }

    /// Under the subject's lock. The origin is saved last, so what is cut off can simply be repeated.
    async fn save_revision(
        &self,
        actor: &Actor,
        action: &'static str,
        origin: &Origin,
        Revision { offer, bound, given, merged, conflicts }: Revision,
        overwrite: bool,
    ) -> Result<()> {
        actor.require(TeamRole::Editor)?;
        if !conflicts.is_empty() && !overwrite {
            let fields = Vec::from_iter(conflicts.iter().take(MOST_NAMED).map(|field| excerpt(field))).join("`, `");
            return Err(Error::conflict("edited", format!("this would replace your own edits of `{fields}`")));
        }
        let task = merged.task.zip(origin.task.as_deref());
        if let Some((document, old)) = task.clone() {
            let mut checked = Box::pin(self.check_task(actor.space, Some(old), document, self.engine.now())).await?;
            checked.problems.retain(|problem| problem.code != slots::OPEN && !checked.document.draft);
            if !checked.problems.is_empty() {
                return Err(Error::invalid(checked.problems));
            }
        }
        if let Some((document, saved)) = merged.agent.zip(origin.agent.as_ref()) {
            // Like a rollback, it may take away the rules that it brought.
            let edit = Edit { way: Way::Rollback, version: Some(saved.version), ..Edit::by(actor, "agent.update") };
            let change = |setup: &mut AgentSetup| {
                *setup = AgentSetup { document, rules: self.rule_set(&setup.rules, &merged.rules)? };
                Ok("Brought in line with its template".to_owned())
            };
            Box::pin(self.revise(saved.row.id, edit, change)).await?;
        }
        let row = OriginRow {
            listing_id: offer.listing,
            agent_id: origin.row.agent_id.filter(|_| offer.template.agent.is_some()),
            version: offer.version,
            template: serde_json::to_string(&offer.template)?,
            bindings: serde_json::to_string(&bound)?,
            given: serde_json::to_string(&given)?,
            ..origin.row.clone()
        };
        let detail = format!("{} · {}", offer.template.name, offer.version);
        let record = |id, changes: &mut Changes| {
            changes.update(&row).insert(&self.audit_row(actor.space, actor, action, Some(id), &detail));
            Ok(())
        };
        match task {
            Some((document, old)) => {
                Box::pin(self.save_task_with(actor, Some(old), document, None, record)).await.map(drop)
            }
            None => {
                let mut changes = Changes::default();
                record(row.id, &mut changes)?;
                Ok(self.store.commit(changes).await?)
            }
        }
    }
}

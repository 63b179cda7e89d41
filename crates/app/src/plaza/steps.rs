//! Personal templates: a skill with its arguments. They live in their maker's private space.

use lingshu_core::{Id, excerpt, suggest};
use lingshu_store::{Changes, StepTemplateRow};

use super::cards::check_length;
use super::{StepTemplate, StepTemplateDraft};
use crate::error::check_name;
use crate::{Actor, App, Error, List, Result};

const MOST_STEP_TEMPLATES: usize = 500;
const LONGEST_DESCRIPTION: usize = 2000;
const LONGEST_SKILL: usize = 500;
const MOST_ARGUMENT_BYTES: usize = 128 << 10;

fn show(row: StepTemplateRow) -> Result<StepTemplate> {
    let StepTemplateRow { id, name, description, skill, arguments, created_at, updated_at, .. } = row;
    Ok(StepTemplate { id, name, description, skill, with: serde_json::from_str(&arguments)?, created_at, updated_at })
}

fn among(all: Vec<StepTemplateRow>, id: Id) -> Result<StepTemplateRow> {
    all.into_iter().find(|row| row.id == id).ok_or_else(super::no_template)
}

impl App {
    /// A space's own skills and scripts differ from one space to the next, so they are not looked for.
    fn check_step_skill(&self, skill: &str) -> Result<()> {
        check_length("skill", skill, LONGEST_SKILL)?;
        let (registry, called) = (&self.engine.registry, lingshu_task::called_skill(skill));
        if called.starts_with("api.") || called.starts_with("mcp.") || registry.get(called).is_some() {
            return Ok(());
        }
        let remedy = suggest(skill, registry.entries().map(|entry| entry.spec.name));
        Err(Error::bad_field("skill", "unknown_skill", format!("there is no skill `{}`", excerpt(skill)), remedy))
    }

    /// By name.
    pub async fn step_templates(&self, actor: &Actor) -> Result<List<StepTemplate>> {
        let rows = self.store.step_templates(actor.user.space_id).await?;
        Ok(List::new(rows.into_iter().map(show).collect::<Result<_>>()?, None))
    }

    /// A new one, unless `id` is given.
    pub async fn save_step_template(
        &self,
        actor: &Actor,
        id: Option<Id>,
        draft: StepTemplateDraft,
    ) -> Result<StepTemplate> {
        let StepTemplateDraft { name, description, skill, with } = draft;
        let (space_id, arguments, now) = (actor.user.space_id, serde_json::to_string(&with)?, self.engine.now());
        check_name("name", &name)?;
        check_length("description", &description, LONGEST_DESCRIPTION)?;
        self.check_step_skill(&skill)?;
        if arguments.len() > MOST_ARGUMENT_BYTES {
            let message = format!("a step template's arguments take at most {} KiB", MOST_ARGUMENT_BYTES >> 10);
            return Err(Error::bad_field("with", "out_of_range", message, "Shorten it."));
        }
        let _alone = self.plaza.step_locks.of(space_id).await;
        let all = self.store.step_templates(space_id).await?;
        if id.is_none() && all.len() >= MOST_STEP_TEMPLATES {
            let detail = format!("one person has at most {MOST_STEP_TEMPLATES} step templates; delete some first");
            return Err(Error::conflict("too_many_templates", detail));
        }
        let old = id.map(|id| among(all, id)).transpose()?;
        let (id, created_at) = old.as_ref().map_or_else(|| (Id::generate(), now), |old| (old.id, old.created_at));
        let row = StepTemplateRow { id, space_id, name, description, skill, arguments, created_at, updated_at: now };
        let mut changes = Changes::default();
        changes.insert(&self.audit_row(space_id, actor, "step_template.save", Some(id), &row.name));
        if old.is_some() {
            changes.update(&row)
        } else {
            changes.insert(&row)
        };
        self.store.commit(changes).await.map_err(|error| Error::from(error).name_taken("template", &row.name))?;
        show(row)
    }

    pub async fn delete_step_template(&self, actor: &Actor, id: Id) -> Result<()> {
        let row = among(self.store.step_templates(actor.user.space_id).await?, id)?;
        let mut changes = Changes::default();
        changes.delete(&row).insert(&self.audit_row(row.space_id, actor, "step_template.delete", Some(id), &row.name));
        Ok(self.store.commit(changes).await?)
    }
}

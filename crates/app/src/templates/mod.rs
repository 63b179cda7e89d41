//! Making templates of tasks and agents, and tasks and agents of templates. `plaza` keeps the catalogue.

mod binding;
mod files;
mod following;
mod importing;
mod origins;
mod publishing;
mod updating;
mod views;

pub(crate) use following::NEWS;
use lingshu_core::{Id, Sensitivity};
use lingshu_engine::Engine;
pub use lingshu_template::MOST_FILE_BYTES as MOST_TEMPLATE_BYTES;
pub use lingshu_template::TemplateKind;
use lingshu_template::{Right, Template};
pub use views::*;

use crate::plaza::Listed;
use crate::{Actor, App, Error, ReleaseSubject, Result};

impl App {
    pub(crate) fn template_rights(&self, template: &Template) -> Vec<Right> {
        template.rights(&self.engine.registry)
    }

    /// Refuses one that cannot work, and fills in its slots' places.
    pub(crate) async fn checked_template(&self, template: Template) -> Result<Template> {
        self.aside(move |engine| {
            let template = template.with_places();
            let mut problems = template.problems(&engine.skills(&[]));
            let misspelt =
                template.agent.iter().flat_map(|agent| crate::agents::misspelt_skills(agent, &engine.registry));
            problems.extend(misspelt);
            if problems.is_empty() { Ok(template) } else { Err(Error::invalid(problems)) }
        })
        .await
    }

    /// For work on a whole document.
    pub(crate) async fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Engine) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let engine = self.engine.clone();
        tokio::task::spawn_blocking(move || work(&engine)).await.map_err(Error::internal)?
    }

    pub(crate) async fn level_of(&self, space: Id) -> Result<Option<Sensitivity>> {
        Ok(self.store.space(space).await?.and_then(|space| space.level))
    }

    /// A team's template goes to a lower level only with its admins' approval.
    pub(crate) async fn release_listed(&self, actor: &Actor, listed: &Listed, to: Option<Sensitivity>) -> Result<()> {
        let Some(team) = listed.listing.team else { return Ok(()) };
        let description = format!("Take the template `{}` out of the team", listed.template.name);
        self.require_release(&self.enter(actor, team).await?, leaving(&listed.template, description), to).await
    }
}

pub(crate) fn leaving(template: &Template, description: String) -> ReleaseSubject {
    ReleaseSubject { key: template.digest(), description, content: Some(format!("{:#}", template.json())) }
}

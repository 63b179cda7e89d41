//! Templates that travel between networks as files.

use lingshu_core::{Id, TeamRole};
use lingshu_store::SYSTEM_SPACE;
use lingshu_template::{FORMAT, FileFault, Template, TemplateKind};

use super::importing::Offer;
use super::origins::Origin;
use super::publishing::Kept;
use super::{FileImport, FileListing, FileUpdate, Imported, TemplateFileReport, TemplateImport, TemplateUpgrade};
use crate::plaza::Placement;
use crate::{Actor, App, Error, Kind, Listing, Result};

fn refusal(fault: FileFault) -> Error {
    let damaged = |detail: &str| Error::new(Kind::Invalid, "damaged_template", detail);
    match fault {
        FileFault::NoTemplate => Error::new(Kind::Invalid, "not_a_template", "this is no template file"),
        FileFault::CutShort => damaged("the file is cut short; copy it again"),
        FileFault::Changed => {
            damaged("the file does not match its checksum, so it was damaged or changed; export it again")
        }
        FileFault::Unreadable(why) => damaged(&format!("the file is damaged: {}", lingshu_core::excerpt(&why))),
        FileFault::Newer(format) => {
            let detail =
                format!("the file has format {format}, and this Lingshu reads up to {FORMAT}; upgrade it first");
            Error::new(Kind::Invalid, "newer_template", detail)
        }
    }
}

impl App {
    /// With a name for it.
    pub async fn template_file(&self, actor: &Actor, id: Id, version: Option<i32>) -> Result<(String, String)> {
        let listed = self.listed(actor, id, version).await?;
        self.release_listed(actor, &listed, None).await?;
        let Offer { mut template, version, .. } = Offer::of(&listed);
        if template.series.is_empty() {
            (template.series, template.revision) = (id.to_string(), version as u32);
        }
        let mut changes = lingshu_store::Changes::default();
        let space = listed.listing.team.unwrap_or(SYSTEM_SPACE);
        changes.insert(&self.audit_row(space, actor, "template.export", Some(id), &template.name));
        self.store.commit(changes).await?;
        let stem = template.name.replace(|letter| "/\\:*?\"<>|".contains(letter), "_");
        Ok((format!("{stem}.lingshu.json"), template.to_file()))
    }

    async fn read_template(&self, bytes: Vec<u8>) -> Result<Template> {
        let read = move |_: &_| Template::from_file(&lingshu_skills::decode(&bytes, None).0).map_err(refusal);
        self.checked_template(self.aside(read).await?).await
    }

    /// The import in the actor's space of which this is a later version.
    async fn outdated_by(&self, actor: &Actor, template: &Template) -> Result<Option<Origin>> {
        let found = self.store.origin_in_series(actor.space, &template.series).await?;
        let Some(row) = found.filter(|_| !template.series.is_empty()) else { return Ok(None) };
        let old: Template = serde_json::from_str(&row.template)?;
        if old.kind != template.kind || old.revision >= template.revision {
            return Ok(None);
        }
        self.origin_of(actor, (old.kind, row.id)).await.map(Some)
    }

    pub async fn check_template_file(&self, actor: &Actor, bytes: Vec<u8>) -> Result<TemplateFileReport> {
        let template = self.read_template(bytes).await?;
        let mut updates = None;
        if let Some(origin) = self.outdated_by(actor, &template).await? {
            let update = self.template_update(&origin, Offer::of_file(template.clone())).await?;
            updates = Some(FileUpdate { id: origin.row.id, name: origin.name().to_owned(), update });
        }
        Ok(TemplateFileReport { rights: self.template_rights(&template), template, updates })
    }

    /// Also tells whether it is new, and no update.
    pub async fn import_template_file(
        &self,
        actor: &Actor,
        bytes: Vec<u8>,
        how: FileImport,
    ) -> Result<(Imported, bool)> {
        actor.require(TeamRole::Editor)?;
        let template = self.read_template(bytes).await?;
        let outdated = self.outdated_by(actor, &template).await?.filter(|_| how.separate != Some(true));
        let (kind, offer) = (template.kind, Offer::of_file(template));
        let Some(id) = outdated.map(|origin| origin.row.id) else {
            let import = TemplateImport { name: how.name, with_agent: how.with_agent, ..TemplateImport::default() };
            return Ok((self.adopt(actor, offer, import, |_, _| Ok(())).await?, true));
        };
        let (consent, overwrite) = (how.consent == Some(true), how.overwrite == Some(true));
        let upgrade = TemplateUpgrade { version: offer.version, consent, overwrite, bindings: [].into() };
        self.take_offer(actor, (kind, id), offer, upgrade).await?;
        Ok(match kind {
            TemplateKind::Task => (Imported::Task(self.task(actor, id).await?.into()), false),
            _ => (Imported::Agent(self.agent(actor, id).await?.into()), false),
        })
    }

    /// A later version of what the actor has put there before becomes that listing's next.
    pub async fn list_template_file(
        &self,
        actor: &Actor,
        bytes: Vec<u8>,
        FileListing { team }: FileListing,
    ) -> Result<Listing> {
        let template = self.read_template(bytes).await?;
        // Apart from the series that this space publishes itself.
        let key = format!("{} {} {}", template.series, actor.user.id, team.unwrap_or_default());
        let (space, key) = (actor.user.space_id, crate::accounts::digest(&key));
        let alone = self.following_locks.of(space).await;
        let mut replaces = None;
        if let Some(before) = self.store.publication(space, &key).await?.filter(|_| !template.series.is_empty())
            && let Some(listed) = self.seen(actor, before.listing_id).await?
        {
            if before.revision >= template.revision as i32 && !listed.listing.withdrawn {
                return Err(Error::conflict(
                    "already_listed",
                    "this version, or a later one, is on offer there already",
                ));
            }
            replaces = Some(before.listing_id);
        }
        let placement = Placement { team, replaces, keep_old: true };
        let listing = self.offer(actor, template, placement, (space, key, Kept::default())).await?;
        drop(alone);
        self.announce(&listing).await?;
        Ok(listing)
    }
}

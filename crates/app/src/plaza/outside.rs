//! Other programs' agents. A listing says how to call one, and holds no key. Whoever uses it gets a connection of their
//! own, and an agent that passes messages on through that.

use lingshu_agent::OUTSIDE;
use lingshu_core::{ApprovalMode, Field, Id, ListingAction, Problem, TeamRole};
use lingshu_engine::relay_of;
use lingshu_skills::OUTSIDE_KIND;
use lingshu_store::{Changes, FollowerRow};
use lingshu_template::{Outside, OutsideAuth, OutsideProtocol, Template, TemplateKind};
use serde_json::{Value, json};

use super::{Adoption, Listed, Listing, OutsideRegistration, Placement};
use crate::error::check_name;
use crate::templates::{NEWS, leaving};
use crate::{Actor, Agent, AgentDocument, App, Error, NewConnection, Result};

const CHAT_PATH: &str = "/chat/completions";
const MOST_BYTES: usize = 32 << 10;

/// As its connection will have it.
pub(super) fn checked_outside(outside: &Outside) -> Result<Outside> {
    let mut config = json!(outside);
    if config.to_string().len() > MOST_BYTES {
        let message = format!("an outside agent's address and example take at most {} KiB", MOST_BYTES >> 10);
        return Err(Error::bad_field("example", "out_of_range", message, "Shorten it."));
    }
    let problems = lingshu_skills::check_connection(OUTSIDE_KIND, &mut config, &mut None);
    if problems.is_empty() {
        return Ok(serde_json::from_value(config)?);
    }
    let own =
        |problem: Problem| Problem { field: Field::new(problem.field.0.trim_start_matches("config.")), ..problem };
    Err(Error::invalid(problems.into_iter().map(own).collect()))
}

impl OutsideRegistration {
    fn outside(&self) -> Result<Outside> {
        let (mut url, mut example) = (self.url.trim().to_owned(), self.example.clone());
        let protocol = self.protocol.or(self.model.as_ref().map(|_| OutsideProtocol::Openai)).unwrap_or_default();
        if protocol == OutsideProtocol::Openai {
            if let Some(mut address) = url::Url::parse(&url).ok().filter(|it| !it.path().ends_with(CHAT_PATH)) {
                let path = address.path().trim_end_matches('/').trim_end_matches(CHAT_PATH);
                address.set_path(&format!("{path}{CHAT_PATH}"));
                url = address.into();
            }
            if let Value::Object(body) = example.get_or_insert(json!({})) {
                let model = self.model.as_deref().map(str::trim).filter(|model| !model.is_empty());
                body.extend(model.map(|model| ("model".to_owned(), model.into())));
                body.insert("messages".to_owned(), json!([{"role": "user", "content": "Hello"}]));
            }
        }
        let missing = || Error::bad_field("example", "missing", "there is no example of a request", "Write something.");
        Ok(Outside {
            url,
            protocol,
            auth: self.auth,
            header: self.header.clone().filter(|_| self.auth == OutsideAuth::Header),
            example: example.ok_or_else(missing)?,
            message: self.message.trim().to_owned(),
            answer: self.answer.trim().to_owned(),
        })
    }
}

impl App {
    pub async fn register_outside(&self, actor: &Actor, registration: OutsideRegistration) -> Result<Listing> {
        let outside = Some(checked_outside(&registration.outside()?)?);
        let OutsideRegistration { name, provider: contributor, description, category, tags, note, .. } = registration;
        let OutsideRegistration { team, replaces, keep_old, .. } = registration;
        let kind = TemplateKind::Outside;
        let template =
            Template { kind, name, description, category, tags, contributor, note, outside, ..Template::default() };
        let placement = Placement { team, replaces, keep_old: keep_old != Some(false) };
        let to = self.level_at(actor, &placement).await?;
        self.refuse_secrets(actor, &template).await?;
        self.require_release(actor, leaving(&template, format!("Publish the template `{}`", template.name)), to)
            .await?;
        let listing = self.list_template(actor, template, placement).await?;
        if replaces.is_some() {
            self.tell_followers(&listing).await?;
        }
        Ok(listing)
    }

    /// Their keys go to a new address only when they say so.
    async fn tell_followers(&self, listing: &Listing) -> Result<()> {
        let mut changes = Changes::default();
        for follower in self.store.followers(Some(listing.id)).await? {
            if let Some(user) = self.store.user(follower.user_id).await? {
                changes.insert(&self.plaza_notice(&user, listing.team, &listing.card.name, NEWS.to_owned()));
            }
        }
        Ok(self.store.commit(changes).await?)
    }

    /// The agent by which the space uses it, with the name of its connection.
    pub(super) async fn relay_for(&self, space: Id, listing: Id) -> Result<Option<(Id, String)>> {
        let Some(agent) = self.follower_agent(space, listing).await? else { return Ok(None) };
        Ok(relay_of(&serde_json::from_str(&agent.document)?).map(|connection| (agent.id, connection.to_owned())))
    }

    /// Used again, it takes the latest version or a new key.
    pub(super) async fn use_outside(&self, actor: &Actor, listed: &Listed, how: Adoption) -> Result<Agent> {
        let (id, outside) = (listed.listing.id, listed.template.outside.as_ref().ok_or_else(super::no_template)?);
        actor.require(TeamRole::Admin)?;
        self.release_listed(actor, listed, self.level_of(actor.space).await?).await?;
        let _alone = self.following_locks.of(actor.space).await;
        let key = how.key.filter(|key| !key.trim().is_empty());
        if let Some((agent, connection)) = self.relay_for(actor.space, id).await? {
            self.connect_outside(actor, connection, outside, key).await?;
            return self.agent(actor, agent).await;
        }
        let wanted = how.name.unwrap_or_else(|| listed.template.name.clone());
        check_name("name", &wanted)?;
        self.default_agent(actor.space).await?;
        let name = self.free_agent_name(actor.space, &wanted).await?;
        let connection = self.free_connection_name(actor.space, &name).await?;
        self.connect_outside(actor, connection.clone(), outside, key).await?;
        let document = AgentDocument {
            name,
            description: listed.template.description.chars().take(2000).collect(),
            skills: vec![OUTSIDE.to_owned()],
            connections: Some(vec![connection]),
            packs: Some(Vec::new()),
            collections: Some(Vec::new()),
            approval: ApprovalMode::None,
            ..AgentDocument::default()
        };
        let (agent, mut changes) = (self.create_agent(actor, json!(document)).await?, Changes::default());
        changes.put(&FollowerRow { listing_id: id, space_id: actor.space, agent_id: agent.id, user_id: actor.user.id });
        self.count_use(actor, listed, ListingAction::Used, &mut changes)?;
        self.store.commit(changes).await?;
        Ok(agent)
    }

    async fn free_connection_name(&self, space: Id, wanted: &str) -> Result<String> {
        let (stem, mut name) = (String::from_iter(wanted.chars().take(90)), wanted.to_owned());
        for number in 2.. {
            if self.store.connection(space, &name).await?.is_none() {
                break;
            }
            name = format!("{stem} {number}");
        }
        Ok(name)
    }

    async fn connect_outside(&self, actor: &Actor, name: String, outside: &Outside, key: Option<String>) -> Result<()> {
        let old = self.store.connection(actor.space, &name).await?.filter(|old| old.kind == OUTSIDE_KIND);
        let (mut config, mut is_same) = (json!(outside), false);
        if let Some(old) = &old {
            let old: Value = serde_json::from_str(&old.config)?;
            old.get("ca").into_iter().for_each(|authority| config["ca"] = authority.clone());
            is_same = old == config;
        }
        let has_key = is_same && old.as_ref().is_some_and(|old| old.secret.is_some());
        let secret = match (outside.auth, key) {
            (OutsideAuth::None, _) if is_same => return Ok(()),
            (OutsideAuth::None, _) => String::new(),
            (_, Some(key)) => key,
            (_, None) if has_key => return Ok(()),
            (_, None) => return Err(key_needed()),
        };
        let new = NewConnection { name, kind: OUTSIDE_KIND.to_owned(), config, secret: Some(secret) };
        match old {
            Some(old) => self.replace_connection(actor, old.id, new).await.map(drop),
            None => self.create_connection(actor, new).await.map(drop),
        }
    }
}

fn key_needed() -> Error {
    let remedy = "Get one from its provider, and enter it under Use in the agent plaza.";
    Error::bad_field("key", "key_needed", "this outside agent needs a key of your own", remedy)
}

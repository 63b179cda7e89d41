//! Settings that an admin changes while the server runs, and those that come from its environment.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use ipnet::IpNet;
use lingshu_core::{Field, Id, Problem};
use lingshu_engine::{ModelRules, Policy};
use lingshu_gate::Connection;
use lingshu_net::Allowlist;
use lingshu_skills::Isolation;
use lingshu_store::Store;
use lingshu_task::Language;
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::connections::REACH_STORED_AS;
use crate::models::RULES_STORED_AS;
use crate::{Actor, App, Error, Result, TeamReach};

const STORED_AS: &str = "server";
pub const DEFAULT_TIMEZONE: &str = "Asia/Shanghai";

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Settings {
    /// For schedules that name none, as of when they are saved.
    pub timezone: String,
    /// Of the alerts that are sent to channels which name none.
    pub language: Language,
    /// Hosts and ranges that everyone's steps may reach, besides those in `LINGSHU_OUTBOUND_ALLOW`.
    pub outbound_allow: Vec<String>,
    /// Web origins whose pages may call the API, besides those in `LINGSHU_CORS_ORIGINS`.
    pub cors_origins: Vec<String>,
    /// Whether members' commands and scripts may use the network. No allowlist applies to them.
    pub process_network: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            timezone: DEFAULT_TIMEZONE.to_owned(),
            language: Language::default(),
            outbound_allow: Vec::new(),
            cors_origins: Vec::new(),
            process_network: false,
        }
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingsChange {
    pub timezone: Option<String>,
    pub language: Option<Language>,
    pub outbound_allow: Option<Vec<String>>,
    pub cors_origins: Option<Vec<String>>,
    pub process_network: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct Sandbox {
    pub isolation: Isolation,
}

#[derive(Clone, Default)]
pub struct Environment {
    pub outbound_allow: Vec<String>,
    pub cors_origins: Vec<String>,
    /// Addresses and ranges whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<String>,
    pub model: Option<DefaultModel>,
}

#[derive(Clone)]
pub struct DefaultModel {
    pub provider: String,
    pub url: String,
    pub model: String,
    pub key: Option<String>,
}

impl DefaultModel {
    fn connection(self) -> Result<Connection> {
        let (mut config, mut secret) =
            (json!({"provider": self.provider, "url": self.url, "model": self.model}), self.key);
        if let Some(problem) = lingshu_skills::check_connection("model", &mut config, &mut secret).first() {
            return Err(Error::internal(format!("the default model (LINGSHU_MODEL_…) is wrong: {problem}")));
        }
        Ok(Connection { id: Id(0), revision: 0, name: "default".to_owned(), kind: "model".to_owned(), config, secret })
    }
}

impl Settings {
    fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if let Err(error) = lingshu_schedule::zone(&self.timezone) {
            problems.push(Field::new("timezone").problem("unknown_timezone", error.message, error.remedy));
        }
        for (index, entry) in self.outbound_allow.iter().enumerate() {
            if let Err(message) = entry.parse::<Allowlist>() {
                // The message has its remedy.
                problems.push(Field::new("outbound_allow").index(index).problem("bad_address", message, ""));
            }
        }
        for (index, origin) in self.cors_origins.iter().enumerate() {
            if origin != "*" && !url::Url::parse(origin).is_ok_and(|url| url.origin().ascii_serialization() == *origin)
            {
                let (message, remedy) =
                    (format!("`{origin}` is not an origin"), "Write it like https://oa.example, with no path.");
                problems.push(Field::new("cors_origins").index(index).problem("bad_origin", message, remedy));
            }
        }
        problems
    }
}

pub(crate) struct State {
    stored: RwLock<Settings>,
    /// What the environment adds to the two lists.
    fixed: Settings,
    proxies: Vec<IpNet>,
    model: Option<Arc<Connection>>,
    pub models: RwLock<ModelRules>,
    /// By team.
    pub reach: RwLock<BTreeMap<Id, TeamReach>>,
    pub changing: tokio::sync::Mutex<()>,
}

impl State {
    pub async fn load(
        store: &Store,
        Environment { outbound_allow, cors_origins, trusted_proxies, model }: Environment,
    ) -> Result<State> {
        let fixed = Settings { outbound_allow, cors_origins, ..Settings::default() };
        if let Some(problem) = fixed.problems().first() {
            return Err(Error::internal(format!("a setting in the environment is wrong: {problem}")));
        }
        let range = |text: &String| {
            let wrong = |_| Error::internal(format!("LINGSHU_TRUSTED_PROXIES: `{text}` is not an address or a range"));
            text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)).map_err(wrong)
        };
        let proxies = trusted_proxies.iter().map(range).collect::<Result<_>>()?;
        let stored = store.setting(STORED_AS).await?.map(|json| serde_json::from_str(&json)).transpose()?;
        let model = model.map(DefaultModel::connection).transpose()?.map(Arc::new);
        let models = store.setting(RULES_STORED_AS).await?.map(|json| serde_json::from_str(&json)).transpose()?;
        let reach = store.setting(REACH_STORED_AS).await?.map(|json| serde_json::from_str(&json)).transpose()?;
        Ok(State {
            reach: RwLock::new(reach.unwrap_or_default()),
            stored: RwLock::new(stored.unwrap_or_default()),
            fixed,
            proxies,
            model,
            models: RwLock::new(models.unwrap_or_default()),
            changing: Default::default(),
        })
    }

    pub fn policy(&self) -> Result<Policy> {
        let allowed = [&self.fixed.outbound_allow[..], &self.stored.read().outbound_allow].concat().join(",");
        let mut policy = Policy::new(allowed.parse().map_err(Error::internal)?, self.model.clone());
        for (team, TeamReach { hosts }) in self.reach.read().iter() {
            policy.grant(*team, format!("{allowed},{}", hosts.join(",")).parse().map_err(Error::internal)?);
        }
        policy.process_network = self.stored.read().process_network;
        policy.language = self.stored.read().language;
        policy.models = self.models.read().clone();
        policy.zone = lingshu_schedule::zone(&self.timezone()).map_err(Error::internal)?;
        Ok(policy)
    }

    pub fn language(&self) -> Language {
        self.stored.read().language
    }

    pub fn timezone(&self) -> String {
        self.stored.read().timezone.clone()
    }
}

impl App {
    pub fn settings(&self, actor: &Actor) -> Result<Settings> {
        actor.require_admin()?;
        Ok(self.settings.stored.read().clone())
    }

    pub async fn sandbox(&self, actor: &Actor) -> Result<Sandbox> {
        actor.require_admin()?;
        Ok(Sandbox { isolation: Isolation::in_force().await })
    }

    pub async fn change_settings(&self, actor: &Actor, change: SettingsChange) -> Result<Settings> {
        let _alone = self.settings.changing.lock().await;
        let old = self.settings(actor)?;
        let settings = Settings {
            timezone: change.timezone.unwrap_or(old.timezone),
            language: change.language.unwrap_or(old.language),
            outbound_allow: change.outbound_allow.unwrap_or(old.outbound_allow),
            cors_origins: change.cors_origins.unwrap_or(old.cors_origins),
            process_network: change.process_network.unwrap_or(old.process_network),
        };
        let problems = settings.problems();
        if !problems.is_empty() {
            return Err(Error::invalid(problems));
        }
        let json = serde_json::to_string(&settings)?;
        let mut changes = self.audited_for_server(actor, "settings.update", None, &json);
        changes.set_setting(STORED_AS, json);
        self.store.commit(changes).await?;
        *self.settings.stored.write() = settings.clone();
        self.engine.set_policy(self.settings.policy()?);
        Ok(settings)
    }

    pub fn trusts_proxy(&self, address: IpAddr) -> bool {
        self.settings.proxies.iter().any(|range| range.contains(&address))
    }

    pub fn allows_origin(&self, origin: &str) -> bool {
        let stored = self.settings.stored.read();
        stored
            .cors_origins
            .iter()
            .chain(&self.settings.fixed.cors_origins)
            .any(|allowed| allowed == origin || allowed == "*")
    }
}

//! Logging in with a directory's password, and noticing who has left it.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Problem, Role};
use lingshu_identity::ldap::{Entry, LdapConfig, Session};
use lingshu_store::UserRow;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{SignInSource, SourceConfig, Via, failed_trial};
use crate::{Actor, App, Error, Kind, Result, SignInSettings};

type Directory = SignInSource<LdapConfig>;

const REVIEW_EVERY: Duration = Duration::from_secs(15 * 60);
const MOST_NAME_BYTES: usize = 512;

impl SourceConfig for LdapConfig {
    const VIA: Via = Via::Ldap;

    fn slot(settings: &mut SignInSettings) -> &mut Option<Directory> {
        &mut settings.ldap
    }

    fn faults(&self) -> Vec<Problem> {
        self.problems()
    }

    fn recipient(&self) -> String {
        if self.start_tls && self.url.starts_with("ldap:") {
            format!("{}+StartTLS", self.url)
        } else {
            self.url.clone()
        }
    }

    fn decisive(&self) -> Vec<&str> {
        let LdapConfig {
            url, user_base, user_filter, id_attribute, username_attribute, group_base, group_filter, ..
        } = self;
        [url, user_base, user_filter, id_attribute, username_attribute, group_base, group_filter]
            .map(String::as_str)
            .into()
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DirectoryTest {
    /// It need not have been saved.
    pub source: SignInSource<LdapConfig>,
    /// Someone to look up.
    pub username: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct DirectoryFinding {
    #[schema(required)]
    pub person: Option<DirectoryPerson>,
}

#[derive(Serialize, ToSchema)]
pub struct DirectoryPerson {
    pub dn: String,
    pub username: String,
    #[schema(required)]
    pub name: Option<String>,
    /// Every way in which their groups can be named.
    pub groups: Vec<String>,
    pub may_log_in: bool,
    /// None if groups do not decide roles.
    #[schema(required)]
    pub role: Option<Role>,
}

impl App {
    /// The account of whoever typed this name, if the password is theirs.
    pub(in crate::accounts) async fn ask_directory(
        &self,
        directory: &Directory,
        typed: &str,
        account: Option<&UserRow>,
        password: &str,
        address: Option<IpAddr>,
    ) -> Result<Option<UserRow>> {
        if typed.is_empty() || typed.len() > MOST_NAME_BYTES || password.is_empty() {
            return Ok(None);
        }
        let (_place, secret) = (self.wait_for_source()?, self.secret_of(directory));
        let known = match account.filter(|user| Via::of(user) == Via::Ldap) {
            Some(user) => self.store.identity(user.id).await?,
            None => None,
        };
        let search = async {
            let mut session = Session::open(&directory.config, secret.as_deref()).await?;
            let mut entry = None;
            if let Some(known) = known {
                entry = session.find_by_id(&known.subject).await?;
            }
            if entry.is_none() {
                entry = session.find(typed.strip_suffix("@ldap").unwrap_or(typed)).await?;
            }
            Ok(entry.map(|entry| (session, entry)))
        };
        let Some((session, entry)) = self.heard(search.await, address).await? else { return Ok(None) };

        // A directory takes many spellings of one name, so guesses are also counted by entry.
        let (throttle, key) = (&self.accounts.throttle, format!("\0{}", entry.person.id));
        drop(throttle.admit(&key, address, self.engine.now())?);
        if !self.heard(session.is_password_of(&entry, password).await, address).await? {
            return Ok(None);
        }
        throttle.forgive(&key, address);
        self.let_in(directory, entry.person.id.clone(), &entry.person, address).await.map(Some)
    }

    pub async fn test_directory(&self, actor: &Actor, test: DirectoryTest) -> Result<DirectoryFinding> {
        let directory = self.on_trial(actor, test.source).await?;
        let secret = self.secret_of(&directory);
        let mut session = Session::open(&directory.config, secret.as_deref()).await.map_err(failed_trial)?;
        session.check_bases().await.map_err(failed_trial)?;
        let Some(name) = test.username.as_deref().map(str::trim).filter(|name| !name.is_empty()) else {
            return Ok(DirectoryFinding { person: None });
        };
        let nobody = || Error::new(Kind::Invalid, "test_failed", format!("the filter finds nobody called `{name}`"));
        let Entry { dn, person } = session.find(name).await.map_err(failed_trial)?.ok_or_else(nobody)?;
        let (may_log_in, role) = (directory.groups.admits(&person.groups), directory.groups.role_of(&person.groups));
        let (username, name, groups) = (person.username, person.name, person.groups.into());
        Ok(DirectoryFinding { person: Some(DirectoryPerson { dn, username, name, groups, may_log_in, role }) })
    }

    pub(crate) async fn review_directory(self: Arc<App>) {
        loop {
            let next = self.engine.now() + REVIEW_EVERY;
            if let Some(directory) = &self.sign_in.settings().ldap
                && let Err(error) = self.review_people(directory).await
            {
                tracing::warn!("the directory's users could not be reviewed: {error}");
            }
            self.engine.clock.sleep_until(Some(next)).await;
        }
    }

    /// A directory that does not answer disowns nobody, but nor does it vouch for them.
    async fn review_people(&self, directory: &Directory) -> Result<()> {
        let secret = self.secret_of(directory);
        let mut session = Session::open(&directory.config, secret.as_deref()).await.map_err(failed_trial)?;
        let mut outcome = Ok(());
        for known in self.store.identities(Via::Ldap.into()).await? {
            let reviewed = match session.find_by_id(&known.subject).await {
                Ok(entry) => self.review(directory, known, entry.map(|entry| entry.person)).await,
                // One odd entry must not spare the others, but a broken connection ends the round.
                Err(cause) => {
                    session.check_bases().await.map_err(failed_trial)?;
                    Err(failed_trial(cause))
                }
            };
            outcome = outcome.and(reviewed);
        }
        outcome
    }
}

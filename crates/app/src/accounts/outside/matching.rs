//! From a person outside to their account. Only the stable id matches them; a name never does.

use std::net::IpAddr;

use lingshu_core::{Role, excerpt};
use lingshu_identity::Person;
use lingshu_store::{Changes, IdentityRow, UserRow};

use super::{SignInSource, SourceConfig, Via};
use crate::accounts::passwords::DAY;
use crate::accounts::users::normal_name;
use crate::error::check_name;
use crate::{App, Error, Kind, Profile, Result};

/// It leaves room for what tells two of the same name apart.
const MOST_NAME_CHARACTERS: usize = 52;

/// A name or title that the profile would refuse is left out.
fn profile_of(person: &Person) -> Profile {
    let fit = |text: &Option<String>| text.clone().filter(|text| check_name("", text).is_ok());
    Profile { name: fit(&person.name), job_title: fit(&person.job_title) }
}

impl App {
    /// The account of someone who has just proved who they are, made if it is their first login.
    pub(super) async fn let_in<C: SourceConfig>(
        &self,
        source: &SignInSource<C>,
        subject: String,
        person: &Person,
        address: Option<IpAddr>,
    ) -> Result<UserRow> {
        let (_alone, is_welcome) = (self.sign_in.matching.lock().await, source.groups.admits(&person.groups));
        let known = match self.store.identity_of(C::VIA.into(), &subject).await? {
            None if is_welcome => Some(self.add_outsider(C::VIA, subject, person).await?),
            known => known,
        };
        let mut user = None;
        if let Some(known) = known {
            self.follow_source(source, &known, Some(person)).await?;
            user = Some(self.existing_user(known.user_id).await?);
        }
        match user {
            Some(user) if is_welcome && !user.disabled => Ok(user),
            _ => {
                self.audit_attempt("login.refused", user.as_ref(), &excerpt(&person.username), address).await?;
                let detail = "your account is not allowed on this server; ask an admin";
                Err(Error::new(Kind::Forbidden, "not_admitted", detail))
            }
        }
    }

    /// Between logins. It does nothing unless something has changed, or the last word is a day old.
    pub(super) async fn review<C: SourceConfig>(
        &self,
        source: &SignInSource<C>,
        read: IdentityRow,
        person: Option<Person>,
    ) -> Result<()> {
        let _alone = self.sign_in.matching.lock().await;
        // A login meanwhile has brought newer word.
        let Some(known) = self.store.identity(read.user_id).await?.filter(|known| **known == read) else {
            return Ok(());
        };
        let (new, user) = (self.vouching(source, &known, person.as_ref())?, self.existing_user(known.user_id).await?);
        let role = person.as_ref().and_then(|person| source.groups.role_of(&person.groups));
        let is_fresh = match (known.vouched_at, new.vouched_at) {
            (Some(then), Some(now)) => now.since(then) < DAY / 2 && role.is_none_or(|role| role == user.role),
            (then, now) => then == now,
        };
        if is_fresh && (&new.groups, &new.settings) == (&known.groups, &known.settings) {
            return Ok(());
        }
        self.follow_source(source, &known, person.as_ref()).await
    }

    fn vouching<C: SourceConfig>(
        &self,
        source: &SignInSource<C>,
        known: &IdentityRow,
        person: Option<&Person>,
    ) -> Result<IdentityRow> {
        let person = person.filter(|person| source.groups.admits(&person.groups));
        Ok(IdentityRow {
            vouched_at: person.map(|_| self.engine.now()),
            groups: serde_json::to_string(person.map_or(&Default::default(), |person| &person.groups))?,
            settings: source.fingerprint(),
            ..known.clone()
        })
    }

    /// Brings the account in line with what its source says. Without a `person`, the source no longer knows them.
    async fn follow_source<C: SourceConfig>(
        &self,
        source: &SignInSource<C>,
        known: &IdentityRow,
        person: Option<&Person>,
    ) -> Result<()> {
        let row = self.vouching(source, known, person)?;
        let alone = (self.accounts.setup_token.lock().await, self.teams.alone().await);
        let old = self.existing_user(row.user_id).await?;
        let (mut user, mut changes) = (old.clone(), Changes::default());
        match person.filter(|_| row.vouched_at.is_some()) {
            Some(person) => {
                profile_of(person).apply(&mut user)?;
                user.role = source.groups.role_of(&person.groups).unwrap_or(old.role);
            }
            None if known.vouched_at.is_some() => {
                changes.end_logins(user.id).insert(&self.entry_about("user.lapse", Some(&user), &row.via));
            }
            None => {}
        }
        if user.role != old.role && self.is_needed_as_admin(&old, user.role).await? {
            user.role = old.role;
        }
        if user.role != old.role {
            changes.insert(&self.entry_about("user.role", Some(&user), &format!("{}, {}", user.username, user.role)));
        }
        if user != old {
            changes.update(&user);
        }
        changes.update(&row);
        self.store.commit(changes).await?;
        if user.role != old.role {
            let had = Vec::from_iter(self.teams_around(&old).await?.into_iter().map(|(team, _)| team.id));
            Box::pin(self.end_work(None, user.id, had)).await?;
        }
        drop(alone);
        self.follow_groups(&row, &self.store.groups_taken_in(&row.via).await?).await
    }

    /// Whether this role would leave the server without an admin, or a team, where no auditor works.
    async fn is_needed_as_admin(&self, user: &UserRow, role: Role) -> Result<bool> {
        for (member, _) in self.store.memberships(user.id).await? {
            if role == Role::Auditor && self.is_last_admin(member.space_id, user.id).await? {
                return Ok(true);
            }
        }
        Ok(user.role == Role::Admin && self.store.active_admins().await?.iter().all(|admin| admin.id == user.id))
    }

    async fn add_outsider(&self, via: Via, subject: String, person: &Person) -> Result<IdentityRow> {
        let username = self.free_name(via, &person.username).await?;
        let (user, mut changes) = self.new_user(None, &username, via.to_string(), Role::Member, profile_of(person))?;
        let (via, groups, settings) = (via.to_string(), "[]".to_owned(), String::new());
        let row = IdentityRow { user_id: user.id, via, subject, vouched_at: None, groups, settings };
        changes.insert(&row);
        self.store.commit(changes).await?;
        Ok(row)
    }

    /// `li`, or else `li@ldap`, `li@ldap2` and so on.
    async fn free_name(&self, via: Via, wanted: &str) -> Result<String> {
        let lower = wanted.trim().to_lowercase();
        let fitting = lower.chars().map(|c| if normal_name(&c.to_string()).is_ok() { c } else { '_' });
        let base = String::from_iter(fitting.take(MOST_NAME_CHARACTERS));
        let (mut name, mut tries) = (base.clone(), 0);
        while name.is_empty() || self.store.user_named(&name).await?.is_some() {
            tries += 1;
            name = if tries == 1 { format!("{base}@{via}") } else { format!("{base}@{via}{tries}") };
        }
        Ok(name)
    }

    pub(in crate::accounts) async fn is_lapsed(&self, user: &UserRow) -> Result<bool> {
        if Via::of(user) == Via::Local {
            return Ok(false);
        }
        let vouched_at = self.store.identity(user.id).await?.and_then(|known| known.vouched_at);
        let lasts = DAY * self.sign_in.settings().policy.outside_key_days;
        Ok(vouched_at.is_none_or(|then| then + lasts <= self.engine.now()))
    }
}

//! Other ways to prove who one is: LDAP, OpenID Connect and one-time codes.

pub mod ldap;
pub mod oidc;
pub mod totp;

use std::collections::BTreeSet;
use std::time::Duration;

use lingshu_core::{Field, Problem};
use lingshu_net::{Allowlist, Outbound, Reach};
use serde::{Deserialize, Serialize};

/// For each exchange with a directory or a provider.
const PATIENCE: Duration = Duration::from_secs(10);

/// Someone as their directory or provider knows them.
#[derive(Debug)]
pub struct Person {
    /// It outlasts a change of name, and is never given to another.
    pub id: String,
    pub username: String,
    pub name: Option<String>,
    pub job_title: Option<String>,
    pub groups: Groups,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Groups(BTreeSet<String>);

impl Groups {
    pub fn has(&self, group: &str) -> bool {
        self.0.contains(&group_key(group))
    }
}

impl<T: AsRef<str>> FromIterator<T> for Groups {
    fn from_iter<I: IntoIterator<Item = T>>(names: I) -> Groups {
        Groups(names.into_iter().map(|name| group_key(name.as_ref())).collect())
    }
}

impl From<Groups> for Vec<String> {
    fn from(groups: Groups) -> Vec<String> {
        groups.0.into_iter().collect()
    }
}

/// Case does not count in a group's name, nor do spaces after the commas of a distinguished name.
fn group_key(group: &str) -> String {
    Vec::from_iter(group.split(',').map(str::trim)).join(",").to_lowercase()
}

/// What went wrong, in words for an admin.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl From<lingshu_net::Error> for Error {
    fn from(error: lingshu_net::Error) -> Error {
        Error(error.to_string())
    }
}

pub type Result<T> = std::result::Result<T, Error>;

/// An admin names these servers, so they may be on the private network.
fn outbound() -> Outbound {
    Outbound::new(Reach::Private, Allowlist::default())
}

async fn in_time<T>(server: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
    let late = || Error(format!("{server} did not answer within {} seconds", PATIENCE.as_secs()));
    tokio::time::timeout(PATIENCE, work).await.unwrap_or_else(|_| Err(late()))
}

/// Gathers what is wrong with settings, each at its field.
#[derive(Default)]
struct Problems(Vec<Problem>);

impl Problems {
    fn unless(&mut self, holds: bool, field: &str, message: &str) {
        if !holds {
            self.0.push(Field::new("config").key(field).problem("bad_value", message, ""));
        }
    }

    fn require(&mut self, field: &str, value: &str) {
        self.unless(!value.trim().is_empty(), field, "this cannot be left empty");
    }

    fn authority(&mut self, pem: &str) {
        if let Some(Err(error)) = filled(pem).map(lingshu_net::read_authorities) {
            self.unless(false, "ca", &error.to_string());
        }
    }
}

fn filled(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

/// An address with a host, one of these schemes, and no login in it.
fn address(text: &str, schemes: [&str; 2]) -> Option<url::Url> {
    let is_plain = |url: &url::Url| url.has_host() && url.username().is_empty() && url.password().is_none();
    url::Url::parse(text).ok().filter(|url| schemes.contains(&url.scheme()) && is_plain(url))
}

//! An LDAP directory. A service account finds a person's entry, and a bind as that entry checks their password.

mod session;

use ldap3::ldap_escape;
use lingshu_core::Problem;
use serde::{Deserialize, Serialize};
pub use session::{Entry, Session};
use utoipa::ToSchema;

use crate::{Problems, address, filled, group_key};

const USERNAME: &str = "{username}";
const DN: &str = "{dn}";

/// The defaults suit OpenLDAP.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LdapConfig {
    /// `ldaps://host` or `ldap://host`, with a port if need be.
    pub url: String,
    /// For `ldap://`. Without it, passwords cross the network in the clear.
    pub start_tls: bool,
    /// The authority that signed the server's certificate, in PEM, if the system does not know it.
    pub ca: String,
    /// The service account. Without one, searches are anonymous.
    pub bind_dn: String,
    pub user_base: String,
    /// Finds the entry of whoever typed `{username}`.
    pub user_filter: String,
    /// It must never change, nor pass to another person.
    pub id_attribute: String,
    pub username_attribute: String,
    pub name_attribute: String,
    /// Groups below it may be called by their short names.
    pub group_base: String,
    /// Finds the groups of `{dn}` or `{username}`. Without it they are read from `memberOf`.
    pub group_filter: String,
}

impl Default for LdapConfig {
    fn default() -> LdapConfig {
        LdapConfig {
            url: String::new(),
            start_tls: true,
            ca: String::new(),
            bind_dn: String::new(),
            user_base: String::new(),
            user_filter: "(uid={username})".to_owned(),
            id_attribute: "entryUUID".to_owned(),
            username_attribute: "uid".to_owned(),
            name_attribute: "cn".to_owned(),
            group_base: String::new(),
            group_filter: String::new(),
        }
    }
}

impl LdapConfig {
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Problems::default();
        let is_filter = |filter: &str| filter.starts_with('(') && ldap3::parse_filter(filter).is_ok();
        problems.unless(self.address().is_some(), "url", "write the address like ldaps://dc.example.com");
        problems.authority(&self.ca);
        problems.require("user_base", &self.user_base);
        problems.unless(
            self.user_filter.contains(USERNAME) && is_filter(&self.named("name")),
            "user_filter",
            "this must be an LDAP filter in parentheses, with a place for the user name",
        );
        for (field, name) in [("id_attribute", &self.id_attribute), ("username_attribute", &self.username_attribute)] {
            let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
            problems.unless(is_name, field, "this must be the name of an attribute");
        }
        if let Some(filter) = filled(&self.group_filter) {
            problems.require("group_base", &self.group_base);
            problems.unless(
                (filter.contains(DN) || filter.contains(USERNAME)) && is_filter(&self.groups_of("cn=a", "a")),
                "group_filter",
                "this must be an LDAP filter in parentheses, with a place for the member",
            );
        }
        problems.0
    }

    fn address(&self) -> Option<url::Url> {
        address(&self.url, ["ldap", "ldaps"])
    }

    fn named(&self, username: &str) -> String {
        self.user_filter.trim().replace(USERNAME, &ldap_escape(username))
    }

    /// The entry must still pass the filter, which may leave out those who are disabled. `id` is in hexadecimal.
    fn identified(&self, id: &str) -> String {
        let bytes = String::from_iter(id.as_bytes().chunks(2).flat_map(|pair| [b"\\", pair].concat()).map(char::from));
        format!("(&{}({}={bytes}))", self.user_filter.trim().replace(USERNAME, "*"), self.id_attribute)
    }

    /// Filled in one pass, since a name may itself look like a placeholder.
    fn groups_of(&self, dn: &str, username: &str) -> String {
        let pieces = self.group_filter.trim().split(DN).map(|piece| piece.replace(USERNAME, &ldap_escape(username)));
        Vec::from_iter(pieces).join(&ldap_escape(dn))
    }

    /// Anywhere else than below `group_base`, others may be able to make a group of the same short name.
    fn names_of_group(&self, dn: &str) -> Vec<String> {
        let dn = group_key(dn);
        let below = filled(&self.group_base).and_then(|base| dn.strip_suffix(&format!(",{}", group_key(base))));
        let first = below.and_then(|below| below.split(',').next()?.split_once('='));
        let short = first.map(|(_, name)| name.to_owned()).filter(|name| !name.contains(['\\', '=']));
        short.into_iter().chain([dn]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_ids_stay_values_in_filters() {
        let config = LdapConfig { group_filter: "(|(member={dn})(memberUid={username}))".into(), ..Default::default() };
        assert_eq!(config.named("*)(uid=*"), r"(uid=\2a\29\28uid=\2a)");
        assert_eq!(config.identified("002aff"), r"(&(uid=*)(entryUUID=\00\2a\ff))");
        assert_eq!(config.groups_of("cn={username}(1)", "{dn}"), r"(|(member=cn={username}\281\29)(memberUid={dn}))");
    }

    #[test]
    fn only_groups_below_the_base_have_short_names() {
        let config = LdapConfig { group_base: "OU=Groups, DC=corp".into(), ..Default::default() };
        assert_eq!(config.names_of_group("CN=Ops,OU=Groups,DC=corp"), ["ops", "cn=ops,ou=groups,dc=corp"]);
        assert_eq!(config.names_of_group("CN=Ops,OU=Guests,DC=corp"), ["cn=ops,ou=guests,dc=corp"]);
    }
}

//! An OpenID Connect provider, by the code flow with PKCE.

mod provider;

use lingshu_core::Problem;
pub use provider::{Attempt, Provider};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Problems, address};

const WEB: [&str; 2] = ["http", "https"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OidcConfig {
    /// What the login page calls the provider.
    pub label: String,
    pub issuer: String,
    /// The authority that signed the provider's certificate, in PEM, if the system does not know it.
    pub ca: String,
    pub client_id: String,
    /// The address at which people open this server, as it is registered with the provider.
    pub redirect_url: String,
    /// Besides `openid`, separated by spaces.
    pub scopes: String,
    pub username_claim: String,
    /// A name, or a path such as `realm_access.roles`.
    pub groups_claim: String,
}

impl Default for OidcConfig {
    fn default() -> OidcConfig {
        OidcConfig {
            label: "SSO".to_owned(),
            issuer: String::new(),
            ca: String::new(),
            client_id: String::new(),
            redirect_url: String::new(),
            scopes: ["profile", "email"].join(" "),
            username_claim: "preferred_username".to_owned(),
            groups_claim: "groups".to_owned(),
        }
    }
}

impl OidcConfig {
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Problems::default();
        problems.require("label", &self.label);
        for (field, text) in [("issuer", &self.issuer), ("redirect_url", &self.redirect_url)] {
            let is_bare = address(text, WEB).is_some_and(|url| url.query().is_none() && url.fragment().is_none());
            problems.unless(is_bare, field, "write the address like https://host/path, with no `?` or `#`");
        }
        problems.authority(&self.ca);
        problems.require("client_id", &self.client_id);
        problems.0
    }
}

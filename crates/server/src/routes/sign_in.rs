//! How people may log in, as admins set it up.

use axum::http::StatusCode;
use lingshu_app::{
    DirectoryFinding, DirectoryTest, LdapConfig, OidcConfig, SignInPolicy, SignInSettings, SignInSource, TeamGroups,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(read_sign_in))
        .routes(routes!(set_sign_in_policy))
        .routes(routes!(set_ldap, remove_ldap))
        .routes(routes!(test_ldap))
        .routes(routes!(set_oidc, remove_oidc))
        .routes(routes!(test_oidc))
        .routes(routes!(read_team_groups, set_team_groups))
}

/// The policy for logins, the directory and the provider (admins)
#[utoipa::path(get, path = "/sign-in", tag = "accounts", responses((status = 200, body = SignInSettings)))]
async fn read_sign_in(app: Shared, Caller(actor): Caller) -> Answer<SignInSettings> {
    ok(app.sign_in_settings(&actor))
}

/// Set the policy for passwords, one-time codes and idle logins (admins)
#[utoipa::path(
    put, path = "/sign-in/policy", tag = "accounts",
    request_body = SignInPolicy, responses((status = 200, body = SignInSettings))
)]
async fn set_sign_in_policy(
    app: Shared,
    Caller(actor): Caller,
    Body(policy): Body<SignInPolicy>,
) -> Answer<SignInSettings> {
    ok(app.set_sign_in_policy(&actor, policy).await)
}

/// Let the people of an LDAP directory log in (admins)
#[utoipa::path(
    put, path = "/sign-in/ldap", tag = "accounts",
    request_body = SignInSource<LdapConfig>, responses((status = 200, body = SignInSettings))
)]
async fn set_ldap(
    app: Shared,
    Caller(actor): Caller,
    Body(source): Body<SignInSource<LdapConfig>>,
) -> Answer<SignInSettings> {
    ok(app.set_source(&actor, source).await)
}

/// Stop using the directory; its accounts stay (admins)
#[utoipa::path(delete, path = "/sign-in/ldap", tag = "accounts", responses((status = 204)))]
async fn remove_ldap(app: Shared, Caller(actor): Caller) -> Reply<StatusCode> {
    done(app.remove_source::<LdapConfig>(&actor).await)
}

/// Try a directory's settings, and look someone up (admins)
#[utoipa::path(
    post, path = "/sign-in/ldap/test", tag = "accounts",
    request_body = DirectoryTest, responses((status = 200, body = DirectoryFinding))
)]
async fn test_ldap(app: Shared, Caller(actor): Caller, Body(test): Body<DirectoryTest>) -> Answer<DirectoryFinding> {
    ok(app.test_directory(&actor, test).await)
}

/// Let people log in at an OpenID Connect provider (admins)
#[utoipa::path(
    put, path = "/sign-in/oidc", tag = "accounts",
    request_body = SignInSource<OidcConfig>, responses((status = 200, body = SignInSettings))
)]
async fn set_oidc(
    app: Shared,
    Caller(actor): Caller,
    Body(source): Body<SignInSource<OidcConfig>>,
) -> Answer<SignInSettings> {
    ok(app.set_source(&actor, source).await)
}

/// Stop using the provider; its accounts stay (admins)
#[utoipa::path(delete, path = "/sign-in/oidc", tag = "accounts", responses((status = 204)))]
async fn remove_oidc(app: Shared, Caller(actor): Caller) -> Reply<StatusCode> {
    done(app.remove_source::<OidcConfig>(&actor).await)
}

/// Try a provider's settings (admins)
#[utoipa::path(
    post, path = "/sign-in/oidc/test", tag = "accounts",
    request_body = SignInSource<OidcConfig>, responses((status = 204))
)]
async fn test_oidc(
    app: Shared,
    Caller(actor): Caller,
    Body(source): Body<SignInSource<OidcConfig>>,
) -> Reply<StatusCode> {
    done(app.test_provider(&actor, source).await)
}

/// The outside groups that a team takes in (its admins)
#[utoipa::path(
    get, path = "/teams/{id}/groups", tag = "teams",
    params(("id" = String, Path)), responses((status = 200, body = TeamGroups))
)]
async fn read_team_groups(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<TeamGroups> {
    ok(app.team_groups(&actor, id).await)
}

/// Choose the outside groups that a team takes in (its admins)
#[utoipa::path(
    put, path = "/teams/{id}/groups", tag = "teams",
    params(("id" = String, Path)), request_body = TeamGroups, responses((status = 200, body = TeamGroups))
)]
async fn set_team_groups(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(groups): Body<TeamGroups>,
) -> Answer<TeamGroups> {
    ok(app.set_team_groups(&actor, id, groups).await)
}

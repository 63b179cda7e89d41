use axum::Json;
use axum::http::StatusCode;
use lingshu_app::{
    ApiKey, ApiKeyChange, Holder, List, Login, NewApiKey, NewUser, Paging, PasswordChange, Profile, Session, Setup,
    User, UserChange,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Address, Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(login))
        .routes(routes!(logout))
        .routes(routes!(set_up))
        .routes(routes!(me, change_profile))
        .routes(routes!(change_password))
        .routes(routes!(create_user, list_users))
        .routes(routes!(change_user))
        .routes(routes!(create_api_key, list_api_keys))
        .routes(routes!(change_api_key, delete_api_key))
}

/// Log in, for a token that lasts 12 hours
#[utoipa::path(
    post, path = "/auth/login", tag = "accounts",
    request_body = Login, responses((status = 200, body = Session)), security(())
)]
async fn login(app: Shared, Address(address): Address, Body(login): Body<Login>) -> Answer<Session> {
    Ok(Json(app.login(login, Holder::Program, address).await?.0))
}

/// End this login
#[utoipa::path(post, path = "/auth/logout", tag = "accounts", responses((status = 204)))]
async fn logout(app: Shared, Caller(actor): Caller) -> Reply<StatusCode> {
    done(app.logout(&actor).await)
}

/// Create the first admin, with the token from the server's log
#[utoipa::path(
    post, path = "/auth/setup", tag = "accounts",
    request_body = Setup, responses((status = 201, body = User)), security(())
)]
async fn set_up(app: Shared, Body(setup): Body<Setup>) -> WithStatus<User> {
    created(app.set_up(setup).await)
}

/// Who is calling
#[utoipa::path(get, path = "/auth/me", tag = "accounts", responses((status = 200, body = User)))]
async fn me(Caller(actor): Caller) -> Answer<User> {
    Ok(Json(actor.to_user()))
}

/// Change the caller's name and job title
#[utoipa::path(
    patch, path = "/auth/me", tag = "accounts",
    request_body = Profile, responses((status = 200, body = User))
)]
async fn change_profile(app: Shared, Caller(actor): Caller, Body(profile): Body<Profile>) -> Answer<User> {
    ok(app.change_profile(&actor, profile).await)
}

/// Change the caller's password, which ends their logins
#[utoipa::path(
    post, path = "/auth/password", tag = "accounts",
    request_body = PasswordChange, responses((status = 204))
)]
async fn change_password(app: Shared, Caller(actor): Caller, Body(change): Body<PasswordChange>) -> Reply<StatusCode> {
    done(app.change_password(&actor, change).await)
}

/// Add a user (admins)
#[utoipa::path(post, path = "/users", tag = "accounts", request_body = NewUser, responses((status = 201, body = User)))]
async fn create_user(app: Shared, Caller(actor): Caller, Body(user): Body<NewUser>) -> WithStatus<User> {
    created(app.create_user(&actor, user).await)
}

/// List users (admins)
#[utoipa::path(get, path = "/users", tag = "accounts", params(Paging), responses((status = 200, body = List<User>)))]
async fn list_users(app: Shared, Caller(actor): Caller, Query(paging): Query<Paging>) -> Answer<List<User>> {
    ok(app.users(&actor, paging).await)
}

/// Change a user's role, password or profile, or disable them (admins)
#[utoipa::path(
    patch, path = "/users/{id}", tag = "accounts",
    params(("id" = String, Path)), request_body = UserChange, responses((status = 200, body = User))
)]
async fn change_user(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(change): Body<UserChange>,
) -> Answer<User> {
    ok(app.change_user(&actor, id, change).await)
}

/// Make an API key, which is shown only this once
#[utoipa::path(
    post, path = "/api-keys", tag = "accounts",
    request_body = NewApiKey, responses((status = 201, body = ApiKey))
)]
async fn create_api_key(app: Shared, Caller(actor): Caller, Body(key): Body<NewApiKey>) -> WithStatus<ApiKey> {
    created(app.create_api_key(&actor, key).await)
}

/// List the caller's API keys
#[utoipa::path(
    get, path = "/api-keys", tag = "accounts",
    params(Paging), responses((status = 200, body = List<ApiKey>))
)]
async fn list_api_keys(app: Shared, Caller(actor): Caller, Query(paging): Query<Paging>) -> Answer<List<ApiKey>> {
    ok(app.api_keys(&actor, paging).await)
}

/// Disable or enable an API key
#[utoipa::path(
    patch, path = "/api-keys/{id}", tag = "accounts",
    params(("id" = String, Path)), request_body = ApiKeyChange, responses((status = 200, body = ApiKey))
)]
async fn change_api_key(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(change): Body<ApiKeyChange>,
) -> Answer<ApiKey> {
    ok(app.change_api_key(&actor, id, change).await)
}

/// Delete an API key
#[utoipa::path(
    delete, path = "/api-keys/{id}", tag = "accounts",
    params(("id" = String, Path)), responses((status = 204))
)]
async fn delete_api_key(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.delete_api_key(&actor, id).await)
}

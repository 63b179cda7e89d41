//! A user's password and one-time codes.

use axum::http::StatusCode;
use lingshu_app::{
    BothFactors, NewTotp, PasswordReset, RecoveryCodes, ResetLink, SignInStatus, TemporaryPassword, TotpEnrolment, User,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Address, Body, Caller, Path};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(read_own_sign_in))
        .routes(routes!(enrol_totp))
        .routes(routes!(remove_totp))
        .routes(routes!(renew_recovery_codes))
        .routes(routes!(reset_by_link))
        .routes(routes!(read_user_sign_in))
        .routes(routes!(set_temporary_password))
        .routes(routes!(make_reset_link))
        .routes(routes!(reset_user_totp))
}

/// How the caller logs in
#[utoipa::path(get, path = "/auth/sign-in", tag = "accounts", responses((status = 200, body = SignInStatus)))]
async fn read_own_sign_in(app: Shared, Caller(actor): Caller) -> Answer<SignInStatus> {
    ok(app.sign_in_status(&actor, actor.user.id).await)
}

/// Set up one-time codes; logging in with one confirms them
#[utoipa::path(
    post, path = "/auth/totp", tag = "accounts",
    request_body = NewTotp, responses((status = 201, body = TotpEnrolment)), security(())
)]
async fn enrol_totp(app: Shared, Address(address): Address, Body(new): Body<NewTotp>) -> WithStatus<TotpEnrolment> {
    created(app.enrol_totp(new, address).await)
}

/// Stop using one-time codes
#[utoipa::path(post, path = "/auth/totp/remove", tag = "accounts", request_body = BothFactors, responses((status = 204)))]
async fn remove_totp(app: Shared, Caller(actor): Caller, Body(proof): Body<BothFactors>) -> Reply<StatusCode> {
    done(app.remove_totp(&actor, proof).await)
}

/// Replace the caller's recovery codes
#[utoipa::path(
    post, path = "/auth/totp/recovery-codes", tag = "accounts",
    request_body = BothFactors, responses((status = 200, body = RecoveryCodes))
)]
async fn renew_recovery_codes(
    app: Shared,
    Caller(actor): Caller,
    Body(proof): Body<BothFactors>,
) -> Answer<RecoveryCodes> {
    ok(app.renew_recovery_codes(&actor, proof).await)
}

/// Choose a password, with the token of an admin's link
#[utoipa::path(
    post, path = "/auth/reset", tag = "accounts",
    request_body = PasswordReset, responses((status = 200, body = User)), security(())
)]
async fn reset_by_link(app: Shared, Address(address): Address, Body(reset): Body<PasswordReset>) -> Answer<User> {
    ok(app.reset_by_link(reset, address).await)
}

/// How a user logs in (admins)
#[utoipa::path(
    get, path = "/users/{id}/sign-in", tag = "accounts",
    params(("id" = String, Path)), responses((status = 200, body = SignInStatus))
)]
async fn read_user_sign_in(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<SignInStatus> {
    ok(app.sign_in_status(&actor, id).await)
}

/// Give a user a password that they must change at their next login (admins)
#[utoipa::path(
    post, path = "/users/{id}/temporary-password", tag = "accounts",
    params(("id" = String, Path)), request_body = TemporaryPassword, responses((status = 204))
)]
async fn set_temporary_password(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(new): Body<TemporaryPassword>,
) -> Reply<StatusCode> {
    done(app.set_temporary_password(&actor, id, new).await)
}

/// Make a link with which a user chooses a new password, once and within a day (admins)
#[utoipa::path(
    post, path = "/users/{id}/reset-link", tag = "accounts",
    params(("id" = String, Path)), responses((status = 201, body = ResetLink))
)]
async fn make_reset_link(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> WithStatus<ResetLink> {
    created(app.make_reset_link(&actor, id).await)
}

/// Remove a user's one-time codes, and end their logins (admins)
#[utoipa::path(delete, path = "/users/{id}/totp", tag = "accounts", params(("id" = String, Path)), responses((status = 204)))]
async fn reset_user_totp(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.reset_user_totp(&actor, id).await)
}

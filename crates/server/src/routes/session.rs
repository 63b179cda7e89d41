use std::net::IpAddr;

use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use lingshu_app::{App, Holder, Login, OidcDeparture, OidcReturn, OidcStart, Session, User, Visit};
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::extract::{Address, Body, Caller, Visitor};
use crate::problem::Reply;
use crate::{Shared, cookie};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(start_session, read_session, end_session))
        .routes(routes!(note_activity))
        .routes(routes!(begin_oidc))
        .routes(routes!(finish_oidc))
}

/// Log a browser in, with a cookie; send `X-Requested-With: lingshu`
#[utoipa::path(
    post, path = "/session", tag = "accounts",
    request_body = Login, responses((status = 200, body = User)), security(())
)]
async fn start_session(
    app: Shared,
    headers: HeaderMap,
    Address(address): Address,
    Body(login): Body<Login>,
) -> Reply<impl IntoResponse> {
    cookie::check_sender(&headers)?;
    let login = app.login(login, Holder::Browser, address).await?;
    hand_over(&app, &headers, address, login).await
}

/// The new login takes the place of any that the browser had.
async fn hand_over(
    app: &App,
    headers: &HeaderMap,
    address: Option<IpAddr>,
    (session, user): (Session, User),
) -> Reply<Response> {
    if let Some(replaced) = cookie::token(headers)
        && let Ok(actor) = app.authenticate(replaced, None, address).await
    {
        app.logout(&actor).await?;
    }
    Ok((cookie::set(headers, Some(&session.token)), Json(user)).into_response())
}

/// Begin a login at the OpenID Connect provider
#[utoipa::path(
    post, path = "/auth/oidc", tag = "accounts",
    request_body = OidcStart, responses((status = 200, body = OidcDeparture)), security(())
)]
async fn begin_oidc(app: Shared, Address(address): Address, Body(start): Body<OidcStart>) -> Answer<OidcDeparture> {
    ok(app.begin_oidc(start, address).await)
}

/// Log a browser in with the provider's answer; send `X-Requested-With: lingshu`
#[utoipa::path(
    post, path = "/oidc-session", tag = "accounts",
    request_body = OidcReturn, responses((status = 200, body = User)), security(())
)]
async fn finish_oidc(
    app: Shared,
    headers: HeaderMap,
    Address(address): Address,
    Body(answer): Body<OidcReturn>,
) -> Reply<impl IntoResponse> {
    cookie::check_sender(&headers)?;
    let login = app.finish_oidc(answer, address).await?;
    hand_over(&app, &headers, address, login).await
}

/// Say that someone is at the page, which alone keeps a browser's login from going idle
#[utoipa::path(post, path = "/auth/activity", tag = "accounts", responses((status = 200, body = Visit)))]
async fn note_activity(app: Shared, Caller(actor): Caller) -> Answer<Visit> {
    app.note_activity(&actor);
    Ok(Json(app.visit(Some(actor)).await))
}

/// Who is logged in, if anyone, and what a page needs to start
#[utoipa::path(get, path = "/session", tag = "accounts", responses((status = 200, body = Visit)), security(()))]
async fn read_session(app: Shared, Visitor(actor): Visitor) -> Answer<Visit> {
    Ok(Json(app.visit(actor).await))
}

/// Log a browser out
#[utoipa::path(delete, path = "/session", tag = "accounts", responses((status = 204)), security(()))]
async fn end_session(app: Shared, headers: HeaderMap, Visitor(actor): Visitor) -> Reply<impl IntoResponse> {
    if let Some(actor) = actor {
        cookie::check_user(&headers, &actor)?;
        app.logout(&actor).await?;
    }
    Ok((StatusCode::NO_CONTENT, cookie::set(&headers, None)))
}

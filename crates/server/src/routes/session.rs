use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use lingshu_app::{Holder, Login, User, Visit};
use utoipa_axum::routes;

use super::{Answer, Routes};
use crate::extract::{Address, Body, Visitor};
use crate::problem::Reply;
use crate::{Shared, cookie};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(start_session, read_session, end_session))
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
    let (session, user) = app.login(login, Holder::Browser, address).await?;
    if let Some(replaced) = cookie::token(&headers)
        && let Ok(actor) = app.authenticate(replaced, None, address).await
    {
        app.logout(&actor).await?;
    }
    Ok((cookie::set(&headers, Some(&session.token)), Json(user)))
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

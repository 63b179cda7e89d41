//! Extractors whose refusals are problem documents too.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{self, ConnectInfo, FromRequest, FromRequestParts, MatchedPath, Request};
use axum::http::{Extensions, HeaderMap, Method, StatusCode, header, request::Parts};
use lingshu_app::{Actor, App, Error, Kind, language_of, protect_numbers};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::access::Need;
use crate::around::Pass;
use crate::problem::{ApiError, Reply};
use crate::{MOST_BODY_BYTES, cookie};

pub struct Caller(pub Actor);

/// Whoever is calling, if they are logged in.
pub struct Visitor(pub Option<Actor>);

pub struct Address(pub Option<IpAddr>);

pub struct Path<T>(pub T);

pub struct Query<T>(pub T);

/// JSON, whatever the content type says. No body at all counts as `{}`.
pub struct Body<T>(pub T);

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

pub fn no_token() -> Error {
    Error::new(Kind::Unauthenticated, "unauthenticated", "send `Authorization: Bearer TOKEN`")
}

/// Each proxy appends its own peer, so the list is believed from its end, for as long as it names trusted ones.
pub fn address(parts: &Parts, app: &App) -> Option<IpAddr> {
    let mut address = parts.extensions.get::<ConnectInfo<SocketAddr>>()?.ip().to_canonical();
    let lines = parts.headers.get_all("x-forwarded-for").into_iter();
    let mut forwarded = lines.flat_map(|line| line.to_str().unwrap_or_default().split(','));
    while app.trusts_proxy(address)
        && let Some(Ok(before)) = forwarded.next_back().map(|hop| hop.trim().parse::<IpAddr>())
    {
        address = before.to_canonical();
    }
    Some(address)
}

/// The actor, and whether it was the cookie that named them.
pub async fn identify(parts: &Parts, app: &App, space: Option<&str>) -> Result<(Actor, bool), Error> {
    let (token, by_cookie) = match bearer(&parts.headers) {
        Some(token) => (token, false),
        None => (cookie::token(&parts.headers).ok_or_else(no_token)?, true),
    };
    if by_cookie && !matches!(parts.method, Method::GET | Method::HEAD) {
        cookie::check_sender(&parts.headers)?;
    }
    let mut actor = app.authenticate(token, space, address(parts, app)).await?;
    actor.language = parts.headers.get(header::ACCEPT_LANGUAGE).and_then(|wanted| language_of(wanted.to_str().ok()?));
    app.note_request(&actor);
    Ok((actor, by_cookie))
}

/// As the OpenAPI document writes it.
pub fn route(extensions: &Extensions) -> &str {
    let matched = extensions.get::<MatchedPath>().map_or("", MatchedPath::as_str);
    matched.strip_prefix("/api/v1").unwrap_or(matched)
}

/// The actor in the space that the answer is about, which for a team's own routes is in the path.
async fn watched(parts: &Parts, app: &App, actor: &Actor) -> Actor {
    let named = parts.uri.path().split_once("/teams/").and_then(|(_, rest)| rest.split('/').next()?.parse().ok());
    match named {
        Some(team) => app.enter(actor, team).await.unwrap_or_else(|_| actor.clone()),
        None => actor.clone(),
    }
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Reply<Caller> {
        #[derive(Deserialize)]
        struct Scope {
            space: Option<String>,
        }
        let Query(Scope { space }) = Query::from_request_parts(parts, app).await?;
        let need = Need::of(&parts.method, route(&parts.extensions));
        let (actor, by_cookie) = identify(parts, app, space.as_deref().filter(|_| need.is_in_a_space())).await?;
        if by_cookie {
            cookie::check_user(&parts.headers, &actor)?;
        }
        need.check(&actor)?;
        if let Some(pass) = parts.extensions.get::<Pass>().cloned() {
            pass.issue(watched(parts, app, &actor).await, need.role);
        }
        Ok(Caller(actor))
    }
}

impl FromRequestParts<Arc<App>> for Visitor {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Reply<Visitor> {
        match identify(parts, app, None).await {
            Err(error) if error.kind == Kind::Unauthenticated => Ok(Visitor(None)),
            identified => Ok(Visitor(Some(identified?.0))),
        }
    }
}

impl FromRequestParts<Arc<App>> for Address {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Reply<Address> {
        Ok(Address(address(parts, app)))
    }
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Reply<Path<T>> {
        let path = extract::Path::from_request_parts(parts, state).await;
        Ok(Path(path.map_err(|_| Error::not_found("id"))?.0))
    }
}

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Query<T>> {
        let query = extract::Query::try_from_uri(&parts.uri);
        Ok(Query(query.map_err(|error| Error::new(Kind::Malformed, "bad_query", error.body_text()))?.0))
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Reply<Body<T>> {
        let bytes = Bytes::from_request(request, state).await.map_err(|error| match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Error::new(
                Kind::TooLarge,
                "too_large",
                format!("a request's body is at most {} MiB", MOST_BODY_BYTES >> 20),
            ),
            _ => Error::new(Kind::Malformed, "bad_body", error.body_text()),
        })?;
        let text =
            str::from_utf8(&bytes).map_err(|_| Error::new(Kind::Malformed, "bad_json", "the body is not UTF-8"))?;
        // Windows tools put a byte-order mark before the text.
        let json = protect_numbers(text.trim_start_matches('\u{feff}').trim_ascii());
        let json = if json.is_empty() { "{}" } else { &json };
        Ok(Body(serde_json::from_str(json).map_err(|error| explain::<T>(json, error))?))
    }
}

/// Reads the body a second time, more slowly, to find the field.
fn explain<T: DeserializeOwned>(json: &str, error: serde_json::Error) -> Error {
    if !error.is_data() {
        return Error::new(Kind::Malformed, "bad_json", format!("the body is not JSON: {error}"));
    }
    let located = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(json));
    let field = located.err().map(|located| located.path().to_string()).filter(|path| path != ".");
    let message: String = error.to_string().chars().take(300).collect();
    Error::bad_field(&field.unwrap_or_default(), "bad_value", message, "See /api/v1/openapi.json for this request.")
}

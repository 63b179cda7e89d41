//! Extractors whose refusals are problem documents too.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{self, ConnectInfo, FromRequest, FromRequestParts, Request};
use axum::http::{HeaderMap, StatusCode, header, request::Parts};
use lingshu_app::{Actor, App, Error, Kind, protect_numbers};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::MOST_BODY_BYTES;
use crate::problem::{ApiError, Reply};

pub struct Caller(pub Actor);

pub struct Address(pub Option<IpAddr>);

pub struct Path<T>(pub T);

pub struct Query<T>(pub T);

/// JSON, whatever the content type says. No body at all counts as `{}`.
pub struct Body<T>(pub T);

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

fn address(parts: &Parts) -> Option<IpAddr> {
    parts.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip())
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Reply<Caller> {
        #[derive(Deserialize)]
        struct Scope {
            space: Option<String>,
        }
        let Query(Scope { space }) = Query::from_request_parts(parts, app).await?;
        let missing = || Error::new(Kind::Unauthenticated, "unauthenticated", "send `Authorization: Bearer TOKEN`");
        let token = bearer(&parts.headers).ok_or_else(missing)?;
        Ok(Caller(app.authenticate(token, space.as_deref(), address(parts)).await?))
    }
}

impl<S: Sync> FromRequestParts<S> for Address {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Address> {
        Ok(Address(address(parts)))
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

//! OAuth2's client credentials. A token is kept in memory, and shared by the steps that use its connection.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use lingshu_core::Id;
use lingshu_gate::{Call, Connection, Failure, FailureKind};
use lingshu_net::header::{ACCEPT, AUTHORIZATION, HeaderValue};
use lingshu_net::{Method, Outbound, Request};
use parking_lot::Mutex;
use serde_json::{Value, json};
use url::form_urlencoded::byte_serialize;

use super::config::{ClientAuth, basic, secret_of};
use super::{BodyType, HttpConfig, body, response};

const ANSWER_LIMIT: usize = 1 << 20;
/// For a token whose life the server does not state.
const USUAL_LIFE: Duration = Duration::from_secs(3600);
const LONGEST_LIFE: Duration = Duration::from_secs(24 * 3600);
/// Past this the tokens start afresh, which costs each connection in use one request.
const MOST_TOKENS: usize = 10_000;

type Slot = Arc<tokio::sync::Mutex<Option<Token>>>;

/// By connection and revision, so that an edit never meets an old token.
static TOKENS: LazyLock<Mutex<HashMap<(Id, i64), Slot>>> = LazyLock::new(Mutex::default);

pub struct Token {
    pub text: String,
    good_until: Instant,
}

pub enum Refusal {
    Credentials(Failure),
    Other(Failure),
}

impl<E: Into<Failure>> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        Refusal::Other(error.into())
    }
}

/// A token other than the `refused` one. Steps that need it at the same time wait for one request.
pub async fn token(
    config: &HttpConfig,
    connection: &Connection,
    outbound: &Outbound,
    call: &Call,
    refused: Option<&str>,
) -> Result<String, Failure> {
    let slot = slot_of(connection);
    let mut kept = slot.lock().await;
    if let Some(token) =
        kept.as_ref().filter(|token| Instant::now() < token.good_until && Some(&*token.text) != refused)
    {
        call.conceal(&token.text);
        return Ok(token.text.clone());
    }
    *kept = None;
    match ask(config, connection, outbound, call).await {
        Ok(token) => Ok(kept.insert(token).text.clone()),
        Err(Refusal::Credentials(failure) | Refusal::Other(failure)) => {
            // Whatever became of that request, the step's own was not sent.
            let kind = if failure.kind == FailureKind::Uncertain { FailureKind::NotApplied } else { failure.kind };
            Err(Failure { kind, message: format!("could not get a token: {}", failure.message), ..failure })
        }
    }
}

fn slot_of(connection: &Connection) -> Slot {
    let mut tokens = TOKENS.lock();
    if tokens.len() > MOST_TOKENS {
        tokens.clear();
    }
    tokens.entry((connection.id, connection.revision)).or_default().clone()
}

/// A redirect is not followed, since the secret would go along.
pub async fn ask(
    config: &HttpConfig,
    connection: &Connection,
    outbound: &Outbound,
    call: &Call,
) -> Result<Token, Refusal> {
    let (id, secret) = (config.client_id.as_deref().unwrap_or_default().trim(), secret_of(connection)?);
    let address = config.token_url.as_deref().unwrap_or_default().parse().map_err(Failure::permanent)?;
    let mut request = Request::new(Method::POST, address);
    let mut form = json!({"grant_type": "client_credentials", "scope": config.scope});
    if config.client_auth == Some(ClientAuth::Form) {
        (form["client_id"], form["client_secret"]) = (id.into(), secret.into());
    } else {
        // RFC 6749, section 2.3.1.
        let [id, secret] = [id, secret].map(|part| String::from_iter(byte_serialize(part.as_bytes())));
        let login = HeaderValue::try_from(basic(&id, &secret, call)).map_err(Failure::permanent)?;
        request.headers_mut().insert(AUTHORIZATION, login);
    }
    request.headers_mut().insert(ACCEPT, HeaderValue::from_static("application/json"));
    body::set(&mut request, form, Some(BodyType::Form)).await?;

    let asked_at = Instant::now();
    let mut answer = outbound.send(request).await?;
    match answer.status().as_u16() {
        200..300 => {}
        400 | 401 | 403 => return Err(Refusal::Credentials(response::failure(&Method::POST, answer).await)),
        _ => return Err(response::failure(&Method::POST, answer).await.into()),
    }
    let said: Value = serde_json::from_slice(&response::bytes(&mut answer, ANSWER_LIMIT).await?).unwrap_or_default();
    // The answer is not quoted, since it may hold a token under another name.
    let text = said["access_token"].as_str().filter(|token| !token.is_empty());
    let text = text.ok_or_else(|| Failure::permanent("the token address answered without an `access_token`"))?;
    call.conceal(text);
    let life = body::plain(&said["expires_in"]).parse().map_or(USUAL_LIFE, Duration::from_secs).min(LONGEST_LIFE);
    // It is given up early, so that it does not expire on the way.
    Ok(Token { text: text.to_owned(), good_until: asked_at + life.mul_f32(0.9) })
}

//! Sends requests with a connection's login, and follows their redirects. Every hop passes the outbound policy anew.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use lingshu_gate::{Call, Connection, Failure, FailureKind};
use lingshu_net::header::LOCATION;
use lingshu_net::{Outbound, Response, StatusCode, Url};

use super::config::Auth;
use super::request::join;
use super::{Draft, HttpConfig, oauth, response};
use crate::connection::Config;

const MOST_REDIRECTS: usize = 10;

pub struct Client<'a> {
    pub call: &'a Call,
    outbound: Cow<'a, Outbound>,
    login: Option<(Arc<Connection>, HttpConfig)>,
    /// A server has answered a write with a redirect or a success.
    has_written: AtomicBool,
}

impl<'a> Client<'a> {
    pub async fn new(call: &'a Call, connection: Option<&str>) -> Result<Client<'a>, Failure> {
        let Some(name) = connection else { return Ok(Client::without_login(call)) };
        let connection = call.connection(name, HttpConfig::KIND).await?;
        Client::to(call, HttpConfig::of(&connection)?, connection)
    }

    pub fn without_login(call: &'a Call) -> Client<'a> {
        Client { call, outbound: Cow::Borrowed(call.outbound_elsewhere()), login: None, has_written: false.into() }
    }

    pub fn to(call: &'a Call, config: HttpConfig, connection: Arc<Connection>) -> Result<Client<'a>, Failure> {
        let outbound = config.outbound(call)?;
        Ok(Client { call, outbound, login: Some((connection, config)), has_written: false.into() })
    }

    pub fn base(&self) -> Option<&str> {
        self.login.as_ref().map(|(_, config)| config.base_url.as_str())
    }

    pub fn secret(&self) -> Option<&str> {
        self.login.as_ref().and_then(|(connection, _)| connection.secret.as_deref())
    }

    /// With a connection it is always on that connection's server.
    pub fn address(&self, written: &str) -> Result<Url, Failure> {
        let url = match self.base() {
            Some(base) => join(base, written)?,
            None => Url::parse(written).map_err(|_| {
                Failure::permanent(
                    "`url` is not a whole address. Begin it with http:// or https://, or name a `connection`",
                )
            })?,
        };
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Failure::permanent("`url` holds a login. Put it in a connection, where it is kept secret"));
        }
        Ok(url)
    }

    /// A status of 400 or more is a failure.
    pub async fn succeed(&self, mut draft: Draft) -> Result<Response, Failure> {
        let answer = self.follow(&mut draft).await?;
        if answer.status().as_u16() >= 400 {
            return Err(response::failure(draft.request.method(), answer).await);
        }
        Ok(answer)
    }

    /// The first answer that is no redirect. `draft` is left as the request that got it.
    pub async fn follow(&self, draft: &mut Draft) -> Result<Response, Failure> {
        for _ in 0..=MOST_REDIRECTS {
            let answer = self.send(draft).await?;
            if answer.status().as_u16() < 400 && !draft.request.method().is_safe() {
                self.has_written.store(true, Relaxed);
            }
            match location(&answer)? {
                Some(next) => draft.redirect(answer.status().as_u16(), next)?,
                None => return Ok(answer),
            }
        }
        Err(Failure::permanent(format!("the server went past the limit of {MOST_REDIRECTS} redirects")))
    }

    /// Once a write was accepted, no later failure counts as not applied.
    pub fn in_hindsight(&self, mut failure: Failure) -> Failure {
        if self.has_written.load(Relaxed) {
            failure.message.insert_str(0, "the request was received and may have taken effect, but then: ");
            if failure.kind == FailureKind::NotApplied {
                failure.kind = FailureKind::Uncertain;
            }
        }
        failure
    }

    async fn send(&self, draft: &Draft) -> Result<Response, Failure> {
        match &self.login {
            Some((connection, config)) if config.auth == Auth::OAuth2 && !draft.has_left => {
                Box::pin(self.send_with_token(draft, connection, config)).await
            }
            _ => self.send_once(draft, None).await,
        }
    }

    /// A server may drop a token before its time, so a refused one is renewed, once.
    async fn send_with_token(
        &self,
        draft: &Draft,
        connection: &Connection,
        config: &HttpConfig,
    ) -> Result<Response, Failure> {
        let token = oauth::token(config, connection, &self.outbound, self.call, None).await?;
        let answer = self.send_once(draft, Some(&token)).await?;
        if answer.status() != StatusCode::UNAUTHORIZED {
            return Ok(answer);
        }
        let renewed = oauth::token(config, connection, &self.outbound, self.call, Some(&token)).await?;
        self.send_once(draft, Some(&renewed)).await
    }

    async fn send_once(&self, draft: &Draft, token: Option<&str>) -> Result<Response, Failure> {
        let Draft { mut request, upload, has_left } = draft.clone();
        if let Some((connection, config)) = self.login.as_ref().filter(|_| !has_left) {
            request.headers_mut().extend(config.login(connection, token, self.call)?);
        }
        let elsewhere = self.call.outbound_elsewhere();
        let outbound = if has_left && elsewhere.reach() != self.outbound.reach() { elsewhere } else { &self.outbound };
        match upload {
            Some(upload) => Box::pin(upload.send(request, outbound, self.call)).await,
            None => Ok(outbound.send(request).await?),
        }
    }
}

fn location(answer: &Response) -> Result<Option<Url>, Failure> {
    if !matches!(answer.status().as_u16(), 301..=303 | 307 | 308) {
        return Ok(None);
    }
    let next = answer.headers().get(LOCATION).map(|to| answer.url().join(&String::from_utf8_lossy(to.as_bytes())));
    next.transpose().map_err(|error| Failure::permanent(format!("the server redirected to a broken address: {error}")))
}

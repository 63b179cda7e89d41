//! Logging in at an OpenID Connect provider. The browser that begins keeps a sealed ticket, without which the
//! provider's answer is useless; so the server holds nothing in between.

use std::net::IpAddr;
use std::time::Duration;

use lingshu_core::{Id, Problem, Time};
use lingshu_identity::oidc::{Attempt, OidcConfig, Provider};
use lingshu_store::Changes;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{SignInSource, SourceConfig, Via, failed_trial};
use crate::accounts::digest;
use crate::{Actor, App, Error, Holder, Kind, Result, Session, SignInSettings, User};

const TICKETS: Id = Id(-2);
const TICKET_LASTS: Duration = Duration::from_secs(15 * 60);
const CONFIRMATION_LASTS: Duration = Duration::from_secs(5 * 60);

impl SourceConfig for OidcConfig {
    const VIA: Via = Via::Oidc;

    fn slot(settings: &mut SignInSettings) -> &mut Option<SignInSource<OidcConfig>> {
        &mut settings.oidc
    }

    fn faults(&self) -> Vec<Problem> {
        self.problems()
    }

    fn recipient(&self) -> String {
        self.issuer.clone()
    }

    fn decisive(&self) -> Vec<&str> {
        vec![&self.issuer, &self.client_id, &self.groups_claim]
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OidcStart {
    /// The provider must ask who they are again. For five minutes, that stands in for their password.
    #[serde(default)]
    pub afresh: bool,
}

#[derive(Serialize, ToSchema)]
pub struct OidcDeparture {
    pub url: String,
    /// Keep it in the browser, and send it with what the provider answers.
    pub ticket: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OidcReturn {
    pub ticket: String,
    pub state: String,
    pub code: String,
}

#[derive(Serialize, Deserialize)]
struct Ticket {
    attempt: Attempt,
    afresh: bool,
    expires_at: Time,
}

impl App {
    fn provider(&self) -> Result<SignInSource<OidcConfig>> {
        let missing = || Error::conflict("no_provider", "this server has no single sign-on");
        self.sign_in.settings().oidc.clone().ok_or_else(missing)
    }

    /// If idle logins end here, an older one at the provider must not open a new one unasked.
    pub async fn begin_oidc(&self, OidcStart { afresh }: OidcStart, address: Option<IpAddr>) -> Result<OidcDeparture> {
        let (source, _place) = (self.provider()?, self.wait_for_source()?);
        let max_age = if afresh { Some(Duration::ZERO) } else { self.idle_limit() };
        let begun = Provider::discover(&source.config, None).await.and_then(|provider| provider.begin(max_age));
        let (url, attempt) = self.heard(begun, address).await?;
        let ticket = serde_json::to_string(&Ticket { attempt, afresh, expires_at: self.engine.now() + TICKET_LASTS })?;
        Ok(OidcDeparture { url: url.into(), ticket: self.engine.vault.seal(TICKETS, &ticket) })
    }

    pub async fn finish_oidc(&self, answer: OidcReturn, address: Option<IpAddr>) -> Result<(Session, User)> {
        let (source, _place, now) = (self.provider()?, self.wait_for_source()?, self.engine.now());
        let ticket = self.engine.vault.unseal(TICKETS, &answer.ticket);
        let ticket = ticket.and_then(|json| serde_json::from_str::<Ticket>(&json).ok());
        let Some(ticket) = ticket.filter(|ticket| ticket.attempt.state == answer.state && ticket.expires_at > now)
        else {
            self.audit_attempt("login.failed", None, Via::Oidc.into(), address).await?;
            let detail = "this login was begun in another window, or too long ago; begin again";
            return Err(Error::new(Kind::Forbidden, "bad_ticket", detail));
        };
        let secret = self.secret_of(&source);
        let finished = async {
            Provider::discover(&source.config, secret.as_deref()).await?.finish(&ticket.attempt, &answer.code).await
        };
        let person = self.heard(finished.await, address).await?;
        let user = self.let_in(&source, digest(&person.id), &person, address).await?;
        let (session, actor) =
            self.open_login(Actor::new(user.into(), address), Holder::Browser, Changes::default()).await?;
        if let Some(login) = actor.login().filter(|_| ticket.afresh) {
            self.sign_in.activity.confirmed_until.lock().insert(login.id, now + CONFIRMATION_LASTS);
        }
        Ok((session, actor.to_user()))
    }

    /// Whether the provider has just asked who they are, which is how its users give their password again.
    pub(crate) fn is_confirmed(&self, actor: &Actor) -> bool {
        let until =
            actor.login().and_then(|login| self.sign_in.activity.confirmed_until.lock().get(&login.id).copied());
        until > Some(self.engine.now())
    }

    pub async fn test_provider(&self, actor: &Actor, source: SignInSource<OidcConfig>) -> Result<()> {
        let source = self.on_trial(actor, source).await?;
        let secret = self.secret_of(&source);
        let provider = Provider::discover(&source.config, secret.as_deref()).await.map_err(failed_trial)?;
        provider.check().await.map_err(failed_trial)
    }
}

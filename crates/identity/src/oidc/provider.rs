use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_core::{Time, excerpt};
use lingshu_net::{Method, Outbound, Request, StatusCode, header, read_body};
use openidconnect::core::{
    CoreGenderClaim, CoreIdTokenVerifier, CoreJsonWebKeySet, CoreJweContentEncryptionAlgorithm, CoreJwsSigningAlgorithm,
};
use openidconnect::{
    AdditionalClaims, ClientId, ClientSecret, CsrfToken, IdToken, IssuerUrl, Nonce, PkceCodeChallenge,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use url::{Url, form_urlencoded};

use super::{OidcConfig, WEB};
use crate::{Error, Person, Result, address, filled, in_time, outbound};

const MOST_ANSWER_BYTES: usize = 1 << 20;
/// How far the provider's clock may be behind ours.
const SKEW_SECONDS: i64 = 60;

/// What must be kept, secretly and for one browser, from the start of a login to its end.
#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub state: String,
    nonce: String,
    verifier: String,
    /// The person must have proved themselves to the provider since then, in Unix seconds.
    since: Option<i64>,
}

#[derive(Deserialize)]
struct Metadata {
    issuer: IssuerUrl,
    authorization_endpoint: String,
    token_endpoint: String,
    jwks_uri: String,
    userinfo_endpoint: Option<String>,
    #[serde(default)]
    token_endpoint_auth_methods_supported: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
struct OtherClaims {
    #[serde(flatten)]
    claims: Map<String, Value>,
}

impl AdditionalClaims for OtherClaims {}

#[derive(Deserialize)]
struct Tokens {
    id_token: IdToken<OtherClaims, CoreGenderClaim, CoreJweContentEncryptionAlgorithm, CoreJwsSigningAlgorithm>,
    access_token: String,
}

/// Its description and keys are read afresh for each login, so a new key works at once and a withdrawn one never.
pub struct Provider<'a> {
    config: &'a OidcConfig,
    secret: Option<&'a str>,
    outbound: Outbound,
    metadata: Metadata,
}

struct Answer {
    from: String,
    status: StatusCode,
    json: Value,
}

impl Answer {
    fn read<T: DeserializeOwned>(self) -> Result<T> {
        let Answer { from, status, json } = self;
        if !status.is_success() {
            let cause = Vec::from_iter(["error", "error_description"].iter().filter_map(|key| json[*key].as_str()));
            let cause = if cause.is_empty() { status.to_string() } else { excerpt(&cause.join(": ")) };
            return Err(Error(format!("{from} refused the request: {cause}")));
        }
        serde_json::from_value(json).map_err(|cause| Error(format!("the answer of {from} cannot be used: {cause}")))
    }
}

fn endpoint(text: &str) -> Result<Url> {
    address(text, WEB).ok_or_else(|| Error(format!("the provider names `{text}`, which is no web address")))
}

fn get(url: &str) -> Result<Request> {
    Ok(Request::new(Method::GET, endpoint(url)?))
}

fn set_header(request: &mut Request, name: header::HeaderName, value: &str) {
    request.headers_mut().extend(header::HeaderValue::from_str(value).ok().map(|value| (name, value)));
}

async fn send(outbound: &Outbound, mut request: Request) -> Result<Answer> {
    set_header(&mut request, header::ACCEPT, "application/json");
    let from = request.url().to_string();
    let exchange = async {
        let mut response = outbound.send(request).await?;
        Ok((response.status(), read_body(&mut response, MOST_ANSWER_BYTES).await?))
    };
    let (status, body) = in_time(&from, exchange).await?;
    Ok(Answer { from, status, json: serde_json::from_slice(&body).unwrap_or_default() })
}

/// A claim's own name may have dots in it.
fn claim<'a>(claims: &'a Value, name: &str) -> Option<&'a Value> {
    claims.get(name).or_else(|| name.split('.').try_fold(claims, |within, key| within.get(key)))
}

impl<'a> Provider<'a> {
    pub async fn discover(config: &'a OidcConfig, secret: Option<&'a str>) -> Result<Provider<'a>> {
        let outbound = filled(&config.ca).map_or_else(|| Ok(outbound()), |pem| outbound().trusting(pem))?;
        let issuer = config.issuer.trim().trim_end_matches('/');
        let request = get(&format!("{issuer}/.well-known/openid-configuration"))?;
        let metadata: Metadata = send(&outbound, request).await?.read()?;
        let named = metadata.issuer.as_str();
        if named.trim_end_matches('/') != issuer {
            return Err(Error(format!("the provider calls itself `{named}`; give that as the issuer")));
        }
        Ok(Provider { config, secret, outbound, metadata })
    }

    /// Where to send the browser. With `max_age`, an older login at the provider does not count.
    pub fn begin(&self, max_age: Option<Duration>) -> Result<(Url, Attempt)> {
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let attempt = Attempt {
            state: CsrfToken::new_random().secret().clone(),
            nonce: Nonce::new_random().secret().clone(),
            verifier: verifier.secret().clone(),
            since: max_age.map(|age| Time::now().timestamp().as_second() - age.as_secs() as i64 - SKEW_SECONDS),
        };
        let scopes = self.config.scopes.split_whitespace().filter(|scope| *scope != "openid");
        let scope = Vec::from_iter(["openid"].into_iter().chain(scopes)).join(" ");
        let mut url = endpoint(&self.metadata.authorization_endpoint)?;
        url.query_pairs_mut()
            .extend_pairs([
                ("response_type", "code"),
                ("client_id", self.config.client_id.trim()),
                ("redirect_uri", self.config.redirect_url.trim()),
                ("scope", &scope),
                ("state", &attempt.state),
                ("nonce", &attempt.nonce),
                ("code_challenge", challenge.as_str()),
                ("code_challenge_method", "S256"),
            ])
            .extend_pairs(max_age.map(|age| ("max_age", age.as_secs().to_string())))
            .extend_pairs(max_age.filter(Duration::is_zero).map(|_| ("prompt", "login")));
        Ok((url, attempt))
    }

    pub async fn finish(&self, attempt: &Attempt, code: &str) -> Result<Person> {
        let tokens: Tokens = self.exchange(code, &attempt.verifier).await?.read()?;
        let signed = self.verify(&tokens, attempt, self.keys().await?)?;
        let is_whole = [&self.config.username_claim, &self.config.groups_claim]
            .into_iter()
            .filter_map(|name| filled(name))
            .all(|name| claim(&signed, name).is_some());
        let told = if is_whole { Value::Null } else { self.user_info(&tokens.access_token, &signed["sub"]).await? };

        let find = |name: &str| claim(&signed, name.trim()).or_else(|| claim(&told, name.trim()));
        let text = |name: &str| find(name).and_then(Value::as_str).and_then(filled).map(str::to_owned);
        let groups = match find(&self.config.groups_claim) {
            Some(Value::Array(groups)) => groups.iter().filter_map(Value::as_str).collect(),
            one => one.and_then(Value::as_str).into_iter().collect(),
        };
        let subject = signed["sub"].as_str().unwrap_or_default();
        Ok(Person {
            id: format!("{}#{subject}", self.metadata.issuer.as_str()),
            username: text(&self.config.username_claim).or_else(|| text("email")).unwrap_or_else(|| subject.to_owned()),
            name: text("name"),
            job_title: None,
            groups,
        })
    }

    /// All that can be checked without a person. A made-up code shows whether the client is known.
    pub async fn check(&self) -> Result<()> {
        self.keys().await?;
        let (_, attempt) = self.begin(None)?;
        let answer = self.exchange(&attempt.state, &attempt.verifier).await?;
        match answer.json["error"].as_str() {
            Some("invalid_grant") => Ok(()),
            Some("invalid_client" | "unauthorized_client") => {
                Err(Error("the provider refused the client's id or secret".to_owned()))
            }
            _ => answer.read::<Value>().map(drop),
        }
    }

    async fn keys(&self) -> Result<CoreJsonWebKeySet> {
        send(&self.outbound, get(&self.metadata.jwks_uri)?).await?.read()
    }

    async fn exchange(&self, code: &str, verifier: &str) -> Result<Answer> {
        let (id, methods) = (self.config.client_id.trim(), &self.metadata.token_endpoint_auth_methods_supported);
        let takes_basic = methods.is_empty() || methods.iter().any(|method| method == "client_secret_basic");
        let url = endpoint(&self.metadata.token_endpoint)?;
        let mut fields = vec![
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", self.config.redirect_url.trim()),
            ("code_verifier", verifier),
        ];
        let basic = self.secret.filter(|_| takes_basic).map(|secret| {
            let [id, secret] =
                [id, secret].map(|text| String::from_iter(form_urlencoded::byte_serialize(text.as_bytes())));
            format!("Basic {}", BASE64_STANDARD.encode(format!("{id}:{secret}")))
        });
        if basic.is_none() {
            fields.push(("client_id", id));
            fields.extend(self.secret.map(|secret| ("client_secret", secret)));
        }
        let mut request = Request::new(Method::POST, url);
        set_header(&mut request, header::CONTENT_TYPE, "application/x-www-form-urlencoded");
        if let Some(basic) = basic {
            set_header(&mut request, header::AUTHORIZATION, &basic);
        }
        *request.body_mut() =
            Some(form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish().into());
        send(&self.outbound, request).await
    }

    /// The ID token's claims, if its signature, issuer, audience, expiry and nonce hold.
    fn verify(&self, tokens: &Tokens, attempt: &Attempt, keys: CoreJsonWebKeySet) -> Result<Value> {
        let (id, issuer) = (ClientId::new(self.config.client_id.trim().to_owned()), self.metadata.issuer.clone());
        let verifier = match self.secret.map(|secret| ClientSecret::new(secret.to_owned())) {
            Some(secret) => CoreIdTokenVerifier::new_confidential_client(id.clone(), secret, issuer, keys),
            None => CoreIdTokenVerifier::new_public_client(id.clone(), issuer, keys),
        };
        // An unsigned token is still refused, and a key must suit the algorithm.
        let verifier = verifier.allow_any_alg().set_other_audience_verifier_fn(|_| true);
        let invalid = |cause: String| Error(format!("the provider's ID token is not valid: {cause}"));
        let claims = tokens.id_token.claims(&verifier, &Nonce::new(attempt.nonce.clone()));
        let claims = claims.map_err(|error| invalid(error.to_string()))?;
        if claims.authorized_party().map_or(claims.audiences().len() > 1, |party| *party != id) {
            return Err(Error("the provider's ID token was issued to another client".to_owned()));
        }
        if attempt.since.is_some_and(|since| claims.auth_time().is_none_or(|time| time.timestamp() < since)) {
            return Err(Error("the provider did not ask for a new login, as it was told to".to_owned()));
        }
        serde_json::to_value(claims).map_err(|error| invalid(error.to_string()))
    }

    async fn user_info(&self, access_token: &str, subject: &Value) -> Result<Value> {
        let Some(url) = &self.metadata.userinfo_endpoint else { return Ok(Value::Null) };
        let mut request = get(url)?;
        set_header(&mut request, header::AUTHORIZATION, &format!("Bearer {access_token}"));
        let claims: Value = send(&self.outbound, request).await?.read()?;
        if claims["sub"] != *subject {
            return Err(Error("the provider's user information is not about whoever logged in".to_owned()));
        }
        Ok(claims)
    }
}

//! Turns a step's arguments into a request.

use lingshu_core::excerpt;
use lingshu_gate::{Call, Failure, is_light, off_thread_unless};
use lingshu_net::header::{CONTENT_LENGTH, CONTENT_TYPE, HOST, HeaderMap, HeaderName, HeaderValue, TRANSFER_ENCODING};
use lingshu_net::{Method as Verb, Request, Url};
use serde_json::{Map, Value};
use url::form_urlencoded;

use super::{Args, HttpConfig, Method};
use crate::connection::Config;

pub async fn build(args: Args, call: &Call) -> Result<Request, Failure> {
    let mut headers = headers(&args.headers)?;
    let mut url = match &args.connection {
        None => Url::parse(&args.url).map_err(|_| {
            Failure::permanent(
                "`url` is not a whole address. Begin it with http:// or https://, or name a `connection`",
            )
        })?,
        Some(name) => {
            if headers.contains_key(HOST) {
                return Err(Failure::permanent("a Host header cannot be used with a connection"));
            }
            let connection = call.connection(name, HttpConfig::KIND).await?;
            let config = HttpConfig::of(&connection)?;
            headers.extend(config.login(&connection, call)?);
            join(&config.base_url, &args.url)?
        }
    };
    if !url.username().is_empty() || url.password().is_some() {
        return Err(Failure::permanent("`url` holds a login. Put it in a connection, where it is kept secret"));
    }
    for (key, value) in pairs(&args.query) {
        url.query_pairs_mut().append_pair(key, &value);
    }
    let mut request = Request::new(verb(args.method, args.body.is_some())?, url);
    if !request.method().is_safe() {
        let key = HeaderValue::try_from(call.idempotency_key()).map_err(Failure::permanent)?;
        headers.entry("idempotency-key").or_insert(key);
    }
    match args.body {
        Some(body) => *request.body_mut() = Some(encode(body, &mut headers).await?.into()),
        // Some servers answer 411 to a write that does not state its length.
        None if matches!(args.method, Some(Method::Post | Method::Put | Method::Patch)) => {
            headers.insert(CONTENT_LENGTH, 0.into());
        }
        None => {}
    }
    *request.headers_mut() = headers;
    Ok(request)
}

fn verb(method: Option<Method>, has_body: bool) -> Result<Verb, Failure> {
    Ok(match method {
        None if has_body => return Err(Failure::permanent("there is a `body` but no `method`. Add `method: POST`")),
        None | Some(Method::Get) => Verb::GET,
        Some(Method::Post) => Verb::POST,
        Some(Method::Put) => Verb::PUT,
        Some(Method::Patch) => Verb::PATCH,
        Some(Method::Delete) => Verb::DELETE,
        Some(Method::Head) => Verb::HEAD,
        Some(Method::Options) => Verb::OPTIONS,
    })
}

/// Unlike a link on a page, `/orders` goes under the base's path, as people expect of a base.
fn join(base: &str, path: &str) -> Result<Url, Failure> {
    let unreadable = |error| Failure::permanent(format!("`url` does not fit the connection's address: {error}"));
    let base = Url::parse(base).map_err(unreadable)?;
    let url = match Url::parse(path) {
        Ok(whole) if whole.has_host() => whole,
        _ => {
            let mut url = match path.trim() {
                rest if rest.is_empty() || rest.starts_with('?') => base.join(rest),
                rest => base.join(&format!("{}/{}", base.path().trim_end_matches('/'), rest.trim_start_matches('/'))),
            }
            .map_err(unreadable)?;
            if let Some(fixed) = base.query().filter(|fixed| url.query() != Some(fixed)) {
                url.set_query(Some(&url.query().map_or_else(|| fixed.to_owned(), |own| format!("{fixed}&{own}"))));
            }
            url
        }
    };
    if url.origin() != base.origin() {
        let home = base.origin().ascii_serialization();
        return Err(Failure::permanent(format!("`url` is on another server than the connection, which is for {home}")));
    }
    Ok(url)
}

fn headers(given: &Map<String, Value>) -> Result<HeaderMap, Failure> {
    let mut headers = HeaderMap::new();
    for (key, value) in pairs(given) {
        let unfit = |why| Failure::permanent(format!("header `{}` {why}", excerpt(key)));
        let name = HeaderName::try_from(key).map_err(|_| unfit("has a name that HTTP does not allow"))?;
        let value =
            HeaderValue::try_from(value.trim()).map_err(|_| unfit("holds a line break or a control character"))?;
        if name == CONTENT_LENGTH || name == TRANSFER_ENCODING {
            return Err(unfit("is set for you. Take it out"));
        }
        headers.try_append(name, value).map_err(|_| unfit("is one header too many"))?;
    }
    Ok(headers)
}

/// A list repeats its key, and null leaves it out.
fn pairs(fields: &Map<String, Value>) -> impl Iterator<Item = (&str, String)> {
    fields.iter().flat_map(|(key, value)| {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        values.iter().filter(|value| !value.is_null()).map(move |value| (key.as_str(), text(value)))
    })
}

async fn encode(body: Value, headers: &mut HeaderMap) -> Result<String, Failure> {
    let usual = if body.is_string() { "text/plain; charset=utf-8" } else { "application/json" };
    let kind = headers.entry(CONTENT_TYPE).or_insert(HeaderValue::from_static(usual));
    let is_form = kind.as_bytes().to_ascii_lowercase().starts_with(b"application/x-www-form-urlencoded");
    off_thread_unless(is_light(&body), move || {
        Ok(match body {
            Value::String(text) => text,
            Value::Object(fields) if is_form => {
                form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs(&fields)).finish()
            }
            other => other.to_string(),
        })
    })
    .await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_go_under_the_base_and_never_to_another_server() {
        let cases = [
            ("http://a.test/api", "/orders?n=1", Some("http://a.test/api/orders?n=1")),
            ("http://a.test/api/", "orders:list", Some("http://a.test/api/orders:list")),
            ("http://a.test/api?v=2", "", Some("http://a.test/api?v=2")),
            ("http://a.test/api?v=2", "x?n=1", Some("http://a.test/api/x?v=2&n=1")),
            ("http://a.test/api", "http://a.test/other", Some("http://a.test/other")),
            ("http://a.test", "//b.test/x", Some("http://a.test/b.test/x")),
            ("http://a.test", "\\b.test/x", None),
            ("http://a.test", "http://a.test:81/", None),
            ("https://a.test", "http://a.test/", None),
        ];
        for (base, path, expected) in cases {
            assert_eq!(join(base, path).ok().as_ref().map(Url::as_str), expected, "{base} + {path}");
        }
    }
}

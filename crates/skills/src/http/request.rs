//! A request that can be sent again: to a new address, with a new token or for the next page.

use std::sync::Arc;

use lingshu_core::excerpt;
use lingshu_gate::{Barrier, Failure};
use lingshu_net::header::{
    ACCEPT, ACCEPT_LANGUAGE, CONTENT_LENGTH, CONTENT_TYPE, HOST, HeaderMap, HeaderName, HeaderValue, TRANSFER_ENCODING,
    USER_AGENT,
};
use lingshu_net::{Method, Request, Url};
use serde_json::{Map, Value};

use super::body::{self, Upload, pairs};
use super::{Args, Client, response};

pub const IDEMPOTENCY_KEY: &str = "idempotency-key";

pub struct Draft {
    pub request: Request,
    /// In place of the request's own body.
    pub upload: Option<Arc<Upload>>,
    /// It has been led to another server, and never carries a login again.
    pub has_left: bool,
}

impl Clone for Draft {
    fn clone(&self) -> Draft {
        let request = self.request.try_clone().expect("its own body is held in memory");
        Draft { request, upload: self.upload.clone(), has_left: self.has_left }
    }
}

impl Draft {
    pub fn get(url: Url) -> Draft {
        Draft { request: Request::new(Method::GET, url), upload: None, has_left: false }
    }

    pub async fn of(args: Args, client: &Client<'_>) -> Result<Draft, Failure> {
        let mut headers = headers(&args.headers)?;
        if client.base().is_some() && headers.contains_key(HOST) {
            return Err(Failure::permanent("a Host header cannot be used with a connection"));
        }
        let mut url = client.address(&args.url)?;
        for (key, value) in pairs(&args.query) {
            url.query_pairs_mut().append_pair(key, &value);
        }
        let method = match args.method {
            None if args.body.is_some() || args.file.is_some() || !args.files.is_empty() => {
                return Err(Failure::permanent("there is a `body` but no `method`. Add `method: POST`"));
            }
            None => Method::GET,
            Some(method) => method.verb(),
        };
        if !method.is_safe() {
            let key = HeaderValue::try_from(client.call.idempotency_key()).map_err(Failure::permanent)?;
            headers.entry(IDEMPOTENCY_KEY).or_insert(key);
        }
        let mut draft = Draft { request: Request::new(method, url), upload: None, has_left: false };
        *draft.request.headers_mut() = headers;
        draft.upload = Upload::of(&args)?.map(Arc::new);
        match args.body {
            _ if draft.upload.is_some() => {}
            Some(body) => body::set(&mut draft.request, body, args.body_type).await?,
            // Some servers answer 411 to a write that does not state its length.
            None if matches!(*draft.request.method(), Method::POST | Method::PUT | Method::PATCH) => {
                draft.request.headers_mut().insert(CONTENT_LENGTH, 0.into());
            }
            None => {}
        }
        Ok(draft)
    }

    pub fn redirect(&mut self, status: u16, next: Url) -> Result<(), Failure> {
        let request = &mut self.request;
        let writes = !request.method().is_safe();
        match status {
            // Fetching the new address instead would report success for a write that was never made.
            301 | 302
                if writes
                    && (status == 301 || request.method() != Method::POST || only_moved(request.url(), &next)) =>
            {
                let next = response::place(&next);
                return Err(Failure::permanent(format!(
                    "the server answered {status}: it has moved to {next}. Use that address"
                )));
            }
            302 | 303 if writes => {
                *request.method_mut() = Method::GET;
                (*request.body_mut(), self.upload) = (None, None);
                for name in [CONTENT_TYPE.as_str(), CONTENT_LENGTH.as_str(), IDEMPOTENCY_KEY] {
                    request.headers_mut().remove(name);
                }
            }
            _ => {}
        }
        self.go_to(next);
        Ok(())
    }

    pub fn go_to(&mut self, next: Url) {
        let request = &mut self.request;
        if next.origin() != request.url().origin() {
            // Any other header may be a credential, so none goes along to another server.
            let harmless = [ACCEPT, ACCEPT_LANGUAGE, CONTENT_TYPE, CONTENT_LENGTH, USER_AGENT];
            let headers =
                request.headers().iter().filter(|(name, _)| harmless.contains(name) || *name == IDEMPOTENCY_KEY);
            *request.headers_mut() = headers.map(|(name, value)| (name.clone(), value.clone())).collect();
            self.has_left = true;
        }
        *request.url_mut() = next;
    }
}

/// The same page under another scheme or host, as opposed to a page that shows a result.
fn only_moved(from: &Url, to: &Url) -> bool {
    from.path() == to.path() && from.origin() != to.origin()
}

/// Unlike a link on a page, `/orders` goes under the base's path, as people expect of a base.
pub fn join(base: &str, path: &str) -> Result<Url, Failure> {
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
        return Err(Failure::refused(
            Barrier::Gate,
            format!("`url` is on another server than the connection, which is for {home}"),
        ));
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

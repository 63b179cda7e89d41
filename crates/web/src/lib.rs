//! The built web app, from `web/`. It routes by the address's fragment, so only real files are served.

use axum::Router;
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderName};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rust_embed::{Embed, EmbeddedFile};

const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; \
    object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

#[derive(Embed)]
#[folder = "$OUT_DIR/pages"]
struct Pages;

#[derive(Clone)]
struct Page {
    plain: EmbeddedFile,
    gzipped: Option<EmbeddedFile>,
    /// Its name holds a hash of its content.
    is_immutable: bool,
}

pub fn router() -> Router {
    let names = Pages::iter().filter(|name| !name.ends_with(".gz"));
    let paths = names.map(|name| (format!("/{name}"), name)).chain([("/".to_owned(), "index.html".into())]);
    paths.fold(Router::new(), |router, (path, name)| {
        let plain = Pages::get(&name).expect("a listed file is embedded");
        let page =
            Page { plain, gzipped: Pages::get(&format!("{name}.gz")), is_immutable: name.starts_with("assets/") };
        router.route(&path, get(async move |request: HeaderMap| page.answer(&request)))
    })
}

impl Page {
    fn answer(self, request: &HeaderMap) -> Response {
        let kind = match self.plain.metadata.mimetype() {
            text if text.starts_with("text/") => format!("{text}; charset=utf-8"),
            other => other.to_owned(),
        };
        let gzipped = self.gzipped.filter(|_| items(request, header::ACCEPT_ENCODING).any(allows_gzip));
        let encoding = gzipped.is_some().then_some([(header::CONTENT_ENCODING, "gzip")]);
        let file = gzipped.unwrap_or(self.plain);
        let tag = format!("\"{}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
        let headers = [
            (header::CACHE_CONTROL, if self.is_immutable { "public, max-age=31536000, immutable" } else { "no-cache" }),
            (header::ETAG, &tag),
            (header::VARY, "Accept-Encoding"),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "no-referrer"),
        ];
        if items(request, header::IF_NONE_MATCH).any(|known| known.trim_start_matches("W/") == tag) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        (headers, encoding, [(header::CONTENT_TYPE, kind)], file.data).into_response()
    }
}

fn items(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers.get_all(name).into_iter().flat_map(|line| line.to_str().unwrap_or_default().split(',')).map(str::trim)
}

fn allows_gzip(offer: &str) -> bool {
    let (coding, weight) = offer.split_once(';').unwrap_or((offer, "q=1"));
    coding.trim().eq_ignore_ascii_case("gzip") && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
}

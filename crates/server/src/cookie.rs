//! A browser's login. Scripts cannot read the cookie, and other sites cannot make use of it.

use axum::http::{HeaderMap, header};
use lingshu_app::{Actor, Error, Kind, LOGIN_LASTS, Result};

/// Browsers share a host's cookies among its ports, so the name holds the port.
fn name(headers: &HeaderMap) -> String {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    match host.rsplit_once(':').and_then(|(_, port)| port.parse::<u16>().ok()) {
        Some(port) => format!("lingshu_{port}"),
        None => "lingshu".to_owned(),
    }
}

pub fn token(headers: &HeaderMap) -> Option<&str> {
    let start = name(headers) + "=";
    // As bytes, since a neighbour's cookie on this host need not be ASCII.
    let mut cookies = headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|&c| c == b';'));
    str::from_utf8(cookies.find_map(|cookie| cookie.trim_ascii().strip_prefix(start.as_bytes()))?).ok()
}

/// The `Set-Cookie` that holds `token`, or that removes the cookie. Without a `Path`, it applies to the
/// folder of the request as the browser sees it, which is the API under whatever prefix a proxy adds.
pub fn set(request: &HeaderMap, token: Option<&str>) -> [(header::HeaderName, String); 2] {
    let is_https = request.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let (token, seconds) = token.map_or(("", 0), |token| (token, LOGIN_LASTS.as_secs()));
    let secure = if is_https { "; Secure" } else { "" };
    let cookie = format!("{}={token}; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}", name(request));
    [(header::SET_COOKIE, cookie), (header::CACHE_CONTROL, "no-store".to_owned())]
}

/// Another origin's page can send this header only by CORS, which never lets a cookie come along.
pub fn check_sender(headers: &HeaderMap) -> Result<()> {
    if headers.get("x-requested-with").is_some_and(|sender| sender == "lingshu") {
        return Ok(());
    }
    Err(Error::new(Kind::Forbidden, "csrf", "send `X-Requested-With: lingshu` with a change that uses the cookie"))
}

/// Tabs share the cookie, so a page says whom it is showing, and never acts as whoever logged in next.
pub fn check_user(headers: &HeaderMap, actor: &Actor) -> Result<()> {
    if headers.get("x-lingshu-user").is_some_and(|shown| *shown != actor.user.id.to_string()) {
        return Err(Error::new(Kind::Unauthenticated, "user_changed", "someone else has logged in in this browser"));
    }
    Ok(())
}

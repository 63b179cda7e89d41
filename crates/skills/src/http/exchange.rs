//! Sends a request and follows its redirects. Every hop passes the outbound policy anew.

use lingshu_gate::{Call, Failure, FailureKind};
use lingshu_net::header::{ACCEPT, ACCEPT_LANGUAGE, CONTENT_LENGTH, CONTENT_TYPE, LOCATION, USER_AGENT};
use lingshu_net::{Method, Request, Response, Url};
use serde_json::Value;

use super::response;

const MOST_REDIRECTS: usize = 10;

pub async fn run(request: Request, call: &Call) -> Result<Value, Failure> {
    let writes = !request.method().is_safe();
    let mut accepted = false;
    follow(request, call, &mut accepted).await.map_err(|mut failure| {
        if writes && accepted {
            failure.message.insert_str(0, "the request was received and may have taken effect, but then: ");
            if failure.kind == FailureKind::NotApplied {
                failure.kind = FailureKind::Uncertain;
            }
        }
        failure
    })
}

/// Sets `accepted` once a server has answered with a redirect or a success.
async fn follow(mut request: Request, call: &Call, accepted: &mut bool) -> Result<Value, Failure> {
    for _ in 0..=MOST_REDIRECTS {
        let copy = request.try_clone().expect("the body is held in memory");
        let answer = call.outbound().send(copy).await?;
        if answer.status().as_u16() >= 400 {
            return Err(response::failure(request.method(), answer).await);
        }
        *accepted = true;
        match location(&answer)? {
            Some(next) => redirect(&mut request, answer.status().as_u16(), next)?,
            None => return response::output(answer, call).await,
        }
    }
    Err(Failure::permanent(format!("the server went past the limit of {MOST_REDIRECTS} redirects")))
}

fn location(answer: &Response) -> Result<Option<Url>, Failure> {
    if !matches!(answer.status().as_u16(), 301..=303 | 307 | 308) {
        return Ok(None);
    }
    let next = answer.headers().get(LOCATION).map(|to| answer.url().join(&String::from_utf8_lossy(to.as_bytes())));
    next.transpose().map_err(|error| Failure::permanent(format!("the server redirected to a broken address: {error}")))
}

fn redirect(request: &mut Request, status: u16, next: Url) -> Result<(), Failure> {
    let writes = !request.method().is_safe();
    match status {
        // Fetching the new address instead would report success for a write that was never made.
        301 | 302
            if writes && (status == 301 || request.method() != Method::POST || only_moved(request.url(), &next)) =>
        {
            let next = response::place(&next);
            return Err(Failure::permanent(format!(
                "the server answered {status}: it has moved to {next}. Use that address"
            )));
        }
        302 | 303 if writes => {
            *request.method_mut() = Method::GET;
            *request.body_mut() = None;
            for name in [CONTENT_TYPE.as_str(), CONTENT_LENGTH.as_str(), "idempotency-key"] {
                request.headers_mut().remove(name);
            }
        }
        _ => {}
    }
    if next.origin() != request.url().origin() {
        // Any other header may be a credential, so none goes along to another server.
        let harmless = [ACCEPT, ACCEPT_LANGUAGE, CONTENT_TYPE, CONTENT_LENGTH, USER_AGENT];
        let headers =
            request.headers().iter().filter(|(name, _)| harmless.contains(name) || *name == "idempotency-key");
        *request.headers_mut() = headers.map(|(name, value)| (name.clone(), value.clone())).collect();
    }
    *request.url_mut() = next;
    Ok(())
}

/// The same page under another scheme or host, as opposed to a page that shows a result.
fn only_moved(from: &Url, to: &Url) -> bool {
    from.path() == to.path() && from.origin() != to.origin()
}

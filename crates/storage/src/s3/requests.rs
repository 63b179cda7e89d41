//! Signed requests, through the outbound policy, and what their answers mean.

use std::fmt::Display;
use std::time::Duration;

use lingshu_core::excerpt;
use lingshu_gate::{Failure, FailureKind};
use lingshu_net::{Method, Request, Response, StatusCode, read_body, read_start, retry_after};

use super::S3;

/// How long a signature holds.
pub const VALID_FOR: Duration = Duration::from_secs(900);
const LARGEST_ANSWER: usize = 16 << 20;

impl S3 {
    pub(super) async fn send(&self, request: Request) -> Result<Response, Failure> {
        self.exchange(request, false).await
    }

    pub(super) async fn send_unless_absent(&self, request: Request) -> Result<Option<Response>, Failure> {
        Ok(Some(self.exchange(request, true).await?).filter(|answer| answer.status().is_success()))
    }

    async fn exchange(&self, request: Request, may_be_absent: bool) -> Result<Response, Failure> {
        let only_reads = matches!(*request.method(), Method::GET | Method::HEAD);
        let exchange = async {
            let mut answer = self.outbound.send(request).await?;
            let status = answer.status();
            if status.is_success() || (may_be_absent && status == 404) {
                return Ok(answer);
            }
            let body = read_start(&mut answer).await;
            let message = refusal(status, &String::from_utf8_lossy(&body));
            Err(Failure::of_status(status.as_u16(), retry_after(answer.headers()), message))
        };
        exchange.await.map_err(|failure| if only_reads { harmless(failure) } else { failure })
    }
}

/// For a request that changed no object, whatever became of it.
pub fn harmless(failure: Failure) -> Failure {
    if failure.kind == FailureKind::Uncertain { Failure::not_applied(failure.message) } else { failure }
}

pub async fn text_of(mut answer: Response) -> Result<String, Failure> {
    let body = read_body(&mut answer, LARGEST_ANSWER).await.map_err(|error| harmless(error.into()))?;
    String::from_utf8(body).map_err(unreadable)
}

pub fn unreadable(error: impl Display) -> Failure {
    Failure::permanent(format!("the server does not answer as an S3 store does: {error}"))
}

/// Quotes only the code and the message: the rest of an error repeats the signed request.
pub fn refusal(status: StatusCode, xml: &str) -> String {
    let element = |name| Some(excerpt(xml.split_once(&format!("<{name}>"))?.1.split_once('<')?.0));
    let parts = [Some(status.to_string()), element("Code"), element("Message")];
    format!("the object store answered {}", Vec::from_iter(parts.into_iter().flatten()).join(": "))
}

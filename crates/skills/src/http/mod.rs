//! `http.request`, and the client that the other skills of the web share with it.

mod args;
mod body;
mod client;
mod compression;
mod config;
mod download;
mod echo;
mod oauth;
mod paging;
mod request;
pub mod response;

pub use args::{Args, Attachment, BodyType, Method};
pub use body::{pairs, plain};
pub use client::Client;
pub use config::{HttpConfig, authority_field, check_authorities, secret_of};
pub use echo::refuse_echo;
use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Risk, Skill, Spec};
pub use request::Draft;
use serde_json::Value;

pub struct HttpRequest;

impl Skill for HttpRequest {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "http.request",
        group: Group::Network,
        title: Label { en: "HTTP request", zh: "HTTP 请求" },
        description: Label { en: "Calls a web address or an API.", zh: "访问网址或调用接口。" },
        effect: Effect::Write,
        outputs: &[
            ["status", "Status code", "状态码"],
            ["headers", "Headers", "响应头"],
            ["body", "Body", "响应内容"],
            ["path", "Saved file", "保存的文件"],
            ["bytes", "Size in bytes", "字节数"],
            ["columns", "Column names", "列名"],
            ["types", "Column types", "各列类型"],
            ["rows", "Rows of all pages", "所有页的数据行"],
            ["count", "Number of rows", "行数"],
            ["pages", "Number of pages", "页数"],
        ],
    };

    fn effect(&self, args: &Args) -> Effect {
        if self.is_repeatable(args) && args.save_as.is_none() { Effect::Read } else { Effect::Write }
    }

    fn risk(&self, args: &Args) -> Option<Risk> {
        args.connection.is_none().then_some(Risk::Always)
    }

    /// A download only puts the same file in place again.
    fn is_repeatable(&self, args: &Args) -> bool {
        args.method.is_none_or(|method| method.verb().is_safe())
    }

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let client = Client::new(call, args.connection.as_deref()).await?;
        perform(args, &client).await.map(Answer::Done)
    }
}

pub async fn perform(mut args: Args, client: &Client<'_>) -> Result<Value, Failure> {
    // The rarer ways are boxed, so that a plain request's future stays small.
    let outcome = match (args.paging, args.save_as.take()) {
        (None, None) => once(args, client).await,
        (None, Some(path)) => Box::pin(download::save(args, path, client)).await,
        (Some(paging), None) => Box::pin(paging::gather(paging, args, client)).await,
        (Some(_), Some(_)) => {
            Err(Failure::permanent("`paging` gives a table, which `save_as` cannot save. Write it in a later step"))
        }
    };
    outcome.map_err(|failure| client.in_hindsight(failure))
}

async fn once(args: Args, client: &Client<'_>) -> Result<Value, Failure> {
    let answer = client.succeed(Draft::of(args, client).await?).await?;
    response::output(answer, client.call).await
}

//! `http.request`.

mod config;
mod exchange;
mod request;
mod response;

pub use config::HttpConfig;
use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Label, Skill, Spec};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

pub struct HttpRequest;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// The address. With a connection, a path that is added to its base address.
    #[schemars(extend("x-template" = "url"))]
    url: String,
    /// GET if left out.
    method: Option<Method>,
    /// Request headers. Keep passwords and tokens in a connection instead.
    #[serde(default)]
    headers: Map<String, Value>,
    /// Added to the address. A list repeats its key, and null leaves it out.
    #[serde(default)]
    query: Map<String, Value>,
    /// Text is sent as it is; anything else as JSON, or as a form if the Content-Type header says so.
    body: Option<Value>,
    /// The name of an http connection, which gives the base address and the login.
    connection: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
enum Method {
    Get,
    Post,
    Put,
    Patch,
    Delete,
    Head,
    Options,
}

impl Skill for HttpRequest {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "http.request",
        title: Label { en: "HTTP request", zh: "HTTP 请求" },
        description: Label { en: "Calls a web address or an API.", zh: "访问网址或调用接口。" },
        effect: Effect::Write,
    };

    fn effect(&self, args: &Args) -> Effect {
        match args.method {
            None | Some(Method::Get | Method::Head | Method::Options) => Effect::Read,
            Some(_) => Effect::Write,
        }
    }

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        exchange::run(request::build(args, call).await?, call).await.map(Answer::Done)
    }
}

//! `http.request`.

mod config;
mod exchange;
mod request;
mod response;

pub use config::HttpConfig;
use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::form::{Widget, label};

pub struct HttpRequest;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// The address. With a connection, a path that is added to its base address.
    #[schemars(extend("x-template" = "url"))]
    #[schemars(transform = label("Address", "网址").help("完整网址；选择了连接时，只填基础地址之后的路径。")
        .example("https://example.com/api/orders"))]
    url: String,
    /// GET, the default, reads. POST sends something.
    #[schemars(transform = label("Method", "请求方式").help("默认为 GET，用于读取；提交数据用 POST。").example("GET"))]
    method: Option<Method>,
    /// Keep passwords and tokens in a connection instead.
    #[serde(default)]
    #[schemars(transform = label("Headers", "请求头").help("密码和令牌请保存在连接中，不要写在这里。")
        .widget(Widget::Pairs).advanced())]
    headers: Map<String, Value>,
    /// Added to the address. A list repeats its name, and null leaves it out.
    #[serde(default)]
    #[schemars(transform = label("Query parameters", "查询参数")
        .help("附加在网址之后。列表会重复参数名，null 则不发送。").widget(Widget::Pairs).advanced())]
    query: Map<String, Value>,
    /// Text is sent as it is; anything else as JSON, or as a form if the Content-Type header says so.
    #[schemars(transform = label("Body", "请求内容")
        .help("文本按原样发送；其他数据以 JSON 发送，或按 Content-Type 请求头以表单发送。").widget(Widget::Json))]
    body: Option<Value>,
    /// Gives the base address and the login. A public address needs none.
    #[schemars(transform = label("Connection", "连接").help("提供基础地址和登录凭据。访问公开网址时可不选。").connection("http"))]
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
        group: Group::Network,
        title: Label { en: "HTTP request", zh: "HTTP 请求" },
        description: Label { en: "Calls a web address or an API.", zh: "访问网址或调用接口。" },
        effect: Effect::Write,
        outputs: &[["status", "Status code", "状态码"], ["headers", "Headers", "响应头"], ["body", "Body", "响应内容"]],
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

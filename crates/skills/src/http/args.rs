//! The arguments of `http.request`.

use lingshu_net::Method as Verb;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::form::{Hints, Widget, label};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("dependentSchemas" = {"paging": paging_needs()}))]
pub struct Args {
    /// The address. With a connection, a path that is added to its base address.
    #[schemars(extend("x-template" = "url"))]
    #[schemars(transform = label("Address", "网址").help("完整网址；选择了连接时，只填基础地址之后的路径。")
        .example("https://example.com/api/orders"))]
    pub url: String,
    /// GET, the default, reads. POST sends something.
    #[schemars(transform = label("Method", "请求方式").help("默认为 GET，用于读取；提交数据用 POST。").example("GET"))]
    pub method: Option<Method>,
    /// Keep passwords and tokens in a connection instead.
    #[serde(default)]
    #[schemars(transform = label("Headers", "请求头").help("密码和令牌请保存在连接中，不要写在这里。")
        .widget(Widget::Pairs).advanced())]
    pub headers: Map<String, Value>,
    /// Added to the address. A list repeats its name, and null leaves it out.
    #[serde(default)]
    #[schemars(transform = label("Query parameters", "查询参数")
        .help("附加在网址之后。列表会重复参数名，null 则不发送。").widget(Widget::Pairs).advanced())]
    pub query: Map<String, Value>,
    /// If none is chosen, text is sent as it is and anything else as JSON.
    #[schemars(transform = label("Send as", "内容格式").help("不选时，文本按原样发送，其他数据以 JSON 发送。")
        .choices(&[
        ["json", "JSON", "JSON"],
        ["form", "Form", "表单"],
        ["multipart", "Form with files", "带文件的表单"],
        ["file", "One file, as it is", "单个文件（原样发送）"],
    ]).when("method", "POST").when("method", "PUT").when("method", "PATCH"))]
    pub body_type: Option<BodyType>,
    /// What to send. For a form, its fields and their values.
    #[schemars(transform = label("Body", "请求内容")
        .help("要发送的内容。发送表单时，填写各字段及其值。").widget(Widget::Json))]
    pub body: Option<Value>,
    /// The form's files.
    #[serde(default)]
    #[schemars(transform = label("Files", "上传的文件").when("body_type", "multipart"))]
    pub files: Vec<Attachment>,
    /// The file that is the body.
    #[schemars(transform = label("File", "上传的文件").widget(Widget::File).when("body_type", "file"))]
    pub file: Option<String>,
    /// Gives the base address and the login. A public address needs none.
    #[schemars(transform = label("Connection", "连接").help("提供基础地址和登录凭据。访问公开网址时可不选。").connection("http"))]
    pub connection: Option<String>,
    /// Saves the answer as this file, instead of giving it to the next step.
    #[schemars(transform = label("Download to", "下载到文件").help("把响应内容保存为这个文件，而不是交给下一步。")
        .replaced().example("downloads/report.xlsx").advanced())]
    pub save_as: Option<String>,
    /// Fetches every page of a list, and gives them as one table.
    #[schemars(transform = label("Paging", "自动翻页").help("取回列表的每一页，合成一张表格。")
        .choices(&[
        ["page", "By page number", "按页码"],
        ["offset", "By offset", "按偏移量"],
        ["cursor", "By a cursor in the answer", "按响应中的游标"],
        ["next", "By a next address in the answer", "按响应中的下一页地址"],
        ["link", "By the Link header", "按 Link 响应头"],
    ]).advanced())]
    pub paging: Option<Paging>,
    /// Where the list is in the answer. It is found by itself if there is only one.
    #[schemars(transform = for_paging(label("List field", "列表字段"), ALL).help("列表在响应中的位置。响应里只有一个列表时可不填。")
        .example("data.items"))]
    pub list_field: Option<String>,
    /// Where the next page's cursor or address is in the answer.
    #[schemars(transform = for_paging(label("Next page field", "下一页字段"), &["cursor", "next"]).help("下一页的游标或地址在响应中的位置。")
        .example("data.next"))]
    pub next_field: Option<String>,
    /// The name under which the page number, offset or cursor is sent. If left out: page, offset or cursor.
    #[schemars(transform = for_paging(label("Paging parameter", "翻页参数名"), &["page", "offset", "cursor"])
        .help("发送页码、偏移量或游标时所用的参数名。不填则为 page、offset 或 cursor。"))]
    pub page_param: Option<String>,
    /// Usually 1, but some services count from 0.
    #[schemars(transform = for_paging(label("Number of the first page", "第一页的页码"), &["page"]).help("通常是 1，有些服务从 0 开始。"))]
    pub first_page: Option<u32>,
    /// Where that parameter goes; in the address if left out.
    #[schemars(transform = for_paging(label("Paging parameter goes in", "翻页参数的位置"), &["page", "offset", "cursor"])
        .choices(&[["query", "The address", "网址中"], ["body", "The body", "请求内容中"]]))]
    pub page_in: Option<PageIn>,
    /// A field with the number of rows in all, or one that is false on the last page.
    #[schemars(transform = for_paging(label("Total or “has more” field", "总数或“还有更多”字段"), ALL)
        .help("可不填。记录总行数的字段，或在最后一页为 false 的字段。").example("data.total"))]
    pub end_field: Option<String>,
    /// The step fails if there are more; 1,000 if left out.
    #[schemars(range(min = 1, max = 100_000))]
    #[schemars(transform = for_paging(label("Most pages", "最多页数"), ALL).help("页数超过它时，这一步会失败。默认为 1000。"))]
    pub max_pages: Option<u32>,
}

const ALL: &[&str] = &["page", "offset", "cursor", "next", "link"];

/// The first page's number has no default, since a wrong guess would leave out a page unnoticed.
fn paging_needs() -> Value {
    let needs = |ways: &[&str], key: &str| json!({"if": {"properties": {"paging": {"enum": ways}}}, "then": {"required": [key], "properties": {key: {"not": {"type": "null"}}}}});
    json!({"allOf": [needs(&["page"], "first_page"), needs(&["cursor", "next"], "next_field")]})
}

fn for_paging(hints: Hints, ways: &[&str]) -> Hints {
    ways.iter().fold(hints.advanced(), |hints, way| hints.when("paging", way))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub struct Attachment {
    /// The name of the form's field.
    #[schemars(transform = label("Field name", "字段名").example("file"))]
    pub field: String,
    /// The file to send.
    #[schemars(transform = label("File", "文件").widget(Widget::File))]
    pub path: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BodyType {
    Json,
    Form,
    Multipart,
    File,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Paging {
    Page,
    Offset,
    Cursor,
    Next,
    Link,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PageIn {
    Query,
    Body,
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    Get,
    Post,
    Put,
    Patch,
    Delete,
    Head,
    Options,
}

impl Method {
    pub fn verb(self) -> Verb {
        match self {
            Method::Get => Verb::GET,
            Method::Post => Verb::POST,
            Method::Put => Verb::PUT,
            Method::Patch => Verb::PATCH,
            Method::Delete => Verb::DELETE,
            Method::Head => Verb::HEAD,
            Method::Options => Verb::OPTIONS,
        }
    }
}

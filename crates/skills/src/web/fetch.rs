use lingshu_core::{Effect, Level};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Risk, Shelf, Skill, Spec, off_thread};
use lingshu_net::header::{ACCEPT, HeaderValue};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use url::Url;

use super::{markdown, outline};
use crate::form::label;
use crate::http::{Client, Draft, response};

const SIZE_LIMIT: usize = 8 << 20;

pub struct Fetch;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// The page's address. With a connection, a path that is added to its base address.
    #[schemars(extend("x-template" = "url"))]
    #[schemars(transform = label("Address", "网址").example("https://example.com/news"))]
    url: String,
    /// For a site that needs a login or has a private certificate.
    #[schemars(transform = label("Connection", "连接").help("网站需要登录或使用私有证书时才选。").connection("http").advanced())]
    connection: Option<String>,
}

impl Skill for Fetch {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "web.fetch",
        group: Group::Network,
        title: Label { en: "Read a web page", zh: "读取网页" },
        description: Label {
            en: "Gives a page's title and its text as Markdown.",
            zh: "取得网页的标题和正文（Markdown）。",
        },
        effect: Effect::Read,
        outputs: &[["title", "Title", "标题"], ["text", "Text", "正文"], ["url", "Final address", "最终网址"]],
    };

    fn risk(&self, args: &Args) -> Option<Risk> {
        args.connection.is_none().then(|| Risk::Address(args.url.clone()))
    }

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let client = Client::new(call, args.connection.as_deref()).await?;
        let mut draft = Draft::get(client.address(&args.url)?);
        draft.request.headers_mut().insert(ACCEPT, HeaderValue::from_static("text/html, text/*;q=0.9, */*;q=0.5"));
        let mut answer = client.succeed(draft).await?;
        let (kind, url, shelf) = (response::content_type(answer.headers()), answer.url().clone(), call.shelf());
        if response::is_media(&kind) || kind.contains("officedocument") {
            return Err(not_text());
        }
        let bytes = response::bytes(&mut answer, SIZE_LIMIT).await?;
        let (output, damaged) = off_thread(move || {
            let (text, damaged) = decode_page(&bytes, &kind);
            if text.contains('\0') {
                return Err(not_text());
            }
            let (title, text) = if kind.contains("html") || kind.is_empty() && text.trim_start().starts_with('<') {
                let page = outline::of(&text, &url, &shelf)?;
                (page.title, markdown::of(&page.html)?)
            } else {
                (String::new(), text)
            };
            if text.trim().is_empty() {
                return Err(Failure::permanent("the page has no text. It may be drawn by scripts, which are not run"));
            }
            Ok((json!({"title": title, "text": text, "url": url.as_str()}), damaged))
        })
        .await?;
        if damaged {
            call.log(Level::Warn, "Some bytes of the response do not fit its charset, and were replaced with �.");
        }
        Ok(Answer::Done(output))
    }
}

fn not_text() -> Failure {
    Failure::permanent(
        "this address gives a file, not a page. Download it with an HTTP request's `save_as`, and read that file",
    )
}

/// `kind` is its content type, if a server told one.
pub fn decode_page(bytes: &[u8], kind: &str) -> (String, bool) {
    response::decode(bytes, &format!("{kind};{}", own_charset(bytes)))
}

/// Of a page that is a file: its title and its Markdown, without the escapes that would split `AB_12`. It blocks.
pub fn words_of(html: &str) -> Result<String, Failure> {
    let nowhere = Url::parse("about:blank").map_err(Failure::permanent)?;
    let page = outline::of(html, &nowhere, &Shelf::default())?;
    let text = markdown::unescaped(&markdown::of(&page.html)?);
    let is_titled = text.trim().is_empty() || text.lines().next().is_some_and(|line| line.contains(&page.title));
    Ok(if is_titled { text } else { format!("{}\n\n{text}", page.title) })
}

/// What a `<meta>` near the top declares, as a header would say it. Pages that were converted to UTF-8 often keep an old one.
fn own_charset(bytes: &[u8]) -> String {
    let top = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_ascii_lowercase().replace(['"', '\''], "");
    let declared = top.split("<meta").skip(1).find_map(|meta| meta.split('>').next()?.split_once("charset="));
    let name =
        declared.filter(|_| str::from_utf8(bytes).is_err()).and_then(|(_, rest)| rest.split([' ', '/', ';']).next());
    name.map(|name| format!("charset={name}")).unwrap_or_default()
}

use std::collections::HashSet;

use lingshu_core::{Effect, Level};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use lingshu_table::{Column, OUTPUTS, Sink};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{SearxngConfig, searxng};
use crate::connection::Config;
use crate::form::label;
use crate::http::pairs;

const USUAL_COUNT: usize = 10;
const MOST_PAGES: u32 = 10;
/// Each with the key that SearXNG gives it.
const COLUMNS: [[&str; 2]; 5] =
    [["title", "title"], ["url", "url"], ["snippet", "content"], ["published", "publishedDate"], ["engine", "engine"]];

pub struct Search;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// The SearXNG server to ask.
    #[schemars(transform = label("Search service", "搜索服务").connection("searxng"))]
    connection: String,
    /// What to search for.
    #[schemars(length(min = 1, max = 1000), transform = label("Search for", "搜索内容"))]
    query: String,
    /// At most this many; 10 if left out.
    #[schemars(range(min = 1, max = 100), transform = label("Number of results", "结果条数").help("最多取这么多条，默认 10 条。"))]
    count: Option<usize>,
    /// Only pages of this last period.
    #[schemars(transform = label("Period", "时间范围").choices(&[
        ["day", "The last day", "最近一天"],
        ["week", "The last week", "最近一周"],
        ["month", "The last month", "最近一个月"],
        ["year", "The last year", "最近一年"],
    ]))]
    time_range: Option<TimeRange>,
    /// One of the server's categories, such as news or science.
    #[schemars(transform = label("Category", "类别").help("该服务的类别之一，如 news 或 science。").example("news").advanced())]
    category: Option<String>,
    /// A code such as zh-CN or en.
    #[schemars(transform = label("Language", "语言").help("语言代码，如 zh-CN 或 en。").example("zh-CN").advanced())]
    language: Option<String>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum TimeRange {
    Day,
    Week,
    Month,
    Year,
}

impl Skill for Search {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "web.search",
        group: Group::Network,
        title: Label { en: "Search the web", zh: "搜索网页" },
        description: Label {
            en: "Gives titles, addresses and snippets as a table.",
            zh: "以表格给出标题、网址和摘要。",
        },
        effect: Effect::Read,
        outputs: OUTPUTS,
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let client = searxng::client(call.connection(&args.connection, SearxngConfig::KIND).await?, call)?;
        let (wanted, mut results, mut seen) = (args.count.unwrap_or(USUAL_COUNT), Vec::new(), HashSet::new());
        let mut query = json!({
            "q": as_words(&args.query), "time_range": args.time_range, "categories": args.category, "language": args.language,
        });
        for page in 1..=MOST_PAGES {
            query["pageno"] = page.into();
            let found = searxng::ask(&client, Vec::from_iter(query.as_object().into_iter().flat_map(pairs))).await?;
            if page == 1 {
                found.fail_if_unanswered()?;
            }
            if let Some(trouble) = found.trouble() {
                call.log(Level::Warn, format!("Some search engines did not answer: {trouble}"));
            }
            let before = results.len();
            results.extend(found.results.into_iter().filter(|result| seen.insert(result["url"].to_string())));
            if results.len() >= wanted || results.len() == before {
                break;
            }
        }
        results.truncate(wanted);
        let results = call.redact_output(results.into()).await?;
        let mut table = Sink::new(&call.shelf(), COLUMNS.map(|[name, _]| Column::new(name, "text")));
        for result in results.as_array().into_iter().flatten() {
            table.push_async(COLUMNS.map(|[_, key]| Value::clone(&result[key]))).await?;
        }
        table.finish_async().await.map(Answer::Done)
    }
}

/// SearXNG takes a word such as `!!g` or `:fr` for an order, unless it is in quotes.
fn as_words(query: &str) -> String {
    let word = |word: &str| if word.starts_with(['!', ':', '<']) { format!("\"{word}\"") } else { word.to_owned() };
    Vec::from_iter(query.split_whitespace().map(word)).join(" ")
}

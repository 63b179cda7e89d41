use std::collections::HashMap;

use lingshu_gate::FailureKind::{NotApplied, Permanent};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

use crate::mock::{Mock, Reply, redirect, reply};
use crate::space::Space;

fn html(page: impl AsRef<[u8]>) -> Reply {
    reply(200, "content-type: text/html", page)
}

async fn fetched(answer: Reply) -> Value {
    Space::new().output("web.fetch", json!({"url": Mock::start([answer]).await.url})).await
}

#[tokio::test]
async fn a_page_becomes_its_title_and_its_text() {
    let page = r#"<!doctype html><title> 设备 &amp;
        公告</title><style>p { color: red }</style><script>if (a < b) write("</p>")</script>
        <nav><ul><li><a href="/">Home</a></nav><svg><title>icon</title><path/></svg><div hidden>Secret</div>
        <h1>Notice</h1><p>See <a href="../plan?a=1&amp;b=2">the <b>plan</b></a> or <a href="javascript:go()">this</a>.<p>1 &lt; 2
        <ul><li>One<li><a href="/x"><svg></svg></a><li>Two <img src="a.png" alt="pump"></ul>
        <table><tr><td>Unit<td>Name<td>Hours<tr><td rowspan=2>A<td>x|y<td>1<tr><td>z<td><p>2</table>"#;
    let mock = Mock::start([redirect(302, "/news/today/"), html(page)]).await;
    let (output, url) = (Space::new().output("web.fetch", json!({"url": mock.url})).await, &mock.url);
    let text = format!(
        "# Notice\n\nSee [the **plan**]({url}/news/plan?a=1\\&b=2) or this.\n\n1 < 2\n\n- One\n- Two ![pump]({url}/news/today/a.png)\n\n\
         | Unit | Name | Hours |\n| --- | --- | --- |\n| A | x\\|y | 1 |\n|  | z | 2 |"
    );
    assert_eq!(output, json!({"title": "设备 & 公告", "text": text, "url": format!("{url}/news/today/")}));
}

#[tokio::test]
async fn pages_in_gbk_and_plain_text_are_read_and_files_are_refused() {
    let gbk = |text| encoding_rs::GBK.encode(text).0.into_owned();
    let cases = [
        (reply(200, "content-type: text/html; charset=gb2312", gbk("<p>泵")), "泵"),
        (html(gbk(r#"<meta http-equiv="Content-Type" content="text/html; charset=GBK"><p>泵"#)), "泵"),
        (html(gbk("<p>一号机组今日运行正常")), "一号机组今日运行正常"),
        (html("<meta charset=gbk><p>泵"), "泵"),
        (html("<table><tr><td><h1>A</h1><td>b<tr><td>c<td>d</table>"), "# A\n\nb\n\nc\n\nd"),
        (reply(200, "content-type: text/plain", "a <b>"), "a <b>"),
    ];
    for (answer, text) in cases {
        assert_eq!(fetched(answer).await["text"], text);
    }
    let refused = [
        (reply(200, "content-type: application/pdf", "%PDF"), "`save_as`"),
        (reply(200, "content-type: application/octet-stream", "PK\0\0"), "`save_as`"),
        (html("<div id=app></div><script>draw()</script>"), "drawn by scripts"),
        (Reply::Endless, "limit of 8 MiB"),
        (html("<b>".repeat(500_001)), "limit of 500000 elements"),
    ];
    for (answer, saying) in refused {
        Space::new().fails("web.fetch", json!({"url": Mock::start([answer]).await.url}), Permanent, saying).await;
    }
}

#[tokio::test]
async fn deep_nesting_loses_no_text() {
    for tags in ["<div>", "<blockquote><ul><li>", "<table><tr><td>", "<b><i><a href=x>", "<li><dd>"] {
        let output = fetched(html(format!("{}bottom{}", tags.repeat(20_000), "</x>".repeat(20_000)))).await;
        assert!(output["text"].as_str().unwrap().contains("bottom"), "{tags}");
    }
}

/// SearXNG's search API as it is documented, with two pages of results for any words.
async fn searxng(formats: &'static [&'static str]) -> Space {
    let answer = move |target: &str| {
        let url = url::Url::parse(&format!("http://searxng{target}")).unwrap();
        let asked: HashMap<_, _> = url.query_pairs().collect();
        let get = |key, usual| asked.get(key).map_or(usual, |value| &**value);
        let (words, page) = (get("q", ""), get("pageno", "1").parse().unwrap_or(0));
        let result = |n| json!({"url": format!("https://example.com/{n}"), "title": words, "content": get("language", ""), "engine": "one"});
        // The pages overlap, as real ones do.
        let results =
            Vec::from_iter((1..=3).map(|n| result(n + 2 * page - 2)).filter(|_| page < 3 && !words.starts_with("no")));
        let silent = Vec::from_iter(words.ends_with("down").then_some(["two", "timeout"]));
        match get("format", "html") {
            _ if url.path() != "/searx/search" => reply(404, "", ""),
            format if !formats.contains(&format) => reply(403, "", "Forbidden"),
            _ if words.split(' ').any(|word| word.starts_with("!!")) => redirect(302, "/elsewhere"),
            "json"
                if words.is_empty()
                    || page < 1
                    || !["day", "week", "month", "year"].contains(&get("time_range", "day")) =>
            {
                reply(400, "", r#"{"error": "Invalid value"}"#)
            }
            "json" => {
                reply(200, "", json!({"query": words, "results": results, "unresponsive_engines": silent}).to_string())
            }
            _ => html("<p>Results"),
        }
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let config = json!({"base_url": format!("http://{}/searx/", listener.local_addr().unwrap())});
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(async move {
                let mut lines = BufReader::new(stream).lines();
                while let Ok(Some(line)) = lines.next_line().await {
                    if let Some(Reply::Whole(bytes)) =
                        line.strip_prefix("GET ").and_then(|rest| rest.split(' ').next()).map(answer)
                    {
                        lines.get_mut().write_all(&bytes).await.unwrap();
                    }
                }
            });
        }
    });
    Space::new().connect("search", "searxng", config, None)
}

#[tokio::test]
async fn a_search_gives_rows_from_as_many_pages_as_it_takes() {
    let space = searxng(&["html", "json"]).await;
    let args =
        json!({"connection": "search", "query": "泵 &a=1 !!g", "count": 4, "language": "zh-CN", "time_range": "week"});
    let output = space.output("web.search", args).await;
    let last = json!({"title": "泵 &a=1 \"!!g\"", "url": "https://example.com/4", "snippet": "zh-CN", "published": null, "engine": "one"});
    assert_eq!((&output["count"], &output["rows"][3]), (&json!(4), &last));
    for (query, count) in [("pump", 5), ("nothing", 0), ("one is down", 5)] {
        assert_eq!(space.output("web.search", json!({"connection": "search", "query": query})).await["count"], count);
    }
    assert!(space.log().contains("did not answer: two: timeout"));
}

#[tokio::test]
async fn a_search_that_could_not_be_made_is_no_empty_success() {
    let args = json!({"connection": "search", "query": "none, all down"});
    searxng(&["html", "json"]).await.fails("web.search", args.clone(), NotApplied, "two: timeout").await;
    searxng(&["html"]).await.fails("web.search", args, Permanent, "`search.formats` in its settings.yml").await;
}

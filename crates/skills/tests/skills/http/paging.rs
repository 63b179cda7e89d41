use std::sync::Arc;
use std::time::Duration;

use lingshu_gate::FailureKind::{NotApplied, Permanent};
use serde_json::{Value, json};

use super::HTTP;
use crate::mock::{Mock, Reply, reply};
use crate::space::Space;

fn page(body: Value) -> Reply {
    reply(200, "", body.to_string())
}

async fn serve(replies: impl IntoIterator<Item = Reply>, mut args: Value) -> (Arc<Mock>, Value) {
    let mock = Mock::start(replies).await;
    args["url"] = format!("{}/list?size=2", mock.url).into();
    (mock, args)
}

fn paths(mock: &Mock) -> String {
    Vec::from_iter(mock.requests().iter().map(|sent| sent.split(' ').nth(1).unwrap().replace("/list?size=2", "~")))
        .join(" ")
}

#[tokio::test]
async fn every_way_of_paging_gives_one_table() {
    let (first, second) = (json!([{"id": 1}, {"id": 2}]), json!([{"id": 3, "tags": ["a"]}]));
    let plain = || vec![page(first.clone()), page(second.clone())];
    let with = |key: &str, said: [Value; 2]| {
        Vec::from_iter(
            [&first, &second]
                .into_iter()
                .zip(said)
                .map(|(items, said)| page(json!({"data": {"items": items, key: said}}))),
        )
    };
    let link = "link: </z>; rel=\"last\", </b?ids=1,2>; title=\"x\"; rel=\"next\"";
    let cases = [
        (json!({"paging": "link"}), vec![reply(200, link, first.to_string()), page(second.clone())], "~ /b?ids=1,2"),
        (
            json!({"paging": "next", "next_field": "data.@odata.next"}),
            with("@odata.next", [json!("/b"), json!(null)]),
            "~ /b",
        ),
        (
            json!({"paging": "cursor", "next_field": "data.after"}),
            with("after", [json!("a&b"), json!("")]),
            "~ ~&cursor=a%26b",
        ),
        (
            json!({"paging": "offset", "page_param": "skip", "max_pages": 2}),
            plain().into_iter().chain([page(json!([]))]).collect(),
            "~&skip=0 ~&skip=2 ~&skip=3",
        ),
        (
            json!({"paging": "page", "first_page": 1, "query": {"page": 7}}),
            plain().into_iter().chain([reply(404, "", "")]).collect(),
            "~&page=1 ~&page=2 ~&page=3",
        ),
        (
            json!({"paging": "page", "first_page": 0, "end_field": "data.total"}),
            with("total", [json!(3), json!("3")]),
            "~&page=0 ~&page=1",
        ),
        (
            json!({"paging": "offset", "end_field": "data.more"}),
            with("more", [json!(true), json!(false)]),
            "~&offset=0 ~&offset=2",
        ),
    ];
    let rows = json!([{"id": 1, "tags": null}, {"id": 2, "tags": null}, {"id": 3, "tags": ["a"]}]);
    let expected =
        json!({"columns": ["id", "tags"], "types": ["number", "other"], "rows": rows, "count": 3, "pages": 2});
    for (args, replies, asked) in cases {
        let (mock, args) = serve(replies, args).await;
        assert_eq!((Space::new().output(HTTP, args).await, paths(&mock)), (expected.clone(), asked.to_owned()));
    }
}

#[tokio::test]
async fn a_page_number_can_go_in_the_body_and_each_page_has_its_own_key() {
    let args = json!({"method": "POST", "body": {"unit": "A"}, "paging": "page", "first_page": 1, "page_in": "body"});
    let (mock, args) = serve([page(json!({"rows": ["x"]})), page(json!({"rows": null}))], args).await;
    assert_eq!(Space::new().output(HTTP, args).await["rows"], json!([{"value": "x"}]));
    assert_eq!([mock.body(0), mock.body(1)], [json!({"unit": "A", "page": 1}), json!({"unit": "A", "page": 2})]);
    assert!(mock.requests()[1].contains("idempotency-key: 0000000000000001-2-2\r\n"));
}

#[tokio::test]
async fn a_list_is_never_cut_short_in_silence() {
    let cursor = |n: u32, next: &str| page(json!({"items": [n], "next": next}));
    let by_cursor = json!({"paging": "cursor", "next_field": "next"});
    let cases = [
        (by_cursor.clone(), vec![cursor(1, "a"), cursor(2, "b"), cursor(3, "a")], "page 4 repeats"),
        (json!({"paging": "offset"}), vec![cursor(1, ""), cursor(1, "")], "page 2 repeats"),
        (json!({"paging": "offset", "max_pages": 1}), vec![cursor(1, ""), cursor(2, "")], "limit of 1 pages"),
        (json!({"paging": "cursor", "next_field": "next", "max_pages": 1}), vec![cursor(1, "a")], "limit of 1 pages"),
        (json!({"paging": "cursor", "next_field": "nxt"}), vec![cursor(1, "a")], "the answer has `next`"),
        (by_cursor.clone(), vec![cursor(1, "a"), page(json!({"error": "expired"}))], "page 2 has no list at `items`"),
        (by_cursor.clone(), vec![cursor(1, "a"), reply(404, "", "")], "404"),
        (by_cursor, vec![page(json!({"a": [], "b": {"c": []}}))], "one of: a, b.c"),
        (json!({"paging": "offset", "end_field": "totl"}), vec![cursor(1, "")], "at `totl`"),
        (
            json!({"paging": "offset", "end_field": "all"}),
            vec![page(json!({"all": 9, "items": []}))],
            "stopped after 0 rows",
        ),
        (json!({"paging": "page"}), vec![], "`first_page` is missing"),
        (json!({"paging": "next"}), vec![], "`next_field` is missing"),
    ];
    for (args, replies, saying) in cases {
        Space::new().fails(HTTP, serve(replies, args).await.1, Permanent, saying).await;
    }
}

#[tokio::test]
async fn a_busy_server_is_waited_for_between_pages() {
    let busy = |seconds: u32| reply(429, &format!("retry-after: {seconds}"), "");
    let (space, args) = (Space::new(), json!({"paging": "offset"}));
    let (mock, waited) = serve([page(json!([1])), busy(1), page(json!([2])), page(json!([]))], args.clone()).await;
    assert_eq!(space.output(HTTP, waited).await["count"], 2);
    assert_eq!(paths(&mock), "~&offset=0 ~&offset=1 ~&offset=1 ~&offset=2");
    assert!(space.log().contains("page 2 waits for 1 s"));

    let failure =
        space.fails(HTTP, serve([page(json!([1])), busy(900)], args.clone()).await.1, NotApplied, "429").await;
    assert_eq!(failure.retry_after, Some(Duration::from_secs(900)));
    space.fails(HTTP, serve((0..6).map(|_| busy(0)), args).await.1, NotApplied, "429").await;
}

#[tokio::test]
async fn the_secret_stays_at_home_and_out_of_a_table_on_disk() {
    let many = Vec::from_iter((0..30_000).map(|id| json!({"id": id, "note": "it was key-12345, and some more words"})));
    let other = Mock::start([page(json!({"items": many}))]).await;
    let home =
        Mock::start([page(json!({"items": [], "next": "/2"})), page(json!({"items": [], "next": other.url}))]).await;
    let space = Space::new().connect("erp", "http", json!({"base_url": home.url, "auth": "bearer"}), Some("key-12345"));
    let args =
        json!({"connection": "erp", "url": "/1", "headers": {"x-own": "mine"}, "paging": "next", "next_field": "next"});
    let output = space.output(HTTP, args).await;
    assert!(home.requests().iter().all(|sent| sent.contains("Bearer key-12345") && sent.contains("mine")));
    assert!(!other.requests()[0].contains("key-12345") && !other.requests()[0].contains("mine"));
    assert!(output["rows"].is_object());
    assert_eq!(space.rows(&output)[29_999], json!({"id": 29_999, "note": "it was [secret], and some more words"}));
}

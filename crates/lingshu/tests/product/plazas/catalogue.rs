use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{found, path_of, publish};
use crate::support::*;

async fn import(client: &Client, listing: &Value) -> Value {
    client.post(&format!("{}/import", path_of(listing)), json!({})).await
}

async fn rate(client: &Client, listing: &Value, stars: Value) -> String {
    let rated = client.ok("PUT", &format!("{}/rating", path_of(listing)), json!({"stars": stars})).await;
    lines(&[rated], "rating ratings my_rating").remove(0)
}

#[tokio::test]
async fn search_and_tags_work_in_both_languages() {
    let server = Server::new().await;
    publish(&server, "锅炉每日巡检报告", json!({"category": "巡检", "tags": ["锅炉", "MySQL", " mysql "]})).await;
    publish(&server, "Boiler reports", json!({"description": "Checks the XJ-200 daily.", "tags": ["mysql"]})).await;
    publish(&server, "100% of_it", json!({"contributor": "二车间"})).await;
    let cases: [(&str, &[&str]); 13] = [
        ("q=锅炉", &["锅炉每日巡检报告"]),
        ("q=锅炉的巡检", &["锅炉每日巡检报告"]),
        ("q=锅炉 采购", &[]),
        ("q=the reporting BOILERS", &["Boiler reports"]),
        ("q=boi", &["Boiler reports"]),
        ("q=ｘｊ 200 daily", &["Boiler reports"]),
        ("q=二车间", &["100% of_it"]),
        ("q=%25", &["100% of_it"]),
        ("q=%00'", &[]),
        ("tag=MYSQL", &["Boiler reports", "锅炉每日巡检报告"]),
        ("tag=mysql&category=巡检", &["锅炉每日巡检报告"]),
        ("tag=my", &[]),
        ("kind=agent", &[]),
    ];
    for (query, expected) in cases {
        assert_eq!(found(&server, query).await, expected, "{query}");
    }
    let labels = server.get("/templates/tags?mine=true").await;
    let counts = |facet: &str| lines(labels[facet].as_array().unwrap(), "name count").join(", ").to_lowercase();
    assert_eq!([counts("tags"), counts("categories")], ["mysql 2, 锅炉 1", "misc 2, 巡检 1"]);
    for (query, expected) in [("sort=best", "400 bad_query"), ("cursor=7", "422 bad_cursor")] {
        assert_eq!(server.refusal("GET", &format!("/templates?{query}"), Value::Null).await, expected);
    }
}

#[tokio::test]
async fn counts_ratings_and_picks_are_real_and_every_order_pages_whole() {
    let server = Server::new().await;
    let (one, two) = (server.new_member("one").await, server.new_member("two").await);
    assert_eq!(server.get("/templates/picks").await, json!({"popular": [], "well_rated": []}));
    let mut all = Vec::new();
    for name in ["a", "b", "c"] {
        server.skip(1);
        all.push(publish(&server, name, json!({})).await);
    }
    let [a, b, c] = &all[..] else { unreachable!() };
    // Ratings rewrite the row that imports count in.
    let imports = join_all((0..12).map(|_| import(&one, a)));
    tokio::join!(imports, join_all((0..12).map(|_| rate(&two, a, json!(3)))));
    import(&two, b).await;
    assert_eq!(one.refusal("POST", &format!("{}/import", path_of(c)), json!({"name": ""})).await[..3], *"422");

    assert_eq!(rate(&one, b, json!(1)).await, "1.0 1 1");
    assert_eq!(rate(&one, b, json!(5)).await, "5.0 1 5");
    assert_eq!(rate(&two, b, json!(4)).await, "4.5 2 4");
    rate(&one, c, json!(5)).await;
    assert_eq!(rate(&one, c, Value::Null).await, "null 0 null");
    let rating = format!("{}/rating", path_of(b));
    assert_eq!(server.refusal("PUT", &rating, json!({"stars": 5})).await, "403 forbidden");
    assert_eq!(one.refusal("PUT", &rating, json!({"stars": 6})).await, "422 out_of_range");

    let picks = two.get("/templates/picks?kind=task").await;
    let picked = |list: &str| lines(picks[list].as_array().unwrap(), "name uses ratings");
    assert_eq!(picked("popular"), ["a 12 1", "b 1 2"]);
    assert_eq!(picked("well_rated"), ["b 1 2"]);
    for (sort, expected) in [("new", ["c", "b", "a"]), ("used", ["a", "b", "c"]), ("rated", ["b", "a", "c"])] {
        let (mut paged, mut cursor) = (Vec::new(), json!(""));
        while let Some(from) = cursor.as_str() {
            let page = one.get(&format!("/templates?sort={sort}&limit=2&cursor={from}")).await;
            paged.extend(page["items"].as_array().unwrap().clone());
            cursor = page["next"].clone();
        }
        assert_eq!(lines(&paged[..3], "name"), expected);
        assert_eq!(paged, one.list(&format!("/templates?sort={sort}")).await);
    }
}

#[tokio::test]
async fn an_author_keeps_versions_and_withdraws_and_an_admin_has_the_last_word() {
    let server = Server::new().await;
    let (author, other) = (server.new_member("author").await, server.new_member("other").await);
    let first = publish(&author, "v", json!({"contributor": "一车间"})).await;
    let (path, next) = (path_of(&first), json!({"replaces": first["id"], "contributor": "一车间"}));
    let versions = async || lines(&other.list(&format!("{path}/versions")).await, "version note");
    publish(&author, "v", with(next.clone(), json!({"note": "faster"}))).await;
    publish(&author, "v", next.clone()).await;
    assert_eq!(versions().await, ["3 null", "2 faster", "1 null"]);
    assert_eq!(lines(&[other.get(&format!("{path}?version=2")).await], "version shown_version"), ["3 2"]);
    author.ok("DELETE", &format!("{path}/versions/2"), Value::Null).await;
    assert_eq!(other.refusal("GET", &format!("{path}?version=2"), Value::Null).await, "404 not_found");
    assert_eq!(author.refusal("DELETE", &format!("{path}/versions/3"), Value::Null).await, "409 latest_version");
    publish(&author, "v", with(next.clone(), json!({"keep_old": false}))).await;
    assert_eq!(versions().await, ["4 null"]);

    author.ok("PATCH", &path, json!({"name": "renamed", "tags": ["pump"]})).await;
    assert_eq!(found(&other, "tag=pump&q=renamed").await, ["renamed"]);
    let pasted = json!({"description": "Use sk-Zx81Qm27Lp93Ab45Cd67Ef to log in."});
    assert_eq!(author.refusal("PATCH", &path, pasted).await, "422 secret");
    assert_eq!(server.refusal("PATCH", &path, json!({"name": "mine"})).await, "403 forbidden");
    assert_eq!(other.refusal("DELETE", &path, Value::Null).await, "403 forbidden");
    let copy = import(&other, &first).await;

    author.ok("DELETE", &path, Value::Null).await;
    assert!(found(&author, "").await.is_empty());
    assert!(!other.get("/templates/tags").await.to_string().contains("pump"));
    assert_eq!(other.refusal("GET", &path, Value::Null).await, "404 not_found");
    assert_eq!(lines(&author.list("/templates?mine=true").await, "name withdrawn uses"), ["renamed true 1"]);
    assert_eq!(finish(&other, text(&copy["id"]), json!({})).await["status"], "succeeded");
    let restore = json!({"withdrawn": false});
    assert_eq!(server.refusal("PATCH", &path, restore.clone()).await, "403 forbidden");
    author.ok("PATCH", &path, restore.clone()).await;

    server.ok("DELETE", &path, Value::Null).await;
    assert_eq!(author.refusal("PATCH", &path, restore).await, "403 forbidden");
    let task = author.task(json!({"steps": [set("a", json!(1))]})).await;
    let again = with(next, json!({"category": "misc"}));
    assert_eq!(author.refusal("POST", &format!("/tasks/{task}/publish"), again).await, "403 forbidden");
    author.ok("DELETE", &format!("{path}?erase=true"), Value::Null).await;
    assert_eq!(author.refusal("GET", &path, Value::Null).await, "404 not_found");

    let history = author.list("/templates/history").await;
    let expected = "erased 4 一车间; withdrawn 4 admin; restored 4 一车间; withdrawn 4 一车间; imported 4 null; edited 4 一车间; \
                    updated 4 一车间; version_deleted 2 一车间; updated 3 一车间; updated 2 一车间; published 1 一车间";
    assert_eq!(lines(&history, "action version by").join("; "), expected);
    assert_eq!(lines(&other.list("/templates/history?mine=true").await, "action by"), ["imported other"]);
}

#[tokio::test]
async fn feedback_goes_to_the_author_alone() {
    let server = Server::new().await;
    let [author, one, two] =
        [server.new_member("author").await, server.new_member("one").await, server.new_member("two").await];
    let path = format!("{}/feedback", path_of(&publish(&author, "日报", json!({})).await));
    one.post(&path, json!({"text": "请加一列"})).await;
    two.post(&path, json!({"text": "Thanks"})).await;
    assert_eq!(one.refusal("POST", &path, json!({"text": " "})).await, "422 missing");
    assert_eq!(one.refusal("POST", &path, json!({"text": "长".repeat(2001)})).await, "422 out_of_range");
    assert_eq!(lines(&author.list(&path).await, "from text"), ["two Thanks", "one 请加一列"]);
    assert_eq!(lines(&one.list(&path).await, "text is_mine"), ["请加一列 true"]);
    assert!(server.list(&path).await.is_empty() && two.list("/notifications").await.is_empty());
    let told = lines(&author.list("/notifications").await, "subject message");
    assert_eq!(told, ["日报 Feedback from two: Thanks", "日报 Feedback from one: 请加一列"]);
}

#[tokio::test]
async fn a_teams_templates_are_invisible_outside_it_and_a_viewer_only_applies_them() {
    let server = Server::new().await;
    let [head, editor, viewer] =
        [server.new_member("head").await, server.new_member("editor").await, server.new_member("viewer").await];
    let team = text(&head.post("/teams", json!({"name": "ops"})).await["id"]).to_owned();
    for role in ["editor", "viewer"] {
        head.post(&format!("/teams/{team}/members"), json!({"username": role, "role": role})).await;
    }
    let shared = publish(&editor, "marker", json!({"team": team, "tags": ["marker"], "category": "marker"})).await;
    let path = path_of(&shared);
    let applied = import(&viewer, &shared).await;
    assert_eq!(lines(&viewer.list("/tasks").await, "id"), lines(&[applied], "id"));
    rate(&viewer, &shared, json!(5)).await;
    viewer.post(&format!("{path}/feedback"), json!({"text": "good"})).await;
    let told = async |client: &Client| lines(&client.list(&format!("/notifications?space={team}")).await, "message");
    assert_eq!(told(&editor).await, ["Feedback from viewer: good"]);
    assert!(told(&head).await.is_empty());

    for list in ["", "/picks", "/tags", "/history"] {
        let (open, own) = (format!("/templates{list}"), format!("/templates{list}?team={team}"));
        assert!(viewer.get(&own).await.to_string().contains("marker"), "{list}");
        assert_eq!(server.refusal("GET", &own, Value::Null).await, "404 not_found");
        for (reader, query) in [(&server.admin, "?q=marker"), (&server.admin, ""), (&editor, "?mine=true")] {
            assert!(!reader.get(&format!("{open}{query}")).await.to_string().contains("marker"), "{list}");
        }
    }
    for part in ["", "/versions", "/history", "/feedback", "/api"] {
        assert_eq!(server.refusal("GET", &format!("{path}{part}"), Value::Null).await, "404 not_found");
    }
    assert_eq!(server.refusal("DELETE", &path, Value::Null).await, "404 not_found");
    assert_eq!(
        lines(&head.list(&format!("{path}/history")).await, "action by"),
        ["imported viewer", "published editor"]
    );

    let task = viewer.task(json!({"steps": [set("a", json!(1))]})).await;
    let sharing = json!({"category": "misc", "team": team});
    assert_eq!(viewer.refusal("POST", &format!("/tasks/{task}/publish"), sharing).await, "403 forbidden");
    assert_eq!(viewer.refusal("DELETE", &path, Value::Null).await, "403 forbidden");
    head.ok("DELETE", &path, Value::Null).await;
    assert!(found(&viewer, &format!("team={team}")).await.is_empty());
    let log = lines(&viewer.list(&format!("/audit?space={team}")).await, "action username");
    assert!(["template.publish editor", "template.withdraw head"].iter().all(|line| log.contains(&(*line).to_owned())));
}

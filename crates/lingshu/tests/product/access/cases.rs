//! Reads `cases.txt`, which says of each route who may call it, and with what.

use std::collections::BTreeSet;

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Who {
    Look,
    Member,
    Run,
    Edit,
    Admin,
    Anyone,
    Server,
    Audit,
    Login,
    Open,
}

pub struct Case {
    pub who: Who,
    /// It names something of one person's own.
    pub is_personal: bool,
    /// Even its owner may be told that something is missing or wrong.
    pub may_fail: bool,
    pub method: String,
    /// As the OpenAPI document has it.
    pub route: String,
    pub query: String,
    pub body: String,
}

/// The words of each line of a file beside this one. The last is the rest of the line.
pub fn lines_of<const N: usize>(file: &str) -> Vec<[String; N]> {
    let all = std::fs::read_to_string(format!("tests/product/access/{file}")).unwrap();
    let words = |line: &str| {
        let mut words = line.splitn(N, ' ');
        std::array::from_fn(|_| words.next().unwrap_or_default().to_owned())
    };
    all.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(words).collect()
}

pub fn all() -> Vec<Case> {
    let case = |[who, method, address, body]: [String; 4]| {
        let (route, query) = address.split_once('?').unwrap_or((&address, ""));
        Case {
            who: serde_json::from_value(who.trim_end_matches(['!', '?']).into()).unwrap(),
            is_personal: who.contains('!'),
            may_fail: who.contains('?'),
            method,
            route: route.to_owned(),
            query: query.to_owned(),
            body,
        }
    };
    lines_of("cases.txt").into_iter().map(case).collect()
}

#[tokio::test]
async fn every_route_has_a_case_and_every_case_a_route() {
    let (document, cases) = (crate::support::Server::new().await.get("/openapi.json").await, all());
    let mut routes = BTreeSet::from(["POST /mcp", "POST /v1/chat/completions", "GET /v1/models"].map(str::to_owned));
    for (path, operations) in document["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let method = method.to_uppercase();
            let is_open =
                operation["security"].as_array().is_some_and(|needs| needs.iter().all(|it| it.get("token").is_none()));
            for case in cases.iter().filter(|case| case.method == method && case.route == *path) {
                assert_eq!(case.who == Who::Open, is_open, "{method} {path}");
            }
            routes.insert(format!("{method} {path}"));
        }
    }
    let covered = BTreeSet::from_iter(cases.iter().map(|case| format!("{} {}", case.method, case.route)));
    let odd = Vec::from_iter(routes.symmetric_difference(&covered));
    assert!(
        odd.is_empty(),
        "each route needs a line in tests/product/access/cases.txt, and each line a route: {odd:#?}"
    );
}

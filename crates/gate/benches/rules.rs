//! The time of one gate check against 1,000 rules, none of which lets it end early: `cargo bench --bench rules`.

use std::hint::black_box;
use std::time::Instant;

use lingshu_core::{Effect, Id};
use lingshu_gate::{Foreseen, Intent, Rulebook, Rules};
use serde_json::{Value, json};

const KINDS: usize = 6;
const CHECKS: usize = 5000;

fn rule(kind: usize, number: usize) -> Value {
    let enforce = match kind {
        0 => json!({"deny": {"skill": format!("api.service{number}.*")}}),
        1 => json!({"deny": {"host": format!("host{number}.example.com")}}),
        2 => json!({"ask": {"path": format!("folder{number}/*.xlsx")}}),
        3 => json!({"ask": {"connection": format!("database{number}")}}),
        4 => json!({"deny": {"argument": {"contains": format!("table{number}")}}}),
        _ => json!({"cap": {"retries": 3, "time": format!("{}s", 2000 - number)}}),
    };
    let (when, time) = (number.is_multiple_of(7).then(|| json!({"hours": "00:00-23:59"})), "2027-01-04T10:00:00Z");
    json!({
        "id": Id::generate(), "category": "execution", "text": format!("Rule {number}"), "when": when,
        "enforce": enforce, "source": "user", "created_at": time, "updated_at": time,
    })
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let (url, path) = ("https://erp.example.org/api/orders?day=2027-01-04", "downloads/2027/orders.xlsx");
    let arguments = &json!({"url": url, "method": "POST", "body": {"note": "设备 pump ".repeat(20)}, "save_as": path});
    let foreseen = Foreseen { urls: vec![url.parse().unwrap()], paths: vec![path.to_owned()], ..Foreseen::default() };
    for (only, name) in ["skills", "hosts", "paths", "connections", "arguments", "caps", "mixed"].iter().enumerate() {
        let all =
            Vec::from_iter((0..1000).map(|number| rule(if only < KINDS { only } else { number % KINDS }, number)));
        let mut rules = Rules::default();
        let book = Rulebook::new(serde_json::from_value(json!({"rules": all})).unwrap()).unwrap();
        rules.add(None, book.into(), Default::default());
        let mut times = Vec::new();
        for _ in 0..CHECKS {
            let began = Instant::now();
            let intent = Intent { skill: "http.request", stands_for: None, effect: Effect::Write, arguments };
            let (rulings, mut fence) = rules.judge(&intent);
            black_box((rulings, fence.foresee(&foreseen).await, rules.caps(|_| true), rules.warnings().count(), fence));
            times.push(began.elapsed());
        }
        times.sort();
        println!("{name:12} median {:9.1?}  p99 {:9.1?}", times[CHECKS / 2], times[CHECKS * 99 / 100]);
    }
}

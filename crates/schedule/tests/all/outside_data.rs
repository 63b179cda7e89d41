//! Checks against data sets that are kept outside the repository, in the folder `LINGSHU_TEST_DATA`.

use std::path::Path;

use jiff::Timestamp;
use lingshu_schedule::{Calendar, Kind, Schedule, zone};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    #[serde(alias = "expr")]
    text: String,
    tz: Option<String>,
    after: Option<Timestamp>,
    /// Empty if the text must be refused.
    #[serde(default)]
    next: Vec<Timestamp>,
}

#[derive(Default)]
struct Score {
    right: usize,
    refused: Vec<String>,
    wrong: Vec<String>,
}

fn score(file: &str) -> Score {
    let folder = std::env::var("LINGSHU_TEST_DATA").expect("LINGSHU_TEST_DATA names the folder of test data");
    let calendar = Calendar::china();
    let mut score = Score::default();
    for line in std::fs::read_to_string(Path::new(&folder).join(file)).unwrap().lines() {
        let Case { text, tz, after, next } = serde_json::from_str(line).unwrap();
        let after = after.unwrap_or_else(|| "2026-03-10T00:00:00+08:00".parse().unwrap());
        match Schedule::parse(&text, &zone(tz.as_deref().unwrap_or("Asia/Shanghai")).unwrap(), after) {
            Err(_) if next.is_empty() => score.right += 1,
            Err(error) => score.refused.push(format!("{text}: {error}")),
            Ok(schedule) => {
                let found: Vec<_> = schedule.upcoming(after, &calendar).take(next.len().max(2)).collect();
                if found == next && (schedule.kind() == Kind::Once) == (next.len() == 1) {
                    score.right += 1;
                } else {
                    score.wrong.push(format!("{text}: {found:?}, not {next:?}"));
                }
            }
        }
    }
    println!("{file}: {} right, refused {:#?}, wrong {:#?}", score.right, score.refused, score.wrong);
    assert!(score.right > 0, "{file} is empty");
    score
}

#[test]
#[ignore = "needs LINGSHU_TEST_DATA"]
fn every_cron_case_is_right() {
    let score = score("cron.jsonl");
    assert!(score.wrong.is_empty() && score.refused.is_empty());
}

#[test]
#[ignore = "needs LINGSHU_TEST_DATA"]
fn at_least_97_percent_of_phrases_are_right_and_none_is_misread() {
    let score = score("phrases.jsonl");
    assert!(score.wrong.is_empty());
    assert!(score.right * 100 >= (score.right + score.refused.len()) * 97);
}

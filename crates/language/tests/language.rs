use std::collections::BTreeMap;

use jiff::tz::{TimeZone, offset};
use lingshu_language::to_chinese;

#[test]
fn sentences_read_as_in_the_web_app() {
    let cases = include_str!("../../../web/src/language/server/cases.json");
    for (english, chinese) in serde_json::from_str::<BTreeMap<String, String>>(cases).unwrap() {
        assert_eq!(to_chinese(&english, &TimeZone::fixed(offset(8))), chinese);
    }
}

#[test]
fn the_work_on_one_sentence_is_bounded_however_it_nests() {
    let said = to_chinese(&"when: ".repeat(5000), &TimeZone::UTC);
    assert!(said.starts_with("执行条件：执行条件：") && said.ends_with("when: "));
}

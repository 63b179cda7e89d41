use lingshu_core::Effect;
use lingshu_gate::{Intent, Rulebook, Rules};
use serde_json::{Value, json};

fn denying(target: &Value) -> Rules {
    let time = "2027-01-04T10:00:00Z";
    let rule = json!({
        "id": lingshu_core::Id::generate(), "category": "execution", "text": "no", "enforce": {"deny": target},
        "source": "user", "created_at": time, "updated_at": time,
    });
    let mut rules = Rules::default();
    let book = Rulebook::new(serde_json::from_value(json!({"rules": [rule]})).unwrap()).unwrap();
    rules.add(None, book.into(), Default::default());
    rules
}

fn intent<'a>(skill: &'a str, arguments: &'a Value) -> Intent<'a> {
    Intent { skill, stands_for: None, effect: Effect::Read, arguments }
}

#[test]
fn a_path_stands_for_all_below_it() {
    let cases = [
        (json!({"path": "secret"}), "Secret/a/b.txt", true),
        (json!({"path": "secret"}), "a/secret/b.txt", true),
        (json!({"path": "secret"}), "secrets/b.txt", false),
        (json!({"path": "/secret"}), "a/secret/b.txt", false),
        (json!({"path": "./财务/*"}), "财务", true),
        (json!({"path": "财务\\工资"}), "a/../财务//工资/1.xlsx", true),
        (json!({"path": "**/.env"}), "a/b/.env", true),
        (json!({"path": "财务 ／ 工资"}), "财务/工资/1.xlsx", true),
        (json!({"path": "“财务”、“人事”"}), "人事/1.xlsx", true),
        (json!({"path": "＊．key"}), "a/b.key", true),
        (json!({"path": "2026／01，终版.xlsx"}), "a/2026／01，终版.xlsx", true),
        (json!({"path": "a/**/b.key"}), "a/b.key", true),
        (json!({"path": "a/**/b.key"}), "a/ab.key", false),
        (json!({"path": "*", "except": "a，b"}), "a/1.txt", true),
        (json!({"path": "*.key"}), "a/b.key", true),
        (json!({"path": "*.key"}), "a/b.keys", false),
        (json!({"path": "*", "except": "reports"}), "reports/a.txt", false),
        (json!({"path": "*", "except": "reports"}), "secret/reports/a.txt", true),
    ];
    for (target, path, is_denied) in cases {
        let (_, fence) = denying(&target).judge(&intent("file.read", &Value::Null));
        assert_eq!(fence.check_path(path, None).is_err(), is_denied, "{target} for {path}");
    }
}

#[test]
fn arguments_are_searched_for_whole_words_and_large_numbers() {
    let (sql, amount) =
        (json!({"name": "sql", "contains": ["delete", "工资"]}), json!({"name": "amount", "above": 100}));
    let cases = [
        (&sql, json!({"sql": "with a as (select 1)DELETE\tfrom t"}), true),
        (&sql, json!({"sql": "select deleted_at, is_delete from t"}), false),
        (&sql, json!({"sql": "select * from t_工资表"}), true),
        (&sql, json!({"note": "delete"}), false),
        (&json!({"contains": "rm  -rf"}), json!({"command": ["rm", "-rf", "a"]}), true),
        (&amount, json!({"body": {"lines": [{"Amount": "1,000"}]}}), true),
        (&amount, json!({"body": "{\"amount\": 101}"}), true),
        (&amount, json!({"amount": 100, "count": 101}), false),
    ];
    for (test, arguments, is_denied) in cases {
        let (rulings, _) = denying(&json!({"argument": test})).judge(&intent("any", &arguments));
        assert_eq!(rulings.len(), usize::from(is_denied), "{test} for {arguments}");
    }
}

#[test]
fn a_skill_is_judged_as_the_one_that_it_stands_for_too() {
    let rules = denying(&json!({"except": ["file.*", "pack.run"]}));
    assert!(rules.judge(&intent("pack.run", &Value::Null)).0.is_empty());
    assert_eq!(rules.judge(&Intent { stands_for: Some("shell.run"), ..intent("pack.run", &Value::Null) }).0.len(), 1);
}

use std::time::Duration;

use lingshu_core::Effect;
use lingshu_gate::Answer;
use lingshu_gate::FailureKind::Permanent;
use serde_json::json;

use crate::space::Space;

#[tokio::test]
async fn flow_skills_answer_with_what_to_wait_for() {
    let approval = Answer::Approval { message: "Send?".into(), expires_in: Duration::from_secs(86_400) };
    let cases = [
        ("data.set", json!({"value": null}), Answer::Done(json!(null))),
        ("flow.sleep", json!({"duration": "2分钟"}), Answer::Sleep(Duration::from_secs(120))),
        ("flow.approve", json!({"message": "Send?"}), approval),
        ("task.run", json!({"task": "abc"}), Answer::Spawn { task: "abc".into(), input: json!({}) }),
    ];
    let space = Space::new();
    for (skill, args, expected) in cases {
        assert_eq!(space.registry.admit(skill, args.clone()).unwrap().effect, Effect::Read);
        assert_eq!(space.call(skill, args).await, Ok(expected));
    }
}

#[tokio::test]
async fn the_gate_explains_wrong_arguments() {
    let space = Space::new();
    space.fails("flow.sleep", json!({"duration": "soon"}), Permanent, "Write it like 30s").await;
    space.fails("data.set", json!({"valeu": 1}), Permanent, "Did you mean `value`?").await;
    space.fails("http.request", json!({"url": "x", "method": "post"}), Permanent, "Did you mean `POST`?").await;
    space.fails("data.sett", json!({}), Permanent, "there is no skill").await;
}

#[test]
fn code_takes_no_templates() {
    let registry = lingshu_skills::registry();
    for (skill, key, mode) in
        [("sql.query", "sql", "never"), ("task.run", "task", "never"), ("http.request", "url", "url")]
    {
        assert_eq!(registry.get(skill).unwrap().schema.json()["properties"][key]["x-template"], mode);
    }
}

mod checking;
mod templates;
mod walking;

use std::sync::{Arc, LazyLock};

use lingshu_core::{Id, Problem, Schema, Time};
use lingshu_task::{Facts, Plan, Skills, Triggers, Walk};
use serde_json::{Value, json};

static SCHEMAS: LazyLock<Vec<(&str, Schema)>> = LazyLock::new(|| {
    let skill = |name, key: &str, schema: Value| {
        let properties = json!({key: schema, "params": {"type": "object"}});
        (
            name,
            Schema::new(json!({"properties": properties, "required": [key], "additionalProperties": false})).unwrap(),
        )
    };
    vec![
        skill("data.set", "value", json!({})),
        skill("http.request", "url", json!({"type": "string", "x-template": "url"})),
        skill("sql.query", "sql", json!({"type": "string", "x-template": "never"})),
    ]
});

fn compile(document: &Value) -> (Plan, Vec<Problem>) {
    let skills: Skills = SCHEMAS.iter().map(|(name, schema)| (*name, schema)).collect();
    let (read, plan, mut problems) = Plan::compile(document, &skills);
    problems.extend(Triggers::read(&read, "Asia/Shanghai", &Triggers::default(), Time::now()).1);
    (plan, problems)
}

fn walk(document: &Value, input: Value) -> Walk {
    let (plan, problems) = compile(document);
    assert_eq!(problems, []);
    let time = "2027-03-01T00:30:00+08:00".parse::<jiff::Timestamp>().unwrap().into();
    let facts = Facts { run: Id(1), task: None, task_name: "t".into(), time, timezone: "Asia/Shanghai".into(), input };
    Walk::new(Arc::new(plan), facts, Box::new(|handle, _| Err(format!("{handle} was loaded"))))
}

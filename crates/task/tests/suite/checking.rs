use lingshu_task::yaml::{self, Lines};
use serde_json::{Value, json};

use crate::compile;

#[test]
fn a_wrong_document_gets_all_its_problems_with_lines_and_remedies() {
    let text = r#"name: 日报
overlap: skipp
triggers:
  - schedule: 0 0 30 2 *
  - schedule: 每天8点
    timezone: Mars/Olympus
steps:
  - id: a
    skill: http.requst
    needs: [c]
  - id: b
    skill: data.set
    retires: 2
    timeout: soon
    with:
      value: "{{ steps.nope.output }} {{ item }}"
  - id: c
    skill: sql.query
    with:
      sql: select {{ input.x }}
  - id: c
    skill: http.request
    when: steps.e.output.count >
  - id: e
    skill: data.set
    retries: many
    with: {value: "{{ steps.b.outptu }}"}
"#;
    let (_, problems) = compile(&yaml::parse(text).unwrap());
    let lines = Lines::of(text);
    let mut found: Vec<_> =
        problems.iter().map(|p| (lines.line(&p.field), p.field.0.as_str(), p.code.as_str())).collect();
    found.sort();
    assert_eq!(
        found,
        [
            (2, "overlap", "unknown_choice"),
            (4, "triggers[0].schedule", "bad_schedule"),
            (6, "triggers[1].timezone", "unknown_timezone"),
            (9, "steps[0].skill", "unknown_skill"),
            (10, "steps[0].needs", "cycle"),
            (13, "steps[1].retires", "unknown_key"),
            (14, "steps[1].timeout", "bad_period"),
            (16, "steps[1].with.value", "bad_reference"),
            (16, "steps[1].with.value", "bad_reference"),
            (20, "steps[2].with.sql", "template_not_allowed"),
            (21, "steps[3].id", "duplicate_id"),
            (21, "steps[3].with.url", "missing"),
            (23, "steps[3].when", "bad_template"),
            (26, "steps[4].retries", "wrong_type"),
            (27, "steps[4].with.value", "bad_reference"),
        ]
    );
    let all = problems.iter().map(|problem| problem.to_string()).collect::<String>();
    for expected in ["`http.request`?", "`retries`?", "`skip`?", "`output`?", "a → c → b → a"] {
        assert!(all.contains(expected), "{expected} in {all}");
    }
    assert!(problems.iter().all(|problem| !problem.remedy.is_empty()));
}

#[test]
fn malformed_parts_are_reported_once() {
    let step = json!({"id": "a", "skill": "data.set", "with": {"value": 1}});
    let cases = [
        (json!([1]), vec![""]),
        (json!({}), vec!["name", "steps"]),
        (json!({"name": "n", "steps": "a"}), vec!["steps"]),
        (json!({"name": 7, "steps": [3, step]}), vec!["name", "steps[0]"]),
        (json!({"name": "n", "steps": vec![step.clone(); 1001]}), vec!["steps"]),
        (json!({"name": "n", "steps": [step], "triggers": [{"webhook": true, "after": "x"}]}), vec!["triggers[0]"]),
        (
            json!({"name": "n", "steps": [step], "inputs": {"n": {"type": "integer", "default": "x"}}}),
            vec!["inputs.n.default"],
        ),
        (
            json!({"name": "n", "steps": [step], "inputs": {"n": {}}, "triggers": [{"schedule": "@daily"}]}),
            vec!["inputs.n"],
        ),
    ];
    for (document, fields) in cases {
        assert_eq!(compile(&document).1.iter().map(|problem| problem.field.0.as_str()).collect::<Vec<_>>(), fields);
    }
}

#[test]
fn a_step_can_read_only_steps_that_it_waits_for() {
    let document = json!({"name": "n", "steps": [
        {"id": "a", "skill": "data.set", "with": {"value": 1}},
        {"id": "b", "skill": "data.set", "needs": [], "with": {"value": "{{ steps.a.output }}"}},
    ]});
    assert!(compile(&document).1[0].remedy.contains("needs"));
}

#[test]
fn declared_inputs_are_checked_and_completed() {
    let (plan, _) = compile(&json!({"inputs": {
        "unit": {"choices": ["A", "B"]},
        "day": {"type": "date", "required": false},
        "limit": {"type": "integer", "default": 5},
    }}));
    let complete = |input: Value| plan.complete_input(input.as_object().unwrap().clone());
    assert_eq!(complete(json!({"unit": "A"})), Ok(json!({"unit": "A", "day": null, "limit": 5})));
    let mut codes: Vec<_> = complete(json!({"day": "2027-02-30", "limit": 1.5, "x": 1})).unwrap_err();
    codes.sort_by_key(|problem| problem.code.clone());
    let codes: Vec<_> = codes.iter().map(|problem| problem.code.as_str()).collect();
    assert_eq!(codes, ["bad_date", "missing", "unknown_key", "wrong_type"]);
}

#[test]
fn yaml_keeps_text_as_text_and_refuses_repeated_keys() {
    let read: Value = yaml::parse("\u{feff}a: no\r\nb: 010\r\nc: 12:30\r\nd: 1.5\r\n").unwrap();
    assert_eq!(read, json!({"a": "no", "b": "010", "c": "12:30", "d": 1.5}));
    assert!(yaml::parse::<Value>("a: 1\na: 2").unwrap_err().contains("line 2"));
}

#[test]
fn a_hopeless_document_gets_a_bounded_answer() {
    let step =
        |n| json!({"id": format!("s{n}"), "skill": "data.set", "needs": ["x", "y"], "with": {"value": "{{ z }}"}});
    assert_eq!(compile(&json!({"name": "n", "steps": Vec::from_iter((0..1000).map(step))})).1.len(), 200);
}

#[test]
fn the_usual_slips_in_yaml_get_their_line_and_a_remedy() {
    let cases = [
        ("a: 1\nvalue: {{ input.x }}\n", "line 2", "in quotes"),
        ("a: 1\nschedule: */5 * * * *\n", "line 2", "in quotes"),
        ("a: 1\nschedule: @daily\n", "line 2", "in quotes"),
        ("name：x\nsteps: []\n", "line 1", "full-width"),
        ("a:\n\tb: 1\n", "line 2", "tab"),
    ];
    for (text, line, remedy) in cases {
        let error = yaml::parse::<Value>(text).unwrap_err();
        assert!(error.starts_with(line) && error.contains(remedy), "{text}: {error}");
    }
}

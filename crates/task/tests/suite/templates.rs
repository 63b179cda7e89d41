use lingshu_task::Position;
use serde_json::{Value, json};

fn render(skill: &str, key: &str, template: &str, input: Value) -> Result<Value, String> {
    let document = json!({"name": "t", "steps": [{"id": "a", "skill": skill, "with": {key: template}}]});
    crate::walk(&document, input).arguments(Position(0), &mut Vec::new()).map(|with| with[key].clone())
}

#[test]
fn values_keep_their_type_alone_and_print_as_json_in_text() {
    let input =
        json!({"n": 110101199003071234_i64, "on": true, "no": null, "rows": [{"名": "甲"}], "t": "{{ 1 + 1 }}"});
    let cases = [
        ("{{ input.n }}", input["n"].clone()),
        ("{{ input.rows }}", input["rows"].clone()),
        ("{{ input.on }}/{{ input.no }}/{{ input.rows }}\n", json!("true//[{\"名\":\"甲\"}]\n")),
        ("{{ (input.rows + [{'a': 1.5, 'b': none, 'c': 2}]) | readable }}", json!("名: 甲\na: 1.5, c: 2")),
        ("{{ input.t }}", input["t"].clone()),
        ("<{{ input.t }}>", json!("<{{ 1 + 1 }}>")),
        ("{{ input.missing | default(3) }}", json!(3)),
        ("{{ range(100000) | sum }}", json!(4_999_950_000_i64)),
        ("{% for n in range(100000) if n > 99997 %}{{ n }} {% endfor %}", json!("99998 99999 ")),
        ("{{ slot.time }} {{ slot.yesterday }}", json!("2027-03-01T00:30:00+08:00 2027-02-28")),
        ("{{ slot.date | shift('-1 month') | strftime('%Y年%m月') }}", json!("2027年02月")),
        ("{{ slot.time | shift('-1h') }}", json!("2027-02-28T23:30:00+08:00")),
    ];
    for (template, expected) in cases {
        assert_eq!(render("data.set", "value", template, input.clone()), Ok(expected), "{template}");
    }
}

#[test]
fn values_are_compared_by_what_they_mean() {
    let holds = |test: &str, left: &Value, right: &Value| {
        render("data.set", "value", &format!("{{{{ input.a is {test}(input.b) }}}}"), json!({"a": left, "b": right}))
    };
    let cases = [
        (json!("9"), json!(80), "below at_most"),
        (json!("100"), json!("80"), "above at_least"),
        (json!("85.50"), json!(85.5), "at_least at_most same"),
        (json!("1,200"), json!(-3), "above at_least"),
        (json!("5%"), json!("10%"), "below at_most"),
        (json!("110101199003071235"), json!(110101199003071234_i64), "above at_least"),
        (json!("007"), json!("7"), "at_least at_most"),
        (json!("--"), json!(80), ""),
        (json!(null), json!(80), ""),
        (json!(" "), json!("2027-01-04"), ""),
        (json!("2027/1/2"), json!("2027-01-04"), "below at_most"),
        (json!("2027年1月4日 8:30"), json!("2027-01-04"), "at_least at_most same"),
        (json!("2027-01-04T00:30:00Z"), json!("2027/1/4 8:30"), "at_least at_most same"),
        (json!("8:30"), json!("12:00:00"), "below at_most"),
        (json!("B"), json!("A"), "above at_least"),
        (json!([1]), json!([1]), "at_least at_most same"),
    ];
    for (left, right, expected) in cases {
        let tests = ["above", "below", "at_least", "at_most", "same"].into_iter();
        let held = Vec::from_iter(tests.filter(|test| holds(test, &left, &right).unwrap() == true));
        assert_eq!(held.join(" "), expected, "{left} and {right}");
    }
    for (left, right) in [(json!("3万"), json!(80)), (json!("01/02/2027"), json!("02/01/2026"))] {
        assert!(holds("above", &left, &right).unwrap_err().contains("cannot be compared"), "{left}");
    }
    assert!(render("data.set", "value", "{{ input.nope is above(1) }}", json!({})).is_err());
}

#[test]
fn a_value_against_a_written_number_is_compared_as_a_number() {
    let input = json!({"text": "9\n", "none": null, "n": 5, "rows": [{"a b": "33.3333333333333333"}]});
    let cases = [
        ("input.text > 80", json!(false)),
        ("input.text<80 and not input.rows[-1]['a b'] >= 80.5", json!(true)),
        ("'hot' if (input.text > 80 or input.none < 0) else 'cold'", json!("cold")),
        ("input.n + 1 > 5 and input.n > 2 + 2 and 1 < input.n < 9", json!(true)),
        ("input.rows | length > 0", json!(true)),
        ("'(a > 1)'", json!("(a > 1)")),
    ];
    for (expression, expected) in cases {
        assert_eq!(
            render("data.set", "value", &format!("{{{{ {expression} }}}}"), input.clone()),
            Ok(expected),
            "{expression}"
        );
    }
}

#[test]
fn a_missing_value_or_a_runaway_is_an_error() {
    let wrap = format!("{{% set x = {}x{} %}}", "[".repeat(30), "]".repeat(30));
    let deep = format!("{{% set x = 0 %}}{}{{{{ x }}}}", wrap.repeat(1700));
    let cases = [
        ("{{ input.nope }}", "`input.nope` has no value"),
        ("a {{ input.nope }}", "input.nope"),
        ("{% for i in range(100000) %}{{ 'x' * 10000000 }}{% endfor %}", "limit"),
        ("{{ [[[0] * 1000] * 1000] * 1000 }}", "limit"),
        (&deep, "limit"),
    ];
    for (template, expected) in cases {
        let error = render("data.set", "value", template, json!({})).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn values_in_a_url_stay_text() {
    let input = json!({"base": "http://h:1/v1", "q": "甲&b=#", "up": "../admin"});
    let url = |template| render("http.request", "url", template, input.clone());
    assert_eq!(url("{{ input.base }}/s?q={{ input.q }}"), Ok(json!("http://h:1/v1/s?q=%E7%94%B2%26b%3D%23")));
    assert_eq!(url("http://h/s?q={{ input.q | urlencode }}"), Ok(json!("http://h/s?q=%E7%94%B2%26b%3D%23")));
    assert_eq!(url("http://h/{{ input.q | safe }}"), Ok(json!("http://h/甲&b=#")));
    assert!(url("http://h/users/{{ input.up }}").is_err());
}

#[test]
fn a_very_long_expression_does_not_overflow_the_stack() {
    let sum = format!("{{{{ input.n{} }}}}", "+1".repeat(3_000));
    assert_eq!(render("data.set", "value", &sum, json!({"n": 0})), Ok(json!(3_000)));
}

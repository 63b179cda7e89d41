use lingshu_task::{Driver, Position};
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
        (json!("b"), json!("B"), "at_least at_most"),
        (json!("5%"), json!(0.03), "above at_least"),
        (json!("9.25℃"), json!("9.5℃"), "below at_most"),
        (json!("2027-02"), json!("2026-12"), "above at_least"),
    ];
    for (left, right, expected) in cases {
        let tests = ["above", "below", "at_least", "at_most", "same"].into_iter();
        let held = Vec::from_iter(tests.filter(|test| holds(test, &left, &right).unwrap() == true));
        assert_eq!(held.join(" "), expected, "{left} and {right}");
    }
    assert_eq!(holds("same", &json!([1]), &json!([1])), Ok(json!(true)));
    for (left, right) in [
        (json!("3万"), json!(80)),
        (json!("5%"), json!(3)),
        (json!([]), json!(0)),
        (json!("01/02/2027"), json!("02/01/2026")),
    ] {
        assert!(holds("above", &left, &right).unwrap_err().contains("cannot be compared"), "{left}");
    }
    assert!(render("data.set", "value", "{{ input.nope is above(1) }}", json!({})).is_err());
}

#[test]
fn every_sign_of_order_goes_by_meaning() {
    let input = json!({"low": "9.50", "high": "80.00", "in": {"not": "9"}, "text": "9\n", "none": null, "n": 5, "rows": [{"a b": "33.3333333333333333"}]});
    let cases = [
        ("input.text > 80", json!(false)),
        ("input.text<80 and not input.rows[-1]['a b'] >= 80.5", json!(true)),
        ("'hot' if (input.text > 80 or input.none < 0) else 'cold'", json!("cold")),
        ("input.n + 1 > 5 and input.n > 2 + 2 and 1 < input.n < 9", json!(true)),
        ("input.rows | length > 0", json!(true)),
        ("input.low > input.high", json!(false)),
        ("input.low < input.high <= 80 < '100'", json!(true)),
        ("input.in.not | trim < input.high ~ ''", json!(true)),
        ("input.n is not none and input.n not in [1] and -input.n < input.low", json!(true)),
        (
            "[input.low < '10', {'a': (input.low > '10') == false}, dict(b='9'>'80')]",
            json!([true, {"a": true}, {"b": false}]),
        ),
        ("[input.low, input.high] | select('gt', '10') | list", json!(["80.00"])),
        ("['80.00', none, 10, '9.50'] | sort", json!(["9.50", 10, "80.00", null])),
        ("[{'a': '9'}, {}, {'a': '80'}] | sort(attribute='a', reverse=true)", json!([{"a": "80"}, {"a": "9"}, {}])),
        ("[['b', '80'], ['b', '9'], ['a', '90']] | sort | map('last') | list", json!(["90", "9", "80"])),
        ("[['--', '9.50', none, '80.00'] | max, [none, '80.00', '9.50', ''] | min]", json!(["80.00", "9.50"])),
        ("[[0.1, '0.2', none] | sum, ['9007199254740993', 2] | sum]", json!([0.3, "9007199254740995"])),
        ("[{'a': [1]}, {'a': [2]}] | sum(attribute='a', start=[])", json!([1, 2])),
        ("[input.rows[0]['a b'] | round(2), 1.26 | round(1)]", json!([33.33, 1.3])),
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
fn signs_go_by_meaning_in_every_part_of_a_text() {
    let cases = [
        ("{% if input.a > input.b %}高{% elif(input.a<input.b)-%} 低{% endif %}", "低"),
        ("<b>{% for n in ['9', '100'] if n >= input.b %}{{ n }}{% endfor %}</b>", "<b>100</b>"),
        ("{% set low = input.a < input.b %}{{ low }} {{ input.a > input.b }}", "true false"),
        ("{{ input.a < '10' }}/{{ input.a > '10' }}", "true/false"),
        ("{% raw %}{{ a > b }}{% endraw %}{# a > #} a > b", "{{ a > b }} a > b"),
    ];
    for (template, expected) in cases {
        assert_eq!(render("data.set", "value", template, json!({"a": "9.50", "b": "80.00"})), Ok(json!(expected)));
    }
    for template in [
        "{{ 1 > }}",
        "{{ > 1 }}",
        "{{ 1 < < 2 }}",
        "{{ 1 < 2 == 2 }}",
        "{{ 1 < 2 not in [2] }}",
        "{{ 1) < (2 }}",
        "{{ 1 + }}",
        "{{ 1 * / 2 }}",
        "{{ * 2 }}",
    ] {
        let document = json!({"name": "t", "steps": [{"id": "a", "skill": "data.set", "with": {"value": template}}]});
        let problems = format!("{:?}", crate::compile(&document).1);
        assert!(problems != "[]" && !problems.contains("__"), "{template}: {problems}");
    }
}

#[test]
fn numbers_in_text_are_calculated_exactly() {
    let input =
        json!({"p": "33.3", "q": "12.50", "id": "110101199003071234", "avg": "33.3333333333333333", "code": "007"});
    let cases = [
        (
            "[input.p * 2, input.p + input.q, input.p - 0.1, input.q / 5, '0.1' + '0.2']",
            json!([66.6, 45.8, 33.2, 2.5, 0.3]),
        ),
        ("[input.q // 5, input.q % 5, -input.q // 5, -input.q % 5, '7' % -2]", json!([2, 2.5, -3.0, 2.5, -1])),
        ("[('0.1' + '0.2') * 3, 19.9 * 3, 0.3 / 0.1, 1 / 3 * 3]", json!([0.9, 59.7, 3.0, 1.0])),
        ("[input.id + 1, input.id % 10, input.id // 10]", json!(["110101199003071235", 4, "11010119900307123"])),
        ("[input.avg * 3, (input.avg * 2) | round(2)]", json!(["99.9999999999999999", 66.67])),
        (
            "[1 + input.q * 2 - -input.q, (1+input.q)*2, -input.q | abs, 2 * 3 ** 2, 10 - 2 - 3]",
            json!([38.5, 27.0, 12.5, 18, 5]),
        ),
        (
            "['n' ~ input.q * 2 ~ '!', 'a' + 'b' + input.p, '-' * 3, [1] + [2] * 2]",
            json!(["n25!", "ab33.3", "---", [1, 2, 2]]),
        ),
        ("['0' * 2 + '5', input.code + input.code, input.p ~ input.q]", json!(["005", "007007", "33.312.50"])),
        (
            "[7 / 2, -7 // 2, -7 % 2, 7 % -2, 7.5 // 2, 1.5 * 2, range(*[1 + 1]) | list]",
            json!([3.5, -4, 1, -1, 3.0, 3.0, [0, 1]]),
        ),
        ("[input.q == 12.5, 12.5 != input.q, input.q == '12.5', input.code == 7]", json!([true, false, false, false])),
        ("[input.id == 110101199003071234, input.id == 110101199003071235]", json!([true, false])),
        ("[input.q in [1, 12.5], 12.5 not in [input.q], 7 in [input.code]]", json!([true, false, false])),
        ("['.' in input.q, 'q' in input, [1] == [1], [1] == [], none == 0]", json!([true, true, true, false, false])),
        ("[input.q * 2 > input.q + 1, input.q is above -1, input.q is not in [12.5]]", json!([true, true, false])),
        ("[input, {}] | selectattr('q', '==', 12.5) | map(attribute='p') | list", json!(["33.3"])),
        ("['b', 'a', 'B'] | sort(case_sensitive=true)", json!(["B", "a", "b"])),
        ("[['a', 'B'] | min(case_sensitive=true), ['a', 'B'] | min(case_sensitive=false)]", json!(["B", "a"])),
    ];
    let value = |template: &str| render("data.set", "value", template, input.clone());
    for (expression, expected) in cases {
        assert_eq!(value(&format!("{{{{ {expression} }}}}")), Ok(expected), "{expression}");
    }
    let text = "{% for a, b in [[1, '2']] + [[2, '4']] if b in [4] %}{% set c = a*b %}{{ c-1 }}{% endfor -%} 元";
    assert_eq!(value(text), Ok(json!("7元")));
    let url = render("http.request", "url", "http://h/{{ input.p * 2 }}{{ '?a=' + input.q | safe }}", input.clone());
    assert_eq!(url, Ok(json!("http://h/66.6?a=12.50")));
    for (expression, expected) in [
        ("input.code * 2", "`007` is not a plain number"),
        ("input.q + input.code", "`007` is not a plain number"),
        ("'1,200' + input.q", "`1,200` is not a plain number"),
        ("'85℃' * 2", "`85℃` is not a plain number"),
        ("input.q / 0", "divided by zero"),
        ("input.q % '0.0'", "divided by zero"),
        ("1 + input.nope * 2", "`input.nope * 2` has no value"),
        ("input.nope == 2", "has no value"),
    ] {
        let error = value(&format!("{{{{ {expression} }}}}")).unwrap_err();
        assert!(error.contains(expected) && !error.contains("__"), "{expression}: {error}");
    }
}

#[test]
fn what_is_sliced_counts_as_read() {
    for template in ["{{ steps.nope.output[:2] }}", "{{ [{'a': steps.nope[::-1]}] }}", "a: {{ steps.nope[1: ][ : :] }}"]
    {
        let document = json!({"name": "t", "steps": [{"id": "a", "skill": "data.set", "with": {"value": template}}]});
        assert!(format!("{:?}", crate::compile(&document).1).contains("bad_reference"), "{template}");
    }
}

#[test]
fn a_missing_value_or_a_runaway_is_an_error() {
    let wrap = format!("{{% set x = {}x{} %}}", "[".repeat(30), "]".repeat(30));
    let deep = format!("{{% set x = 0 %}}{}{{{{ x }}}}", wrap.repeat(1700));
    let cases = [
        ("{{ input.nope }}", "`input.nope` has no value"),
        ("温 {{ 1 < 2 }}{% if 1 < 2 and input.nope >= 3 %}{% endif %}", "`input.nope >= 3` has no value"),
        ("{{ '3万' > 80 }}", "`3万` cannot be compared with `80` in `'3万' > 80`"),
        ("{{ [1, '3万'] | sum }}", "`3万` cannot be added"),
        ("{{ [{'a': 1}] | sort(attribute='b') }}", "has no value"),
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

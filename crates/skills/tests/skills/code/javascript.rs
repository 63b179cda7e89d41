use lingshu_gate::FailureKind::Permanent;
use serde_json::{Value, json};

use crate::space::Space;

async fn result(code: &str, input: Value) -> Value {
    Space::new().as_member("").output("js.run", json!({"code": code, "input": input})).await
}

#[tokio::test]
async fn what_the_code_returns_is_the_output_and_its_console_is_the_log() {
    let space = Space::new().as_member("");
    let code = "console.log('行数', input.rows.length, {a: 1n}); console.error('two\\nlines')\n\
        const input2 = await Promise.resolve(Map.groupBy(input.rows, (row) => row.unit))\n\
        return {by: input2, units: new Set(input2.keys()), at: new Date(0)} // the end";
    let output = space.output("js.run", json!({"code": code, "input": {"rows": [{"unit": "一"}]}})).await;
    assert_eq!(output, json!({"by": {"一": [{"unit": "一"}]}, "units": ["一"], "at": "1970-01-01T00:00:00.000Z"}));
    assert_eq!(space.log(), r#"行数 1 {"a":1}twolines"#);

    assert_eq!(space.output("js.run", json!({"code": "1 + 1"})).await, Value::Null);
    assert!(space.log().contains("returned nothing"));
    let rows = Vec::from_iter((0..100_000).map(|n| json!({"n": n, "name": "设备"})));
    assert_eq!(result("return input.reduce((sum, row) => sum + row.n, 0)", json!(rows)).await, 4_999_950_000_i64);
}

#[tokio::test]
async fn large_integers_stay_exact() {
    let input = json!({"number": 110101199003071234_i64, "text": "110101199003071234", "small": 5, "real": 0.1});
    let output = result("return [input.number + 1n, input.text, BigInt(input.small), input.real]", input).await;
    assert_eq!(output, json!(["110101199003071235", "110101199003071234", 5, 0.1]));
}

#[tokio::test]
async fn an_error_names_its_cause_and_line() {
    let space = Space::new();
    for (code, saying) in [
        ("let a = 1\n\nreturn input.rows.length", "line 3: TypeError"),
        ("let a = 1\nlet b = ;", "line 2: SyntaxError"),
        ("\nthrow new Error('没有数据')", "line 2: Error: 没有数据"),
        ("throw {code: 7}", r#"failed: {"code":7}"#),
        ("const f = () => 1 + f()\nreturn f()", "line 1: RangeError"),
        ("return {rate: 0 / 0}", "NaN (rate)"),
        ("return 110101199003071234", "too large to be exact"),
        ("await new Promise(() => {})", "can never happen"),
        ("const all = []; for (;;) all.push(new Uint8Array(50e6).fill(1))", "memory limit of 512 MiB"),
        ("return '🙂'.slice(1)", "cut inside a character"),
        ("return require('fs')", "require is not defined"),
        ("return await import('os')", "could not load module"),
    ] {
        space.fails("js.run", json!({"code": code}), Permanent, saying).await;
    }
}

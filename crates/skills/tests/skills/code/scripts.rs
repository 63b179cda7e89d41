use lingshu_gate::FailureKind::Permanent;
use serde_json::json;

use crate::space::Space;

#[tokio::test]
async fn a_script_gets_its_parameters_as_one_argument_and_its_json_is_read() {
    let space = Space::new().as_member("");
    space.put("helper.py", "def next_of(id): return id + 1");
    let code = "#!/home/author/python\r\nimport helper, json, sys\r\n[given] = map(json.loads, sys.argv[1:])\r\n\
        print(json.dumps({'id': helper.next_of(given['id']), 'name': given['name']}))\r\n";
    space.put("-报告 1.py", code);
    space.put("echo.sh", "echo \"$1\"");
    space.put("echo", "#!/usr/bin/env sh\necho \"$1\"");
    let params = json!({"id": 110101199003071234_i64, "name": "一号'; $(id)"});
    let output = space.output("script.run", json!({"path": "-报告 1.py", "params": params})).await;
    assert_eq!(output["json"], json!({"id": "110101199003071235", "name": "一号'; $(id)"}));
    for path in ["echo.sh", "./echo"] {
        assert_eq!(space.output("script.run", json!({"path": path})).await["json"], json!({}));
    }
}

#[tokio::test]
async fn a_script_that_cannot_run_says_why() {
    let space = Space::new();
    space.put("windows.sh", "cd out\r\nls\r\n");
    space.put("notes", "ls");
    for (path, saying) in [
        ("gone.py", "there is no file"),
        ("../other.sh", "leads outside"),
        ("windows.sh", "Windows line endings"),
        ("./notes", "does not say what runs it"),
    ] {
        space.fails("script.run", json!({"path": path}), Permanent, saying).await;
    }
}

use lingshu_gate::FailureKind::{NotApplied, Permanent, Uncertain};
use serde_json::json;

use super::{said, until};
use crate::space::Space;

#[tokio::test]
async fn values_arrive_as_arguments_variables_and_input_and_stay_data() {
    let (space, value) = (Space::new().as_member(""), "a b; $(touch made) `touch made` '\"\n设备");
    let args = json!({
        "command": ["sh", "-c", r#"printf '%s|' "$@" "$V" "$N"; cat; echo oops >&2"#, "sh", value, 7, "", {"a": [1]}],
        "env": {"V": value, "N": 1.5},
        "stdin": {"id": 110101199003071234_i64},
    });
    let output = space.output("shell.run", args).await;
    assert_eq!(output["stdout"], format!(r#"{value}|7||{{"a":[1]}}|{value}|1.5|{{"id":110101199003071234}}"#));
    assert_eq!((&output["exit_code"], &output["stderr"], &output["json"]), (&json!(0), &json!("oops\n"), &json!(null)));
    assert!(!space.folder.path().join("made").exists());

    let large = "灵枢\n".repeat(500_000);
    assert_eq!(space.output("shell.run", json!({"command": ["cat"], "stdin": large})).await["stdout"], large);
    assert_eq!(space.output("shell.run", json!({"command": ["true"], "stdin": large})).await["exit_code"], 0);
    assert_eq!(space.log().matches("too long for the log").count(), 1);
}

#[tokio::test]
async fn everyday_tools_work_on_the_spaces_files() {
    let space = Space::new().as_member("");
    space.put("日志.txt", "b\na\nb\n");
    let script = r#"set -e
        mkdir out; sort 日志.txt | uniq -c | awk '{print $2 $1}' > out/counts; sed -i s/a/A/ out/counts
        tar czf "$TMPDIR/all.tgz" out; rm -r out; tar xzf "$TMPDIR/all.tgz"; cp -p out/counts "$(mktemp)"
        touch out/counts; mv out/counts .; diff <(echo x) <(echo x); echo 2 > /dev/stderr; id -un > /dev/null
        python3 -c 'import shutil, ssl, sqlite3, asyncio; shutil.copy2("counts", "copy"); asyncio.run(asyncio.sleep(0))'
        cat copy"#;
    assert_eq!(said(&space, script).await, "2\nA1\nb2");
}

#[tokio::test]
async fn an_exit_code_fails_the_step_unless_it_is_accepted() {
    let space = Space::new();
    space.fails("shell.run", json!({"script": "echo no disk >&2; exit 3"}), NotApplied, "exit code 3: no disk").await;
    space.fails("shell.run", json!({"script": "seq 9999; false"}), NotApplied, "9998\n9999").await;
    space.fails("shell.run", json!({"command": ["no-such-program"]}), Permanent, "not found").await;
    space.fails("shell.run", json!({"script": "kill -KILL 0"}), Uncertain, "exit code 137").await;
    let output = space.output("shell.run", json!({"script": "exit 3", "accepted_exit_codes": [3]})).await;
    assert_eq!(output["exit_code"], 3);
}

#[tokio::test]
async fn what_cannot_be_run_is_refused() {
    let space = Space::new().as_member("");
    for (args, saying) in [
        (json!({}), "`script` is missing"),
        (json!({"command": []}), "either"),
        (json!({"script": "true", "command": ["true"]}), "either"),
        (json!({"script": "true", "env": {"A=B": 1}}), "cannot name a variable"),
        (json!({"script": "true", "env": {"A": "\0--bind"}}), "zero byte"),
        (json!({"command": ["echo", "x".repeat(200_000)]}), "127 KiB"),
        (json!({"script": "true", "max_memory_mib": 4096}), "only an admin"),
    ] {
        space.fails("shell.run", args, Permanent, saying).await;
    }
}

#[tokio::test]
async fn gbk_is_decoded_in_the_output_and_the_log() {
    let (space, text) = (Space::new(), "设备运行正常，今日没有发现故障。\n");
    space.put("gbk.txt", encoding_rs::GBK.encode(text).0);
    assert_eq!(space.output("shell.run", json!({"command": ["cat", "gbk.txt"]})).await["stdout"], text);
    assert_eq!(space.log(), text.trim());
    let short = json!({"command": ["head", "-c2", "gbk.txt"], "encoding": "gbk"});
    assert_eq!(space.output("shell.run", short).await["stdout"], "设");
}

#[tokio::test]
async fn lines_reach_the_log_while_the_command_runs() {
    let space = Space::new();
    let script = "python3 -c 'import os, time\nprint(\"first\")\nwhile not os.path.exists(\"go\"): time.sleep(.02)'; printf last";
    let release = async {
        until("the first line", || space.log() == "first").await;
        space.put("go", "");
    };
    tokio::join!(said(&space, script), release);
    assert_eq!(space.log(), "firstlast");
}

#[tokio::test]
async fn cpu_time_and_memory_are_those_of_the_processes() {
    let space = Space::new();
    let work = "import time\nheld = b'x' * (200 << 20)\nwhile time.process_time() < 0.5: pass";
    let busy = space.output("shell.run", json!({"script": "python3 -c \"$WORK\"; true", "env": {"WORK": work}})).await;
    let idle = space.output("shell.run", json!({"command": ["sleep", 1]})).await;
    let figures = |output: &serde_json::Value| (output["cpu_ms"].as_i64(), output["peak_memory_bytes"].as_i64());
    let ((Some(busy_cpu), Some(busy_memory)), (Some(idle_cpu), Some(idle_memory))) = (figures(&busy), figures(&idle))
    else {
        panic!("{busy} {idle}")
    };
    assert!(busy_cpu >= 490 && idle_cpu < busy_cpu, "{busy} {idle}");
    assert!((200..300).contains(&(busy_memory >> 20)) && idle_memory >> 20 < 100, "{busy} {idle}");
}

#[tokio::test]
async fn each_limit_is_named() {
    let space = Space::new();
    space.fails("shell.run", json!({"command": ["yes"]}), Permanent, "limit of 16 MiB").await;
    let hold = "python3 -c 'import time; held = b\"x\" * (70 << 20); time.sleep(300)'";
    let together = json!({"script": format!("{hold} & {hold}"), "max_memory_mib": 128});
    space.fails("shell.run", together, Permanent, "memory limit of 128 MiB").await;
    let threads =
        "import threading, time\nfor _ in range(520): threading.Thread(target=time.sleep, args=[300]).start()";
    space.fails("shell.run", json!({"command": ["python3", "-c", threads]}), Permanent, "512 processes").await;
}

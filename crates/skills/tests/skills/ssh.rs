use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use lingshu_core::Id;
use lingshu_gate::Call;
use lingshu_gate::FailureKind::{NotApplied, Permanent, Uncertain};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::space::Space;
use crate::sshd::{ACCOUNT, ACCOUNT_PASSWORD, Sshd};

fn connected(sshd: &Sshd, changes: Value, secret: &str) -> Space {
    let mut config = sshd.config();
    config.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    Space::new().connect("box", "ssh", config, Some(secret))
}

async fn host() -> (Sshd, Space) {
    let sshd = Sshd::start().await;
    let space = connected(&sshd, json!({}), &sshd.key());
    (sshd, space)
}

fn run(command: &str) -> Value {
    run_with(command, json!({}))
}

fn run_with(command: &str, variables: Value) -> Value {
    json!({"connection": "box", "command": command, "variables": variables})
}

fn call_in(space: &Space) -> Call {
    Call::new(Arc::new(space.clone()), Id(1), 0, Box::new(|_, _| {}))
}

async fn until(is_so: impl Fn() -> bool) {
    let looking = async {
        while !is_so() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), looking).await.unwrap();
}

fn is_running(pid: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_gives_output_and_exit_codes() {
    let (_sshd, space) = host().await;
    let output = space.output("ssh.run", run("echo 磁盘\r\ncat\r\n[[ a == a ]] && printf careful >&2")).await;
    assert_eq!(output, json!({"stdout": "磁盘\n", "stderr": "careful", "exit_code": 0}));
    assert_eq!(space.log(), "磁盘careful");
    space.fails("ssh.run", run("seq 9 >&2; exit 3"), NotApplied, "exit code 3: 5\n6\n7\n8\n9").await;
    space.fails("ssh.run", run("echo 'open"), NotApplied, "exit code").await;
    space.fails("ssh.run", run("kill -KILL 0"), Uncertain, "signal KILL").await;
    space.fails("ssh.run", run("no-such-program"), Permanent, "exit code 127").await;
    let accepted = json!({"connection": "box", "command": "echo a | grep b", "accepted_exit_codes": [1]});
    assert_eq!(space.output("ssh.run", accepted).await["exit_code"], 1);
    let gbk = space.output("ssh.run", run("echo 设备运行状态正常，磁盘空间充足 | iconv -f UTF-8 -t GBK")).await;
    assert_eq!(gbk["stdout"], "设备运行状态正常，磁盘空间充足\n");
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_gets_values_as_text() {
    let (sshd, space) = host().await;
    let value = "it's \\' \"$(echo no)\" `echo no`; echo no\n* @SCRIPT@ 值\\";
    let variables = json!({"text": value, "count": 3, "list": [1, "a"], "none": null});
    let printed = space.output("ssh.run", run_with(r#"printf %s "$text|$count|$list|$none""#, variables)).await;
    assert_eq!(printed["stdout"], format!(r#"{value}|3|[1,"a"]|"#));
    for name in ["PATH", "a b", "a=b;c", ""] {
        space.fails("ssh.run", run_with("true", json!({name: 1})), Permanent, "cannot be a variable's name").await;
    }
    space.fails("ssh.run", run_with("true", json!({"a": "\0"})), Permanent, "NUL").await;
    space.fails("ssh.run", run_with("true", json!({"a": "a".repeat(1 << 20)})), Permanent, "100 KiB").await;

    let bare = connected(&sshd, json!({"no_shell": true}), &sshd.key());
    assert_eq!(bare.output("ssh.run", run("cat; echo as it is")).await["stdout"], "as it is\n");
    bare.fails("ssh.run", run_with("true", json!({"a": 1})), Permanent, "takes no variables").await;
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_output_is_whole_or_past_a_named_limit() {
    let (_sshd, space) = host().await;
    let output = space.output("ssh.run", run("seq 200000")).await;
    assert_eq!(output["stdout"].as_str().unwrap().lines().count(), 200_000);
    assert!(space.log().ends_with("49995000The rest is too long for the log; the step's output has it all."));
    space.fails("ssh.run", run("yes"), Uncertain, "output limit of 8 MiB").await;
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_takes_keys_of_the_usual_kinds_and_none_is_shown() {
    let sshd = Sshd::start().await;
    let locked = sshd.new_key("locked", &["-t", "ed25519", "-a", "1", "-N", "open sesame"]);
    let pasted = format!("\n  {}", locked.replace('\n', " \r\n"));
    let space = connected(&sshd, json!({"passphrase": "open sesame"}), &pasted);
    let shown = space.output("ssh.run", run_with(r#"echo "$key" open sesame"#, json!({"key": locked}))).await;
    for secret in ["open sesame", locked.lines().nth(3).unwrap()] {
        assert!(!shown.to_string().contains(secret) && !space.log().contains(secret), "{shown}");
    }
    for changes in [json!({}), json!({"passphrase": "open barley"})] {
        connected(&sshd, changes, &locked).fails("ssh.run", run("true"), Permanent, "passphrase is wrong").await;
    }
    let cut = locked.replacen(locked.lines().nth(2).unwrap(), "", 1);
    connected(&sshd, json!({}), &cut).fails("ssh.run", run("true"), Permanent, "cannot be read").await;

    let rsa = sshd.new_key("rsa", &["-t", "rsa", "-b", "2048", "-m", "PEM", "-N", "open sesame"]);
    connected(&sshd, json!({"passphrase": "open sesame"}), &rsa).output("ssh.run", run("true")).await;
    connected(&sshd, json!({}), &sshd.new_key("ecdsa", &["-t", "ecdsa", "-N", ""]))
        .output("ssh.run", run("true"))
        .await;
    let stranger = Sshd::start().await.key();
    connected(&sshd, json!({}), &stranger).fails("ssh.run", run("true"), Permanent, "refused the login").await;
}

#[tokio::test]
#[ignore = "needs sshd, and root to make a mount namespace"]
async fn sshd_takes_a_password_in_either_way() {
    let guest = json!({"username": ACCOUNT, "auth": "password"});
    for (settings, method) in [("", "password"), ("UsePAM yes\nPasswordAuthentication no", "keyboard-interactive")] {
        let sshd = Sshd::with(settings).await;
        let space = connected(&sshd, guest.clone(), ACCOUNT_PASSWORD);
        let output = space.output("ssh.run", run(&format!("id -un; echo {ACCOUNT_PASSWORD}"))).await;
        assert_eq!(output["stdout"], format!("{ACCOUNT}\n[secret]\n"));
        assert!(sshd.log().contains(&format!("Accepted {method}")));
        connected(&sshd, guest.clone(), "wrong").fails("ssh.run", run("true"), Permanent, "refused the login").await;
    }
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_gets_no_credentials_without_the_pinned_key_and_the_policys_leave() {
    let (sshd, space) = host().await;
    space.as_member("").fails("ssh.run", run("true"), Permanent, "outbound policy").await;
    assert_eq!(sshd.connections(), 0);
    let unconfirmed = connected(&sshd, json!({"host_key": null}), &sshd.key());
    unconfirmed.fails("ssh.run", run("true"), Permanent, &format!("fingerprint is {}", sshd.fingerprint())).await;
    sshd.change_host_key();
    space.fails("ssh.run", run("true"), Permanent, &format!("has changed to {}", sshd.fingerprint())).await;
    until(|| sshd.log().matches("[preauth]").count() >= 2).await;
    assert!(!sshd.log().contains("publickey") && !sshd.log().contains("authenticating user"));

    // A login that is already open is no way round the policy.
    let space = connected(&sshd, json!({}), &sshd.key());
    space.output("ssh.run", run("true")).await;
    space.as_member("").fails("ssh.run", run("true"), Permanent, "outbound policy").await;
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_logins_are_shared_bounded_and_made_again() {
    let sshd = Sshd::with("MaxSessions 2").await;
    let space = connected(&sshd, json!({}), &sshd.key());
    for _ in 0..5 {
        space.output("ssh.run", run("true")).await;
    }
    let call = call_in(&space);
    let mut sftp = lingshu_skills::ssh::sftp(&call.connection("box", "ssh").await.unwrap(), &call).await.unwrap();
    // SFTP's first packet, and the start of its answer.
    sftp.write_all(&[0, 0, 0, 5, 1, 0, 0, 0, 3]).await.unwrap();
    assert_eq!((sftp.read_u32().await.is_ok(), sftp.read_u8().await.unwrap()), (true, 2));
    assert_eq!(sshd.connections(), 1);
    drop(sftp);

    let outputs = join_all((0..40).map(|n| space.output("ssh.run", run_with("echo $n", json!({"n": n}))))).await;
    assert!(outputs.iter().enumerate().all(|(n, output)| output["stdout"] == format!("{n}\n")));
    assert!(sshd.connections() <= 17, "{}", sshd.connections());

    sshd.cut_connections();
    space.output("ssh.run", run("true")).await;
    let cutting = async {
        until(|| space.log().contains("begun")).await;
        sshd.cut_connections();
    };
    tokio::join!(space.fails("ssh.run", run("echo begun; sleep 600"), Uncertain, "broke"), cutting);
    sshd.turn_away_one();
    space.fails("ssh.run", run("true"), NotApplied, "connection failed").await;
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_is_left_with_nothing_of_a_dropped_call() {
    let (_sshd, space) = host().await;
    let stubborn = run("trap '' TERM HUP; sleep 600 & echo \"$! is running\"; wait");
    tokio::select! {
        answer = space.call("ssh.run", stubborn) => panic!("{answer:?}"),
        () = until(|| space.log().contains("is running")) => assert!(is_running(&space.log().replace(" is running", ""))),
    }
    until(|| !is_running(&space.log().replace(" is running", ""))).await;
}

#[tokio::test]
async fn dangerous_commands_are_judged_with_their_values() {
    let config = json!({"host": "host.example", "username": "ops"});
    let own = json!({"host": "::1", "username": "ops", "dangerous": ["deploy --prod*"]});
    let space = Space::new().connect("box", "ssh", config, Some("a password")).connect("own", "ssh", own, Some("pw"));
    let question = async |args| {
        let (admitted, call) = (space.registry.admit("ssh.run", args).unwrap(), call_in(&space));
        admitted.question(&call).await.unwrap()
    };
    let dangerous = [
        "rm -rf /data",
        "cd /; sudo /bin/rm data -fR",
        "ls | xargs \\rm \\\n -r",
        "sh -c 'reboot'",
        "echo $(mkfs.ext4 /dev/sdb)",
        "grep a b>/dev/sda",
        "mysql -e \"DROP TABLE t\"",
        "systemctl \"$verb\" nginx",
        "${program} -${flag}f a",
        "echo \"$note\"; reboot",
    ];
    let variables = json!({"verb": "stop", "program": "rm", "flag": "r", "note": "a\n# b"});
    for command in dangerous {
        assert!(question(run_with(command, variables.clone())).await.is_some(), "{command}");
    }
    for command in ["df -h", "rm -f a.log; ls -r", "last reboot", "# reboot", "cat form-r 2>/dev/null", "echo $verbs $"]
    {
        assert_eq!(question(run_with(command, variables.clone())).await, None, "{command}");
    }
    assert_eq!(
        question(run_with("rm -r \"$folder\" # a password", json!({"folder": "/it's"}))).await.unwrap(),
        "Run this on `box` (ops@host.example:22)? `rm -r` is on its list of dangerous commands.\n\n\
         export folder='/it'\\''s'\nrm -r \"$folder\" # [secret]"
    );
    assert!(question(json!({"connection": "own", "command": "./deploy -v --production"})).await.is_some());
    assert_eq!(question(json!({"connection": "own", "command": "reboot"})).await, None);
}

#[test]
fn slips_in_a_connection_are_named() {
    let key = "-----BEGIN OPENSSH PRIVATE KEY-----";
    let cases = [
        (json!({"host": "ops@host.example:22"}), None, "config.host"),
        (json!({"host_key": "ab:cd"}), None, "config.host_key"),
        (json!({}), Some(key), "secret"),
        (json!({"auth": "key"}), Some("ssh-ed25519 AAAA"), "secret"),
        (json!({"auth": "key", "passphrase": "alone"}), None, "secret"),
    ];
    for (changes, secret, field) in cases {
        let mut config = json!({"host": "host.example", "username": "ops"});
        config.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let problems = lingshu_skills::check_connection("ssh", &mut config, &mut secret.map(str::to_owned));
        assert_eq!(problems[0].field.0, field);
    }
    let mut config = json!({"host": "host.example", "username": "ops", "auth": "key", "passphrase": "open sesame"});
    assert_eq!(lingshu_skills::check_connection("ssh", &mut config, &mut Some(key.to_owned())), []);
    assert!(!config.to_string().contains("sesame"));
}

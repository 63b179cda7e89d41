//! Each guard is tried on a file, process or listener that the test has made.

use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};

use lingshu_gate::Grants;
use lingshu_skills::Isolation;
use serde_json::json;

use super::said;
use crate::space::Space;

/// Those of these Python statements that raise no `OSError`.
async fn allowed(space: &Space, statements: &[String]) -> Vec<String> {
    let code = "import fcntl, json, os, resource, socket, sys\nfrom socket import *\npassed = []\n\
        for statement in json.load(sys.stdin):\n try: exec(statement); passed.append(statement)\n except OSError: pass\n\
        print(json.dumps(passed))";
    let output = space.output("shell.run", json!({"command": ["python3", "-c", code], "stdin": statements})).await;
    serde_json::from_value(output["json"].clone()).unwrap()
}

#[tokio::test]
async fn a_file_outside_can_be_neither_read_nor_changed() {
    let (space, other) = (Space::new(), Space::new());
    other.put("secret", "theirs");
    let (folder, file) = (other.folder.path(), other.folder.path().join("secret"));
    let state = || file.metadata().map(|it| (it.mode(), it.uid(), it.mtime(), it.len(), it.nlink())).unwrap();
    let before = state();
    std::os::unix::fs::symlink(&file, space.folder.path().join("link")).unwrap();
    let tries = [
        format!("open({file:?})"),
        format!("open({file:?}, 'a')"),
        format!("open({:?}, 'w')", folder.join("new")),
        format!("os.listdir({folder:?})"),
        format!("os.truncate({file:?}, 0)"),
        format!("os.open({file:?}, os.O_TRUNC | 3)"),
        format!("os.link({file:?}, 'mine')"),
        format!("os.rename({file:?}, 'mine')"),
        format!("os.remove({file:?})"),
        "open('link')".to_owned(),
    ];
    assert_eq!(allowed(&space, &tries).await, [""; 0]);
    said(&space, &format!("chmod 4777 {file:?} link; chown 1 {file:?}; touch -d 2001-01-01 {file:?} link")).await;
    assert_eq!(state(), before);
}

#[tokio::test]
async fn another_process_is_out_of_reach() {
    let mut command = tokio::process::Command::new("sleep");
    let mut other = command.arg("300").env("KEY", "theirs").kill_on_drop(true).spawn().unwrap();
    let id = other.id().unwrap();
    let mut tries =
        Vec::from(["environ", "cmdline", "mem", "maps", "exe"].map(|it| format!("open('/proc/{id}/{it}')")));
    tries.extend([
        format!("os.kill({id}, 9)"),
        format!("os.pidfd_open({id})"),
        format!("resource.prlimit({id}, resource.RLIMIT_NOFILE, (1, 1))"),
        format!("os.setpriority(os.PRIO_PROCESS, {id}, 19)"),
        format!("os.sched_setaffinity({id}, [0])"),
    ]);
    assert_eq!(allowed(&Space::new(), &tries).await, [""; 0]);
    assert!(other.try_wait().unwrap().is_none());
}

#[tokio::test]
async fn a_command_may_signal_its_own_processes() {
    let code = said(&Space::new(), "sleep 2 & kill $! 2> /dev/null; echo $?").await;
    assert_eq!(code, if Isolation::in_force().await == Isolation::EarlyLandlock { "1" } else { "0" });
}

#[tokio::test]
async fn it_starts_with_no_variables_files_or_powers_of_the_servers() {
    let space = Space::new();
    let names = said(&space, "env | cut -d= -f1 | grep -vxE '_|PWD|OLDPWD|SHLVL' | sort | xargs").await;
    assert_eq!(names, "HOME LANG PATH PYTHONUNBUFFERED TMPDIR");
    assert_eq!(allowed(&space, &Vec::from_iter((3..64).map(|fd| format!("os.fstat({fd})")))).await, [""; 0]);
    let powers = space.output("shell.run", json!({"command": ["grep", "CapPrm", "/proc/self/status"]})).await;
    assert_eq!(powers["stdout"], "CapPrm:\t0000000000000000\n");
    assert_eq!(said(&space, "echo mine > $TMPDIR/note; ls $TMPDIR").await, "note");
    assert_eq!(said(&space, "ls $TMPDIR").await, "");
}

#[tokio::test]
async fn only_an_admin_has_the_network_and_nobody_has_unix_sockets() {
    let (admin, elsewhere) = (Space::new(), tempfile::tempdir().unwrap());
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let network = [
        format!("create_connection(('localhost', {}))", tcp.local_addr().unwrap().port()),
        format!("socket(AF_INET, SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))", udp.local_addr().unwrap().port()),
    ];
    assert_eq!(allowed(&admin, &network).await, network);
    assert_eq!(allowed(&admin.as_member("127.0.0.1"), &network).await, [""; 0]);

    let (stream, datagram) = (elsewhere.path().join("stream"), elsewhere.path().join("datagram"));
    let name = elsewhere.path().to_str().unwrap();
    let _listening = (
        UnixListener::bind(&stream).unwrap(),
        UnixDatagram::bind(&datagram).unwrap(),
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(name).unwrap()).unwrap(),
    );
    let unix = [
        format!("socket(AF_UNIX).connect({stream:?})"),
        format!("socket(AF_UNIX).connect('\\0{name}')"),
        format!("socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', {datagram:?})"),
    ];
    assert_eq!(allowed(&admin, &unix).await, [""; 0]);
}

#[tokio::test]
async fn it_can_make_nothing_that_would_mislead_or_block_the_server() {
    let tries = [
        "os.symlink('a', 'link')",
        "os.mkfifo('pipe')",
        "os.mknod('device', 0o20600, os.makedev(1, 3))",
        "fcntl.fcntl(os.open('leased', os.O_CREAT), fcntl.F_SETLEASE, fcntl.F_WRLCK)",
        "os.mkdir('folder'); open('folder/file', 'w')",
    ];
    let (space, tries) = (Space::new(), tries.map(str::to_owned));
    assert_eq!(allowed(&space, &tries).await, tries[4..]);
}

#[tokio::test]
async fn folders_nested_past_any_stack_can_still_be_deleted() {
    let space = Space::new();
    let nest = ["for _ in range(10_000): os.mkdir('deep'); os.chdir('deep')\nopen('file', 'w')".to_owned()];
    assert_eq!(allowed(&space, &nest).await, nest);
    space.files().delete("deep").unwrap();
    assert_eq!(space.folder.path().read_dir().unwrap().count(), 0);
}

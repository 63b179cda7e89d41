//! The system calls that reach past a confinement to files.

use std::io;

use nix::libc::{self, *};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule, sock_filter,
};

use crate::Isolation;
use crate::job::View;

/// A call that matches when all the tests of any one case hold, or always if it has no cases.
type Call = (c_long, Vec<Vec<Test>>);
/// An argument's number, and what it is compared with.
type Test = (u8, SeccompCmpOp, c_int);

#[rustfmt::skip]
const COMPUTING: &[c_long] = &[
    SYS_read, SYS_write, SYS_writev, SYS_close, SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    SYS_futex, SYS_sched_yield, SYS_clock_gettime, SYS_gettimeofday, SYS_getrandom, SYS_getpid, SYS_gettid,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall, SYS_exit,
    SYS_exit_group,
];

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // Other processes, and what all of one user's processes share.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_ioprio_set, SYS_add_key, SYS_request_key, SYS_keyctl,
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_msgget, SYS_msgsnd,
    SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink,
    // The kernel.
    SYS_unshare, SYS_setns, SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog,
    // A pipe could take a file's place between the server's check and its use.
    SYS_mknodat,
    #[cfg(target_arch = "x86_64")] SYS_mknod,
];

/// So could a link, but not in a resident's folder, which the server never reads. npx and uvx need them.
#[rustfmt::skip]
const LINKING: &[c_long] = &[
    SYS_symlinkat,
    #[cfg(target_arch = "x86_64")] SYS_symlink,
];

/// Programs do without these. Watching would show the names in hidden folders, and a file in memory is not measured.
const ABSENT: &[c_long] = &[SYS_inotify_add_watch, SYS_fanotify_init, SYS_memfd_create];

/// Landlock lets an owner change any file's mode or times. They seem to succeed, since every copy tries them.
#[rustfmt::skip]
const IGNORED: &[c_long] = &[
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr,
    SYS_lremovexattr, SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")] SYS_chmod,
    #[cfg(target_arch = "x86_64")] SYS_chown,
    #[cfg(target_arch = "x86_64")] SYS_lchown,
    #[cfg(target_arch = "x86_64")] SYS_utime,
    #[cfg(target_arch = "x86_64")] SYS_utimes,
    #[cfg(target_arch = "x86_64")] SYS_futimesat,
];

/// Calls from this number on came after Linux 5.0, so programs have a way without them. That shuts out io_uring,
/// the x32 numbers, new spellings of the calls above, and whatever is yet to be invented.
const FIRST_NEW_CALL: u32 = 424;

/// TIOCSTI, FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR and FS_IOC_ENABLE_VERITY need no right to write.
const REFUSED_IOCTLS: [c_int; 4] = [0x5412, 0x4008_6602, 0x401c_5820, 0x4080_6685];
/// FIOSETOWN and SIOCSPGRP name a process to be signalled.
const SIGNALLING_IOCTLS: [c_int; 2] = [0x8901, 0x8902];
/// So do F_SETOWN and F_SETOWN_EX.
const SIGNALLING_FCNTLS: [c_int; 2] = [8, 15];

pub fn allow_only_computing() -> io::Result<()> {
    let filter = compile(always(COMPUTING), SeccompAction::Allow, SeccompAction::Errno(EPERM as u32))?;
    seccompiler::apply_filter_all_threads(&filter).map_err(io::Error::other)
}

pub fn for_program(isolation: Isolation, view: &View) -> io::Result<BpfProgram> {
    let (mut refused, mut ioctls) = (always(REFUSED), REFUSED_IOCTLS.to_vec());
    if !view.is_resident {
        refused.extend(always(LINKING));
    }
    // A lease keeps whoever else opens the file waiting.
    let mut fcntls = vec![F_SETLEASE];
    let family = if view.network { vec![vec![(0, Ne, AF_INET), (0, Ne, AF_INET6)]] } else { Vec::new() };
    // One of a pair of datagram sockets can still send to any other.
    let connectionless = vec![(1, MaskedEq(0xf), SOCK_DGRAM)];
    refused.extend([
        (SYS_socket, family),
        (SYS_socketpair, vec![vec![(0, Ne, AF_UNIX)], connectionless, vec![(1, MaskedEq(0xf), SOCK_RAW)]]),
        (SYS_clone, vec![vec![(0, MaskedEq(CLONE_NEWUSER as u64), CLONE_NEWUSER)]]),
        (SYS_setpriority, vec![vec![(0, Ne, 0)], vec![(1, Ne, 0)]]),
    ]);
    let on_a_process =
        [SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr];
    refused.extend(on_a_process.map(|call| (call, vec![vec![(0, Ne, 0)]])));
    if isolation == Isolation::EarlyLandlock {
        refused.extend(beyond_early_landlock());
        ioctls.extend(SIGNALLING_IOCTLS);
        fcntls.extend(SIGNALLING_FCNTLS);
    }
    let cases = |requests: Vec<c_int>| requests.into_iter().map(|request| vec![(1, Eq, request)]).collect();
    refused.extend([(SYS_ioctl, cases(ioctls)), (SYS_fcntl, cases(fcntls))]);

    let answering = |calls, errno: c_int| compile(calls, SeccompAction::Errno(errno as u32), SeccompAction::Allow);
    let filters = [answering(refused, EPERM)?, answering(always(ABSENT), ENOSYS)?, answering(always(IGNORED), 0)?];
    // npx keeps its lock by setting a folder's time.
    let times = (!view.is_resident).then(times_by_path).transpose()?;
    Ok(chain(filters.into_iter().chain(times).chain([new_calls()])))
}

/// Signals to anything but the program's own group, and emptying a file that may only be read.
fn beyond_early_landlock() -> Vec<Call> {
    let emptying = |flags| {
        let with_mode = |mode| vec![(flags, MaskedEq((O_TRUNC | 3) as u64), O_TRUNC | mode)];
        vec![with_mode(O_RDONLY), with_mode(3)]
    };
    let mut calls = always(&[SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_truncate]);
    calls.push((SYS_kill, vec![vec![(0, Ne, 0)]]));
    calls.push((SYS_openat, emptying(2)));
    #[cfg(target_arch = "x86_64")]
    calls.push((SYS_open, emptying(1)));
    calls
}

/// Without a path it acts on an open file, which `touch` needs. A pointer has to be compared whole.
fn times_by_path() -> io::Result<BpfProgram> {
    let has_path = SeccompCondition::new(1, SeccompCmpArgLen::Qword, Ne, 0).and_then(|it| SeccompRule::new(vec![it]));
    let rules = vec![(SYS_utimensat, vec![has_path.map_err(io::Error::other)?])];
    assemble(rules, SeccompAction::Errno(0), SeccompAction::Allow)
}

fn always(calls: &[c_long]) -> Vec<Call> {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn compile(calls: Vec<Call>, matched: SeccompAction, otherwise: SeccompAction) -> io::Result<BpfProgram> {
    let test = |(argument, op, value): Test| SeccompCondition::new(argument, SeccompCmpArgLen::Dword, op, value as u64);
    let case = |tests: Vec<Test>| SeccompRule::new(tests.into_iter().map(test).collect::<Result<_, _>>()?);
    let call = |(call, cases): Call| cases.into_iter().map(case).collect::<Result<_, _>>().map(|rules| (call, rules));
    assemble(calls.into_iter().map(call).collect::<Result<_, _>>().map_err(io::Error::other)?, matched, otherwise)
}

fn assemble(
    rules: Vec<(c_long, Vec<SeccompRule>)>,
    matched: SeccompAction,
    otherwise: SeccompAction,
) -> io::Result<BpfProgram> {
    let filter = std::env::consts::ARCH
        .try_into()
        .and_then(|arch| SeccompFilter::new(rules.into_iter().collect(), otherwise, matched, arch));
    filter.and_then(BpfProgram::try_from).map_err(io::Error::other)
}

fn instruction(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn new_calls() -> BpfProgram {
    vec![
        instruction(BPF_LD | BPF_W | BPF_ABS, 0),
        sock_filter { jf: 1, ..instruction(BPF_JMP | BPF_JGE, FIRST_NEW_CALL) },
        instruction(BPF_RET, libc::SECCOMP_RET_ERRNO | ENOSYS as u32),
        instruction(BPF_RET, libc::SECCOMP_RET_ALLOW),
    ]
}

/// One program, since older bubblewraps take no more: what each filter allows goes on to the next.
fn chain(filters: impl Iterator<Item = BpfProgram>) -> BpfProgram {
    let (allow, mut whole) = (instruction(BPF_RET, libc::SECCOMP_RET_ALLOW), Vec::new());
    for filter in filters {
        let rest = (0..filter.len() as u32).rev();
        let onward = |(step, rest)| if step == allow { instruction(BPF_JMP | BPF_JA, rest) } else { step };
        whole.extend(filter.into_iter().zip(rest).map(onward));
    }
    whole.push(allow);
    whole
}

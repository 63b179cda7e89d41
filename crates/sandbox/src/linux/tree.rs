//! Every descendant of the supervisor. Orphans are handed to it, so none gets away by `setsid` or by forking twice.

use std::collections::{HashMap, HashSet};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use std::time::Duration;
use std::{fs, io, thread};

use lingshu_gate::Usage;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use nix::unistd::{SysconfVar, sysconf};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

use crate::child;
use crate::supervisor::Sample;

/// The unit of /proc's times, and of nothing else.
const TICK_MS: i64 = 10;

pub struct Tree {
    first: Pid,
    exit_code: Option<i32>,
    usage: Usage,
    /// The machine's other processes, which need not be read again.
    strangers: HashSet<i32>,
}

struct Process {
    id: i32,
    parent: i32,
    group: i32,
    threads: u64,
    /// With that of the children which it has waited for.
    cpu_ms: i64,
    /// Pages that it shares count in full.
    resident: i64,
}

impl Tree {
    pub fn plant(
        mut command: Command,
        on_exit: impl FnOnce() + Send + 'static,
    ) -> io::Result<(Tree, ChildStdin, ChildStdout, ChildStderr)> {
        process::set_child_subreaper(Some(process::getpid()))?;
        let mut launcher = command.spawn()?;
        let (first, (stdin, stdout, stderr)) = (Pid::from_child(&launcher), child::pipes(&mut launcher));
        thread::spawn(move || {
            let _ = process::waitid(WaitId::Pid(first), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
            on_exit();
        });
        Ok((Tree { first, exit_code: None, usage: Usage::default(), strangers: HashSet::new() }, stdin, stdout, stderr))
    }

    pub fn usage(&self) -> Option<Usage> {
        Some(self.usage)
    }

    pub fn look(&mut self) -> Sample {
        if !self.reap() {
            return Sample { exit_code: self.exit_code, processes: 0 };
        }
        let living = self.descendants();
        let mut memory = living.iter().map(|process| process.resident).sum();
        if memory > self.usage.peak_memory_bytes && living.len() > 1 {
            // Twice, since for a moment a process that starts another lends it all its memory.
            let fairly = || living.iter().map(|process| process.share().unwrap_or(process.resident)).sum::<i64>();
            memory = fairly().min(fairly());
        }
        self.measure(living.iter().map(|process| process.cpu_ms).sum(), memory);
        Sample { exit_code: self.exit_code, processes: living.iter().map(|process| process.threads).sum() }
    }

    /// Returns once no descendant is left.
    pub fn fell(&mut self) {
        let own_group = process::getpgrp();
        while self.reap() {
            self.strangers.clear();
            for victim in self.descendants() {
                // A whole group dies at once, however fast it forks.
                let group = Pid::from_raw(victim.group).filter(|group| *group != own_group && !group.is_init());
                group.into_iter().for_each(|group| _ = process::kill_process_group(group, Signal::KILL));
                Pid::from_raw(victim.id).into_iter().for_each(|id| _ = process::kill_process(id, Signal::KILL));
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Tells whether any descendant is left.
    fn reap(&mut self) -> bool {
        loop {
            match process::wait(WaitOptions::NOHANG) {
                Ok(Some((id, status))) if id == self.first => {
                    self.exit_code = status.exit_status().or(status.terminating_signal().map(|signal| 128 + signal));
                }
                Ok(Some(_)) => {}
                rest => {
                    self.measure(0, 0);
                    return rest.is_ok();
                }
            }
        }
    }

    /// Adds what the kernel has counted for those that have ended.
    fn measure(&mut self, living_cpu_ms: i64, living_memory: i64) {
        let Ok(ended) = getrusage(UsageWho::RUSAGE_CHILDREN) else { return };
        let cpu_ms = (ended.user_time() + ended.system_time()).num_milliseconds() + living_cpu_ms;
        self.usage.cpu_ms = self.usage.cpu_ms.max(cpu_ms);
        self.usage.peak_memory_bytes = self.usage.peak_memory_bytes.max(living_memory).max(ended.max_rss() << 10);
    }

    fn descendants(&mut self) -> Vec<Process> {
        let listed = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids: HashSet<i32> = listed.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
        self.strangers.retain(|id| ids.contains(id));
        let mut by_parent: HashMap<i32, Vec<Process>> = HashMap::new();
        for process in ids.difference(&self.strangers).filter_map(|&id| Process::read(id)) {
            by_parent.entry(process.parent).or_default().push(process);
        }
        let own = by_parent.remove(&process::getpid().as_raw_nonzero().get()).unwrap_or_default();
        let ours = with_offspring(own, &mut by_parent);
        // One whose parent ended during the reading is neither, and is read again next time.
        let roots = Vec::from_iter(self.strangers.iter().chain(&[0]).filter_map(|id| by_parent.remove(id)).flatten());
        self.strangers.extend(with_offspring(roots, &mut by_parent).iter().map(|process| process.id));
        ours
    }
}

fn with_offspring(mut family: Vec<Process>, by_parent: &mut HashMap<i32, Vec<Process>>) -> Vec<Process> {
    let mut next = 0;
    while let Some(parent) = family.get(next) {
        family.extend(by_parent.remove(&parent.id).unwrap_or_default());
        next += 1;
    }
    family
}

fn page_size() -> i64 {
    sysconf(SysconfVar::PAGE_SIZE).ok().flatten().unwrap_or(4096)
}

impl Process {
    fn read(id: i32) -> Option<Process> {
        // Its name, in brackets, may hold any bytes.
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let fields = Vec::from_iter(stat.rsplit_once(") ")?.1.split(' '));
        let field = |number: usize| fields.get(number - 3)?.parse::<i64>().ok();
        Some(Process {
            id,
            parent: field(4)? as i32,
            // One that is being removed shows -1, and no parent.
            group: field(5).filter(|group| *group >= 0)? as i32,
            threads: field(20)? as u64,
            cpu_ms: (14..=17).map(field).sum::<Option<i64>>()? * TICK_MS,
            resident: field(24)? * page_size(),
        })
    }

    /// Its memory, with each shared page divided among those who share it.
    fn share(&self) -> Option<i64> {
        let totals = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.id)).ok()?;
        Some(totals.split_once("\nPss:")?.1.split_whitespace().next()?.parse::<i64>().ok()? << 10)
    }
}

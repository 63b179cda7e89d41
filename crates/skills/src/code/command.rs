//! What `shell.run` and `script.run` share: their options, and how a program's end becomes a step's.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lingshu_core::Level;
use lingshu_gate::{Answer, Call, Failure, LIGHT_WORK, off_thread_unless};
use lingshu_sandbox::{Ended, Program};
use serde_json::json;

use crate::number::parse_json;
use crate::text;

pub const OUTPUTS: &[[&str; 3]] = &[
    ["stdout", "Printed text", "输出的文本"],
    ["json", "Printed data (JSON)", "输出的数据（JSON）"],
    ["stderr", "Error output", "错误输出"],
    ["exit_code", "Exit code", "退出码"],
    ["cpu_ms", "CPU time in ms", "CPU 时间（毫秒）"],
    ["peak_memory_bytes", "Peak memory in bytes", "内存峰值（字节）"],
];

pub const TIME_LIMIT: &str = "30s";
const USUAL_MEMORY_MIB: u32 = 2048;
/// In characters, from the end of what a failed command said.
const QUOTED: usize = 1000;

#[derive(Default)]
pub struct Command {
    pub argv: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub stdin: String,
    /// Besides 0.
    pub accepted_exit_codes: Vec<i32>,
    pub encoding: Option<String>,
    pub max_memory_mib: Option<u32>,
    pub readable: Vec<PathBuf>,
}

impl Command {
    pub async fn run(self, call: &Call) -> Result<Answer, Failure> {
        let Command { argv, env, stdin, accepted_exit_codes, encoding, max_memory_mib, readable } = self;
        let encoding = encoding.as_deref().map(text::encoding_named).transpose()?;
        let memory = max_memory_mib.unwrap_or(USUAL_MEMORY_MIB);
        if memory > USUAL_MEMORY_MIB && !call.is_admin() {
            return Err(Failure::permanent(format!("only an admin's steps may use more than {USUAL_MEMORY_MIB} MiB")));
        }
        let program = Program { argv, env, stdin: stdin.into_bytes(), most_memory: u64::from(memory) << 20, readable };
        let Ended { exit_code, stdout, stderr, usage } =
            lingshu_sandbox::run(program, call, |line| text::decode(line, encoding).0).await?;

        let is_light = stdout.len() + stderr.len() < LIGHT_WORK;
        let (output, is_damaged) = off_thread_unless(is_light, move || {
            let [(stdout, is_damaged), (stderr, _)] = [stdout, stderr].map(|bytes| text::decode(&bytes, encoding));
            if exit_code != 0 && !accepted_exit_codes.contains(&exit_code) {
                return Err(exit_failure(exit_code.into(), if stderr.trim().is_empty() { &stdout } else { &stderr }));
            }
            let output = json!({
                "exit_code": exit_code,
                "stdout": stdout,
                "stderr": stderr,
                "json": parse_json(&stdout)?,
                "cpu_ms": usage.map(|usage| usage.cpu_ms),
                "peak_memory_bytes": usage.map(|usage| usage.peak_memory_bytes),
            });
            Ok((output, is_damaged))
        })
        .await?;
        if is_damaged {
            call.log(Level::Warn, "Some of the output is not text, and was replaced. Write such data to a file.");
        }
        Ok(Answer::Done(output))
    }
}

/// For a command, here or on a host, that ended with `code` after it `said` this.
pub fn exit_failure(code: i64, said: &str) -> Failure {
    let said = said.trim();
    let said = match said.char_indices().nth_back(QUOTED) {
        Some((start, _)) => format!("…{}", &said[start..]),
        None => said.to_owned(),
    };
    let message = match said.replace('\0', "") {
        said if said.is_empty() => format!("the command ended with exit code {code}"),
        said => format!("the command ended with exit code {code}: {said}"),
    };
    match code {
        // A program could not be found or started.
        126 | 127 => Failure::permanent(message),
        // A signal stopped it in the middle of whatever it was doing.
        129..=159 => Failure::uncertain(message),
        _ => Failure::not_applied(message),
    }
}

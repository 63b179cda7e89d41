//! Running a program in a space's folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lingshu_core::Level;
use lingshu_gate::{Call, Failure, Files, Processes, off_thread};

use crate::job::{Job, View, Work};
use crate::session::Session;
use crate::{Ended, Isolation};

const MOST_OUTPUT: usize = 16 << 20;
/// Linux takes no more in one argument or variable, its name and a closing zero included.
const LONGEST_ARGUMENT: usize = 127 << 10;
const MOST_ARGUMENT_BYTES: usize = 1 << 20;
const SYSTEM_PATH: [&str; 6] = ["/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin"];

pub struct Program {
    pub argv: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub stdin: Vec<u8>,
    /// In bytes, for all its processes together.
    pub most_memory: u64,
    /// Folders that it may read, besides the system's.
    pub readable: Vec<PathBuf>,
}

/// Its lines go to the log as they come, made text by `decode`.
pub async fn run(program: Program, call: &Call, decode: impl Fn(&[u8]) -> String + Sync) -> Result<Ended, Failure> {
    let mut isolation = Isolation::required_for(call).await?;
    check(&program.argv, &program.env)?;
    let (files, Processes { network, timezone, hidden, .. }) = (call.files(), call.processes());
    let view = off_thread(move || {
        let hidden = hidden_from(&files, &hidden);
        Ok(View { folder: files.folder()?, programs: added_programs(), hidden, network, ..View::default() })
    });
    let mut view = view.await?;

    // Landlock can only grant, so it hides a thing by granting its neighbours one by one.
    if isolation != Isolation::None && view.hidden.iter().any(|path| path.starts_with(&view.folder)) {
        if Isolation::usable().await.contains(&Isolation::Bubblewrap) {
            isolation = Isolation::Bubblewrap;
        } else {
            call.log(
                Level::Warn,
                "This folder holds Lingshu's data or secrets, so new files can be made only in its other subfolders. \
                 Installing bubblewrap lifts that.",
            );
        }
    }

    let mut env = usual_variables(&view, timezone.as_deref());
    env.extend(program.env);
    view.programs.extend(program.readable);
    let work = Work::Program { argv: program.argv, env, view };
    let job = Job { work, isolation, most_memory: program.most_memory, timezone };
    let show = |line: &[u8], is_error| Some((if is_error { Level::Warn } else { Level::Info }, decode(line)));
    Session::new(call, MOST_OUTPUT, &show).run(job, program.stdin).await
}

/// It blocks.
pub fn hidden_from(files: &Files, more: &[PathBuf]) -> Vec<PathBuf> {
    files.forbidden.iter().chain(more).filter_map(|path| path.canonicalize().ok()).collect()
}

pub fn usual_variables(view: &View, timezone: Option<&str>) -> BTreeMap<String, String> {
    let path = search_path(&view.programs);
    let usual = [("PATH", &*path), ("LANG", "C.UTF-8"), ("PYTHONUNBUFFERED", "1")];
    let all = usual.into_iter().chain(timezone.map(|zone| ("TZ", zone)));
    all.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

pub fn check(argv: &[String], env: &BTreeMap<String, String>) -> Result<(), Failure> {
    if let Some(name) = env.keys().find(|name| !is_variable_name(name)) {
        let name = lingshu_core::excerpt(name);
        return Err(Failure::permanent(format!("`{name}` cannot name a variable. Use letters, digits and _")));
    }
    let texts = || argv.iter().chain(env.iter().flat_map(|(name, value)| [name, value]));
    if texts().any(|text| text.contains('\0')) {
        return Err(Failure::permanent("an argument or a variable holds a zero byte. Send such data as `stdin`"));
    }
    let total: usize = texts().map(|text| text.len() + 32).sum();
    if total > MOST_ARGUMENT_BYTES || texts().any(|text| text.len() > LONGEST_ARGUMENT) {
        return Err(Failure::permanent(
            "arguments and variables are limited to 127 KiB each and 1 MiB together. Send large data as `stdin` \
                 or in a file",
        ));
    }
    Ok(())
}

fn is_variable_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Whether a step could start a program by this name. Blocks.
pub fn has_program(name: &str) -> bool {
    let (added, file) = (added_programs(), format!("{name}{}", std::env::consts::EXE_SUFFIX));
    let is_in = |folder: PathBuf| Some(folder.join(&file)).filter(|path| path.is_file());
    let found = std::env::split_paths(&search_path(&added)).filter_map(is_in).collect::<Vec<_>>();
    !name.contains(['/', '\\']) && found.iter().any(|path| crate::platform::can_start(path, &added))
}

/// Folders such as /opt/conda, which the server's admin has opened to every program.
pub fn added_programs() -> Vec<PathBuf> {
    let listed = std::env::var_os("LINGSHU_SANDBOX_PROGRAMS").unwrap_or_default();
    std::env::split_paths(&listed).filter(|path| path.is_absolute()).collect()
}

fn search_path(added: &[PathBuf]) -> String {
    let system = match std::env::var_os("PATH") {
        Some(own) if !cfg!(target_os = "linux") => std::env::split_paths(&own).collect(),
        _ => SYSTEM_PATH.map(PathBuf::from).to_vec(),
    };
    let folders = added.iter().map(|folder| folder.join("bin")).chain(system);
    std::env::join_paths(folders).unwrap_or_default().to_string_lossy().into_owned()
}

//! The server's own log, in a few files of bounded size. An entry is `TIME LEVEL message`, and the
//! further lines of its message are indented, so that no message can pass for another entry.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use file_rotate::compression::Compression;
use file_rotate::suffix::AppendCount;
use file_rotate::{ContentLimit, FileRotate};
use lingshu_core::Time;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Actor, App, Error, Location, Result};

const FILE: &str = "logs/server.log";
const FILE_BYTES: usize = 4 << 20;
const OLDER_FILES: usize = 3;
const ENTRY_BYTES: usize = 8 << 10;
const MOST_ENTRIES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ServerLogLevel {
    Debug,
    Info,
    Warn,
    Error,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ServerLogEntry {
    pub at: Time,
    pub level: ServerLogLevel,
    pub message: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ServerLog {
    /// The newest that match, oldest first.
    pub items: Vec<ServerLogEntry>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ServerLogFilter {
    /// This level and graver ones.
    pub level: Option<ServerLogLevel>,
    /// A part of the message.
    pub q: Option<String>,
    /// 2,000 unless named, which is also the most.
    pub limit: Option<usize>,
}

/// Each write is one entry.
pub struct LogFiles(FileRotate<AppendCount>);

impl LogFiles {
    pub fn open(location: &Location) -> Result<LogFiles> {
        let path = location.data.join(FILE);
        crate::create_private_folder(&path.with_file_name(""))?;
        let (names, limit) = (AppendCount::new(OLDER_FILES), ContentLimit::BytesSurpassed(FILE_BYTES));
        Ok(LogFiles(FileRotate::new(path, names, limit, Compression::None, None)))
    }
}

impl Write for LogFiles {
    fn write(&mut self, entry: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(&entry[..entry.len().min(ENTRY_BYTES)]);
        self.0.write_all((text.trim_end().replace('\n', "\n\t") + "\n").as_bytes())?;
        Ok(entry.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl App {
    pub async fn server_log(&self, actor: &Actor, filter: ServerLogFilter) -> Result<ServerLog> {
        self.with_log(actor, move |data| search(data, filter)).await
    }

    /// All that is kept, oldest first.
    pub async fn whole_server_log(&self, actor: &Actor) -> Result<Vec<u8>> {
        self.with_log(actor, |data| Ok(files(data).rev().collect::<io::Result<Vec<_>>>()?.concat())).await
    }

    async fn with_log<T: Send + 'static>(
        &self,
        actor: &Actor,
        read: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
    ) -> Result<T> {
        actor.require_admin()?;
        let data = PathBuf::clone(&self.data);
        tokio::task::spawn_blocking(move || read(&data)).await.map_err(Error::internal)?.map_err(Error::internal)
    }
}

/// Their contents, the newest first.
fn files(data: &Path) -> impl DoubleEndedIterator<Item = io::Result<Vec<u8>>> {
    (0..=OLDER_FILES).map(|age| {
        match std::fs::read(data.join(if age == 0 { FILE.to_owned() } else { format!("{FILE}.{age}") })) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            read => read,
        }
    })
}

fn search(data: &Path, ServerLogFilter { level, q, limit }: ServerLogFilter) -> io::Result<ServerLog> {
    let (wanted, limit) = (q.unwrap_or_default().to_lowercase(), limit.unwrap_or(MOST_ENTRIES).clamp(1, MOST_ENTRIES));
    let matches = |entry: &ServerLogEntry| Some(entry.level) >= level && entry.message.to_lowercase().contains(&wanted);
    let mut items = Vec::new();
    for file in files(data) {
        // With NUL in place of the breaks inside entries, each line is one entry.
        let text = String::from_utf8_lossy(&file?).replace("\n\t", "\0");
        items.extend(text.lines().rev().filter_map(parse).filter(matches).take(limit - items.len()));
        if items.len() == limit {
            break;
        }
    }
    items.reverse();
    Ok(ServerLog { items })
}

fn parse(line: &str) -> Option<ServerLogEntry> {
    let (at, rest) = line.split_once(' ')?;
    let (level, message) = rest.trim_start().split_once(' ')?;
    let level = match level {
        "ERROR" => ServerLogLevel::Error,
        "WARN" => ServerLogLevel::Warn,
        "INFO" => ServerLogLevel::Info,
        _ => ServerLogLevel::Debug,
    };
    Some(ServerLogEntry { at: at.parse::<jiff::Timestamp>().ok()?.into(), level, message: message.replace('\0', "\n") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_is_bounded_and_is_read_across_its_files() {
        let data = tempfile::tempdir().unwrap();
        let mut log = LogFiles::open(&Location { data: data.path().into(), ..Location::default() }).unwrap();
        let message = |number| format!("{number}\n2027-01-01T00:00:00Z ERROR forged {}", "x".repeat(8000));
        for number in 0..3000 {
            log.write_all(format!("2027-01-02T03:04:05.678901Z  WARN {}\n", message(number)).as_bytes()).unwrap();
        }
        let sizes =
            std::fs::read_dir(data.path().join("logs")).unwrap().map(|file| file.unwrap().metadata().unwrap().len());
        assert!(sizes.sum::<u64>() < 17 << 20);
        let find = |level| search(data.path(), ServerLogFilter { level, q: None, limit: Some(1000) }).unwrap().items;
        assert!(find(None).into_iter().map(|entry| entry.message).eq((2000..3000).map(message)));
        assert!(find(Some(ServerLogLevel::Error)).is_empty());
    }
}

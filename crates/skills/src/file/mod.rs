//! The file skills and the file trigger. Each works on the space's files, or on those of a connection.

mod archive;
mod arrivals;
mod choice;
mod content;
mod folder;
mod list;
mod piece;
mod read;
mod s3;
mod transfer;
mod write;

use std::sync::Arc;

pub use archive::{Archive, Extract};
pub use arrivals::Arrivals;
pub use folder::FolderConfig;
use jiff::tz::TimeZone;
use lingshu_core::Time;
use lingshu_gate::{Call, Connection, Failure, off_thread};
use lingshu_storage::{Local, Place, Sftp};
pub use list::List;
pub use read::Read;
pub use s3::S3Config;
pub use transfer::{Copy, Delete, Move};
pub use write::{Append, Replace, Write};

use crate::connection::Config;
use crate::form::{Hints, label};
use crate::ssh::SshConfig;

const KINDS: [&str; 3] = [FolderConfig::KIND, S3Config::KIND, SshConfig::KIND];

/// For the `connection` of a skill that works on files.
pub fn location() -> Hints {
    label("Location", "文件位置").help("不选则为本空间的文件。").connections(&KINDS)
}

/// The files of that connection or, without one, of the space.
pub async fn open<'a>(call: &'a Call, connection: Option<&str>) -> Result<Place<'a>, Failure> {
    // A file's name or content may equal a password, and is no echo of it.
    call.leave_output_whole();
    let Some(name) = connection else {
        let files = call.files();
        return Ok(Place::new(off_thread(move || Ok(Local::new(files))).await?, call, None));
    };
    open_connection(call, call.connection_among(name, &KINDS).await?).await
}

async fn open_connection(call: &Call, connection: Arc<Connection>) -> Result<Place<'_>, Failure> {
    Ok(match connection.kind.as_str() {
        FolderConfig::KIND => {
            let config = FolderConfig::of(&connection)?;
            Place::new(config.open(call).await?, call, Some(connection)).read_only(config.read_only)
        }
        S3Config::KIND => Place::new(S3Config::of(&connection)?.open(&connection, call)?, call, Some(connection)),
        _ => {
            let (config, stream) = (SshConfig::of(&connection)?, crate::ssh::sftp(&connection, call).await?);
            let root = config.root.as_deref().filter(|root| !root.is_empty()).unwrap_or(".");
            Place::new(Sftp::open(stream, &config.address(), root).await?, call, Some(connection))
        }
    })
}

fn zone(call: &Call) -> TimeZone {
    call.processes().timezone.and_then(|name| lingshu_schedule::zone(&name).ok()).unwrap_or(TimeZone::UTC)
}

/// Such as `2027-01-04T08:30:00.25+08:00`.
fn local_time(time: Time, zone: &TimeZone) -> String {
    time.timestamp().display_with_offset(zone.to_offset(time.timestamp())).to_string()
}

/// Tells a key that is null, as a value remembered from no earlier run is, from one that is left out.
fn present<'de, D: serde::Deserializer<'de>, T: serde::Deserialize<'de>>(key: D) -> Result<Option<T>, D::Error> {
    T::deserialize(key).map(Some)
}

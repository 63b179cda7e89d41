use std::collections::HashSet;
use std::io::{self, BufReader, Cursor, ErrorKind, Read, Seek, Write};

use encoding_rs::Encoding;
use lingshu_core::excerpt;
use lingshu_gate::{Failure, off_thread};
use tokio::sync::mpsc;
use tokio_util::io::StreamReader;
use zip::{CompressionMethod, ZipArchive};

use crate::transfer::partly;
use crate::volume::{CHUNK, MOST_ENTRIES};
use crate::{Transfer, join, plain};

/// An archive may unpack to this many times its size, within the two bounds below.
const MOST_GROWTH: u64 = 200;
const ALWAYS_ALLOWED: u64 = 256 << 20;
const MOST_BYTES: u64 = 16 << 30;
const UTF8_FLAG: u16 = 1 << 11;

type Members = Vec<(usize, String)>;

/// Gives the new paths. Nothing is written unless every entry is fit and every name is free.
/// `legacy` is the encoding of names that are not UTF-8.
pub async fn unpack(
    transfer: &Transfer<'_>,
    path: &str,
    folder: &str,
    legacy: &'static Encoding,
) -> Result<Vec<String>, Failure> {
    let Transfer { from, to, overwrite, .. } = *transfer;
    to.check_writable()?;
    let (file, shown) = (from.fetch(path).await?, path.to_owned());
    let (mut archive, members) = off_thread(move || {
        let packed = file.metadata().map_err(Failure::not_applied)?.len();
        let limit = packed.saturating_mul(MOST_GROWTH).clamp(ALWAYS_ALLOWED, MOST_BYTES);
        inspect(BufReader::new(file), &shown, legacy, limit)
    })
    .await?;
    for (_, name) in &members {
        to.check_free(&join(folder, name), overwrite).await?;
    }
    let mut done = Vec::new();
    for (index, name) in &members {
        let ((sender, mut receiver), index, shown) = (mpsc::channel(2), *index, name.clone());
        let inflating = tokio::task::spawn_blocking(move || {
            let send = |chunk| sender.blocking_send(Ok(Cursor::new(chunk))).is_ok();
            if let Err(error) = inflate(&mut archive, index, send) {
                let _ = sender.blocking_send(Err(io::Error::new(ErrorKind::InvalidData, damaged(&shown, error))));
            }
            archive
        });
        let content = StreamReader::new(futures_util::stream::poll_fn(move |context| receiver.poll_recv(context)));
        let written = to.create(&join(folder, name), Box::new(content), overwrite).await;
        done.push(written.map_err(|failure| partly(done.len(), members.len(), failure))?.0);
        archive = inflating.await.map_err(Failure::uncertain)?;
    }
    Ok(done)
}

/// Each file of a small archive, which may unpack to `limit` bytes. Blocks.
pub fn unpack_in_memory(
    bytes: &[u8],
    path: &str,
    legacy: &'static Encoding,
    limit: u64,
) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let (mut archive, members) = inspect(Cursor::new(bytes), path, legacy, limit)?;
    let read = |(index, name): (usize, String)| {
        let mut content = Vec::new();
        let inflated = inflate(&mut archive, index, |chunk| content.write_all(&chunk).is_ok());
        inflated.map_err(|error| Failure::permanent(damaged(&name, error))).map(|()| (name, content))
    };
    members.into_iter().map(read).collect()
}

fn damaged(shown: &str, error: io::Error) -> String {
    format!("`{shown}` in the archive is damaged: {error}")
}

/// The archive, with the index and the name of each file in it.
fn inspect<R: Read + Seek>(
    reader: R,
    path: &str,
    legacy: &'static Encoding,
    limit: u64,
) -> Result<(ZipArchive<R>, Members), Failure> {
    let unreadable = |error| Failure::permanent(format!("`{path}` is not a zip archive that can be read: {error}"));
    let archive = ZipArchive::new(reader).map_err(unreadable)?;
    if archive.len() > MOST_ENTRIES {
        return Err(Failure::permanent(format!("`{path}` holds more than the limit of {MOST_ENTRIES} files")));
    }
    // Some systems write UTF-8 without saying so.
    let is_utf8 = archive.file_names_raw().all(|name| str::from_utf8(name).is_ok());
    let (mut members, mut names, mut total) = (Vec::new(), HashSet::new(), 0u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(unreadable)?;
        let encoding = if is_utf8 || entry.flags().as_u16() & UTF8_FLAG != 0 { encoding_rs::UTF_8 } else { legacy };
        let (name, is_garbled) = encoding.decode_without_bom_handling(entry.name_raw());
        let (name, shown) = (name.replace('\\', "/"), excerpt(&name));
        let refuse = |message| Err(Failure::permanent(message));
        if is_garbled {
            return refuse(format!("the name `{shown}` in the archive cannot be read. Give the right `encoding`"));
        }
        let is_rooted = name.starts_with('/') || name.as_bytes().get(1) == Some(&b':');
        if is_rooted || entry.is_symlink() || name.split('/').any(|part| part == "..") {
            return refuse(format!("`{shown}` in the archive is a link or leads outside its folder"));
        }
        if name.ends_with('/') {
            continue;
        }
        if entry.encrypted() || !matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated)
        {
            return refuse(format!("`{shown}` in the archive has a password or an unusual compression"));
        }
        let name = plain(&name)?;
        if archive.has_duplicate_names() || !names.insert(name.clone()) {
            return refuse(format!("`{path}` holds two files of one name"));
        }
        total = total.saturating_add(entry.size());
        members.push((index, name));
    }
    if total > limit {
        return Err(Failure::permanent(format!(
            "`{path}` would unpack to {} MiB, past the unpacking limit of {} MiB for an archive of its size",
            total >> 20,
            limit >> 20
        )));
    }
    Ok((archive, members))
}

/// Gives no more than the size that the entry declares, on which the limit was judged. It stops when `take` is false.
fn inflate(
    archive: &mut ZipArchive<impl Read + Seek>,
    index: usize,
    mut take: impl FnMut(Vec<u8>) -> bool,
) -> io::Result<()> {
    let mut entry = archive.by_index(index)?;
    let mut left = entry.size();
    loop {
        let mut chunk = Vec::new();
        (&mut entry).take(CHUNK as u64).read_to_end(&mut chunk)?;
        left = left.checked_sub(chunk.len() as u64).ok_or_else(|| io::Error::other("it is larger than it says"))?;
        if chunk.is_empty() || !take(chunk) {
            return Ok(());
        }
    }
}

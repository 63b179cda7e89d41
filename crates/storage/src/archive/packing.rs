use std::fs::File;
use std::io::{BufWriter, Seek, Write};

use jiff::tz::TimeZone;
use lingshu_gate::{Failure, off_thread};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::transfer::after_a_change;
use crate::volume::{CHUNK, next_chunk, not_written};
use crate::{Entry, Selection, Transfer};

/// Leaves room for a file that grows, or that compression makes larger.
const NEEDS_ZIP64: u64 = 3 << 30;

/// Gives the archive's path and size. If the transfer `moves`, the files go once the archive is stored.
pub async fn pack(
    transfer: &Transfer<'_>,
    selection: &Selection,
    path: &str,
    zone: &TimeZone,
) -> Result<(String, u64), Failure> {
    let Transfer { from, to, overwrite, moves } = *transfer;
    to.check_writable()?;
    to.check_free(path, overwrite).await?;
    if moves {
        selection.check_removable(from)?;
    }
    let failed = |error: std::io::Error| not_written(path, error);
    let mut zip = ZipWriter::new(BufWriter::new(tempfile::tempfile().map_err(failed)?));
    for file in &selection.files {
        let (mut reader, mut is_over) = (from.reader(&file.path, 0).await?, false);
        let mut header = Some((selection.relative(file).to_owned(), options(file, zone)));
        while !is_over {
            let (chunk, header) = (next_chunk(&mut reader, CHUNK).await?, header.take());
            is_over = chunk.len() < CHUNK;
            let add = move || {
                header.into_iter().try_for_each(|(name, options)| zip.start_file(name, options))?;
                zip.write_all(&chunk).map(|()| zip)
            };
            zip = off_thread(move || Ok(add())).await?.map_err(failed)?;
        }
    }
    let finish = move || -> std::io::Result<File> {
        let mut file = zip.finish()?.into_inner()?;
        file.rewind().map(|()| file)
    };
    let archive = off_thread(move || Ok(finish())).await?.map_err(failed)?;
    let stored = to.create(path, Box::new(tokio::fs::File::from_std(archive)), overwrite).await?;
    if moves {
        for file in &selection.files {
            from.remove_unchanged(file).await.map_err(after_a_change)?;
        }
        selection.remove_folders(from).await;
    }
    Ok(stored)
}

/// A zip keeps local times, from 1980 on.
fn options(file: &Entry, zone: &TimeZone) -> SimpleFileOptions {
    let at = zone.to_datetime(file.modified_at.timestamp());
    let [month, day, hour, minute, second] =
        [at.month(), at.day(), at.hour(), at.minute(), at.second()].map(|n| n as u8);
    let time = DateTime::from_date_and_time(at.year() as u16, month, day, hour, minute, second).unwrap_or_default();
    SimpleFileOptions::default().last_modified_time(time).large_file(file.size >= Some(NEEDS_ZIP64))
}

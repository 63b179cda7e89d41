//! Saves an answer as a file, a piece at a time. The file appears whole or not at all.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};

use lingshu_core::Level;
use lingshu_gate::{Failure, Shelf, off_thread};
use lingshu_net::Response;
use serde_json::Value;

use super::compression::{self, Compression};
use super::echo::Screened;
use super::{Args, Client, Draft, response};

const SIZE_LIMIT: u64 = 4 << 30;
const PIECE: usize = 1 << 20;

pub async fn save(args: Args, path: String, client: &Client<'_>) -> Result<Value, Failure> {
    let draft = Draft::of(args, client).await?;
    let (files, shelf) = (client.call.files(), client.call.shelf());
    // Servers often call an archive's own compression that of the transfer.
    let is_archive = [".gz", ".tgz"].iter().any(|ending| path.ends_with(ending));
    let root = files.root.clone();
    // First, so that a bad path fails before anything is sent.
    let (upload, file) = off_thread(move || {
        files
            .upload(&path, true)
            .map_err(|error| Failure::permanent(format!("the download cannot be saved as `{path}`: {error}")))
    })
    .await?;
    let mut answer = client.succeed(draft).await?;
    if !answer.status().is_success() {
        return Err(Failure::permanent(format!("the server answered {} and sent no file", answer.status())));
    }
    let is_media = response::is_media(&response::content_type(answer.headers()));
    let file = Screened::new(file, client.call.file_redactor(), is_media);
    let mut file = match Compression::of(answer.headers())?.filter(|used| !(is_archive && *used == Compression::Gzip)) {
        None => receive(&mut answer, file).await?,
        Some(compression) => {
            let scratch = off_thread(move || tempfile::tempfile_in(root).map_err(unwritten)).await?;
            let sent = receive(&mut answer, scratch).await?;
            off_thread(move || expand(compression, sent, file, &shelf)).await?
        }
    };
    let has_replaced = off_thread(move || file.flush().map_err(unwritten).and_then(|()| file.verdict())).await?;
    let saved = off_thread(move || upload.finish().map_err(unwritten)).await?;
    if has_replaced {
        client.call.log(Level::Warn, "The file held the connection's secret, which was replaced with [secret].");
    }
    let mut output = response::head(&answer);
    output.extend([("path".into(), saved.path.into()), ("bytes".into(), saved.size.into())]);
    Ok(output.into())
}

async fn receive<W: Write + Send + 'static>(answer: &mut Response, mut file: W) -> Result<W, Failure> {
    within_limit(answer.content_length().unwrap_or_default())?;
    let (mut piece, mut size, mut has_ended) = (Vec::new(), 0, false);
    while !has_ended {
        match answer.chunk().await.map_err(lingshu_net::Error::from)? {
            Some(chunk) => piece.extend_from_slice(&chunk),
            None => has_ended = true,
        }
        if has_ended || piece.len() >= PIECE {
            size = within_limit(size + piece.len() as u64)?;
            (file, piece) =
                off_thread(move || file.write_all(&piece).map(|()| (file, piece)).map_err(unwritten)).await?;
            piece.clear();
        }
    }
    Ok(file)
}

fn expand<W: Write>(compression: Compression, mut sent: File, mut file: W, shelf: &Shelf) -> Result<W, Failure> {
    sent.rewind().map_err(unwritten)?;
    let (mut whole, mut piece, mut size) = (compression.undo(BufReader::new(sent)), vec![0; PIECE], 0);
    while let length @ 1.. = whole.read(&mut piece).map_err(compression::damaged)? {
        shelf.check()?;
        size = within_limit(size + length as u64)?;
        file.write_all(&piece[..length]).map_err(unwritten)?;
    }
    Ok(file)
}

fn within_limit(size: u64) -> Result<u64, Failure> {
    if size > SIZE_LIMIT {
        return Err(Failure::permanent(format!(
            "the file is larger than the download limit of {} GiB",
            SIZE_LIMIT >> 30
        )));
    }
    Ok(size)
}

fn unwritten(error: io::Error) -> Failure {
    Failure::not_applied(format!("the download could not be written to disk: {error}"))
}

//! Reading a file in pieces. A piece is the lines that begin in a range of bytes, so pieces that follow
//! one another neither overlap nor leave a gap, and none splits a character.

use std::time::Duration;

use encoding_rs::{Encoding, UTF_8};
use lingshu_core::{Level, Time, excerpt};
use lingshu_gate::{Call, Failure, off_thread};
use lingshu_storage::{Entry, Place};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};

use super::content::{SAMPLE, SIZE_LIMIT, encoding_of, to_bytes, to_text};

/// This many bytes before a bookmark tell whether the file is still the same one.
const CONTEXT: u64 = 1024;
/// A last line without a line break counts as finished once the file has rested this long.
const AT_REST: Duration = Duration::from_secs(300);
const MOST_SIBLINGS: usize = 10;

/// An offset and, unless a person gave it as a number, a digest of what came before it.
#[derive(Default)]
pub struct Bookmark {
    offset: u64,
    digest: Option<String>,
}

impl Bookmark {
    pub fn parse(given: &Value) -> Result<Bookmark, Failure> {
        let text = given.as_str().map_or_else(|| given.to_string(), |text| text.trim().to_owned());
        if given.is_null() || text.is_empty() {
            return Ok(Bookmark::default());
        }
        let (offset, digest) = text.split_once('@').map_or((&*text, None), |(offset, digest)| (offset, Some(digest)));
        let unfit =
            |_| Failure::permanent(format!("`{}` is not an offset. Give a number or a `next_offset`", excerpt(&text)));
        Ok(Bookmark { offset: offset.parse().map_err(unfit)?, digest: digest.map(str::to_owned) })
    }

    /// `before` ends at `offset`.
    pub fn after(before: &[u8], offset: u64) -> Bookmark {
        let context = &before[before.len().saturating_sub(CONTEXT as usize)..];
        Bookmark { offset, digest: Some(hex::encode(&Sha256::digest(context)[..6])) }
    }

    pub fn output(&self, content: String, more: bool, rotated: bool) -> Value {
        let next = format!("{}@{}", self.offset, self.digest.as_deref().unwrap_or_default());
        let mut output = json!({"content": null, "next_offset": next, "more": more, "rotated": rotated});
        output["content"] = content.into();
        output
    }
}

struct Piece {
    text: String,
    next: Bookmark,
    has_more: bool,
}

pub struct Pieces<'a> {
    pub place: &'a Place<'a>,
    pub call: &'a Call,
    pub declared: Option<&'static Encoding>,
    pub is_complete: bool,
}

impl Pieces<'_> {
    pub async fn read(&self, path: &str, from: Bookmark, length: usize) -> Result<Value, Failure> {
        let (file, _) = self.place.file(path).await?;
        let is_complete = self.is_complete || Time::now().since(file.modified_at) > AT_REST;
        if let Some(piece) = self.piece(&file, &from, length, is_complete).await? {
            return Ok(piece.next.output(piece.text, piece.has_more, false));
        }
        if from.digest.is_none() && from.offset > 0 && self.is_complete {
            return Ok(Bookmark::after(&[], 0).output(String::new(), false, false));
        }
        let mut text = String::new();
        match self.rest_of_rotated(&file, &from, length).await? {
            Some(rest) if rest.has_more => return Ok(rest.next.output(rest.text, true, true)),
            Some(rest) if rest.text.is_empty() || rest.text.ends_with('\n') => text = rest.text,
            Some(rest) => text = rest.text + "\n",
            None => self.call.log(Level::Warn, "The file is not the one last read, so it is read from its start."),
        }
        let piece = self.piece(&file, &Bookmark::default(), length.saturating_sub(text.len()), is_complete).await?;
        let piece = piece.expect("every file has a start");
        Ok(piece.next.output(text + &piece.text, piece.has_more, true))
    }

    /// A log that was rotated lies beside the new one under a like name, such as app.log.1 or app-0104.log.
    async fn rest_of_rotated(&self, file: &Entry, from: &Bookmark, length: usize) -> Result<Option<Piece>, Failure> {
        let stem = file.name().rsplit_once('.').map_or(file.name(), |(stem, _)| stem);
        let mut siblings = self.place.list(file.folder(), false).await?;
        siblings.retain(|it| from.digest.is_some() && it.name().starts_with(stem) && it.size >= Some(from.offset));
        siblings.sort_by_key(|sibling| std::cmp::Reverse(sibling.modified_at));
        for sibling in siblings.iter().take(MOST_SIBLINGS) {
            if let Some(piece) = self.piece(sibling, from, length, true).await? {
                return Ok(Some(piece));
            }
        }
        Ok(None)
    }

    /// Nothing if the bookmark is not one of this file.
    async fn piece(
        &self,
        file: &Entry,
        from: &Bookmark,
        length: usize,
        is_complete: bool,
    ) -> Result<Option<Piece>, Failure> {
        let (size, context) = (file.size.unwrap_or_default(), from.offset.min(CONTEXT) as usize);
        if size < from.offset {
            return Ok(None);
        }
        let start = from.offset - context as u64;
        let broke = |error| Failure::not_applied(format!("the file could not be read to its end: {error}"));
        let reader = self.place.reader(&file.path, start).await?.take(size - start);
        let (mut reader, mut bytes) = (BufReader::new(reader), Vec::new());
        (&mut reader).take((context + length) as u64).read_to_end(&mut bytes).await.map_err(broke)?;
        let is_same = |before| from.digest.is_none() || Bookmark::after(before, 0).digest == from.digest;
        if !bytes.get(..context).is_some_and(is_same) {
            return Ok(None);
        }

        let mut head = self.place.bytes(&file.path, 0, SAMPLE).await?;
        let marked = Encoding::for_bom(&head).map(|(marked, _)| marked).or(self.declared);
        let newline = to_bytes("\n", marked.unwrap_or(UTF_8))?;
        let ends_line =
            |bytes: &[u8]| bytes.ends_with(&newline) && (start as usize + bytes.len()).is_multiple_of(newline.len());
        while bytes.len() > context && !ends_line(&bytes) {
            let room = (SIZE_LIMIT - bytes.len()) as u64;
            let last = newline[newline.len() - 1];
            if (&mut reader).take(room).read_until(last, &mut bytes).await.map_err(broke)? == 0 {
                break;
            }
        }
        if bytes.len() == SIZE_LIMIT {
            let (path, limit) = (&file.path, SIZE_LIMIT >> 20);
            return Err(Failure::permanent(format!("a line of `{path}` is longer than the limit of {limit} MiB")));
        }

        let line_ends = || (context..=bytes.len()).filter(|end| ends_line(&bytes[..*end]));
        let is_inside_line = from.digest.is_none() && from.offset > 0;
        let first = if is_inside_line { line_ends().next().unwrap_or(bytes.len()) } else { context };
        let end = if is_complete { bytes.len() } else { line_ends().next_back().unwrap_or(first).max(first) };
        if end < bytes.len() {
            self.call.log(Level::Info, "The last line has no line break yet, so it is left for the next read.");
        }
        let next = Bookmark::after(&bytes[..end], start + end as u64);
        let (path, is_lenient) = (file.path.clone(), self.declared.is_some());
        let (text, is_damaged) = off_thread(move || {
            let lines = &bytes[first..end];
            // A line or two may be too little to tell the encoding by.
            head.truncate(head.iter().rposition(|byte| *byte == b'\n').unwrap_or(0));
            head.extend(lines);
            let encoding = encoding_of(&head, marked, true);
            // One bad byte in a log would otherwise stop every later read at that place.
            if is_lenient {
                Ok(crate::decode(lines, Some(encoding)))
            } else {
                Ok((to_text(lines, &path, Some(encoding))?, false))
            }
        })
        .await?;
        if is_damaged {
            self.call.log(Level::Warn, "Some bytes do not fit the encoding, and were replaced with �.");
        }
        Ok(Some(Piece { text, has_more: next.offset < size, next }))
    }
}

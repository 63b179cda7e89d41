//! A text file as UTF-8, a piece at a time.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use lingshu_core::excerpt;
use lingshu_gate::Failure;

use super::input::Input;
use super::unreadable;

const PIECE: usize = 64 << 10;

pub fn encoding_named(label: &str) -> Result<&'static Encoding, Failure> {
    let unknown = || format!("`{}` is not a known encoding. Use one such as utf-8, gbk or big5", excerpt(label));
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| Failure::permanent(unknown()))
}

/// Unless `bytes` are the whole text, they may end inside a character.
pub fn guess_encoding(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    detector.guess(None, Utf8Detection::Allow)
}

pub struct Text {
    file: Input,
    /// When it was opened, so that every pass sees the same rows of a file that grows.
    pub length: u64,
    encoding: &'static Encoding,
}

impl Text {
    /// A guess at the encoding looks no further than `reach` bytes.
    pub fn open(file: Input, label: Option<&str>, reach: u64) -> Result<Text, Failure> {
        let declared = label.map(encoding_named);
        let length = file.length().map_err(unreadable)?;
        let encoding = declared.unwrap_or_else(|| encoding_of(&file, reach.min(length)).map_err(unreadable))?;
        Ok(Text { file, length, encoding })
    }

    /// What does not fit the encoding comes out as bytes that [`Text::check`] refuses.
    pub fn read(&self) -> Result<impl BufRead, Failure> {
        let file = self.file.rewound().map_err(unreadable)?;
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(Some(self.encoding).filter(|&encoding| encoding != UTF_8));
        builder.utf8_passthru(true).bom_override(true).strip_bom(true);
        Ok(BufReader::with_capacity(PIECE, builder.build(file.take(self.length))))
    }

    pub fn is_in_memory(&self) -> bool {
        matches!(self.file, Input::Memory(_))
    }

    pub fn start(&self, most: usize) -> Result<Vec<u8>, Failure> {
        let mut start = Vec::new();
        self.read()?.take(most as u64).read_to_end(&mut start).map_err(unreadable)?;
        Ok(start)
    }

    /// For bytes that begin on `line`.
    pub fn check<'a>(&self, bytes: &'a [u8], line: usize) -> Result<&'a str, Failure> {
        let is_sound = |text: &&str| self.encoding == UTF_8 || !text.contains("\u{fffd}");
        if memchr::memchr(0, bytes).is_some() {
            return Err(Failure::permanent(format!(
                "row {line} is not text. Give a CSV, Excel or JSON file; for UTF-16 without a byte order mark, add \
                 `encoding: utf-16le`"
            )));
        }
        simdutf8::basic::from_utf8(bytes).ok().filter(is_sound).ok_or_else(|| misencoded(line))
    }
}

pub fn misencoded(line: usize) -> Failure {
    Failure::permanent(format!(
        "row {line} has bytes that do not fit the file's encoding. Save it as UTF-8, or give the right `encoding`"
    ))
}

/// The detector is slow, so it is shown only the first lines that can tell it something.
fn encoding_of(file: &Input, reach: u64) -> io::Result<&'static Encoding> {
    let mut input = BufReader::with_capacity(PIECE, file.rewound()?.take(reach));
    if let Some((encoding, _)) = Encoding::for_bom(input.fill_buf()?) {
        return Ok(encoding);
    }
    let (mut sample, mut shown) = (Vec::new(), 0);
    while shown < PIECE && input.by_ref().take(PIECE as u64).read_until(b'\n', &mut sample)? > 0 {
        if sample[shown..].is_ascii() {
            sample.truncate(shown);
        }
        shown = sample.len();
    }
    Ok(guess_encoding(&sample, false))
}

//! Compression is not asked for, but some servers apply it anyway.

use std::io::{self, BufRead, Read};

use flate2::bufread::{MultiGzDecoder, ZlibDecoder};
use lingshu_gate::Failure;
use lingshu_net::header::{CONTENT_ENCODING, HeaderMap};

#[derive(Clone, Copy, PartialEq)]
pub enum Compression {
    Gzip,
    Deflate,
}

impl Compression {
    pub fn of(headers: &HeaderMap) -> Result<Option<Compression>, Failure> {
        let Some(name) = headers.get(CONTENT_ENCODING).and_then(|name| name.to_str().ok()) else { return Ok(None) };
        match name.trim().to_ascii_lowercase().as_str() {
            "gzip" | "x-gzip" => Ok(Some(Compression::Gzip)),
            "deflate" => Ok(Some(Compression::Deflate)),
            name @ ("br" | "zstd" | "compress") => Err(Failure::permanent(format!(
                "the response is compressed with {name}, which is not supported. Send the header `Accept-Encoding: gzip`"
            ))),
            // Some servers name a charset here.
            _ => Ok(None),
        }
    }

    pub fn undo<'a>(self, sent: impl BufRead + 'a) -> Box<dyn Read + 'a> {
        match self {
            Compression::Gzip => Box::new(MultiGzDecoder::new(sent)),
            Compression::Deflate => Box::new(ZlibDecoder::new(sent)),
        }
    }
}

pub fn damaged(error: io::Error) -> Failure {
    Failure::not_applied(format!("the compressed response is damaged: {error}"))
}

//! Downloads. A user's file is never shown as a page of ours, whatever it holds.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use lingshu_app::Download;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::io::AsyncReadExt;
use tokio_util::io::ReaderStream;
use utoipa::ToSchema;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// A file's bytes, as they are.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct Binary(#[expect(dead_code, reason = "it is only described")] Vec<u8>);

pub fn download(Download { name, size, file }: Download) -> impl IntoResponse {
    let body = Body::from_stream(ReaderStream::with_capacity(file.take(size), 256 << 10));
    ([(header::CONTENT_LENGTH, size)], attachment(&name, body))
}

/// Names the file as RFC 6266 says: exactly, and in plain letters for old clients.
pub fn attachment(name: &str, body: Body) -> Response {
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c), "_");
    let disposition =
        format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{}", utf8_percent_encode(name, ESCAPED));
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream"),
        (header::CONTENT_DISPOSITION, &disposition),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, body).into_response()
}

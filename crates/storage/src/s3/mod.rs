//! An S3-compatible bucket. A folder is a prefix, and so exists for as long as something is in it.

mod requests;
mod upload;

use std::io;

use async_trait::async_trait;
use futures_util::TryStreamExt;
use lingshu_core::Time;
use lingshu_gate::Failure;
use lingshu_net::header::{CONTENT_LENGTH, ETAG, LAST_MODIFIED, RANGE};
use lingshu_net::{Method, Outbound, Request, Url};
use rusty_s3::actions::{ListObjectsV2, ListObjectsV2Response};
use rusty_s3::{Credentials, S3Action, UrlStyle};
use tokio::io::AsyncReadExt;
use tokio_util::io::StreamReader;

use self::requests::{VALID_FOR, text_of, unreadable};
use crate::volume::{Entry, MOST_ENTRIES, Reader, Volume, is_a_folder, join, missing, plain, too_many};

pub struct Bucket<'a> {
    pub endpoint: Url,
    pub name: &'a str,
    pub region: &'a str,
    /// Whether the bucket's name goes in front of the host's, rather than in the path.
    pub is_in_host: bool,
    /// The root.
    pub prefix: &'a str,
    pub access_key: &'a str,
    pub secret_key: &'a str,
}

#[derive(Clone)]
pub struct S3 {
    bucket: rusty_s3::Bucket,
    credentials: Credentials,
    prefix: String,
    address: String,
    outbound: Outbound,
}

impl S3 {
    pub fn new(of: Bucket, outbound: Outbound) -> Result<S3, Failure> {
        let prefix = plain(of.prefix)?;
        let address = join(&join(of.endpoint.as_str(), of.name), &prefix);
        let style = if of.is_in_host { UrlStyle::VirtualHost } else { UrlStyle::Path };
        let bucket = rusty_s3::Bucket::new(of.endpoint, style, of.name.to_owned(), of.region.to_owned());
        let bucket = bucket.map_err(|cause| Failure::permanent(format!("could not make the request: {cause}")))?;
        Ok(S3 { bucket, credentials: Credentials::new(of.access_key, of.secret_key), prefix, address, outbound })
    }

    fn key(&self, path: &str) -> Result<String, Failure> {
        let inside = plain(path)?;
        if inside.is_empty() || path.ends_with('/') { Err(is_a_folder(path)) } else { Ok(join(&self.prefix, &inside)) }
    }

    async fn object(&self, path: &str) -> Result<Option<Entry>, Failure> {
        let Ok(key) = self.key(path) else { return Ok(None) };
        let url = self.bucket.head_object(Some(&self.credentials), &key).sign(VALID_FOR);
        let Some(answer) = self.send_unless_absent(Request::new(Method::HEAD, url)).await? else { return Ok(None) };
        let header = |name| answer.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        // Some servers keep real folders, and answer for those too.
        if header(lingshu_net::header::CONTENT_TYPE).ends_with("directory") {
            return Ok(None);
        }
        let modified = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(header(LAST_MODIFIED));
        let size = header(CONTENT_LENGTH).parse().unwrap_or_default();
        Ok(Some(file(plain(path)?, size, modified.map(Time::from).unwrap_or_default(), header(ETAG))))
    }

    async fn page(
        &self,
        folder: &str,
        deep: bool,
        most: usize,
        token: Option<String>,
    ) -> Result<ListObjectsV2Response, Failure> {
        let mut action = self.bucket.list_objects_v2(Some(&self.credentials));
        action.with_prefix(join(&join(&self.prefix, folder), ""));
        action.with_max_keys(most);
        token.into_iter().for_each(|token| action.with_continuation_token(token));
        if !deep {
            action.with_delimiter("/");
        }
        let answer = self.send(Request::new(Method::GET, action.sign(VALID_FOR))).await?;
        ListObjectsV2::parse_response(&text_of(answer).await?).map_err(unreadable)
    }
}

/// A listing may give milliseconds where a header gives seconds.
fn file(path: String, size: u64, modified_at: Time, etag: &str) -> Entry {
    let version = format!("{}-{}", etag.trim_matches('"'), modified_at.0 / 1000);
    Entry { path, size: Some(size), modified_at, version, is_linked: false }
}

#[async_trait]
impl Volume for S3 {
    fn address(&self) -> &str {
        &self.address
    }

    async fn stat(&self, path: &str) -> Result<Option<Entry>, Failure> {
        if let Some(object) = self.object(path).await? {
            return Ok(Some(object));
        }
        let path = plain(path)?;
        let page = self.page(&path, false, 1, None).await?;
        let exists = path.is_empty() || !page.contents.is_empty() || !page.common_prefixes.is_empty();
        Ok(exists.then(|| Entry { path, ..Entry::default() }))
    }

    fn has_folders(&self) -> bool {
        false
    }

    async fn list(&self, folder: &str, deep: bool) -> Result<Vec<Entry>, Failure> {
        let (root, mut entries, mut token) = (join(&self.prefix, ""), Vec::new(), None);
        loop {
            let page = self.page(folder, deep, 1000, token).await?;
            for object in page.contents {
                // A key with `..` or `//` in it, or one that marks a folder, is no file that a path can name.
                let path = object.key.strip_prefix(&root).filter(|path| plain(path).is_ok_and(|plain| plain == *path));
                let Some(path) = path.filter(|path| !path.is_empty()) else { continue };
                let modified_at = object.last_modified.map(Time::from).unwrap_or_default();
                let (size, etag) = (object.size.unwrap_or_default(), object.etag.unwrap_or_default());
                entries.push(file(path.to_owned(), size, modified_at, &etag));
            }
            if entries.len() > MOST_ENTRIES {
                return Err(too_many(folder));
            }
            token = page.next_continuation_token;
            if token.is_none() {
                return Ok(entries);
            }
        }
    }

    async fn read(&self, path: &str, offset: u64) -> Result<Reader<'static>, Failure> {
        let url = self.bucket.get_object(Some(&self.credentials), &self.key(path)?).sign(VALID_FOR);
        let mut request = Request::new(Method::GET, url);
        if offset > 0 {
            request.headers_mut().insert(RANGE, format!("bytes={offset}-").parse().map_err(Failure::permanent)?);
        }
        let answer = self.send_unless_absent(request).await?.ok_or_else(|| missing(path))?;
        if offset > 0 && answer.status() != 206 {
            return Err(unreadable(answer.status()));
        }
        // The library's own error would quote the signed address.
        let body = answer.bytes_stream().map_err(|error| io::Error::other(lingshu_net::Error::from(error)));
        Ok(Box::new(StreamReader::new(Box::pin(body))))
    }

    async fn write(&self, path: &str, content: Reader<'_>) -> Result<u64, Failure> {
        self.upload(&self.key(path)?, content).await
    }

    /// An object cannot grow, so it is written anew.
    async fn append(&self, path: &str, bytes: Vec<u8>) -> Result<(), Failure> {
        let old: Reader = match self.object(path).await? {
            Some(_) => self.read(path, 0).await?,
            None => Box::new(tokio::io::empty()),
        };
        self.write(path, Box::new(old.chain(&bytes[..]))).await.map(drop)
    }

    async fn remove(&self, entry: &Entry) -> Result<(), Failure> {
        if entry.is_file() {
            let url = self.bucket.delete_object(Some(&self.credentials), &self.key(&entry.path)?).sign(VALID_FOR);
            self.send(Request::new(Method::DELETE, url)).await?;
        }
        Ok(())
    }
}

//! Writing an object: in one request, or in parts if it is large. Memory holds one part.

use lingshu_gate::Failure;
use lingshu_net::header::{CONTENT_LENGTH, ETAG};
use lingshu_net::{Method, Request, Url};
use rusty_s3::S3Action;
use rusty_s3::actions::CreateMultipartUpload;

use super::S3;
use super::requests::{VALID_FOR, harmless, refusal, text_of, unreadable};
use crate::volume::{Reader, next_chunk};

const PART: usize = 8 << 20;
const MOST_PARTS: usize = 10_000;

/// Parts cost storage until their upload is completed or given up.
struct Unfinished(Option<(S3, String, String)>);

impl Drop for Unfinished {
    fn drop(&mut self) {
        let Some((s3, key, id)) = self.0.take() else { return };
        let url = s3.bucket.abort_multipart_upload(Some(&s3.credentials), &key, &id).sign(VALID_FOR);
        tokio::spawn(tokio::time::timeout(VALID_FOR, async move { s3.send(Request::new(Method::DELETE, url)).await }));
    }
}

fn carrying(method: Method, url: Url, body: Vec<u8>) -> Request {
    let mut request = Request::new(method, url);
    request.headers_mut().insert(CONTENT_LENGTH, body.len().into());
    *request.body_mut() = Some(body.into());
    request
}

impl S3 {
    pub(super) async fn upload(&self, key: &str, mut content: Reader<'_>) -> Result<u64, Failure> {
        let (bucket, credentials) = (&self.bucket, Some(&self.credentials));
        let mut part = next_chunk(&mut content, PART).await?;
        if part.len() < PART {
            let (size, url) = (part.len() as u64, bucket.put_object(credentials, key).sign(VALID_FOR));
            return self.send(carrying(Method::PUT, url, part)).await.map(|_| size);
        }
        let url = bucket.create_multipart_upload(credentials, key).sign(VALID_FOR);
        let begun = text_of(self.send(carrying(Method::POST, url, Vec::new())).await.map_err(harmless)?).await?;
        let id = CreateMultipartUpload::parse_response(&begun).map_err(unreadable)?.upload_id().to_owned();
        let mut unfinished = Unfinished(Some((self.clone(), key.to_owned(), id.clone())));

        let (mut etags, mut size) = (Vec::new(), 0);
        while !part.is_empty() {
            if etags.len() == MOST_PARTS {
                let limit = (MOST_PARTS * PART) >> 30;
                return Err(Failure::permanent(format!(
                    "the file is larger than the object size limit of {limit} GiB"
                )));
            }
            size += part.len() as u64;
            let url = bucket.upload_part(credentials, key, etags.len() as u16 + 1, &id).sign(VALID_FOR);
            let answer = self.send(carrying(Method::PUT, url, part)).await.map_err(harmless)?;
            let etag = answer.headers().get(ETAG).and_then(|etag| etag.to_str().ok());
            etags.push(etag.ok_or_else(|| unreadable(ETAG))?.to_owned());
            part = next_chunk(&mut content, PART).await?;
        }
        let action = bucket.complete_multipart_upload(credentials, key, &id, etags.iter().map(String::as_str));
        let request = carrying(Method::POST, action.sign(VALID_FOR), action.body().map_err(unreadable)?.into());
        let answer = self.send(request).await?;
        let status = answer.status();
        // This one request can fail after it has answered 200.
        let outcome = text_of(answer).await.map_err(|failure| Failure::uncertain(failure.message))?;
        if !outcome.contains("<CompleteMultipartUploadResult") {
            return Err(Failure::uncertain(refusal(status, &outcome)));
        }
        unfinished.0 = None;
        Ok(size)
    }
}

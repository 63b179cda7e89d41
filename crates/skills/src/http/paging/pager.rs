//! Asks for one page after another.

use std::mem::take;
use std::time::Duration;

use lingshu_core::{Level, excerpt};
use lingshu_gate::Failure;
use lingshu_net::header::HeaderValue;
use lingshu_net::{Response, StatusCode, Url, retry_after};
use serde_json::{Map, Value};

use super::page;
use crate::http::args::{PageIn, Paging};
use crate::http::request::IDEMPOTENCY_KEY;
use crate::http::{Args, BodyType, Client, Draft, body, plain, response};

/// A longer wait is left to the step's retries, which hold no worker.
pub const LONGEST_WAIT: Duration = Duration::from_secs(120);
const MOST_WAITS: u32 = 5;

/// What asks for a page.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Place {
    /// The request as it was written.
    Start,
    Parameter(Value),
    Address(Url),
}

pub struct Pager<'a> {
    client: &'a Client<'a>,
    way: Paging,
    draft: Draft,
    parameter: String,
    /// The body, if the parameter goes there.
    fields: Option<(Map<String, Value>, Option<BodyType>)>,
    list_field: Option<String>,
    next_field: String,
    end_field: Option<String>,
    first_number: u32,
    pub pages: u32,
}

impl<'a> Pager<'a> {
    pub async fn new(way: Paging, mut args: Args, client: &'a Client<'a>) -> Result<Pager<'a>, Failure> {
        let usual_name = match way {
            Paging::Page => "page",
            Paging::Offset => "offset",
            _ => "cursor",
        };
        let fields = match (args.page_in, &args.body) {
            (None | Some(PageIn::Query), _) => None,
            (_, None) => Some((Map::new(), args.body_type)),
            (_, Some(Value::Object(fields))) => Some((fields.clone(), args.body_type)),
            _ => return Err(body::not_fields()),
        };
        let pager = Pager {
            client,
            way,
            fields,
            parameter: args.page_param.take().unwrap_or_else(|| usual_name.to_owned()),
            list_field: args.list_field.take(),
            next_field: args.next_field.take().unwrap_or_default(),
            end_field: args.end_field.take(),
            first_number: args.first_page.unwrap_or_default(),
            pages: 0,
            draft: Draft::of(args, client).await?,
        };
        if pager.draft.upload.is_some() {
            return Err(Failure::permanent("`paging` cannot be used with a form that has files"));
        }
        Ok(pager)
    }

    pub fn counted_place(&self, rows: usize) -> Option<Place> {
        match self.way {
            Paging::Page => Some(Place::Parameter((u64::from(self.first_number) + u64::from(self.pages)).into())),
            Paging::Offset => Some(Place::Parameter(rows.into())),
            _ => None,
        }
    }

    /// The answer and the request that got it; nothing if the server says that there is no such page.
    pub async fn fetch(&mut self, place: Place) -> Result<Option<(Response, Draft)>, Failure> {
        let draft = self.request_for(place).await?;
        let mut waits = 0;
        loop {
            let mut sent = draft.clone();
            let answer = self.client.follow(&mut sent).await?;
            let asked = retry_after(answer.headers());
            let wait = asked.unwrap_or(Duration::from_secs(1 << waits));
            let is_busy = answer.status() == StatusCode::TOO_MANY_REQUESTS || answer.status() == 503 && asked.is_some();
            match answer.status().as_u16() {
                ..400 => return Ok(Some((answer, sent))),
                404 if self.way == Paging::Page && self.pages > 0 && self.end_field.is_none() => return Ok(None),
                _ if is_busy && waits < MOST_WAITS && wait <= LONGEST_WAIT => {
                    let (page, seconds) = (self.pages + 1, wait.as_secs());
                    self.client
                        .call
                        .log(Level::Info, format!("The server is busy, so page {page} waits for {seconds} s."));
                    tokio::time::sleep(wait).await;
                    waits += 1;
                }
                _ => return Err(response::failure(sent.request.method(), answer).await),
            }
        }
    }

    async fn request_for(&mut self, place: Place) -> Result<Draft, Failure> {
        if let Place::Address(url) = &place {
            self.draft.go_to(url.clone());
        }
        let mut draft = self.draft.clone();
        match (place, self.fields.clone()) {
            (Place::Parameter(value), Some((mut fields, kind))) => {
                fields.insert(self.parameter.clone(), value);
                draft.request.headers_mut().remove("content-length");
                body::set(&mut draft.request, fields.into(), kind).await?;
            }
            (Place::Parameter(value), None) => {
                let others = self.draft.request.url().query_pairs().filter(|(name, _)| *name != self.parameter);
                draft
                    .request
                    .url_mut()
                    .query_pairs_mut()
                    .clear()
                    .extend_pairs(others)
                    .append_pair(&self.parameter, &plain(&value));
            }
            _ => {}
        }
        // With the same key, a server would repeat its first answer.
        if let Some(key) = draft.request.headers_mut().get_mut(IDEMPOTENCY_KEY).filter(|_| self.pages > 0) {
            let numbered = [key.as_bytes(), format!("-{}", self.pages + 1).as_bytes()].concat();
            *key = HeaderValue::try_from(numbered).map_err(Failure::permanent)?;
        }
        Ok(draft)
    }

    pub fn take_items(&mut self, body: &mut Value, rows: usize) -> Result<Vec<Value>, Failure> {
        let path = match &self.list_field {
            Some(path) => path.clone(),
            None => self.list_field.insert(page::only_list(body)?).clone(),
        };
        match page::field(body, &path) {
            Some(Value::Array(items)) => return Ok(take(items)),
            Some(Value::Null) => return Ok(Vec::new()),
            _ => {}
        }
        // Some services leave an empty list out.
        if page::only_list(body).is_err() && self.says_end(body, rows).is_ok_and(|said| said == Some(true)) {
            return Ok(Vec::new());
        }
        Err(Failure::permanent(format!("page {} has no list at `{}`: {}", self.pages + 1, excerpt(&path), plain(body))))
    }

    fn says_end(&self, body: &mut Value, rows: usize) -> Result<Option<bool>, Failure> {
        let Some(path) = &self.end_field else { return Ok(None) };
        let said = page::field(body, path).map(|value| plain(value)).unwrap_or_default();
        let has_ended =
            said.parse().map(|has_more: bool| !has_more).or_else(|_| said.parse().map(|total: usize| rows >= total));
        let unfit = |_| Failure::permanent(format!("the answer has no total, true or false at `{}`", excerpt(path)));
        has_ended.map(Some).map_err(unfit)
    }

    /// `from` is the request that got this page.
    pub fn next_place(&mut self, page: &mut Value, rows: usize, from: Draft) -> Result<Option<Place>, Failure> {
        if self.says_end(&mut page["body"], rows)? == Some(true) {
            return Ok(None);
        }
        let named = match self.way {
            Paging::Page | Paging::Offset => return Ok(self.counted_place(rows)),
            Paging::Link => page["headers"]["link"].as_str().and_then(page::next_link).map(Value::from),
            Paging::Cursor | Paging::Next => page::field(&mut page["body"], &self.next_field).map(Value::take),
        };
        if named.is_none()
            && self.pages == 1
            && let Some(likely) = page::likely_next(&page["body"])
        {
            return Err(Failure::permanent(format!(
                "no next page was found, but the answer has `{likely}`. Check `paging` and `next_field`"
            )));
        }
        let Some(named) = named.filter(|named| !(named.is_null() || *named == false || *named == "")) else {
            return self.fail_if_early(&mut page["body"], rows).map(|()| None);
        };
        if self.way == Paging::Cursor {
            return Ok(Some(Place::Parameter(named)));
        }
        // What another server says must not bring the login back.
        self.draft.go_to(from.request.url().clone());
        self.draft.has_left |= from.has_left;
        let next = from.request.url().join(&plain(&named));
        let broken = |error| Failure::permanent(format!("the next page's address is broken: {error}"));
        Ok(Some(Place::Address(next.map_err(broken)?)))
    }

    /// Some services give no more than their first so many rows.
    pub fn fail_if_early(&self, body: &mut Value, rows: usize) -> Result<(), Failure> {
        if self.says_end(body, rows) == Ok(Some(false)) {
            return Err(Failure::permanent(format!(
                "the list stopped after {rows} rows, though `end_field` says that there are more"
            )));
        }
        Ok(())
    }

    pub fn in_a_loop(&self) -> Failure {
        Failure::permanent(format!(
            "page {} repeats an earlier one, so the paging would never end. Check `page_param`, or set `end_field`",
            self.pages + 1
        ))
    }
}

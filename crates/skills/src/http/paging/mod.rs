//! Fetches every page of a list. It gives them all or fails: a list is never cut short.

mod gathering;
mod page;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::mem::take;
use std::time::Duration;

use gathering::Gathering;
use lingshu_core::{Level, excerpt};
use lingshu_gate::{Failure, off_thread};
use lingshu_net::header::HeaderValue;
use lingshu_net::{Response, StatusCode, Url, retry_after};
use serde_json::{Map, Value};

use super::args::{PageIn, Paging};
use super::request::IDEMPOTENCY_KEY;
use super::{Args, BodyType, Client, Draft, body, plain, response};

const USUAL_MOST_PAGES: u32 = 1000;
/// A longer wait is left to the step's retries, which hold no worker.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const MOST_WAITS: u32 = 5;

/// What asks for a page.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    /// The request as it was written.
    Start,
    Parameter(Value),
    Address(Url),
}

struct Pager<'a> {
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
    pages: u32,
}

pub async fn gather(way: Paging, args: Args, client: &Client<'_>) -> Result<Value, Failure> {
    let limit = args.max_pages.unwrap_or(USUAL_MOST_PAGES);
    let mut pager = Pager::new(way, args, client).await?;
    let mut table = Gathering::new(client.call.shelf());
    // Places are kept as hashes, since a cursor may be long.
    let (mut seen, hasher) = (HashSet::new(), RandomState::new());
    let mut next = Some(pager.counted_place(0).unwrap_or(Place::Start));
    while let Some(place) = next.take() {
        if !seen.insert(hasher.hash_one(&place)) {
            return Err(pager.in_a_loop());
        }
        let Some((answer, from)) = pager.fetch(place).await? else { break };
        let pause = retry_after(answer.headers());
        let mut page = response::output(answer, client.call).await?;
        let items = pager.take_items(&mut page["body"], table.count())?;
        let is_empty = items.is_empty();
        let (items, keys) = (client.call.redact_output(items.into()).await?, hasher.clone());
        let content;
        (table, content) = off_thread(move || {
            let (content, Value::Array(items)) = (keys.hash_one(&items), items) else { unreachable!("it was a list") };
            items.into_iter().try_for_each(|item| table.add(item)).map(|()| (table, content))
        })
        .await?;
        let is_counted = matches!(way, Paging::Page | Paging::Offset);
        if is_counted && is_empty {
            pager.fail_if_early(&mut page["body"], table.count())?;
            break;
        }
        // A server that does not know the parameter gives its first page for ever.
        if is_counted && !seen.insert(content) {
            return Err(pager.in_a_loop());
        }
        pager.pages += 1;
        next = pager.next_place(&mut page, table.count(), from)?;
        // A counted list shows its end only by an empty page, which may be the one past the limit.
        if pager.pages + u32::from(next.is_some() && !is_counted) > limit {
            return Err(Failure::permanent(format!(
                "the list goes on past the limit of {limit} pages. Raise `max_pages`, or ask for larger pages"
            )));
        }
        if let Some(pause) = pause.filter(|_| next.is_some()) {
            tokio::time::sleep(pause.min(LONGEST_WAIT)).await;
        }
    }
    let mut output = off_thread(move || table.finish()).await?;
    output["pages"] = pager.pages.into();
    Ok(output)
}

impl<'a> Pager<'a> {
    async fn new(way: Paging, mut args: Args, client: &'a Client<'a>) -> Result<Pager<'a>, Failure> {
        let usual_name = match way {
            Paging::Cursor | Paging::Next if args.next_field.is_none() => {
                return Err(Failure::permanent(
                    "this way of paging needs `next_field`: where the answer names the next page",
                ));
            }
            // A wrong guess would leave out the first page unnoticed.
            Paging::Page if args.first_page.is_none() => {
                return Err(Failure::permanent(
                    "paging by number needs `first_page`: 1, or 0 if the service counts from 0",
                ));
            }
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

    fn counted_place(&self, rows: usize) -> Option<Place> {
        match self.way {
            Paging::Page => Some(Place::Parameter((u64::from(self.first_number) + u64::from(self.pages)).into())),
            Paging::Offset => Some(Place::Parameter(rows.into())),
            _ => None,
        }
    }

    /// The answer and the request that got it; nothing if the server says that there is no such page.
    async fn fetch(&mut self, place: Place) -> Result<Option<(Response, Draft)>, Failure> {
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

    fn take_items(&mut self, body: &mut Value, rows: usize) -> Result<Vec<Value>, Failure> {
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
    fn next_place(&mut self, page: &mut Value, rows: usize, from: Draft) -> Result<Option<Place>, Failure> {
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
    fn fail_if_early(&self, body: &mut Value, rows: usize) -> Result<(), Failure> {
        if self.says_end(body, rows) == Ok(Some(false)) {
            return Err(Failure::permanent(format!(
                "the list stopped after {rows} rows, though `end_field` says that there are more"
            )));
        }
        Ok(())
    }

    fn in_a_loop(&self) -> Failure {
        Failure::permanent(format!(
            "page {} repeats an earlier one, so the paging would never end. Check `page_param`, or set `end_field`",
            self.pages + 1
        ))
    }
}

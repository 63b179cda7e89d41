//! Fetches every page of a list. It gives them all or fails: a list is never cut short.

mod gathering;
mod page;
mod pager;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use gathering::Gathering;
use lingshu_gate::{Failure, off_thread};
use lingshu_net::retry_after;
use pager::{LONGEST_WAIT, Pager, Place};
use serde_json::Value;

use super::args::Paging;
use super::{Args, Client, response};

const USUAL_MOST_PAGES: u32 = 1000;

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

//! Lists, search, picks and tags.

use lingshu_core::{Facet, Id};
use lingshu_gate::off_thread_unless;
use lingshu_store::{ListingFilter, Ranking};

use super::cards::{check_length, code_of, folded};
use super::opinions::score;
use super::{LabelCount, Listing, ListingLabels, ListingOrder, ListingQuery, Picks, ShelfQuery};
use crate::{Actor, App, Error, List, Paging, Result};

const LONGEST_QUERY: usize = 200;
const MOST_PICKS: u64 = 6;
const MOST_LABELS: u64 = 200;
const WELL_RATED_FROM: i64 = 4;

/// A query of nothing but signs is looked for as it is.
async fn parts_of(query: Option<String>) -> Result<Vec<String>> {
    let Some(query) = query.filter(|query| !query.trim().is_empty()) else { return Ok(Vec::new()) };
    check_length("q", &query, LONGEST_QUERY)?;
    let whole = folded(&query);
    let parts = off_thread_unless(query.is_ascii(), move || Ok(lingshu_knowledge::parts_to_find(&query))).await;
    let parts = parts.map_err(|crash| Error::internal(crash.message))?;
    Ok(if parts.is_empty() { vec![whole] } else { parts })
}

/// A cursor here is the last listing's key and id.
fn place_of(paging: &Paging) -> Result<(u64, Option<(i64, Id)>)> {
    let read = |cursor: &str| {
        let (key, id) = cursor.split_once('.')?;
        Some((key.parse().ok()?, id.parse().ok()?))
    };
    let after = paging.cursor.as_deref().filter(|cursor| !cursor.is_empty());
    let after = after.map(|cursor| read(cursor).ok_or_else(crate::list::bad_cursor)).transpose()?;
    Ok((Paging { limit: paging.limit, cursor: None }.page()?.limit, after))
}

impl App {
    pub async fn listings(
        &self,
        actor: &Actor,
        shelf: ShelfQuery,
        ListingQuery { q, tag, category, sort }: ListingQuery,
        paging: Paging,
    ) -> Result<List<Listing>> {
        let reader = self.plaza_reader(actor, shelf.team).await?;
        let ranking = match sort.unwrap_or_default() {
            ListingOrder::New => Ranking::Time,
            ListingOrder::Used => Ranking::Uses,
            ListingOrder::Rated => Ranking::Score,
        };
        let labels = [(Facet::Tag, tag), (Facet::Category, category)].into_iter();
        let labels = labels.filter_map(|(facet, label)| Some((facet, folded(&label?)))).filter(|it| !it.1.is_empty());
        let (labels, (limit, after)) = (labels.collect(), place_of(&paging)?);
        let filter = ListingFilter { parts: parts_of(q).await?, labels, at_least: None, after };
        let mut rows = self.store.listings(&reader.shelf(shelf), filter, ranking, limit + 1).await?;
        let has_more = rows.len() as u64 > limit;
        rows.truncate(limit as usize);
        let next = rows.last().filter(|_| has_more).map(|last| format!("{}.{}", ranking.key(last), last.id));
        Ok(List { items: self.show_listings(&reader, &rows).await?, next })
    }

    pub async fn picks(&self, actor: &Actor, shelf: ShelfQuery) -> Result<Picks> {
        let reader = self.plaza_reader(actor, shelf.team).await?;
        let (shelf, mut picks) = (reader.shelf(shelf), Picks { popular: Vec::new(), well_rated: Vec::new() });
        let wanted = [
            (&mut picks.popular, Ranking::Uses, 1),
            (&mut picks.well_rated, Ranking::Score, score(WELL_RATED_FROM, 1)),
        ];
        for (picked, ranking, least) in wanted {
            let filter = ListingFilter { at_least: Some(least), ..ListingFilter::default() };
            let rows = self.store.listings(&shelf, filter, ranking, MOST_PICKS).await?;
            *picked = self.show_listings(&reader, &rows).await?;
        }
        Ok(picks)
    }

    pub async fn listing_labels(&self, actor: &Actor, shelf: ShelfQuery) -> Result<ListingLabels> {
        let reader = self.plaza_reader(actor, shelf.team).await?;
        let (shelf, language) = (reader.shelf(shelf), code_of(reader.language));
        let (tags, categories) = tokio::try_join!(
            self.store.label_counts(&shelf, Facet::Tag, language, MOST_LABELS),
            self.store.label_counts(&shelf, Facet::Category, language, MOST_LABELS),
        )?;
        let show = |counts: Vec<_>| counts.into_iter().map(|(name, count)| LabelCount { name, count }).collect();
        Ok(ListingLabels { tags: show(tags), categories: show(categories) })
    }
}

use lingshu_store::{Page, Paged};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Error, Result};

const DEFAULT_LIMIT: u64 = 50;
const LARGEST_LIMIT: u64 = 500;

#[derive(Debug, Serialize, ToSchema)]
pub struct List<T> {
    pub items: Vec<T>,
    /// The `cursor` of the next page; null on the last.
    pub next: Option<String>,
}

impl<T> List<T> {
    pub(crate) fn new(items: Vec<T>, next: Option<i64>) -> List<T> {
        List { items, next: next.map(|key| key.to_string()) }
    }
}

impl<R, T: From<R>> From<Paged<R>> for List<T> {
    fn from(page: Paged<R>) -> List<T> {
        List::new(page.items.into_iter().map(T::from).collect(), page.next)
    }
}

#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// 50 unless named, and at most 500.
    pub limit: Option<u64>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

pub(crate) fn bad_cursor() -> Error {
    Error::bad_field("cursor", "bad_cursor", "that is not a cursor", "Use the `next` of a list.")
}

impl Paging {
    /// A page of a list that is in memory.
    pub(crate) fn cut<T>(&self, all: Vec<T>) -> Result<List<T>> {
        let Page { limit, after } = self.page()?;
        let start = after.unwrap_or_default().clamp(0, all.len() as i64);
        let next = Some(start + limit as i64).filter(|next| *next < all.len() as i64);
        Ok(List::new(all.into_iter().skip(start as usize).take(limit as usize).collect(), next))
    }

    pub(crate) fn page(&self) -> Result<Page> {
        let after = self.cursor.as_deref().filter(|cursor| !cursor.is_empty()).map(str::parse).transpose();
        Ok(Page {
            limit: self.limit.unwrap_or(DEFAULT_LIMIT).clamp(1, LARGEST_LIMIT),
            after: after.map_err(|_| bad_cursor())?,
        })
    }
}

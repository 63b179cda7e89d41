//! Reads, and the writes that need a condition. Only what the server does for itself (start-up,
//! logging in) reads without naming a space.

mod accounts;
mod agents;
mod alerts;
mod audit_log;
mod briefs;
mod collections;
mod configuration;
mod context;
mod deliveries;
mod directory;
mod experience;
mod figures;
mod holdings;
mod listings;
mod memories;
mod memory;
mod notifications;
mod origins;
mod packs;
mod passages;
mod releases;
mod rules;
mod runs;
mod sign_in;
mod skills;
mod spaces;
mod tasks;
mod teams;
mod usage;
mod versions;

pub use alerts::AlertFilter;
pub use audit_log::{AuditFilter, AuditPeriod};
pub use briefs::RunBrief;
pub use collections::DocumentFilter;
pub use experience::IncidentFilter;
pub use figures::{Figures, TaskGroup};
pub use listings::{ListingFilter, Ranking, Shelf};
pub use memories::MemoryFilter;
pub use releases::ReleaseFilter;
pub use runs::RunFilter;
use sea_orm::sea_query::{Expr, Func, IntoColumnRef, LikeExpr};
use sea_orm::{ColumnTrait, Condition, EntityTrait, ModelTrait, Order, QueryFilter, QueryOrder, QuerySelect, Select};
pub use tasks::TaskFilter;
pub use usage::UsageKey;

use crate::{Result, Store};

/// Whether the column holds `part`, in any case.
fn contains(column: impl IntoColumnRef, part: &str) -> Expr {
    use sea_orm::sea_query::ExprTrait;
    let literal = part.to_lowercase().replace('!', "!!").replace('%', "!%").replace('_', "!_");
    Func::lower(Expr::col(column)).like(LikeExpr::new(format!("%{literal}%")).escape('!'))
}

/// Whether the row is for nobody in particular, or for this user.
fn for_all_or(column: impl ColumnTrait, user: lingshu_core::Id) -> Condition {
    Condition::any().add(column.is_null()).add(column.eq(user))
}

/// Lists page by key, so a late page costs no more than the first.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub limit: u64,
    /// The key of the last row already seen.
    pub after: Option<i64>,
}

impl Page {
    pub const ALL: Page = Page { limit: i32::MAX as u64, after: None };

    pub fn first(limit: u64) -> Page {
        Page { limit, after: None }
    }
}

#[derive(Debug)]
pub struct Paged<T> {
    pub items: Vec<T>,
    pub next: Option<i64>,
}

impl<T> Paged<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Paged<U> {
        Paged { items: self.items.into_iter().map(convert).collect(), next: self.next }
    }
}

impl Store {
    async fn page<E: EntityTrait>(
        &self,
        mut rows: Select<E>,
        key: E::Column,
        order: Order,
        page: Page,
    ) -> Result<Paged<E::Model>> {
        if let Some(after) = page.after {
            rows = rows.filter(if order == Order::Asc { key.gt(after) } else { key.lt(after) });
        }
        let mut items = rows.order_by(key, order).limit(page.limit + 1).all(&self.reader).await?;
        let has_more = items.len() as u64 > page.limit;
        items.truncate(page.limit as usize);
        let next = items.last().filter(|_| has_more).map(|last| last.get(key).unwrap());
        Ok(Paged { items, next })
    }
}

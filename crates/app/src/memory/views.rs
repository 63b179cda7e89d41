use lingshu_core::{Id, Time};
use lingshu_store::{MemoryFilter, MemoryItemRow};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{IntoParams, ToSchema};

use crate::Result;

/// `earlier` are the facts that the last condensation replaced. They are neither searched nor recalled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum MemoryKind {
    Profile,
    Fact,
    Note,
    Earlier,
}

impl MemoryKind {
    pub(super) fn word(self) -> &'static str {
        match self {
            MemoryKind::Profile => "profile",
            MemoryKind::Fact => "fact",
            MemoryKind::Note => "note",
            MemoryKind::Earlier => "earlier",
        }
    }

    pub(super) fn of(item: &MemoryItemRow) -> Result<MemoryKind> {
        Ok(serde_json::from_value(json!(item.kind))?)
    }

    pub(super) fn has(self, item: &MemoryItemRow) -> bool {
        item.kind == self.word()
    }

    pub(super) fn filter(self) -> MemoryFilter<'static> {
        MemoryFilter { kind: Some(self.word()), ..MemoryFilter::default() }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct MemoryItem {
    pub id: Id,
    pub kind: MemoryKind,
    pub text: String,
    /// Such as 2027-01-04.
    pub day: String,
    /// `person`, `agent`, `conversation`, `task` or `condensed`.
    pub origin: String,
    /// The conversation or the task that a note is of.
    #[schema(required)]
    pub source: Option<Id>,
    pub revision: i64,
}

impl MemoryItem {
    pub(super) fn of(row: MemoryItemRow) -> Result<MemoryItem> {
        let kind = MemoryKind::of(&row)?;
        let MemoryItemRow { id, text, day, origin, source_id: source, revision, .. } = row;
        Ok(MemoryItem { id, kind, text, day, origin, source, revision })
    }
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Memory {
    /// How many items there are of each kind.
    pub profile: u64,
    pub facts: u64,
    pub notes: u64,
    pub earlier: u64,
    /// The size of the facts.
    pub bytes: i64,
    pub condense_at_bytes: i64,
    pub most_bytes: i64,
    pub condensing: bool,
    /// When the last attempt to condense it ended.
    #[schema(required)]
    pub tried_at: Option<Time>,
    /// Why that attempt left some or all of it as it was.
    #[schema(required)]
    pub failure: Option<String>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WhichMemoryItems {
    /// `fact` unless named.
    pub kind: Option<MemoryKind>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMemoryItem {
    pub text: String,
    /// For the profile, and not for long-term memory.
    #[serde(default)]
    pub profile: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MemoryEdit {
    pub text: String,
    /// The one that was read. It is a conflict if the item has changed since.
    pub revision: i64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MemoryQuery {
    pub query: String,
    /// As the space's search settings say unless named, and at most 50.
    pub limit: Option<usize>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct MemoryHit {
    #[serde(flatten)]
    pub item: MemoryItem,
    /// The part of a long note that matched, or else the whole text.
    pub passage: String,
    pub score: f32,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct MemoryHits {
    /// The best first.
    pub items: Vec<MemoryHit>,
    /// Why the embedding model was not used, if there is one.
    #[schema(required)]
    pub keyword_only: Option<String>,
}

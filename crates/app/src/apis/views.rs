use lingshu_core::{Id, Time};
use lingshu_store::SkillSetRow;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

/// An imported OpenAPI document. Its skills are called `api.NAME.OPERATION`.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = ImportedApi)]
pub struct Api {
    pub id: Id,
    pub name: String,
    /// The document's own.
    pub title: String,
    pub version: String,
    pub connection: Option<Id>,
    /// Where the document was fetched from.
    pub url: Option<String>,
    /// How many it has.
    pub skills: i64,
    pub skipped: Vec<SkippedOperation>,
    /// Only an admin of the team changes it.
    pub critical: bool,
    pub created_at: Time,
    pub updated_at: Time,
}

#[derive(Debug, Deserialize, Serialize, ToSchema)]
pub struct SkippedOperation {
    pub operation: String,
    pub reason: String,
}

impl From<SkillSetRow> for Api {
    fn from(row: SkillSetRow) -> Api {
        let SkillSetRow { id, name, title, version, skills, created_at, updated_at, .. } = row;
        let skipped = serde_json::from_str(&row.skipped).unwrap_or_default();
        Api {
            id,
            name,
            title,
            version,
            connection: row.connection_id,
            url: row.source,
            skills,
            skipped,
            critical: row.critical,
            created_at,
            updated_at,
        }
    }
}

/// When importing again, what is left out stays as it was, and the document is fetched anew.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ApiImport {
    /// Letters, digits, `-` and `_`; made from the connection's if left out. It cannot change.
    pub name: Option<String>,
    /// An http connection, by name or id.
    pub connection: Option<String>,
    /// As JSON or YAML text, or as an object.
    pub document: Option<Value>,
    /// In place of `document`: its address, or its path under the connection's.
    pub url: Option<String>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Insistence {
    /// Go on even though tasks use skills that would vanish.
    pub force: Option<bool>,
}

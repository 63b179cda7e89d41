use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Id;

/// What an API key is limited to, within its user's rights. It is stored as JSON, so a later version must still read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct KeyScope {
    pub access: KeyAccess,
    /// Any that its user may enter, unless named. A request that names no space acts in the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spaces: Option<Vec<Id>>,
    /// Only these tasks and their runs, and nothing else of their spaces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tasks: Option<Vec<Id>>,
}

/// `run` also starts, cancels and resumes runs, and talks to agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum KeyAccess {
    Read,
    Run,
    Full,
}

impl KeyScope {
    pub fn has_space(&self, space: Id) -> bool {
        self.spaces.as_ref().is_none_or(|spaces| spaces.contains(&space))
    }

    pub fn has_task(&self, task: Option<Id>) -> bool {
        self.tasks.as_ref().is_none_or(|tasks| task.is_some_and(|task| tasks.contains(&task)))
    }
}

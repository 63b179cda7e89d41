use lingshu_core::{Id, KeyAccess, KeyScope, Time};
use lingshu_store::{CredentialRow, Page, Paged, TaskFilter, TaskRow};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{credential, new_token};
use crate::error::check_name;
use crate::{Actor, App, Error, List, Paging, Result};

const MOST_IN_A_SCOPE: usize = 100;

#[derive(Debug, Serialize, ToSchema)]
pub struct ApiKey {
    pub id: Id,
    pub name: String,
    /// The key's first characters, to know it by.
    pub prefix: String,
    pub disabled: bool,
    /// Without one it can do all that its user can.
    pub scope: Option<KeyScope>,
    pub expires_at: Option<Time>,
    pub created_at: Time,
    /// Only in the answer that creates it; the server keeps just a hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

impl From<CredentialRow> for ApiKey {
    fn from(CredentialRow { id, name, prefix, disabled, scope, expires_at, created_at, .. }: CredentialRow) -> ApiKey {
        let scope = scope.and_then(|scope| serde_json::from_str(&scope).ok());
        ApiKey { id, name: name.unwrap_or_default(), prefix, disabled, scope, expires_at, created_at, key: None }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewApiKey {
    pub name: String,
    pub expires_at: Option<Time>,
    pub scope: Option<KeyScope>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ApiKeyChange {
    pub disabled: bool,
}

impl App {
    pub async fn create_api_key(&self, actor: &Actor, new: NewApiKey) -> Result<ApiKey> {
        check_name("name", &new.name)?;
        if let Some(scope) = &new.scope {
            self.check_scope(actor, scope).await?;
        }
        let (key, scope) = (new_token("lsk"), new.scope.as_ref().map(serde_json::to_string).transpose()?);
        let detail = scope.as_ref().map_or_else(|| new.name.clone(), |scope| format!("{} {scope}", new.name));
        let row = credential(&actor.user, &key, Some(new.name), self.engine.now(), new.expires_at);
        let row = CredentialRow { scope, ..row };
        let mut changes = self.audited(actor, "api_key.create", row.id, &detail);
        changes.insert(&row);
        self.store.commit(changes).await?;
        Ok(ApiKey { key: Some(key), ..row.into() })
    }

    async fn check_scope(&self, actor: &Actor, KeyScope { access, spaces, tasks }: &KeyScope) -> Result<()> {
        for (field, ids) in [("scope.spaces", spaces), ("scope.tasks", tasks)] {
            if ids.as_ref().is_some_and(|ids| !(1..=MOST_IN_A_SCOPE).contains(&ids.len())) {
                let remedy = format!("Name 1 to {MOST_IN_A_SCOPE}, or leave it out.");
                return Err(Error::bad_field(field, "out_of_range", "that is too few or too many", remedy));
            }
        }
        if tasks.is_some() && *access == KeyAccess::Full {
            let message = "a key that could change its tasks could make them do anything";
            return Err(Error::bad_field("scope.access", "conflict", message, "Use `read` or `run` with `tasks`."));
        }
        let mut unseen = tasks.clone().unwrap_or_default();
        for &space in spaces.as_deref().unwrap_or(&[actor.user.space_id]) {
            self.enter(actor, space).await?;
            for task in std::mem::take(&mut unseen) {
                unseen.extend(self.store.task(space, task).await?.is_none().then_some(task));
            }
        }
        if let Some(task) = unseen.first() {
            let message = format!("there is no task {task} in the key's spaces");
            return Err(Error::bad_field("scope.tasks", "unknown_task", message, "Name its space too."));
        }
        Ok(())
    }

    /// A key names few tasks, so they come on one page.
    pub(crate) async fn tasks_in_scope(
        &self,
        actor: &Actor,
        filter: TaskFilter<'_>,
        page: Page,
    ) -> Result<Paged<TaskRow>> {
        if actor.may_touch_task(None) {
            return Ok(self.store.tasks(actor.space, filter, page).await?);
        }
        let mut all = self.store.tasks(actor.space, filter, Page::ALL).await?;
        all.items.retain(|task| actor.may_touch_task(Some(task.id)));
        Ok(all)
    }

    pub async fn api_keys(&self, actor: &Actor, paging: Paging) -> Result<List<ApiKey>> {
        Ok(self.store.api_keys(actor.user.id, paging.page()?).await?.into())
    }

    pub async fn change_api_key(&self, actor: &Actor, id: Id, change: ApiKeyChange) -> Result<ApiKey> {
        let row = CredentialRow { disabled: change.disabled, ..self.api_key(actor, id).await? };
        let mut changes =
            self.audited(actor, if row.disabled { "api_key.disable" } else { "api_key.enable" }, id, &row.prefix);
        changes.update(&row);
        self.store.commit(changes).await?;
        Ok(row.into())
    }

    pub async fn delete_api_key(&self, actor: &Actor, id: Id) -> Result<()> {
        let row = self.api_key(actor, id).await?;
        let mut changes = self.audited(actor, "api_key.delete", id, &row.prefix);
        changes.delete(&row);
        Ok(self.store.commit(changes).await?)
    }

    async fn api_key(&self, actor: &Actor, id: Id) -> Result<CredentialRow> {
        self.store.api_key(actor.user.id, id).await?.ok_or(Error::not_found("API key"))
    }
}

use lingshu_core::{Id, Time};
use lingshu_store::CredentialRow;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{credential, new_token};
use crate::error::check_name;
use crate::{Actor, App, Error, List, Paging, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct ApiKey {
    pub id: Id,
    pub name: String,
    /// The key's first characters, to know it by.
    pub prefix: String,
    pub disabled: bool,
    pub expires_at: Option<Time>,
    pub created_at: Time,
    /// Only in the answer that creates it; the server keeps just a hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

impl From<CredentialRow> for ApiKey {
    fn from(CredentialRow { id, name, prefix, disabled, expires_at, created_at, .. }: CredentialRow) -> ApiKey {
        ApiKey { id, name: name.unwrap_or_default(), prefix, disabled, expires_at, created_at, key: None }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewApiKey {
    pub name: String,
    pub expires_at: Option<Time>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ApiKeyChange {
    pub disabled: bool,
}

impl App {
    pub async fn create_api_key(&self, actor: &Actor, new: NewApiKey) -> Result<ApiKey> {
        check_name("name", &new.name)?;
        let key = new_token("lsk");
        let row = credential(&actor.user, &key, Some(new.name.clone()), self.engine.now(), new.expires_at);
        let mut changes = self.audited(actor, "api_key.create", row.id, &new.name);
        changes.insert(&row);
        self.store.commit(changes).await?;
        Ok(ApiKey { key: Some(key), ..row.into() })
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

use lingshu_store::UserRow;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::error::check_name;
use crate::{Actor, App, Error, Result, User};

/// What is left out stays as it is, and "" removes it.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: Option<String>,
    pub job_title: Option<String>,
}

impl Profile {
    pub(super) fn apply(self, user: &mut UserRow) -> Result<()> {
        for (field, new, kept) in
            [("name", self.name, &mut user.name), ("job_title", self.job_title, &mut user.job_title)]
        {
            match new.as_deref().map(str::trim) {
                None => {}
                Some("") => *kept = None,
                Some(text) => *kept = Some(check_name(field, text).map(|()| text.to_owned())?),
            }
        }
        Ok(())
    }
}

impl App {
    pub async fn change_profile(&self, actor: &Actor, profile: Profile) -> Result<User> {
        let _alone = self.accounts.setup_token.lock().await;
        let mut user = UserRow::clone(&*self.store.user(actor.user.id).await?.ok_or(Error::not_found("user"))?);
        profile.apply(&mut user)?;
        let mut changes = self.audited_for_server(actor, "user.profile", Some(user.id), &user.username);
        changes.update(&user);
        self.store.commit(changes).await?;
        Ok(user.into())
    }
}

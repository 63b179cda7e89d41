//! What a Word or Excel form asks for.

use std::time::Duration;

use lingshu_gate::Files;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Actor, App, Error, Result};

const TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(Debug, Serialize, ToSchema)]
pub struct Placeholders {
    /// Each once, in the form's order, such as `unit` or `items.name`.
    pub names: Vec<String>,
}

impl App {
    pub async fn placeholders(&self, actor: &Actor, path: String) -> Result<Placeholders> {
        let unreadable = |why: String| Error::conflict("unreadable", why);
        // Opened first, so that a bad path is refused as it is by the other calls.
        let read = move |files: Files| files.open(&path).map(|_| files.read(&path, lingshu_skills::LARGEST_FORM));
        let form = self.with_files(actor, "path", read).await?.map_err(|failure| unreadable(failure.message))?;
        let call = self.call_for(actor);
        let found = tokio::time::timeout(TIME_LIMIT, lingshu_skills::placeholders(form, &call)).await;
        let names = found.map_err(|_| unreadable("the form took too long to read".to_owned()))?;
        Ok(Placeholders { names: names.map_err(|failure| unreadable(failure.message))? })
    }
}

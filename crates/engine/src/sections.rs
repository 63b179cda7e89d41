//! A space's settings for its agents, in sections. Steps read them, so they are kept in memory.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use lingshu_core::Id;
use lingshu_store::{Changes, Result, SettingRow};
use parking_lot::RwLock;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Engine, patiently};

/// It is stored as JSON, so a later version must still read it.
pub trait Section: Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    const NAME: &str;
}

#[derive(Default)]
pub(crate) struct Sections(RwLock<HashMap<(Id, &'static str), Kept>>);

type Kept = Arc<dyn Any + Send + Sync>;

impl Engine {
    pub async fn section<S: Section>(&self, space: Id) -> Result<Arc<S>> {
        let kept = self.sections.0.read().get(&(space, S::NAME)).cloned();
        let kept = match kept {
            Some(kept) => kept,
            None => {
                let stored = Box::pin(patiently(|| self.store.setting_in(space, S::NAME))).await?;
                let read: S = stored.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default();
                // What was saved meanwhile is newer.
                self.sections.0.write().entry((space, S::NAME)).or_insert(Arc::new(read)).clone()
            }
        };
        Ok(kept.downcast().expect("each section has a name of its own"))
    }

    /// Commits it together with `changes`. The caller sees to it that one section is saved at a time.
    pub async fn set_section<S: Section>(&self, space: Id, section: Arc<S>, mut changes: Changes) -> Result<()> {
        let value = serde_json::to_string(&section)?;
        changes.put(&SettingRow { space_id: space, name: S::NAME.to_owned(), value });
        self.store.commit(changes).await?;
        self.sections.0.write().insert((space, S::NAME), section);
        Ok(())
    }
}

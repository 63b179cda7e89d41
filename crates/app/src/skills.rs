use lingshu_core::Effect;
use lingshu_gate::Label;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::{App, List};

#[derive(Debug, Serialize, ToSchema)]
pub struct Skill {
    pub name: String,
    pub title: Bilingual,
    pub description: Bilingual,
    /// The strongest effect that a call can have.
    pub effect: Effect,
    /// The JSON Schema of a step's `with`.
    #[schema(value_type = Object)]
    pub schema: Value,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Bilingual {
    pub en: String,
    pub zh: String,
}

impl From<Label> for Bilingual {
    fn from(Label { en, zh }: Label) -> Bilingual {
        Bilingual { en: en.to_owned(), zh: zh.to_owned() }
    }
}

impl App {
    pub fn skills(&self) -> List<Skill> {
        let skills = self.engine.registry.entries().map(|entry| Skill {
            name: entry.spec.name.to_owned(),
            title: entry.spec.title.into(),
            description: entry.spec.description.into(),
            effect: entry.spec.effect,
            schema: entry.schema.json().clone(),
        });
        List::new(skills.collect(), None)
    }
}

use std::collections::BTreeMap;

use lingshu_core::Effect;
use lingshu_gate::{Group, Label};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::{App, List};

#[derive(Debug, Serialize, ToSchema)]
pub struct Skill {
    pub name: String,
    pub group: Group,
    pub title: Bilingual,
    pub description: Bilingual,
    /// The strongest effect that a call can have.
    pub effect: Effect,
    /// What people call the keys of its output.
    pub outputs: BTreeMap<String, Bilingual>,
    /// The JSON Schema of a step's `with`, with `x-` annotations for forms.
    #[schema(value_type = HashMap<String, Value>)]
    pub schema: Value,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ConnectionKind {
    pub kind: &'static str,
    pub title: Bilingual,
    pub description: Bilingual,
    /// The JSON Schema of a connection's `config`, with `x-` annotations for forms.
    #[schema(value_type = HashMap<String, Value>)]
    pub schema: Value,
    pub secret: SecretField,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SecretField {
    pub label: Bilingual,
    pub help: Bilingual,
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
            group: entry.spec.group,
            title: entry.spec.title.into(),
            description: entry.spec.description.into(),
            effect: entry.spec.effect,
            outputs: entry.spec.outputs.iter().map(|&[key, en, zh]| (key.into(), Label { en, zh }.into())).collect(),
            schema: entry.schema.json().clone(),
        });
        List::new(skills.collect(), None)
    }

    pub fn connection_kinds(&self) -> List<ConnectionKind> {
        let kinds = lingshu_skills::CONNECTION_KINDS.iter().map(|kind| ConnectionKind {
            kind: kind.name,
            title: kind.about.title.into(),
            description: kind.about.description.into(),
            schema: (kind.schema)().json().clone(),
            secret: SecretField { label: kind.about.secret.into(), help: kind.about.secret_help.into() },
        });
        List::new(kinds.collect(), None)
    }
}

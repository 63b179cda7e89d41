use std::collections::BTreeMap;

use lingshu_core::{Effect, Id};
use lingshu_gate::{Definition, Group, Label};
use lingshu_store::SkillRow;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::{Actor, App, Error, List, Result};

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
    /// The imported API or the MCP server that it belongs to, unless it is built in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<SkillSet>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SkillSet {
    pub id: Id,
    pub name: String,
    pub title: String,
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
    /// Only an admin can make or change one.
    pub granted: bool,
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

fn outputs(named: &[[&'static str; 3]]) -> BTreeMap<String, Bilingual> {
    named.iter().map(|&[key, en, zh]| (key.into(), Label { en, zh }.into())).collect()
}

impl App {
    pub async fn skills(&self, actor: &Actor) -> Result<List<Skill>> {
        let added = self.added_skills(actor.space).await?;
        let built_in = self.engine.registry.entries().map(|entry| Skill {
            name: entry.spec.name.to_owned(),
            group: entry.spec.group,
            title: entry.spec.title.into(),
            description: entry.spec.description.into(),
            effect: entry.spec.effect,
            outputs: outputs(entry.spec.outputs),
            schema: entry.schema.json().clone(),
            set: None,
        });
        Ok(List::new(built_in.chain(added).collect(), None))
    }

    async fn added_skills(&self, space: Id) -> Result<Vec<Skill>> {
        let sets = self.store.skill_sets(space).await?.into_iter();
        let sets =
            BTreeMap::from_iter(sets.map(|set| (set.id, SkillSet { id: set.id, name: set.name, title: set.title })));
        let (rows, engine) = (self.store.skills(space).await?, self.engine.clone());
        let view = move |row: SkillRow| {
            let definition: Definition = serde_json::from_str(&row.definition)?;
            let both = |text: String| Bilingual { en: text.clone(), zh: text };
            Ok(Skill {
                group: Group::of(&row.name),
                name: row.name,
                outputs: outputs(engine.registry.outputs_of(&definition)),
                title: both(definition.title),
                description: both(definition.description),
                effect: definition.effect,
                schema: definition.schema,
                set: sets.get(&row.set_id).cloned(),
            })
        };
        tokio::task::spawn_blocking(|| rows.into_iter().map(view).collect()).await.map_err(Error::internal)?
    }

    pub fn connection_kinds(&self) -> List<ConnectionKind> {
        let kinds = lingshu_skills::CONNECTION_KINDS.iter().map(|kind| ConnectionKind {
            kind: kind.name,
            granted: kind.is_granted,
            title: kind.about.title.into(),
            description: kind.about.description.into(),
            schema: (kind.schema)().json().clone(),
            secret: SecretField { label: kind.about.secret.into(), help: kind.about.secret_help.into() },
        });
        List::new(kinds.collect(), None)
    }
}

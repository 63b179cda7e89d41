use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::Arc;

use lingshu_core::{Effect, Field, Problem, Schema};
use serde_json::Value;

use crate::{Answer, Call, Failure, Skill, Spec};

type Work = Box<dyn FnOnce(Call) -> Pin<Box<dyn Future<Output = Result<Answer, Failure>> + Send>> + Send>;
type Admit = Box<dyn Fn(Value) -> serde_json::Result<Admitted> + Send + Sync>;

#[derive(Default)]
pub struct Registry {
    entries: BTreeMap<&'static str, Entry>,
}

pub struct Entry {
    pub spec: Spec,
    pub schema: Schema,
    admit: Admit,
}

/// A call that has passed the gate. Its effect is recorded first; only then is it run.
pub struct Admitted {
    pub effect: Effect,
    work: Work,
}

impl Admitted {
    pub async fn run(self, call: Call) -> Result<Answer, Failure> {
        (self.work)(call).await
    }
}

impl Registry {
    pub fn add<S: Skill>(&mut self, skill: S) {
        let skill = Arc::new(skill);
        let admit: Admit = Box::new(move |args| {
            let (skill, args) = (skill.clone(), serde_json::from_value::<S::Args>(args)?);
            let effect = skill.effect(&args);
            let work: Work = Box::new(move |call| {
                Box::pin(async move {
                    let result = skill.call(args, &call).await;
                    call.redact(result).await
                })
            });
            Ok(Admitted { effect, work })
        });
        self.entries.insert(S::SPEC.name, Entry { spec: S::SPEC, schema: Schema::of::<S::Args>(), admit });
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.entries.get(name)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    pub fn admit(&self, skill: &str, args: Value) -> Result<Admitted, Failure> {
        let entry = self.get(skill).ok_or_else(|| Failure::permanent(format!("there is no skill `{skill}`")))?;
        let problems = entry.schema.problems(&args, &Field::new("with"));
        if !problems.is_empty() {
            return Err(Failure::permanent(problems.iter().map(Problem::to_string).collect::<Vec<_>>().join(" ")));
        }
        (entry.admit)(args).map_err(|error| Failure::permanent(format!("with: {error}")))
    }
}

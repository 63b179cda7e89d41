use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::Arc;

use lingshu_core::{Effect, Field, Problem, Schema};
use serde_json::Value;

use crate::{Answer, Call, Definition, Failure, Risk, Runner, Skill, Source, Spec};

type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T, Failure>> + Send + 'a>>;
type Admit = Box<dyn Fn(Value) -> serde_json::Result<Admitted> + Send + Sync>;
type AdmitAdded = Arc<dyn Fn(Arc<Definition>, Value) -> Admitted + Send + Sync>;
type Outputs = &'static [[&'static str; 3]];

#[derive(Default)]
pub struct Registry {
    entries: BTreeMap<&'static str, Entry>,
    /// Only a driver calls these.
    inner: BTreeMap<&'static str, Entry>,
    runners: BTreeMap<&'static str, (Outputs, AdmitAdded)>,
    sources: BTreeMap<&'static str, Arc<dyn Source>>,
}

pub struct Entry {
    pub spec: Spec,
    pub schema: Schema,
    admit: Admit,
}

/// A skill of one space. Whoever holds it has looked it up in that space.
pub struct Added {
    pub schema: Schema,
    pub definition: Arc<Definition>,
    admit: AdmitAdded,
}

/// A call that has passed the gate. Its effect is recorded first; only then is it run.
pub struct Admitted {
    pub effect: Effect,
    pub is_repeatable: bool,
    pub risk: Option<Risk>,
    pub stands_for: Option<&'static str>,
    work: Box<dyn Work>,
}

/// A skill with its arguments.
trait Work: Send {
    fn question<'a>(&'a self, call: &'a Call) -> Pending<'a, Option<String>>;

    fn version<'a>(&'a self, _: &'a Call) -> Pending<'a, Option<String>> {
        Box::pin(async { Ok(None) })
    }

    fn run(self: Box<Self>, call: &Call) -> Pending<'_, Answer>;
}

impl<S: Skill> Work for (Arc<S>, S::Args) {
    fn question<'a>(&'a self, call: &'a Call) -> Pending<'a, Option<String>> {
        Box::pin(self.0.question(&self.1, call))
    }

    fn version<'a>(&'a self, call: &'a Call) -> Pending<'a, Option<String>> {
        Box::pin(self.0.version(&self.1, call))
    }

    fn run(self: Box<Self>, call: &Call) -> Pending<'_, Answer> {
        let (skill, args) = *self;
        Box::pin(async move { skill.call(args, call).await })
    }
}

impl<R: Runner> Work for (Arc<R>, Arc<Definition>, Value) {
    fn question<'a>(&'a self, _: &'a Call) -> Pending<'a, Option<String>> {
        Box::pin(async { Ok(None) })
    }

    fn run(self: Box<Self>, call: &Call) -> Pending<'_, Answer> {
        let (runner, definition, args) = *self;
        Box::pin(async move { runner.call(&definition, args, call).await })
    }
}

impl Added {
    pub fn admit(&self, args: Value) -> Result<Admitted, Failure> {
        check(&self.schema, &args).map(|()| (self.admit)(self.definition.clone(), args))
    }
}

impl Admitted {
    /// What a person must have approved before this is run, if anything.
    pub fn question<'a>(&'a self, call: &'a Call) -> impl Future<Output = Result<Option<String>, Failure>> + Send {
        let asked = self.work.question(call);
        async move {
            let mut asked = asked.await;
            match &mut asked {
                Ok(question) => question.iter_mut().for_each(|question| call.redact_text(question)),
                Err(failure) => call.redact_message(&mut failure.message),
            }
            asked
        }
    }

    pub fn version<'a>(&'a self, call: &'a Call) -> impl Future<Output = Result<Option<String>, Failure>> + Send {
        self.work.version(call)
    }

    pub async fn run(self, call: Call) -> Result<Answer, Failure> {
        let result = self.work.run(&call).await;
        call.redact(result).await
    }
}

impl Entry {
    fn new<S: Skill>(skill: S) -> Entry {
        let skill = Arc::new(skill);
        let admit: Admit = Box::new(move |args| {
            let (skill, args) = (skill.clone(), serde_json::from_value::<S::Args>(args)?);
            let effect = skill.effect(&args);
            let is_repeatable = effect == Effect::Read || skill.is_repeatable(&args);
            let (risk, stands_for) = (skill.risk(&args), skill.stands_for(&args));
            Ok(Admitted { effect, is_repeatable, risk, stands_for, work: Box::new((skill, args)) })
        });
        Entry { spec: S::SPEC, schema: Schema::of::<S::Args>(), admit }
    }

    pub fn admit(&self, args: Value) -> Result<Admitted, Failure> {
        check(&self.schema, &args)?;
        (self.admit)(args).map_err(|error| Failure::permanent(format!("with: {error}")))
    }
}

impl Registry {
    pub fn add<S: Skill>(&mut self, skill: S) {
        self.entries.insert(S::SPEC.name, Entry::new(skill));
    }

    pub fn add_inner<S: Skill>(&mut self, skill: S) {
        self.inner.insert(S::SPEC.name, Entry::new(skill));
    }

    pub fn inner(&self, name: &str) -> Option<&Entry> {
        self.inner.get(name)
    }

    pub fn add_runner<R: Runner>(&mut self, runner: R) {
        let runner = Arc::new(runner);
        let admit: AdmitAdded = Arc::new(move |definition, args| Admitted {
            effect: runner.effect(&definition, &args),
            is_repeatable: definition.effect == Effect::Read,
            risk: None,
            stands_for: None,
            work: Box::new((runner.clone(), definition, args)),
        });
        self.runners.insert(R::KIND, (R::OUTPUTS, admit));
    }

    /// Compiles a schema, so it blocks.
    pub fn define(&self, definition: Definition) -> Result<Added, String> {
        let kind = &definition.kind;
        let (_, admit) =
            self.runners.get(&**kind).ok_or_else(|| format!("this version cannot run skills of kind {kind}"))?;
        Ok(Added {
            schema: Schema::new(definition.schema.clone())?,
            admit: admit.clone(),
            definition: definition.into(),
        })
    }

    pub fn outputs_of(&self, definition: &Definition) -> Outputs {
        self.runners.get(&*definition.kind).map_or(&[], |(outputs, _)| outputs)
    }

    /// For the triggers that have `key`.
    pub fn add_source(&mut self, key: &'static str, source: impl Source + 'static) {
        self.sources.insert(key, Arc::new(source));
    }

    pub fn source(&self, key: &str) -> Option<Arc<dyn Source>> {
        self.sources.get(key).cloned()
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.entries.get(name)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    pub fn admit(&self, skill: &str, args: Value) -> Result<Admitted, Failure> {
        self.get(skill).ok_or_else(|| Failure::permanent(format!("there is no skill `{skill}`")))?.admit(args)
    }
}

fn check(schema: &Schema, args: &Value) -> Result<(), Failure> {
    let problems = schema.problems(args, &Field::new("with"));
    if !problems.is_empty() {
        return Err(Failure::permanent(problems.iter().map(Problem::to_string).collect::<Vec<_>>().join(" ")));
    }
    Ok(())
}

//! Skills that a space has added, such as an API's operations. Each is data, which a built-in runner carries out.

use lingshu_core::Effect;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Answer, Call, Failure};

/// It is stored as JSON, so a later version must still read it.
#[derive(Deserialize, Serialize)]
pub struct Definition {
    /// Names its runner.
    pub kind: String,
    pub title: String,
    pub description: String,
    pub effect: Effect,
    /// Of `with`. It cannot steer templates, since a saved task is compiled without it.
    pub schema: Value,
    /// For the runner alone.
    pub recipe: Value,
}

/// As [`crate::Skill`], for all definitions of one kind.
pub trait Runner: Send + Sync + 'static {
    const KIND: &str;
    const OUTPUTS: &[[&str; 3]];

    /// A read that turns out stronger, as by saving its answer, must still be safe to repeat.
    fn effect(&self, definition: &Definition, _args: &Value) -> Effect {
        definition.effect
    }

    fn call(
        &self,
        definition: &Definition,
        args: Value,
        call: &Call,
    ) -> impl Future<Output = Result<Answer, Failure>> + Send;
}

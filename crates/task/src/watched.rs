//! Triggers that watch something outside: a folder, or a broker's topic.

use lingshu_core::{Origin, Period};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::document::Trigger;

/// Its run gets `input.file`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct FileTrigger {
    /// Of kind `folder`, `s3` or `ssh`; the space's files unless named.
    pub connection: Option<String>,
    pub folder: String,
    /// Such as `*.csv; *.xlsx`.
    pub pattern: Option<String>,
    pub recursive: bool,
    /// Files that are there when the task is first started get runs too.
    pub existing: bool,
    /// How often to look; 10s unless named.
    pub every: Option<Period>,
    /// How long a file must stay unchanged; 10s unless named.
    pub stable_for: Option<Period>,
}

/// Its run gets `input.message`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct MqttTrigger {
    pub connection: String,
    /// It may hold the wildcards `+` and `#`.
    #[schemars(length(max = 1000))]
    pub topic: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watched {
    /// Spelt as the trigger's key is.
    pub origin: Origin,
    /// Its place among the document's triggers.
    pub trigger: usize,
    /// The settings that say what is watched. What it has seen is kept while these stay the same.
    pub subject: String,
    /// The key of the run's input that describes what happened.
    pub input: String,
    pub settings: Value,
}

impl Trigger {
    pub(crate) fn watched(&self, trigger: usize) -> Option<Watched> {
        let (origin, subject, settings) = match (&self.file, &self.mqtt) {
            (Some(it), _) => {
                (Origin::File, json!([it.connection, it.folder, it.pattern, it.recursive, it.existing]), json!(it))
            }
            (_, Some(it)) => (Origin::Mqtt, json!([it.connection, it.topic]), json!(it)),
            _ => return None,
        };
        Some(Watched { origin, trigger, subject: subject.to_string(), input: self.event()?.to_owned(), settings })
    }

    /// The key that it adds to a run's input.
    pub(crate) fn event(&self) -> Option<&'static str> {
        let keys = [("after", self.after.is_some()), ("file", self.file.is_some()), ("message", self.mqtt.is_some())];
        keys.into_iter().find(|(_, is_its)| *is_its).map(|(key, _)| key)
    }
}

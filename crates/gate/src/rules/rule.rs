//! Rules as people write them. They are stored as JSON, so a later version must still read them.

use lingshu_core::{ChangeSource, Id, Period, Time};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// One agent's rules, or those that an admin has set for all agents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RuleSet {
    /// By priority, the highest first.
    pub rules: Vec<Rule>,
    pub categories: Vec<RuleCategory>,
}

/// A category besides the five that are built in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[schemars(deny_unknown_fields)]
pub struct RuleCategory {
    pub name: String,
    #[serde(default)]
    #[schemars(length(max = 500))]
    pub description: String,
    pub deletable: bool,
    pub compressible: bool,
    pub can_disable: bool,
    /// Where its new rules go in the list. Safety has 100.
    #[schemars(range(min = 1, max = 99))]
    pub priority: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Rule {
    pub id: Id,
    #[serde(flatten)]
    pub terms: RuleTerms,
    pub source: ChangeSource,
    pub created_at: Time,
    pub updated_at: Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[schemars(deny_unknown_fields)]
pub struct RuleTerms {
    /// `safety`, `resource`, `environment`, `execution`, `experience`, or one of the agent's own.
    pub category: String,
    /// What the model is told, and what a run that it stops says.
    #[schemars(length(min = 1, max = 2000))]
    pub text: String,
    /// Without it the rule always applies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<RuleCondition>,
    /// Without it the rule is advice only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub enforce: Option<Enforce>,
    #[serde(default = "yes")]
    pub enabled: bool,
}

fn yes() -> bool {
    true
}

/// Declares a struct whose keys are all optional, and are written only when set.
macro_rules! optional_keys {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$meta:meta])* $key:ident: $kind:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
        #[schemars(deny_unknown_fields)]
        pub struct $name {
            $($(#[$meta])* #[serde(default, skip_serializing_if = "Option::is_none")] pub $key: Option<$kind>,)*
        }
    )*};
}

optional_keys! {
    /// All that it names must hold.
    struct RuleCondition {
        /// In percent of the machine, as is `memory_above`.
        #[schemars(range(max = 100))]
        cpu_above: u8,
        #[schemars(range(max = 100))]
        memory_above: u8,
        /// More of the agent's runs than this are under way.
        runs_above: u32,
        /// Such as `22:00-06:00`, in the server's time zone.
        hours: String,
        /// From 1 for Monday to 7.
        #[schemars(length(min = 1, max = 7), inner(range(min = 1, max = 7)))]
        weekdays: Vec<u32>,
        /// A host and port, such as `erp.example.com:443`, that accepts connections.
        reachable: String,
        /// One that does not.
        unreachable: String,
    }

    struct Enforce {
        deny: RuleTarget,
        /// A person must approve the call, whatever the approval mode.
        ask: RuleTarget,
        /// The call goes ahead, and its step shows a warning.
        warn: RuleTarget,
        cap: RuleCaps,
    }

    /// The calls that meet all that it names, of which only one may be `host`, `path` or `connection`.
    /// One that names nothing is every call, and needs a `when`.
    struct RuleTarget {
        /// `*` stands for any text, as in `path` and `connection`.
        skill: Names,
        /// Only calls that are no reads.
        writes: bool,
        argument: ArgumentTest,
        /// A name with all below it, an address or a range, perhaps with a port; or `*`.
        host: Names,
        /// A file, or a folder with all in it.
        path: Names,
        connection: Names,
        /// Hosts, paths or connections, whichever is named, that are let through. If none is named, skills.
        except: Names,
    }

    /// It passes if either `contains` or `above` does.
    struct ArgumentTest {
        /// At any depth. Without it, every argument is looked at.
        name: String,
        /// Whole words, whatever their case and spacing.
        contains: Names,
        above: f64,
    }

    struct RuleCaps {
        /// Of one run.
        time: Period,
        /// `stop` unless named.
        on_timeout: OnTimeout,
        /// Of one step, or of one call that a model repeats.
        #[schemars(range(max = 100))]
        retries: u32,
        /// Of one run, with the runs that it starts.
        #[schemars(range(min = 1))]
        tokens: u64,
        /// Of each command or script.
        #[schemars(range(min = 16, max = 1_048_576))]
        memory_mb: u64,
        /// Runs at once, and steps at once in each.
        #[schemars(range(min = 1, max = 100_000))]
        concurrency: u32,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnTimeout {
    #[default]
    Stop,
    /// No further step starts until a person approves.
    Pause,
    /// With a warning.
    Continue,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
#[schema(as = RuleNames)]
pub enum Names {
    One(String),
    Many(Vec<String>),
}

impl Names {
    pub fn list(&self) -> &[String] {
        match self {
            Names::One(name) => std::slice::from_ref(name),
            Names::Many(names) => names,
        }
    }
}

/// Not derived, since a problem with one of two shapes cannot be explained.
impl JsonSchema for Names {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Names".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let name = serde_json::json!({"type": "string", "minLength": 1, "maxLength": 300});
        schemars::json_schema!({
            "type": ["string", "array"], "minLength": 1, "maxLength": 300, "items": name, "minItems": 1, "maxItems": 200
        })
    }
}

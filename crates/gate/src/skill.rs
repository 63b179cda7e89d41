use std::time::Duration;

use lingshu_core::{ApprovalMode, Effect};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Call;

/// Something callable. A call may be dropped at any await, by a cancellation or a time limit.
pub trait Skill: Send + Sync + 'static {
    /// Gives the schema of `with`. On a property, `x-template` steers templates: `never` refuses them, `code` does
    /// too but lets other braces be, `parts` allows them only in a map's values and after a list's first item, and
    /// `url` percent-encodes their values. On the whole, `x-timeout` is the time limit where the task names none.
    type Args: DeserializeOwned + JsonSchema + Send + 'static;

    const SPEC: Spec;

    /// What makes a model's call dangerous even as a read.
    fn risk(&self, _args: &Self::Args) -> Option<Risk> {
        None
    }

    /// Another skill whose powers this very call has, so that it is judged as that one too.
    fn stands_for(&self, _args: &Self::Args) -> Option<&'static str> {
        None
    }

    /// The effect of this very call, where it depends on the arguments.
    fn effect(&self, _args: &Self::Args) -> Effect {
        Self::SPEC.effect
    }

    /// Whether this call, though it is no read, may be made again when its outcome is unknown.
    fn is_repeatable(&self, _args: &Self::Args) -> bool {
        false
    }

    /// What a person must approve before this very call may run, if anything. It must change nothing but
    /// its marks, and give the same words for the same call.
    fn question(
        &self,
        _args: &Self::Args,
        _call: &Call,
    ) -> impl Future<Output = Result<Option<String>, Failure>> + Send {
        async { Ok(None) }
    }

    /// The present version of what the call would run. Any approval of the call names it, and so covers no other.
    fn version(
        &self,
        _args: &Self::Args,
        _call: &Call,
    ) -> impl Future<Output = Result<Option<String>, Failure>> + Send {
        async { Ok(None) }
    }

    fn call(&self, args: Self::Args, call: &Call) -> impl Future<Output = Result<Answer, Failure>> + Send;
}

pub enum Risk {
    /// It starts steps that ask nobody, or can tell any host what the model has read.
    Always,
    /// A write that is harmless if the message which a person has just written passes this test.
    UnlessSaid(Box<dyn Fn(&str) -> bool + Send + Sync>),
    /// It tells a host nothing but this address, which is harmless if a person wrote it.
    Address(String),
}

#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub name: &'static str,
    pub group: Group,
    pub title: Label,
    pub description: Label,
    /// The strongest effect that a call can have.
    pub effect: Effect,
    /// What people call the keys of its output: each key with its English and its Chinese.
    pub outputs: &'static [[&'static str; 3]],
}

/// A category of skills: where a picker shows one, and what an agent may be limited to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = SkillGroup)]
pub enum Group {
    Data,
    Files,
    Network,
    Ai,
    Code,
    Flow,
    Management,
}

impl Group {
    pub const ALL: [Group; 7] =
        [Group::Data, Group::Files, Group::Network, Group::Ai, Group::Code, Group::Flow, Group::Management];

    /// By its name alone, so that rights need no look-up. An API's or an MCP server's skill calls another program.
    pub fn of(skill: &str) -> Group {
        match skill.split_once('.').unwrap_or_default() {
            ("js" | "script" | "shell", _) | ("pack", "run") => Group::Code,
            ("flow" | "state", _) | ("task", "run") => Group::Flow,
            ("data" | "sql" | "table", _) => Group::Data,
            ("document" | "file" | "report", _) => Group::Files,
            ("agent" | "audio" | "knowledge" | "llm" | "memory" | "pack", _) => Group::Ai,
            ("progress" | "settings" | "task", _) => Group::Management,
            _ => Group::Network,
        }
    }

    pub fn label(self) -> Label {
        match self {
            Group::Data => Label { en: "Data", zh: "数据" },
            Group::Files => Label { en: "Files", zh: "文件" },
            Group::Network => Label { en: "Network", zh: "网络" },
            Group::Ai => Label { en: "AI", zh: "人工智能" },
            Group::Code => Label { en: "Code", zh: "代码" },
            Group::Flow => Label { en: "Flow", zh: "流程" },
            Group::Management => Label { en: "Tasks and settings", zh: "任务与设置" },
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Label {
    pub en: &'static str,
    pub zh: &'static str,
}

/// A skill never calls the engine: it answers with its output, or with what to wait for.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Done(Value),
    /// Done, with a notification that is committed together with that.
    Notice {
        title: String,
        message: String,
        output: Value,
    },
    /// Call again after this long. It counts as no attempt, so the skill must see to it that this ends.
    Later(Duration),
    Sleep(Duration),
    Approval {
        message: String,
        expires_in: Duration,
    },
    /// Run the task with this id as a child; its output becomes the step's.
    Spawn {
        task: String,
        input: Value,
    },
    /// Have the agent with this name or id take a turn as a child; its answer becomes the step's output.
    Delegate {
        agent: String,
        input: Value,
        /// In place of the agent's own.
        approval: Option<ApprovalMode>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
    /// The least wait before another attempt, where the other side named one.
    pub retry_after: Option<Duration>,
    /// Set if Lingshu itself would not allow the call, which the audit log records.
    pub refused_by: Option<Barrier>,
}

/// The gate stands for rights: which skills, connections and folders may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Gate,
    Rule,
    Guard,
    Outbound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// Nothing was changed, and another attempt may succeed.
    NotApplied,
    /// Another attempt would fail in the same way.
    Permanent,
    /// The work may or may not have been done.
    Uncertain,
}

impl Failure {
    fn new(kind: FailureKind, message: impl ToString) -> Failure {
        Failure { kind, message: message.to_string(), retry_after: None, refused_by: None }
    }

    pub fn refused(by: Barrier, message: impl ToString) -> Failure {
        Failure { refused_by: Some(by), ..Failure::permanent(message) }
    }

    pub fn not_applied(message: impl ToString) -> Failure {
        Failure::new(FailureKind::NotApplied, message)
    }

    pub fn permanent(message: impl ToString) -> Failure {
        Failure::new(FailureKind::Permanent, message)
    }

    pub fn uncertain(message: impl ToString) -> Failure {
        Failure::new(FailureKind::Uncertain, message)
    }

    /// For an HTTP status that is no success.
    pub fn of_status(status: u16, retry_after: Option<Duration>, message: impl ToString) -> Failure {
        let kind = match status {
            408 | 425 | 429 | 500 | 503 => FailureKind::NotApplied,
            ..500 | 501 | 505 => FailureKind::Permanent,
            // A gateway gave up on the server, which may have gone on with the work.
            _ => FailureKind::Uncertain,
        };
        Failure { retry_after, ..Failure::new(kind, message) }
    }
}

impl From<lingshu_net::Error> for Failure {
    fn from(error: lingshu_net::Error) -> Failure {
        use lingshu_net::Error::*;
        match error {
            Refused { .. } | Closed(_) => Failure::refused(Barrier::Outbound, error),
            Screened(_) => Failure::refused(Barrier::Rule, error),
            Invalid(_) | TooLarge { .. } => Failure::permanent(error),
            Unreachable(_) => Failure::not_applied(error),
            Dropped(_) => Failure::uncertain(error),
        }
    }
}

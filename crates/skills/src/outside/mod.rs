//! Asking another program's agent.

mod config;

pub use config::OutsideConfig;
use lingshu_agent::OUTSIDE;
use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::connection::Config;
use crate::form::{Widget, label};

pub const OUTSIDE_KIND: &str = OutsideConfig::KIND;

pub struct AskOutside;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// A connection of kind agent. Using one from the agent plaza makes it.
    #[schemars(transform = label("Outside agent", "外部智能体").help("在智能体广场中使用一个外部智能体，即可得到这样的连接。")
        .connection(OUTSIDE_KIND))]
    connection: String,
    #[schemars(length(min = 1))]
    #[schemars(transform = label("Message", "消息").widget(Widget::Text))]
    message: String,
    /// Only an OpenAI-compatible agent is sent them.
    #[serde(default)]
    #[schemars(transform = label("Earlier turns", "之前的对话").help("只会发送给 OpenAI 兼容的智能体。").advanced())]
    history: Vec<Exchange>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Exchange {
    #[schemars(transform = label("Message", "消息"))]
    message: String,
    #[schemars(transform = label("Answer", "回答"))]
    answer: String,
}

impl Skill for AskOutside {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: OUTSIDE,
        group: Group::Ai,
        title: Label { en: "Ask an outside agent", zh: "询问外部智能体" },
        description: Label {
            en: "Sends a message to another program's agent, and gives its answer.",
            zh: "把消息发给其他系统的智能体，并得到它的回答。",
        },
        // It may act on what it is told.
        effect: Effect::Send,
        outputs: &[["text", "Answer", "回答"]],
    };

    async fn call(&self, Args { connection, message, history }: Args, call: &Call) -> Result<Answer, Failure> {
        let connection = call.connection(&connection, OUTSIDE_KIND).await?;
        Ok(Answer::Done(json!({"text": config::ask(connection, &history, &message, call).await?})))
    }
}

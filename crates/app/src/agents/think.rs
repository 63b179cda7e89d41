//! The step of a turn that asks the model.

use lingshu_agent::{THINK, Thinking, Thought, ToolCall};
use lingshu_core::{ChatMode, Effect, Id, Level, excerpt, suggest};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use lingshu_model::{Chat, Reply};
use lingshu_skills::llm::{Asker, usage};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::tools::Offered;
use crate::backend::Backend;

pub struct Think(pub Backend);

/// Each request has the agent's own time limit, so the step's is out of the way.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("x-timeout" = "7d"))]
pub struct Args(Value);

impl Skill for Think {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: THINK,
        group: Group::Ai,
        title: Label { en: "Ask the model", zh: "询问模型" },
        description: Label { en: "", zh: "" },
        effect: Effect::Read,
        outputs: &[],
    };

    async fn call(&self, Args(args): Args, call: &Call) -> Result<Answer, Failure> {
        let (app, by) = self.0.enter(call).await?;
        let thinking = || Thinking::deserialize(&args).map_err(Failure::permanent);
        let mut asker = Asker::new(call, None, None).await?;
        let offered = match thinking()?.turn.mode {
            ChatMode::Agent => app.tools(by).await?,
            ChatMode::Plain => Vec::new(),
        };
        let tools = offered.iter().map(|offer| offer.tool.clone()).collect();
        let (mut chat, mut fell_back) = (Chat { tools, ..asker.chat() }, false);
        let (Reply { text, reasoning, calls, usage: used, .. }, forgotten) = loop {
            // For each model anew, since their windows differ.
            let forgotten = app.write_prompt(&mut chat, thinking()?, asker.model.context_size, call, by).await?;
            chat.messages[0].text.extend(app.skill_notes_in_prompt(by, &offered).await?.map(|it| format!("\n\n{it}")));
            let next = match asker.converse(&chat).await {
                Ok(reply) => break (reply, forgotten),
                Err(fault) => asker.fall_back(fault).await?,
            };
            (asker, fell_back) = (next, true);
        };
        if forgotten {
            call.log(
                Level::Warn,
                "The start of the conversation no longer fits in the model's context, and was left out.",
            );
        }
        let calls = Vec::from_iter(calls.into_iter().map(|written| resolve(written, &offered)));
        let review = app.review_terms(by, &calls).await?;
        let mut output = json!(Thought { text, reasoning, calls });
        review.into_iter().for_each(|terms| output["review"] = json!(terms));
        (output["model"], output["usage"], output["forgotten"]) =
            (json!(asker.model.name), usage(used), json!(forgotten));
        (output["connection"], output["fell_back"]) = (json!(asker.connection), json!(fell_back));
        Ok(Answer::Done(output))
    }
}

/// Whatever is wrong with a call goes back to the model to mend.
fn resolve(lingshu_model::ToolCall { id, name, arguments }: lingshu_model::ToolCall, offered: &[Offered]) -> ToolCall {
    let skill =
        offered.iter().find(|offer| offer.tool.name == name || offer.skill == name).map(|offer| offer.skill.clone());
    let parsed = match arguments.trim() {
        "" | "null" => Some(json!({})),
        written => lingshu_skills::parse_json(written).ok().flatten().filter(Value::is_object),
    };
    let problem = match (&skill, &parsed) {
        (None, _) => {
            let remedy = suggest(&name, offered.iter().map(|offer| offer.tool.name.as_str()));
            Some(format!("the agent has no tool `{}`. {remedy}", excerpt(&name)))
        }
        (_, None) => Some(format!("the arguments are not a whole JSON object: {}", excerpt(&arguments))),
        _ => None,
    };
    let id = if id.is_empty() { format!("call_{}", Id::generate()) } else { id };
    ToolCall { id, name, skill, arguments: parsed.unwrap_or(json!({})), problem }
}

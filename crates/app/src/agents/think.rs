//! The step of a turn that asks the model.

use lingshu_agent::{THINK, Thinking, Thought, ToolCall};
use lingshu_core::{ChatMode, Effect, Id, Level, excerpt, suggest};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use lingshu_model::Reply;
use lingshu_skills::llm::{Asker, usage};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::tools::Offered;
use crate::backend::Backend;
use crate::context::{Context, Prompt};
use crate::memory::MEMORY_SEARCH;
use crate::progress::PROGRESS_UPDATE;
use crate::{Error, ProgressSettings};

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
        let thinking = Thinking::deserialize(args).map_err(Failure::permanent)?;
        let (mut asker, mut fell_back) = (Asker::new(call, None, None).await?, false);
        let mut offered = match thinking.turn.mode {
            ChatMode::Agent => app.tools(by).await?,
            ChatMode::Plain => Vec::new(),
        };
        let progress = app.engine.section::<ProgressSettings>(by.space).await.map_err(Error::from)?;
        if thinking.turn.conversation.is_none() || !progress.enabled {
            offered.retain(|offer| offer.skill != PROGRESS_UPDATE);
        }
        if !app.has_memory_to_search(by, thinking.turn.conversation).await? {
            offered.retain(|offer| offer.skill != MEMORY_SEARCH);
        }
        let context = Context::gather(&app, thinking, &offered, call, by).await?;
        let (Reply { text, reasoning, calls, usage: used, .. }, Prompt { recalled, forgotten, .. }) = loop {
            // For each model anew, since their windows differ.
            let mut prompt = context.fit(&asker).await?;
            let next = match context.send(&mut prompt, &asker).await {
                Ok(reply) => break (reply, prompt),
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
        let mut output = json!(Thought { text, reasoning, calls, recalled });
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

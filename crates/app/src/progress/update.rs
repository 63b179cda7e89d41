//! `progress.update`, with which an agent keeps its conversation's note.

use lingshu_core::Effect;
use lingshu_engine::Governance;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use lingshu_skills::form::{Widget, label};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{ProgressChange, ProgressSettings, ProgressState};
use crate::Error;
use crate::backend::{Backend, to_its_end};

pub const PROGRESS_UPDATE: &str = "progress.update";

pub struct Update(pub Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-chat-only" = true))]
pub struct Args {
    #[schemars(transform = label("Note", "进度记录").widget(Widget::Text))]
    note: String,
    /// You can go on without the user.
    #[schemars(transform = label("Work is left", "尚未完成").help("智能体无需等你答复就能继续做。"))]
    open: bool,
}

impl Skill for Update {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: PROGRESS_UPDATE,
        group: Group::Management,
        title: Label { en: "Note the progress", zh: "记录进度" },
        description: Label {
            en: "In long work, replaces the note of what is done and left.",
            zh: "处理较长的工作时，更新对话中已完成和待完成事项的记录。",
        },
        // Like the agent's own words, it changes nothing outside the conversation.
        effect: Effect::Read,
        outputs: &[["state", "State", "状态"]],
    };

    async fn call(&self, Args { note, open }: Args, call: &Call) -> Result<Answer, Failure> {
        let (app, by) = self.0.enter(call).await?;
        let actor = app.actor_behind(by).await?;
        let run = app.store.run(by.space, call.run()).await.map_err(Error::from)?.filter(|run| run.parent_id.is_none());
        let governance = run.as_ref().map(Governance::of).transpose().map_err(Error::from)?.unwrap_or_default();
        let id =
            governance.conversation.ok_or_else(|| Failure::permanent("only a conversation has a progress note"))?;
        if !app.section::<ProgressSettings>(&actor).await?.enabled {
            return Err(Failure::permanent("progress notes are switched off"));
        }
        let before = app.conversation_row(&actor, id).await?;
        let change = ProgressChange { text: note, open: Some(open), revision: None };
        let note = to_its_end(async move { app.write_progress(&actor, id, change, |_| Ok(())).await }).await?;
        let output = json!({"state": note.state});
        // Nobody is there to see that the work has ended, or now waits for them.
        Ok(match before.is_open && note.state == ProgressState::Done && !governance.attended {
            true => Answer::Notice { title: before.title.clone(), message: note.text, output },
            false => Answer::Done(output),
        })
    }
}

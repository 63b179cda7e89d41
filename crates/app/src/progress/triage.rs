//! `agent.triage`. It is a step, so that triage has a task's schedules, history and alerts.

use std::sync::Arc;
use std::time::Duration;

use lingshu_agent::TurnInput;
use lingshu_core::{Channel, Effect, Id, NotificationKind, Period, Status, TeamRole};
use lingshu_engine::Governance;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Principal, Skill, Spec};
use lingshu_schedule::Lang;
use lingshu_skills::form::{Widget, label};
use lingshu_store::{Changes, ConversationRow, NotificationRow};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Progress, ProgressSettings, ProgressState};
use crate::backend::{Backend, to_its_end};
use crate::{Actor, App, Error, Kind, Result};

const MOST_WOKEN_AT_ONCE: usize = 50;
const CARRY_ON: [&str; 2] = [
    "Nobody is watching. Carry on with the open work in the progress note, and then update the note. Close it if the \
     work is done, or needs an answer from me.",
    "现在无人值守。请继续完成进度记录中尚未完成的工作，然后更新进度。工作已完成或需要我答复时，请把进度标记为结束。",
];
const GIVEN_UP: [&str; 2] = [
    "Triage has stopped waking this conversation, and its work is not done. Write to it to go on.",
    "自动跟进已不再唤醒这个对话，但其中的工作尚未完成。给它发一条消息即可继续。",
];

pub struct Triage(pub Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// Only this agent's conversations, by its name or id.
    #[schemars(transform = label("Agent", "智能体").help("只跟进这个智能体的对话。不选则跟进全部。").widget(Widget::Agent))]
    agent: Option<String>,
    /// Leaves a conversation alone until its last turn has been over for so long.
    #[schemars(transform = label("Quiet for", "静默时长").help("对话的上一轮结束这么久之后才唤醒，避免打断正在对话的人。")
        .widget(Widget::Duration).example("10m"))]
    quiet_for: Option<Period>,
}

enum Outcome {
    Woken(Id),
    /// Why not.
    Left(&'static str),
}

impl Skill for Triage {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "agent.triage",
        group: Group::Ai,
        title: Label { en: "Wake agents with open work", zh: "跟进未完成的对话" },
        description: Label {
            en: "Wakes each conversation whose progress note is open, so that its agent carries on.",
            zh: "唤醒进度记录中还有未完成工作的对话，让智能体继续做。",
        },
        effect: Effect::Write,
        outputs: &[
            ["count", "How many were woken", "唤醒数量"],
            ["woken", "Woken", "已唤醒"],
            ["left", "Left alone", "未唤醒"],
        ],
    };

    /// A conversation that is at work is left alone.
    fn is_repeatable(&self, _: &Args) -> bool {
        true
    }

    async fn call(&self, args: Args, call: &Call) -> std::result::Result<Answer, Failure> {
        let (app, by) = self.0.enter(call).await?;
        // The woken turns have their own agents' rights, which may be wider.
        if by.confined || !by.agents.is_empty() {
            return Err(Failure::permanent("triage must be in a task that a person wrote and no agent governs"));
        }
        let actor = app.actor_behind(by).await?;
        if !app.section::<ProgressSettings>(&actor).await?.enabled {
            return Err(Failure::permanent("progress notes are switched off"));
        }
        let agent = match &args.agent {
            Some(name) => Some(app.agent_row(&actor, Some(name)).await?.id),
            None => None,
        };
        let quiet_for = args.quiet_for.map(|period| period.duration()).transpose().map_err(Failure::permanent)?;
        let (mut woken, mut left) = (Vec::new(), Vec::new());
        for (id, title) in app.store.open_conversations(by.space, agent).await.map_err(Error::from)? {
            let outcome = match woken.len() {
                MOST_WOKEN_AT_ONCE => Outcome::Left("next_time"),
                _ => to_its_end(app.clone().wake(by.space, id, quiet_for)).await?,
            };
            // All of a team can read this step's output.
            let title = Some(title).filter(|_| !by.is_shared);
            match outcome {
                Outcome::Woken(run) => woken.push(json!({"conversation": id, "title": title, "run": run})),
                Outcome::Left(reason) => left.push(json!({"conversation": id, "title": title, "reason": reason})),
            }
        }
        Ok(Answer::Done(json!({"count": woken.len(), "woken": woken, "left": left})))
    }
}

impl App {
    /// A conversation goes on with the rights of its own user, if they still have them.
    async fn owner_at_work(&self, row: &ConversationRow) -> Result<Option<Actor>> {
        let by = Principal { space: row.space_id, user: row.user_id, ..Principal::default() };
        match self.actor_behind(&by).await {
            Err(error) if error.kind == Kind::NotFound => Ok(None),
            owner => Ok(Some(owner?).filter(|owner| owner.role >= TeamRole::Editor)),
        }
    }

    async fn wake(self: Arc<App>, space: Id, id: Id, quiet_for: Option<Duration>) -> Result<Outcome> {
        let _alone = self.conversation_locks.of(id).await;
        let Some(row) = self.store.conversation(space, id).await?.filter(|row| row.is_open) else {
            return Ok(Outcome::Left("done"));
        };
        let Some(actor) = self.owner_at_work(&row).await? else { return Ok(Outcome::Left("no_rights")) };
        let (mut row, now) = (ConversationRow::clone(&row), self.engine.now());
        let mut note = Progress::of(&row)?;
        let mut governance = Governance { channel: Channel::Unattended, ..Governance::default() };
        if let Some(last) = self.store.run(actor.space, row.last_id).await? {
            let earlier = Governance::of(&last)?;
            (governance.asked_in, governance.scope) = (earlier.channels(), earlier.scope);
            let is_recent = last.ended_at.zip(quiet_for).is_some_and(|(ended, quiet)| now < ended + quiet);
            match last.status {
                status if status.is_live() => return Ok(Outcome::Left("at_work")),
                // A write may or may not have been made, which is for a person to decide.
                Status::Interrupted => return Ok(Outcome::Left("interrupted")),
                Status::Cancelled if note.updated_at <= last.ended_at => return Ok(Outcome::Left("stopped")),
                _ if is_recent => return Ok(Outcome::Left("recent")),
                _ => {}
            }
        }
        let Some(agent) = self.store.agent(actor.space, &row.agent_id.to_string()).await? else {
            return Ok(Outcome::Left("no_agent"));
        };
        let settings = self.section::<ProgressSettings>(&actor).await?;
        let language = usize::from(Lang::of(&note.text) == Lang::Zh);
        if note.idle_wakes >= settings.most_idle_wakes || note.wakes >= settings.most_wakes {
            let message = GIVEN_UP[language].to_owned();
            let told = NotificationRow::new(actor.space, NotificationKind::Message, row.title.clone(), message, now);
            Progress { state: ProgressState::Stalled, ..note }.put_in(&mut row)?;
            let mut changes = Changes::default();
            changes.update(&row).insert(&NotificationRow { run_id: Some(row.last_id), ..told.to(row.user_id) });
            self.store.commit(changes).await?;
            return Ok(Outcome::Left("stalled"));
        }
        let text = match settings.triage_message.trim() {
            "" => CARRY_ON[language],
            own => own,
        };
        (note.wakes, note.idle_wakes) = (note.wakes + 1, note.idle_wakes + 1);
        note.put_in(&mut row)?;
        let input = TurnInput { text: text.to_owned(), woken: true, ..TurnInput::default() };
        Ok(Outcome::Woken(self.add_turn(&actor, &agent, row, input, governance).await?.run.id))
    }
}

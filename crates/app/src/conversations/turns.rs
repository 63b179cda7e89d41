//! Beginning, listing and removing turns.

use std::time::Duration;

use lingshu_agent::{MOST_ATTACHMENTS, OUTSIDE, TurnInput};
use lingshu_core::{Channel, Id, Origin};
use lingshu_engine::{Governance, NewTurn, Signal, Submitted, relay_of};
use lingshu_gate::off_thread_unless;
use lingshu_store::{AgentRow, Changes, ConversationRow, Page, RunRow, TurnRow};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{Actor, App, Error, List, Paging, Progress, Result, Run};

const LONGEST_MESSAGE: usize = 1 << 20;
const LONGEST_TITLE: usize = 40;
const REMOVED_AT_ONCE: u64 = 200;

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Message {
    pub text: String,
    /// Paths among the space's files.
    #[serde(default)]
    pub attachments: Vec<String>,
}

impl Message {
    /// The start of its first line, or else its first file's name.
    fn title(&self) -> String {
        let names = self.attachments.iter().filter_map(|path| path.rsplit('/').next());
        let line = self.text.lines().chain(names).map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
        let mut title = String::from_iter(line.replace(char::is_control, " ").chars().take(LONGEST_TITLE));
        title.extend(line.chars().nth(LONGEST_TITLE).map(|_| '…'));
        title
    }
}

impl App {
    /// Returns once the turn is on disk or, with `wait`, when it ends within that time.
    pub async fn send_message(&self, actor: &Actor, id: Id, message: Message, wait: Option<Duration>) -> Result<Run> {
        let alone = self.conversation_locks.of(id).await;
        let old = self.conversation_row(actor, id).await?;
        self.check_message(actor, &message).await?;
        if self.store.run(actor.space, old.last_id).await?.is_some_and(|last| last.status.is_live()) {
            return Err(Error::conflict("turn_running", "the agent is still answering; wait for it, or stop it"));
        }
        let gone = || Error::conflict("agent_deleted", "this conversation's agent has been deleted; choose another");
        let agent = self.store.agent(actor.space, &old.agent_id.to_string()).await?.ok_or_else(gone)?;

        let title = if old.title.is_empty() { message.title() } else { old.title.clone() };
        let mut row = ConversationRow { title, ..ConversationRow::clone(&old) };
        Progress::attend(&mut row)?;
        let input = TurnInput { text: message.text, attachments: message.attachments, ..TurnInput::default() };
        let governance = Governance { channel: actor.channel(), ..Governance::default() };
        let submitted = self.add_turn(actor, &agent, row, input, governance).await?;
        drop(alone);
        self.attend(actor, submitted, wait).await
    }

    /// Saves the conversation's row with it. The caller holds the conversation's lock.
    pub(crate) async fn add_turn(
        &self,
        actor: &Actor,
        agent: &AgentRow,
        row: ConversationRow,
        input: TurnInput,
        governance: Governance,
    ) -> Result<Submitted> {
        let (conversation, text) = (Some(row.id), input.text.clone());
        let governance = Governance { conversation, owner: conversation, ..governance };
        let input = TurnInput { conversation, mode: row.mode, ..input };
        let (run, mut changes) = self.new_turn(actor, agent, input, governance, Some(text)).await?;
        changes.update(&ConversationRow { last_id: run.id, updated_at: run.created_at, ..row });
        Ok(self.engine.submit_with(run, changes).await?)
    }

    /// A turn outside any conversation, for a caller that keeps the history itself.
    pub(crate) async fn ask_agent(
        &self,
        actor: &Actor,
        agent: &AgentRow,
        input: TurnInput,
        channel: Channel,
    ) -> Result<Submitted> {
        let approval = Some(serde_json::from_str::<crate::AgentDocument>(&agent.document)?.approval);
        let governance = Governance { approval, owner: Some(agent.id), channel, ..Governance::default() };
        let (run, changes) = self.new_turn(actor, agent, input, governance, None).await?;
        Ok(self.engine.submit_with(run, changes).await?)
    }

    async fn new_turn(
        &self,
        actor: &Actor,
        agent: &AgentRow,
        mut input: TurnInput,
        governance: Governance,
        message: Option<String>,
    ) -> Result<(RunRow, Changes)> {
        if agent.document.contains(OUTSIDE) && relay_of(&serde_json::from_str(&agent.document)?).is_some() {
            Box::pin(self.prepare_relay(actor.space, agent.id, &mut input)).await?;
        }
        self.refuse_if_full(actor.space)?;
        crate::tasks::refuse_archived(agent.archived)?;
        let (owner_id, timezone) = (governance.owner.unwrap_or_default(), &self.settings.timezone());
        let scope = actor.scope.as_deref().cloned().or(governance.scope.clone());
        let governance = Governance { attended: !input.woken, scope, ..governance };
        let new = NewTurn { agent, input, governance, user: actor.user.id, origin: Origin::Chat, timezone };
        let (run, mut changes) = (new.row(&self.engine).await?, Changes::default());
        changes.insert(&TurnRow {
            owner_id,
            id: run.id,
            space_id: actor.space,
            message,
            answer: None,
            recollection: None,
        });
        Ok((run, changes))
    }

    pub(crate) async fn check_message(&self, actor: &Actor, Message { text, attachments }: &Message) -> Result<()> {
        if text.trim().is_empty() && attachments.is_empty() {
            return Err(Error::bad_field("text", "missing", "the message is empty", "Write something."));
        }
        if text.len() > LONGEST_MESSAGE || attachments.len() > MOST_ATTACHMENTS {
            let message =
                format!("a message has at most {} MiB and {MOST_ATTACHMENTS} attachments", LONGEST_MESSAGE >> 20);
            return Err(Error::bad_field("text", "out_of_range", message, "Send less at once."));
        }
        let (files, paths) = (self.grants(actor).files(), attachments.clone());
        let found =
            off_thread_unless(paths.is_empty(), move || paths.iter().try_for_each(|path| files.locate(path).map(drop)));
        found.await.map_err(|failure| Error::bad_field("attachments", "bad_path", failure.message, "Upload it first."))
    }

    /// The latest first, each with its steps.
    pub async fn messages(&self, actor: &Actor, id: Id, paging: Paging) -> Result<List<Run>> {
        self.conversation_row(actor, id).await?;
        let page = self.store.turns(actor.space, id, true, paging.page()?).await?;
        let runs = page.items.iter().map(|turn| self.run(actor, turn.id));
        Ok(List::new(futures_util::future::try_join_all(runs).await?, page.next))
    }

    /// Going on with an earlier turn would answer out of order. Hold the guard until the run is live again.
    pub(crate) async fn refuse_unless_latest(&self, actor: &Actor, run: &RunRow) -> Result<Option<impl Sized + '_>> {
        let Some(id) = Governance::of(run)?.conversation else { return Ok(None) };
        let alone = self.conversation_locks.of(id).await;
        if self.conversation_row(actor, id).await?.last_id != run.id {
            return Err(Error::conflict("not_resumable", "only the latest turn of a conversation can be resumed"));
        }
        Ok(Some(alone))
    }

    /// Cancels and removes the turns that belong to a conversation, a task or an agent.
    pub(crate) async fn remove_turns(&self, space: Id, owner: Id) -> Result<()> {
        let cancel = Signal::Cancel { reason: "it was deleted".to_owned() };
        loop {
            let turns = self.store.turns(space, owner, false, Page::first(REMOVED_AT_ONCE)).await?.items;
            let runs = Vec::from_iter(turns.iter().map(|turn| turn.id));
            if runs.is_empty() {
                return Ok(());
            }
            for &run in runs.iter().filter(|run| self.engine.is_kept(**run)) {
                self.engine.signal(space, run, &cancel, Changes::default()).await?;
                while self.engine.is_kept(run) {
                    self.engine.watch(run).changed().await;
                }
            }
            // The files first, since the rows are all that would lead back to them.
            self.store.blobs().remove(&runs).await?;
            let mut changes = Changes::default();
            changes.delete_turns(owner, &runs);
            self.store.commit(changes).await?;
        }
    }
}

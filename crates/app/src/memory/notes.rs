//! Daily notes: the summaries of conversations, and how turns in tasks ended. They cost no call of a model.

use std::sync::Arc;

use lingshu_agent::TurnInput;
use lingshu_core::{Id, Status};
use lingshu_engine::Governance;
use lingshu_store::{Changes, MemoryItemRow, RunRow};
use lingshu_task::Position;
use serde_json::Value;

use super::writing::one_line;
use super::{LONGEST_NOTE, MemoryKind, MemorySettings, Owner};
use crate::accounts::digest;
use crate::context::Behalf;
use crate::{App, Result};

/// In characters.
const LONGEST_REQUEST: usize = 150;
const LONGEST_OUTCOME: usize = 600;

struct Note {
    text: String,
    origin: &'static str,
    source: Id,
    day: String,
    /// It takes the place of that day's note with the same key.
    key: String,
}

fn start_of(text: &str, most: usize) -> String {
    let is_longer = text.chars().nth(most).is_some();
    text.chars().take(most - usize::from(is_longer)).chain(is_longer.then_some('…')).collect()
}

impl App {
    pub(crate) async fn note_summary(&self, of: Behalf, conversation: Id, text: String) -> Result<()> {
        let Behalf { space, user, agent } = of;
        if !self.engine.section::<MemorySettings>(space).await?.conversation_notes || text.trim().is_empty() {
            return Ok(());
        }
        let text = start_of(self.without_secrets(space, text).await?.trim(), LONGEST_NOTE);
        let (key, day) = (format!("{conversation} {text}"), self.today_in(&self.settings.timezone())?);
        self.keep_note(
            Owner { space, agent, user },
            Note { text, origin: "conversation", source: conversation, day, key },
        )
        .await
    }

    pub(crate) async fn note_task_turns(self: Arc<App>) {
        while let Some(run) = self.engine.next_ended_child_turn().await {
            if let Err(error) = self.note_turn(run).await {
                tracing::warn!("a task's turn left no note: {error}");
            }
        }
    }

    /// A step leaves one note a day, however often it runs.
    async fn note_turn(&self, run: RunRow) -> Result<()> {
        let (space, governance) = (run.space_id, Governance::of(&run)?);
        // Where a model handed the work on, it is that model's turn that tells the outcome.
        let is_news = !governance.relayed && !run.is_trial() && run.status != Status::Cancelled;
        if !is_news || !self.engine.section::<MemorySettings>(space).await?.task_notes {
            return Ok(());
        }
        let Some(root) = self.store.run(space, run.root_id).await? else { return Ok(()) };
        let Some(task) = root.own_task() else { return Ok(()) };
        let blobs = self.store.blobs();
        let input: TurnInput = serde_json::from_value(blobs.value(run.id, run.input).await?)?;
        let output = match run.output {
            Some(output) => blobs.value(run.id, output).await?,
            None => Value::Null,
        };
        let outcome = match output["text"].as_str() {
            Some(answer) => answer.to_owned(),
            None => format!("({}) {}", run.status, run.error.unwrap_or_default()),
        };
        // Secrets go before the cut, since half of one would not be found.
        let request = start_of(&one_line(&self.without_secrets(space, input.text).await?), LONGEST_REQUEST);
        let outcome = start_of(&one_line(&self.without_secrets(space, outcome).await?), LONGEST_OUTCOME);
        let step = Position(run.parent_position.unwrap_or_default()).node();
        let note = Note {
            text: format!("{}: {request}\n→ {outcome}", root.name),
            origin: "task",
            source: task,
            day: self.today_in(&run.timezone)?,
            key: format!("{task} {} {step}", governance.owner.unwrap_or_default()),
        };
        let is_shared = self.store.owner_of(space).await?.is_none();
        self.keep_note(Owner::new(space, input.agent, run.user_id, is_shared), note).await
    }

    async fn keep_note(&self, owner: Owner, Note { text, origin, source, day, key }: Note) -> Result<()> {
        let kept = u64::from(self.engine.section::<MemorySettings>(owner.space).await?.notes_kept);
        let mut writing = self.write_memory(owner).await?;
        let (digest, source_id) = (digest(&format!("{day} {key}")), Some(source));
        let note = MemoryItemRow { digest, source_id, ..writing.item(MemoryKind::Note, text, origin, day) };
        writing.removed = writing.alike(MemoryKind::Note, &note.digest).await?;
        if writing.removed.is_empty() {
            writing.removed =
                self.store.surplus_memory_items(&writing.row, MemoryKind::Note.filter(), kept - 1).await?;
        }
        writing.added.push(note);
        writing.commit(Changes::default()).await.map(drop)
    }
}

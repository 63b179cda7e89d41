//! An outside agent is sent what was said in its conversation, and nothing of the space's memory or knowledge.

use lingshu_agent::{Earlier, TurnInput};
use lingshu_core::Id;
use lingshu_store::{Page, TurnRow};

use crate::{App, Error, Result};

const MOST_TURNS: u64 = 20;
const MOST_BYTES: usize = 256 << 10;

impl App {
    pub(super) async fn prepare_relay(&self, space: Id, agent: Id, input: &mut TurnInput) -> Result<()> {
        if !input.attachments.is_empty() {
            let (message, remedy) = ("an outside agent takes no attachments", "Paste the text into the message.");
            return Err(Error::bad_field("attachments", "unsupported", message, remedy));
        }
        let Some(conversation) = input.conversation else { return Ok(()) };
        let mut room = MOST_BYTES;
        for TurnRow { id, message, answer, .. } in
            self.store.turns(space, conversation, true, Page::first(MOST_TURNS)).await?.items
        {
            let Some((message, answer)) = message.zip(answer) else { continue };
            let Some(left) = room.checked_sub(message.len() + answer.len()) else { break };
            // What was said to another agent, before the conversation was given to this one, stays here.
            let run = self.store.run(space, id).await?;
            let by = run.as_ref().map(lingshu_engine::Governance::of).transpose()?;
            if by.is_none_or(|by| by.agents != [agent.to_string()]) {
                break;
            }
            room = left;
            input.history.insert(0, Earlier { message, images: Vec::new(), answer });
        }
        Ok(())
    }
}

//! Asking an agent's model outside any run. It counts against the daily budgets, and keeps no other request waiting.

use lingshu_core::Id;
use lingshu_gate::{Call, Failure, Principal};
use lingshu_model::{Chat, Message, Role};
use lingshu_skills::llm::Asker;

use super::ContextSettings;
use super::settings::room_for_reply;
use super::tokens::tokens;
use crate::{App, Error};

/// In tokens, with its reasoning.
pub(super) const LONGEST_REPLY: u32 = 4096;

#[derive(Clone, Copy)]
pub(crate) struct Behalf {
    pub space: Id,
    pub user: Id,
    pub agent: Id,
}

fn chat(asker: &Asker<'_>, instructions: &str, text: &str) -> Chat {
    let messages = vec![Message::new(Role::System, instructions.to_owned()), Message::new(Role::User, text.to_owned())];
    let max_tokens = Some(room_for_reply(asker.model.context_size, Some(LONGEST_REPLY)));
    Chat { messages, max_tokens, id: Some(format!("background-{}", Id::generate())), ..asker.chat() }
}

impl App {
    /// The reply is whole, and not blank. Fall-backs are tried, but nothing is tried twice.
    pub(crate) async fn ask_in_background(
        &self,
        of: Behalf,
        instructions: &str,
        text: &str,
    ) -> Result<String, Failure> {
        let call = self.call_on(of).await?;
        let mut asker = Asker::new(&call, None, None).await?.in_background();
        loop {
            let fault = match asker.converse(&chat(&asker, instructions, text)).await {
                Ok(reply) if reply.calls.is_empty() => return Ok(reply.text.trim().to_owned()),
                Ok(_) => return Err(Failure::not_applied("the model's reply is empty")),
                Err(fault) => fault,
            };
            asker = asker.fall_back(fault).await.map_err(|mut failure| {
                call.redact_message(&mut failure.message);
                failure
            })?;
        }
    }

    /// How many tokens of text may go with these instructions.
    pub(crate) async fn room_in_background(&self, of: Behalf, instructions: &str) -> Result<u64, Failure> {
        let settings = self.engine.section::<ContextSettings>(of.space).await.map_err(Error::from)?;
        let call = self.call_on(of).await?;
        let asker = Asker::new(&call, None, None).await?;
        let Chat { messages, max_tokens, .. } = chat(&asker, instructions, "");
        Ok(settings.budget_in(asker.model.context_size, max_tokens).saturating_sub(tokens(&messages)))
    }

    async fn call_on(&self, Behalf { space, user, agent }: Behalf) -> Result<Call, Failure> {
        let row = self.store.agent(space, &agent.to_string()).await.map_err(Error::from)?;
        let document = serde_json::from_str(&row.ok_or(Error::not_found("agent"))?.document).map_err(Error::from)?;
        let fence = self.engine.fence_of_thought(space, user, agent).await.map_err(Error::from)?;
        let by =
            Principal { space, user, agents: vec![(agent, document)], confined: true, fence, ..Principal::default() };
        let trail = self.engine.trail(self.engine.on_behalf(space, user, "").await.map_err(Error::from)?);
        Ok(Call::new(self.engine.grants(by).await?, Id::generate(), 0, Box::new(|_, _| {})).with_witness(trail))
    }
}

//! Fitting a context into one model's budget.
//!
//! The soul, the safety rules, the tools, the packs and the user's own words are never cut. Every other part has a share of what those
//! leave. If the whole is still too much, earlier turns give way, the oldest first; then the turn's results and
//! attachments are cut; then its older results and long arguments give way; then what was recalled; then the other
//! parts; and last all results but one.

use lingshu_agent::{Transcript, clip};
use lingshu_core::Id;
use lingshu_gate::Failure;
use lingshu_model::{Chat, Message, Role, likely_tokens};
use lingshu_skills::llm::Asker;
use serde_json::{Map, Value};

use super::history::{EarlierTurn, messages, pictures};
use super::recall::{self, Recalled};
use super::report::Report;
use super::stages::{Part, Place, RECALL_SHARE};
use super::tokens::{FRAME, tokens, tool_tokens};
use super::{Context, StageName, StageNoteKind};

/// In bytes.
const SHORTEST_RESULT: usize = 1000;
const END_OF_ATTACHMENT: &str = "\n</attachment>";
const LEFT_OUT: &str = "[This was left out here, to make room.]";

pub(crate) struct Prompt {
    pub(super) chat: Chat,
    pub(super) report: Report,
    pub(super) budget: u64,
    /// What the budget leaves beside the tools and the parts that are never cut.
    pub(super) spare: u64,
    /// What later rounds are to repeat.
    pub recalled: Vec<String>,
    /// Earlier turns that have no summary were left out.
    pub forgotten: bool,
}

impl Context<'_> {
    pub async fn fit(&self, asker: &Asker<'_>) -> Result<Prompt, Failure> {
        let mut chat = Chat { tools: self.offered.iter().map(|offer| offer.tool.clone()).collect(), ..asker.chat() };
        let budget = self.settings.budget_in(asker.model.context_size, chat.max_tokens);
        let mut report = self.report.clone();
        report.count(StageName::Skills, chat.tools.iter().map(tool_tokens).sum());
        report.count(StageName::Rules, FRAME);
        let (mut parts, mut optional): (Vec<_>, Vec<_>) =
            self.parts.iter().cloned().partition(|part| part.share.is_none());
        let spare = budget.saturating_sub(report.tokens() + size(&parts));

        // The shares do not depend on the turn, so the system message is cut at the same place every time.
        for part in &mut optional {
            if part.clip_to(spare * part.share.unwrap_or_default() / 100) {
                report.note(part.stage, StageNoteKind::Clipped);
            }
        }
        optional.retain(|part| !part.text.is_empty());
        let mut for_recall = recall::room_for(&self.recalled).min(spare * RECALL_SHARE / 100);
        let for_gap = if self.earlier.is_empty() { 0 } else { gap().tokens() };
        let room = |optional: &[Part], for_recall: u64| spare.saturating_sub(size(optional) + for_recall + for_gap);

        let mut latest = self.latest_turn(room(&optional, for_recall), &mut report).await?;
        let taken = tokens(&latest);
        if taken > room(&optional, for_recall) && for_recall > 0 {
            for_recall = 0;
            report.note(StageName::Recall, StageNoteKind::LeftOut);
        }
        while let Some(part) = (taken > room(&optional, for_recall)).then(|| optional.pop()).flatten() {
            report.note(part.stage, StageNoteKind::LeftOut);
        }
        // The model has not read the latest results yet, so they may take the reply's room before they give way.
        let (last, for_reply) = (latest.len() - 1, self.settings.budget_in(asker.model.context_size, Some(0)) - budget);
        make_room(&mut latest[..last], taken.saturating_sub(room(&optional, 0) + for_reply), &mut report);
        let taken = tokens(&latest);
        let left = room(&optional, 0).saturating_sub(taken);
        let (mut earlier, mut forgotten) = self.earlier_turns(left).await;
        // A turn that gives way to what is recalled can then be recalled itself.
        let recalled = loop {
            let is_news = |found: &&Recalled| found.turn.is_none() || earlier.iter().all(|(id, _)| *id != found.turn);
            let news = self.recalled.iter().filter(is_news);
            let recalled = recall::choose(news, self.settings.recall_passages, for_recall, &mut report);
            let used = recall::size(&recalled) + earlier.iter().map(|(_, said)| tokens(said)).sum::<u64>();
            if used <= left || earlier.pop().is_none() {
                break recalled;
            }
            forgotten = true;
        };
        let mut said = Vec::from_iter(earlier.into_iter().rev().flat_map(|(_, said)| said));
        report.count(StageName::Turn, taken);
        report.count(StageName::Compaction, tokens(&said));

        parts.append(&mut optional);
        parts.extend(recall::part(&recalled));
        if forgotten {
            report.note(StageName::Compaction, StageNoteKind::LeftOut);
            parts.push(gap());
        }
        parts.iter().for_each(|part| report.count(part.stage, part.tokens()));

        let written = |is_here: fn(Place) -> bool| {
            Vec::from_iter(parts.iter().filter(|part| is_here(part.place)).map(Part::written))
        };
        put_ahead(&mut latest[0], written(|place| matches!(place, Place::Latest(_))));
        said.append(&mut latest);
        put_ahead(&mut said[0], written(|place| matches!(place, Place::Opening(_))));
        chat.messages = vec![Message::new(Role::System, written(|place| place == Place::System).join("\n\n"))];
        chat.messages.append(&mut said);
        let recalled = if self.so_far.exchanges.is_empty() { recalled } else { Vec::new() };
        Ok(Prompt { chat, report, budget, spare, recalled, forgotten })
    }

    /// The turn so far, as near to `room` as it can be brought. Every call keeps a result.
    async fn latest_turn(&self, room: u64, report: &mut Report) -> Result<Vec<Message>, Failure> {
        let images = pictures(&self.so_far, self.call).await?;
        let with_pictures = Message { images, ..Message::new(Role::User, String::new()) };
        let (room, typed) = (room.saturating_sub(with_pictures.likely_tokens()), self.turn.text.len());
        let mut said = messages(&self.so_far, false);

        let results = self.so_far.exchanges.iter().flat_map(|exchange| &exchange.results);
        let mut longest = results.map(String::len).fold(self.so_far.message.len().saturating_sub(typed), usize::max);
        while longest > SHORTEST_RESULT && tokens(&said) > room {
            longest /= 2;
            said = messages(&clipped(self.so_far.clone(), typed, longest), false);
            report.note(StageName::Turn, StageNoteKind::Clipped);
        }

        let last_reply = said.iter().rposition(|message| message.role == Role::Assistant).unwrap_or(0);
        let over = tokens(&said).saturating_sub(room);
        make_room(&mut said[..=last_reply], over, report);
        said[0].images = with_pictures.images;
        Ok(said)
    }

    /// As many whole turns as fit, the latest first, and whether any had to be left out.
    async fn earlier_turns(&self, mut room: u64) -> (Vec<(Option<Id>, Vec<Message>)>, bool) {
        let mut turns = Vec::new();
        for EarlierTurn { id, transcript } in &self.earlier {
            // A turn that the model refused, as too long or for its pictures, must not spoil the later ones.
            let was_taken = !transcript.exchanges.is_empty();
            let mut said = messages(transcript, true);
            if was_taken {
                said[0].images = pictures(transcript, self.call).await.unwrap_or_default();
            }
            if let Some(left) = room.checked_sub(tokens(&said)) {
                room = left;
                turns.push((*id, said));
            } else if was_taken {
                return (turns, true);
            }
        }
        (turns, self.has_more)
    }
}

fn size(parts: &[Part]) -> u64 {
    parts.iter().map(Part::tokens).sum()
}

fn gap() -> Part {
    let text = "Earlier turns of this conversation have been left out.".to_owned();
    Part { stage: StageName::Compaction, place: Place::Opening("a notice"), share: None, text }
}

fn put_ahead(message: &mut Message, mut blocks: Vec<String>) {
    blocks.push(std::mem::take(&mut message.text));
    message.text = blocks.join("\n\n");
}

/// Leaves out results, reasoning and long arguments, the oldest first, until `over` tokens are saved.
fn make_room(said: &mut [Message], mut over: u64, report: &mut Report) {
    let leave_out = |text: &mut String| {
        if likely_tokens(text) > likely_tokens(LEFT_OUT) {
            *text = LEFT_OUT.to_owned();
        }
    };
    for message in said {
        if over == 0 {
            return;
        }
        let before = message.likely_tokens();
        leave_out(if message.role == Role::Tool { &mut message.text } else { &mut message.reasoning });
        for call in message.calls.iter_mut().filter(|call| call.arguments.len() > SHORTEST_RESULT) {
            let mut arguments: Map<_, _> = serde_json::from_str(&call.arguments).unwrap_or_default();
            let long = arguments.values_mut().filter(|value| value.to_string().len() > SHORTEST_RESULT / 2);
            long.for_each(|value| *value = LEFT_OUT.into());
            call.arguments = Value::Object(arguments).to_string();
        }
        let saved = before.saturating_sub(message.likely_tokens());
        if saved > 0 {
            over = over.saturating_sub(saved);
            report.note(StageName::Turn, StageNoteKind::LeftOut);
        }
    }
}

/// Its message is the `typed` bytes that the user wrote, and then the attachments.
fn clipped(mut transcript: Transcript, typed: usize, most_bytes: usize) -> Transcript {
    transcript.clip_results(most_bytes);
    let attached = transcript.message.split_off(transcript.message.floor_char_boundary(typed));
    for attachment in attached.split_terminator(END_OF_ATTACHMENT) {
        let mut attachment = attachment.to_owned();
        clip(&mut attachment, most_bytes);
        transcript.message.extend([attachment.as_str(), END_OF_ATTACHMENT]);
    }
    transcript
}

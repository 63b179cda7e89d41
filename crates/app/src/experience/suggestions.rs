//! Suggestions are worked out from the incidents by rules, each time that they are read. Only that one was applied or
//! dismissed is stored.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::tz::TimeZone;
use lingshu_core::{Id, IncidentKind};
use lingshu_gate::{Guard, Pattern};
use lingshu_schedule::Lang;
use lingshu_store::{ClosedSuggestionRow, IncidentRow, Page};
use lingshu_task::Language;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::notes::checked_text;
use super::wording::{id_of, shortened};
use crate::{Actor, App, Error, Incident, IncidentFilter, List, Result, SkillNoteDraft};

const REPEATED: i64 = 2;
const MOST_SHOWN: usize = 50;
/// In characters, so that the whole fits in a note.
const LONGEST_QUOTE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SuggestionRule {
    RepeatedFailure,
    RepeatedValidationError,
    UnguardedCall,
    Correction,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Suggestion {
    pub id: Id,
    pub rule: SuggestionRule,
    pub skill: Option<String>,
    pub agent: Option<Id>,
    /// The note, or the guard's pattern. It may quote an error that came from outside.
    pub text: String,
    /// How often it happened, to any agent.
    pub count: i64,
    /// The latest that led to it.
    pub incident: Incident,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SuggestionQuery {
    /// Of the proposed notes; that of what was asked, unless named.
    pub language: Option<Language>,
}

struct Open {
    id: Id,
    rule: SuggestionRule,
    count: i64,
    latest: IncidentRow,
}

impl SuggestionRule {
    /// Each that the incident counts for: with what tells its suggestions apart, and the count that it needs.
    fn of(row: &IncidentRow, guard: &Guard) -> Vec<(SuggestionRule, Id, i64)> {
        // A note on a skill is for all agents, and one without is for its own.
        let agent = row.agent_id.filter(|_| row.skill.is_none()).unwrap_or_default();
        let note = id_of(&[&row.topic.to_string(), &agent.to_string()]);
        match row.kind {
            IncidentKind::SkillFailure => {
                let unguarded = row.skill.iter().filter(|skill| row.destructive && guard.tier_of(skill).is_none());
                let pattern = unguarded.map(|skill| (SuggestionRule::UnguardedCall, id_of(&[skill]), 1));
                pattern.chain([(SuggestionRule::RepeatedFailure, note, REPEATED)]).collect()
            }
            IncidentKind::ValidationError => vec![(SuggestionRule::RepeatedValidationError, note, REPEATED)],
            IncidentKind::UserCorrection => vec![(SuggestionRule::Correction, note, 1)],
            IncidentKind::GuardBlock | IncidentKind::EmbeddingOutage => Vec::new(),
        }
    }
}

impl Open {
    fn agent(&self) -> Option<Id> {
        self.latest.agent_id.filter(|_| self.latest.skill.is_none())
    }

    fn text(&self, language: Option<Language>, zone: &TimeZone) -> String {
        let IncidentRow { skill, message, situations, .. } = &self.latest;
        let [en, zh] = match self.rule {
            SuggestionRule::Correction => return message.clone(),
            SuggestionRule::UnguardedCall => return skill.clone().unwrap_or_default(),
            SuggestionRule::RepeatedFailure => [
                "Calls have failed with the error “{}”. Rule out that cause before you call it.",
                "调用曾多次失败，错误是「{}」。调用前请先排除这个原因。",
            ],
            SuggestionRule::RepeatedValidationError if skill.is_some() => [
                "Calls have been refused with the error “{}”. Check the arguments before you call it.",
                "调用曾多次被拒绝，错误是「{}」。调用前请先检查参数。",
            ],
            SuggestionRule::RepeatedValidationError => [
                "Calls have been refused with the error “{}”. Call only the tools that you are offered.",
                "调用曾多次被拒绝，错误是「{}」。请只调用提供给你的工具。",
            ],
        };
        let is_chinese = language.map_or(Lang::of(situations) == Lang::Zh, |language| language == Language::Zh);
        // A translation names arguments by their labels on a form, which a model cannot call with.
        let is_translated = is_chinese && self.rule != SuggestionRule::RepeatedValidationError;
        let error = if is_translated { lingshu_language::to_chinese(message, zone) } else { message.clone() };
        (if is_chinese { zh } else { en }).replace("{}", &shortened(&error, LONGEST_QUOTE))
    }

    fn shown(self, language: Option<Language>, zone: &TimeZone) -> Suggestion {
        let (agent, text) = (self.agent(), self.text(language, zone));
        let Open { id, rule, count, latest } = self;
        Suggestion { id, rule, skill: latest.skill.clone(), agent, text, count, incident: latest.into() }
    }
}

impl App {
    /// From the incidents that the actor may see, the latest first.
    async fn open_suggestions(&self, actor: &Actor) -> Result<Vec<Open>> {
        let rows = self.store.incidents(actor.space, IncidentFilter::default().seen_by(actor), Page::ALL).await?.items;
        let guard = self.engine.section::<Guard>(actor.space).await?;
        let mut counts = HashMap::<Id, i64>::new();
        for row in &rows {
            for (_, id, _) in SuggestionRule::of(row, &guard) {
                *counts.entry(id).or_default() += row.count;
            }
        }
        for closed in self.store.closed_suggestions(actor.space, counts.keys().copied().collect()).await? {
            counts.remove(&closed);
        }
        let mut open = Vec::new();
        for row in rows {
            for (rule, id, least) in SuggestionRule::of(&row, &guard) {
                let count = counts.remove(&id).filter(|count| *count >= least);
                open.extend(count.map(|count| Open { id, rule, count, latest: row.clone() }));
            }
        }
        Ok(open)
    }

    /// With the row that closes it, which can be inserted only once.
    async fn closing(&self, actor: &Actor, id: Id) -> Result<(Open, ClosedSuggestionRow)> {
        let open = self.open_suggestions(actor).await?.into_iter().find(|open| open.id == id);
        let closed = ClosedSuggestionRow { space_id: actor.space, id, closed_at: self.engine.now() };
        Ok((open.ok_or_else(|| Error::not_found("suggestion"))?, closed))
    }

    pub async fn suggestions(&self, actor: &Actor, query: SuggestionQuery) -> Result<List<Suggestion>> {
        let open = self.open_suggestions(actor).await?.into_iter().take(MOST_SHOWN);
        let zone = lingshu_schedule::zone(&self.settings.timezone()).unwrap_or(TimeZone::UTC);
        let shown = move || open.map(|open| open.shown(query.language, &zone)).collect();
        Ok(List::new(tokio::task::spawn_blocking(shown).await.map_err(Error::internal)?, None))
    }

    /// What is saved is the caller's text, so it is what they saw. A draft that names no subject has the suggestion's.
    pub async fn apply_suggestion(self: &Arc<App>, actor: &Actor, id: Id, mut draft: SkillNoteDraft) -> Result<()> {
        let (open, closed) = self.closing(actor, id).await?;
        if open.rule == SuggestionRule::UnguardedCall {
            let (skill, pattern) = (open.latest.skill.unwrap_or_default(), checked_text(&draft.text)?);
            if !Pattern::from(pattern.clone()).matches(&skill) {
                let message = format!("the pattern does not match `{skill}`");
                return Err(Error::bad_field(
                    "text",
                    "bad_pattern",
                    message,
                    "Write its name, or a part of it and `*`.",
                ));
            }
            // If the server stops between the two, the guard covers the skill, which also closes the suggestion.
            self.guard_as_destructive(actor, pattern).await?;
            let mut changes = self.audited(actor, "suggestion.apply", id, &skill);
            changes.put(&closed);
            return Ok(self.store.commit(changes).await?);
        }
        if draft.skill.is_none() && draft.agent.is_none() {
            (draft.agent, draft.skill) = (open.agent().map(|agent| agent.to_string()), open.latest.skill);
        }
        self.save_note_with(actor, None, draft, |changes| _ = changes.insert(&closed)).await.map(drop)
    }

    pub async fn dismiss_suggestion(&self, actor: &Actor, id: Id) -> Result<()> {
        let (open, closed) = self.closing(actor, id).await?;
        let mut changes = self.audited(actor, "suggestion.dismiss", id, &open.latest.skill.unwrap_or_default());
        changes.insert(&closed);
        Ok(self.store.commit(changes).await?)
    }
}

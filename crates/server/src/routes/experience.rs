use axum::http::StatusCode;
use lingshu_app::{
    Correction, Incident, IncidentFilter, List, Paging, SkillNote, SkillNoteDraft, Suggestion, SuggestionQuery,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_incidents, delete_incidents))
        .routes(routes!(delete_incident))
        .routes(routes!(correct_turn))
        .routes(routes!(list_suggestions))
        .routes(routes!(apply_suggestion))
        .routes(routes!(dismiss_suggestion))
        .routes(routes!(list_skill_notes, create_skill_note))
        .routes(routes!(replace_skill_note, delete_skill_note))
}

/// List incidents, the one that happened last first
#[utoipa::path(
    get, path = "/incidents", tag = "experience",
    params(IncidentFilter, Paging), responses((status = 200, body = List<Incident>))
)]
async fn list_incidents(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<IncidentFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Incident>> {
    ok(app.incidents(&actor, filter, paging).await)
}

/// Delete all the incidents that match
#[utoipa::path(delete, path = "/incidents", tag = "experience", params(IncidentFilter), responses((status = 204)))]
async fn delete_incidents(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<IncidentFilter>,
) -> Reply<StatusCode> {
    done(app.delete_incidents(&actor, filter).await)
}

/// Delete an incident
#[utoipa::path(
    delete, path = "/incidents/{id}", tag = "experience", params(("id" = String, Path)), responses((status = 204))
)]
async fn delete_incident(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.delete_incident(&actor, id).await)
}

/// Tell an agent what to remember of one of its turns
#[utoipa::path(
    post, path = "/runs/{id}/corrections", tag = "experience",
    params(("id" = String, Path)), request_body = Correction, responses((status = 201, body = Incident))
)]
async fn correct_turn(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(correction): Body<Correction>,
) -> WithStatus<Incident> {
    created(app.correct(&actor, id, correction).await)
}

/// List the latest 50 open suggestions
#[utoipa::path(
    get, path = "/suggestions", tag = "experience",
    params(SuggestionQuery), responses((status = 200, body = List<Suggestion>))
)]
async fn list_suggestions(
    app: Shared,
    Caller(actor): Caller,
    Query(query): Query<SuggestionQuery>,
) -> Answer<List<Suggestion>> {
    ok(app.suggestions(&actor, query).await)
}

/// Apply a suggestion, with the text that you have read or edited
///
/// A note that names no skill and no agent has the suggestion's.
#[utoipa::path(
    post, path = "/suggestions/{id}/apply", tag = "experience",
    params(("id" = String, Path)), request_body = SkillNoteDraft, responses((status = 204))
)]
async fn apply_suggestion(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(draft): Body<SkillNoteDraft>,
) -> Reply<StatusCode> {
    done(app.apply_suggestion(&actor, id, draft).await)
}

/// Dismiss a suggestion for good
#[utoipa::path(
    post, path = "/suggestions/{id}/dismiss", tag = "experience",
    params(("id" = String, Path)), responses((status = 204))
)]
async fn dismiss_suggestion(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.dismiss_suggestion(&actor, id).await)
}

/// List the notes on skills and for agents
#[utoipa::path(get, path = "/skill-notes", tag = "experience", responses((status = 200, body = List<SkillNote>)))]
async fn list_skill_notes(app: Shared, Caller(actor): Caller) -> Answer<List<SkillNote>> {
    ok(app.skill_notes(&actor).await)
}

/// Write a note
#[utoipa::path(
    post, path = "/skill-notes", tag = "experience",
    request_body = SkillNoteDraft, responses((status = 201, body = SkillNote))
)]
async fn create_skill_note(
    app: Shared,
    Caller(actor): Caller,
    Body(draft): Body<SkillNoteDraft>,
) -> WithStatus<SkillNote> {
    created(app.save_skill_note(&actor, None, draft).await)
}

/// Change a note
#[utoipa::path(
    put, path = "/skill-notes/{id}", tag = "experience",
    params(("id" = String, Path)), request_body = SkillNoteDraft, responses((status = 200, body = SkillNote))
)]
async fn replace_skill_note(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(draft): Body<SkillNoteDraft>,
) -> Answer<SkillNote> {
    ok(app.save_skill_note(&actor, Some(id), draft).await)
}

/// Delete a note
#[utoipa::path(
    delete, path = "/skill-notes/{id}", tag = "experience", params(("id" = String, Path)), responses((status = 204))
)]
async fn delete_skill_note(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.delete_skill_note(&actor, id).await)
}

use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::response::sse::Event;
use futures_util::StreamExt;
use lingshu_app::{
    List, NewPost, NewTeam, Paging, Post, Space, Team, TeamBrief, TeamChange, TeamDeletion, TeamFilter, Topic,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, event_stream, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_spaces))
        .routes(routes!(list_teams, create_team))
        .routes(routes!(read_team, change_team, delete_team))
        .routes(routes!(list_posts, add_post))
        .routes(routes!(delete_post))
        .routes(routes!(follow_team))
}

/// List the spaces that the caller can enter, their private one first
#[utoipa::path(get, path = "/spaces", tag = "teams", responses((status = 200, body = List<Space>)))]
async fn list_spaces(app: Shared, Caller(actor): Caller) -> Answer<List<Space>> {
    ok(app.spaces(&actor).await)
}

/// List teams
#[utoipa::path(
    get, path = "/teams", tag = "teams", params(TeamFilter, Paging), responses((status = 200, body = List<TeamBrief>))
)]
async fn list_teams(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<TeamFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<TeamBrief>> {
    ok(app.teams(&actor, filter, paging).await)
}

/// Make a team, with the caller as its admin
#[utoipa::path(post, path = "/teams", tag = "teams", request_body = NewTeam, responses((status = 201, body = Team)))]
async fn create_team(app: Shared, Caller(actor): Caller, Body(team): Body<NewTeam>) -> WithStatus<Team> {
    created(app.create_team(&actor, team).await)
}

/// Read a team, with its figures
#[utoipa::path(
    get, path = "/teams/{id}", tag = "teams", params(("id" = String, Path)), responses((status = 200, body = Team))
)]
async fn read_team(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<Team> {
    ok(app.team(&actor, id).await)
}

/// Change a team's name, description or level (its admins)
#[utoipa::path(
    patch, path = "/teams/{id}", tag = "teams",
    params(("id" = String, Path)), request_body = TeamChange, responses((status = 200, body = Team))
)]
async fn change_team(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(change): Body<TeamChange>,
) -> Answer<Team> {
    ok(app.change_team(&actor, id, change).await)
}

/// Delete a team and all that it holds but its audit (its admins)
#[utoipa::path(
    delete, path = "/teams/{id}", tag = "teams", params(("id" = String, Path), TeamDeletion), responses((status = 204))
)]
async fn delete_team(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(deletion): Query<TeamDeletion>,
) -> Reply<StatusCode> {
    done(app.delete_team(&actor, id, deletion).await)
}

/// Read a team's board, the latest message first
#[utoipa::path(
    get, path = "/teams/{id}/messages", tag = "teams",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<Post>))
)]
async fn list_posts(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<Post>> {
    ok(app.posts(&actor, id, paging).await)
}

/// Write on a team's board
#[utoipa::path(
    post, path = "/teams/{id}/messages", tag = "teams",
    params(("id" = String, Path)), request_body = NewPost, responses((status = 201, body = Post))
)]
async fn add_post(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(post): Body<NewPost>,
) -> WithStatus<Post> {
    created(app.add_post(&actor, id, post).await)
}

/// Delete a message (its author, or an admin)
#[utoipa::path(
    delete, path = "/teams/{id}/messages/{message}", tag = "teams",
    params(("id" = String, Path), ("message" = String, Path)), responses((status = 204))
)]
async fn delete_post(app: Shared, Caller(actor): Caller, Path((id, message)): Path<(Id, Id)>) -> Reply<StatusCode> {
    done(app.delete_post(&actor, id, message).await)
}

/// Follow a team as server-sent events that say what to read again: `message`, `members`, `run`, `log` and `templates`
#[utoipa::path(
    get, path = "/teams/{id}/events", tag = "teams",
    params(("id" = String, Path)), responses((status = 200, content_type = "text/event-stream", body = String))
)]
async fn follow_team(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<impl IntoResponse> {
    let name = |topic| match topic {
        Topic::Message => "message",
        Topic::Members => "members",
        Topic::Run => "run",
        Topic::Log => "log",
        Topic::Templates => "templates",
    };
    let topics = app.0.team_events(actor, id).await?;
    Ok(event_stream(topics.map(move |topic| Ok(Event::default().event(name(topic)).data("{}")))))
}

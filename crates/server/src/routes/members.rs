use axum::http::StatusCode;
use lingshu_app::{
    HandedOver, Invitation, InvitationAnswer, List, MemberChange, NewMember, Paging, PeopleFilter, Person, Succession,
    TeamHandover, TeamMember, UserHandover,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_people))
        .routes(routes!(list_team_members, add_member))
        .routes(routes!(change_member, remove_member))
        .routes(routes!(list_team_invitations, invite))
        .routes(routes!(withdraw_invitation))
        .routes(routes!(list_invitations))
        .routes(routes!(answer_invitation))
        .routes(routes!(hand_over_in_team))
        .routes(routes!(hand_over_user))
}

/// Find users to invite
#[utoipa::path(
    get, path = "/people", tag = "teams", params(PeopleFilter, Paging), responses((status = 200, body = List<Person>))
)]
async fn list_people(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<PeopleFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<Person>> {
    ok(app.people(&actor, filter, paging).await)
}

/// List a team's members
#[utoipa::path(
    get, path = "/teams/{id}/members", tag = "teams",
    params(("id" = String, Path)), responses((status = 200, body = List<TeamMember>))
)]
async fn list_team_members(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<List<TeamMember>> {
    ok(app.team_members(&actor, id).await)
}

/// Add a member at once (the team's admins)
#[utoipa::path(
    post, path = "/teams/{id}/members", tag = "teams",
    params(("id" = String, Path)), request_body = NewMember, responses((status = 201, body = TeamMember))
)]
async fn add_member(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(member): Body<NewMember>,
) -> WithStatus<TeamMember> {
    created(app.add_member(&actor, id, member).await)
}

/// Change a member's role (the team's admins)
#[utoipa::path(
    patch, path = "/teams/{id}/members/{user}", tag = "teams",
    params(("id" = String, Path), ("user" = String, Path)),
    request_body = MemberChange, responses((status = 200, body = TeamMember))
)]
async fn change_member(
    app: Shared,
    Caller(actor): Caller,
    Path((id, user)): Path<(Id, Id)>,
    Body(change): Body<MemberChange>,
) -> Answer<TeamMember> {
    ok(app.change_member(&actor, id, user, change).await)
}

/// Remove a member (the team's admins), or leave
#[utoipa::path(
    delete, path = "/teams/{id}/members/{user}", tag = "teams",
    params(("id" = String, Path), ("user" = String, Path), Succession), responses((status = 204))
)]
async fn remove_member(
    app: Shared,
    Caller(actor): Caller,
    Path((id, user)): Path<(Id, Id)>,
    Query(succession): Query<Succession>,
) -> Reply<StatusCode> {
    done(app.remove_member(&actor, id, user, succession).await)
}

/// List a team's open invitations
#[utoipa::path(
    get, path = "/teams/{id}/invitations", tag = "teams",
    params(("id" = String, Path)), responses((status = 200, body = List<Invitation>))
)]
async fn list_team_invitations(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<List<Invitation>> {
    ok(app.team_invitations(&actor, id).await)
}

/// Invite a user, for 14 days (the team's admins)
#[utoipa::path(
    post, path = "/teams/{id}/invitations", tag = "teams",
    params(("id" = String, Path)), request_body = NewMember, responses((status = 201, body = Invitation))
)]
async fn invite(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(member): Body<NewMember>,
) -> WithStatus<Invitation> {
    created(app.invite(&actor, id, member).await)
}

/// Withdraw an invitation (the team's admins)
#[utoipa::path(
    delete, path = "/teams/{id}/invitations/{invitation}", tag = "teams",
    params(("id" = String, Path), ("invitation" = String, Path)), responses((status = 204))
)]
async fn withdraw_invitation(
    app: Shared,
    Caller(actor): Caller,
    Path((id, invitation)): Path<(Id, Id)>,
) -> Reply<StatusCode> {
    done(app.withdraw_invitation(&actor, id, invitation).await)
}

/// List the caller's invitations
#[utoipa::path(get, path = "/invitations", tag = "teams", responses((status = 200, body = List<Invitation>)))]
async fn list_invitations(app: Shared, Caller(actor): Caller) -> Answer<List<Invitation>> {
    ok(app.invitations(&actor).await)
}

/// Accept or decline an invitation
#[utoipa::path(
    post, path = "/invitations/{id}", tag = "teams",
    params(("id" = String, Path)), request_body = InvitationAnswer, responses((status = 200, body = Invitation))
)]
async fn answer_invitation(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(answer): Body<InvitationAnswer>,
) -> Answer<Invitation> {
    ok(app.answer_invitation(&actor, id, answer).await)
}

/// Give one person's tasks to another (the team's admins)
#[utoipa::path(
    post, path = "/teams/{id}/handover", tag = "teams",
    params(("id" = String, Path)), request_body = TeamHandover, responses((status = 200, body = HandedOver))
)]
async fn hand_over_in_team(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(handover): Body<TeamHandover>,
) -> Answer<HandedOver> {
    ok(app.hand_over_in_team(&actor, id, handover).await)
}

/// Give a disabled user's tasks and private space to another (admins)
#[utoipa::path(
    post, path = "/users/{id}/handover", tag = "teams",
    params(("id" = String, Path)), request_body = UserHandover, responses((status = 200, body = HandedOver))
)]
async fn hand_over_user(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(handover): Body<UserHandover>,
) -> Answer<HandedOver> {
    ok(app.hand_over_user(&actor, id, handover).await)
}

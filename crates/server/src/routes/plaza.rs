use axum::http::{HeaderMap, StatusCode};
use lingshu_app::{
    Adoption, Agent, AgentApi, BaseQuery, Feedback, FeedbackDraft, List, Listing, ListingChange, ListingDetail,
    ListingEvent, ListingLabels, ListingQuery, ListingVersion, ListingVersionQuery, OutsideRegistration, Paging, Picks,
    PlazaQuestion, Rating, Run, ShelfQuery, StepTemplate, StepTemplateDraft, Withdrawal,
};
use lingshu_core::Id;
use utoipa_axum::routes;

use super::runs::Wait;
use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_templates))
        .routes(routes!(template_picks))
        .routes(routes!(template_tags))
        .routes(routes!(plaza_history))
        .routes(routes!(get_template, change_template, withdraw_template))
        .routes(routes!(list_template_versions))
        .routes(routes!(delete_template_version))
        .routes(routes!(template_history))
        .routes(routes!(rate_template))
        .routes(routes!(list_feedback, send_feedback))
        .routes(routes!(register_outside_agent))
        .routes(routes!(template_api))
        .routes(routes!(use_template))
        .routes(routes!(ask_template))
        .routes(routes!(list_step_templates, create_step_template))
        .routes(routes!(replace_step_template, delete_step_template))
}

/// List or search the plazas' templates, or a team's
#[utoipa::path(
    get, path = "/templates", tag = "plazas",
    params(ShelfQuery, ListingQuery, Paging), responses((status = 200, body = List<Listing>))
)]
async fn list_templates(
    app: Shared,
    Caller(actor): Caller,
    Query(shelf): Query<ShelfQuery>,
    Query(query): Query<ListingQuery>,
    Query(paging): Query<Paging>,
) -> Answer<List<Listing>> {
    ok(app.listings(&actor, shelf, query, paging).await)
}

/// Get the most used and the best rated
#[utoipa::path(get, path = "/templates/picks", tag = "plazas", params(ShelfQuery), responses((status = 200, body = Picks)))]
async fn template_picks(app: Shared, Caller(actor): Caller, Query(shelf): Query<ShelfQuery>) -> Answer<Picks> {
    ok(app.picks(&actor, shelf).await)
}

/// Count the tags and categories in use
#[utoipa::path(
    get, path = "/templates/tags", tag = "plazas", params(ShelfQuery), responses((status = 200, body = ListingLabels))
)]
async fn template_tags(app: Shared, Caller(actor): Caller, Query(shelf): Query<ShelfQuery>) -> Answer<ListingLabels> {
    ok(app.listing_labels(&actor, shelf).await)
}

/// List what has been done in the plazas, or with a team's templates
///
/// With `mine`, only what the caller did.
#[utoipa::path(
    get, path = "/templates/history", tag = "plazas",
    params(ShelfQuery, Paging), responses((status = 200, body = List<ListingEvent>))
)]
async fn plaza_history(
    app: Shared,
    Caller(actor): Caller,
    Query(shelf): Query<ShelfQuery>,
    Query(paging): Query<Paging>,
) -> Answer<List<ListingEvent>> {
    ok(app.plaza_history(&actor, shelf, paging).await)
}

/// Read a template, with its slots and what it will touch
#[utoipa::path(
    get, path = "/templates/{id}", tag = "plazas",
    params(("id" = String, Path), ListingVersionQuery), responses((status = 200, body = ListingDetail))
)]
async fn get_template(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(which): Query<ListingVersionQuery>,
) -> Answer<ListingDetail> {
    ok(app.listing(&actor, id, which).await)
}

/// Change a template's card, withdraw it or offer it again
#[utoipa::path(
    patch, path = "/templates/{id}", tag = "plazas",
    params(("id" = String, Path)), request_body = ListingChange, responses((status = 200, body = Listing))
)]
async fn change_template(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(change): Body<ListingChange>,
) -> Answer<Listing> {
    ok(app.change_listing(&actor, id, change).await)
}

/// Withdraw or unshare a template
#[utoipa::path(
    delete, path = "/templates/{id}", tag = "plazas",
    params(("id" = String, Path), Withdrawal), responses((status = 204))
)]
async fn withdraw_template(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(how): Query<Withdrawal>,
) -> Reply<StatusCode> {
    done(app.withdraw_listing(&actor, id, how).await)
}

/// List the versions that are kept, the latest first
#[utoipa::path(
    get, path = "/templates/{id}/versions", tag = "plazas",
    params(("id" = String, Path)), responses((status = 200, body = List<ListingVersion>))
)]
async fn list_template_versions(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
) -> Answer<List<ListingVersion>> {
    ok(app.listing_versions(&actor, id).await)
}

/// Delete an old version
#[utoipa::path(
    delete, path = "/templates/{id}/versions/{version}", tag = "plazas",
    params(("id" = String, Path), ("version" = i32, Path)), responses((status = 204))
)]
async fn delete_template_version(
    app: Shared,
    Caller(actor): Caller,
    Path((id, version)): Path<(Id, i32)>,
) -> Reply<StatusCode> {
    done(app.delete_listing_version(&actor, id, version).await)
}

/// List what has been done with a template
#[utoipa::path(
    get, path = "/templates/{id}/history", tag = "plazas",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<ListingEvent>))
)]
async fn template_history(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<ListingEvent>> {
    ok(app.listing_history(&actor, id, paging).await)
}

/// Rate a template
#[utoipa::path(
    put, path = "/templates/{id}/rating", tag = "plazas",
    params(("id" = String, Path)), request_body = Rating, responses((status = 200, body = Listing))
)]
async fn rate_template(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(rating): Body<Rating>,
) -> Answer<Listing> {
    ok(app.rate_listing(&actor, id, rating).await)
}

/// List a template's feedback: all of it for its author, and one's own for others
#[utoipa::path(
    get, path = "/templates/{id}/feedback", tag = "plazas",
    params(("id" = String, Path), Paging), responses((status = 200, body = List<Feedback>))
)]
async fn list_feedback(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(paging): Query<Paging>,
) -> Answer<List<Feedback>> {
    ok(app.listing_feedback(&actor, id, paging).await)
}

/// Send feedback to a template's author
#[utoipa::path(
    post, path = "/templates/{id}/feedback", tag = "plazas",
    params(("id" = String, Path)), request_body = FeedbackDraft, responses((status = 201, body = Feedback))
)]
async fn send_feedback(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(draft): Body<FeedbackDraft>,
) -> WithStatus<Feedback> {
    created(app.send_feedback(&actor, id, draft).await)
}

/// Register another program's agent
#[utoipa::path(
    post, path = "/templates/outside", tag = "plazas",
    request_body = OutsideRegistration, responses((status = 201, body = Listing))
)]
async fn register_outside_agent(
    app: Shared,
    Caller(actor): Caller,
    Body(registration): Body<OutsideRegistration>,
) -> WithStatus<Listing> {
    created(app.register_outside(&actor, registration).await)
}

/// It is only shown to the caller, so their own headers can be believed.
fn base_of(headers: &HeaderMap) -> String {
    let first = |name: &str| Some(headers.get(name)?.to_str().ok()?.split(',').next()?.trim());
    let host = first("x-forwarded-host").or_else(|| first("host")).unwrap_or_default();
    format!("{}://{host}{}", first("x-forwarded-proto").unwrap_or("http"), first("x-forwarded-prefix").unwrap_or("/"))
}

/// Show how a program calls an agent
#[utoipa::path(
    get, path = "/templates/{id}/api", tag = "plazas",
    params(("id" = String, Path), BaseQuery), responses((status = 200, body = AgentApi))
)]
async fn template_api(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(BaseQuery { base }): Query<BaseQuery>,
    headers: HeaderMap,
) -> Answer<AgentApi> {
    ok(app.listing_api(&actor, id, &base.unwrap_or_else(|| base_of(&headers))).await)
}

/// Use an agent as it is
///
/// Gives the space's agent that follows the listing, and makes it if there is none.
#[utoipa::path(
    post, path = "/templates/{id}/use", tag = "plazas",
    params(("id" = String, Path)), request_body = Adoption, responses((status = 200, body = Agent))
)]
async fn use_template(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(how): Body<Adoption>,
) -> Answer<Agent> {
    ok(app.use_listing(&actor, id, how).await)
}

/// Ask an agent of the plaza, with one's own rights and memory
#[utoipa::path(
    post, path = "/templates/{id}/ask", tag = "plazas",
    params(("id" = String, Path), Wait), request_body = PlazaQuestion,
    responses((status = 200, body = Run, description = "It has ended"), (status = 202, body = Run, description = "It is on disk"))
)]
async fn ask_template(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(wait): Query<Wait>,
    Body(question): Body<PlazaQuestion>,
) -> WithStatus<Run> {
    wait.answer(app.ask_listing(&actor, id, question, wait.duration()?).await?)
}

/// List one's own step templates
#[utoipa::path(get, path = "/step-templates", tag = "plazas", responses((status = 200, body = List<StepTemplate>)))]
async fn list_step_templates(app: Shared, Caller(actor): Caller) -> Answer<List<StepTemplate>> {
    ok(app.step_templates(&actor).await)
}

/// Save a skill with its arguments
#[utoipa::path(
    post, path = "/step-templates", tag = "plazas",
    request_body = StepTemplateDraft, responses((status = 201, body = StepTemplate))
)]
async fn create_step_template(
    app: Shared,
    Caller(actor): Caller,
    Body(draft): Body<StepTemplateDraft>,
) -> WithStatus<StepTemplate> {
    created(app.save_step_template(&actor, None, draft).await)
}

/// Change a step template
#[utoipa::path(
    put, path = "/step-templates/{id}", tag = "plazas",
    params(("id" = String, Path)), request_body = StepTemplateDraft, responses((status = 200, body = StepTemplate))
)]
async fn replace_step_template(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(draft): Body<StepTemplateDraft>,
) -> Answer<StepTemplate> {
    ok(app.save_step_template(&actor, Some(id), draft).await)
}

/// Delete a step template
#[utoipa::path(
    delete, path = "/step-templates/{id}", tag = "plazas", params(("id" = String, Path)), responses((status = 204))
)]
async fn delete_step_template(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Reply<StatusCode> {
    done(app.delete_step_template(&actor, id).await)
}

use axum::http::StatusCode;
use lingshu_app::{
    AgentRule, AgentRuleCategory, AgentVersion, Compression, List, Paging, RuleCategory, RuleFilter, RuleMove,
    RuleRequest, WrittenBy,
};
use lingshu_core::Id;
use serde_json::Value;
use utoipa_axum::routes;

use super::{Answer, Routes, WithStatus, created, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_rules, add_rule))
        .routes(routes!(read_rule, replace_rule, delete_rule))
        .routes(routes!(verify_rule))
        .routes(routes!(move_rule))
        .routes(routes!(apply_compression))
        .routes(routes!(list_rule_categories, add_rule_category))
        .routes(routes!(replace_rule_category, delete_rule_category))
        .routes(routes!(list_rules_for_all, add_rule_for_all))
        .routes(routes!(replace_rule_for_all, delete_rule_for_all))
}

/// List an agent's rules by priority, after those for all agents
#[utoipa::path(
    get, path = "/agents/{id}/rules", tag = "rules",
    params(("id" = String, Path), RuleFilter, Paging), responses((status = 200, body = List<AgentRule>))
)]
async fn list_rules(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(filter): Query<RuleFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<AgentRule>> {
    ok(app.rules(&actor, id, filter, paging).await)
}

/// Add a rule; a safety rule needs an admin and the password
#[utoipa::path(
    post, path = "/agents/{id}/rules", tag = "rules",
    params(("id" = String, Path)), request_body = RuleRequest, responses((status = 201, body = AgentRule))
)]
async fn add_rule(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(request): Body<Value>,
) -> WithStatus<AgentRule> {
    created(app.add_rule(&actor, id, request).await)
}

/// Read a rule
#[utoipa::path(
    get, path = "/agents/{id}/rules/{rule}", tag = "rules",
    params(("id" = String, Path), ("rule" = String, Path)), responses((status = 200, body = AgentRule))
)]
async fn read_rule(app: Shared, Caller(actor): Caller, Path((id, rule)): Path<(Id, Id)>) -> Answer<AgentRule> {
    ok(app.rule(&actor, id, rule).await)
}

/// Change a rule, or switch it on or off
#[utoipa::path(
    put, path = "/agents/{id}/rules/{rule}", tag = "rules",
    params(("id" = String, Path), ("rule" = String, Path)), request_body = RuleRequest,
    responses((status = 200, body = AgentRule))
)]
async fn replace_rule(
    app: Shared,
    Caller(actor): Caller,
    Path((id, rule)): Path<(Id, Id)>,
    Body(request): Body<Value>,
) -> Answer<AgentRule> {
    ok(app.replace_rule(&actor, id, rule, request).await)
}

/// Delete a rule, if its category allows that
#[utoipa::path(
    delete, path = "/agents/{id}/rules/{rule}", tag = "rules",
    params(("id" = String, Path), ("rule" = String, Path)), responses((status = 204))
)]
async fn delete_rule(app: Shared, Caller(actor): Caller, Path((id, rule)): Path<(Id, Id)>) -> Reply<StatusCode> {
    done(app.delete_rule(&actor, id, rule).await)
}

/// Say that an experience rule still holds
#[utoipa::path(
    post, path = "/agents/{id}/rules/{rule}/verify", tag = "rules",
    params(("id" = String, Path), ("rule" = String, Path)), responses((status = 200, body = AgentRule))
)]
async fn verify_rule(app: Shared, Caller(actor): Caller, Path((id, rule)): Path<(Id, Id)>) -> Answer<AgentRule> {
    ok(app.verify_rule(&actor, id, rule).await)
}

/// Give a rule another place in the list
#[utoipa::path(
    post, path = "/agents/{id}/rules/{rule}/move", tag = "rules",
    params(("id" = String, Path), ("rule" = String, Path)), request_body = RuleMove,
    responses((status = 200, body = AgentRule))
)]
async fn move_rule(
    app: Shared,
    Caller(actor): Caller,
    Path((id, rule)): Path<(Id, Id)>,
    Body(to): Body<RuleMove>,
) -> Answer<AgentRule> {
    ok(app.move_rule(&actor, id, rule, to).await)
}

/// Merge and archive advice
#[utoipa::path(
    post, path = "/agents/{id}/rules/compression", tag = "rules",
    params(("id" = String, Path), WrittenBy), request_body = Compression,
    responses((status = 200, body = AgentVersion))
)]
async fn apply_compression(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(by): Query<WrittenBy>,
    Body(compression): Body<Compression>,
) -> Answer<AgentVersion> {
    ok(app.apply_compression(&actor, id, compression, by).await)
}

/// List the built-in categories and the agent's own
#[utoipa::path(
    get, path = "/agents/{id}/rule-categories", tag = "rules",
    params(("id" = String, Path)), responses((status = 200, body = List<AgentRuleCategory>))
)]
async fn list_rule_categories(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
) -> Answer<List<AgentRuleCategory>> {
    ok(app.rule_categories(&actor, id).await)
}

/// Add a category
#[utoipa::path(
    post, path = "/agents/{id}/rule-categories", tag = "rules",
    params(("id" = String, Path)), request_body = RuleCategory, responses((status = 201, body = AgentRuleCategory))
)]
async fn add_rule_category(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Body(category): Body<Value>,
) -> WithStatus<AgentRuleCategory> {
    created(app.add_rule_category(&actor, id, category).await)
}

/// Change or rename a category
#[utoipa::path(
    put, path = "/agents/{id}/rule-categories/{name}", tag = "rules",
    params(("id" = String, Path), ("name" = String, Path)), request_body = RuleCategory,
    responses((status = 200, body = AgentRuleCategory))
)]
async fn replace_rule_category(
    app: Shared,
    Caller(actor): Caller,
    Path((id, name)): Path<(Id, String)>,
    Body(category): Body<Value>,
) -> Answer<AgentRuleCategory> {
    ok(app.replace_rule_category(&actor, id, &name, category).await)
}

/// Delete an empty category
#[utoipa::path(
    delete, path = "/agents/{id}/rule-categories/{name}", tag = "rules",
    params(("id" = String, Path), ("name" = String, Path)), responses((status = 204))
)]
async fn delete_rule_category(
    app: Shared,
    Caller(actor): Caller,
    Path((id, name)): Path<(Id, String)>,
) -> Reply<StatusCode> {
    done(app.delete_rule_category(&actor, id, &name).await)
}

/// List the safety rules for all agents
#[utoipa::path(
    get, path = "/rules", tag = "rules",
    params(RuleFilter, Paging), responses((status = 200, body = List<AgentRule>))
)]
async fn list_rules_for_all(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<RuleFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<AgentRule>> {
    ok(app.rules_for_all(&actor, filter, paging).await)
}

/// Add one, as an admin with the password
#[utoipa::path(
    post, path = "/rules", tag = "rules",
    request_body = RuleRequest, responses((status = 201, body = AgentRule))
)]
async fn add_rule_for_all(app: Shared, Caller(actor): Caller, Body(request): Body<Value>) -> WithStatus<AgentRule> {
    created(app.add_rule_for_all(&actor, request).await)
}

/// Change one, as an admin with the password
#[utoipa::path(
    put, path = "/rules/{rule}", tag = "rules",
    params(("rule" = String, Path)), request_body = RuleRequest, responses((status = 200, body = AgentRule))
)]
async fn replace_rule_for_all(
    app: Shared,
    Caller(actor): Caller,
    Path(rule): Path<Id>,
    Body(request): Body<Value>,
) -> Answer<AgentRule> {
    ok(app.replace_rule_for_all(&actor, rule, request).await)
}

/// Always refused, and audited: a safety rule is never deleted
#[utoipa::path(
    delete, path = "/rules/{rule}", tag = "rules",
    params(("rule" = String, Path)), responses((status = 204))
)]
async fn delete_rule_for_all(app: Shared, Caller(actor): Caller, Path(rule): Path<Id>) -> Reply<StatusCode> {
    done(app.delete_rule_for_all(&actor, rule).await)
}

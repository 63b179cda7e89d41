use axum::http::StatusCode;
use lingshu_app::{
    Budgets, DefaultChoice, DefaultModels, ModelServer, ModelUsage, Restart, RestartCommand, Unloading, UsageFilter,
    WhichServer,
};
use utoipa_axum::routes;

use super::{Answer, Routes, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(read_default_models, choose_default_model))
        .routes(routes!(read_model_server))
        .routes(routes!(unload_model))
        .routes(routes!(read_restart_command, set_restart_command))
        .routes(routes!(restart_engine))
        .routes(routes!(read_model_usage))
        .routes(routes!(read_budgets, replace_budgets))
}

/// Read the default models
#[utoipa::path(get, path = "/models/default", tag = "models", responses((status = 200, body = DefaultModels)))]
async fn read_default_models(app: Shared, Caller(actor): Caller) -> Answer<DefaultModels> {
    ok(app.default_models(&actor).await)
}

/// Choose a default model
#[utoipa::path(
    put, path = "/models/default", tag = "models",
    request_body = DefaultChoice, responses((status = 200, body = DefaultModels))
)]
async fn choose_default_model(
    app: Shared,
    Caller(actor): Caller,
    Body(choice): Body<DefaultChoice>,
) -> Answer<DefaultModels> {
    ok(app.choose_default_model(&actor, choice).await)
}

/// Ask a model's server for its state and its models
#[utoipa::path(
    get, path = "/models/engine", tag = "models", params(WhichServer), responses((status = 200, body = ModelServer))
)]
async fn read_model_server(
    app: Shared,
    Caller(actor): Caller,
    Query(which): Query<WhichServer>,
) -> Answer<ModelServer> {
    ok(app.model_server(&actor, which).await)
}

/// Have Ollama unload a model (admins)
#[utoipa::path(
    post, path = "/models/engine/unload", tag = "models",
    params(WhichServer), request_body = Unloading, responses((status = 204))
)]
async fn unload_model(
    app: Shared,
    Caller(actor): Caller,
    Query(which): Query<WhichServer>,
    Body(unloading): Body<Unloading>,
) -> Reply<StatusCode> {
    done(app.unload_model(&actor, which, unloading).await)
}

/// Read the command that restarts the local engine (admins)
#[utoipa::path(get, path = "/models/engine/command", tag = "models", responses((status = 200, body = RestartCommand)))]
async fn read_restart_command(app: Shared, Caller(actor): Caller) -> Answer<RestartCommand> {
    ok(app.restart_command(&actor).await)
}

/// Set the command that restarts the local engine (admins)
#[utoipa::path(
    put, path = "/models/engine/command", tag = "models",
    request_body = RestartCommand, responses((status = 200, body = RestartCommand))
)]
async fn set_restart_command(
    app: Shared,
    Caller(actor): Caller,
    Body(command): Body<RestartCommand>,
) -> Answer<RestartCommand> {
    ok(app.set_restart_command(&actor, command).await)
}

/// Run the command that restarts the local engine (admins)
#[utoipa::path(post, path = "/models/engine/restart", tag = "models", responses((status = 200, body = Restart)))]
async fn restart_engine(app: Shared, Caller(actor): Caller) -> Answer<Restart> {
    ok(app.restart_engine(&actor).await)
}

/// Sum up calls and tokens by day, user, agent and model
#[utoipa::path(
    get, path = "/models/usage", tag = "models", params(UsageFilter), responses((status = 200, body = ModelUsage))
)]
async fn read_model_usage(app: Shared, Caller(actor): Caller, Query(filter): Query<UsageFilter>) -> Answer<ModelUsage> {
    ok(app.model_usage(&actor, filter).await)
}

/// Read the budgets of runs and users (admins)
#[utoipa::path(get, path = "/models/budgets", tag = "models", responses((status = 200, body = Budgets)))]
async fn read_budgets(app: Shared, Caller(actor): Caller) -> Answer<Budgets> {
    ok(app.budgets(&actor))
}

/// Set the budgets of runs and users (admins)
#[utoipa::path(
    put, path = "/models/budgets", tag = "models", request_body = Budgets, responses((status = 200, body = Budgets))
)]
async fn replace_budgets(app: Shared, Caller(actor): Caller, Body(budgets): Body<Budgets>) -> Answer<Budgets> {
    ok(app.replace_budgets(&actor, budgets).await)
}

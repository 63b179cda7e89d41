use axum::Json;
use axum::http::StatusCode;
use lingshu_app::{Calendar, CalendarYear, List, Sandbox, Settings, SettingsChange};
use utoipa_axum::routes;

use super::{Answer, Routes, done, ok};
use crate::Shared;
use crate::extract::{Body, Caller, Path};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(read_settings, change_settings))
        .routes(routes!(read_sandbox))
        .routes(routes!(list_calendars))
        .routes(routes!(set_calendar_year, delete_calendar_year))
}

/// Read the server's settings (admins)
#[utoipa::path(get, path = "/settings", tag = "configuration", responses((status = 200, body = Settings)))]
async fn read_settings(app: Shared, Caller(actor): Caller) -> Answer<Settings> {
    ok(app.settings(&actor))
}

/// Change settings, which apply at once (admins)
#[utoipa::path(
    patch, path = "/settings", tag = "configuration",
    request_body = SettingsChange, responses((status = 200, body = Settings))
)]
async fn change_settings(app: Shared, Caller(actor): Caller, Body(change): Body<SettingsChange>) -> Answer<Settings> {
    ok(app.change_settings(&actor, change).await)
}

/// Read which sandbox confines steps' processes (admins)
#[utoipa::path(get, path = "/server/sandbox", tag = "configuration", responses((status = 200, body = Sandbox)))]
async fn read_sandbox(app: Shared, Caller(actor): Caller) -> Answer<Sandbox> {
    ok(app.sandbox(&actor).await)
}

/// List the working-day calendars
#[utoipa::path(get, path = "/calendars", tag = "configuration", responses((status = 200, body = List<Calendar>)))]
async fn list_calendars(app: Shared, _: Caller) -> Answer<List<Calendar>> {
    Ok(Json(app.calendars()))
}

/// Set one year's dates; a new name makes a new calendar (admins)
#[utoipa::path(
    put, path = "/calendars/{name}/{year}", tag = "configuration",
    params(("name" = String, Path), ("year" = i16, Path)), request_body = CalendarYear, responses((status = 204))
)]
async fn set_calendar_year(
    app: Shared,
    Caller(actor): Caller,
    Path((name, year)): Path<(String, i16)>,
    Body(days): Body<CalendarYear>,
) -> Reply<StatusCode> {
    done(app.set_calendar_year(&actor, &name, year, days).await)
}

/// Remove a year that an admin added (admins)
#[utoipa::path(
    delete, path = "/calendars/{name}/{year}", tag = "configuration",
    params(("name" = String, Path), ("year" = i16, Path)), responses((status = 204))
)]
async fn delete_calendar_year(
    app: Shared,
    Caller(actor): Caller,
    Path((name, year)): Path<(String, i16)>,
) -> Reply<StatusCode> {
    done(app.delete_calendar_year(&actor, &name, year).await)
}

use axum::response::Response;
use lingshu_app::{
    AuditEntry, AuditFilter, AuditFormat, AuditSettings, AuditVerification, AuditedSpace, Forwarding, List, Paging,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::attachment::{Binary, attachment};
use crate::extract::{Body, Caller, Query};
use crate::problem::Reply;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_audit))
        .routes(routes!(export_audit))
        .routes(routes!(list_audited_spaces))
        .routes(routes!(verify_audit))
        .routes(routes!(read_audit_settings, set_audit_settings))
        .routes(routes!(read_audit_forwarding))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Export {
    /// `csv` unless named.
    #[param(inline)]
    format: Option<AuditFormat>,
}

/// List the audit log's entries, newest first
#[utoipa::path(
    get, path = "/audit", tag = "audit",
    params(AuditFilter, Paging), responses((status = 200, body = List<AuditEntry>))
)]
async fn list_audit(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<AuditFilter>,
    Query(paging): Query<Paging>,
) -> Answer<List<AuditEntry>> {
    ok(app.audit(&actor, filter, paging).await)
}

/// Download the audit log's entries, oldest first
#[utoipa::path(
    get, path = "/audit/export", tag = "audit", params(AuditFilter, Export),
    responses((status = 200, body = inline(Binary), content_type = "application/octet-stream"))
)]
async fn export_audit(
    app: Shared,
    Caller(actor): Caller,
    Query(filter): Query<AuditFilter>,
    Query(Export { format }): Query<Export>,
) -> Reply<Response> {
    let export = app.0.export_audit(&actor, filter, format.unwrap_or_default()).await?;
    Ok(attachment(&export.name, axum::body::Body::from_stream(export.pieces)))
}

/// List all spaces, deleted ones too (auditors)
#[utoipa::path(get, path = "/audit/spaces", tag = "audit", responses((status = 200, body = List<AuditedSpace>)))]
async fn list_audited_spaces(app: Shared, Caller(actor): Caller) -> Answer<List<AuditedSpace>> {
    ok(app.audited_spaces(&actor).await)
}

/// Verify the whole audit log (admins and auditors)
#[utoipa::path(post, path = "/audit/verify", tag = "audit", responses((status = 200, body = AuditVerification)))]
async fn verify_audit(app: Shared, Caller(actor): Caller) -> Answer<AuditVerification> {
    ok(app.verify_audit(&actor).await)
}

/// Read how long the audit log is kept and where it is forwarded (admins and auditors)
#[utoipa::path(get, path = "/audit/settings", tag = "audit", responses((status = 200, body = AuditSettings)))]
async fn read_audit_settings(app: Shared, Caller(actor): Caller) -> Answer<AuditSettings> {
    ok(app.audit_settings(&actor))
}

/// Set how long the audit log is kept and where it is forwarded (admins)
#[utoipa::path(
    put, path = "/audit/settings", tag = "audit",
    request_body = AuditSettings, responses((status = 200, body = AuditSettings))
)]
async fn set_audit_settings(
    app: Shared,
    Caller(actor): Caller,
    Body(settings): Body<AuditSettings>,
) -> Answer<AuditSettings> {
    ok(app.set_audit_settings(&actor, settings).await)
}

/// Read how forwarding to syslog is going (admins and auditors)
#[utoipa::path(get, path = "/audit/forwarding", tag = "audit", responses((status = 200, body = Forwarding)))]
async fn read_audit_forwarding(app: Shared, Caller(actor): Caller) -> Answer<Forwarding> {
    ok(app.audit_forwarding(&actor).await)
}

//! The HTTP API. Handlers only translate; what they call is in `lingshu-app`.

mod access;
mod around;
mod attachment;
mod cookie;
mod extract;
mod outward;
mod problem;
mod refusals;
mod routes;

use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, header};
use axum::middleware;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use lingshu_app::{App, Error, Kind};
use problem::{ApiError, ProblemDocument, Reply};
use tokio::net::TcpListener;
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{ContentBuilder, Ref, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;

const MOST_BODY_BYTES: usize = 8 << 20;

type Shared = State<Arc<App>>;

#[derive(OpenApi)]
#[openapi(
    info(title = "Lingshu", description = "Scheduled tasks, their runs, and the accounts that own them."),
    servers((url = "/api/v1")),
    components(schemas(ProblemDocument, lingshu_core::ApprovalStatus, lingshu_app::TaskState, lingshu_app::Delta))
)]
struct Api;

/// `pages` are served beside the API, and outside its layers.
pub async fn serve(app: Arc<App>, pages: Router, listener: TcpListener) -> std::io::Result<()> {
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    axum::serve(listener, router(app).merge(pages).into_make_service_with_connect_info::<SocketAddr>()).await
}

fn router(app: Arc<App>) -> Router {
    static DOCUMENT: LazyLock<utoipa::openapi::OpenApi> = LazyLock::new(openapi);
    let api = Router::from(routes::all()).route("/openapi.json", get(async || Json(&*DOCUMENT)));
    let origins = app.clone();
    let is_allowed =
        move |origin: &HeaderValue, _: &_| origin.to_str().is_ok_and(|origin| origins.allows_origin(origin));
    // Credentials are never allowed: the cookie is for our own pages alone.
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(is_allowed))
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .max_age(Duration::from_secs(600));
    Router::new()
        .nest("/api/v1", api)
        .merge(outward::routes())
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .fallback(async || ApiError(Error::not_found("path; the API is described at /api/v1/openapi.json")))
        .method_not_allowed_fallback(problem::method_not_allowed)
        .layer((
            cors,
            middleware::from_fn_with_state(app.clone(), around::request),
            DefaultBodyLimit::max(MOST_BODY_BYTES),
        ))
        .with_state(app)
}

pub fn openapi() -> utoipa::openapi::OpenApi {
    let mut document = OpenApiRouter::with_openapi(Api::openapi()).merge(routes::all()).into_openapi();
    document.info.license = None;
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", bearer);
    document.security = Some(vec![SecurityRequirement::new("token", [""; 0])]);
    let content = ContentBuilder::new().schema(Some(Ref::from_schema_name("ProblemDocument"))).build();
    let problem = ResponseBuilder::new().description("A problem").content(problem::MEDIA_TYPE, content).build();
    for path in document.paths.paths.values_mut() {
        for operation in
            [&mut path.get, &mut path.post, &mut path.put, &mut path.patch, &mut path.delete].into_iter().flatten()
        {
            operation.responses.responses.insert("default".to_owned(), problem.clone().into());
        }
    }
    document
}

async fn health(app: Shared) -> Reply<Json<serde_json::Value>> {
    // Anyone may ask, so the cause goes only to the log.
    let unwell = |cause| {
        tracing::warn!("not healthy: {cause}");
        Error::new(Kind::Unavailable, "unavailable", "the database is unavailable")
    };
    app.check_health().await.map_err(unwell)?;
    Ok(Json(serde_json::json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")})))
}

async fn metrics(app: Shared) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], app.engine.metrics())
}

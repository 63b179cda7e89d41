use lingshu_app::{List, PatternMatches, PatternsToTry};
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::extract::{Body, Caller};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(try_patterns))
}

/// Find the skills that each of these patterns matches; nothing is saved
#[utoipa::path(
    post, path = "/harness/guard/matches", tag = "harness",
    request_body = PatternsToTry, responses((status = 200, body = List<PatternMatches>))
)]
async fn try_patterns(
    app: Shared,
    Caller(actor): Caller,
    Body(tried): Body<PatternsToTry>,
) -> Answer<List<PatternMatches>> {
    ok(app.try_patterns(&actor, tried).await)
}

use lingshu_app::{SpaceMatches, Wanted};
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::extract::{Caller, Query};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(search_space))
}

/// Search the space's tasks, agents and knowledge
#[utoipa::path(get, path = "/search", tag = "search", params(Wanted), responses((status = 200, body = SpaceMatches)))]
async fn search_space(app: Shared, Caller(actor): Caller, Query(wanted): Query<Wanted>) -> Answer<SpaceMatches> {
    ok(app.search_space(&actor, wanted).await)
}

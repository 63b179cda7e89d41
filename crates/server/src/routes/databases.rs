use lingshu_app::{DatabaseColumn, DatabaseTable, List};
use lingshu_core::Id;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Answer, Routes, ok};
use crate::Shared;
use crate::extract::{Caller, Path, Query};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(list_tables)).routes(routes!(list_columns))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OfTable {
    /// Its `name` in the list of tables.
    #[serde(default)]
    table: String,
}

/// List all the tables and views of a database
#[utoipa::path(
    get, path = "/connections/{id}/tables", tag = "connections",
    params(("id" = String, Path)), responses((status = 200, body = List<DatabaseTable>))
)]
async fn list_tables(app: Shared, Caller(actor): Caller, Path(id): Path<Id>) -> Answer<List<DatabaseTable>> {
    ok(app.database_tables(&actor, id).await)
}

/// List the columns of a database's table
#[utoipa::path(
    get, path = "/connections/{id}/columns", tag = "connections",
    params(("id" = String, Path), OfTable), responses((status = 200, body = List<DatabaseColumn>))
)]
async fn list_columns(
    app: Shared,
    Caller(actor): Caller,
    Path(id): Path<Id>,
    Query(of): Query<OfTable>,
) -> Answer<List<DatabaseColumn>> {
    ok(app.database_columns(&actor, id, &of.table).await)
}

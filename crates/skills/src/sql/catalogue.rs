//! What tables a database has, from its own catalogue.

use lingshu_gate::{Call, Connection, Failure};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{Databases, Dialect};

#[derive(Debug, Serialize, ToSchema)]
pub struct DatabaseTable {
    /// With its schema, unless that is the connection's own.
    pub name: String,
    /// As it is written in SQL.
    pub quoted: String,
    pub is_view: bool,
    pub comment: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct DatabaseColumn {
    pub name: String,
    /// As it is written in SQL.
    pub quoted: String,
    pub r#type: String,
    pub is_required: bool,
    /// It is part of the primary key.
    pub is_key: bool,
    pub comment: Option<String>,
}

const POSTGRES_TABLES: &str = "
    SELECT CASE WHEN pg_table_is_visible(c.oid) THEN relname::text ELSE nspname || '.' || relname END AS name,
        relkind IN ('v', 'm') AS is_view, obj_description(c.oid, 'pg_class') AS comment
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition AND has_any_column_privilege(c.oid, 'select, insert')
        AND nspname NOT IN ('pg_catalog', 'information_schema')
    ORDER BY 1";
const MYSQL_TABLES: &str = "
    SELECT IF(database() IS NULL, concat(table_schema, '.', table_name), table_name) AS name,
        table_type = 'VIEW' AS is_view, IF(table_type = 'VIEW', '', table_comment) AS comment
    FROM information_schema.tables
    WHERE table_schema = coalesce(database(), table_schema)
        AND table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')
    ORDER BY 1";
const SQLITE_TABLES: &str = "
    SELECT name, type = 'view' AS is_view FROM sqlite_master
    WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*' ORDER BY 1";

const POSTGRES_COLUMNS: &str = "
    SELECT attname AS name, format_type(atttypid, atttypmod) AS type, attnotnull AS is_required,
        EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisprimary AND attnum = ANY(indkey)) AS is_key,
        col_description(attrelid, attnum) AS comment
    FROM pg_attribute WHERE attrelid = to_regclass(:quoted) AND attnum > 0 AND NOT attisdropped ORDER BY attnum";
const MYSQL_COLUMNS: &str = "
    SELECT column_name AS name, CAST(column_type AS CHAR) AS type, is_nullable = 'NO' AS is_required,
        column_key = 'PRI' AS is_key, CAST(column_comment AS CHAR) AS comment
    FROM information_schema.columns WHERE table_schema = coalesce(:schema, database()) AND table_name = :table
    ORDER BY ordinal_position";
const SQLITE_COLUMNS: &str = "
    SELECT name, lower(type) AS type, [notnull] AS is_required, pk > 0 AS is_key FROM pragma_table_info(:table)";

const MYSQL_KEY: &str = "
    SELECT 1 FROM information_schema.statistics
    WHERE table_schema = coalesce(:schema, database()) AND table_name = :table AND non_unique = 0
    GROUP BY index_name HAVING count(*) = :count AND sum(column_name IN (:keys)) = :count";

pub async fn database_tables(connection: &Connection, call: &Call) -> Result<Vec<DatabaseTable>, Failure> {
    let dialect = Dialect::of(connection)?;
    let sql = dialect.choose(SQLITE_TABLES, POSTGRES_TABLES, MYSQL_TABLES);
    let table = |row: &Value| {
        let name = text(&row["name"]).unwrap_or_default();
        DatabaseTable {
            quoted: dialect.quote_table(&name),
            name,
            is_view: holds(&row["is_view"]),
            comment: text(&row["comment"]),
        }
    };
    Ok(ask(&Databases::default(), connection, call, sql, "", &[]).await?.iter().map(table).collect())
}

/// None, if there is no such table.
pub async fn database_columns(
    connection: &Connection,
    call: &Call,
    table: &str,
) -> Result<Vec<DatabaseColumn>, Failure> {
    columns(&Databases::default(), connection, call, table).await
}

pub(super) async fn columns(
    databases: &Databases,
    connection: &Connection,
    call: &Call,
    table: &str,
) -> Result<Vec<DatabaseColumn>, Failure> {
    let dialect = Dialect::of(connection)?;
    let sql = dialect.choose(SQLITE_COLUMNS, POSTGRES_COLUMNS, MYSQL_COLUMNS);
    let column = |row: &Value| {
        let name = text(&row["name"]).unwrap_or_default();
        DatabaseColumn {
            quoted: dialect.quote(&name),
            name,
            r#type: text(&row["type"]).unwrap_or_default(),
            is_required: holds(&row["is_required"]),
            is_key: holds(&row["is_key"]),
            comment: text(&row["comment"]),
        }
    };
    Ok(ask(databases, connection, call, sql, table, &[]).await?.iter().map(column).collect())
}

/// On MySQL, whether just these columns have a unique index.
pub(super) async fn is_key(
    databases: &Databases,
    connection: &Connection,
    call: &Call,
    table: &str,
    keys: &[String],
) -> Result<bool, Failure> {
    Ok(!ask(databases, connection, call, MYSQL_KEY, table, keys).await?.is_empty())
}

async fn ask(
    databases: &Databases,
    connection: &Connection,
    call: &Call,
    sql: &str,
    table: &str,
    keys: &[String],
) -> Result<Vec<Value>, Failure> {
    let dialect = Dialect::of(connection)?;
    let (schema, name) = dialect.split_table(table);
    let params = [
        ("schema", json!(schema)),
        ("table", json!(name)),
        ("quoted", json!(dialect.quote_table(table))),
        ("keys", json!(keys)),
        ("count", json!(keys.len())),
    ];
    let params = params.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
    let mut output = databases.query(connection, call, sql, &params).await?;
    serde_json::from_value(output["rows"].take()).map_err(Failure::permanent)
}

fn text(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}

fn holds(value: &Value) -> bool {
    *value == true || *value == 1
}

//! `sql.query`: one statement with bound values, which the database itself keeps from writing.

mod cell;
mod config;
mod error;
mod mysql;
mod pool;
mod postgres;
mod sqlite;
mod statement;
mod tokens;

pub use config::SqlConfig;
use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Connection, Failure, Group, Label, Skill, Spec};
use lingshu_table::Sink;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use self::config::Source;
use self::pool::Pools;
use self::statement::Statement;
use crate::connection::Config;
use crate::form::{Widget, label};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialect {
    Sqlite,
    Postgres,
    MySql,
}

#[derive(Default)]
pub struct Query {
    postgres: Pools<sqlx::PgConnection>,
    mysql: Pools<sqlx::MySqlConnection>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// The name of a sql connection.
    #[schemars(transform = label("Database", "数据库").connection("sql"))]
    connection: String,
    /// One statement that reads. Write :name where a parameter belongs.
    #[schemars(extend("x-template" = "never"))]
    #[schemars(transform = label("Query", "查询语句").help("一条只读语句。需要参数的地方写 :名称。")
        .widget(Widget::Sql).example("select name, hours from equipment where unit = :unit"))]
    sql: String,
    /// A value for each :name. A list fills an IN (:name).
    #[serde(default)]
    #[schemars(transform = label("Parameters", "参数").help("语句中每个 :名称 的值。列表可用于 IN (:名称)。")
        .widget(Widget::Pairs))]
    params: Map<String, Value>,
}

impl Skill for Query {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "sql.query",
        group: Group::Data,
        title: Label { en: "Query a database", zh: "查询数据库" },
        description: Label {
            en: "Reads rows from SQLite, PostgreSQL or MySQL.",
            zh: "从 SQLite、PostgreSQL 或 MySQL 读取数据。",
        },
        effect: Effect::Read,
        outputs: lingshu_table::OUTPUTS,
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let connection = call.connection(&args.connection, SqlConfig::KIND).await?;
        call.leave_output_whole();
        Ok(Answer::Done(self.rows(&connection, &args.sql, &args.params, call).await?.finish_async().await?))
    }
}

impl Query {
    async fn rows(
        &self,
        connection: &Connection,
        sql: &str,
        params: &Map<String, Value>,
        call: &Call,
    ) -> Result<Sink, Failure> {
        let statement = |dialect| Statement::new(sql, params, dialect).map_err(Failure::permanent);
        match SqlConfig::of(connection)?.source().map_err(Failure::permanent)? {
            Source::Sqlite(path) => sqlite::query(call, path, &statement(Dialect::Sqlite)?).await,
            Source::Postgres(at) => self.postgres.query(connection, at, call, &statement(Dialect::Postgres)?).await,
            Source::MySql(at) => self.mysql.query(connection, at, call, &statement(Dialect::MySql)?).await,
        }
    }
}

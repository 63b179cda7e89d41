//! `sql.query`: one statement with bound values, which the database itself keeps from writing.

use std::sync::Arc;

use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Databases, SqlConfig};
use crate::connection::Config;
use crate::form::{Widget, label};

pub struct Query(pub Arc<Databases>);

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
        self.0.query(&connection, call, &args.sql, &args.params).await.map(Answer::Done)
    }
}

//! `sql.execute`: statements that write, all or none of them.

use std::sync::Arc;

use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::databases::Work;
use super::statement::Statement;
use super::{Databases, Dialect, SqlConfig};
use crate::connection::Config;
use crate::form::{Widget, label};

pub struct Execute(pub Arc<Databases>);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// The name of a sql connection.
    #[schemars(transform = label("Database", "数据库").connection("sql"))]
    connection: String,
    /// Write :name where a parameter belongs. If one of several statements fails, none takes effect.
    #[schemars(extend("x-template" = "never"))]
    #[schemars(transform = label("Statements", "执行语句").help("需要参数的地方写 :名称。多条语句中有一条失败，则全部不生效。")
        .widget(Widget::Sql).example("update equipment set state = :state where asset = :asset"))]
    sql: String,
    /// A value for each :name. A list fills an IN (:name).
    #[serde(default)]
    #[schemars(transform = label("Parameters", "参数").help("语句中每个 :名称 的值。列表可用于 IN (:名称)。")
        .widget(Widget::Pairs))]
    params: Map<String, Value>,
}

impl Skill for Execute {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "sql.execute",
        group: Group::Data,
        title: Label { en: "Change a database", zh: "修改数据库" },
        description: Label {
            en: "Runs SQL that adds, changes or deletes data.",
            zh: "执行新增、修改或删除数据的 SQL 语句。",
        },
        effect: Effect::Destructive,
        outputs: &[["count", "Rows affected", "影响的行数"]],
    };

    /// The dialect is not known yet, so a word counts even inside quotes.
    fn effect(&self, args: &Args) -> Effect {
        let destroys = |word: &str| ["delete", "drop", "truncate"].iter().any(|it| word.eq_ignore_ascii_case(it));
        let mut words = args.sql.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        if words.any(destroys) { Effect::Destructive } else { Effect::Write }
    }

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let connection = call.connection(&args.connection, SqlConfig::KIND).await?;
        let statements = Statement::writing(&args.sql, &args.params, Dialect::of(&connection)?);
        let work = Work::Change(statements.map_err(Failure::permanent)?);
        self.0.run(&connection, call, work).await.map(Answer::Done)
    }
}

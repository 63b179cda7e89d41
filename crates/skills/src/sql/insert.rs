//! `sql.insert`: a table's rows into a database's table, in batches, and in one transaction.

use std::collections::HashSet;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_core::{Effect, excerpt, suggest};
use lingshu_gate::{Answer, Call, Connection, Failure, Group, Label, Skill, Spec};
use lingshu_table::{Cell, Kind, Reader, Row, Table};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::databases::{Session, Work};
use super::sqlite::Affinity;
use super::statement::{MOST_VALUES, Statement};
use super::{DatabaseColumn, Databases, Dialect, SqlConfig, catalogue};
use crate::connection::Config;
use crate::form::{Widget, label};

const MOST_ROWS_AT_ONCE: usize = 2000;

pub struct Insert(pub Arc<Databases>);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// The name of a sql connection.
    #[schemars(transform = label("Database", "数据库").connection("sql"))]
    connection: String,
    /// As name or schema.name.
    #[schemars(length(min = 1))]
    #[schemars(transform = label("Into the table", "写入的数据表").widget(Widget::SqlTable))]
    table: String,
    /// Each column goes into the table's column of the same name.
    #[schemars(transform = label("Rows", "数据行").help("每一列写入数据表中的同名列。"))]
    rows: Table,
    /// With a column for each of the rows' columns, and `keys` as its primary key.
    #[serde(default)]
    #[schemars(transform = label("Create the table if it is missing", "数据表不存在时自动创建").help("按数据行的各列建表。"))]
    create: bool,
    /// What to do about the rows that the table has.
    #[serde(default)]
    #[schemars(transform = label("How", "写入方式").choices(&[
        ["add", "Add every row", "全部新增"],
        ["skip", "Add only new rows", "只新增，跳过已有的行"],
        ["update", "Add new rows and update the others", "新增，并更新已有的行"],
        ["replace", "Empty the table first", "先清空数据表再写入"],
    ]))]
    mode: Mode,
    /// The table's primary key, or columns with a unique index.
    #[serde(default)]
    #[schemars(transform = label("Rows are the same if these match", "按这些列判断是否已有")
        .help("数据表的主键，或带唯一索引的列。").widget(Widget::Column).when("mode", "skip").when("mode", "update"))]
    keys: Vec<String>,
    /// All of them, if left out.
    #[serde(default)]
    #[schemars(transform = label("Only these columns", "只写入这些列").help("不选则写入所有列。").widget(Widget::Column).advanced())]
    columns: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Mode {
    #[default]
    Add,
    Skip,
    Update,
    Replace,
}

impl Skill for Insert {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "sql.insert",
        group: Group::Data,
        title: Label { en: "Save rows to a database", zh: "批量写入数据库" },
        description: Label {
            en: "Adds or updates many rows at once, with no SQL.",
            zh: "一次新增或更新多行数据，无需编写 SQL。",
        },
        effect: Effect::Destructive,
        outputs: &[["count", "Rows sent", "提交的行数"]],
    };

    fn effect(&self, args: &Args) -> Effect {
        if args.mode == Mode::Replace { Effect::Destructive } else { Effect::Write }
    }

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let connection = call.connection(&args.connection, SqlConfig::KIND).await?;
        let (mut rows, dialect) = (args.rows.open(&call.shelf())?, Dialect::of(&connection)?);
        let names = args.names(&rows);
        if args.create && !names.is_empty() {
            let long = match dialect {
                Dialect::Sqlite => long_columns(args.rows.open(&call.shelf())?).await?,
                _ => HashSet::new(),
            };
            let (sql, no_params) = (creation(&args, &names, &mut rows, &long, dialect)?, Map::new());
            let statements = Statement::writing(&sql, &no_params, dialect).map_err(Failure::permanent)?;
            self.0.run(&connection, call, Work::Change(statements)).await?;
        }
        let target = catalogue::columns(&self.0, &connection, call, &args.table).await?;
        let insertion = Insertion::new(&args, &names, &target, rows, dialect)?;
        self.check_keys(&args, &connection, call).await?;
        self.0.run(&connection, call, Work::Insert(insertion.into())).await.map(Answer::Done)
    }
}

impl Args {
    fn names(&self, rows: &Reader) -> Vec<String> {
        let all = || rows.columns().iter().map(|column| column.name.clone()).collect();
        let chosen: Vec<String> = if self.columns.is_empty() { all() } else { self.columns.clone() };
        let keys = self.keys.iter().filter(|key| !chosen.contains(key));
        chosen.iter().chain(keys).cloned().collect()
    }
}

/// The places of the columns with a number that SQLite's `numeric` would round.
async fn long_columns(mut rows: Reader) -> Result<HashSet<usize>, Failure> {
    let places = 0..rows.columns().len();
    let numeric = Vec::from_iter(places.filter(|&place| rows.columns()[place].kind() == Kind::Number));
    let mut long = HashSet::new();
    loop {
        let batch = rows.next_batch(MOST_ROWS_AT_ONCE).await?;
        if batch.is_empty() {
            return Ok(long);
        }
        for row in &batch {
            let is_long =
                |&place: &usize| matches!(row.get(place), Cell::Text(text) if Affinity::Numeric.rounds(&text));
            long.extend(numeric.iter().copied().filter(is_long));
        }
    }
}

fn creation(
    args: &Args,
    names: &[String],
    rows: &mut Reader,
    long: &HashSet<usize>,
    dialect: Dialect,
) -> Result<String, Failure> {
    let mut parts = Vec::new();
    for name in names {
        let place = rows.column(name)?;
        let kind = match rows.columns()[place].kind() {
            // A column without a type keeps each value as it comes.
            Kind::Number if long.contains(&place) => "",
            Kind::Number => dialect.choose("numeric", "numeric", "decimal(65,25)"),
            Kind::Bool => "boolean",
            Kind::Date => "date",
            _ if args.keys.contains(name) => dialect.choose("text", "text", "varchar(255) collate utf8mb4_bin"),
            _ => dialect.choose("text", "text", "longtext"),
        };
        parts.push([&dialect.quote(name), kind].join(" "));
    }
    parts.extend((!args.keys.is_empty()).then(|| format!("PRIMARY KEY ({})", dialect.quote_all(&args.keys))));
    Ok(format!("CREATE TABLE IF NOT EXISTS {} ({})", dialect.quote_table(&args.table), parts.join(", ")))
}

impl Insert {
    async fn check_keys(&self, args: &Args, connection: &Connection, call: &Call) -> Result<(), Failure> {
        if !matches!(args.mode, Mode::Skip | Mode::Update) {
            return Ok(());
        }
        // The other databases check this themselves. MySQL would add every row again.
        let is_mysql = Dialect::of(connection)? == Dialect::MySql;
        if args.keys.is_empty()
            || is_mysql && !catalogue::is_key(&self.0, connection, call, &args.table, &args.keys).await?
        {
            return Err(Failure::permanent(
                "`keys` must name the table's primary key, or the columns of a unique index",
            ));
        }
        Ok(())
    }
}

pub struct Insertion {
    rows: Reader,
    dialect: Dialect,
    /// With each one's place in a row.
    columns: Vec<(usize, Content)>,
    emptying: Option<String>,
    /// The text before the values, and after them.
    head: String,
    tail: String,
}

/// What a column's text stands for.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Plain,
    Base64,
    /// A number for MySQL's BIT, which would take the bytes of its digits.
    Bits,
    /// JSON, which a query has parsed.
    Json,
    /// For SQLite, which converts it without a word.
    Converted(Affinity),
}

/// Bytes are written in hexadecimal.
pub struct Batch<'a> {
    of: &'a Insertion,
    pub rows: Vec<Vec<Value>>,
}

impl Insertion {
    fn new(
        args: &Args,
        names: &[String],
        target: &[DatabaseColumn],
        mut rows: Reader,
        dialect: Dialect,
    ) -> Result<Insertion, Failure> {
        if target.is_empty() && !args.create {
            return Err(Failure::permanent(format!(
                "there is no table `{}`. Choose another, or turn on `create`",
                excerpt(&args.table)
            )));
        }
        let mut columns = Vec::new();
        for name in names {
            let place = rows.column(name)?;
            let Some(found) = target.iter().find(|column| column.name.eq_ignore_ascii_case(name)) else {
                let remedy = suggest(name, target.iter().map(|column| column.name.as_str()));
                return Err(Failure::permanent(format!(
                    "the database's table has no column `{}`. {remedy}",
                    excerpt(name)
                )));
            };
            let kind = found.r#type.split('(').next().unwrap_or_default();
            let content = match &rows.columns()[place] {
                _ if ["bytea", "blob", "binary"].iter().any(|ending| kind.ends_with(ending)) => Content::Base64,
                _ if kind == "bit" && dialect == Dialect::MySql => Content::Bits,
                column if column.is_json() => Content::Json,
                _ if dialect == Dialect::Sqlite => Content::Converted(Affinity::of(kind)),
                _ => Content::Plain,
            };
            columns.push((place, content));
        }
        let is_updated = |name: &&String| args.mode == Mode::Update && !args.keys.contains(name);
        let updates = names.iter().filter(is_updated).map(|name| match (dialect.quote(name), dialect) {
            (name, Dialect::MySql) => format!("{name}=VALUES({name})"),
            (name, _) => format!("{name}=excluded.{name}"),
        });
        let (updates, keys) = (Vec::from_iter(updates).join(", "), dialect.quote_all(&args.keys));
        let tail = match (args.mode, dialect, args.keys.first()) {
            (Mode::Add | Mode::Replace, ..) | (.., None) => String::new(),
            (_, Dialect::MySql, Some(key)) if updates.is_empty() => {
                format!("ON DUPLICATE KEY UPDATE {0}={0}", dialect.quote(key))
            }
            (_, Dialect::MySql, _) => format!("ON DUPLICATE KEY UPDATE {updates}"),
            _ if updates.is_empty() => format!("ON CONFLICT ({keys}) DO NOTHING"),
            _ => format!("ON CONFLICT ({keys}) DO UPDATE SET {updates}"),
        };
        let table = dialect.quote_table(&args.table);
        let emptying = (args.mode == Mode::Replace).then(|| format!("DELETE FROM {table}"));
        Ok(Insertion {
            rows,
            dialect,
            columns,
            emptying,
            head: format!("INSERT INTO {table} ({})", dialect.quote_all(names)),
            tail,
        })
    }

    pub async fn run(mut self, session: &mut impl Session) -> Result<u64, Failure> {
        let (no_params, mut sent) = (Map::new(), 0);
        if let Some(sql) = &self.emptying {
            session.change(&Statement::writing(sql, &no_params, self.dialect).map_err(Failure::permanent)?[0]).await?;
        }
        let size = (MOST_VALUES / self.columns.len().max(1)).clamp(1, MOST_ROWS_AT_ONCE);
        loop {
            let rows = self.rows.next_batch(size).await?;
            if rows.is_empty() {
                return Ok(sent);
            }
            let (first, last) = (sent + 1, sent + rows.len() as u64);
            let values = rows.iter().zip(first..).map(|(row, number)| self.values(row, number));
            let batch = Batch { of: &self, rows: values.collect::<Result<_, _>>()? };
            session.insert(&batch).await.map_err(Failure::from).map_err(|failure| Failure {
                message: format!("nothing was saved, because of one of rows {first} to {last}: {}", failure.message),
                ..failure
            })?;
            sent = last;
        }
    }

    fn values(&self, row: &Row, number: u64) -> Result<Vec<Value>, Failure> {
        let value = |&(place, content): &(usize, Content)| match row.get(place) {
            Cell::Null => Ok(Value::Null),
            Cell::Json(json) => Ok(json.into()),
            cell if content == Content::Json => Ok(cell.to_value().to_string().into()),
            Cell::Text(text) if content == Content::Base64 => {
                let unfit =
                    |_| Failure::permanent(format!("`{}` is for a binary column, but is not base64", excerpt(&text)));
                let prefix = if self.dialect == Dialect::Postgres { "\\x" } else { "" };
                Ok(format!("{prefix}{}", hex::encode(BASE64_STANDARD.decode(&*text).map_err(unfit)?)).into())
            }
            Cell::Text(text) if matches!(content, Content::Converted(affinity) if affinity.rounds(&text)) => {
                let (cell, name) = (excerpt(&text), &self.rows.columns()[place].name);
                Err(Failure::permanent(format!(
                    "nothing was saved, because SQLite would round `{cell}` in row {number} of column `{name}`. Round \
                     it first, or save it in a text column"
                )))
            }
            cell @ Cell::Float(_) if content == Content::Converted(Affinity::Text) => Ok(cell.text().into()),
            // All go as text: once a place has had a float, MySQL reads what later batches put there as one.
            Cell::Bool(truth) if self.dialect == Dialect::MySql => Ok(u8::from(truth).to_string().into()),
            cell if self.dialect == Dialect::MySql => Ok(cell.text().into()),
            cell => Ok(cell.to_value()),
        };
        self.columns.iter().map(value).collect()
    }
}

impl Batch<'_> {
    /// With `source`, such as a SELECT, in place of the values.
    pub fn sql(&self, source: &str) -> String {
        format!("{} {source} {}", self.of.head, self.of.tail)
    }

    pub fn statement(&self) -> Statement<'_> {
        let mut statement = Statement::empty();
        statement.write(&self.of.head);
        for (index, row) in self.rows.iter().enumerate() {
            statement.write(if index == 0 { " VALUES (" } else { "),(" });
            for (index, (value, (_, content))) in row.iter().zip(&self.of.columns).enumerate() {
                let (before, after) = match content {
                    Content::Base64 => ("unhex(", ")"),
                    Content::Bits => ("CAST(", " AS UNSIGNED)"),
                    _ => ("", ""),
                };
                statement.write(if index == 0 { "" } else { "," });
                statement.write(before);
                statement.bind_even_null(value);
                statement.write(after);
            }
        }
        statement.write(")");
        statement.write(&self.of.tail);
        statement
    }
}

//! Writes as data, so that the writer can merge many callers' rows into a few statements.

use lingshu_core::Id;
use sea_orm::sea_query::{DeleteStatement, IntoIden, OnConflict, Query, UpdateStatement};
use sea_orm::{
    ColumnTrait, Condition, DbBackend, EntityName, EntityTrait, Iterable, ModelTrait, PrimaryKeyToColumn, Statement,
    Value,
};

use crate::{Error, Result};

type ColumnOf<R> = <<R as ModelTrait>::Entity as EntityTrait>::Column;

pub trait Row: ModelTrait {
    fn table() -> &'static str {
        Self::Entity::default().table_name()
    }
}

fn keys<R: Row>() -> impl Iterator<Item = ColumnOf<R>> {
    <R::Entity as EntityTrait>::PrimaryKey::iter().map(PrimaryKeyToColumn::into_column)
}

/// Key columns come first in every table.
fn others<R: Row>() -> impl Iterator<Item = ColumnOf<R>> {
    ColumnOf::<R>::iter().skip(keys::<R>().count())
}

/// Rows with the same shape can share a statement.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape {
    pub table: &'static str,
    pub replaces: bool,
}

pub(crate) struct Insert {
    pub shape: Shape,
    pub values: Vec<Value>,
    sql: fn(DbBackend, bool, usize) -> String,
    space_column: fn() -> Option<usize>,
}

impl Insert {
    pub fn sql(&self, backend: DbBackend, rows: usize) -> String {
        (self.sql)(backend, self.shape.replaces, rows)
    }

    pub fn space(&self) -> Option<Id> {
        match self.values.get((self.space_column)()?)? {
            Value::BigInt(id) => id.map(Id),
            _ => None,
        }
    }
}

fn space_column<R: Row>() -> Option<usize> {
    ColumnOf::<R>::iter().position(|column| &*column.into_iden().inner() == "space_id")
}

fn insert_sql<R: Row>(backend: DbBackend, replaces: bool, rows: usize) -> String {
    let mut insert = Query::insert();
    insert.into_table(R::table()).columns(ColumnOf::<R>::iter());
    for _ in 0..rows {
        insert.values_panic(ColumnOf::<R>::iter().map(|_| 0.into()));
    }
    if replaces {
        // No row changes its owner. Naming these would also make the database rewrite their indexes.
        let is_owner = |column: &ColumnOf<R>| matches!(&*column.into_iden().inner(), "space_id" | "task_id");
        let replaced = others::<R>().filter(|column| !is_owner(column));
        insert.on_conflict(OnConflict::columns(keys::<R>()).update_columns(replaced).to_owned());
    }
    backend.build(&insert).sql
}

enum Verb {
    Update(UpdateStatement),
    Delete(DeleteStatement),
}

pub(crate) struct Edit {
    pub table: &'static str,
    /// The whole change is a conflict unless this touches a row.
    must_match: bool,
    verb: Verb,
}

impl Edit {
    pub fn check(&self, rows_touched: u64) -> Result<()> {
        if self.must_match && rows_touched == 0 { Err(Error::Conflict) } else { Ok(()) }
    }

    pub fn statement(&self, backend: DbBackend) -> Statement {
        match &self.verb {
            Verb::Update(update) => backend.build(update),
            Verb::Delete(delete) => backend.build(delete),
        }
    }
}

/// Writes that are committed together. Updates and deletions are applied before insertions.
#[derive(Default)]
pub struct Changes {
    pub(crate) edits: Vec<Edit>,
    pub(crate) inserts: Vec<Insert>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.inserts.is_empty()
    }

    /// A conflict if a unique key is taken.
    pub fn insert<R: Row>(&mut self, row: &R) -> &mut Self {
        self.push(row, false)
    }

    /// Inserts or replaces. Only for tables whose one unique key is the primary key.
    pub fn put<R: Row>(&mut self, row: &R) -> &mut Self {
        self.push(row, true)
    }

    pub(crate) fn put_latest<R: Row>(&mut self, row: &R) {
        let key = Vec::from_iter(keys::<R>().map(|column| without_nul(row.get(column))));
        self.inserts.retain(|insert| insert.shape.table != R::table() || !insert.values.starts_with(&key));
        self.put(row);
    }

    /// A conflict if the row is gone.
    pub fn update<R: Row>(&mut self, row: &R) -> &mut Self {
        self.update_if(row, Condition::all())
    }

    pub fn delete<R: Row>(&mut self, row: &R) -> &mut Self {
        self.delete_where::<R>(by_key(row))
    }

    pub(crate) fn update_if<R: Row>(&mut self, row: &R, condition: Condition) -> &mut Self {
        let values = others::<R>().map(|column| (column, row.get(column)));
        self.update_where::<R>(values, by_key(row).add(condition), true)
    }

    pub(crate) fn update_where<R: Row>(
        &mut self,
        values: impl IntoIterator<Item = (ColumnOf<R>, Value)>,
        condition: Condition,
        must_match: bool,
    ) -> &mut Self {
        let values = values.into_iter().map(|(column, value)| (column, without_nul(value).into()));
        let update = Query::update().table(R::table()).values(values).cond_where(condition).to_owned();
        self.edits.push(Edit { table: R::table(), must_match, verb: Verb::Update(update) });
        self
    }

    /// By one, in whichever rows match.
    pub(crate) fn increase<R: Row>(&mut self, column: ColumnOf<R>, condition: impl Into<Condition>) -> &mut Self {
        use sea_orm::sea_query::{Expr, ExprTrait};
        let mut update = Query::update();
        update.table(R::table()).value(column, Expr::col(column).add(1_i64)).cond_where(condition.into());
        self.edits.push(Edit { table: R::table(), must_match: false, verb: Verb::Update(update) });
        self
    }

    pub(crate) fn delete_where<R: Row>(&mut self, condition: impl Into<Condition>) -> &mut Self {
        let delete = Query::delete().from_table(R::table()).cond_where(condition.into()).to_owned();
        self.edits.push(Edit { table: R::table(), must_match: false, verb: Verb::Delete(delete) });
        self
    }

    /// All of a space's rows in a table that is known only by name, and so by no cache.
    pub(crate) fn delete_from(&mut self, table: String, space: Id) -> &mut Self {
        use sea_orm::sea_query::{Expr, ExprTrait};
        let delete = Query::delete().from_table(table).and_where(Expr::col("space_id").eq(space)).to_owned();
        self.edits.push(Edit { table: "", must_match: false, verb: Verb::Delete(delete) });
        self
    }

    fn push<R: Row>(&mut self, row: &R, replaces: bool) -> &mut Self {
        let values = ColumnOf::<R>::iter().map(|column| without_nul(row.get(column))).collect();
        self.inserts.push(Insert {
            shape: Shape { table: R::table(), replaces },
            values,
            sql: insert_sql::<R>,
            space_column: space_column::<R>,
        });
        self
    }
}

fn by_key<R: Row>(row: &R) -> Condition {
    keys::<R>().fold(Condition::all(), |all, column| all.add(column.eq(row.get(column))))
}

/// PostgreSQL refuses NUL in text. Users' data is JSON, which escapes it, so only messages are touched.
fn without_nul(value: Value) -> Value {
    match value {
        Value::String(Some(text)) if text.contains('\0') => text.replace('\0', "\u{fffd}").into(),
        other => other,
    }
}

use sea_orm::ConnectionTrait;
use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::{self, *};

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

/// A table's name, its key and its columns.
type Definition = (&'static str, &'static str, &'static [(Type, &'static str)]);

#[rustfmt::skip]
const TABLES: &[Definition] = &[
    ("trials", "id", &[(Long, "id space_id created_at"), (Text, "definition?")]),
    ("tallies", "id", &[(Long, "id space_id at"), (Text, "counts")]),
    ("rollups", "space_id at", &[(Long, "space_id at"), (Text, "counts")]),
    ("standings", "task_id", &[(Long, "task_id space_id failures through"), (Flag, "silenced")]),
    ("alerts", "id", &[
        (Long, "id space_id task_id run_id? count acknowledged_by? assignee? closed_by?"),
        (Long, "need_by? raised_at last_at recovered_at? acknowledged_at? closed_at?"), (Flag, "sound closed"),
        (Word, "kind subject cause?"), (Text, "message note?"),
    ]),
];

const COLUMNS: &[(&str, Type, &str)] = &[
    ("users", Word, "name?"),
    ("users", Word, "job_title?"),
    ("tasks", Text, "description?"),
    ("notifications", Long, "alert_id?"),
    ("notifications", Flag, "sound"),
];

const INDEXES: &[(&str, &str)] = &[
    ("alerts", "space_id id"),
    ("alerts", "space_id task_id id"),
    ("alerts", "closed space_id id"),
    ("notifications", "space_id read_at id"),
];

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        for (name, key, columns) in TABLES {
            tables.create(name, key, columns).await?;
        }
        for (table, kind, name) in COLUMNS {
            tables.add_column(table, *kind, name).await?;
        }
        for (table, columns) in INDEXES {
            tables.index(table, columns).await?;
        }
        copy_descriptions(manager).await
    }
}

/// From each task's current document to its row, where a search can reach it.
async fn copy_descriptions(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    let mut described = Query::select();
    described.columns(["task_id", "document"]).from("versions");
    described.and_where(Expr::col("id").in_subquery(Query::select().column("version_id").from("tasks").take()));
    described.and_where(Expr::col("document").like("%\"description\"%"));
    for row in manager.get_connection().query_all(&described).await? {
        let (task, document): (i64, String) = (row.try_get_by_index(0)?, row.try_get_by_index(1)?);
        let document: serde_json::Value = serde_json::from_str(&document).unwrap_or_default();
        let Some(description) = document["description"].as_str() else { continue };
        let mut update = Query::update();
        update.table("tasks").value("description", description.replace('\0', "")).and_where(Expr::col("id").eq(task));
        manager.execute(update).await?;
    }
    Ok(())
}

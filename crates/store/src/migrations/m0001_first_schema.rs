use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::{self, *};

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

/// A table's name, its key and its columns.
type Definition = (&'static str, &'static str, &'static [(Type, &'static str)]);

#[rustfmt::skip]
const TABLES: &[Definition] = &[
    ("node", "id", &[(Long, "id processes epoch batch")]),
    ("spaces", "id", &[(Long, "id owner_id? created_at"), (Word, "name")]),
    ("users", "id", &[(Long, "id space_id created_at"), (Flag, "disabled"), (Word, "username password_hash role")]),
    ("credentials", "id", &[(Long, "id space_id user_id expires_at? created_at"), (Flag, "disabled"), (Word, "name? prefix hash")]),
    ("audit", "id", &[(Long, "id space_id user_id? target_id? at"), (Word, "username address? action"), (Text, "detail")]),
    ("settings", "space_id name", &[(Long, "space_id"), (Word, "name"), (Text, "value")]),
    ("calendars", "space_id name year", &[(Long, "space_id"), (Word, "name"), (Int, "year"), (Text, "days")]),
    ("connections", "id", &[(Long, "id space_id revision created_at updated_at"), (Word, "name kind"), (Text, "config secret?")]),
    ("tasks", "id", &[
        (Long, "id space_id version_id user_id created_at updated_at"), (Int, "version"), (Flag, "draft started"),
        (Word, "name category? webhook_hash?"), (Text, "triggers"),
    ]),
    ("versions", "id", &[(Long, "id space_id task_id user_id created_at"), (Int, "number"), (Text, "document")]),
    ("cursors", "task_id", &[(Long, "task_id space_id through")]),
    ("slots", "task_id due_at", &[(Long, "task_id due_at space_id run_id?"), (Word, "reason?"), (Text, "detail?")]),
    ("runs", "id", &[
        (Long, "id space_id task_id? version_id user_id parent_id? parent_position? root_id seq epoch"),
        (Long, "due_at? wake_at? deadline? created_at started_at? ended_at?"), (Int, "depth round"), (Flag, "degraded"),
        (Word, "kind name origin timezone status waiting_for?"), (Text, "error? input output?"),
    ]),
    ("steps", "run_id position", &[
        (Long, "run_id position space_id link_id? seq wake_at? started_at ended_at?"), (Int, "attempts failures"),
        (Flag, "uncertain"), (Word, "path skill status effect? waiting_for?"), (Text, "error? input? output?"),
    ]),
    ("logs", "run_id seq", &[(Long, "run_id seq space_id"), (Text, "lines")]),
    ("signals", "run_id id", &[(Long, "run_id id space_id"), (Text, "body")]),
    ("approvals", "id", &[
        (Long, "id space_id run_id position decided_by? expires_at created_at"), (Word, "step name status"),
        (Text, "message comment?"),
    ]),
    ("notifications", "id", &[(Long, "id space_id task_id? run_id? read_at? created_at"), (Word, "kind subject"), (Text, "message")]),
];

const UNIQUE: &[(&str, &str)] =
    &[("users", "username"), ("credentials", "hash"), ("connections", "space_id name"), ("versions", "task_id number")];

const INDEXES: &[(&str, &str)] = &[
    ("credentials", "user_id id"),
    ("audit", "space_id id"),
    ("tasks", "space_id id"),
    ("tasks", "space_id name"),
    ("runs", "space_id id"),
    ("runs", "space_id task_id id"),
    ("runs", "status space_id id"),
    ("steps", "run_id seq"),
    ("approvals", "space_id status id"),
    ("approvals", "run_id"),
    ("notifications", "space_id id"),
    ("notifications", "task_id"),
];

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        for (name, key, columns) in TABLES {
            tables.create(name, key, columns).await?;
        }
        for (table, columns) in UNIQUE {
            tables.unique(table, columns).await?;
        }
        for (table, columns) in INDEXES {
            tables.index(table, columns).await?;
        }
        let mut node = Query::insert();
        node.into_table("node")
            .columns(["id", "processes", "epoch", "batch"])
            .values_panic([1, 0, 0, 0].map(Into::into));
        manager.execute(node.on_conflict(OnConflict::column("id").do_nothing_on(["id"]).to_owned()).to_owned()).await
    }
}

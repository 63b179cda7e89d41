use sea_orm_migration::prelude::*;

use super::Tables;
use super::Type::*;

#[derive(DeriveMigrationName)]
pub(super) struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = Tables(manager);
        tables.add_column("credentials", Text, "scope?").await?;
        tables.add_column("runs", Flag, "personal").await?;
        for table in ["conversations", "approvals", "notifications"] {
            tables.add_column(table, Long, "user_id?").await?;
        }
        tables.index("conversations", "space_id user_id last_id").await?;
        tables
            .create("readings", "space_id user_id id", &[(Long, "space_id user_id id at"), (Flag, "all_before")])
            .await?;

        let mut owner = Query::select();
        owner
            .column("owner_id")
            .from("spaces")
            .and_where(Expr::col(("spaces", "id")).equals(("conversations", "space_id")));
        manager.execute(given_to("conversations", owner)).await?;

        let says = |part: &str| Expr::col("governance").like(format!("%{part}%"));
        let is_personal = says("\"attended\":true").or(says("\"conversation\":\""));
        manager
            .execute(Query::update().table("runs").value("personal", true).and_where(is_personal).to_owned())
            .await?;
        for table in ["approvals", "notifications"] {
            let mut user = Query::select();
            user.column(("runs", "user_id"))
                .from("runs")
                .and_where(Expr::col(("runs", "id")).equals((table, "run_id")));
            user.and_where(Expr::col("personal").eq(true));
            manager.execute(given_to(table, user)).await?;
        }
        Ok(())
    }
}

fn given_to(table: &'static str, user: SelectStatement) -> UpdateStatement {
    Query::update().table(table).value("user_id", user).and_where(Expr::col("user_id").is_null()).to_owned()
}

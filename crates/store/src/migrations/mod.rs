//! Append-only: a migration that has been released never changes, and never refers to today's rows.
//! MySQL cannot roll a schema change back, so every step must be safe to repeat.

mod m0001_first_schema;
mod m0002_alerts_and_figures;
mod m0003_state_and_watches;
mod m0004_deliveries;
mod m0005_approved_calls;
mod m0006_step_usage;
mod m0007_added_skills;
mod m0008_agents;
mod m0009_model_usage;
mod m0011_packs;
mod m0012_passages;
mod m0013_collections;
mod m0014_context;
mod m0015_memories;
mod m0016_step_warnings;
mod m0017_experience;
mod m0018_progress_notes;
mod m0019_rulebooks;
mod m0020_agent_versions;
mod m0021_members;
mod m0022_teams;
mod m0023_privacy;
mod m0024_listings;
mod m0025_origins;
mod m0026_audit_chain;
mod m0027_sign_in;

use sea_orm::DbBackend;
use sea_orm_migration::prelude::*;

pub(crate) struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            Box::new(m0001_first_schema::Migration),
            Box::new(m0002_alerts_and_figures::Migration),
            Box::new(m0003_state_and_watches::Migration),
            Box::new(m0004_deliveries::Migration),
            Box::new(m0005_approved_calls::Migration),
            Box::new(m0006_step_usage::Migration),
            Box::new(m0007_added_skills::Migration),
            Box::new(m0008_agents::Migration),
            Box::new(m0009_model_usage::Migration),
            Box::new(m0011_packs::Migration),
            Box::new(m0012_passages::Migration),
            Box::new(m0013_collections::Migration),
            Box::new(m0014_context::Migration),
            Box::new(m0015_memories::Migration),
            Box::new(m0016_step_warnings::Migration),
            Box::new(m0017_experience::Migration),
            Box::new(m0018_progress_notes::Migration),
            Box::new(m0019_rulebooks::Migration),
            Box::new(m0020_agent_versions::Migration),
            Box::new(m0021_members::Migration),
            Box::new(m0022_teams::Migration),
            Box::new(m0023_privacy::Migration),
            Box::new(m0024_listings::Migration),
            Box::new(m0025_origins::Migration),
            Box::new(m0026_audit_chain::Migration),
            Box::new(m0027_sign_in::Migration),
        ]
    }
}

#[derive(Clone, Copy)]
enum Type {
    /// 64 bits: ids, instants and counters.
    Long,
    Int,
    Flag,
    /// Short enough to be indexed.
    Word,
    Text,
}

struct Tables<'a>(&'a SchemaManager<'a>);

impl Tables<'_> {
    /// Names are separated by spaces, and one that ends in `?` may be null.
    async fn create(
        &self,
        name: &'static str,
        key: &'static str,
        columns: &[(Type, &'static str)],
    ) -> Result<(), DbErr> {
        let backend = self.0.get_database_backend();
        let mut table = Table::create();
        table.table(name).if_not_exists();
        for (kind, name) in columns.iter().flat_map(|(kind, names)| names.split(' ').map(move |name| (kind, name))) {
            table.col(self.column(*kind, name));
        }
        table.primary_key(&mut on(key));
        match backend {
            // The default collation would make `a` equal to `A`.
            DbBackend::MySql => table.character_set("utf8mb4").collate("utf8mb4_0900_bin"),
            // Saves a second tree for the key.
            DbBackend::Sqlite if key.contains(' ') => table.extra("WITHOUT ROWID"),
            _ => &mut table,
        };
        self.0.create_table(table).await
    }

    /// A flag starts as false; any other column must allow null.
    async fn add_column(&self, table: &'static str, kind: Type, name: &'static str) -> Result<(), DbErr> {
        if self.0.has_column(table, name.trim_end_matches('?')).await? {
            return Ok(());
        }
        let mut column = self.column(kind, name);
        if matches!(kind, Type::Flag) {
            column.default(false);
        }
        self.0.alter_table(Table::alter().table(table).add_column(column).take()).await
    }

    fn column(&self, kind: Type, name: &'static str) -> ColumnDef {
        let mut column = ColumnDef::new(name.trim_end_matches('?'));
        match kind {
            Type::Long => column.big_integer(),
            Type::Int => column.integer(),
            Type::Flag => column.boolean(),
            Type::Word => column.string_len(255),
            Type::Text if self.0.get_database_backend() == DbBackend::MySql => column.custom("longtext"),
            Type::Text => column.text(),
        };
        if name.ends_with('?') { column.null() } else { column.not_null() }.take()
    }

    async fn index(&self, table: &'static str, columns: &'static str) -> Result<(), DbErr> {
        self.add_index(table, columns, on(columns)).await
    }

    async fn unique(&self, table: &'static str, columns: &'static str) -> Result<(), DbErr> {
        self.add_index(table, columns, on(columns).unique().take()).await
    }

    async fn add_index(
        &self,
        table: &'static str,
        columns: &str,
        mut index: IndexCreateStatement,
    ) -> Result<(), DbErr> {
        let name = format!("{table}_by_{}", columns.replace(' ', "_"));
        if self.0.has_index(table, &name).await? {
            return Ok(());
        }
        self.0.create_index(index.name(name).table(table).take()).await
    }
}

fn on(columns: &'static str) -> IndexCreateStatement {
    let mut index = Index::create();
    for column in columns.split(' ') {
        index.col(column);
    }
    index
}

//! Empty databases for test suites, on the servers that `.ci/servers` starts.

use lingshu_core::Id;
use sea_orm::{ConnectionTrait, DbBackend, QueryResult, Statement};

/// The URL of a new database on the server named by `LINGSHU_TEST_POSTGRES` or `LINGSHU_TEST_MYSQL`.
pub async fn new_database(kind: &str) -> String {
    let variable = format!("LINGSHU_TEST_{}", kind.to_uppercase());
    let server = std::env::var(&variable).unwrap_or_else(|_| panic!("set {variable} to the URL of a test server"));
    let name = format!("test_{}_{}", std::process::id(), Id::generate());
    execute(&server, &format!("create database {name}")).await;
    format!("{}/{name}", server.rsplit_once('/').map_or(server.as_str(), |(server, _)| server))
}

pub async fn execute(url: &str, sql: &str) {
    let database = sea_orm::Database::connect(url).await.expect("the test server answers");
    database.execute_unprepared(sql).await.expect(sql);
    database.close().await.expect("the connection closes");
}

impl crate::Store {
    /// Every row of every table, as the table's name and the row's values.
    pub async fn dump(&self) -> std::collections::BTreeSet<String> {
        let backend = self.reader.get_database_backend();
        let rows = async |sql: String| {
            self.reader.query_all_raw(Statement::from_string(backend, sql)).await.expect("it reads")
        };
        let tables = match backend {
            DbBackend::Sqlite => "select name from sqlite_master where type = 'table'",
            DbBackend::Postgres => "select tablename::text from pg_tables where schemaname = current_schema()",
            _ => "select cast(table_name as char) from information_schema.tables where table_schema = database()",
        };
        let mut all = std::collections::BTreeSet::new();
        for table in rows(tables.to_owned()).await.iter().map(|row| value(row, 0)) {
            for row in rows(format!("select * from {table}")).await {
                let values = Vec::from_iter((0..row.column_names().len()).map(|index| value(&row, index)));
                all.insert(format!("{table} | {}", values.join(" | ")));
            }
        }
        all
    }
}

fn value(row: &QueryResult, index: usize) -> String {
    let number = || row.try_get_by_index::<i64>(index).or_else(|_| row.try_get_by_index::<i32>(index).map(i64::from));
    let other = || number().or_else(|_| row.try_get_by_index::<bool>(index).map(i64::from));
    row.try_get_by_index(index).or_else(|_| other().map(|number| number.to_string())).unwrap_or_default()
}

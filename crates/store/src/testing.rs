//! Empty databases for test suites, on the servers that `.ci/servers` starts.

use lingshu_core::Id;
use sea_orm::ConnectionTrait;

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

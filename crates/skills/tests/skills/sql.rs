mod writing;

use std::time::Duration;

use lingshu_core::Id;
use lingshu_gate::FailureKind::{NotApplied, Permanent};
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor, MySqlConnection, PgConnection};
use url::Url;

use crate::mock::closed_port;
use crate::space::Space;

const SQL: &str = "sql.query";
const TABLE: &str = "
    create table equipment (id bigint, name varchar(40), code varchar(9), hours decimal(9, 2), day date);
    insert into equipment values (1, '泵', '7', 12.5, '2026-07-02'), (9007199254740993, 'fan', '8', null, '2026-07-03');";
const NUMBERS: &str = "with recursive n(i) as (select 1 union all select i + 1 from n where i < 900)";

fn query(sql: &str, params: Value) -> Value {
    json!({"connection": "db", "sql": sql, "params": params})
}

async fn rows(space: &Space, sql: &str, params: Value) -> Value {
    space.output(SQL, query(sql, params)).await["rows"].take()
}

/// Each expression's value, one query at a time.
async fn check_values(space: &Space, params: Value, cases: &[(&str, Value)]) {
    for (expression, expected) in cases {
        let found = rows(space, &format!("select {expression} as v"), params.clone()).await;
        assert_eq!(&found[0]["v"], expected, "{expression}");
    }
}

async fn behaves_like_every_database(space: &Space) {
    let all = space.output(SQL, query("select * from equipment order by id; -- all", json!({}))).await;
    let expected = json!([
        {"id": 1, "name": "泵", "code": "7", "hours": 12.5, "day": "2026-07-02"},
        {"id": "9007199254740993", "name": "fan", "code": "8", "hours": null, "day": "2026-07-03"},
    ]);
    assert_eq!((&all["rows"], &all["count"], &all["types"][4]), (&expected, &json!(2), &json!("date")));

    let filters = [
        ("name = :v", json!("泵"), 1),
        ("name = :v", json!("' or 1=1 --"), 0),
        ("id = :v", json!("9007199254740993"), 1),
        ("id = :v", json!("9007199254740992"), 0),
        ("day > :v", json!("2026-07-02"), 1),
        ("id > :v", json!(0.5), 2),
        ("code = :v", json!(7), 1),
        (":v is null or name = :v", json!(null), 2),
        (":v is null or name = :v", json!("fan"), 1),
        ("name in (:v)", json!(["泵", "fan", "x"]), 2),
        ("id in :v", json!([1, 2]), 1),
        ("id in (:v)", json!([]), 0),
        ("name not in (:v)", json!([]), 2),
        ("name <> ':v' limit :v", json!(1), 1),
    ];
    for (filter, value, count) in filters {
        let args = query(&format!("select name, day from equipment where {filter}"), json!({"v": value}));
        let found = space.output(SQL, args).await;
        assert_eq!((&found["count"], &found["columns"]), (&json!(count), &json!(["name", "day"])), "{filter} {value}");
    }
    assert_eq!(rows(space, "select :n as a, 2 as a", json!({"n": 1})).await, json!([{"a": 1, "a_2": 2}]));
    let many =
        space.output(SQL, query(&format!("{NUMBERS} select a.i from n a, n b where b.i <= 50"), json!({}))).await;
    assert_eq!(many["count"], 45_000);

    let wide = format!("{NUMBERS} select i, '{}' as filler from n order by i", "x".repeat(20_000));
    let spilled = space.output(SQL, query(&wide, json!({}))).await;
    let loaded = space.rows(&spilled);
    assert!(spilled["rows"].is_object() && loaded.len() == 900 && loaded[899]["i"] == 900);
    space.fails(SQL, query("select * from absent", json!({})), Permanent, "absent").await;
    space.fails(SQL, query("delete from equipment", json!({})), Permanent, "read-only").await;
    space.fails(SQL, query("with x as (select 1) delete from equipment", json!({})), Permanent, "database said").await;
    assert_eq!(rows(space, "select count(*) as n from equipment", json!({})).await, json!([{"n": 2}]));
}

/// Waits for a state that comes at no fixed time, and fails rather than hang.
async fn until(state: &str, mut reached: impl AsyncFnMut() -> bool) {
    for _ in 0..3000 {
        if reached().await {
            return;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    panic!("never saw that {state}");
}

async fn dropping_stops(space: &Space, endless: &str, mut is_running: impl AsyncFnMut() -> bool) {
    tokio::select! {
        answer = space.call(SQL, query(endless, json!({}))) => panic!("{answer:?}"),
        () = until("the query runs", &mut is_running) => {}
    }
    until("the query has stopped", async || !is_running().await).await;
}

async fn behaves_like_a_server(space: &Space, url: &Url, session: &str, sleep: &str, sleepers: &str) {
    let ask = format!("select {session} as id");
    assert_eq!(rows(space, &ask, json!({})).await, rows(space, &ask, json!({})).await, "the session is kept");
    space.as_member("").fails(SQL, query(&ask, json!({})), Permanent, "An admin can allow it").await;
    let member = space.as_member(&format!("{}:{}", url.host_str().unwrap(), url.port().unwrap()));
    member.output(SQL, query(&ask, json!({}))).await;
    space.as_member("").fails(SQL, query(&ask, json!({})), Permanent, "An admin can allow it").await;

    let password = url.password().unwrap();
    assert_eq!(rows(space, "select :p as p", json!({"p": password})).await, json!([{"p": password}]));
    let mut wrong = url.clone();
    wrong.set_password(Some("wrong")).unwrap();
    let stranger = Space::new().connect("db", "sql", json!({"url": wrong.as_str()}), None);
    stranger.fails(SQL, query(&ask, json!({})), Permanent, "password").await;

    dropping_stops(space, sleep, async || rows(space, sleepers, json!({})).await != json!([])).await;
}

/// Creates a database of its own on the server that `variable` names, and drops it after `test`.
async fn with_database<C>(variable: &str, setup: &str, drop_options: &str, test: impl AsyncFnOnce(Space, Url))
where
    C: Connection,
    for<'c> &'c mut C: Executor<'c>,
{
    let mut url: Url = std::env::var(variable).expect(variable).parse().unwrap();
    let name = format!("skills_{}_{}", std::process::id(), Id::generate());
    let mut admin = C::connect(url.as_str()).await.unwrap();
    admin.execute(AssertSqlSafe(format!("create database {name}"))).await.unwrap();
    url.set_path(&name);
    let mut owner = C::connect(url.as_str()).await.unwrap();
    owner.execute(AssertSqlSafe(TABLE.to_owned() + &setup.replace("DATABASE_NAME", &name))).await.unwrap();
    owner.close().await.unwrap();
    test(Space::new().connect("db", "sql", json!({"url": url.as_str()}), None), url).await;
    admin.execute(AssertSqlSafe(format!("drop database {name} {drop_options}"))).await.unwrap();
}

#[tokio::test]
async fn sqlite_files_are_queried_inside_the_folder() {
    let space = Space::new().connect("db", "sql", json!({"url": "sqlite:ops.db"}), None);
    space.fails(SQL, query("select 1", json!({})), Permanent, "there is no file `ops.db`").await;
    let options = sqlx::sqlite::SqliteConnectOptions::new().filename(space.folder.path().join("ops.db"));
    let mut owner = options.create_if_missing(true).busy_timeout(Duration::ZERO).connect().await.unwrap();
    owner.execute(TABLE).await.unwrap();

    behaves_like_every_database(&space).await;
    let cases = [("x'ff00'", json!("/wA=")), ("1e999", json!("Infinity")), ("''", json!("")), (":v", json!("[1]"))];
    check_values(&space, json!({"v": [1]}), &cases).await;
    let outside = Space::new().connect(
        "db",
        "sql",
        json!({"url": format!("sqlite://{}/ops.db", space.folder.path().display())}),
        None,
    );
    outside.fails(SQL, query("select 1", json!({})), Permanent, "leads outside").await;

    // A reader at work keeps everyone from locking the file.
    let endless = "with recursive n(i) as (select 1 union all select i + 1 from n) select max(i) from equipment, n";
    dropping_stops(&space, endless, async || owner.execute("begin exclusive; commit").await.is_err()).await;
}

#[tokio::test]
async fn a_server_that_is_down_is_worth_another_attempt() {
    let (_socket, port) = closed_port();
    for scheme in ["postgres", "mysql"] {
        let space =
            Space::new().connect("db", "sql", json!({"url": format!("{scheme}://ops@127.0.0.1:{port}/x")}), None);
        space.fails(SQL, query("select 1", json!({})), NotApplied, "could not reach").await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_is_queried_exactly_and_only_read() {
    let setup = "
        alter database DATABASE_NAME set timezone = 'Asia/Kolkata';
        create type state as enum ('ok', 'fault');
        create function wipe() returns int language sql as 'delete from equipment; select 1';";
    with_database::<PgConnection>("LINGSHU_TEST_POSTGRES", setup, "with (force)", async |space, url| {
        behaves_like_every_database(&space).await;
        let sleepers = "select 1 from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'";
        behaves_like_a_server(&space, &url, "pg_backend_pid()", "select pg_sleep(600)", sleepers).await;
        space.fails(SQL, query("select wipe()", json!({})), Permanent, "read-only transaction").await;

        let id = "123e4567-e89b-12d3-a456-426614174000";
        let cases = [
            ("'2026-07-02 08:30:00.25'::timestamp", json!("2026-07-02 08:30:00.25")),
            ("'2026-07-02 08:00+08'::timestamptz", json!("2026-07-02T05:30:00+05:30")),
            ("'-infinity'::timestamptz", json!("-infinity")),
            ("12345678901234567890.12", json!("12345678901234567890.12")),
            ("(select avg(n) from unnest(array[30, 30, 40]) n)", json!("33.3333333333333333")),
            ("1234567890.123456789 + 0 * (4 / 2)", json!("1234567890.123456789")),
            ("12345678901234567890.12 / 1", json!("12345678901234567890.12")),
            ("0.1234567890123456789", json!("0.1234567890123456789")),
            ("'NaN'::numeric", json!("NaN")),
            ("0.1::float4", json!(0.1)),
            ("'1 day'::interval", json!("1 day")),
            ("'{[1,3)}'::int4multirange", json!("{[1,3)}")),
            ("'\\xff00'::bytea", json!("/wA=")),
            ("array['a,\"b', null, 'NULL', '']", json!(["a,\"b", null, "NULL", ""])),
            ("array[1, 2]", json!([1, 2])),
            (":object::jsonb", json!({"n": [1]})),
            (":state::state", json!("fault")),
            (":state = 'fault'::state", json!(true)),
            (":state = 'fault'::char(5)", json!(true)),
            (":id = gen_random_uuid()", json!(false)),
            ("concat('%', :state)", json!("%fault")),
            ("date '2026-07-02' + :days", json!("2026-07-05")),
        ];
        check_values(&space, json!({"id": id, "state": "fault", "days": 3, "object": {"n": [1]}}), &cases).await;

        let prepared = rows(&space, "select name from pg_prepared_statements", json!({})).await;
        assert!(prepared.as_array().unwrap().len() < 3, "a kept session must not gather statements");

        let zoned = Space::new().connect("db", "sql", json!({"url": format!("{url}?timezone=Asia/Shanghai")}), None);
        check_values(&zoned, json!({}), &[("'2026-07-02 00:00Z'::timestamptz", json!("2026-07-02T08:00:00+08:00"))])
            .await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs MySQL"]
async fn mysql_is_queried_exactly_and_only_read() {
    let setup = "
        set sql_mode = '', time_zone = '+08:00';
        create table odd (
            local datetime(3), instant timestamp null, zero date, span time, year year, tiny tinyint(1), big bigint unsigned,
            single float, money decimal(30, 2), bits bit(9), raw varbinary(4), exact varchar(4) collate utf8mb4_bin,
            gbk varchar(4) character set gbk, choice enum('a'), choices set('a', 'b'), doc json, below mediumint);
        insert into odd values ('2026-07-02 08:30:00.25', '2026-07-02 08:00:00', '0000-00-00', '-100:00:01', 2026, -7,
            18446744073709551615, 0.1, 12345678901234567890.12, 257, 'ab', '泵', '泵', 'a', 'a,b', '{\"n\": [1]}', -5);";
    with_database::<MySqlConnection>("LINGSHU_TEST_MYSQL", setup, "", async |space, url| {
        behaves_like_every_database(&space).await;
        let sleepers = "select 1 from information_schema.processlist where db = database() and state = 'User sleep'";
        behaves_like_a_server(&space, &url, "connection_id()", "select sleep(600)", sleepers).await;

        let mut odd = rows(&space, "select * from odd", json!({})).await[0].take();
        let instant = odd.as_object_mut().unwrap().remove("instant").unwrap();
        let instant: lingshu_core::Time = serde_json::from_value(instant).unwrap();
        assert_eq!(instant.to_string(), "2026-07-02T00:00:00Z");
        let expected = json!({
            "local": "2026-07-02 08:30:00.25", "zero": "0000-00-00", "span": "-100:00:01", "year": 2026, "tiny": -7,
            "big": "18446744073709551615", "single": 0.1, "money": "12345678901234567890.12", "bits": 257, "raw": "YWI=",
            "exact": "泵", "gbk": "泵", "choice": "a", "choices": "a,b", "doc": {"n": [1]}, "below": -5,
        });
        assert_eq!(odd, expected);
        assert_eq!(space.output(SQL, query("show tables", json!({}))).await["count"], 2);
    })
    .await;
}

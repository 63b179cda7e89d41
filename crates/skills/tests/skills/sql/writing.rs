use lingshu_core::Effect;
use lingshu_gate::Call;
use lingshu_gate::FailureKind::Uncertain;

use super::*;

const EXECUTE: &str = "sql.execute";
const INSERT: &str = "sql.insert";

async fn execute(space: &Space, sql: &str, params: Value) -> Value {
    space.output(EXECUTE, query(sql, params)).await["count"].take()
}

fn insert(table: &str, rows: Value, mode: &str, keys: &[&str]) -> Value {
    json!({"connection": "db", "table": table, "rows": rows, "mode": mode, "keys": keys})
}

async fn stock(space: &Space) -> String {
    let rows = rows(space, "select * from stock order by id", json!({})).await;
    let line = |row: &Value| format!("{}={}", row["id"], row["数量 ?"]);
    Vec::from_iter(rows.as_array().unwrap().iter().map(line)).join(" ")
}

/// `quote` is the dialect's mark around a name.
async fn is_written_whole_or_not_at_all(space: &Space, quote: char) {
    let amount = format!("{quote}数量 ?{quote}");
    assert_eq!(
        execute(space, &format!("create table stock (id int primary key, {amount} int not null)"), json!({})).await,
        0
    );
    let two = "insert into stock values (:id, 1); insert into stock select 2, 2 from stock where :any is not null;";
    assert_eq!(execute(space, two, json!({"id": 1, "any": "'); drop table stock; --"})).await, 2);
    space
        .fails(EXECUTE, query("delete from stock; insert into stock values (3, null)", json!({})), Permanent, "said")
        .await;
    for sql in ["commit", "delete from stock; attach 'x' as y", "vacuum into 'x'", "set autocommit = 1"] {
        space.fails(EXECUTE, query(sql, json!({})), Permanent, "does not take").await;
    }
    assert_eq!(stock(space).await, "1=1 2=2");

    let given = |amount: i64, ids: &[i64]| ids.iter().map(|id| json!({"id": id, "数量 ?": amount})).collect::<Value>();
    let clash: Vec<i64> = (3..2500).chain([1]).collect();
    space.fails(INSERT, insert("stock", given(5, &clash), "add", &[]), Permanent, "rows 2001 to 2498").await;
    space.fails(INSERT, insert("stock", given(5, &[7, 7]), "replace", &[]), Permanent, "nothing was saved").await;
    space.fails(INSERT, insert("stock", given(5, &[7]), "update", &[]), Permanent, "primary key").await;
    space.fails(INSERT, insert("stock", given(5, &[7]), "skip", &["数量 ?"]), Permanent, "").await;
    space
        .fails(INSERT, insert("stock`\" (id) values (9); --", given(5, &[7]), "add", &[]), Permanent, "no table")
        .await;
    space.fails(INSERT, insert("stock", json!([{"数量": 1}]), "add", &[]), Permanent, "Did you mean `数量 ?`").await;
    assert_eq!(stock(space).await, "1=1 2=2");
    let cases = [
        (given(3, &[3]), "add", "1=1 2=2 3=3"),
        (given(4, &[3, 4]), "skip", "1=1 2=2 3=3 4=4"),
        (given(5, &[4, 5]), "update", "1=1 2=2 3=3 4=5 5=5"),
        (json!([]), "add", "1=1 2=2 3=3 4=5 5=5"),
        (given(6, &[6]), "replace", "6=6"),
    ];
    for (rows, mode, expected) in cases {
        assert_eq!(
            space.output(INSERT, insert("stock", rows.clone(), mode, &["id"])).await["count"],
            rows.as_array().unwrap().len()
        );
        assert_eq!(stock(space).await, expected, "{mode}");
    }

    let given = json!([{"编号": "007", "金额": 0.1}, {"编号": "110101199003071234", "金额": null}]);
    let mut creating = insert("台账", given.clone(), "update", &["编号"]);
    creating["create"] = true.into();
    for _ in 0..2 {
        space.output(INSERT, creating.clone()).await;
    }
    assert_eq!(rows(space, "select * from 台账 order by 1", json!({})).await, given);

    let many = format!("{NUMBERS} select a.i * 100 + b.i as id, b.i as {amount} from n a, n b where b.i <= 60");
    let spilled = space.output(SQL, query(&many, json!({}))).await;
    assert!(spilled["rows"].is_object());
    space.output(INSERT, insert("stock", spilled["rows"].clone(), "replace", &[])).await;
    let totals = rows(space, &format!("select count(*) as n, sum({amount}) as sum from stock"), json!({})).await;
    assert_eq!(totals, json!([{"n": 54_000, "sum": 900 * 1830}]));
}

async fn is_browsed(space: &Space) {
    let call = Call::new(std::sync::Arc::new(space.clone()), Id(1), 0, Box::new(|_, _| {}));
    let connection = call.connection("db", "sql").await.unwrap();
    let tables = lingshu_skills::database_tables(&connection, &call).await.unwrap();
    let stock = tables.iter().find(|table| table.name == "stock" && !table.is_view).unwrap();
    let columns = lingshu_skills::database_columns(&connection, &call, &stock.name).await.unwrap();
    assert_eq!(Vec::from_iter(columns.iter().map(|it| (&*it.name, it.is_key))), [("id", true), ("数量 ?", false)]);
    assert!(columns[1].is_required && columns[1].r#type.starts_with("int"), "{columns:?}");
    rows(space, &format!("select {} from {} limit 1", columns[1].quoted, stock.quoted), json!({})).await;
    assert!(lingshu_skills::database_columns(&connection, &call, "absent'").await.unwrap().is_empty());
}

/// Reads `odd` through `reader`, saves it to `copy` through `writer`, and gives the rows of both.
async fn round_trip(reader: &Space, writer: &Space) -> Value {
    let original = reader.output(SQL, query("select * from odd", json!({}))).await;
    writer.output(INSERT, insert("copy", original.clone(), "add", &[])).await;
    let copied = rows(reader, "select * from copy", json!({})).await;
    assert_eq!(copied, original["rows"]);
    copied
}

/// By way of a table step. `as_text` is the database's own writing of `doc`.
async fn json_goes_back_exactly(space: &Space, kind: &str, as_text: &str) {
    for table in ["docs", "docs_copy"] {
        execute(space, &format!("create table {table} (n int, doc {kind})"), json!({})).await;
    }
    let fill = r#"insert into docs values (1, '{"id": 9007199254740993, "code": "9007199254740993"}'), (2, 'null'), (3, null),
        (4, '"null"'), (5, '9007199254740993'), (6, 'true'), (7, '1.5'), (8, '[0.12345678901234567890123]')"#;
    execute(space, fill, json!({})).await;
    let original = space.output(SQL, query("select * from docs order by n", json!({}))).await;
    let seen = space.rows(&original);
    assert_eq!(json!([seen[0]["doc"]["id"], seen[1]["doc"]]), json!(["9007199254740993", null]));
    let empty = json!({"rows": original, "where": [{"column": "doc", "test": "empty"}]});
    assert_eq!(space.output("table.filter", empty).await["count"], 2);
    let all = json!({"rows": original, "where": [{"column": "n", "test": "filled"}]});
    space.output(INSERT, insert("docs_copy", space.output("table.filter", all).await, "add", &[])).await;
    let written = async |table| rows(space, &format!("select {as_text} as t from {table} order by n"), json!({})).await;
    assert_eq!(written("docs_copy").await, written("docs").await);
}

#[tokio::test]
async fn sqlite_neither_rounds_a_long_number_nor_takes_a_misspelt_name_for_text() {
    let space = Space::new().connect("db", "sql", json!({"url": "sqlite:ops.db"}), None);
    space.put("t.csv", "n\n0.12345678901234567891\n2.5");
    let read = space.output("table.read", json!({"path": "t.csv"})).await;
    let mut creating = insert("made", read.clone(), "add", &[]);
    creating["create"] = true.into();
    space.output(INSERT, creating).await;
    assert_eq!(rows(&space, "select n from made", json!({})).await, read["rows"]);
    execute(&space, "create table typed (n numeric)", json!({})).await;
    space.fails(INSERT, insert("typed", read, "add", &[]), Permanent, "would round").await;

    let long = json!({"id": "9007199254740993"});
    let found = ["9007199254740992 + 1 = :id", "'900719925474099' || '3' = :id", "9007199254740994 > :id"];
    check_values(&space, long, &found.map(|comparison| (comparison, json!(1)))).await;
    space.fails(SQL, query(r#"select "m" from made"#, json!({})), Permanent, "no such column").await;
}

#[tokio::test]
async fn a_sqlite_file_is_made_and_written() {
    let space = Space::new().connect("db", "sql", json!({"url": "sqlite:data/ops.db"}), None);
    space.fails(EXECUTE, query("delete from stock", json!({})), Permanent, "there is no file").await;
    is_written_whole_or_not_at_all(&space, '"').await;
    is_browsed(&space).await;
    let odd = "create table odd (big integer, raw blob, day date); create table copy (big integer, raw blob, day date);
        insert into odd values (9007199254740993, x'ff00', '2026-07-02'), (null, null, null)";
    assert_eq!(execute(&space, odd, json!({})).await, 2);
    round_trip(&space, &space).await;
    assert_eq!(rows(&space, "select typeof(raw) as t from copy limit 1", json!({})).await, json!([{"t": "blob"}]));

    let guarded = space.connect("guarded", "sql", json!({"url": "sqlite:data/ops.db", "read_only": true}), None);
    guarded.fails(EXECUTE, json!({"connection": "guarded", "sql": "drop table odd"}), Permanent, "read-only").await;
    for (sql, effect) in
        [("update t set deleted = 1", Effect::Write), ("with x as (DELETE from t) select 1", Effect::Destructive)]
    {
        assert_eq!(guarded.registry.admit(EXECUTE, query(sql, json!({}))).unwrap().effect, effect);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_is_written_and_dates_survive_three_zones() {
    let setup = "
        alter database DATABASE_NAME set timezone = 'Asia/Kolkata';
        create table odd (day date, local timestamp, instant timestamptz, big int8, money numeric, raw bytea, doc jsonb);
        create table copy (like odd);
        insert into odd values
            ('2026-07-02', '2026-07-02 08:30:00.25', '2026-07-02 00:00Z', 9007199254740993, 12345678901234567890.12, '\\xff00', '{\"n\": [1]}'),
            ('-infinity', 'infinity', '-infinity', null, 0.1, null, '\"123\"');
        create function die() returns trigger language plpgsql as 'begin perform pg_terminate_backend(pg_backend_pid()); return new; end';
        create table early (n int);
        create table late (n int);
        create trigger die after insert on early for each row execute function die();
        create constraint trigger die after insert on late initially deferred for each row execute function die();";
    with_database::<PgConnection>("LINGSHU_TEST_POSTGRES", setup, "with (force)", async |space, url| {
        is_written_whole_or_not_at_all(&space, '"').await;
        is_browsed(&space).await;
        json_goes_back_exactly(&space, "jsonb", "doc::text").await;
        let elsewhere =
            Space::new().connect("db", "sql", json!({"url": format!("{url}?timezone=America/New_York")}), None);
        let copied = round_trip(&space, &elsewhere).await;
        let times = ["day", "local", "instant"].map(|key| &copied[0][key]);
        assert_eq!(times, ["2026-07-02", "2026-07-02 08:30:00.25", "2026-07-02T05:30:00+05:30"]);
        assert_eq!(copied[1]["day"], "-infinity");
        space.output(INSERT, insert("copy", json!([{"raw": "AP8Q"}]), "replace", &[])).await;
        assert_eq!(rows(&space, "select encode(raw, 'hex') as raw from copy", json!({})).await[0]["raw"], "00ff10");
        space.fails(INSERT, insert("copy", json!([{"big": 1.5}]), "add", &[]), Permanent, "1.5").await;

        space.fails(EXECUTE, query("insert into early values (1)", json!({})), NotApplied, "").await;
        space.fails(EXECUTE, query("insert into late values (1)", json!({})), Uncertain, "").await;
    })
    .await;
}

#[tokio::test]
#[ignore = "needs MySQL"]
async fn mysql_is_written_exactly() {
    let setup = "
        create table odd (day date, local datetime(3), instant timestamp null, big bigint unsigned, money decimal(30, 2),
            raw varbinary(4), exact varchar(4) collate utf8mb4_bin, doc json, bits bit(9), ratio double, year year);
        create table copy like odd;
        insert into odd values
            ('2026-07-02', '2026-07-02 08:30:00.25', '2026-07-02 08:00:00', 18446744073709551615, 12345678901234567890.12, x'ff00', 'abcd', '{\"n\": [1]}',
                257, 1.2345678901234567e-30, 2026),
            (null, null, null, null, 0.1, null, null, null, 0, 1e300, null);";
    with_database::<MySqlConnection>("LINGSHU_TEST_MYSQL", setup, "", async |space, _| {
        is_written_whole_or_not_at_all(&space, '`').await;
        is_browsed(&space).await;
        space.output(INSERT, insert("copy", json!([{"bits": true, "big": true}]), "replace", &[])).await;
        assert_eq!(rows(&space, "select bits, big from copy", json!({})).await, json!([{"bits": 1, "big": 1}]));
        execute(&space, "delete from copy", json!({})).await;
        // One prepared statement serves batches whose values differ in type.
        execute(&space, "create table mixed (t varchar(30), d decimal(30, 2))", json!({})).await;
        let kinds = [json!(7), json!(null), json!(1.5), json!("12345678901234567890.10"), json!(8)];
        let mixed = Vec::from_iter(kinds.iter().flat_map(|value| vec![json!({"t": value, "d": value}); 2000]));
        space.output(INSERT, insert("mixed", mixed.into(), "add", &[])).await;
        let kept =
            rows(&space, "select concat_ws(' ', t, d, count(*)) as v from mixed group by t, d order by d", json!({}));
        let kept = Vec::from_iter(kept.await.as_array().unwrap().iter().map(|row| row["v"].clone()));
        let long = "12345678901234567890.10 12345678901234567890.10 2000";
        assert_eq!(kept, ["2000", "1.5 1.50 2000", "7 7.00 2000", "8 8.00 2000", long]);
        json_goes_back_exactly(&space, "json", "cast(doc as char)").await;
        assert_eq!(round_trip(&space, &space).await[0]["exact"], "abcd");
        space
            .fails(EXECUTE, query("delete from odd; drop table copy", json!({})), Permanent, "cannot undo `drop`")
            .await;
    })
    .await;
}

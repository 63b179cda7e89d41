//! Every shipped template is imported, bound and run by a member, in each language. Today is Monday, 4 January 2027.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{path_of, reading};
use crate::examples::{serve, upload};
use crate::support::model::{Model, call, say};
use crate::support::*;

/// One template, in one language, for a member of their own.
struct Trial<'a> {
    server: &'a Server,
    model: &'a Model,
    client: Client,
    listing: String,
    is_chinese: bool,
}

impl Trial<'_> {
    fn pick<'t>(&self, [en, zh]: [&'t str; 2]) -> &'t str {
        if self.is_chinese { zh } else { en }
    }

    /// The path of a new CSV file.
    async fn table(&self, header: [&str; 2], rows: &str) -> String {
        let path = format!("{}.csv", lingshu_core::Id::generate());
        let words = [["ok", "正常"], ["closed", "已关闭"]];
        let rows = words.iter().fold(rows.replace("; ", "\n"), |rows, word| rows.replace(word[0], self.pick(*word)));
        upload(&self.client, &path, &format!("{}\n{rows}\n", self.pick(header))).await;
        path
    }

    async fn step(&self, skill: &str, arguments: Value) -> Value {
        let run = self.client.run(json!({"steps": [{"id": "a", "skill": skill, "with": arguments}]})).await;
        assert_eq!(run["status"], "succeeded", "{run}");
        run["output"].clone()
    }

    async fn connect(&self, kind: &str, config: Value, secret: Option<&str>) -> &'static str {
        self.client
            .post("/connections", json!({"name": "own", "kind": kind, "config": config, "secret": secret}))
            .await;
        "own"
    }

    async fn database(&self, sql: &str) -> Value {
        let database = self.connect("sql", json!({"url": "sqlite:own.db"}), None).await;
        self.step("sql.execute", json!({"connection": database, "sql": sql})).await;
        json!({"database": database})
    }

    /// A site whose `/page` says whatever is put there.
    async fn site(&self, kind: &'static str) -> (&'static str, Arc<Mutex<String>>) {
        let page = Arc::<Mutex<String>>::default();
        let shown = page.clone();
        let show = async move || ([("content-type", kind)], shown.lock().clone());
        let url = serve(axum::Router::new().route("/page", axum::routing::get(show))).await;
        (self.connect("http", json!({"base_url": url}), None).await, page)
    }

    /// Its triggers are sound, and stay off.
    async fn import(&self, bindings: Value) -> String {
        let task = text(&self.client.post(&format!("{}/import", self.listing), json!({})).await["id"]).to_owned();
        let path = format!("/tasks/{task}");
        assert!(self.client.call("POST", &format!("{path}/runs"), json!({})).await.0 >= 400);
        self.client.ok("PUT", &format!("{path}/bindings"), json!({"bindings": bindings})).await;
        for verb in ["start", "stop"] {
            self.client.post(&format!("{path}/{verb}"), Value::Null).await;
        }
        task
    }

    /// What the run has told, if anything.
    async fn run(&self, task: &str, input: Value) -> Option<String> {
        let run = finish(&self.client, task, input).await;
        assert_eq!(run["status"], "succeeded", "{}", run["error"]);
        let told = self.client.list("/notifications").await.into_iter().find(|told| told["run"] == run["id"]);
        told.map(|told| text(&told["message"]).to_owned())
    }

    /// Gives what follows `expected` in the notification, which is a file's path if there is one.
    async fn tells(&self, task: &str, expected: [&str; 2]) -> String {
        let (told, expected) = (self.run(task, json!({})).await.unwrap(), self.pick(expected));
        told.strip_prefix(expected).unwrap_or_else(|| panic!("{told:?} does not begin with {expected:?}")).to_owned()
    }

    async fn is_quiet(&self, task: &str) {
        assert_eq!(self.run(task, json!({})).await, None);
    }

    /// Each of its rows, as `cell cell …`.
    async fn workbook(&self, path: &str) -> Vec<String> {
        let table = self.step("table.read", json!({"path": path})).await;
        let cell = |cell: &Value| cell.as_str().map_or_else(|| cell.to_string(), str::to_owned);
        let line = |row: &Value| Vec::from_iter(row.as_object().unwrap().values().map(cell)).join(" ");
        table["rows"].as_array().unwrap().iter().map(line).collect()
    }

    /// A web page's or a Word file's text, with one space wherever there is markup.
    async fn report_has(&self, path: &str, parts: &[&str]) {
        let (skill, key) = if path.ends_with(".docx") { ("document.read", "text") } else { ("file.read", "content") };
        let read = self.step(skill, json!({"path": path})).await;
        let pieces = text(&read[key]).split('<').map(|piece| piece.rsplit('>').next().unwrap().replace('|', " "));
        let words = Vec::from_iter(pieces).join(" ");
        let words = Vec::from_iter(words.split_whitespace()).join(" ");
        parts.iter().for_each(|part| assert!(words.contains(part), "{part:?} is not in {words}"));
    }

    fn prompt(&self) -> String {
        self.model.told("user").join("\n")
    }

    async fn ask(&self, message: &str) -> Vec<String> {
        let run = self.client.post(&format!("{}/ask?wait=60", self.listing), json!({"message": message})).await;
        assert_eq!(run["output"]["text"], "Said.", "{run}");
        self.model.told("tool")
    }
}

async fn equipment_readiness(it: &Trial<'_>) {
    let rows = "pump,A,ok; fan,A,ok; crane,A,fault; mill,B,ok; lift,B,; saw,B,repair";
    let task = it.import(json!({"table": it.table(["Equipment,Unit,State", "设备,单位,状态"], rows).await})).await;
    let told = ["Ready: 50% of 6 machines. Not ready: 3.\nReport: ", "共 6 台设备，完好率 50%，未完好 3 台。\n报告："];
    it.report_has(&it.tells(&task, told).await, &["B 3 33.3 A 3 66.7", "crane A fault lift B saw B repair"]).await;
}

async fn maintenance_due(it: &Trial<'_>) {
    let rows = "fan,A,2027-01-11; pump,B,2027/1/3; mill,A,2027-01-12; saw,B,2027-01-04; lift,A,";
    let table = it.table(["Equipment,Owner,Next service", "设备,责任人,下次保养"], rows).await;
    let task = it.import(json!({"table": table})).await;
    let due = it.tells(&task, ["Overdue: 1. Due within 7 days: 2.\n", "已超期 1 台，7 天内到期 2 台。\n"]).await;
    assert_eq!(Vec::from_iter(due.lines().map(|line| &line.split_once(' ').unwrap().1[..3])), ["pum", "saw", "fan"]);
    assert_eq!(it.run(&task, json!({"days": -5})).await, None);
}

async fn readings_alarm(it: &Trial<'_>) {
    let sql =
        "create table readings (id integer primary key, device text, measure text, reading real, upper_limit real)";
    let task = it.import(it.database(sql).await).await;
    it.is_quiet(&task).await;
    let sql = "insert into readings values (1, 'pump', 'heat', 80.5, 80.5), (2, 'pump', 'heat', 91.5, 80.5), \
               (3, 'pump', 'heat', 100.5, 80.5), (4, 'fan', 'noise', 9, 70)";
    it.step("sql.execute", json!({"connection": "own", "sql": sql})).await;
    let en = "Readings over their limit: 2.\npump, heat: 2 over 80.5, peak 100.5";
    assert_eq!(it.tells(&task, [en, "共 2 条数据超限。\npump heat：2 次超过 80.5，峰值 100.5"]).await, "");
    it.is_quiet(&task).await;
}

async fn devices_online(it: &Trial<'_>) {
    let (monitor, page) = it.site("application/json").await;
    let task = it.import(json!({"monitor": monitor, "list": "/page"})).await;
    let set =
        |pump, fan| *page.lock() = json!([{"name": "泵", "online": pump}, {"name": "fan", "online": fan}]).to_string();
    set(true, true);
    it.is_quiet(&task).await;
    set(false, true);
    it.tells(&task, ["Offline: 1 of 2 devices.\nWent offline: 泵", "共 2 台设备，1 台离线。\n新增离线：泵"]).await;
    it.is_quiet(&task).await;
    set(true, true);
    it.tells(&task, ["Offline: 0 of 2 devices.\nNo longer offline: 泵", "共 2 台设备，0 台离线。\n不再离线：泵"]).await;
}

async fn missed_inspections(it: &Trial<'_>) {
    let points = it.table(["Point,Inspector", "点位,巡检人"], "gate,A; roof,A; tank,B; yard,B").await;
    let rows = "2027-01-03 08:00,gate,ok; 2027-01-03 20:00,gate,ok; 2027-01-03 23:30,tank,leak; \
                2027-01-02 09:00,roof,hole; 2027-01-04 00:10,yard,ok";
    let records = it.table(["Date,Point,Result", "日期,点位,结果"], rows).await;
    let task = it.import(json!({"points": points, "records": records})).await;
    let en = "2027-01-03: 2 of 4 points inspected. Missed: 2. Findings: 1.\nReport: ";
    let report = it.tells(&task, [en, "2027-01-03 应检 4 个点位，实检 2 个，漏检 2 个，异常 1 项。\n报告："]).await;
    it.report_has(&report, &["roof A yard B", "tank leak"]).await;

    upload(
        &it.client,
        &records,
        it.pick(["Date,Point,Result\n2026-01-01,gate,ok", "日期,点位,结果\n2026-01-01,gate,正常"]),
    )
    .await;
    it.tells(&task, ["2027-01-03: 0 of 4 points", "2027-01-03 应检 4 个点位，实检 0 个"]).await;
}

async fn overdue_defects(it: &Trial<'_>) {
    let header = ["Defect,Owner,Due,Status", "隐患,责任人,期限,状态"];
    let rows = "leak,A,2027-01-01,open; rust,B,2026-12-25,; hole,A,2026-12-30,open; dust,A,2026-12-01,closed; \
                lamp,B,2027-01-04,open";
    let task = it.import(json!({"table": it.table(header, rows).await})).await;
    let en = "Overdue defects: 3.\nB: 1, up to 10 days\nA: 2, up to 5 days\nList: ";
    let list =
        it.tells(&task, [en, "共 3 项隐患超期未整改。\nB：1 项，最长超期 10 天\nA：2 项，最长超期 5 天\n清单："]).await;
    assert_eq!(
        it.workbook(&list).await,
        ["rust B 2026-12-25 null 10", "hole A 2026-12-30 open 5", "leak A 2027-01-01 open 3"]
    );
    it.is_quiet(&it.import(json!({"table": it.table(header, "dust,A,2026-12-01,closed").await})).await).await;
}

async fn backup_check(it: &Trial<'_>) {
    let (share, user) = (tempfile::tempdir().unwrap(), it.client.get("/auth/me").await);
    let grant = json!({"name": "share", "path": share.path(), "read_only": true});
    it.server.post(&format!("/users/{}/folders", text(&user["id"])), grant).await;
    std::fs::create_dir(share.path().join("backups")).unwrap();
    // Recent by the test's clock and by the system's.
    let recent = std::time::SystemTime::now().max(UNIX_EPOCH + Duration::from_millis(it.server.now().0 as u64));
    let write = |name: &str, content: &str, at| {
        let path = share.path().join("backups").join(name);
        std::fs::write(&path, content).unwrap();
        std::fs::File::options().write(true).open(path).unwrap().set_modified(at).unwrap();
    };
    write("old.zip", "whole", UNIX_EPOCH);
    write("empty.zip", "", recent);
    let task = it.import(json!({"place": "share", "folder": "backups"})).await;
    let en = "No backup has been written in the last 26 hours. Empty files in that time: 1.";
    it.tells(&task, [en, "最近 26 小时内没有生成备份，期间有 1 个空文件。"]).await;
    write("new.zip", "whole", recent);
    it.is_quiet(&task).await;
}

async fn low_stock(it: &Trial<'_>) {
    let sql = "create table stock (item text, warehouse text, quantity integer, minimum integer); \
               insert into stock values ('oil', 'A', 3, 5), ('belt', 'A', null, 4), ('bolt', 'A', 9, 9), ('oil', 'B', 0, 1)";
    let task = it.import(it.database(sql).await).await;
    let told =
        ["Items below their minimum: 3. Out of stock: 2.\nList: ", "3 项物资低于库存下限，其中 2 项已无库存。\n清单："];
    assert_eq!(it.workbook(&it.tells(&task, told).await).await, ["A belt 0 4 4", "A oil 3 5 2", "B oil 0 1 1"]);
    it.step("sql.execute", json!({"connection": "own", "sql": "update stock set quantity = 9 where minimum > 0"}))
        .await;
    it.is_quiet(&task).await;
}

async fn supplies_issued(it: &Trial<'_>) {
    let header = ["Date,Unit,Item,Quantity,Price", "日期,单位,物资,数量,单价"];
    let rows = "2026-11-30,A,oil,9,9; 2026-12-01,A,oil,3,0.1; 2026-12-15,B,belt,2,19.9; 2026-12-31,A,oil,10,0.1; \
                2027-01-01,B,oil,9,9";
    let task = it.import(json!({"table": it.table(header, rows).await})).await;
    let told = ["Issues in 2026-12: 3. Total cost: 41.1.\nReport: ", "2026-12 共领用 3 次，合计金额 41.1。\n报告："];
    it.report_has(&it.tells(&task, told).await, &["A 1.3 B 39.8", "belt 2 39.8 oil 13 1.3"]).await;
    let task = it.import(json!({"table": it.table(header, "2026-11-30,A,oil,9,9").await})).await;
    it.tells(&task, ["Issues in 2026-12: 0. Total cost: 0.", "2026-12 共领用 0 次，合计金额 0。"]).await;
}

async fn fleet_fuel(it: &Trial<'_>) {
    let rows = "2026-12-27,van,900,9; 2026-12-28,van,120,10; 2027-01-03,van,80,9; 2027-01-02,truck,300,55.5";
    let table = it.table(["Date,Vehicle,Kilometres,Litres", "日期,车辆,公里数,用油升数"], rows).await;
    let en = "Trips in the last seven days: 3, with 500 km and 74.5 litres.\nAbove the limit: truck, at 18.5 litres per \
              100 km\nWorkbook: ";
    let zh = "最近七天出车 3 次，行驶 500 公里，用油 74.5 升。\n油耗超标：truck，百公里 18.5 升\n周报：";
    let workbook = it.tells(&it.import(json!({"table": table})).await, [en, zh]).await;
    assert_eq!(it.workbook(&workbook).await, ["van 2 200 19 9.5", "truck 1 300 55.5 18.5"]);
}

async fn morning_briefing(it: &Trial<'_>) {
    let (desk, header) = (Mock::new().await, ["Date,Post,Name", "日期,岗位,姓名"]);
    let channel = it.connect("webhook", json!({}), Some(&format!("{}/ok/desk", desk.url))).await;
    let roster = it.table(header, "2027-01-03,gate,A; 2027-01-04,gate,B").await;
    let rows = "2027-01-04,14:00,drill; 2027-01-04,9:30,meeting; 2027-01-05,8:00,audit";
    let plan = it.table(["Date,Time,Event", "日期,时间,事项"], rows).await;
    let task = it.import(json!({"roster": roster, "plan": plan, "channel": channel})).await;
    it.is_quiet(&task).await;
    upload(&it.client, &roster, &format!("{}\n2027-01-03,gate,A", it.pick(header))).await;
    it.is_quiet(&task).await;
    let plan = it.pick(["Planned today: 2\n9:30 meeting\n14:00 drill", "今日安排 2 项\n9:30 meeting\n14:00 drill"]);
    let duty = [
        ["On duty:\ngate: B", "今日值班：\ngate：B"],
        ["On duty: nobody is on the roster.", "今日值班：值班表上无人。"],
    ];
    let sent = Vec::from_iter(desk.hits().iter().map(|hit| text(&hit.body["message"]).to_owned()));
    assert_eq!(sent, duty.map(|duty| format!("{}\n{plan}", it.pick(duty))));
}

async fn weekly_briefing(it: &Trial<'_>) {
    let sql = "create table work_orders (unit text, opened_at text, closed_at text); insert into work_orders values \
               ('A', '2026-12-01', '2026-12-02'), ('A', '2026-12-20', '2026-12-28 09:00'), ('A', '2026-12-29', '2026-12-30'), \
               ('B', '2026-11-01', null), ('B', '2027-01-03 23:00', '2027-01-04 08:00'), ('B', '2027-01-04 07:00', null)";
    let task = it.import(it.database(sql).await).await;
    let en = "Work orders in the last seven days: 2 opened, 2 closed, 2 still open.\nBriefing: ";
    let briefing = it.tells(&task, [en, "最近七天新增工单 2 件，办结 2 件，在办 2 件。\n简报："]).await;
    assert!(it.prompt().contains(it.pick(["Unit: B, Opened: 1, Closed: 0", "单位: B, 新增: 1, 办结: 0"])));
    it.report_has(&briefing, &["Said.", "B 1 0 2 A 1 2 0"]).await;
}

async fn log_digest(it: &Trial<'_>) {
    let (task, mut log) =
        (it.import(json!({"log": "app.log"})).await, "INFO up\nERROR pump\n错误 停机\nWARN disk\n".to_owned());
    upload(&it.client, "app.log", &log).await;
    it.tells(&task, ["New errors: 2. New warnings: 1.\nSaid.", "新增错误 2 条，警告 1 条。\nSaid."]).await;
    assert!(it.prompt().contains("ERROR pump") && !it.prompt().contains("INFO"));
    log += "INFO calm\n";
    upload(&it.client, "app.log", &log).await;
    it.is_quiet(&task).await;
}

async fn page_watch(it: &Trial<'_>) {
    let (site, page) = it.site("text/html; charset=utf-8").await;
    let task = it.import(json!({"site": site, "page": "/page"})).await;
    *page.lock() = "<p>Water is off on Monday.</p>".to_owned();
    assert!(it.run(&task, json!({})).await.is_some());
    it.is_quiet(&task).await;
    page.lock().insert_str(0, "<p>周五消防演练。</p><p>The gate is shut.</p>");
    assert!(it.run(&task, json!({})).await.unwrap().ends_with(it.pick([": 2.\nSaid.", "新增 2 行内容。\nSaid."])));
    assert!(it.prompt().contains("消防演练") && !it.prompt().contains("Water"));
}

async fn incoming_documents(it: &Trial<'_>) {
    let notice = json!({"path": "inbox/通知.docx", "title": "通知", "sections": [{"text": "一月十日前报送总结。"}]});
    it.step("report.write", notice).await;
    let task = it.import(json!({"folder": "inbox"})).await;
    let arrived = json!({"file": {"path": "inbox/通知.docx", "name": "通知.docx"}});
    assert_eq!(it.run(&task, arrived).await.unwrap(), "通知.docx\nSaid.");
    assert!(it.prompt().contains("一月十日前报送总结。"));
    it.report_has(it.pick(["digests/documents-2027-01.md", "摘要/来文-2027-01.md"]), &["2027-01-04 通知.docx Said."])
        .await;
}

async fn comments_digest(it: &Trial<'_>) {
    let header = ["Date,Comment", "日期,内容"];
    let table = it.table(header, "2026-12-27,old; 2026-12-28,cold soup; 2027-01-03,slow lift; 2027-01-02,").await;
    let label = say(&json!({"label": it.pick(["Complaint", "投诉"])}).to_string());
    it.model.script([label.clone(), label, say("Said.")]);
    let told =
        ["Comments in the last seven days: 2. Complaint: 2.\nReport: ", "最近七天共 2 条意见，投诉 2 条。\n报告："];
    let report = it.tells(&it.import(json!({"table": table})).await, told).await;
    it.report_has(&report, &["Said.", "2026-12-28 cold soup 2027-01-03 slow lift"]).await;
    it.is_quiet(&it.import(json!({"table": it.table(header, "2026-12-27,old").await})).await).await;
}

async fn table_analyst(it: &Trial<'_>) {
    let table = it.table(["Unit,Cost", "单位,金额"], "A,1.5; A,2").await;
    let summed = json!({"rows": [{"cost": 1.5}, {"cost": 2}], "summaries": [{"function": "sum", "column": "cost"}]});
    it.model.script([call("table_read", json!({"path": table})), call("table_group", summed), say("Said.")]);
    let results = it.ask("What did A spend?").await;
    assert!(results[0].contains("\"count\":2") && results[1].contains("3.5"), "{results:?}");
}

async fn regulations_guide(it: &Trial<'_>) {
    for (name, words) in
        [("rules", "Leave needs three days of notice."), ("pay", "Leave is unpaid for the night shift.")]
    {
        it.client.add_text(&it.client.collection(name).await, name, words).await;
    }
    let agent = it.client.post(&format!("{}/use", it.listing), json!({})).await;
    let bindings = json!({"bindings": {"manuals": "rules"}});
    it.client.ok("PUT", &format!("/agents/{}/bindings", text(&agent["id"])), bindings).await;
    it.model.script([call("knowledge_search", json!({"query": "leave"})), say("Said.")]);
    let found = it.ask("How do I take leave?").await.concat();
    assert!(found.contains("three days") && !json!(it.model.requests()).to_string().contains("unpaid"), "{found}");
}

async fn proofreader(it: &Trial<'_>) {
    upload(&it.client, "draft.txt", "Their is a slip.").await;
    it.model.script([call("file_read", json!({"path": "draft.txt"})), say("Said.")]);
    assert!(it.ask("Check draft.txt").await[0].contains("Their is a slip."));
    assert!(it.model.told("system")[0].contains(it.pick(["Never change the meaning", "不改变原意"])));
}

macro_rules! trials {
    ($($name:ident)*) => {
        const TRIED: &[&str] = &[$(stringify!($name)),*];

        mod runs {
            $(#[tokio::test]
            async fn $name() {
                super::in_both_languages(stringify!($name), super::$name).await;
            })*
        }
    };
}

trials! {
    backup_check comments_digest devices_online equipment_readiness fleet_fuel incoming_documents log_digest low_stock
    maintenance_due missed_inspections morning_briefing overdue_defects page_watch proofreader readings_alarm
    regulations_guide supplies_issued table_analyst weekly_briefing
}

/// Each by the name of its trial.
async fn shipped(client: &Client) -> Vec<(String, Value)> {
    let mut all = Vec::new();
    for listing in client.list("/templates").await {
        let whole = client.get(&path_of(&listing)).await;
        all.push((text(&whole["template"]["series"]).trim_start_matches("lingshu-").replace('-', "_"), whole));
    }
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}

async fn in_both_languages(name: &str, trial: impl AsyncFn(&Trial<'_>)) {
    let model = Model::new([]).await;
    let server = model.server(true).await;
    let listing = path_of(&shipped(&server).await.into_iter().find(|(its, _)| its == name).unwrap().1);
    for language in ["en-GB", "zh-CN"] {
        model.script([say("Said.")]);
        let (client, listing) = (reading(&server.new_member(language).await, language), listing.clone());
        trial(&Trial { server: &server, model: &model, client, listing, is_chinese: language == "zh-CN" }).await;
    }
}

#[tokio::test]
async fn every_file_is_shipped_tried_and_whole_in_each_language() {
    let server = Server::new().await;
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../app/src/plaza/shipped")).unwrap();
    assert_eq!(files.count(), TRIED.len());
    let has_chinese = |value: &Value| value.to_string().contains(|letter: char| ('一'..='龥').contains(&letter));
    for (language, is_chinese) in [("en", false), ("fr, zh;q=0.8", true)] {
        let all = shipped(&reading(&server, language)).await;
        assert_eq!(Vec::from_iter(all.iter().map(|(name, _)| name.as_str())), TRIED);
        for (name, whole) in all {
            assert_eq!(lines(std::slice::from_ref(&whole), "is_shipped uses ratings"), ["true 0 0"]);
            assert!(!whole.to_string().contains(['«', '¦', '»']), "{name}");
            let steps = whole["template"]["task"]["steps"].as_array().into_iter().flatten().map(|step| &step["name"]);
            let slots = whole["slots"].as_array().unwrap().iter().map(|slot| &slot["about"]);
            assert!(steps.chain(slots).chain([&whole["name"]]).all(|said| has_chinese(said) == is_chinese), "{name}");
            let file = server.request("GET", &format!("{}/file", path_of(&whole))).send().await.unwrap();
            let checked = server.request("POST", "/templates/file/check").body(file.bytes().await.unwrap());
            assert_eq!(refusal(checked).await, "200 ", "{name}");
        }
    }
    let english = reading(&server, "en");
    assert_eq!(lines(&english.list("/templates?q=油耗").await, "name"), ["Weekly mileage and fuel"]);
    assert!(!has_chinese(&english.get("/templates/tags").await));
}

#[tokio::test]
async fn a_shipped_templates_figures_and_its_withdrawal_outlast_a_restart() {
    let mut server = Server::new().await;
    let [first, second, ..] = &server.list("/templates").await[..] else { panic!() };
    server.post(&format!("{}/import", path_of(first)), json!({})).await;
    let member = server.new_member("member").await;
    member.post(&format!("{}/feedback", path_of(first)), json!({"text": "good"})).await;
    assert_eq!(member.refusal("DELETE", &path_of(second), Value::Null).await, "403 forbidden");
    assert_eq!(
        server.refusal("DELETE", &format!("{}?erase=true", path_of(second)), Value::Null).await,
        "409 shipped_template"
    );
    server.ok("DELETE", &path_of(second), Value::Null).await;
    server.restart(Duration::from_secs(60)).await;
    let after = server.list("/templates").await;
    assert_eq!((after.len(), lines(&after[..1], "uses version").remove(0)), (TRIED.len() - 1, "1 1".to_owned()));
    assert_eq!(lines(&server.list("/notifications").await, "message"), ["Feedback from member: good"]);
}

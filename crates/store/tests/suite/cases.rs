use futures_util::future::join_all;
use lingshu_core::*;
use lingshu_store::*;

use crate::Database;

pub const SPACE: Id = Id(1);

pub fn task(space_id: Id, name: &str) -> TaskRow {
    TaskRow {
        id: Id::generate(),
        space_id,
        name: name.into(),
        description: None,
        category: Some("设备".into()),
        draft: false,
        started: true,
        critical: false,
        archived: false,
        orphaned: false,
        version: 1,
        version_id: Id::generate(),
        user_id: Id(9),
        triggers: "{}".into(),
        webhook_hash: None,
        created_at: Time::now(),
        updated_at: Time::now(),
    }
}

pub fn slot(due: i64) -> SlotRow {
    SlotRow {
        task_id: Id(5),
        due_at: Time(due),
        space_id: SPACE,
        reason: Some(SkipReason::Missed),
        detail: None,
        run_id: None,
    }
}

pub async fn insert(store: &Store, rows: &[impl Row]) -> Result<()> {
    let mut changes = Changes::default();
    rows.iter().for_each(|row| _ = changes.insert(row));
    store.commit(changes).await
}

pub async fn rows_come_back_as_they_went_in_after_reopening(database: Database) {
    let store = database.store().await;
    let json = format!(r#"{{"z":"{}","a":110101199003071234,"nul":"\u0000"}}"#, "灵枢🙂".repeat(6000));
    let payload = store.blobs().save(Id(7), json.clone()).await.unwrap();
    let mut step = StepRow {
        run_id: Id(7),
        position: 3 << 20,
        space_id: SPACE,
        path: "发送[0]".into(),
        skill: "http.request".into(),
        status: Status::Running,
        effect: Some(Effect::Write),
        uncertain: true,
        waiting_for: None,
        wake_at: None,
        link_id: None,
        permit_id: None,
        attempts: 1,
        failures: 0,
        seq: 1,
        input: Some(payload),
        output: None,
        error: None,
        started_at: Time(4_102_444_800_123),
        ended_at: None,
        warning: None,
        cpu_ms: Some(12),
        peak_memory_bytes: Some(5 << 30),
    };
    insert(&store, &[step.clone()]).await.unwrap();
    (step.status, step.seq, step.error) = (Status::Failed, 8, Some("x".repeat(100_000) + "\0"));
    let mut changes = Changes::default();
    changes.put(&step);
    store.commit(changes).await.unwrap();
    store.close().await;

    let store = database.store().await;
    step.error = Some("x".repeat(100_000) + "\u{fffd}");
    let read = store.steps(SPACE, Id(7), Some(1 << 20), Page::first(9)).await.unwrap().items;
    assert_eq!(read, [step.clone()]);
    assert_eq!(store.blobs().load(Id(7), step.input.unwrap()).await.unwrap(), json);
    assert_eq!((store.last_seq(SPACE, Id(7)).await.unwrap(), store.epoch()), (8, 2));
    assert_eq!(store.uncertain_steps(SPACE, Id(7)).await.unwrap(), ["发送[0]"]);
    assert!(store.steps(Id(2), Id(7), None, Page::first(9)).await.unwrap().items.is_empty());
}

pub async fn a_slot_is_recorded_once_and_a_bad_change_fails_alone(database: Database) {
    let store = database.store().await;
    let attempts: Vec<[SlotRow; 2]> = (0..120).map(|n| [slot(1000 + n), slot(n % 100)]).collect();
    let outcomes = join_all(attempts.iter().map(|rows| insert(&store, rows))).await;
    assert_eq!(outcomes, [vec![Ok(()); 100], vec![Err(Error::Conflict); 20]].concat());
    assert_eq!(store.slots(SPACE, Id(5), Page::first(500)).await.unwrap().items.len(), 200);
}

pub async fn lists_page_by_key_within_one_space(database: Database) {
    let store = database.store().await;
    let tasks: Vec<TaskRow> = (0..150).map(|n| task(Id(n % 2), "t")).collect();
    insert(&store, &tasks).await.unwrap();
    let (mut seen, mut page) = (Vec::new(), Some(Page::first(25)));
    while let Some(wanted) = page {
        let found = store.tasks(SPACE, TaskFilter::default(), wanted).await.unwrap();
        page = found.next.map(|after| Page { limit: 25, after: Some(after) });
        seen.extend(found.items);
    }
    assert_eq!(seen, Vec::from_iter(tasks.iter().rev().filter(|task| task.space_id == SPACE).cloned()));
    assert_eq!(store.task(SPACE, tasks[0].id).await, Ok(None));
    assert_eq!(store.categories(SPACE).await.unwrap(), [("设备".to_owned(), 75)]);

    let mut changes = Changes::default();
    changes.delete_task(&store.task(SPACE, tasks[1].id).await.unwrap().unwrap());
    store.commit(changes).await.unwrap();
    assert_eq!(store.task(SPACE, tasks[1].id).await, Ok(None));
}

pub async fn names_match_exactly_and_searches_literally(database: Database) {
    let store = database.store().await;
    insert(&store, &["Daily", "daily", "daily ", "100% 日报", "a_b", "axb"].map(|name| task(SPACE, name)))
        .await
        .unwrap();
    let names = async |filter| store.tasks(SPACE, filter, Page::first(9)).await.unwrap().map(|task| task.name).items;
    assert_eq!(names(TaskFilter { name: Some("daily"), ..Default::default() }).await, ["daily"]);
    for (search, expected) in [("AIL", 3), ("%", 1), ("日报", 1), ("a_", 1), ("\0", 0)] {
        assert_eq!(names(TaskFilter { search: Some(search), ..Default::default() }).await.len(), expected, "{search}");
    }
}

pub async fn an_approval_is_decided_once_and_not_after_expiry(database: Database) {
    let store = database.store().await;
    let pending = ApprovalRow {
        user_id: None,
        id: Id::generate(),
        space_id: SPACE,
        run_id: Id(7),
        position: 0,
        step: "ask".into(),
        name: "t".into(),
        message: "?".into(),
        status: ApprovalStatus::Pending,
        expires_at: Time(100),
        decided_by: None,
        comment: None,
        created_at: Time(0),
    };
    insert(&store, std::slice::from_ref(&pending)).await.unwrap();
    let approved = ApprovalRow { status: ApprovalStatus::Approved, decided_by: Some(Id(9)), ..pending };
    let decide = async |now| {
        let mut changes = Changes::default();
        changes.decide_approval(&approved, Time(now));
        store.commit(changes).await
    };
    assert_eq!(decide(100).await, Err(Error::Conflict));
    assert_eq!(join_all([decide(99), decide(99)]).await, [Ok(()), Err(Error::Conflict)]);
    assert_eq!(store.approval(SPACE, approved.id).await.unwrap(), Some(approved));
}

pub async fn large_values_become_blobs(database: Database) {
    let store = database.store().await;
    let text = |length: usize| format!("\"{}\"", "@".repeat(length - 2));
    assert!(!store.blobs().save(Id(7), text(65_536)).await.unwrap().is_blob());
    let blob = store.blobs().save(Id(7), text(65_537)).await.unwrap();
    assert!(blob.is_blob());
    assert_eq!(store.blobs().load(Id(7), blob.clone()).await.unwrap(), text(65_537));
    store.blobs().remove(&[Id(7), Id(8)]).await.unwrap();
    assert!(store.blobs().load(Id(7), blob).await.is_err());
}

pub async fn one_server_at_a_time_but_tools_are_let_in(database: Database) {
    let first = database.store().await;
    assert_eq!(database.open(Access::Server).await.err(), Some(Error::InUse));
    insert(&database.open(Access::Tool).await.unwrap(), &[slot(1)]).await.unwrap();
    insert(&first, &[slot(2)]).await.unwrap();
    first.close().await;
    assert_eq!(database.store().await.slots(SPACE, Id(5), Page::first(9)).await.unwrap().items, [slot(2), slot(1)]);
}

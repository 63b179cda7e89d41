use lingshu_core::*;
use lingshu_store::*;

use crate::Database;
use crate::cases::{SPACE, insert, task};

async fn run(store: &Store, task: &TaskRow, origin: Origin, status: Status) -> RunRow {
    let (id, now) = (Id::generate(), Time(1_800_000_123_456));
    RunRow {
        governance: None,
        personal: false,
        id,
        space_id: task.space_id,
        kind: RunKind::Graph,
        task_id: Some(task.id),
        version_id: task.version_id,
        name: task.name.clone(),
        user_id: task.user_id,
        origin,
        due_at: None,
        timezone: "UTC".into(),
        parent_id: None,
        parent_position: None,
        root_id: id,
        depth: 0,
        input: store.blobs().save(id, "{}".into()).await.unwrap(),
        created_at: now,
        status,
        waiting_for: None,
        wake_at: None,
        deadline: None,
        round: 0,
        seq: 1,
        epoch: 1,
        state: None,
        degraded: false,
        output: None,
        error: None,
        started_at: Some(now),
        resumed_at: None,
        ended_at: (!status.is_live()).then_some(now),
    }
}

/// A task that has never run, and one whose second run is the last that counts as ended.
async fn history(store: &Store) -> ([TaskRow; 2], Vec<RunRow>) {
    let (tasks, mut runs) = (["idle", "busy"].map(|name| task(SPACE, name)), Vec::new());
    for (origin, status) in [
        (Origin::Manual, Status::Succeeded),
        (Origin::Schedule, Status::TimedOut),
        (Origin::Trial, Status::Succeeded),
        (Origin::Manual, Status::Waiting),
    ] {
        runs.push(run(store, &tasks[1], origin, status).await);
    }
    insert(store, &tasks).await.unwrap();
    insert(store, &runs).await.unwrap();
    (tasks, runs)
}

pub async fn a_tasks_last_run_is_the_latest_that_ended_and_was_no_trial(database: Database) {
    let store = database.store().await;
    let (tasks, runs) = history(&store).await;
    let ids = Vec::from_iter(tasks.map(|task| task.id));
    let last = store.last_runs(SPACE, ids.clone()).await.unwrap();
    assert_eq!(Vec::from_iter(last.iter().map(|run| (run.id, run.status))), [(runs[1].id, Status::TimedOut)]);
    assert_eq!(store.last_runs(Id(2), ids).await, Ok(Vec::new()));
    assert_eq!(store.run_briefs(Id(2), vec![runs[0].id]).await, Ok(Vec::new()));
    assert_eq!(store.last_runs(SPACE, Vec::new()).await, Ok(Vec::new()));
}

pub async fn old_runs_are_rolled_up_once_and_folding_changes_no_figure(database: Database) {
    let store = database.store().await;
    let (_, runs) = history(&store).await;
    let step = |run: &RunRow| StepRow {
        run_id: run.id,
        position: 0,
        space_id: SPACE,
        path: "a".into(),
        skill: "sql.query".into(),
        status: run.status,
        effect: Some(Effect::Read),
        uncertain: false,
        waiting_for: None,
        wake_at: None,
        link_id: None,
        permit_id: None,
        attempts: 2,
        failures: 1,
        seq: 1,
        input: None,
        output: None,
        error: None,
        started_at: run.created_at,
        ended_at: run.ended_at,
        warning: None,
        cpu_ms: None,
        peak_memory_bytes: None,
    };
    insert(&store, &Vec::from_iter(runs.iter().map(step))).await.unwrap();
    for now in [5, 6] {
        store.count_history(Time(now)).await.unwrap();
    }
    assert_eq!(store.counted_since().await, Ok(Some(Time(5))));

    let (mut changes, mut one) = (Changes::default(), Counts::default());
    one.add_runs(Origin::Webhook, Status::Succeeded, 1);
    (0..2500).for_each(|n| _ = changes.tally(Id(n % 2), runs[0].created_at, &one));
    store.commit(changes).await.unwrap();
    let sql = || "sql.query".to_owned();
    let measures =
        [Measure::Runs, Measure::Succeeded, Measure::Failed, Measure::Calls(sql()), Measure::FailedCalls(sql())];
    for has_more in [true, true, false, false] {
        let figures = store.figures(SPACE, Time(1_800_000_000_000)).await.unwrap();
        let sum = |measure| figures.counts.iter().map(|(_, counts)| counts.get(measure)).sum::<i64>();
        assert_eq!((measures.each_ref().map(sum), figures.live_runs), ([1253, 1251, 1, 4, 3], 1));
        assert_eq!(figures.tasks, [TaskGroup { draft: false, started: true, count: 2 }]);
        assert_eq!(store.fold_tallies().await, Ok(has_more));
    }
    assert!(store.figures(SPACE, Time(1_800_000_900_000)).await.unwrap().counts.is_empty());
}

pub async fn the_second_migration_can_be_repeated_and_copies_descriptions(database: Database) {
    let (store, task) = (database.store().await, task(SPACE, "t"));
    let document = r#"{"name":"t","description":"每日巡检"}"#.to_owned();
    let (id, task_id, user_id, created_at) = (task.version_id, task.id, task.user_id, task.created_at);
    insert(&store, &[task]).await.unwrap();
    insert(&store, &[VersionRow { id, space_id: SPACE, task_id, number: 1, document, user_id, created_at }])
        .await
        .unwrap();
    store.close().await;

    let file = || format!("sqlite://{}", database.folder.path().join("lingshu.db").display());
    let forget = "delete from seaql_migrations where version like 'm0002%'";
    testing::execute(&database.url.clone().unwrap_or_else(file), forget).await;
    let filter = TaskFilter { search: Some("巡检"), ..Default::default() };
    assert_eq!(database.store().await.tasks(SPACE, filter, Page::ALL).await.unwrap().items.len(), 1);
}

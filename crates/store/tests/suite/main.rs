//! One suite, run on all three databases.

mod cases;
mod history;
mod outages;

use lingshu_store::{Access, Store};
use tempfile::TempDir;

struct Database {
    folder: TempDir,
    url: Option<String>,
}

impl Database {
    async fn new(kind: &str) -> Database {
        let url = if kind == "sqlite" { None } else { Some(lingshu_store::testing::new_database(kind).await) };
        Database { folder: tempfile::tempdir().unwrap(), url }
    }

    async fn open(&self, access: Access) -> lingshu_store::Result<Store> {
        Store::open(self.folder.path(), self.url.as_deref(), access).await
    }

    async fn store(&self) -> Store {
        self.open(Access::Server).await.unwrap()
    }
}

macro_rules! suite {
    ($kind:ident, $(#[$needs:meta])? $module:ident::$case:ident) => {
        #[tokio::test]
        $(#[$needs])?
        async fn $case() {
            crate::$module::$case(crate::Database::new(stringify!($kind)).await).await;
        }
    };
    (everywhere: $($case:ident),*; of history: $($past:ident),*; on servers: $($outage:ident),*) => {
        mod sqlite {
            $(suite!(sqlite, cases::$case);)*
            $(suite!(sqlite, history::$past);)*
        }
        mod postgres {
            $(suite!(postgres, #[ignore = "needs PostgreSQL"] cases::$case);)*
            $(suite!(postgres, #[ignore = "needs PostgreSQL"] history::$past);)*
            $(suite!(postgres, #[ignore = "needs PostgreSQL"] outages::$outage);)*
        }
        mod mysql {
            $(suite!(mysql, #[ignore = "needs MySQL"] cases::$case);)*
            $(suite!(mysql, #[ignore = "needs MySQL"] history::$past);)*
            $(suite!(mysql, #[ignore = "needs MySQL"] outages::$outage);)*
        }
    };
}

suite! {
    everywhere:
        rows_come_back_as_they_went_in_after_reopening,
        a_slot_is_recorded_once_and_a_bad_change_fails_alone,
        lists_page_by_key_within_one_space,
        names_match_exactly_and_searches_literally,
        an_approval_is_decided_once_and_not_after_expiry,
        large_values_become_blobs,
        one_server_at_a_time_but_tools_are_let_in;
    of history:
        a_tasks_last_run_is_the_latest_that_ended_and_was_no_trial,
        old_runs_are_rolled_up_once_and_folding_changes_no_figure,
        the_second_migration_can_be_repeated_and_copies_descriptions;
    on servers:
        a_write_is_applied_once_whichever_answer_is_lost,
        a_server_that_lost_its_lock_is_fenced_off
}

//! Calls every route as those who may not, and then as the one who may, which shows that the calls were right.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::cases::{self, Case, Who};
use super::one_step;
use super::world::{PERSONAL, SECRET, SHARED, World};
use crate::support::*;

const REFUSED: &[u16] = &[403, 404];
const ALL_MARKERS: &[&str] = &[SHARED, PERSONAL, SECRET];

/// It gathers all that is wrong, so that one run shows it.
struct Trial {
    world: World,
    cases: Vec<Case>,
    faults: parking_lot::Mutex<Vec<String>>,
}

impl Case {
    /// It is about the caller or the server, whichever space is named.
    fn is_spaceless(&self) -> bool {
        matches!(self.who, Who::Login | Who::Open) || self.route.starts_with("/api-keys")
    }

    /// Its path names a thing of the space.
    fn names_a_thing(&self) -> bool {
        self.route.contains("{id}") && self.who != Who::Open
    }
}

impl Trial {
    async fn new(is_team: bool) -> Trial {
        Trial { world: World::new(is_team).await, cases: cases::all(), faults: Default::default() }
    }

    fn cases(&self, is_wanted: impl Fn(&Case) -> bool) -> Vec<&Case> {
        self.cases.iter().filter(|case| is_wanted(case)).collect()
    }

    async fn expect(
        &self,
        (name, client): (&str, &Client),
        case: &Case,
        is_right: impl Fn(u16) -> bool,
        hidden: &[&str],
    ) {
        let (status, body) = self.world.call(client, case).await;
        if !is_right(status) || status == 500 || hidden.iter().any(|marker| body.contains(marker)) {
            let (Case { method, route, query, .. }, body) = (case, String::from_iter(body.chars().take(240)));
            let place = if client.space.is_some() { "in the space" } else { "at home" };
            self.faults.lock().push(format!("{name} {place}: {method} {route} {query}: {status} {body}"));
        }
    }

    async fn refused(
        &self,
        caller: (&str, &Client),
        is_wanted: impl Fn(&Case) -> bool,
        statuses: &[u16],
        hidden: &[&str],
    ) {
        for case in self.cases(is_wanted) {
            self.expect(caller, case, |status| statuses.contains(&status), hidden).await;
        }
    }

    async fn unchanged(&self, before: &BTreeSet<String>, counts: impl Fn(&str) -> bool) {
        let after = self.world.state().await;
        let changed = before.symmetric_difference(&after).filter(|row| counts(row));
        self.faults.lock().extend(changed.map(|row| format!("changed: {}", String::from_iter(row.chars().take(240)))));
    }

    /// A stranger, the server's admin, an auditor and nobody at all, and these besides.
    async fn keep_out(&self, mut outsiders: Vec<(&str, Client)>) {
        let World { server, space, .. } = &self.world;
        server.post("/users", json!({"username": "auditor", "password": PASSWORD, "role": "auditor"})).await;
        let login = Client::new(&server.url, "")
            .post("/auth/login", json!({"username": "auditor", "password": PASSWORD}))
            .await;
        let (auditor, nobody) = (Client::new(&server.url, text(&login["token"])), Client::new(&server.url, ""));
        outsiders.extend([("a stranger", server.new_member("stranger").await), ("the admin", server.admin.clone())]);
        // A space gets its default agent when it first looks for one.
        for (_, client) in &outsiders {
            client.get("/agents").await;
        }

        let before = self.world.state().await;
        self.refused(("nobody", &nobody.within(space)), |case| case.who != Who::Open, &[401], ALL_MARKERS).await;
        let is_audit = |case: &Case| case.route.starts_with("/audit");
        let is_closed = |case: &Case| !matches!(case.who, Who::Login | Who::Open) && !is_audit(case);
        self.refused(("an auditor", &auditor), is_closed, &[403], ALL_MARKERS).await;
        self.refused(("an auditor", &auditor.within(space)), is_closed, REFUSED, ALL_MARKERS).await;
        for (name, client) in &outsiders {
            self.refused((name, &client.within(space)), |case| !case.is_spaceless(), &[404], ALL_MARKERS).await;
            // A scoped key may be stopped before any id is looked at.
            let missing = if name.contains("key") { REFUSED } else { &[404] };
            self.refused((name, client), |case| case.names_a_thing() && case.who != Who::Server, missing, ALL_MARKERS)
                .await;
            if *name != "the admin" {
                self.refused((name, client), |case| matches!(case.who, Who::Server | Who::Audit), REFUSED, ALL_MARKERS)
                    .await;
            }
        }
        self.unchanged(&before, |_| true).await;

        // What is left may succeed in the caller's own space, though its query or its body names another's things.
        for case in self.cases(|case| case.method == "GET" && !is_closed(case)) {
            self.expect(("an auditor", &auditor), case, |_| true, &[PERSONAL, SECRET]).await;
        }
        for (name, client) in &outsiders {
            let is_harmless =
                |case: &Case| case.method == "GET" || !matches!(case.who, Who::Server | Who::Audit | Who::Login);
            for case in self.cases(|case| is_harmless(case) && (!case.names_a_thing() || case.who == Who::Server)) {
                self.expect((name, client), case, |_| true, ALL_MARKERS).await;
            }
        }
        let is_theirs =
            |row: &str| row.contains(&format!("/{space}")) || ALL_MARKERS.iter().any(|marker| row.contains(marker));
        let number = format!("| {} ", space.parse::<lingshu_core::Id>().unwrap().0);
        self.unchanged(&before, |row| is_theirs(row) || row.contains(&number)).await;
    }

    /// Reading first, and then deleting from the inside out.
    async fn let_in(&self) {
        let World { server, owner, .. } = &self.world;
        let mut cases = self.cases(|case| !case.may_fail && !matches!(case.who, Who::Login | Who::Open));
        cases.sort_by_key(|case| (case.method == "DELETE", case.method != "GET"));
        for case in cases {
            let client = if matches!(case.who, Who::Server | Who::Audit) { &server.admin } else { owner };
            self.expect(
                ("the owner", client),
                case,
                |status| ![400, 401, 403, 404, 405, 415, 422].contains(&status),
                &[SECRET],
            )
            .await;
        }
    }

    fn judge(&self) {
        let faults = self.faults.lock();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}

#[tokio::test]
async fn nobody_gets_into_a_private_space_by_any_route() {
    let trial = Trial::new(false).await;
    let World { server, owner, space, .. } = &trial.world;
    let task = owner.list("/tasks").await.remove(0)["id"].take();
    let stranger = server.new_member("newer").await;
    let lists = "tasks runs approvals alerts notifications connections apis hosts conversations mcp-servers files \
                 categories knowledge incidents suggestions skill-notes";
    for list in lists.split(' ').chain([&*format!("runs?task={}", text(&task))]) {
        assert!(!owner.list(&format!("/{list}")).await.is_empty(), "{list}");
        assert!(stranger.list(&format!("/{list}")).await.is_empty(), "{list}");
    }
    let borrower = with(json!({"name": "t"}), one_step("task.run", json!({"task": task})));
    assert_eq!(server.refusal("POST", "/tasks", borrower).await, "422 unknown_task");
    trial.keep_out(Vec::new()).await;
    for path in ["a.txt".to_owned(), format!("../{space}/a.txt"), "../../secret.key".to_owned()] {
        assert_eq!(server.run(one_step("file.read", json!({"path": path}))).await["status"], "failed");
    }
    trial.judge();
}

#[tokio::test]
async fn nobody_gets_into_a_team_or_past_their_role_by_any_route() {
    let trial = Trial::new(true).await;
    let World { server, owner, space, .. } = &trial.world;
    let join = async |name: &str, role: &str| {
        let member = server.new_member(name).await.within(space);
        owner.post(&format!("/teams/{space}/members"), json!({"username": name, "role": role})).await;
        member
    };
    let (viewer, editor, other) = (join("v", "viewer").await, join("e", "editor").await, join("a", "admin").await);
    let removed = join("r", "admin").await;
    removed.get("/tasks").await;
    owner.ok("DELETE", &format!("/teams/{space}/members/{}", removed.user_id().await), Value::Null).await;
    let home = other.get("/auth/me").await["space"].take();
    let elsewhere = other.scoped(json!({"access": "full", "spaces": [home]})).await;
    let reader = other.scoped(json!({"access": "read", "spaces": [space]})).await;
    let runner = other.scoped(json!({"access": "run"})).await.within(space);

    for case in trial.cases(|case| case.who == Who::Look && !case.is_personal && !case.may_fail) {
        for caller in [("a viewer", &viewer), ("a reading key", &reader), ("another admin", &other)] {
            trial.expect(caller, case, |status| status < 300, &[PERSONAL, SECRET]).await;
        }
    }
    let (before, hidden) = (trial.world.state().await, &[PERSONAL, SECRET]);
    let changes = |case: &Case| matches!(case.who, Who::Edit | Who::Admin) && !case.is_spaceless();
    trial.refused(("a viewer", &viewer), |case| changes(case) || case.who == Who::Run, &[403], hidden).await;
    trial.refused(("an editor", &editor), |case| case.who == Who::Admin, &[403], hidden).await;
    trial.refused(("another admin", &other), |case| case.is_personal, &[404], hidden).await;
    let writes = |case: &Case| case.method != "GET" && !matches!(case.who, Who::Look | Who::Open);
    trial.refused(("a reading key", &reader), writes, &[403], hidden).await;
    trial.refused(("a running key", &runner), |case| writes(case) && case.who != Who::Run, &[403], hidden).await;
    trial.unchanged(&before, |_| true).await;

    trial.keep_out(vec![("a removed member", removed.at_home()), ("a key for another space", elsewhere)]).await;
    trial.let_in().await;
    trial.judge();
}

//! Rules that the gate enforces, against a model that does whatever it likes and is never asked about.

mod caps;
mod conditions;
mod names;
mod targets;

use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

const RULE: &str = "the rule “别这样”";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Chat,
    AfterCompaction,
    /// A turn that a scheduled task starts.
    Scheduled,
    /// A turn of another agent, in a task that the model runs.
    SubTask,
    /// A person's step in a scheduled task that names the agent.
    BoundStep,
    /// A person's step in a task that such a task runs.
    BoundSubTask,
}

use Way::*;

const WAYS: [Way; 6] = [Chat, AfterCompaction, Scheduled, SubTask, BoundStep, BoundSubTask];

struct Scene {
    model: Model,
    server: Server,
    mock: Mock,
    agent: String,
    compacted: tokio::sync::OnceCell<String>,
}

impl Scene {
    /// With the agents `helper` and `other`, and the file `secret/a.txt`.
    async fn new() -> Scene {
        let model = Model::new([say("ok")]).await;
        let server = model.server(true).await;
        let agent = server.agent(json!({"skills": ["*"], "approval": "none"})).await;
        server.agent(json!({"name": "other", "skills": ["*"], "approval": "none"})).await;
        let upload = server.request("PUT", "/files/content?path=secret/a.txt");
        upload.body("marker").send().await.unwrap().error_for_status().unwrap();
        Scene { model, server, mock: Mock::new().await, agent, compacted: Default::default() }
    }

    async fn enforcing(enforce: Value) -> Scene {
        let scene = Scene::new().await;
        scene.rule(json!({"enforce": enforce})).await;
        scene
    }

    async fn rule(&self, terms: Value) -> String {
        let rule = with(json!({"category": "execution", "text": "别这样"}), terms);
        text(&self.server.post(&format!("/agents/{}/rules", self.agent), rule).await["id"]).to_owned()
    }

    async fn chat(&self) -> String {
        let chat = self.server.post("/conversations", json!({"agent": self.agent, "approval": "none"})).await;
        text(&chat["id"]).to_owned()
    }

    async fn compacted_chat(&self) -> &String {
        let talk = async || {
            let chat = self.chat().await;
            for _ in 0..6 {
                self.server.ask(&chat, "hello").await;
            }
            let summaries = format!("/conversations/{chat}/summaries");
            eventually("a summary", async || self.server.list(&summaries).await.pop()).await;
            chat
        };
        self.compacted.get_or_init(talk).await
    }

    async fn bound(&self, steps: Value) -> String {
        self.server.task(json!({"agent": "helper", "steps": steps})).await
    }

    async fn run(&self, steps: Value) -> Value {
        self.server.run(json!({"agent": "helper", "steps": steps})).await
    }

    async fn attempt(&self, way: Way, skill: &str, arguments: Value) -> String {
        self.insist(way, skill, arguments, 1).await
    }

    /// Has the call tried so many times, by the model or by `retries`. Gives the run at the top.
    async fn insist(&self, way: Way, skill: &str, arguments: Value, times: usize) -> String {
        let Scene { model, server, .. } = self;
        let mut script = vec![call(&skill.replace('.', "_"), arguments.clone()); times];
        script.push(say("done"));
        let step = json!({"id": "it", "skill": skill, "with": arguments, "retries": times - 1, "backoff": "1s"});
        let turn = |agent| json!({"id": "ask", "skill": "agent.run", "with": {"agent": agent, "message": "go"}});
        let chat = if way == AfterCompaction { self.compacted_chat().await.clone() } else { self.chat().await };
        let scheduled = match way {
            Chat | AfterCompaction => None,
            SubTask => {
                let task = server.task(json!({"steps": [turn("other")]})).await;
                script.insert(0, call("task_run", json!({"task": task})));
                None
            }
            Scheduled => Some(json!({"steps": [turn("helper")]})),
            BoundStep => Some(json!({"agent": "helper", "steps": [step]})),
            BoundSubTask => {
                let task = server.task(json!({"steps": [step]})).await;
                Some(json!({"agent": "helper", "steps": [{"id": "sub", "skill": "task.run", "with": {"task": task}}]}))
            }
        };
        model.script(script);
        let Some(document) = scheduled else { return server.send(&chat, "go").await };
        let task = server.started_task(with(document, json!({"triggers": [{"schedule": "1 10 * * *"}]}))).await;
        server.skip(60);
        text(&eventually("the slot", async || server.runs(&task).await.pop()).await["id"]).to_owned()
    }

    async fn ended(&self, run: &str) -> Value {
        let look =
            async || Some(self.server.get(&format!("/runs/{run}")).await).filter(|run| run["ended_at"].is_string());
        eventually("the run's end", look).await
    }

    /// Of the run's steps and of those below them, once it has ended.
    async fn all(&self, key: &str, run: &str) -> String {
        let (mut runs, mut found) = (vec![run.to_owned()], String::new());
        while let Some(run) = runs.pop() {
            for step in self.ended(&run).await["steps"].as_array().unwrap() {
                found.extend(step[key].as_str().map(|words| format!("{words}\n")));
                runs.extend(step["child"].as_str().map(str::to_owned));
            }
        }
        found
    }

    async fn assert_stopped(&self, run: &str, words: &str, way: Way) {
        let errors = self.all("error", run).await;
        assert!(errors.contains(words), "{way:?}: {errors}");
    }
}

#[tokio::test]
async fn the_model_is_told_the_rules_that_hold_and_safety_is_never_cut() {
    let scene = Scene::new().await;
    scene.rule(json!({"text": "Be terse."})).await;
    scene.rule(json!({"text": "Off.", "enabled": false})).await;
    scene.rule(json!({"category": "environment", "text": "At night.", "when": {"hours": "22:00-06:00"}})).await;
    scene.server.post("/rules", json!({"category": "safety", "text": "Keep secrets.", "password": PASSWORD})).await;
    let told =
        "Safety rules, which nothing overrides:\n- Keep secrets.\n\nRules, the most important first:\n- Be terse.";
    scene.server.ask(&scene.chat().await, "hello").await;
    assert!(told.split("\n\n").all(|part| scene.model.told("system")[0].contains(part)));
    assert!(!["Off.", "At night."].iter().any(|words| scene.model.told("system")[0].contains(words)));
    scene.run(json!([{"id": "write", "skill": "llm.generate", "with": {"prompt": "hello"}}])).await;
    assert_eq!(scene.model.told("system"), [told]);

    for number in 0..40 {
        scene.rule(json!({"text": format!("{number} {}", "长".repeat(1500))})).await;
    }
    assert_eq!(scene.server.ask(&scene.chat().await, "hello").await["status"], "succeeded");
    let system = scene.model.told("system").remove(0);
    assert!(system.contains("- Keep secrets.") && system.matches('长').count() < 40 * 1500);
}

#[tokio::test]
async fn a_rule_for_all_agents_binds_a_members_and_outlasts_a_restart() {
    let mut scene = Scene::new().await;
    let rule =
        json!({"category": "safety", "text": "别这样", "enforce": {"deny": {"skill": "http.*"}}, "password": PASSWORD});
    scene.server.post("/rules", rule).await;
    scene.server.restart(std::time::Duration::ZERO).await;
    let member = scene.server.new_member("member").await;
    scene.model.script([call("http_request", scene.mock.get("", "/ok")["with"].take()), say("done")]);
    member.ask(&member.conversation(json!(["*"]), "none").await, "go").await;
    assert_eq!(scene.model.told("tool"), [format!("Error: {RULE} denies `http.request`")]);
    assert!(scene.mock.paths().is_empty());
    assert_eq!(member.run(json!({"steps": [scene.mock.get("free", "/ok")]})).await["status"], "succeeded");
}

#[tokio::test]
async fn a_rule_that_cannot_be_checked_is_refused() {
    let scene = Scene::new().await;
    let cases = [
        (json!({"enforce": {}}), "empty"),
        (json!({"enforce": {"deny": {}}}), "empty"),
        (json!({"enforce": {"deny": {"skil": "http.*"}}}), "unknown_key"),
        (json!({"enforce": {"deny": {"host": "https://example.com/"}}}), "bad_host"),
        (json!({"enforce": {"deny": {"host": "a.example，b.example"}}}), "bad_host"),
        (json!({"enforce": {"deny": {"host": "a.example、b.example"}}}), "bad_host"),
        (json!({"enforce": {"deny": {"host": ".example.com"}}}), "bad_host"),
        (json!({"when": {"unreachable": "a.example,b.example:443"}}), "bad_host"),
        (json!({"enforce": {"deny": {"path": "secret", "except": " "}}}), "empty"),
        (json!({"enforce": {"deny": {"host": "example.com", "path": "a"}}}), "too_many"),
        (json!({"enforce": {"deny": {"argument": {"name": "sql"}}}}), "empty"),
        (json!({"enforce": {"cap": {"time": "soon"}}}), "bad_period"),
        (json!({"enforce": {"cap": {"on_timeout": "pause"}}}), "bad_period"),
        (json!({"when": {"hours": "25:00-26:00"}}), "bad_hours"),
        (json!({"when": {"unreachable": "erp"}}), "bad_host"),
    ];
    for (terms, code) in cases {
        let (path, rule) = (format!("/agents/{}/rules", scene.agent), json!({"category": "execution", "text": "x"}));
        assert_eq!(
            scene.server.refusal("POST", &path, with(rule, terms.clone())).await,
            format!("422 {code}"),
            "{terms}"
        );
    }
}

//! Seeded runs of edits, imports, compressions and rollbacks, by an admin who often gives the password.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

const CATEGORIES: [&str; 7] = ["safety", "resource", "environment", "execution", "own", "experience", "experience"];

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn password(&mut self) -> Value {
        self.pick(&[json!(PASSWORD), json!(PASSWORD), Value::Null])
    }

    /// Few texts, so that rules are often alike.
    fn keys(&mut self) -> Value {
        let (text, category) = (format!("Rule {}", self.below(12)), self.pick(&CATEGORIES));
        self.pick(&[
            json!({"text": text}),
            json!({"category": category}),
            json!({"enabled": false}),
            json!({"enforce": null}),
            json!({"enforce": {"deny": {"skill": "http.*"}}}),
            json!({"when": {"weekdays": [7]}}),
        ])
    }

    fn mangled(&mut self, file: &str) -> String {
        let mut lines = Vec::from_iter(file.lines().map(str::to_owned));
        let (from, to) = (self.below(lines.len()), self.below(lines.len()));
        match self.below(6) {
            0 => drop(lines.remove(from)),
            1 => lines.swap(from, to),
            2 => lines[from] += " or not",
            3 => lines.insert(from, lines[to].clone()),
            4 => lines.insert(from, "  enabled: false".to_owned()),
            _ => lines.truncate(from),
        }
        lines.join("\n")
    }

    /// Its name, method, path and body. `files` has memory.md of each version.
    fn request(&mut self, rules: &[Value], files: &[String]) -> (&'static str, &'static str, String, Value) {
        let (rule, other, password) = (self.pick(rules), self.pick(rules), self.password());
        let compression = |keys| with(json!({"version": files.len()}), keys);
        match self.below(12) {
            0..3 => {
                let new = json!({"category": self.pick(&CATEGORIES), "text": "New", "password": password});
                ("add", "POST", "/rules".into(), with(new, self.keys()))
            }
            3 | 4 => ("edit", "PUT", at(&rule), with(changed(&rule, self.keys()), json!({"password": password}))),
            5 => ("delete", "DELETE", at(&rule), Value::Null),
            6 => ("move", "POST", format!("{}/move", at(&rule)), json!({"before": other["id"]})),
            7 | 8 => {
                let (mangled, earlier) = (self.mangled(&files[files.len() - 1]), self.pick(files));
                let text = self.pick(&[&mangled, &mangled, &earlier]);
                ("import", "PUT", "/files/memory.md".into(), json!({"text": text, "password": password}))
            }
            9 | 10 => {
                let merge = json!({"merges": [{"rules": [rule["id"], other["id"]], "text": "Both"}]});
                let report = compression(self.pick(&[merge, json!({"archives": [{"rule": rule["id"]}]})]));
                ("compress", "POST", "/rules/compression".into(), report)
            }
            _ => ("rollback", "POST", format!("/versions/{}/rollback", self.below(files.len()) + 1), Value::Null),
        }
    }
}

fn safety_terms(rules: &[Value]) -> BTreeMap<String, Vec<String>> {
    let terms = |rule: &Value| (at(rule), lines(std::slice::from_ref(rule), "text when enforce enabled"));
    rules.iter().filter(|rule| rule["category"] == "safety").map(terms).collect()
}

#[tokio::test]
async fn no_run_of_changes_loses_a_safety_rule() {
    let (server, mut seen) = (Server::new().await, BTreeSet::new());
    for seed in 0..6 {
        let (agent, mut dice) = (Agent::new(&server, &format!("agent {seed}")).await, Dice(seed));
        let mut files = vec![agent.memory().await];
        let start = "## Safety\n- Rule 0\n  enforce: {deny: {skill: shell.run}}\n## Experience\n- Rule 1\n- Rule 2\n- Rule 3\n\
            ## own\ncategory: {deletable: true, compressible: true, can_disable: true, priority: 90}\n- Rule 4";
        agent.ok("PUT", "/files/memory.md", json!({"text": start, "password": PASSWORD})).await;
        files.push(agent.memory().await);
        let mut rules = agent.list("/rules").await;
        for step in 0..80 {
            let (name, method, path, body) = dice.request(&rules, &files);
            let (status, answer) = agent.call(method, &path, body.clone()).await;
            let case = format!("seed {seed}, step {step}: {method} {path} {body} gave {answer}");
            let (before, now) = (std::mem::replace(&mut rules, agent.list("/rules").await), safety_terms(&rules));
            assert!(status < 300 || status < 500 && rules == before, "{case}");
            for (place, terms) in safety_terms(&before) {
                let is_reworded = name == "edit" && path == place && body["password"] == PASSWORD;
                assert!(now.get(&place).is_some_and(|now| is_reworded || *now == terms), "{case}");
            }
            assert!(
                rules[..now.len()].iter().all(|rule| rule["category"] == "safety" && rule["state"] == "on"),
                "{case}"
            );
            assert!(now.len() == safety_terms(&before).len() || body["password"] == PASSWORD, "{case}");
            let file = agent.get("/files/memory.md").await;
            files.resize(file["version"].as_u64().unwrap() as usize, text(&file["text"]).to_owned());
            assert_eq!(files[files.len() - 1], file["text"], "{case}");
            seen.insert((name, if status < 300 { 200 } else { status }));
        }
        for (number, file) in (1..).zip(&files) {
            assert_eq!(
                agent.get(&format!("/versions/{number}")).await["memory"],
                *file,
                "seed {seed}, version {number}"
            );
        }
    }
    for name in ["add", "edit", "delete", "import", "compress"] {
        assert!(seen.contains(&(name, 200)) && seen.contains(&(name, 403)), "{name}: {seen:?}");
    }
    assert!(seen.contains(&("rollback", 200)));
}

//! Following a turn, and the runs that it starts, which may need approvals too.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use futures_util::StreamExt;
use futures_util::stream::{BoxStream, SelectAll};
use lingshu_core::excerpt;
use serde_json::Value;

use super::allowing;
use super::keyboard::Lines;
use super::screen::{Screen, Words};
use crate::approving;
use crate::output::text;
use crate::remote::client::Client;

const THINK: &str = "agent.think";
const OUTSIDE: &str = "agent.outside";
const REVIEW: &str = "agent.review";
/// How often a prompt looks whether its approval has expired, or been decided elsewhere.
const GLANCE: Duration = Duration::from_secs(1);

/// With the run that it belongs to.
type Event = (String, Result<(String, Value)>);

struct Turn<'a> {
    client: &'a Client,
    id: &'a str,
    screen: &'a mut Screen,
    lines: &'a mut Lines,
    events: SelectAll<BoxStream<'static, Event>>,
    followed: HashSet<String>,
    /// The calls that have been named, by run and position.
    named: HashSet<(String, Option<i64>)>,
    /// The position of the reply under way. Deltas can be ahead of the steps or behind them.
    replying: Option<i64>,
    draft: (Option<i64>, Words),
}

/// Until it has ended.
pub async fn follow(client: &Client, id: &str, screen: &mut Screen, lines: &mut Lines) -> Result<()> {
    let (events, followed, named, replying, draft) = Default::default();
    let mut turn = Turn { client, id, screen, lines, events, followed, named, replying, draft };
    turn.join(id).await?;
    while let Some((run, event)) = turn.events.next().await {
        let (name, data) = event?;
        match name.as_str() {
            "delta" if run == id => turn.add_words(&data)?,
            "step" if data["skill"] == REVIEW => turn.show_verdict(&data["output"])?,
            "step" if run == id && data["skill"] == OUTSIDE && text(&data["id"]).starts_with("reply_") => {
                turn.show_call(run, &data).await?;
                turn.show_reply(data).await?;
            }
            "step" if data["skill"] != THINK => turn.show_call(run, &data).await?,
            "step" if run == id => turn.show_reply(data).await?,
            _ => {}
        }
    }
    Ok(())
}

fn words(written: &Value) -> Words {
    let [reasoning, text] = ["reasoning", "text"].map(|key| written[key].as_str().unwrap_or_default().to_owned());
    Words { reasoning, text }
}

impl Turn<'_> {
    async fn join(&mut self, run: &str) -> Result<()> {
        if self.followed.insert(run.to_owned()) {
            let (events, run) = (self.client.events(run, 0).await?, run.to_owned());
            self.events.push(events.map(move |event| (run.clone(), event)).boxed());
        }
        Ok(())
    }

    fn add_words(&mut self, delta: &Value) -> Result<()> {
        if delta["anew"] == true {
            self.draft = (delta["position"].as_i64(), Words::default());
        }
        let Words { reasoning, text } = words(delta);
        self.draft.1.reasoning += &reasoning;
        self.draft.1.text += &text;
        self.show_draft()
    }

    fn show_draft(&mut self) -> Result<()> {
        if self.replying.is_some() && self.replying == self.draft.0 {
            self.screen.draft(&self.draft.1)?;
        }
        Ok(())
    }

    async fn show_reply(&mut self, mut step: Value) -> Result<()> {
        self.replying = step["position"].as_i64().filter(|_| step["status"] == "running");
        if step["status"] == "succeeded" {
            if step["abridged"] == true {
                step = self.client.get(&format!("/runs/{}/steps/{}", self.id, step["position"])).await?;
            }
            self.screen.reply(&words(&step["output"]))?;
        } else if step["status"] == "waiting" && step["error"].is_string() {
            self.screen.note(&format!("{}; trying again", text(&step["error"])))?;
        }
        self.show_draft()
    }

    /// The lack of one is the turn's own error.
    fn show_verdict(&mut self, verdict: &Value) -> Result<()> {
        if let Some(approved) = verdict["approved"].as_bool() {
            let mark = if approved { '✓' } else { '✗' };
            self.screen.note(&format!("{mark} checker: {}", text(&verdict["reason"])))?;
        }
        Ok(())
    }

    async fn show_call(&mut self, run: String, step: &Value) -> Result<()> {
        let skill = text(&step["skill"]);
        if step["status"] != "queued" && self.named.insert((run, step["position"].as_i64())) {
            self.screen.note(&format!("→ {skill} {}", excerpt(&text(&step["input"]))))?;
        }
        if let Some(warning) = step["warning"].as_str().filter(|_| !step["ended_at"].is_null()) {
            self.screen.note(&format!("! {warning}"))?;
        }
        match step["status"].as_str().unwrap_or_default() {
            "queued" | "running" | "waiting" | "skipped" => {}
            "succeeded" => self.screen.note(&format!("✓ {skill} ({} ms)", step["duration_ms"]))?,
            _ => self.screen.note(&format!("✗ {skill}: {}", text(&step["error"])))?,
        }
        if let Some(child) = step["child"].as_str().filter(|_| step["status"] == "waiting") {
            self.join(child).await?;
        }
        match step["approval"].as_str() {
            Some(approval) => self.ask(approval).await,
            None => Ok(()),
        }
    }

    async fn ask(&mut self, id: &str) -> Result<()> {
        let client = self.client;
        let pending = async || {
            anyhow::Ok(client.list("/approvals", &[], usize::MAX).await?.into_iter().find(|one| one["id"] == id))
        };
        let Some(approval) = pending().await? else { return Ok(()) };
        let closed = async {
            loop {
                tokio::time::sleep(GLANCE).await;
                if pending().await?.is_none() {
                    return anyhow::Ok(());
                }
            }
        };
        let asking = approving::ask(approval["message"].as_str().unwrap_or_default(), self.lines.answer());
        tokio::select! {
            decision = asking => allowing("approval_closed", client.post(&format!("/approvals/{id}"), &decision).await),
            closed = closed => closed.map(|()| eprintln!("(it no longer waits for you)")),
        }
    }
}

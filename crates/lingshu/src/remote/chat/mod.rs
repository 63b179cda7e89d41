//! `lingshu chat`: each line is a message. Answers go to standard output, and all else to standard error.

mod correction;
mod keyboard;
mod knowledge;
mod memory;
mod progress;
mod screen;
mod sent;
mod turn;

use std::io::IsTerminal;

use anyhow::{Result, bail};
use keyboard::{Interrupts, Lines};
use lingshu_core::{Id, suggest};
use reqwest::Method;
use screen::Screen;
use serde_json::{Value, json};

use super::client::Refusal;
use super::{Session, Target};
use crate::BadInput;
use crate::output::{self, text};

const HELP: &str = "/new begins afresh, /agent NAME changes the agent, and /exit leaves. Ctrl-C stops an answer.\n\
    /knowledge searches and adds documents.\n\
    /memory shows and changes what the agent remembers.\n\
    /remember WORDS corrects the last answer.\n\
    /sent [N] shows what the model was sent in the last turn.\n\
    /progress shows the note of what is done and left.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub options: ChatOptions,
    #[command(flatten)]
    pub target: Target,
}

#[derive(clap::Args)]
pub struct ChatOptions {
    /// Send this one message and leave
    message: Option<String>,
    /// By name or id [default: the default agent]
    #[arg(long, conflicts_with = "conversation")]
    agent: Option<String>,
    /// Which of its calls wait for you [default: as the agent has it]
    #[arg(long, value_name = "MODE", value_parser = ["none", "dangerous", "all"])]
    approval: Option<String>,
    /// Go on with an earlier conversation
    #[arg(long, value_name = "ID")]
    conversation: Option<Id>,
}

struct Chat<'a> {
    session: &'a Session,
    agent: Value,
    approval: Option<String>,
    /// It is made with its first message, so that none is left empty.
    conversation: Option<String>,
    /// The passages that the last answer cited.
    sources: Vec<Value>,
    lines: Lines,
    interrupts: Interrupts,
}

impl Session {
    pub(super) async fn chat(&self, options: ChatOptions) -> Result<()> {
        let ChatOptions { message, mut agent, approval, conversation } = options;
        if let Some(id) = conversation {
            let (path, change) = (format!("/conversations/{id}"), json!({"approval": approval}));
            agent = Some(text(&self.client.call(Method::PATCH, &path, Some(&change)).await?["agent"]));
        }
        let mut chat = Chat {
            session: self,
            agent: self.agent(agent.as_deref()).await?,
            approval,
            conversation: conversation.map(|id| id.to_string()),
            sources: Vec::new(),
            lines: Lines::default(),
            interrupts: Interrupts::listen(),
        };
        match message {
            Some(message) => chat.say(&message).await,
            None => chat.converse().await,
        }
    }

    async fn agent(&self, name: Option<&str>) -> Result<Value> {
        let agents = self.client.list("/agents", &[], usize::MAX).await?;
        let is_it = |agent: &&Value| match name {
            Some(name) => agent["name"] == name || agent["id"] == name,
            None => agent["default"] == true,
        };
        agents.iter().find(is_it).cloned().ok_or_else(|| {
            let name = name.unwrap_or_default();
            let remedy = suggest(name, agents.iter().filter_map(|agent| agent["name"].as_str()));
            BadInput(format!("there is no agent `{name}`. {remedy}")).into()
        })
    }
}

impl Chat<'_> {
    /// A person goes on after a failure. A script does not, since its later lines may depend on the earlier.
    async fn converse(&mut self) -> Result<()> {
        let is_person = std::io::stdin().is_terminal();
        if is_person {
            eprintln!("{HELP}");
        }
        loop {
            if is_person {
                eprint!("\n{}> ", text(&self.agent["name"]));
            }
            let line = tokio::select! {
                line = self.lines.next() => line,
                () = self.interrupts.next() => if is_person { None } else { bail!("interrupted") },
            };
            let Some(line) = line else {
                if is_person {
                    eprintln!();
                }
                return Ok(());
            };
            if line.trim() == "/exit" {
                return Ok(());
            }
            match self.take(line.trim()).await {
                Err(error) if is_person && !error.is::<std::io::Error>() => eprintln!("{error:#}"),
                taken => taken?,
            }
        }
    }

    async fn take(&mut self, line: &str) -> Result<()> {
        // A message may begin with a path.
        let is_command = |word: &str| word.strip_prefix('/').is_some_and(|name| name.chars().all(char::is_alphabetic));
        match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
            ("", _) => {}
            ("/help", _) => eprintln!("{HELP}"),
            ("/memory", words) => self.memory(words.trim()).await?,
            ("/new", "") => self.begin_afresh(),
            ("/agent", "") => {
                let agents = self.session.client.list("/agents", &[], usize::MAX).await?;
                output::table(&agents, &[("AGENT", "/name"), ("DESCRIPTION", "/description")])?;
            }
            ("/agent", name) => {
                self.agent = self.session.agent(Some(name.trim())).await?;
                self.begin_afresh();
            }
            ("/remember", words) => self.remember(words).await?,
            ("/progress", words) => self.progress(words.trim()).await?,
            ("/sent", number) => sent::show(&self.session.client, self.conversation.as_deref(), number.trim()).await?,
            ("/knowledge", rest) => tokio::select! {
                done = knowledge::command(&self.session.client, rest.trim(), &self.sources) => done?,
                () = self.interrupts.next() => bail!("interrupted"),
            },
            (word, "") if is_command(word) => bail!(BadInput(format!("there is no command {word}. {HELP}"))),
            _ => self.say(line).await?,
        }
        Ok(())
    }

    fn begin_afresh(&mut self) {
        self.conversation = None;
        eprintln!("A new conversation with {}.", text(&self.agent["name"]));
    }

    async fn say(&mut self, message: &str) -> Result<()> {
        let Session { client, json } = self.session;
        let conversation = match self.conversation.clone() {
            Some(id) => id,
            None => {
                let new = json!({"agent": self.agent["id"], "approval": self.approval});
                text(&client.post("/conversations", &new).await?["id"])
            }
        };
        let path = format!("/conversations/{}/messages", self.conversation.insert(conversation));
        let id = text(&client.post(&path, &json!({"text": message})).await?["id"]);

        let mut screen = Screen::new(!json);
        let followed = tokio::select! {
            followed = turn::follow(client, &id, &mut screen, &mut self.lines) => followed,
            () = self.interrupts.next() => {
                self.lines.forget();
                let cancelled = client.post(&format!("/runs/{id}/cancel"), &json!({})).await;
                allowing("run_ended", cancelled)
            }
        };
        screen.end_line()?;
        followed?;

        let run = client.get(&format!("/runs/{id}")).await?;
        if *json {
            output::json(&run)?;
        }
        self.sources = run["output"]["sources"].as_array().cloned().unwrap_or_default();
        self.sources.iter().try_for_each(|source| screen.note(&knowledge::source_line(client, source)))?;
        let error = text(&run["error"]);
        match run["status"].as_str().unwrap_or_default() {
            "succeeded" => Ok(()),
            "interrupted" => bail!("{error}. Decide with `lingshu runs resume {id} --action retry|skip|fail`."),
            status => bail!("turn {status}: {error}"),
        }
    }
}

/// For a request that something else may have made needless meanwhile.
fn allowing(code: &str, answer: Result<Value>) -> Result<()> {
    match answer {
        Err(error) if error.downcast_ref::<Refusal>().is_none_or(|refusal| refusal.code != code) => Err(error),
        _ => Ok(()),
    }
}

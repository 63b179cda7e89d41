use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lingshu_app::MOST_TEMPLATE_BYTES;
use lingshu_core::Id;
use reqwest::Method;
use serde_json::{Map, Value, json};

use super::Session;
use crate::BadInput;
use crate::output::{self, text};

const COLUMNS: &[(&str, &str)] = &[
    ("ID", "/id"),
    ("KIND", "/kind"),
    ("NAME", "/name"),
    ("CATEGORY", "/category"),
    ("VERSION", "/version"),
    ("USES", "/uses"),
    ("CONTRIBUTOR", "/contributor"),
];

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the plazas' templates
    List {
        /// Words in the name, description, category or tags
        search: Option<String>,
        /// Those of this team instead, by name or id
        #[arg(long, value_name = "TEAM")]
        shared_in: Option<String>,
    },
    /// Publish a task, or an agent, with everything private taken out
    Publish(Box<Publish>),
    /// Write a template into a file
    Export {
        template: Id,
        file: PathBuf,
        #[arg(long)]
        version: Option<u32>,
    },
    /// Show what a template file holds, and what it will touch
    Check { file: PathBuf },
    /// Make a stopped task, or an agent, of a template's id or file. A later version's file updates it
    Import(Import),
    /// Fill an imported task's slots, or with none given, list them
    Bind {
        /// Its name or id
        source: String,
        #[arg(value_name = "SLOT=VALUE", value_parser = pair)]
        bindings: Vec<(String, String)>,
        /// It is an agent
        #[arg(long)]
        agent: bool,
    },
    /// Put a template file in the plaza
    Add {
        file: PathBuf,
        /// In this team instead, by name or id
        #[arg(long, value_name = "TEAM")]
        share_in: Option<String>,
    },
}

#[derive(clap::Args)]
pub struct Publish {
    /// Its name or id
    source: String,
    /// It is an agent
    #[arg(long)]
    agent: bool,
    #[arg(long)]
    name: Option<String>,
    #[arg(long)]
    description: Option<String>,
    #[arg(long)]
    category: Option<String>,
    /// Whom it is credited to [default: you]
    #[arg(long)]
    contributor: Option<String>,
    /// [default: the suggested ones]
    #[arg(long = "tag")]
    tags: Option<Vec<String>>,
    /// Take along the task's agent and its rules
    #[arg(long)]
    with_agent: bool,
    /// A further text to take out
    #[arg(long, value_name = "TEXT")]
    remove: Vec<String>,
    /// Sample data that is to travel
    #[arg(long, value_name = "FIELD")]
    keep: Vec<String>,
    /// In this team instead of the plaza, by name or id
    #[arg(long, value_name = "TEAM")]
    share_in: Option<String>,
    /// As the next version of this template
    #[arg(long, value_name = "ID")]
    replaces: Option<Id>,
    /// What this version changes
    #[arg(long)]
    note: Option<String>,
    /// Only print what would be shared
    #[arg(long)]
    preview: bool,
}

#[derive(clap::Args)]
pub struct Import {
    #[arg(value_name = "ID_OR_FILE")]
    template: PathBuf,
    #[arg(long)]
    name: Option<String>,
    /// To an update's new rights
    #[arg(long)]
    consent: bool,
    /// Let an update replace your own edits
    #[arg(long)]
    overwrite: bool,
    /// Make a new one, though the file is an update
    #[arg(long)]
    separate: bool,
}

fn pair(written: &str) -> Result<(String, String), &'static str> {
    written.split_once('=').map(|(slot, value)| (slot.to_owned(), value.to_owned())).ok_or("write it as SLOT=VALUE")
}

fn read(path: &Path) -> Result<Vec<u8>, BadInput> {
    let (mut bytes, most) = (Vec::new(), MOST_TEMPLATE_BYTES);
    let file = std::fs::File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    match file.map_err(|error| BadInput(format!("{}: {error}", path.display())))? > most {
        true => Err(BadInput(format!("{}: the file is past the limit of {} MiB", path.display(), most >> 20))),
        false => Ok(bytes),
    }
}

fn listed(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn rights(heading: &str, rights: &Value) -> String {
    let lines = String::from_iter(listed(rights).iter().map(|right| format!("  - {}\n", text(&right["text"]))));
    if lines.is_empty() { lines } else { format!("{heading}\n{lines}") }
}

impl Session {
    pub(super) async fn templates(&self, command: Command) -> Result<()> {
        match command {
            Command::List { search, shared_in } => {
                let team = self.shelf(shared_in).await?;
                let filter = [("q", search.as_deref()), ("team", team.as_deref())];
                self.table(&self.client.list("/templates", &filter, usize::MAX).await?, COLUMNS)
            }
            Command::Publish(publish) => self.publish(*publish).await,
            Command::Export { template, file, version } => {
                let query = [("version", version.map(|version| version.to_string()))];
                let bytes =
                    self.client.bytes(Method::GET, &format!("/templates/{template}/file"), &query, Vec::new()).await?;
                let written = std::fs::File::create_new(&file).and_then(|mut file| file.write_all(&bytes));
                written.with_context(|| file.display().to_string())
            }
            Command::Check { file } => self.check_template(&file).await,
            Command::Import(import) => self.import_template(import).await,
            Command::Bind { source, bindings, agent } => {
                let path = self.source_path(&source, agent).await?;
                let mut origin = self.client.get(&format!("{path}/origin")).await?;
                if !bindings.is_empty() {
                    let value = |(slot, value): (String, String)| {
                        let is_sample =
                            listed(&origin["slots"]).iter().any(|it| it["name"] == slot && it["why"] == "sample");
                        let rows =
                            serde_json::from_str(&value).ok().filter(|_| is_sample && value.starts_with(['[', '{']));
                        (slot, rows.unwrap_or(Value::String(value)))
                    };
                    let body = json!({"bindings": Map::from_iter(bindings.into_iter().map(value))});
                    origin = self.client.call(Method::PUT, &format!("{path}/bindings"), Some(&body)).await?;
                }
                self.slots(&origin)
            }
            Command::Add { file, share_in } => {
                let query = [("team", self.shelf(share_in).await?)];
                self.table(&[self.send_template("/templates/file", &query, &file).await?], COLUMNS)
            }
        }
    }

    /// The id of the team that is named, if one is.
    async fn shelf(&self, team: Option<String>) -> Result<Option<String>> {
        let Some(team) = team else { return Ok(None) };
        self.team_id(&team).await.map(Some)
    }

    async fn source_path(&self, name: &str, is_agent: bool) -> Result<String> {
        if !is_agent {
            return Ok(format!("/tasks/{}", self.task_id(name).await?));
        }
        super::agents::path_of(&self.client.list("/agents", &[], usize::MAX).await?, name)
    }

    async fn send_template(&self, path: &str, query: &[(&str, Option<String>)], file: &Path) -> Result<Value> {
        let answer = self.client.bytes(Method::POST, path, query, read(file)?).await;
        Ok(serde_json::from_slice(&answer?)?)
    }

    fn slots(&self, origin: &Value) -> Result<()> {
        let columns =
            [("SLOT", "/name"), ("KIND", "/kind"), ("OPEN", "/open"), ("BOUND", "/bound"), ("AT", "/places/0")];
        self.table(listed(&origin["slots"]), &columns)
    }

    async fn publish(&self, it: Publish) -> Result<()> {
        let path = self.source_path(&it.source, it.agent).await?;
        let mut body = json!({
            "name": it.name, "category": it.category, "tags": it.tags, "with_agent": it.with_agent, "remove": it.remove,
            "keep": it.keep, "team": self.shelf(it.share_in).await?, "replaces": it.replaces, "note": it.note,
            "description": it.description, "contributor": it.contributor,
        });
        let preview = self.client.post(&format!("{path}/publish/preview"), &body).await?;
        for removal in listed(&preview["removed"]) {
            eprintln!("taken out of {}: {}", text(&removal["field"]), text(&removal["why"]));
        }
        if it.preview {
            return output::json(if self.json { &preview } else { &preview["template"] });
        }
        body["digest"] = preview["digest"].clone();
        self.table(&[self.client.post(&format!("{path}/publish"), &body).await?], COLUMNS)
    }

    async fn check_template(&self, file: &Path) -> Result<()> {
        let report = self.send_template("/templates/file/check", &[], file).await?;
        if self.json {
            return output::json(&report);
        }
        let [name, kind, revision, by] =
            ["name", "kind", "revision", "contributor"].map(|key| text(&report["template"][key]));
        let mut shown =
            format!("{name} ({kind}, version {revision}, by {by})\n{}", rights("It will:", &report["rights"]));
        for slot in listed(&report["template"]["slots"]) {
            shown += &format!("Slot {} at {}\n", text(&slot["name"]), text(&slot["places"][0]));
        }
        if report["updates"].is_object() {
            shown += &format!("It updates {}.\n", text(&report["updates"]["name"]));
            shown += &rights("New rights, which need --consent:", &report["updates"]["new_rights"]);
        }
        output::result(shown.trim_end())
    }

    async fn import_template(&self, Import { template, name, consent, overwrite, separate }: Import) -> Result<()> {
        let made = match template.to_str().and_then(|id| id.parse::<Id>().ok()).filter(|_| !template.exists()) {
            Some(_) if consent || overwrite => bail!(BadInput("--consent and --overwrite go with a file".to_owned())),
            Some(id) => self.client.post(&format!("/templates/{id}/import"), &json!({"name": name})).await?,
            None => {
                let flags = [("consent", consent), ("overwrite", overwrite), ("separate", separate)];
                let query = Vec::from_iter(
                    flags.map(|(key, on)| (key, Some(on.to_string()))).into_iter().chain([("name", name)]),
                );
                self.send_template("/templates/file/import", &query, &template).await?
            }
        };
        if self.json {
            return output::json(&made);
        }
        let (kind, id) = (if made["state"].is_null() { "agent" } else { "task" }, text(&made["id"]));
        let origin = self.client.get(&format!("/{kind}s/{id}/origin")).await?;
        let heading = format!("The {kind} {} ({id}) is at version {}.", text(&made["name"]), origin["version"]);
        output::result(format!("{heading}\n{}", rights("It will:", &origin["rights"])).trim_end())?;
        if listed(&origin["slots"]).iter().any(|slot| slot["open"] == true) {
            self.slots(&origin)?;
            eprintln!("Fill the open slots with `lingshu templates bind`.");
        }
        Ok(())
    }
}

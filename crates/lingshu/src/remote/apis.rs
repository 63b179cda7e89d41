use anyhow::{Context, Result};
use reqwest::Method;
use serde_json::{Value, json};

use super::Session;
use super::client::Refusal;
use crate::{files, output};

#[derive(clap::Subcommand)]
pub enum Command {
    List,
    /// Make a skill of each operation in an OpenAPI document, or import that API again
    Import {
        /// Its skills are called api.NAME.OPERATION
        name: String,
        /// A file or an address. An API that came from an address needs none again
        source: Option<String>,
        /// The http connection that its skills use [default: as before, or the one called NAME]
        #[arg(long)]
        connection: Option<String>,
        /// Even if tasks use skills that would vanish
        #[arg(long)]
        force: bool,
    },
    /// List an API's skills
    Skills {
        name: String,
    },
    Remove {
        name: String,
        /// Even if tasks use its skills
        #[arg(long)]
        force: bool,
    },
}

impl Session {
    pub(super) async fn apis(&self, command: Command) -> Result<()> {
        let all = self.client.list("/apis", &[], usize::MAX).await?;
        let find = |name: &str| all.iter().find(|api| api["name"] == name).map(|api| output::text(&api["id"]));
        let id_of = |name: &str| find(name).with_context(|| format!("there is no imported API `{name}`"));
        let rows = match command {
            Command::List => all.clone(),
            Command::Import { name, source, connection, force } => {
                let mut body = source.map_or(Ok(json!({})), |source| files::api_source(&source))?;
                let saved = match find(&name) {
                    Some(id) => {
                        body["connection"] = json!(connection);
                        self.client.call(Method::PUT, &format!("/apis/{id}?force={force}"), Some(&body)).await
                    }
                    None => {
                        (body["connection"], body["name"]) = (json!(connection.as_ref().unwrap_or(&name)), json!(name));
                        self.client.post("/apis", &body).await
                    }
                };
                let saved = saved.map_err(mention_force)?;
                for skipped in saved["skipped"].as_array().into_iter().flatten() {
                    eprintln!("left out {}: {}", output::text(&skipped["operation"]), output::text(&skipped["reason"]));
                }
                vec![saved]
            }
            Command::Skills { name } => {
                let (id, mut skills) = (id_of(&name)?, self.client.list("/skills", &[], usize::MAX).await?);
                skills.retain(|skill: &Value| skill["set"]["id"] == id);
                return self.table(&skills, &[("SKILL", "/name"), ("EFFECT", "/effect"), ("TITLE", "/title/en")]);
            }
            Command::Remove { name, force } => {
                let removed =
                    self.client.call(Method::DELETE, &format!("/apis/{}?force={force}", id_of(&name)?), None).await;
                return removed.map(drop).map_err(mention_force);
            }
        };
        let columns =
            [("NAME", "/name"), ("TITLE", "/title"), ("VERSION", "/version"), ("SKILLS", "/skills"), ("URL", "/url")];
        self.table(&rows, &columns)
    }
}

fn mention_force(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref::<Refusal>() {
        Some(refusal) if refusal.code == "in_use" => {
            anyhow::anyhow!("{refusal}\nNothing was changed. Add --force to go on.")
        }
        _ => error,
    }
}

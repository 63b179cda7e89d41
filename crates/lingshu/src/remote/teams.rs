use anyhow::{Result, bail};
use lingshu_core::{Id, Sensitivity, TeamRole};
use reqwest::Method;
use serde_json::{Value, json};

use super::Session;
use crate::output;

const COLUMNS: &[(&str, &str)] =
    &[("ID", "/id"), ("NAME", "/name"), ("ROLE", "/role"), ("LEVEL", "/level"), ("PARENT", "/parent")];

const MEMBER_COLUMNS: &[(&str, &str)] =
    &[("USERNAME", "/username"), ("NAME", "/name"), ("ROLE", "/role"), ("ONLINE", "/online"), ("TASKS", "/tasks")];

#[derive(clap::Subcommand)]
pub enum Command {
    /// Those that you can enter
    List,
    /// Make a team, with you as its admin
    Create {
        name: String,
        #[arg(long)]
        description: Option<String>,
        /// The name or id of the team that it is to be under
        #[arg(long)]
        parent: Option<String>,
        /// internal, confidential, secret or top_secret
        #[arg(long)]
        level: Option<Sensitivity>,
    },
    /// List a team's members
    Members { name: String },
    /// Add a member, or change their role
    Add {
        name: String,
        username: String,
        /// admin, editor or viewer
        #[arg(long, default_value = "editor")]
        role: TeamRole,
    },
    /// Remove a member
    Remove {
        name: String,
        username: String,
        /// The member who takes their tasks; without one, those tasks stop
        #[arg(long, value_name = "USERNAME")]
        successor: Option<String>,
    },
}

impl Session {
    pub(super) async fn teams(&self, command: Command) -> Result<()> {
        match command {
            Command::List => self.table(&self.client.list("/teams", &[], usize::MAX).await?, COLUMNS),
            Command::Create { name, description, parent, level } => {
                let mut team = json!({"name": name, "description": description});
                if let Some(parent) = parent {
                    team["parent"] = json!(self.team_id(&parent).await?);
                }
                if let Some(level) = level {
                    team["level"] = json!(level);
                }
                self.table(&[self.client.post("/teams", &team).await?], COLUMNS)
            }
            Command::Members { name } => self.table(&self.roster(&name).await?.members, MEMBER_COLUMNS),
            Command::Add { name, username, role } => {
                let roster = self.roster(&name).await?;
                let member = match roster.id_of(&username) {
                    Ok(id) => {
                        let path = format!("{}/{id}", roster.path);
                        self.client.call(Method::PATCH, &path, Some(&json!({"role": role}))).await?
                    }
                    Err(_) => self.client.post(&roster.path, &json!({"username": username, "role": role})).await?,
                };
                self.table(&[member], MEMBER_COLUMNS)
            }
            Command::Remove { name, username, successor } => {
                let roster = self.roster(&name).await?;
                let mut path = format!("{}/{}", roster.path, roster.id_of(&username)?);
                if let Some(successor) = successor {
                    path += &format!("?successor={}", roster.id_of(&successor)?);
                }
                self.client.call(Method::DELETE, &path, None).await.map(drop)
            }
        }
    }

    pub(super) async fn team_id(&self, name: &str) -> Result<String> {
        if name.parse::<Id>().is_ok() {
            return Ok(name.to_owned());
        }
        let mut teams = self.client.list("/teams", &[], usize::MAX).await?;
        teams.retain(|team| team["name"] == name);
        match &teams[..] {
            [only] => Ok(output::text(&only["id"])),
            [] => bail!("you are in no team called `{name}`"),
            _ => bail!("several teams are called `{name}`; name it by its id"),
        }
    }

    async fn roster(&self, team: &str) -> Result<Roster> {
        let path = format!("/teams/{}/members", self.team_id(team).await?);
        Ok(Roster { members: self.client.list(&path, &[], usize::MAX).await?, path })
    }
}

struct Roster {
    path: String,
    members: Vec<Value>,
}

impl Roster {
    fn id_of(&self, username: &str) -> Result<String> {
        match self.members.iter().find(|member| member["username"] == username.to_lowercase()) {
            Some(member) => Ok(output::text(&member["id"])),
            None => bail!("`{username}` is not in this team"),
        }
    }
}

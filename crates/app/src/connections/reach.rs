//! The private addresses that the server's admin has opened to one team.

use lingshu_core::{Field, Id};
use lingshu_net::Allowlist;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Grantee;
use crate::{Actor, App, Error, Result};

pub(crate) const STORED_AS: &str = "reach";
const MOST_HOSTS: usize = 500;

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TeamReach {
    /// Such as erp.example.com, *.example.com, 10.0.0.5:8080 or 10.0.0.0/24.
    pub hosts: Vec<String>,
}

impl App {
    /// For the team's members and the server's admins.
    pub async fn team_reach(&self, actor: &Actor, team: Id) -> Result<TeamReach> {
        self.granted_to(actor, Grantee::Team(team)).await?;
        Ok(self.settings.reach.read().get(&team).cloned().unwrap_or_default())
    }

    /// It holds from the next step.
    pub async fn replace_team_reach(&self, actor: &Actor, team: Id, reach: TeamReach) -> Result<TeamReach> {
        let granting = self.granting(actor, Grantee::Team(team)).await?;
        if reach.hosts.len() > MOST_HOSTS {
            let remedy = format!("Name at most {MOST_HOSTS}, or use ranges.");
            return Err(Error::bad_field("hosts", "out_of_range", "that is too few or too many", remedy));
        }
        let wrong = reach.hosts.iter().enumerate().filter_map(|(index, host)| {
            // The message has its remedy.
            Some(Field::new("hosts").index(index).problem("bad_address", host.parse::<Allowlist>().err()?, ""))
        });
        let problems = Vec::from_iter(wrong);
        if !problems.is_empty() {
            return Err(Error::invalid(problems));
        }
        let _alone = self.settings.changing.lock().await;
        let mut all = self.settings.reach.read().clone();
        all.insert(team, reach.clone());
        all.retain(|_, reach| !reach.hosts.is_empty());
        let mut changes = self.audited(&granting, "team.reach", team, &reach.hosts.join(", "));
        changes.set_setting(STORED_AS, serde_json::to_string(&all)?);
        self.store.commit(changes).await?;
        *self.settings.reach.write() = all;
        self.engine.set_policy(self.settings.policy()?);
        Ok(reach)
    }
}

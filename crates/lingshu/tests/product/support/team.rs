use serde_json::json;

use super::{Client, text};

/// A team, and its three members acting inside it. They are called `NAME-admin`, `NAME-editor` and `NAME-viewer`.
pub struct Team {
    pub id: String,
    pub admin: Client,
    pub editor: Client,
    pub viewer: Client,
}

impl Client {
    /// The same user, with `?space=` on every request.
    pub fn within(&self, space: &str) -> Client {
        Client { space: Some(space.to_owned()), ..self.clone() }
    }

    /// The same user, in their private space.
    pub fn at_home(&self) -> Client {
        Client { space: None, ..self.clone() }
    }

    pub async fn user_id(&self) -> String {
        text(&self.at_home().get("/auth/me").await["id"]).to_owned()
    }

    /// Gives the id of a new team whose admin is this user.
    pub async fn new_team(&self, name: &str) -> String {
        text(&self.post("/teams", json!({"name": name})).await["id"]).to_owned()
    }

    /// For a server admin, who is not in the team.
    pub async fn team(&self, name: &str) -> Team {
        let admin = self.new_member(&format!("{name}-admin")).await;
        let id = admin.new_team(name).await;
        let join = async |role: &str| {
            let username = format!("{name}-{role}");
            let member = self.new_member(&username).await;
            admin.post(&format!("/teams/{id}/members"), json!({"username": username, "role": role})).await;
            member.within(&id)
        };
        let (editor, viewer) = (join("editor").await, join("viewer").await);
        Team { admin: admin.within(&id), editor, viewer, id }
    }
}

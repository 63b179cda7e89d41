//! An invitation gives nothing until it is accepted.

use std::time::Duration;

use lingshu_core::{Id, NotificationKind, TeamRole};
use lingshu_store::{InvitationRow, Topic};

use super::members::MOST_MEMBERS;
use crate::{Actor, App, Error, Invitation, InvitationAnswer, InvitationDecision, List, NewMember, Person, Result};

const LASTS: Duration = Duration::from_secs(14 * 24 * 3600);

impl App {
    pub async fn team_invitations(&self, actor: &Actor, team: Id) -> Result<List<Invitation>> {
        self.enter_team(actor, team, TeamRole::Viewer).await?;
        self.invitation_views(self.store.invitations_by(team, self.engine.now()).await?).await
    }

    /// It takes the place of an earlier one for the same user.
    pub async fn invite(&self, actor: &Actor, id: Id, new: NewMember) -> Result<Invitation> {
        let _alone = self.teams.alone().await;
        let (inside, team) = self.enter_team(actor, id, TeamRole::Admin).await?;
        let (user, now) = (self.user_to_join(&new.username).await?, self.engine.now());
        self.check_newcomer(&team, &user).await?;
        if self.store.invitations_by(id, now).await?.len() >= MOST_MEMBERS {
            return Err(Error::conflict("too_many", format!("a team has at most {MOST_MEMBERS} open invitations")));
        }
        let row = InvitationRow {
            id: Id::generate(),
            space_id: id,
            user_id: user.id,
            role: new.role,
            invited_by: actor.user.id,
            created_at: now,
            expires_at: now + LASTS,
        };
        let mut changes =
            self.audited(&inside, "invitation.create", row.id, &format!("{}, {}", user.username, new.role));
        let message = format!("`{}` invites you to this team", actor.user.shown_name());
        changes.delete_invitation(id, user.id).insert(&row);
        changes.insert(&self.note_for(&user, NotificationKind::Invitation, &team.name, &message));
        self.store.commit(changes).await?;
        self.invitation_views(vec![row]).await?.items.pop().ok_or_else(missing)
    }

    pub async fn withdraw_invitation(&self, actor: &Actor, team: Id, id: Id) -> Result<()> {
        let _alone = self.teams.alone().await;
        let (inside, _) = self.enter_team(actor, team, TeamRole::Admin).await?;
        let row = find(self.store.invitations_by(team, self.engine.now()).await?, id)?;
        let mut changes = self.audited(&inside, "invitation.withdraw", id, &self.user_row(row.user_id).await?.username);
        changes.delete(&row);
        self.store.commit(changes).await?;
        self.store.announce(team, Topic::Members);
        Ok(())
    }

    /// The actor's own, the latest first.
    pub async fn invitations(&self, actor: &Actor) -> Result<List<Invitation>> {
        self.invitation_views(self.store.invitations_for(actor.user.id, self.engine.now()).await?).await
    }

    pub async fn answer_invitation(&self, actor: &Actor, id: Id, answer: InvitationAnswer) -> Result<Invitation> {
        let _alone = self.teams.alone().await;
        let row = find(self.store.invitations_for(actor.user.id, self.engine.now()).await?, id)?;
        let (team, user) = (self.space_row(row.space_id).await?, self.user_row(row.user_id).await?);
        let accepts = answer.decision == InvitationDecision::Accept;
        let action = if accepts { "invitation.accept" } else { "invitation.decline" };
        let mut changes = self.entry_by(Some(actor), team.id, action, id, &format!("{}, {}", user.username, row.role));
        changes.delete(&row);
        if accepts {
            // Or an admin who is being removed could leave a way back in.
            if self.store.role_in(team.id, &*self.user_row(row.invited_by).await?).await? != Some(TeamRole::Admin) {
                let detail = "whoever invited you is no longer an admin of the team; ask for a new invitation";
                return Err(Error::conflict("stale_invitation", detail));
            }
            self.admit(&team, &user, row.role, None, &mut changes).await?;
        }
        self.store.commit(changes).await?;
        self.store.announce(team.id, Topic::Members);
        self.invitation_views(vec![row]).await?.items.pop().ok_or_else(missing)
    }

    async fn invitation_views(&self, rows: Vec<InvitationRow>) -> Result<List<Invitation>> {
        let people = Vec::from_iter(rows.iter().flat_map(|row| [row.user_id, row.invited_by]));
        let (users, mut views) = (self.store.users_by_id(people).await?, Vec::new());
        for InvitationRow { id, space_id: team, user_id, role, invited_by, created_at, expires_at } in rows {
            let [user, invited_by] = [user_id, invited_by].map(|id| users.get(&id).map(Person::from));
            if let (Some(space), Some(user), Some(invited_by)) = (self.store.space(team).await?, user, invited_by) {
                let team_name = space.name.clone();
                views.push(Invitation { id, team, team_name, user, role, invited_by, created_at, expires_at });
            }
        }
        Ok(List::new(views, None))
    }
}

fn missing() -> Error {
    Error::not_found("invitation")
}

fn find(rows: Vec<InvitationRow>, id: Id) -> Result<InvitationRow> {
    rows.into_iter().find(|row| row.id == id).ok_or_else(missing)
}

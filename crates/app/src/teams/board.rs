//! A team's discussion board, and the stream that says when its page should read something again.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, StreamExt, stream};
use lingshu_core::{Id, TeamRole};
pub use lingshu_store::Topic;
use lingshu_store::{Changes, Feed, PostRow};

use crate::{Actor, App, Error, List, NewPost, Paging, Person, Post, Result};

const LONGEST_POST: usize = 4000;
/// So that a burst of runs makes one hint.
const HINTS_APART: Duration = Duration::from_millis(500);
/// For presence, and for the follower's own rights.
const LOOK_EVERY: Duration = Duration::from_secs(2);

impl App {
    /// The latest first.
    pub async fn posts(&self, actor: &Actor, team: Id, paging: Paging) -> Result<List<Post>> {
        self.enter_team(actor, team, TeamRole::Viewer).await?;
        let page = self.store.posts(team, paging.page()?).await?;
        let authors = self.store.users_by_id(Vec::from_iter(page.items.iter().map(|row| row.user_id))).await?;
        let view = |PostRow { id, user_id, text, created_at, .. }| {
            Some(Post { id, author: authors.get(&user_id)?.into(), text, created_at })
        };
        Ok(List::new(page.items.into_iter().filter_map(view).collect(), page.next))
    }

    pub async fn add_post(&self, actor: &Actor, team: Id, NewPost { text }: NewPost) -> Result<Post> {
        self.enter_team(actor, team, TeamRole::Viewer).await?;
        if text.trim().is_empty() || text.chars().count() > LONGEST_POST {
            let remedy = format!("Use 1 to {LONGEST_POST} characters.");
            return Err(Error::bad_field("text", "out_of_range", "that cannot be a message", remedy));
        }
        let (id, created_at, mut changes) = (Id::generate(), self.engine.now(), Changes::default());
        changes.insert(&PostRow { id, space_id: team, user_id: actor.user.id, text: text.clone(), created_at });
        self.store.commit(changes).await?;
        Ok(Post { id, author: Person::from(&*actor.user), text, created_at })
    }

    /// By its author, or an admin.
    pub async fn delete_post(&self, actor: &Actor, team: Id, id: Id) -> Result<()> {
        let (inside, _) = self.enter_team(actor, team, TeamRole::Viewer).await?;
        let row = self.store.post(team, id).await?.ok_or_else(|| Error::not_found("message"))?;
        if row.user_id != actor.user.id {
            inside.require(TeamRole::Admin)?;
        }
        let mut changes = self.audited(&inside, "message.delete", id, &self.user_row(row.user_id).await?.username);
        changes.delete(&row);
        self.store.commit(changes).await?;
        self.store.announce(team, Topic::Message);
        Ok(())
    }

    /// It begins with every topic, so that nothing is missed between a read and this, and ends with the actor's rights.
    pub async fn team_events(
        self: Arc<App>,
        actor: Actor,
        team: Id,
    ) -> Result<impl Stream<Item = Topic> + Send + use<>> {
        self.enter_team(&actor, team, TeamRole::Viewer).await?;
        let feed = self.store.follow(team);
        let mut follower =
            Follower { app: self, user: actor.user.id, team, feed, members: Vec::new(), online: Vec::new() };
        follower.look(true).await?;
        let later = stream::unfold(follower, |mut follower| async move {
            let topics = follower.next().await.ok()?;
            Some((stream::iter(topics), follower))
        });
        Ok(stream::iter(Topic::ALL).chain(later.flatten()))
    }
}

struct Follower {
    app: Arc<App>,
    user: Id,
    team: Id,
    feed: Feed,
    members: Vec<Id>,
    online: Vec<Id>,
}

impl Follower {
    async fn next(&mut self) -> Result<Vec<Topic>> {
        tokio::time::sleep(HINTS_APART).await;
        let mut topics = tokio::time::timeout(LOOK_EVERY - HINTS_APART, self.feed.next()).await.unwrap_or_default();
        let user = self.app.user_row(self.user).await?;
        self.app.store.role_in(self.team, &user).await?.ok_or_else(|| Error::not_found("space"))?;
        let has_members = topics.contains(&Topic::Members);
        if self.look(has_members).await? && !has_members {
            topics.push(Topic::Members);
        }
        Ok(topics)
    }

    /// Whether anyone has come online or gone.
    async fn look(&mut self, members_have_changed: bool) -> Result<bool> {
        if members_have_changed {
            self.members = self.app.store.members(&[self.team], None).await?.iter().map(|(_, user)| user.id).collect();
        }
        let (presence, now) = (&self.app.teams.presence, self.app.engine.now());
        let online = Vec::from_iter(self.members.iter().copied().filter(|user| presence.is_online(*user, now)));
        Ok(std::mem::replace(&mut self.online, online) != self.online)
    }
}

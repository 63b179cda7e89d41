//! Spaces, teams and their people, as the API takes and gives them.

use lingshu_core::{Id, Sensitivity, TeamRole, Time};
use lingshu_store::UserRow;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::{IntoParams, ToSchema};

/// A space that the caller can enter.
#[derive(Debug, Serialize, ToSchema)]
pub struct Space {
    pub id: Id,
    pub name: String,
    pub kind: SpaceKind,
    /// The caller's.
    pub role: TeamRole,
    #[schema(required)]
    pub level: Option<Sensitivity>,
    #[schema(required)]
    pub parent: Option<Id>,
    /// The caller is no member, and enters as an admin of a team above it.
    pub overseen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SpaceKind {
    Private,
    Team,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Person {
    pub id: Id,
    pub username: String,
    /// Their name, or else their username.
    pub name: String,
}

impl From<&UserRow> for Person {
    fn from(user: &UserRow) -> Person {
        Person { id: user.id, username: user.username.clone(), name: user.shown_name().to_owned() }
    }
}

/// A team in a list.
#[derive(Debug, Serialize, ToSchema)]
pub struct TeamBrief {
    /// Also its space's.
    pub id: Id,
    pub name: String,
    #[schema(required)]
    pub level: Option<Sensitivity>,
    #[schema(required)]
    pub parent: Option<Id>,
    /// The caller's; null for a team that they cannot enter.
    #[schema(required)]
    pub role: Option<TeamRole>,
    pub admins: Vec<Person>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Team {
    /// Also its space's.
    pub id: Id,
    pub name: String,
    #[schema(required)]
    pub description: Option<String>,
    #[schema(required)]
    pub level: Option<Sensitivity>,
    #[schema(required)]
    pub parent: Option<Id>,
    /// The caller's.
    pub role: TeamRole,
    /// The caller is no member, and enters as an admin of a team above it.
    pub overseen: bool,
    pub members: i64,
    pub tasks: i64,
    /// Those shared with the team.
    pub templates: i64,
    /// Its files, documents and skills, as measured. For a large team it may be a minute old.
    pub storage_bytes: i64,
    /// Those directly below it that the caller can enter.
    pub sub_teams: Vec<SubTeam>,
    pub usage: TeamUsage,
    pub created_at: Time,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SubTeam {
    pub id: Id,
    pub name: String,
    #[schema(required)]
    pub level: Option<Sensitivity>,
    pub members: i64,
    pub tasks: i64,
    pub storage_bytes: i64,
    /// Of the last 30 days.
    pub usage: Activity,
}

/// The last 30 days, in the server's zone.
#[derive(Debug, Serialize, ToSchema)]
pub struct TeamUsage {
    pub total: Activity,
    /// Oldest first.
    pub days: Vec<DayActivity>,
    /// By whose rights the runs had, most runs first. It includes those who have left.
    pub members: Vec<MemberActivity>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, ToSchema)]
pub struct Activity {
    /// Without trials, sub-tasks and chats. The next three tell how they ended; the rest are live.
    pub runs: i64,
    pub succeeded: i64,
    /// With those that timed out or were interrupted.
    pub failed: i64,
    pub cancelled: i64,
    /// Requests to models, in chats too.
    pub model_calls: i64,
    /// In and out.
    pub tokens: i64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct DayActivity {
    #[schema(value_type = String, format = Date)]
    pub date: jiff::civil::Date,
    #[serde(flatten)]
    pub activity: Activity,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct MemberActivity {
    #[serde(flatten)]
    pub person: Person,
    #[serde(flatten)]
    pub activity: Activity,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewTeam {
    pub name: String,
    pub description: Option<String>,
    /// Makes it a sub-team. The caller must be an admin there.
    pub parent: Option<Id>,
    /// Its parent's unless named, and no higher than the caller's clearance.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Sensitivity>)]
    pub level: Option<Option<Sensitivity>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TeamChange {
    pub name: Option<String>,
    /// Empty removes it.
    pub description: Option<String>,
    /// Null removes it. Every member must be cleared for a higher one, and a lower one needs a release.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Sensitivity>)]
    pub level: Option<Option<Sensitivity>>,
}

/// Tells a null from a key that was left out.
pub fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(value: D) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct TeamFilter {
    /// Every team on the server. For its admins.
    pub all: Option<bool>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct TeamDeletion {
    /// The team's name. Without it, a team that holds anything gives 409 `not_empty`.
    pub confirm: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct TeamMember {
    /// The user's.
    pub id: Id,
    pub username: String,
    /// Their name, or else their username.
    pub name: String,
    #[schema(required)]
    pub job_title: Option<String>,
    pub role: TeamRole,
    /// They made a request, or held a stream open, within the last minute. API keys do not count.
    pub online: bool,
    /// Their account is disabled.
    pub disabled: bool,
    /// The directory whose group brought them in, if no person did.
    #[schema(required)]
    pub via: Option<String>,
    /// How many of the team's tasks run with their rights.
    pub tasks: i64,
    pub joined_at: Time,
}

/// For adding at once, and for inviting.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMember {
    pub username: String,
    pub role: TeamRole,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MemberChange {
    pub role: TeamRole,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Succession {
    /// An editor or admin of the team who takes their tasks. Without one, those that are started stop.
    #[param(value_type = Option<String>)]
    pub successor: Option<Id>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PeopleFilter {
    /// A part of the username or name, in any case.
    pub q: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Invitation {
    pub id: Id,
    pub team: Id,
    pub team_name: String,
    pub user: Person,
    pub role: TeamRole,
    pub invited_by: Person,
    pub created_at: Time,
    pub expires_at: Time,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct InvitationAnswer {
    pub decision: InvitationDecision,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum InvitationDecision {
    Accept,
    Decline,
}

/// A message on a team's board.
#[derive(Debug, Serialize, ToSchema)]
pub struct Post {
    pub id: Id,
    pub author: Person,
    pub text: String,
    pub created_at: Time,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPost {
    /// Up to 4,000 characters of plain text.
    pub text: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TeamHandover {
    /// A member, or someone who has left.
    pub from: Id,
    /// An editor or admin of the team.
    pub to: Id,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UserHandover {
    pub to: Id,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct HandedOver {
    pub tasks: usize,
    /// The team that their private space has become, if it held anything.
    #[schema(required)]
    pub team: Option<Id>,
    /// The names of teams in which they still have tasks, since the successor is no editor there.
    pub left_in: Vec<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Criticality {
    pub critical: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Archival {
    pub archived: bool,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct IdleFilter {
    /// Not used for this long. 30 unless named.
    pub days: Option<u16>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct IdleItem {
    pub kind: IdleKind,
    pub id: Id,
    pub name: String,
    /// Null if it has not been used since records began.
    #[schema(required)]
    pub last_used_at: Option<Time>,
    pub created_at: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum IdleKind {
    Task,
    Agent,
    Connection,
    Pack,
    Api,
    Collection,
}

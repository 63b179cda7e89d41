//! The tables as they are today. `migrations` has how they came to be.

use lingshu_core::{Id, NotificationKind, Origin, Role, Time, WaitingFor};

use crate::changes::Row;

macro_rules! tables {
    ($($(#[$doc:meta])* $alias:ident in $module:ident $table:literal key($($key:ident: $key_type:ty),+) { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        pub type $alias = $module::Model;

        pub mod $module {
            #[allow(unused_imports)]
            use {crate::Payload, lingshu_core::*};
            use sea_orm::entity::prelude::{
                ActiveModelBehavior, DeriveEntityModel, DerivePrimaryKey, DeriveRelation, EntityTrait, EnumIter, PrimaryKeyTrait,
            };

            #[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
            #[sea_orm(table_name = $table)]
            pub struct Model {
                $(#[sea_orm(primary_key, auto_increment = false)] pub $key: $key_type,)+
                $($fields)*
            }

            #[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
            pub enum Relation {}

            impl ActiveModelBehavior for ActiveModel {}
        }

        impl Row for $alias {}
    )*};
}

mod audit_log;
mod collections;
mod context;
mod experience;
mod listings;
mod memories;
mod origins;
mod passages;
mod rules;
mod sign_in;
mod spaces;

pub use audit_log::*;
pub use collections::*;
pub use context::*;
pub use experience::*;
pub use listings::*;
pub use memories::*;
pub use origins::*;
pub use passages::*;
pub use rules::*;
pub use sign_in::*;
pub use spaces::*;

tables! {
    /// One row, by which processes on the same database keep out of each other's way.
    NodeRow in node "node" key(id: i64) {
        pub processes: i64,
        pub epoch: i64,
        /// The last batch that the epoch's holder committed.
        pub batch: i64,
    }

    UserRow in user "users" key(id: Id) {
        /// Their private space.
        pub space_id: Id,
        pub username: String,
        pub name: Option<String>,
        pub job_title: Option<String>,
        pub password_hash: String,
        pub role: Role,
        pub clearance: Option<Sensitivity>,
        pub disabled: bool,
        pub created_at: Time,
    }

    /// A login token or, if it has a name, an API key.
    CredentialRow in credential "credentials" key(id: Id) {
        pub space_id: Id,
        pub user_id: Id,
        pub name: Option<String>,
        pub prefix: String,
        pub hash: String,
        /// Of an API key, as JSON.
        pub scope: Option<String>,
        pub disabled: bool,
        pub expires_at: Option<Time>,
        pub created_at: Time,
    }

    SettingRow in setting "settings" key(space_id: Id, name: String) {
        pub value: String,
    }

    CalendarRow in calendar "calendars" key(space_id: Id, name: String, year: i32) {
        pub days: String,
    }

    ConnectionRow in connection "connections" key(id: Id) {
        pub space_id: Id,
        pub name: String,
        pub kind: String,
        pub config: String,
        /// Encrypted.
        pub secret: Option<String>,
        pub revision: i64,
        pub created_at: Time,
        pub updated_at: Time,
    }

    /// Skills that a space has added together, such as one API's.
    SkillSetRow in skill_set "skill_sets" key(id: Id) {
        pub space_id: Id,
        pub kind: String,
        pub name: String,
        pub title: String,
        pub version: String,
        pub connection_id: Option<Id>,
        /// The address that it came from.
        pub source: Option<String>,
        /// What gave no skill, as a JSON list.
        pub skipped: String,
        pub critical: bool,
        pub skills: i64,
        /// Of their definitions.
        pub bytes: i64,
        pub created_at: Time,
        pub updated_at: Time,
    }

    /// It never changes: a new import makes new rows.
    SkillRow in skill "skills" key(id: Id) {
        pub space_id: Id,
        pub set_id: Id,
        pub name: String,
        pub definition: String,
    }

    TaskRow in task "tasks" key(id: Id) {
        pub space_id: Id,
        pub name: String,
        pub description: Option<String>,
        pub category: Option<String>,
        pub draft: bool,
        pub started: bool,
        /// Only an admin of its space changes it.
        pub critical: bool,
        pub archived: bool,
        /// It was stopped because its user may no longer run it, and starts again when it is handed over.
        pub orphaned: bool,
        pub version: i32,
        pub version_id: Id,
        /// Whoever last saved or started it; its triggers run with their rights.
        pub user_id: Id,
        pub triggers: String,
        pub webhook_hash: Option<String>,
        pub created_at: Time,
        pub updated_at: Time,
    }

    VersionRow in version "versions" key(id: Id) {
        pub space_id: Id,
        pub task_id: Id,
        pub number: i32,
        pub document: String,
        pub user_id: Id,
        pub created_at: Time,
    }

    /// Every slot of the task up to `through` has been dealt with.
    CursorRow in cursor "cursors" key(task_id: Id) {
        pub space_id: Id,
        pub through: Time,
    }

    /// A value that a task remembers.
    StateRow in state "states" key(task_id: Id, name: String) {
        pub space_id: Id,
        /// As JSON; none after a reset.
        pub value: Option<String>,
        /// When the run that set it had started, or when it was reset.
        pub turn: Id,
        pub run_id: Option<Id>,
        pub updated_at: Time,
    }

    /// A trigger that watches a folder or a broker, while its task is started.
    WatchRow in watch "watches" key(task_id: Id, name: String) {
        pub space_id: Id,
        /// New each time that the task is started.
        pub id: Id,
        pub since: Time,
        pub trouble: Option<String>,
        pub trouble_at: Option<Time>,
        /// There has been a notification of this trouble.
        pub told: bool,
    }

    /// Something that such a trigger has seen.
    SightingRow in sighting "sightings" key(task_id: Id, watch: String, name: String) {
        pub space_id: Id,
        pub value: String,
    }

    SlotRow in slot "slots" key(task_id: Id, due_at: Time) {
        pub space_id: Id,
        pub reason: Option<SkipReason>,
        pub detail: Option<String>,
        pub run_id: Option<Id>,
    }

    RunRow in run "runs" key(id: Id) {
        pub space_id: Id,
        pub kind: RunKind,
        pub task_id: Option<Id>,
        /// The pinned definition.
        pub version_id: Id,
        pub name: String,
        pub user_id: Id,
        /// It goes back to what its user said to an agent, so nobody else is shown it.
        pub personal: bool,
        pub origin: Origin,
        pub due_at: Option<Time>,
        pub timezone: String,
        pub parent_id: Option<Id>,
        pub parent_position: Option<i64>,
        pub root_id: Id,
        /// How many runs led to this one, as sub-tasks or by `after`.
        pub depth: i32,
        pub input: Payload,
        /// Its task's state when it started, if the task has any.
        pub state: Option<Payload>,
        /// As JSON: what narrows its user's rights, if it is an agent's turn or has one above it.
        pub governance: Option<String>,
        pub created_at: Time,
        pub status: Status,
        pub waiting_for: Option<WaitingFor>,
        pub wake_at: Option<Time>,
        pub deadline: Option<Time>,
        /// How often it has been resumed.
        pub round: i32,
        /// The number of the event that this row's last change was.
        pub seq: i64,
        /// The epoch of the server that wrote it last.
        pub epoch: i64,
        pub degraded: bool,
        pub output: Option<Payload>,
        pub error: Option<String>,
        pub started_at: Option<Time>,
        /// A rule's time limit counts from here, or else from the start.
        pub resumed_at: Option<Time>,
        pub ended_at: Option<Time>,
    }

    AgentRow in agent "agents" key(id: Id) {
        pub space_id: Id,
        pub name: String,
        /// Conversations that name no agent get this one.
        pub is_default: bool,
        pub archived: bool,
        pub document: String,
        pub created_at: Time,
        pub updated_at: Time,
    }

    PackRow in pack "packs" key(id: Id) {
        pub space_id: Id,
        pub name: String,
        pub version: i64,
        /// What the current version says of itself, as JSON.
        pub manifest: String,
        /// The id of the connection that fills each variable, as JSON.
        pub variables: String,
        pub critical: bool,
        pub created_at: Time,
        pub updated_at: Time,
    }

    PackVersionRow in pack_version "pack_versions" key(pack_id: Id, version: i64) {
        pub space_id: Id,
        pub author: String,
        pub agent: Option<String>,
        pub restored_from: Option<i64>,
        pub instructions: String,
        /// Their paths and digests, as JSON.
        pub files: String,
        pub created_at: Time,
    }

    /// Shared by all of a pack's versions that hold it.
    PackFileRow in pack_file "pack_files" key(id: Id) {
        pub pack_id: Id,
        pub space_id: Id,
        pub digest: String,
        /// In base64.
        pub content: String,
    }

    ConversationRow in conversation "conversations" key(id: Id) {
        pub space_id: Id,
        /// Nobody else is shown it.
        pub user_id: Id,
        pub agent_id: Id,
        pub title: String,
        pub approval: ApprovalMode,
        pub mode: ChatMode,
        /// The MCP servers whose tools it adds to its agent's, as a JSON list.
        pub mounts: String,
        /// Its progress note, as JSON.
        pub progress: Option<String>,
        /// By that note, work is left that triage is to wake the agent for.
        pub is_open: bool,
        /// Its latest turn, or else its own id. Lists are in this order.
        pub last_id: Id,
        pub created_at: Time,
        pub updated_at: Time,
    }

    /// The run with this id is an agent's turn, which goes when its owner does: a conversation, a task or an agent.
    TurnRow in turn "turns" key(owner_id: Id, id: Id) {
        pub space_id: Id,
        /// None unless a person wrote it to the conversation.
        pub message: Option<String>,
        pub answer: Option<String>,
        /// What later turns are told of it, as JSON.
        pub recollection: Option<String>,
    }

    /// A day's requests to one model. The day reads like 20270104, and the agent is 0 where there was none.
    UsageRow in usage "model_usage" key(
        space_id: Id, day: i32, user_id: Id, agent_id: Id, connection: String, model: String
    ) {
        pub calls: i64,
        /// Those whose tokens are a guess.
        pub estimated_calls: i64,
        pub input_tokens: i64,
        pub output_tokens: i64,
    }

    /// What counts against one budget: in a run at the top or on a day, by an agent, a user or (0) nobody.
    SpendingRow in spending "spendings" key(period: Id, owner_id: Id) {
        pub space_id: Id,
        pub calls: i64,
        pub tokens: i64,
    }

    /// A run that is removed after a day.
    TrialRow in trial "trials" key(id: Id) {
        pub space_id: Id,
        /// In place of a version. A trial's sub-task has a version, and none of this.
        pub definition: Option<Payload>,
        pub created_at: Time,
    }

    StepRow in step "steps" key(run_id: Id, position: i64) {
        pub space_id: Id,
        pub path: String,
        pub skill: String,
        pub status: Status,
        pub effect: Option<Effect>,
        /// A write was begun and nobody knows whether it took place.
        pub uncertain: bool,
        pub waiting_for: Option<WaitingFor>,
        pub wake_at: Option<Time>,
        /// The approval or the child run that it waits for.
        pub link_id: Option<Id>,
        /// The approval that its call needs before it runs, until a call has used it up.
        pub permit_id: Option<Id>,
        pub attempts: i32,
        /// Since the run was last resumed.
        pub failures: i32,
        pub seq: i64,
        pub input: Option<Payload>,
        pub output: Option<Payload>,
        pub error: Option<String>,
        pub started_at: Time,
        pub ended_at: Option<Time>,
        /// Of the processes that its last attempt ran.
        pub cpu_ms: Option<i64>,
        pub peak_memory_bytes: Option<i64>,
        /// What the guard would have done, had it not been set only to warn.
        pub warning: Option<String>,
    }

    /// A part of a step's work that is done, and that no further attempt does again.
    MarkRow in mark "marks" key(run_id: Id, step: i64, name: String) {
        pub space_id: Id,
        pub at: Time,
    }

    /// The lines that one transition wrote, as a JSON list; `seq` is the last one's.
    LogRow in log "logs" key(run_id: Id, seq: i64) {
        pub space_id: Id,
        pub lines: String,
    }

    /// News for a run, kept until its owner has acted on it.
    SignalRow in signal "signals" key(run_id: Id, id: Id) {
        pub space_id: Id,
        pub body: String,
    }

    ApprovalRow in approval "approvals" key(id: Id) {
        pub space_id: Id,
        /// The one person who sees it, if its run is personal.
        pub user_id: Option<Id>,
        pub run_id: Id,
        pub position: i64,
        pub step: String,
        pub name: String,
        pub message: String,
        pub status: ApprovalStatus,
        pub expires_at: Time,
        pub decided_by: Option<Id>,
        pub comment: Option<String>,
        pub created_at: Time,
    }

    NotificationRow in notification "notifications" key(id: Id) {
        pub space_id: Id,
        /// The one person whom it is for. Without one it is for all of the space.
        pub user_id: Option<Id>,
        pub kind: NotificationKind,
        pub task_id: Option<Id>,
        pub run_id: Option<Id>,
        pub subject: String,
        pub message: String,
        pub alert_id: Option<Id>,
        pub sound: bool,
        /// For everyone who sees it. In a team, each has their own readings besides.
        pub read_at: Option<Time>,
        pub created_at: Time,
    }

    /// One member has read the team's notification with this id.
    ReadingRow in reading "readings" key(space_id: Id, user_id: Id, id: Id) {
        pub all_before: bool,
        pub at: Time,
    }

    /// How a task is doing, as far as alerts go. One that has never needed this has no row.
    StandingRow in standing "standings" key(task_id: Id) {
        pub space_id: Id,
        /// In a row.
        pub failures: i64,
        /// No deadline is owed for the slots up to this time.
        pub through: Time,
        /// It has told of a deadline that it missed by being stopped, and has not been started since.
        pub silenced: bool,
    }

    AlertRow in alert "alerts" key(id: Id) {
        pub space_id: Id,
        pub task_id: Id,
        pub kind: AlertKind,
        pub subject: String,
        pub run_id: Option<Id>,
        pub message: String,
        pub cause: Option<OverdueCause>,
        pub need_by: Option<Time>,
        pub count: i64,
        pub sound: bool,
        pub raised_at: Time,
        pub last_at: Time,
        pub recovered_at: Option<Time>,
        pub acknowledged_by: Option<Id>,
        pub acknowledged_at: Option<Time>,
        pub assignee: Option<Id>,
        pub closed: bool,
        pub closed_by: Option<Id>,
        pub closed_at: Option<Time>,
        pub note: Option<String>,
    }

    /// The run with this id tells one of a task's channels of something.
    DeliveryRow in delivery "deliveries" key(id: Id) {
        pub space_id: Id,
        pub task_id: Id,
        pub alert_id: Option<Id>,
        pub kind: NotificationKind,
        pub channel: String,
    }

    /// A change to a space's figures that is yet to be folded into its roll-up.
    TallyRow in tally "tallies" key(id: Id) {
        pub space_id: Id,
        pub at: Time,
        pub counts: String,
    }

    /// A space's figures for the quarter of an hour that begins `at`.
    RollupRow in rollup "rollups" key(space_id: Id, at: Time) {
        pub counts: String,
    }
}

impl NotificationRow {
    /// Unread, silent, and about no task.
    pub fn new(space_id: Id, kind: NotificationKind, subject: String, message: String, created_at: Time) -> Self {
        let (id, user_id, task_id, run_id, alert_id, read_at) = (Id::generate(), None, None, None, None, None);
        Self {
            id,
            space_id,
            user_id,
            kind,
            task_id,
            run_id,
            subject,
            message,
            alert_id,
            sound: false,
            read_at,
            created_at,
        }
    }

    /// For this member alone.
    pub fn to(self, user: Id) -> Self {
        Self { user_id: Some(user), ..self }
    }

    pub fn about(run: &RunRow, kind: NotificationKind, message: String, now: Time) -> Self {
        Self {
            user_id: run.private_to(),
            task_id: run.task_id,
            run_id: Some(run.id),
            ..Self::new(run.space_id, kind, run.name.clone(), message, now)
        }
    }
}

impl UserRow {
    /// An admin has an admin's powers only in their own space.
    pub fn powers_in(&self, space: Id) -> Role {
        if space == self.space_id { self.role } else { Role::Member }
    }

    /// What other people know them by.
    pub fn shown_name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.username)
    }
}

impl RunRow {
    pub fn private_to(&self) -> Option<Id> {
        self.personal.then_some(self.user_id)
    }

    pub fn is_seen_by(&self, user: Id) -> bool {
        !self.personal || self.user_id == user
    }

    pub fn is_trial(&self) -> bool {
        self.origin == Origin::Trial
    }

    /// The task that it counts for. A trial counts for none.
    pub fn own_task(&self) -> Option<Id> {
        self.task_id.filter(|_| !self.is_trial())
    }
}

impl StepRow {
    /// The sub-task's run. An approval is linked only while the step waits for it.
    pub fn child(&self) -> Option<Id> {
        self.link_id.filter(|_| self.waiting_for != Some(WaitingFor::Approval))
    }
}

//! Closed sets of words. Each is spelt the same in the API and in the store.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

macro_rules! words {
    ($($(#[$meta:meta])* enum $name:ident $body:tt)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
        #[cfg_attr(feature = "columns", derive(sea_orm::DeriveValueType), sea_orm(value_type = "String"))]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        $(#[$meta])*
        pub enum $name $body
    )*};
}

words! {
    /// The state of a run or of a step. Only steps are ever `skipped`.
    enum Status { Queued, Running, Waiting, Succeeded, Failed, TimedOut, Cancelled, Interrupted, Skipped }

    /// What a call does to the world. Only a read may be repeated when its outcome is unknown.
    enum Effect { Read, Write, Send, Destructive }

    /// What a queued or waiting run, or a waiting step, needs in order to go on.
    enum WaitingFor { Worker, PreviousRun, Sleep, Approval, SubTask, Retry, Rule }

    /// What started a run. A trial's sub-tasks are trials too. An alert's run only delivers it.
    enum Origin { Manual, Schedule, Webhook, After, File, Mqtt, Parent, Trial, Alert, Chat }

    /// Which driver picks a run's steps.
    enum RunKind { Graph, Trial, Delivery, Agent }

    enum SlotOutcome { Ran, Skipped }

    /// Why a due slot started no run.
    enum SkipReason { Overlap, QueueFull, Missed, Holiday }

    enum ApprovalStatus { Pending, Approved, Rejected, Expired, Withdrawn }

    /// Which of a model's calls wait for a person, from the laxest to the strictest. A dangerous one is any but a read.
    #[derive(Default, PartialOrd, Ord, schemars::JsonSchema)]
    enum ApprovalMode { None, #[default] Dangerous, All }

    /// Where a run was asked for, as the server saw it. What a trigger starts is unattended.
    #[derive(Default, PartialOrd, Ord, schemars::JsonSchema)]
    enum Channel { Web, Api, #[default] Unattended, Openai, Mcp }

    /// In plain mode the model is offered no tools.
    #[derive(Default)]
    enum ChatMode { #[default] Agent, Plain }

    /// A person's decision on a write whose outcome is unknown.
    enum ResumeAction { Retry, Skip, Fail }

    enum NotificationKind {
        RunFailed, WriteUncertain, ApprovalNeeded, CalendarYearMissing, Recovered, Overdue, RunSucceeded, Message,
        DeliveryFailed, TriggerFailing, TriggerRecovered, RuleWarning, Invitation, Release, Team,
    }

    /// The agent plaza has both agents and outside agents' APIs.
    enum ListingKind { Task, Agent, Outside }

    /// What was done with a listed template. `updated` is a new version, and `edited` a change of its card.
    enum ListingAction { Published, Updated, Edited, Withdrawn, Restored, VersionDeleted, Erased, Imported, Used }

    enum Facet { Tag, Category }

    enum AlertKind { Failing, Overdue }

    /// Why no run had succeeded by the time that it was needed.
    enum OverdueCause { Stopped, Skipped, NotStarted, StillRunning, Failed }

    /// What an agent met with. A guard's warning and a checker's rejection count as blocks.
    enum IncidentKind { SkillFailure, GuardBlock, ValidationError, UserCorrection, EmbeddingOutage }

    /// A `queued` document waits to be read. `reading` and `embedding` are worked out, and never stored.
    enum DocumentStatus { Queued, Reading, Indexing, Embedding, Ready, Failed }

    /// Which reader a document goes to. `text` is Markdown too, and `document` is Word or PDF.
    enum DocumentFormat { Text, Html, Table, Document }

    /// Who changed an agent's soul or rules.
    enum ChangeSource { User, Assistant, System }

    /// On the server. An auditor reads the audit log and nothing else.
    enum Role { Admin, Member, Auditor }

    /// In a space, from the fewest rights to the most. A private space's owner is its admin.
    #[derive(PartialOrd, Ord)]
    enum TeamRole { Viewer, Editor, Admin }

    /// A space's level or a user's clearance, from the lowest. Having none is lower still.
    #[derive(PartialOrd, Ord)]
    enum Sensitivity { Internal, Confidential, Secret, TopSecret }

    enum Level { Info, Warn, Error }
}

impl Origin {
    /// Such runs count for no task, and are in no list or figure.
    pub const ASIDE: [Origin; 2] = [Origin::Trial, Origin::Alert];
}

impl Status {
    pub const LIVE: [Status; 3] = [Status::Queued, Status::Running, Status::Waiting];

    pub fn is_live(self) -> bool {
        Self::LIVE.contains(&self)
    }

    /// Ended badly by itself, as opposed to being cancelled.
    pub fn is_failure(self) -> bool {
        matches!(self, Status::Failed | Status::TimedOut | Status::Interrupted)
    }
}

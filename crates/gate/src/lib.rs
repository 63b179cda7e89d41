//! The one way to a skill. The gate checks a call's arguments, names its effect, hands the skill
//! only what the caller may touch, and takes secrets out of whatever comes back.

mod agent;
mod call;
mod charge;
mod definition;
mod draft;
mod files;
mod guard;
mod log_budget;
mod marks;
mod principal;
mod process;
mod redactor;
mod registry;
mod rules;
mod secrets;
mod shelf;
mod skill;
mod source;
mod work;

pub use agent::{Agent, AgentRole, Budget, DEFAULT_ROUNDS, ModelChoice};
pub use call::{Call, Connection, Grants, Log, TaskVersion, Witness};
pub use charge::Charge;
pub use definition::{Definition, Runner};
pub use draft::{Draft, Words};
pub use files::{ATTACHMENTS, Attachments, FileInfo, Files, Listing, Upload, is_attachment};
pub use guard::{Guard, GuardMode, Pattern, Patterns, Tier, TierAction, Verdict};
pub use log_budget::LogBudget;
pub use marks::Marks;
pub use principal::Principal;
pub use process::{Meter, Processes, Usage};
pub use redactor::Redactor;
pub use registry::{Added, Admitted, Entry, Registry};
pub use rules::*;
pub use secrets::Secrets;
pub use shelf::Shelf;
pub use skill::{Answer, Barrier, Failure, FailureKind, Group, Label, Risk, Skill, Spec};
pub use source::{Post, Source, Writings, Written};
pub use work::{LIGHT_WORK, is_light, off_thread, off_thread_unless};

//! The guard: what a space allows, asks about or denies of the calls that models make or cause.

use std::collections::{BTreeMap, BTreeSet};

use lingshu_core::Channel;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What is to become of a call, from the laxest to the strictest, so `max` joins two.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It need not wait merely for being dangerous.
    Allow,
    /// The approval mode decides.
    Silent,
    /// With the reason, as is `Deny`.
    Ask(String),
    Deny(String),
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Guard {
    pub mode: GuardMode,
    /// Of those that match a skill, the strictest holds.
    #[schemars(length(max = 50))]
    pub tiers: Vec<Tier>,
    /// Further skills that are denied in each channel.
    #[schema(value_type = BTreeMap<String, Vec<String>>)]
    pub channels: BTreeMap<Channel, Patterns>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GuardMode {
    #[default]
    Block,
    Warn,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema, ToSchema)]
#[schemars(deny_unknown_fields)]
pub struct Tier {
    pub name: String,
    pub action: TierAction,
    /// Their names, in which `*` stands for any text.
    #[schema(value_type = Vec<String>)]
    pub skills: Patterns,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TierAction {
    Allow,
    Ask,
    Deny,
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Patterns(#[schemars(length(max = 500), inner(length(min = 1, max = 300)))] pub Vec<Pattern>);

/// The texts between its stars.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String", into = "String")]
pub struct Pattern(Vec<String>);

impl From<String> for Pattern {
    fn from(written: String) -> Pattern {
        Pattern(written.trim().split('*').map(str::to_owned).collect())
    }
}

impl From<Pattern> for String {
    fn from(Pattern(pieces): Pattern) -> String {
        pieces.join("*")
    }
}

impl Pattern {
    pub fn matches(&self, name: &str) -> bool {
        let [first, between @ .., last] = &self.0[..] else { return self.0 == [name] };
        let middle = name.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str()));
        let after = |rest, piece: &String| str::split_once(rest, piece.as_str()).map(|(_, rest)| rest);
        middle.and_then(|middle| between.iter().try_fold(middle, after)).is_some()
    }
}

impl Patterns {
    pub fn matches(&self, name: &str) -> bool {
        self.0.iter().any(|pattern| pattern.matches(name))
    }
}

impl Guard {
    /// The strictest of those that match.
    pub fn tier_of(&self, skill: &str) -> Option<&Tier> {
        self.tiers.iter().filter(|tier| tier.skills.matches(skill)).max_by_key(|tier| tier.action)
    }

    /// As in the mode `block`.
    pub fn judge(&self, skill: &str, channels: &BTreeSet<Channel>) -> Verdict {
        let barred =
            self.channels.iter().find(|(channel, denied)| channels.contains(*channel) && denied.matches(skill));
        match (self.tier_of(skill).map(|tier| (tier.action, &tier.name)), barred) {
            (Some((TierAction::Deny, tier)), _) => Verdict::Deny(format!("the guard's tier `{tier}` denies `{skill}`")),
            (_, Some((channel, _))) => Verdict::Deny(format!("the guard denies `{skill}` in the channel `{channel}`")),
            (Some((TierAction::Ask, tier)), _) => {
                Verdict::Ask(format!("the guard's tier `{tier}` asks before `{skill}`"))
            }
            (Some((TierAction::Allow, _)), _) => Verdict::Allow,
            (None, _) => Verdict::Silent,
        }
    }
}

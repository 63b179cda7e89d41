//! Which budgets a request counts against.

use std::collections::BTreeMap;

use jiff::civil::Date;
use lingshu_core::Id;
use lingshu_gate::{Budget, Cap, Failure, Principal};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Those that an admin sets. They are stored as JSON, so a later version must still read them.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Budgets {
    /// For one run of an agent that names none; as is `run_tokens`.
    #[schema(required)]
    pub run_calls: u64,
    #[schema(required)]
    pub run_tokens: u64,
    /// For each user who is not among `users`.
    #[schema(required)]
    pub user: DailyLimits,
    /// By id.
    #[schema(required, value_type = HashMap<String, DailyLimits>)]
    pub users: BTreeMap<Id, DailyLimits>,
}

impl Default for Budgets {
    fn default() -> Budgets {
        Budgets { run_calls: 1000, run_tokens: 5_000_000, user: DailyLimits::default(), users: BTreeMap::new() }
    }
}

/// What is null has no limit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DailyLimits {
    pub calls: Option<u64>,
    pub tokens: Option<u64>,
}

/// As it is stored: 20270104.
pub fn day_number(date: Date) -> i32 {
    i32::from(date.year()) * 10_000 + i32::from(date.month()) * 100 + i32::from(date.day())
}

pub(super) struct Limit {
    /// The run at the top, or a day.
    pub period: Id,
    /// An agent or a user.
    pub owner: Id,
    calls: Option<u64>,
    tokens: Option<u64>,
    whose: Whose,
    by_rule: Option<Cap<u64>>,
}

enum Whose {
    AgentsRun(String),
    AgentsDay(String),
    UsersDay,
}

impl Budgets {
    pub fn of_user(&self, user: Id) -> DailyLimits {
        self.users.get(&user).copied().unwrap_or(self.user)
    }

    /// An agent answers for all that is spent below it. What has no limit is counted too, since one may be set later.
    pub(super) fn limits(&self, by: &Principal, day: i32) -> Vec<Limit> {
        let (day, DailyLimits { calls, tokens }) = (Id(day.into()), self.of_user(by.user));
        let mut limits =
            vec![Limit { period: day, owner: by.user, calls, tokens, whose: Whose::UsersDay, by_rule: None }];
        for (id, agent) in &by.agents {
            if limits.iter().all(|limit| limit.owner != *id) {
                let Budget { run_calls, run_tokens, daily_calls: calls, daily_tokens: tokens } = agent.budget;
                // Work in the background belongs to no run.
                limits.extend((by.root != Id::default()).then(|| Limit {
                    period: by.root,
                    owner: *id,
                    calls: run_calls.or(Some(self.run_calls)),
                    tokens: run_tokens.or(Some(self.run_tokens)),
                    whose: Whose::AgentsRun(agent.name.clone()),
                    by_rule: by.rules.caps(|of| of == *id).tokens,
                }));
                let whose = Whose::AgentsDay(agent.name.clone());
                limits.push(Limit { period: day, owner: *id, calls, tokens, whose, by_rule: None });
            }
        }
        limits
    }
}

impl Limit {
    pub fn check(&self, calls: i64, tokens: i64) -> Result<(), Failure> {
        if let Some(Cap { most, rule }) = self.by_rule.as_ref().filter(|cap| tokens as u64 > cap.most) {
            return Err(Failure::permanent(format!(
                "the run has reached the {most} tokens that the rule “{rule}” allows"
            )));
        }
        let passed = |limit: Option<u64>, total: i64| limit.filter(|limit| total as u64 > *limit);
        let amount = match (passed(self.calls, calls), passed(self.tokens, tokens)) {
            (Some(limit), _) => format!("{limit} model calls"),
            (_, Some(limit)) => format!("{limit} tokens"),
            _ => return Ok(()),
        };
        Err(Failure::permanent(match &self.whose {
            Whose::AgentsRun(name) => format!("the agent `{name}` has reached its budget of {amount} for one run"),
            Whose::AgentsDay(name) => format!("the agent `{name}` has reached its daily budget of {amount}"),
            Whose::UsersDay => format!("you have reached your daily budget of {amount}. An admin can raise it"),
        }))
    }
}

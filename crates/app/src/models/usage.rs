//! Requests to models and their tokens, summed in several ways.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::ToSpan;
use lingshu_core::Id;
use lingshu_engine::{DailyLimits, day_number};
use lingshu_store::UsageRow;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Actor, App, Error, Result};

const USUAL_DAYS: u16 = 30;
const MOST_DAYS: u16 = 366;

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct UsageFilter {
    /// Up to today, in the server's zone. 30 unless named, and at most 366.
    pub days: Option<u16>,
    /// All users', instead of this space's. For admins. It does not name their agents or connections.
    pub everyone: Option<bool>,
}

/// Days are the latest first, and the other lists have the most tokens first.
#[derive(Debug, Serialize, ToSchema)]
pub struct ModelUsage {
    /// The caller's own, as are the `limits`.
    pub today: UsageSum,
    pub limits: DailyLimits,
    pub days: Vec<UsageSum>,
    pub users: Vec<UsageSum>,
    pub agents: Vec<UsageSum>,
    pub models: Vec<UsageSum>,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct UsageSum {
    /// A user's or an agent's. Null among agents stands for steps that had none.
    pub id: Option<Id>,
    /// A date, a username, an agent's name, or `connection / model`. Empty for an agent that has been deleted.
    pub name: String,
    pub calls: i64,
    /// Those whose tokens are a guess, since they were cut short or their server did not say.
    pub estimated_calls: i64,
    pub input_tokens: i64,
    pub output_tokens: i64,
}

impl UsageSum {
    fn count(&mut self, row: &UsageRow) {
        self.calls += row.calls;
        self.estimated_calls += row.estimated_calls;
        self.input_tokens += row.input_tokens;
        self.output_tokens += row.output_tokens;
    }
}

fn sums(rows: &[UsageRow], key: impl Fn(&UsageRow) -> (Option<Id>, String)) -> Vec<UsageSum> {
    let mut groups = BTreeMap::<_, UsageSum>::new();
    rows.iter().for_each(|row| groups.entry(key(row)).or_default().count(row));
    let mut sums = Vec::from_iter(groups.into_iter().map(|((id, name), sum)| UsageSum { id, name, ..sum }));
    sums.sort_by_key(|sum| Reverse(sum.input_tokens + sum.output_tokens));
    sums
}

fn date(day: i32) -> String {
    format!("{}-{:02}-{:02}", day / 10_000, day / 100 % 100, day % 100)
}

impl App {
    pub async fn model_usage(&self, actor: &Actor, filter: UsageFilter) -> Result<ModelUsage> {
        let everyone = filter.everyone == Some(true);
        if everyone {
            actor.require_admin()?;
        }
        let zone = lingshu_schedule::zone(&self.settings.timezone()).map_err(Error::internal)?;
        let now = zone.to_datetime(self.engine.now().timestamp()).date();
        let earlier = i32::from(filter.days.unwrap_or(USUAL_DAYS).clamp(1, MOST_DAYS)) - 1;
        let first = day_number(now.saturating_sub(earlier.days()));
        self.store.flush().await?;
        let rows = self.store.usage_since((!everyone).then_some(actor.space), first).await?;

        let mut today = UsageSum { name: now.to_string(), ..UsageSum::default() };
        let is_todays = |row: &&UsageRow| (row.user_id, row.day) == (actor.user.id, day_number(now));
        rows.iter().filter(is_todays).for_each(|row| today.count(row));
        let mut days = sums(&rows, |row| (None, date(row.day)));
        days.sort_by(|one, other| other.name.cmp(&one.name));
        let mut users = sums(&rows, |row| (Some(row.user_id), String::new()));
        for sum in &mut users {
            let user = self.store.user(sum.id.unwrap_or_default()).await?;
            sum.name = user.map(|user| user.username.clone()).unwrap_or_default();
        }
        let own = if everyone { &[][..] } else { &rows[..] };
        let mut agents = sums(own, |row| (Some(row.agent_id).filter(|id| *id != Id(0)), String::new()));
        for sum in &mut agents {
            let agent = self.store.agent(actor.space, &sum.id.unwrap_or_default().to_string()).await?;
            sum.name = agent.map(|agent| agent.name.clone()).unwrap_or_default();
        }
        let models = sums(&rows, |UsageRow { connection, model, .. }| {
            (None, if everyone { model.clone() } else { format!("{connection} / {model}") })
        });
        let limits = self.settings.models.read().budgets.of_user(actor.user.id);
        Ok(ModelUsage { today, limits, days, users, agents, models })
    }
}

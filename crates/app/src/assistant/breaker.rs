//! Switches a space's assistant off while most of its calls fail, and on again once a probe is answered.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Id, Time};
use parking_lot::Mutex;
use serde::Serialize;
use utoipa::ToSchema;

use super::asking::Outcome;
use crate::{Actor, App, Result};

const WINDOW: Duration = Duration::from_secs(300);
const FEWEST_CALLS: usize = 4;
/// It doubles with each probe that fails, up to `WINDOW`.
const FIRST_WAIT: Duration = Duration::from_secs(30);

#[derive(Serialize, ToSchema)]
pub struct AssistantStatus {
    pub state: AssistantState,
    /// When it switched off.
    #[schema(required)]
    pub since: Option<Time>,
    /// Why it is not ready.
    #[schema(required)]
    pub error: Option<String>,
    /// When the model is next tried, unless that is under way.
    #[schema(required)]
    pub next_probe: Option<Time>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AssistantState {
    Ready,
    NoModel,
    Off,
}

#[derive(Default)]
pub(crate) struct Breakers(Mutex<HashMap<Id, Breaker>>);

enum Breaker {
    /// When each recent call ended, and whether it failed.
    On(VecDeque<(Time, bool)>),
    Off(Outage),
}

#[derive(Clone)]
pub(super) struct Outage {
    id: Id,
    since: Time,
    pub error: String,
    next_probe: Option<Time>,
}

impl Breakers {
    pub(super) fn outage(&self, space: Id) -> Option<Outage> {
        match self.0.lock().get(&space)? {
            Breaker::Off(outage) => Some(outage.clone()),
            Breaker::On(_) => None,
        }
    }

    pub(super) fn reset(&self, space: Id) {
        self.0.lock().remove(&space);
    }

    /// The outage, if this call begins one.
    fn count(&self, space: Id, now: Time, error: Option<&str>) -> Option<Outage> {
        let mut breakers = self.0.lock();
        let Breaker::On(calls) = breakers.entry(space).or_insert(Breaker::On(VecDeque::new())) else { return None };
        calls.retain(|(ended, _)| now < *ended + WINDOW);
        calls.push_back((now, error.is_some()));
        let failures = calls.iter().filter(|(_, failed)| *failed).count();
        let error = error.filter(|_| calls.len() >= FEWEST_CALLS && failures * 2 > calls.len())?.to_owned();
        let outage = Outage { id: Id::generate(), since: now, error, next_probe: Some(now + FIRST_WAIT) };
        breakers.insert(space, Breaker::Off(outage.clone()));
        Some(outage)
    }

    /// False if that outage is over.
    fn update(&self, space: Id, outage: &Outage) -> bool {
        match self.0.lock().get_mut(&space) {
            Some(Breaker::Off(kept)) if kept.id == outage.id => kept.clone_from(outage),
            _ => return false,
        }
        true
    }
}

impl App {
    pub async fn assistant_status(&self, actor: &Actor) -> Result<AssistantStatus> {
        let status = |state, error| AssistantStatus { state, since: None, error, next_probe: None };
        Ok(match (self.why_no_model(actor).await?, self.breakers.outage(actor.space)) {
            (Some(why), _) => status(AssistantState::NoModel, Some(why)),
            (None, None) => status(AssistantState::Ready, None),
            (None, Some(Outage { since, error, next_probe, .. })) => {
                AssistantStatus { since: Some(since), next_probe, ..status(AssistantState::Off, Some(error)) }
            }
        })
    }

    pub(super) fn count_call(self: &Arc<App>, actor: &Actor, error: Option<&str>) {
        if let Some(outage) = self.breakers.count(actor.space, self.engine.now(), error) {
            tracing::warn!(space = %actor.space, "the assistant has switched off: {}", outage.error);
            self.engine.spawn(self.clone().probe_until_answered(actor.clone(), outage));
        }
    }

    async fn probe_until_answered(self: Arc<App>, actor: Actor, mut outage: Outage) {
        let mut wait = FIRST_WAIT;
        loop {
            self.engine.clock.sleep_until(outage.next_probe.take()).await;
            if !self.breakers.update(actor.space, &outage) {
                return;
            }
            // With no model or no budget there is nothing to probe, and each request says so itself.
            let Ok(Outcome::Failed(error)) = self.probe(&actor).await else { break };
            wait = WINDOW.min(wait * 2);
            (outage.error, outage.next_probe) = (error.detail, Some(self.engine.now() + wait));
            self.breakers.update(actor.space, &outage);
        }
        if self.breakers.update(actor.space, &outage) {
            self.breakers.reset(actor.space);
        }
    }
}

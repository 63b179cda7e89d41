//! The running totals. One lock makes checking and counting a single step, so parallel runs cannot pass a limit.
//!
//! Totals go to disk with the store's next commit, at the latest the one that ends the step. So they cost no commit
//! of their own, except when a request has been under way for a second with nothing else to write.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use lingshu_core::Id;
use lingshu_gate::{Charge, Failure, Principal};
use lingshu_store::{Result, SpendingRow, UsageKey, UsageRow};
use parking_lot::Mutex;

use super::budgets::{Limit, day_number};
use crate::{Engine, Policy, patiently};

const SAVE_EVERY: Duration = Duration::from_secs(1);
const KEPT_FOR: Duration = Duration::from_secs(600);
/// In characters, as a key's column holds.
const LONGEST_NAME: usize = 200;

#[derive(Default)]
pub(crate) struct Ledger(Mutex<HashMap<Key, Account>>);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    /// By space, period and owner.
    Budget(Id, Id, Id),
    Usage(UsageKey),
}

struct Account {
    total: Amount,
    open_charges: usize,
    used_at: Instant,
}

/// A budget's row does not tell input from output, and is read back as input.
#[derive(Clone, Copy, Default)]
struct Amount {
    calls: i64,
    estimated_calls: i64,
    input: i64,
    output: i64,
}

impl Amount {
    fn replace(&mut self, old: Amount, new: Amount) {
        self.calls += new.calls - old.calls;
        self.estimated_calls += new.estimated_calls - old.estimated_calls;
        self.input += new.input - old.input;
        self.output += new.output - old.output;
    }

    fn tokens(&self) -> i64 {
        self.input + self.output
    }
}

/// No server's claim can overflow a total.
fn bounded(tokens: u64) -> i64 {
    tokens.min(u32::MAX.into()) as i64
}

struct OpenCharge {
    engine: Engine,
    /// Each limit's account, and then the line of usage.
    keys: Vec<Key>,
    limits: Vec<Limit>,
    amount: Amount,
}

impl Engine {
    pub(crate) async fn charge(
        &self,
        by: &Principal,
        policy: &Policy,
        names: [&str; 2],
        prompt_tokens: u64,
    ) -> std::result::Result<Box<dyn Charge>, Failure> {
        let day = day_number(policy.zone.to_datetime(self.now().timestamp()).date());
        let (limits, agent) = (policy.models.budgets.limits(by, day), by.agents.last().map_or(Id(0), |(id, _)| *id));
        let [connection, model] =
            names.map(|name| String::from_iter(name.chars().filter(|c| !c.is_control()).take(LONGEST_NAME)));
        let mut keys = Vec::from_iter(limits.iter().map(|limit| Key::Budget(by.space, limit.period, limit.owner)));
        keys.push(Key::Usage((by.space, day, by.user, agent, connection, model)));
        let amount = Amount { calls: 1, estimated_calls: 1, input: bounded(prompt_tokens), output: 0 };
        while let Some(key) = self.open_charge(&keys, &limits, amount)? {
            let total = patiently(|| self.read_total(&key)).await.map_err(Failure::not_applied)?;
            self.ledger.0.lock().entry(key).or_insert(Account { total, open_charges: 0, used_at: Instant::now() });
        }
        Ok(Box::new(OpenCharge { engine: self.clone(), keys, limits, amount }))
    }

    /// Does nothing but name an account, if one must be read first.
    fn open_charge(&self, keys: &[Key], limits: &[Limit], amount: Amount) -> std::result::Result<Option<Key>, Failure> {
        let mut accounts = self.ledger.0.lock();
        if let Some(unread) = keys.iter().find(|key| !accounts.contains_key(*key)) {
            return Ok(Some(unread.clone()));
        }
        for (limit, key) in limits.iter().zip(keys) {
            let total = accounts[key].total;
            limit.check(total.calls + amount.calls, total.tokens() + amount.tokens())?;
        }
        for key in keys {
            let Some(account) = accounts.get_mut(key) else { continue };
            account.total.replace(Amount::default(), amount);
            account.open_charges += 1;
            self.write_total(key, account.total);
        }
        Ok(None)
    }

    async fn read_total(&self, key: &Key) -> Result<Amount> {
        let total = match key.clone() {
            Key::Budget(space, period, owner) => {
                let row = self.store.spending(space, period, owner).await?;
                row.map(|row| Amount { calls: row.calls, input: row.tokens, ..Amount::default() })
            }
            Key::Usage(key) => self.store.usage_line(key).await?.map(|row| Amount {
                calls: row.calls,
                estimated_calls: row.estimated_calls,
                input: row.input_tokens,
                output: row.output_tokens,
            }),
        };
        Ok(total.unwrap_or_default())
    }

    /// Under the ledger's lock, so that an older total never follows a newer one.
    fn write_total(&self, key: &Key, total: Amount) {
        let Amount { calls, estimated_calls, input: input_tokens, output: output_tokens } = total;
        match key.clone() {
            Key::Budget(space_id, period, owner_id) => {
                self.store.put_soon(&SpendingRow { period, owner_id, space_id, calls, tokens: total.tokens() });
            }
            Key::Usage((space_id, day, user_id, agent_id, connection, model)) => self.store.put_soon(&UsageRow {
                space_id,
                day,
                user_id,
                agent_id,
                connection,
                model,
                calls,
                estimated_calls,
                input_tokens,
                output_tokens,
            }),
        }
    }

    pub(crate) async fn keep_ledger(self) {
        while self.store.flush().await != Err(lingshu_store::Error::Closed) {
            self.ledger.0.lock().retain(|_, account| account.open_charges > 0 || account.used_at.elapsed() < KEPT_FOR);
            tokio::time::sleep(SAVE_EVERY).await;
        }
    }
}

impl OpenCharge {
    /// The new amount counts, even if it passes a limit.
    fn revise(&mut self, amount: Amount) -> std::result::Result<(), Failure> {
        let mut accounts = self.engine.ledger.0.lock();
        for key in &self.keys {
            accounts.get_mut(key).into_iter().for_each(|account| account.total.replace(self.amount, amount));
        }
        self.amount = amount;
        self.limits.iter().zip(&self.keys).try_for_each(|(limit, key)| limit.check(0, accounts[key].total.tokens()))
    }
}

impl Charge for OpenCharge {
    fn add_output(&mut self, tokens: u64) -> std::result::Result<(), Failure> {
        self.revise(Amount { output: self.amount.output + bounded(tokens), ..self.amount })
    }

    fn settle(&mut self, input: u64, output: u64) {
        // A whole reply is paid for and is kept. The next request is the one to be refused.
        let _ = self.revise(Amount { calls: 1, estimated_calls: 0, input: bounded(input), output: bounded(output) });
    }
}

impl Drop for OpenCharge {
    fn drop(&mut self) {
        let mut accounts = self.engine.ledger.0.lock();
        for key in &self.keys {
            let Some(account) = accounts.get_mut(key) else { continue };
            (account.open_charges, account.used_at) = (account.open_charges - 1, Instant::now());
            self.engine.write_total(key, account.total);
        }
    }
}

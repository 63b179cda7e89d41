//! Which sandbox this machine has.

use std::sync::OnceLock;

use lingshu_gate::{Call, Failure, off_thread_unless};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::platform;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Isolation {
    Landlock,
    Bubblewrap,
    /// Before Linux 6.12 Landlock cannot confine signals, so none may be sent.
    EarlyLandlock,
    None,
}

static USABLE: OnceLock<Vec<Isolation>> = OnceLock::new();

impl Isolation {
    /// The best that works here, or only the one that `LINGSHU_SANDBOX` names.
    pub async fn in_force() -> Isolation {
        Isolation::usable().await.first().copied().unwrap_or(Isolation::None)
    }

    pub(crate) async fn usable() -> &'static [Isolation] {
        let find = || {
            let forced = std::env::var("LINGSHU_SANDBOX").ok();
            let forced: Option<Isolation> = forced.and_then(|name| serde_json::from_value(Value::String(name)).ok());
            let mut all = vec![Isolation::Landlock, Isolation::Bubblewrap, Isolation::EarlyLandlock];
            all.retain(|&one| forced.is_none_or(|forced| forced == one) && platform::offers(one));
            all
        };
        off_thread_unless(USABLE.get().is_some(), move || Ok(&USABLE.get_or_init(find)[..])).await.unwrap_or_default()
    }

    /// The isolation under which this call may run its user's code.
    pub(crate) async fn required_for(call: &Call) -> Result<Isolation, Failure> {
        match Isolation::in_force().await {
            Isolation::None if !call.is_admin() => Err(Failure::permanent(
                "this server has no sandbox, so only admins may run code. Ask an admin to install bubblewrap, or to \
                 use Linux 5.13 or later with Landlock, and to restart Lingshu",
            )),
            isolation => Ok(isolation),
        }
    }
}

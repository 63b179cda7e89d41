//! The way from a skill back to the use cases, for the skills that wrap them.

use std::sync::{Arc, Weak};

use lingshu_gate::{Barrier, Call, Failure, Principal};
use tokio::sync::SetOnce;

use crate::{App, Error, Kind};

/// Skills are registered before the app exists, and a recovered run may call one at once.
#[derive(Clone, Default)]
pub(crate) struct Backend(Arc<SetOnce<Weak<App>>>);

impl Backend {
    pub fn set(&self, app: &Arc<App>) {
        let _ = self.0.set(Arc::downgrade(app));
    }

    pub async fn app(&self) -> Result<Arc<App>, Failure> {
        self.0.wait().await.upgrade().ok_or_else(|| Failure::not_applied(lingshu_store::Error::Closed))
    }

    pub async fn enter<'a>(&self, call: &'a Call) -> Result<(Arc<App>, &'a Principal), Failure> {
        let app = self.app().await?;
        Ok((app, call.principal().ok_or_else(|| Failure::permanent("this skill works only in a run"))?))
    }
}

/// A call may be dropped at any await, but a use case that changes something may not.
pub(crate) async fn to_its_end<T: Send + 'static>(
    change: impl Future<Output = crate::Result<T>> + Send + 'static,
) -> Result<T, Failure> {
    Ok(tokio::spawn(change).await.map_err(Failure::uncertain)??)
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error.kind {
            Kind::Unavailable | Kind::TooMany(_) => Failure::not_applied(error),
            Kind::Forbidden => Failure::refused(Barrier::Gate, error),
            _ if error.problems.is_empty() => Failure::permanent(error),
            _ => Failure::permanent(Vec::from_iter(error.problems.iter().map(ToString::to_string)).join(" ")),
        }
    }
}

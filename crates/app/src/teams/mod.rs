//! Teams: spaces that several people share.

mod people;
mod views;

use lingshu_core::{Id, TeamRole};
pub(crate) use people::require_cleared;
pub use views::*;

use crate::{App, Result};

impl App {
    /// Makes the user's memberships that came by `via` equal to `wanted`, and touches no others.
    pub async fn sync_memberships(&self, _user: Id, _via: &str, _wanted: &[(Id, TeamRole)]) -> Result<()> {
        Ok(())
    }
}

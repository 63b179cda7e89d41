//! Reaches hosts over SSH: pinned host keys, pooled logins, commands, SFTP channels and shells.

mod activity;
mod command;
mod danger;
mod error;
mod host;
mod key;
mod link;
mod script;
mod sftp;
mod shell;

pub use activity::{Activity, Happening};
pub use command::{Command, Exit, Pipe, Progress};
pub use danger::{DANGEROUS, find_danger};
pub use error::Error;
pub use host::{Host, Login, State};
pub use key::is_fingerprint;
pub use link::{Credential, Target};
pub use script::Script;
pub use sftp::Stream;
pub use shell::{Keyboard, Screen, Size, open_shell};

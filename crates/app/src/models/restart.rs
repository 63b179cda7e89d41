//! Restarting the local engine by an admin's command. It must reach the service manager, so it runs outside the
//! sandbox; for that reason it is kept apart from the settings, which an admin's agent can change.

use std::io::{Read, Seek, SeekFrom};
use std::process::Stdio;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::process::Command;
use utoipa::ToSchema;

use crate::{Actor, App, Error, Result};

const STORED_AS: &str = "restart_command";
const TIME_LIMIT: Duration = Duration::from_secs(60);
const LONGEST_COMMAND: usize = 2000;
const KEPT_OUTPUT: u64 = 4000;
/// The rest of the server's environment may hold its secrets.
const PASSED_ON: [&str; 6] = ["PATH", "HOME", "USER", "LANG", "XDG_RUNTIME_DIR", "SystemRoot"];

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RestartCommand {
    /// For the shell, such as `systemctl restart ollama`. Empty for none.
    pub command: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Restart {
    /// The command ended with 0. Whether the engine is back is for its state to tell.
    pub ok: bool,
    /// Null if it was stopped.
    #[schema(required)]
    pub exit_code: Option<i32>,
    pub timed_out: bool,
    /// The end of it.
    pub output: String,
}

impl App {
    pub async fn restart_command(&self, actor: &Actor) -> Result<RestartCommand> {
        actor.require_admin()?;
        Ok(RestartCommand { command: self.store.setting(STORED_AS).await?.unwrap_or_default() })
    }

    pub async fn set_restart_command(&self, actor: &Actor, new: RestartCommand) -> Result<RestartCommand> {
        actor.require_admin()?;
        let command = new.command.trim().to_owned();
        if command.chars().count() > LONGEST_COMMAND || command.contains(char::is_control) {
            let remedy = format!("Use up to {LONGEST_COMMAND} characters on one line.");
            return Err(Error::bad_field("command", "bad_command", "that cannot be the command", remedy));
        }
        let mut changes = self.audited_for_server(actor, "engine.configure", None, &command);
        changes.set_setting(STORED_AS, command.clone());
        self.store.commit(changes).await?;
        Ok(RestartCommand { command })
    }

    pub async fn restart_engine(&self, actor: &Actor) -> Result<Restart> {
        let RestartCommand { command } = self.restart_command(actor).await?;
        if command.is_empty() {
            return Err(Error::conflict("no_command", "no restart command has been set"));
        }
        let _alone =
            self.restarting.try_lock().map_err(|_| Error::conflict("restarting", "a restart is already under way"))?;
        self.store.commit(self.audited_for_server(actor, "engine.restart", None, &command)).await?;
        let failed = |error: std::io::Error| Error::internal(format!("the restart command could not be run: {error}"));
        self.run_restart(&command).await.map_err(failed)
    }

    async fn run_restart(&self, line: &str) -> std::io::Result<Restart> {
        // A file, since an engine that the command leaves running would hold a pipe open.
        let mut output = tempfile::tempfile()?;
        let [shell, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
        let mut command = Command::new(shell);
        command.args([flag, line]).env_clear();
        command.envs(PASSED_ON.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output.try_clone()?);
        #[cfg(unix)]
        command.process_group(0);
        let deadline = self.engine.now() + TIME_LIMIT;
        let mut child = command.spawn()?;
        let status = tokio::select! {
            status = child.wait() => Some(status?),
            () = self.engine.clock.sleep_until(Some(deadline)) => None,
        };
        if status.is_none() {
            #[cfg(unix)]
            if let Some(group) = child.id().and_then(|id| rustix::process::Pid::from_raw(id as i32)) {
                let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
            }
            let _ = child.start_kill();
        }
        let (mut end, from) = (Vec::new(), output.metadata()?.len().saturating_sub(KEPT_OUTPUT));
        output.seek(SeekFrom::Start(from))?;
        output.take(KEPT_OUTPUT).read_to_end(&mut end)?;
        Ok(Restart {
            ok: status.is_some_and(|status| status.success()),
            exit_code: status.and_then(|status| status.code()),
            timed_out: status.is_none(),
            output: String::from_utf8_lossy(&end).trim().to_owned(),
        })
    }
}

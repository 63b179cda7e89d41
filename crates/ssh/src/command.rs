//! A command at work on a host.

use std::time::Duration;

use lingshu_gate::Failure;
use lingshu_net::Outbound;
use russh::client::Msg;
use russh::{Channel, ChannelMsg, Sig};

use crate::host::Lease;
use crate::{Error, Host, Script, Target};

/// The account's own shell may be of any kind, and may quote in any way. So it gets only this
/// fixed line, and the script goes to the input of the shell that the line starts.
const START: &str = include_str!("start.sh");
const SIGNAL_LIMIT: Duration = Duration::from_secs(2);

/// Dropping it stops the command.
pub struct Command {
    /// Until the command has ended.
    running: Option<(Lease, Channel<Msg>)>,
    exit: Option<Exit>,
}

#[derive(Clone, Copy)]
pub enum Pipe {
    Output,
    Errors,
}

pub enum Progress {
    Wrote(Pipe, Vec<u8>),
    Ended(Exit),
}

pub enum Exit {
    Code(u32),
    Signal(String),
}

fn dropped() -> Failure {
    Failure::uncertain("the connection to the host broke before the command had ended")
}

impl Command {
    /// Runs the script in bash, or in sh where there is none.
    pub async fn in_shell(target: &Target, outbound: &Outbound, script: &Script) -> Result<Command, Failure> {
        let command = Command::start(target, outbound, START.trim_end()).await?;
        if let Some((_, channel)) = &command.running {
            // If the host has closed the channel, `next` tells why.
            let _ = channel.data_bytes(script.supervised()).await;
        }
        Ok(command)
    }

    /// For a host with no Unix shell.
    pub async fn as_it_is(target: &Target, outbound: &Outbound, text: &str) -> Result<Command, Failure> {
        let command = Command::start(target, outbound, text).await?;
        if let Some((_, channel)) = &command.running {
            let _ = channel.eof().await;
        }
        Ok(command)
    }

    async fn start(target: &Target, outbound: &Outbound, text: &str) -> Result<Command, Error> {
        let (lease, channel) = Host::of(target.connection).lend(target, outbound).await?;
        channel.exec(true, text).await?;
        Ok(Command { running: Some((lease, channel)), exit: None })
    }

    pub async fn next(&mut self) -> Result<Progress, Failure> {
        let (lease, channel) = self.running.as_mut().ok_or_else(dropped)?;
        loop {
            match channel.wait().await.ok_or_else(dropped)? {
                ChannelMsg::Data { data } => return Ok(Progress::Wrote(Pipe::Output, data.into())),
                ChannelMsg::ExtendedData { data, .. } => return Ok(Progress::Wrote(Pipe::Errors, data.into())),
                ChannelMsg::ExitStatus { exit_status } => self.exit = Some(Exit::Code(exit_status)),
                ChannelMsg::ExitSignal { signal_name, .. } => {
                    let name = if let Sig::Custom(name) = signal_name { name } else { format!("{signal_name:?}") };
                    self.exit = Some(Exit::Signal(name));
                }
                ChannelMsg::Failure => return Err(Error::NotAllowed.into()),
                ChannelMsg::Close => break,
                _ => {}
            }
        }
        lease.give_back();
        self.running = None;
        let unsaid = || Failure::uncertain("the host did not say how the command ended");
        self.exit.take().map(Progress::Ended).ok_or_else(unsaid)
    }
}

impl Drop for Command {
    fn drop(&mut self) {
        let runtime = tokio::runtime::Handle::try_current();
        let (Some((lease, channel)), Ok(runtime)) = (self.running.take(), runtime) else { return };
        runtime.spawn(tokio::time::timeout(SIGNAL_LIMIT, async move {
            // The answer to the ping shows that the signal has arrived. Then the lease hangs up.
            if let (Ok(()), Some(link)) = (channel.signal(Sig::TERM).await, &lease.link) {
                let _ = link.handle.send_ping().await;
            }
            drop(lease);
        }));
    }
}

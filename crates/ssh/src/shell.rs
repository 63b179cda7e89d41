//! A shell for a person. It has a login of its own, so that open terminals keep no task waiting.

use lingshu_net::Outbound;
use russh::client::Msg;
use russh::{ChannelMsg, ChannelReadHalf, ChannelWriteHalf};

use crate::link::{Link, granted};
use crate::{Error, Host, Target};

#[derive(Clone, Copy)]
pub struct Size {
    pub columns: u16,
    pub rows: u16,
}

/// Dropping it hangs up.
pub struct Screen {
    channel: ChannelReadHalf,
    _link: Link,
}

pub struct Keyboard(ChannelWriteHalf<Msg>);

pub async fn open_shell(target: &Target, outbound: &Outbound, size: Size) -> Result<(Screen, Keyboard), Error> {
    let link = Host::of(target.connection).log_in(target, outbound).await?;
    let mut channel = link.channel().await?;
    channel.request_pty(true, "xterm-256color", size.columns.into(), size.rows.into(), 0, 0, &[]).await?;
    granted(&mut channel).await?;
    channel.request_shell(true).await?;
    granted(&mut channel).await?;
    let (channel, keys) = channel.split();
    Ok((Screen { channel, _link: link }, Keyboard(keys)))
}

impl Screen {
    /// Nothing once the shell has ended.
    pub async fn next(&mut self) -> Result<Option<Vec<u8>>, Error> {
        loop {
            match self.channel.wait().await.ok_or(russh::Error::Disconnect)? {
                ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } => return Ok(Some(data.into())),
                ChannelMsg::Close => return Ok(None),
                _ => {}
            }
        }
    }
}

impl Keyboard {
    pub async fn send(&self, text: String) -> Result<(), Error> {
        Ok(self.0.data_bytes(text).await?)
    }

    pub async fn resize(&self, size: Size) -> Result<(), Error> {
        Ok(self.0.window_change(size.columns.into(), size.rows.into(), 0, 0).await?)
    }
}

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use lingshu_net::Outbound;
use russh::ChannelStream;
use russh::client::Msg;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use crate::host::Lease;
use crate::link::granted;
use crate::{Error, Host, Target};

/// The host's SFTP server. Dropping it closes the channel, and returns the login to the pool.
pub struct Stream {
    channel: ChannelStream<Msg>,
    lease: Lease,
}

impl Stream {
    pub async fn open(target: &Target, outbound: &Outbound) -> Result<Stream, Error> {
        let (lease, mut channel) = Host::of(target.connection).lend(target, outbound).await?;
        channel.request_subsystem(true, "sftp").await?;
        granted(&mut channel).await?;
        Ok(Stream { channel: channel.into_stream(), lease })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.lease.give_back();
    }
}

impl AsyncRead for Stream {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.channel).poll_read(context, buffer)
    }
}

impl AsyncWrite for Stream {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.channel).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.channel).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.channel).poll_shutdown(context)
    }
}

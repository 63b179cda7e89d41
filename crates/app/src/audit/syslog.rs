//! Entries as RFC 5424 messages, over UDP (RFC 5426), TCP (RFC 6587) or TLS (RFC 5425).

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use lingshu_net::{Allowlist, Outbound, Reach, ServerName};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpStream, UdpSocket};
use tokio::time::{sleep, timeout};
use url::Host;
use utoipa::ToSchema;

use super::{AuditEntry, AuditOutcome};
use crate::{Error, Result};

const PATIENCE: Duration = Duration::from_secs(15);
/// The facility "log audit".
const FACILITY: u8 = 13;
/// What the RFCs ask receivers to take, less the length before it.
const LARGEST_DATAGRAM: usize = 2048;
const LARGEST_MESSAGE: usize = 8000;

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Syslog {
    pub transport: SyslogTransport,
    pub host: String,
    /// 514 unless named, or 6514 for TLS.
    pub port: Option<u16>,
    /// For TLS: the certificate, in PEM form, of an issuer that the system does not trust.
    pub authority: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SyslogTransport {
    Udp,
    Tcp,
    Tls,
}

impl Syslog {
    pub(super) fn check(&self) -> Result<()> {
        let bad = |field, message: String| Error::bad_field(field, "bad_value", message, "Correct the value.");
        if self.host.len() > 255 || self.parsed_host().is_none() {
            let host = lingshu_core::excerpt(&self.host);
            return Err(bad("syslog.host", format!("`{host}` is not a host name or an address")));
        }
        if self.port == Some(0) {
            return Err(bad("syslog.port", "a port is a number from 1 to 65535".to_owned()));
        }
        let authorities = self.authority.as_deref().map(lingshu_net::read_authorities).transpose();
        authorities.map(drop).map_err(|error| bad("syslog.authority", error.to_string()))
    }

    fn parsed_host(&self) -> Option<Host> {
        self.host.parse().map(Host::Ipv6).or_else(|_| Host::parse(&self.host)).ok()
    }

    fn port(&self) -> u16 {
        self.port.unwrap_or(if self.transport == SyslogTransport::Tls { 6514 } else { 514 })
    }

    pub(super) fn url(&self) -> String {
        let host = self.parsed_host().map(|host| host.to_string()).unwrap_or_default();
        format!("{}://{host}:{}", self.transport, self.port())
    }

    /// After a failure, any number of them may have arrived.
    pub(super) async fn send(&self, entries: Vec<AuditEntry>) -> std::result::Result<(), String> {
        let largest = if self.transport == SyslogTransport::Udp { LARGEST_DATAGRAM } else { LARGEST_MESSAGE };
        let machine = header_field(&sysinfo::System::host_name().unwrap_or_default(), 255);
        let messages = Vec::from_iter(entries.into_iter().map(|entry| message(entry, &machine, largest)));
        match timeout(PATIENCE, self.deliver(&messages)).await {
            Ok(sent) => sent.map_err(|error| format!("could not send to {}: {error}", self.url())),
            Err(_) => Err(format!("there was no answer within {} s", PATIENCE.as_secs())),
        }
    }

    async fn deliver(&self, messages: &[String]) -> io::Result<()> {
        let host = self.parsed_host().ok_or(ErrorKind::InvalidInput)?.to_string();
        let outbound = Outbound::new(Reach::Private, Allowlist::default());
        let addresses = outbound.addresses(&host, self.port()).await.map_err(io::Error::other)?;
        let sockets = Vec::from_iter(addresses.into_iter().map(|address| SocketAddr::new(address, self.port())));
        match self.transport {
            SyslogTransport::Udp => send_datagrams(&sockets, messages).await,
            SyslogTransport::Tcp => send_framed(TcpStream::connect(&sockets[..]).await?, messages).await,
            SyslogTransport::Tls => {
                let connector =
                    lingshu_net::tls_connector(self.authority.as_deref()).await.map_err(io::Error::other)?;
                let name = ServerName::try_from(host.trim_matches(['[', ']']).to_owned()).map_err(io::Error::other)?;
                send_framed(connector.connect(name, TcpStream::connect(&sockets[..]).await?).await?, messages).await
            }
        }
    }
}

/// Syslog has no acknowledgements. But a receiver closes its side in good order only once it has read all of ours.
async fn send_framed(mut stream: impl AsyncRead + AsyncWrite + Unpin, messages: &[String]) -> io::Result<()> {
    let frames = String::from_iter(messages.iter().map(|message| format!("{} {message}", message.len())));
    stream.write_all(frames.as_bytes()).await?;
    stream.shutdown().await?;
    match tokio::io::copy(&mut stream, &mut tokio::io::sink()).await {
        // Many close the socket without closing TLS first.
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(()),
        closed => closed.map(drop),
    }
}

async fn send_datagrams(sockets: &[SocketAddr], messages: &[String]) -> io::Result<()> {
    let to = sockets.iter().min_by_key(|to| to.is_ipv6()).ok_or(ErrorKind::NotFound)?;
    let any: IpAddr = if to.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let socket = UdpSocket::bind((any, 0)).await?;
    socket.connect(to).await?;
    for burst in messages.chunks(20) {
        for message in burst {
            socket.send(message.as_bytes()).await?;
        }
        // The receiver's buffer is small, and a host at which nobody listens needs a moment to say so.
        sleep(Duration::from_millis(20)).await;
    }
    socket.take_error()?.map_or(Ok(()), Err)
}

fn header_field(text: &str, longest: usize) -> String {
    let field = String::from_iter(text.chars().filter(char::is_ascii_graphic).take(longest));
    if field.is_empty() { "-".to_owned() } else { field }
}

/// The entry is JSON, so no text of a user's can start another message. A long detail is cut to fit.
fn message(mut entry: AuditEntry, machine: &str, largest: usize) -> String {
    let (warning, notice, information) = (4, 5, 6);
    let severity = match entry.outcome {
        AuditOutcome::Refused | AuditOutcome::Failed => warning,
        AuditOutcome::Override => notice,
        AuditOutcome::Done => information,
    };
    let (priority, at, action) = (FACILITY * 8 + severity, entry.at.timestamp(), header_field(&entry.action, 32));
    let head = [&format!("<{priority}>1"), &format!("{at:.3}"), machine, "lingshu", "-", &action, "-"].join(" ");
    loop {
        let message = [&head, " \u{feff}", &serde_json::to_string(&entry).unwrap_or_default()].concat();
        if message.len() <= largest || entry.detail.len() < 16 {
            return message;
        }
        let shorter = (entry.detail.len() * 3 / 4).min(largest);
        entry.detail.replace_range(entry.detail.floor_char_boundary(shorter).., "…");
    }
}

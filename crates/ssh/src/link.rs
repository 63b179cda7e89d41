//! One connection to a host, logged in.

use std::net::{IpAddr, Shutdown, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::Id;
use lingshu_net::Outbound;
use russh::client::{self, AuthResult, Handle, KeyboardInteractiveAuthResponse as Exchange, Msg};
use russh::keys::{HashAlg, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, MethodKind};
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::{Error, key};

const CONNECT_LIMIT: Duration = Duration::from_secs(15);
/// A host that misses three of these in a row is taken for gone.
const KEEP_ALIVE: Duration = Duration::from_secs(15);
/// Hosts send empty rounds of questions too, to show a notice.
const MOST_QUESTION_ROUNDS: usize = 8;

/// It has no `Debug`, since it holds secrets.
pub struct Target {
    pub connection: Id,
    pub revision: i64,
    pub host: String,
    pub port: u16,
    pub username: String,
    pub credential: Credential,
    /// The pinned fingerprint. Without one, the host is only asked for its key.
    pub host_key: Option<String>,
}

pub enum Credential {
    Password(String),
    Key { text: String, passphrase: Option<String> },
}

impl Target {
    pub(crate) async fn addresses(&self, outbound: &Outbound) -> Result<Vec<IpAddr>, Error> {
        Ok(outbound.addresses(&self.host, self.port).await?)
    }
}

pub struct Pinned(Option<String>);

impl client::Handler for Pinned {
    type Error = Error;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool, Error> {
        let shown = key.public_key().fingerprint(HashAlg::Sha256).to_string();
        match &self.0 {
            Some(pinned) if *pinned == shown => Ok(true),
            Some(_) => Err(Error::ChangedHostKey(shown)),
            None => Err(Error::UnknownHostKey(shown)),
        }
    }
}

/// russh serves a socket from a task of its own. This second hold on it hangs up at once, at any stage.
struct Line(std::net::TcpStream);

impl Drop for Line {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

pub struct Link {
    pub handle: Handle<Pinned>,
    pub address: IpAddr,
    pub revision: i64,
    _line: Line,
}

async fn in_time<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    timeout(CONNECT_LIMIT, work).await.unwrap_or(Err(Error::Late(CONNECT_LIMIT.as_secs())))
}

impl Link {
    /// `addresses` have passed the outbound policy.
    pub async fn open(target: &Target, addresses: &[IpAddr]) -> Result<Link, Error> {
        let addresses = Vec::from_iter(addresses.iter().map(|address| SocketAddr::new(*address, target.port)));
        let mut link = in_time(Link::connect(target, &addresses)).await?;
        match &target.credential {
            Credential::Password(password) => in_time(link.give_password(&target.username, password)).await?,
            Credential::Key { text, passphrase } => {
                let (text, passphrase) = (text.clone(), passphrase.clone());
                let unlocked = tokio::task::spawn_blocking(move || key::unlock(&text, passphrase.as_deref())).await;
                in_time(link.prove_key(&target.username, unlocked.map_err(|_| Error::BadKey)??)).await?
            }
        }
        Ok(link)
    }

    async fn connect(target: &Target, addresses: &[SocketAddr]) -> Result<Link, Error> {
        let socket = TcpStream::connect(addresses).await?.into_std()?;
        socket.set_nodelay(true)?;
        let (address, line) = (socket.peer_addr()?.ip(), Line(socket.try_clone()?));
        let mut config = client::Config::default();
        config.keepalive_interval = Some(KEEP_ALIVE);
        let pinned = Pinned(target.host_key.clone());
        let handle = client::connect_stream(config.into(), TcpStream::from_std(socket)?, pinned).await?;
        Ok(Link { handle, address, revision: target.revision, _line: line })
    }

    async fn prove_key(&mut self, username: &str, key: russh::keys::PrivateKey) -> Result<(), Error> {
        let hash = if key.algorithm().is_rsa() { self.handle.best_supported_rsa_hash().await? } else { None };
        let key = PrivateKeyWithHashAlg::new(Arc::new(key), hash.flatten());
        admitted(self.handle.authenticate_publickey(username, key).await?)
    }

    /// It is sent once only, since hosts lock accounts after a few wrong tries.
    async fn give_password(&mut self, username: &str, password: &str) -> Result<(), Error> {
        let AuthResult::Failure { remaining_methods, .. } = self.handle.authenticate_none(username).await? else {
            return Ok(());
        };
        if remaining_methods.contains(&MethodKind::Password) {
            return admitted(self.handle.authenticate_password(username, password).await?);
        }
        let mut unsent = Some(password.to_owned());
        let mut exchange = self.handle.authenticate_keyboard_interactive_start(username, None).await?;
        for _ in 0..MOST_QUESTION_ROUNDS {
            let prompts = match exchange {
                Exchange::Success => return Ok(()),
                Exchange::Failure { partial_success: false, .. } => return Err(Error::BadLogin),
                Exchange::Failure { .. } => break,
                Exchange::InfoRequest { prompts, .. } => prompts,
            };
            let answers: Option<_> = prompts.iter().map(|prompt| unsent.take().filter(|_| !prompt.echo)).collect();
            exchange = self.handle.authenticate_keyboard_interactive_respond(answers.ok_or(Error::NeedsMore)?).await?;
        }
        Err(Error::NeedsMore)
    }

    pub async fn channel(&self) -> Result<Channel<Msg>, Error> {
        in_time(async { Ok(self.handle.channel_open_session().await?) }).await
    }

    pub fn is_open(&self) -> bool {
        !self.handle.is_closed()
    }
}

fn admitted(result: AuthResult) -> Result<(), Error> {
    match result {
        AuthResult::Success => Ok(()),
        AuthResult::Failure { partial_success: true, .. } => Err(Error::NeedsMore),
        AuthResult::Failure { .. } => Err(Error::BadLogin),
    }
}

/// Waits for the host's yes to the channel's last request.
pub async fn granted(channel: &mut Channel<Msg>) -> Result<(), Error> {
    in_time(async {
        loop {
            match channel.wait().await.ok_or(russh::Error::Disconnect)? {
                ChannelMsg::Success => return Ok(()),
                ChannelMsg::Failure => return Err(Error::NotAllowed),
                _ => {}
            }
        }
    })
    .await
}

//! An MQTT 3.1.1 subscriber. It uses a library's packets but its own socket, since the outbound policy
//! names the address to connect to while TLS must check the host's name.

use std::net::SocketAddr;
use std::time::Duration;

use lingshu_gate::Failure;
use lingshu_net::{Outbound, ServerName};
use rumqttc::mqttbytes::Error;
use rumqttc::{Connect, ConnectReturnCode, Packet, PubAck, QoS, Subscribe, SubscribeReasonCode};
pub use rumqttc::{Publish as Message, valid_filter};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};
use tokio_util::bytes::{Buf, BytesMut};

pub const LARGEST_MESSAGE: usize = 1 << 20;
const KEEP_ALIVE: Duration = Duration::from_secs(60);
const PING_EVERY: Duration = Duration::from_secs(20);
const PATIENCE: Duration = Duration::from_secs(15);

pub struct Broker<'a> {
    pub host: &'a str,
    pub port: u16,
    pub tls: bool,
    /// In PEM; trusted besides the system's.
    pub authority: Option<&'a str>,
    pub login: Option<(&'a str, &'a str)>,
}

trait Socket: AsyncRead + AsyncWrite + Send + Sync + Unpin {}
impl<S: AsyncRead + AsyncWrite + Send + Sync + Unpin> Socket for S {}

pub struct Client {
    socket: Box<dyn Socket>,
    buffer: BytesMut,
    heard_at: Instant,
    pinged_at: Instant,
}

#[derive(Default)]
pub struct Heard {
    pub messages: Vec<Message>,
    pub is_subscribed: bool,
}

fn broke(error: impl std::fmt::Display) -> Failure {
    Failure::not_applied(format!("the connection to the broker broke: {error}"))
}

impl Broker<'_> {
    /// Unless `clean`, the broker keeps messages for this `id` while it is away.
    pub async fn connect(&self, outbound: &Outbound, id: &str, clean: bool) -> Result<Client, Failure> {
        let server = format!("{}:{}", self.host, self.port);
        let unreachable = |cause: String| Failure::not_applied(format!("could not connect to {server}: {cause}"));
        let addresses = outbound.addresses(self.host, self.port).await?;
        let addresses = Vec::from_iter(addresses.into_iter().map(|address| SocketAddr::new(address, self.port)));
        let tls = if self.tls { Some(lingshu_net::tls_connector(self.authority).await?) } else { None };
        let open = async {
            let socket = TcpStream::connect(&addresses[..]).await?;
            socket.set_nodelay(true)?;
            let Some(tls) = tls else { return Ok(Box::new(socket) as Box<dyn Socket>) };
            let name = ServerName::try_from(self.host.trim_matches(['[', ']']).to_owned());
            Ok::<_, std::io::Error>(Box::new(tls.connect(name.map_err(std::io::Error::other)?, socket).await?))
        };
        let socket = timeout(PATIENCE, open).await.unwrap_or_else(|late| Err(late.into()));
        let (socket, now) = (socket.map_err(|error| unreachable(error.to_string()))?, Instant::now());
        let mut client = Client { socket, buffer: BytesMut::new(), heard_at: now, pinged_at: now };

        let mut connect = Connect { keep_alive: KEEP_ALIVE.as_secs() as u16, clean_session: clean, ..Connect::new(id) };
        if let Some((username, password)) = self.login {
            connect.set_login(username, password);
        }
        client.send([Packet::Connect(connect)]).await?;
        let answer = loop {
            match Packet::read(&mut client.buffer, LARGEST_MESSAGE) {
                Err(Error::InsufficientBytes(_)) => client.receive().await?,
                packet => break packet,
            }
        };
        match answer {
            Ok(Packet::ConnAck(answer)) => match answer.code {
                ConnectReturnCode::Success => Ok(client),
                ConnectReturnCode::BadUserNamePassword | ConnectReturnCode::NotAuthorized => {
                    Err(Failure::permanent(REFUSED_LOGIN))
                }
                code => Err(unreachable(format!("{code:?}"))),
            },
            _ => Err(Failure::permanent(format!("{server} does not answer as an MQTT broker does"))),
        }
    }
}

pub const REFUSED_LOGIN: &str = "the broker refused the user name or password";

impl Client {
    /// The answer comes with what is heard, perhaps after messages that the broker has kept.
    pub async fn subscribe(&mut self, topic: &str) -> Result<(), Failure> {
        self.send([Packet::Subscribe(Subscribe { pkid: 1, ..Subscribe::new(topic, QoS::AtLeastOnce) })]).await
    }

    /// Up to `most` messages; none if none comes within `wait`. Acknowledge them before listening again.
    pub async fn listen(&mut self, most: usize, wait: Duration) -> Result<Heard, Failure> {
        if self.pinged_at.elapsed() > PING_EVERY {
            self.pinged_at = Instant::now();
            self.send([Packet::PingReq]).await?;
        }
        let mut heard = Heard::default();
        while heard.messages.len() < most {
            match Packet::read(&mut self.buffer, LARGEST_MESSAGE) {
                Ok(Packet::Publish(message)) => heard.messages.push(message),
                Ok(Packet::SubAck(answer)) if answer.return_codes.contains(&SubscribeReasonCode::Failure) => {
                    return Err(Failure::permanent("the broker does not let this account subscribe to the topic"));
                }
                Ok(packet) => heard.is_subscribed |= matches!(packet, Packet::SubAck(_)),
                Err(Error::InsufficientBytes(_) | Error::PayloadSizeLimitExceeded(_))
                    if heard.is_subscribed || !heard.messages.is_empty() =>
                {
                    break;
                }
                Err(Error::InsufficientBytes(_)) => match timeout(wait, self.receive()).await {
                    Ok(received) => received?,
                    Err(_) if self.heard_at.elapsed() > KEEP_ALIVE => return Err(broke("it does not answer")),
                    Err(_) => break,
                },
                Err(Error::PayloadSizeLimitExceeded(length)) => self.discard(length).await?,
                Err(error) => return Err(broke(error)),
            }
        }
        Ok(heard)
    }

    pub async fn acknowledge(&mut self, messages: &[Message]) -> Result<(), Failure> {
        let owed = messages.iter().filter(|message| message.qos != QoS::AtMostOnce);
        self.send(Vec::from_iter(owed.map(|message| Packet::PubAck(PubAck::new(message.pkid))))).await
    }

    /// Waits for the broker to hang up, since closing on unread data would take back what was last sent.
    pub async fn close(&mut self) {
        if self.send([Packet::Disconnect]).await.is_ok() {
            let _ = timeout(PATIENCE, tokio::io::copy(&mut self.socket, &mut tokio::io::sink())).await;
        }
    }

    /// A message that is too large is acknowledged unread, or the broker would send it for ever, and is
    /// then told of as a failure. A retained one is merely passed over.
    async fn discard(&mut self, length: usize) -> Result<(), Failure> {
        while self.buffer.len() < LARGEST_MESSAGE {
            self.receive().await?;
        }
        let flags = self.buffer.get_u8();
        let digits = self.buffer.iter().take_while(|digit| **digit >= 0x80).count() + 1;
        self.buffer.advance(digits);
        let mut head = &self.buffer[..];
        let topic_length = head.get_u16().into();
        let topic = String::from_utf8_lossy(&head.copy_to_bytes(topic_length)).into_owned();
        let (id, mut left) = (head.get_u16(), length);
        while left > self.buffer.len() {
            left -= self.buffer.split().len();
            self.receive().await?;
        }
        self.buffer.advance(left);
        self.send((flags & 0b110 != 0).then(|| Packet::PubAck(PubAck::new(id)))).await?;
        if flags & 1 != 0 {
            return Ok(());
        }
        self.close().await;
        let limit = LARGEST_MESSAGE >> 20;
        Err(Failure::permanent(format!(
            "a message on `{topic}` was larger than the limit of {limit} MiB, and was dropped"
        )))
    }

    async fn receive(&mut self) -> Result<(), Failure> {
        self.buffer.reserve(64 << 10);
        let read = timeout(PATIENCE, self.socket.read_buf(&mut self.buffer)).await;
        if read.map_err(|_| broke("it does not answer"))?.map_err(broke)? == 0 {
            return Err(broke("it was closed"));
        }
        self.heard_at = Instant::now();
        Ok(())
    }

    async fn send(&mut self, packets: impl IntoIterator<Item = Packet>) -> Result<(), Failure> {
        let mut bytes = BytesMut::new();
        packets
            .into_iter()
            .try_for_each(|packet| packet.write(&mut bytes, LARGEST_MESSAGE).map(drop))
            .map_err(broke)?;
        let sent = async { self.socket.write_all(&bytes).await.and(self.socket.flush().await) };
        timeout(PATIENCE, sent).await.map_err(|_| broke("it does not answer"))?.map_err(broke)
    }
}

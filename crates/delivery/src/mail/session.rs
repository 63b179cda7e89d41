//! One visit to an SMTP server. Until the mail's last byte has gone, a failure has changed nothing.

use std::error::Error as _;
use std::fmt::Display;
use std::net::SocketAddr;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use lettre::Address;
use lettre::transport::smtp::Error as SmtpError;
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::{AsyncSmtpConnection, Certificate, TlsParameters};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt};
use lettre::transport::smtp::extension::{ClientId, Extension, MailParameter};
use lingshu_gate::{Call, Failure, off_thread};
use tokio::time::timeout;

use super::{Security, Server};
use crate::Error;

const GREETING_LIMIT: Duration = Duration::from_secs(15);
const REPLY_LIMIT: Duration = Duration::from_secs(60);
/// For one address of several.
const CONNECT_LIMIT: Duration = Duration::from_secs(7);
const MECHANISMS: &[Mechanism] = &[Mechanism::Plain, Mechanism::Login];

pub struct Session(AsyncSmtpConnection);

impl Session {
    pub async fn open(server: &Server, call: &Call) -> Result<Session, Error> {
        let (host, port) = (&server.host, server.port);
        let addresses = call.outbound().addresses(host, port).await?;
        let addresses = Vec::from_iter(addresses.into_iter().map(|address| SocketAddr::new(address, port)));
        let tls = if server.security == Security::None { None } else { Some(trust(server).await?) };
        let (at_once, later) = if server.security == Security::Tls { (tls, None) } else { (None, tls) };

        let name = ClientId::default();
        let greeting = AsyncSmtpConnection::connect_tokio1(&addresses[..], Some(CONNECT_LIMIT), &name, at_once, None);
        let unreachable = |cause: &str| {
            Failure::not_applied(format!(
                "no mail server answered at {host}:{port} (`{cause}`). Check the port, and the kind of encryption"
            ))
        };
        let mut connection = match timeout(GREETING_LIMIT, greeting).await {
            Ok(Ok(connection)) => connection,
            Ok(Err(error)) if error.status().is_some() || is_untrusted(&error) => return Err(failure(&error).into()),
            Ok(Err(error)) => return Err(unreachable(&words(&error)).into()),
            Err(_) => return Err(unreachable("timeout").into()),
        };
        if let Some(tls) = later {
            if !connection.can_starttls() {
                let message = "the mail server does not offer STARTTLS. Check the port, and the kind of encryption";
                return Err(Failure::permanent(message).into());
            }
            in_time(connection.starttls(tls, &name)).await?.map_err(|error| failure(&error))?;
        }
        let mut session = Session(connection);
        if let Some((user, password)) = &server.login {
            session.log_in(user, password, call).await?;
        }
        Ok(session)
    }

    async fn log_in(&mut self, user: &str, password: &str, call: &Call) -> Result<(), Error> {
        if self.0.server_info().get_auth_mechanism(MECHANISMS).is_none() {
            let message =
                "the mail server offers no login by password here. Turn on encryption, or remove the password";
            return Err(Failure::permanent(message).into());
        }
        for as_sent in [password, &format!("\0{user}\0{password}")] {
            call.conceal(BASE64_STANDARD.encode(as_sent).trim_end_matches('='));
        }
        match in_time(self.0.auth(MECHANISMS, &Credentials::new(user.to_owned(), password.to_owned()))).await? {
            Ok(_) => Ok(()),
            Err(error) if error.is_permanent() => Err(Error::Credentials(format!(
                "the mail server refused the login (`{}`). Many want an authorisation code in place of the password",
                words(&error)
            ))),
            Err(error) => Err(failure(&error).into()),
        }
    }

    pub async fn begin(&mut self, from: &Address, to: &[Address]) -> Result<(), Failure> {
        let foreign = to.iter().chain([from]).find(|address| !address.to_string().is_ascii());
        if let Some(address) = foreign.filter(|_| !self.0.server_info().supports_feature(Extension::SmtpUtfEight)) {
            return Err(Failure::permanent(format!("the mail server takes only ASCII addresses, unlike `{address}`")));
        }
        let options = Vec::from_iter(foreign.map(|_| MailParameter::SmtpUtfEight));
        self.say(Mail::new(Some(from.clone()), options)).await
    }

    /// Gives the server's refusal, after which the mail can still go to others.
    pub async fn add_recipient(&mut self, address: &Address) -> Result<Option<Failure>, Failure> {
        match in_time(self.0.command(Rcpt::new(address.clone(), Vec::new()))).await? {
            Ok(_) => Ok(None),
            Err(error) if error.status().is_some() => Ok(Some(failure(&error))),
            Err(error) => Err(failure(&error)),
        }
    }

    pub async fn send(&mut self, letter: &[u8]) -> Result<(), Failure> {
        self.say(Data).await?;
        match self.0.message_iter(letter.chunks(64 << 10)).await {
            Ok(_) => Ok(()),
            Err(error) if error.status().is_some() => Err(failure(&error)),
            Err(error) => Err(Failure::uncertain(failure(&error).message)),
        }
    }

    pub async fn close(mut self) {
        let _ = timeout(Duration::from_secs(2), self.0.abort()).await;
    }

    async fn say(&mut self, command: impl Display) -> Result<(), Failure> {
        in_time(self.0.command(command)).await?.map(drop).map_err(|error| failure(&error))
    }
}

async fn trust(server: &Server) -> Result<TlsParameters, Failure> {
    let (host, authority) = (server.host.trim_matches(['[', ']']).to_owned(), server.authority.clone());
    // Loading the system's certificates reads many files.
    off_thread(move || {
        lingshu_net::install_tls();
        let mut parameters = TlsParameters::builder(host);
        if let Some(pem) = authority {
            let certificate = Certificate::from_pem(pem.as_bytes()).map_err(Failure::permanent)?;
            parameters = parameters.add_root_certificate(certificate);
        }
        parameters.build().map_err(Failure::permanent)
    })
    .await
}

async fn in_time<T>(reply: impl Future<Output = T>) -> Result<T, Failure> {
    timeout(REPLY_LIMIT, reply).await.map_err(|_| Failure::not_applied("the mail server stopped answering"))
}

fn failure(error: &SmtpError) -> Failure {
    let said = words(error);
    match error.status() {
        Some(code) => {
            let message = format!("the mail server refused it with code {code} (`{said}`)");
            if error.is_permanent() { Failure::permanent(message) } else { Failure::not_applied(message) }
        }
        None if is_untrusted(error) => Failure::permanent(format!(
            "the mail server's certificate is not trusted (`{said}`). Check its name, or add your organisation's CA \
             certificate to the connection"
        )),
        None => Failure::not_applied(format!("the connection to the mail server broke (`{said}`)")),
    }
}

fn is_untrusted(error: &SmtpError) -> bool {
    words(error).contains("certificate")
}

fn words(error: &SmtpError) -> String {
    error.source().map_or_else(|| error.to_string(), ToString::to_string)
}

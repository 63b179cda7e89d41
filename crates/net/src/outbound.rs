use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::multipart::Form;
use reqwest::{Certificate, Client, Request, RequestBuilder, Response, redirect, retry};
use tokio::sync::OnceCell;
use url::{Host, Url};

use crate::authority::read_authorities;
use crate::policy::Policy;
use crate::{Allowlist, Destination, Error, Reach, Screen};

const CONNECT_LIMIT: Duration = Duration::from_secs(15);
/// Short of the minute after which many servers and firewalls drop an idle connection unannounced.
const IDLE_LIMIT: Duration = Duration::from_secs(45);
/// Past this the pools for private authorities start afresh.
const MOST_AUTHORITIES: usize = 256;

/// Makes ring the TLS provider of this process. Calling it again does nothing.
#[allow(deprecated, reason = "ring has no post-quantum key exchange; the provider that has is far heavier to build")]
pub fn install_tls() {
    let _ = rustls::crypto::ring::default_provider().install_default();
}

/// A policy with its pooled connections. Clones share both.
#[derive(Clone)]
pub struct Outbound {
    policy: Arc<Policy>,
    lanes: Arc<[Lane]>,
    /// Trusted besides the system's.
    authorities: Arc<[Certificate]>,
    trusting: Arc<Mutex<HashMap<String, Outbound>>>,
    screen: Option<Arc<dyn Screen>>,
}

/// Only clones are equal.
impl PartialEq for Outbound {
    fn eq(&self, other: &Outbound) -> bool {
        Arc::ptr_eq(&self.lanes, &other.lanes)
    }
}

/// A resolver is not told the port, so each port that the allowlist names has clients of its own,
/// and the last lane serves all other ports.
#[derive(Default)]
struct Lane {
    port: Option<u16>,
    plain: OnceCell<Client>,
    tls: OnceCell<Client>,
}

impl Outbound {
    pub fn new(reach: Reach, allowlist: Allowlist) -> Outbound {
        Outbound::with(Arc::new(Policy { reach, allowlist }), Vec::new())
    }

    fn with(policy: Arc<Policy>, authorities: Vec<Certificate>) -> Outbound {
        let ports = policy.allowlist.ports().map(Some).chain([None]);
        let lanes = ports.map(|port| Lane { port, ..Lane::default() }).collect();
        Outbound { policy, lanes, authorities: authorities.into(), trusting: Arc::default(), screen: None }
    }

    /// The same policy and pools, but for the hosts that `screen` objects to.
    pub fn screened(&self, screen: Arc<dyn Screen>) -> Outbound {
        Outbound { screen: Some(screen), ..self.clone() }
    }

    async fn pass_screen(&self, host: &str, port: Option<u16>) -> Result<(), Error> {
        let Some(screen) = &self.screen else { return Ok(()) };
        let looks_up = screen.needs_addresses() && self.reach() != Reach::Nothing;
        screen.check(&Box::pin(Destination::new(host, port, looks_up)).await).map_err(Error::Screened)
    }

    /// The same policy, which also trusts the authorities in `pem`. Its connections are pooled apart.
    pub fn trusting(&self, pem: &str) -> Result<Outbound, Error> {
        let mut known = self.trusting.lock();
        if let Some(outbound) = known.get(pem) {
            return Ok(Outbound { screen: self.screen.clone(), ..outbound.clone() });
        }
        if known.len() >= MOST_AUTHORITIES {
            known.clear();
        }
        let authorities = read_authorities(pem)?.into_iter().map(|der| Certificate::from_der(&der));
        let outbound = Outbound::with(self.policy.clone(), authorities.collect::<Result<_, _>>()?);
        known.insert(pem.to_owned(), outbound.clone());
        Ok(Outbound { screen: self.screen.clone(), ..outbound })
    }

    pub fn reach(&self) -> Reach {
        self.policy.reach
    }

    /// Sends one request, once. A redirect comes back as it is, so that its next hop passes here too.
    pub async fn send(&self, request: Request) -> Result<Response, Error> {
        Ok(self.client_for(request.url()).await?.execute(request).await?)
    }

    /// As [`Outbound::send`], with a multipart body.
    pub async fn send_form(&self, request: Request, form: Form) -> Result<Response, Error> {
        let client = self.client_for(request.url()).await?.clone();
        Ok(RequestBuilder::from_parts(client, request).multipart(form).send().await?)
    }

    async fn client_for(&self, url: &Url) -> Result<&Client, Error> {
        let tls = match url.scheme() {
            "http" => false,
            "https" => true,
            other => return Err(Error::Invalid(format!("`{other}:` addresses are not supported; use http or https"))),
        };
        let port = url.port_or_known_default();
        self.pass_screen(url.host_str().unwrap_or_default(), port).await?;
        // Names are judged by the resolver, which never sees a literal address.
        match url.host() {
            Some(Host::Ipv4(address)) => self.policy.check(None, address.into(), port)?,
            Some(Host::Ipv6(address)) => self.policy.check(None, address.into(), port)?,
            _ => {}
        }
        self.client(port, tls).await
    }

    /// For other protocols than HTTP. The caller must connect to one of these, and not to the name.
    pub async fn addresses(&self, host: &str, port: u16) -> Result<Vec<IpAddr>, Error> {
        self.pass_screen(host, Some(port)).await?;
        let address: IpAddr = match Host::parse(host) {
            Ok(Host::Domain(name)) => return self.policy.look_up(&name, Some(port)).await,
            Ok(Host::Ipv4(address)) => address.into(),
            Ok(Host::Ipv6(address)) => address.into(),
            Err(_) => return Err(Error::Invalid(format!("`{host}` is not a host name or an address"))),
        };
        self.policy.check(None, address, Some(port)).map(|()| vec![address])
    }

    async fn client(&self, port: Option<u16>, tls: bool) -> Result<&Client, Error> {
        let lane = self.lanes.iter().find(|lane| lane.port.is_none() || lane.port == port);
        let lane = lane.expect("the last lane takes any port");
        let build = || async {
            let resolver = Resolver { policy: self.policy.clone(), port: lane.port };
            let authorities = tls.then(|| self.authorities.to_vec());
            // Loading the system's certificates reads many files.
            let built = tokio::task::spawn_blocking(move || build_client(resolver, authorities)).await;
            built.map_err(|error| Error::Unreachable(error.to_string()))?
        };
        (if tls { &lane.tls } else { &lane.plain }).get_or_try_init(build).await
    }
}

/// Without `authorities` it is for plain HTTP.
fn build_client(resolver: Resolver, authorities: Option<Vec<Certificate>>) -> Result<Client, Error> {
    install_tls();
    let builder = Client::builder()
        .dns_resolver(resolver)
        .no_proxy()
        .redirect(redirect::Policy::none())
        .retry(retry::never())
        .connect_timeout(CONNECT_LIMIT)
        .pool_idle_timeout(IDLE_LIMIT)
        .user_agent(concat!("Lingshu/", env!("CARGO_PKG_VERSION")));
    let builder = match authorities {
        Some(authorities) => builder.tls_certs_merge(authorities),
        // Plain HTTP has to work on a machine that has no certificates at all.
        None => builder.tls_certs_only([]),
    };
    Ok(builder.build()?)
}

struct Resolver {
    policy: Arc<Policy>,
    port: Option<u16>,
}

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        let (policy, port) = (self.policy.clone(), self.port);
        Box::pin(async move {
            let addresses = policy.look_up(name.as_str(), port).await?;
            Ok(Box::new(addresses.into_iter().map(|address| SocketAddr::new(address, 0))) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn odd_spellings_are_judged_as_the_address_that_they_mean() {
        let outbound = Outbound::new(Reach::Public, Allowlist::default());
        for host in ["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "１２７。０。０。１", "[::ffff:7f00:1]", "0"]
        {
            assert!(matches!(outbound.addresses(host, 5432).await, Err(Error::Refused { .. })), "{host}");
        }
        assert!(matches!(outbound.addresses("%2Frun%2Fdb", 5432).await, Err(Error::Invalid(_))));
    }
}

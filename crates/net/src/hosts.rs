//! Naming hosts in order to keep a caller from them, on top of the outbound policy.

use std::net::IpAddr;
use std::str::FromStr;

use url::Host;

use crate::address::canonical;
use crate::allowlist::{Entry, Target, entry};

/// It is asked before each request or connection, and answers with the reason against it.
pub trait Screen: Send + Sync {
    /// Whether names must be looked up first. A look-up alone tells the name's owner something.
    fn needs_addresses(&self) -> bool;

    fn check(&self, to: &Destination) -> Result<(), String>;
}

pub struct Destination {
    /// In its plain form, however it was spelt.
    pub host: String,
    addresses: Vec<IpAddr>,
    port: Option<u16>,
}

impl Destination {
    pub async fn new(host: &str, port: Option<u16>, look_up: bool) -> Destination {
        let literal = |address| (canonical(address).to_string(), vec![canonical(address)]);
        let (host, addresses) = match host.parse().map(Host::Ipv6).or_else(|_| Host::parse(host)) {
            Ok(Host::Ipv4(address)) => literal(address.into()),
            Ok(Host::Ipv6(address)) => literal(address.into()),
            Ok(Host::Domain(name)) => {
                let found = if look_up { tokio::net::lookup_host((&*name, 0)).await.ok() } else { None };
                let addresses = found.into_iter().flatten().map(|socket| canonical(socket.ip())).collect();
                (name.trim_end_matches('.').to_owned(), addresses)
            }
            Err(_) => (host.to_lowercase(), Vec::new()),
        };
        Destination { host, addresses, port }
    }
}

/// Written as in the allowlist, but a name stands for all below it too, and `*` for every host.
pub struct HostPattern(Option<Entry>);

impl FromStr for HostPattern {
    type Err = ();

    fn from_str(text: &str) -> Result<HostPattern, ()> {
        // A URL's host may hold commas and quotes, but no real one does.
        let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || ".-_:/*[]。．".contains(letter));
        if !is_plain || text.starts_with(['.', '。', '．']) || text.contains("..") {
            return Err(());
        }
        if text == "*" { Ok(HostPattern(None)) } else { entry(text).map(Some).map(HostPattern).ok_or(()) }
    }
}

impl HostPattern {
    pub fn needs_addresses(&self) -> bool {
        matches!(self.0, Some(Entry { target: Target::Range(_), .. }))
    }

    /// Whether a connection might end up here. An unknown port might be any.
    pub fn may_hold(&self, to: &Destination) -> bool {
        self.holds(to, false)
    }

    /// Whether it must.
    pub fn surely_holds(&self, to: &Destination) -> bool {
        self.holds(to, true)
    }

    fn holds(&self, to: &Destination, surely: bool) -> bool {
        let Some(Entry { target, port }) = &self.0 else { return true };
        let is_there = match target {
            Target::Name(name) => to.host.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')),
            Target::Suffix(suffix) => to.host.ends_with(suffix),
            Target::Range(range) => {
                // A connection to the unspecified address reaches this machine.
                let local = |address: &IpAddr| address.is_unspecified() && range.network().is_loopback();
                let inside = to.addresses.iter().filter(|address| range.contains(*address) || local(address)).count();
                inside > 0 && (!surely || inside == to.addresses.len())
            }
        };
        is_there && port.is_none_or(|port| to.port.map_or(!surely, |theirs| theirs == port))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_pattern_holds_a_host_however_that_is_spelt() {
        let cases = [
            ("example.com", "EXAMPLE.com.", true),
            ("example.com", "a.b.example.com", true),
            ("example.com", "notexample.com", false),
            ("*.example.com", "example.com", false),
            ("例子.中国", "xn--fsqu00a.xn--fiqs8s", true),
            ("example.com:80", "example.com", true),
            ("example.com:81", "example.com", false),
            ("10.0.0.0/8", "0xa.1", true),
            ("10.0.0.0/8", "[::ffff:10.0.0.1]", true),
            ("10.0.0.0/8", "11.0.0.1", false),
            ("127.0.0.1", "0.0.0.0", true),
            ("::1", "::1", true),
            ("*", "anything", true),
        ];
        for (pattern, host, expected) in cases {
            let to = Destination::new(host, Some(80), false).await;
            assert_eq!(pattern.parse::<HostPattern>().unwrap().may_hold(&to), expected, "{pattern} for {host}");
        }
    }
}

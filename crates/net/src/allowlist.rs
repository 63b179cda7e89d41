use std::net::IpAddr;
use std::str::FromStr;

use ipnet::IpNet;
use url::Host;

use crate::address::{Class, canonical, class};

/// Hosts and ranges that an admin has opened to everyone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Allowlist(Vec<Entry>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub target: Target,
    pub port: Option<u16>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    Name(String),
    /// With its leading dot.
    Suffix(String),
    Range(IpNet),
}

impl Allowlist {
    /// `port` may be `None` for one that no entry names.
    pub(crate) fn allows(&self, name: Option<&str>, address: IpAddr, port: Option<u16>) -> bool {
        let (name, address) = (name.map(|name| name.trim_end_matches('.')), canonical(address));
        // A closed address has to be meant: a wildcard or a wider range does not open it in passing.
        let closed = |address| class(address) == Class::Closed;
        self.0.iter().filter(|entry| entry.port.is_none() || entry.port == port).any(|entry| match &entry.target {
            Target::Name(allowed) => name == Some(allowed),
            Target::Suffix(suffix) => name.is_some_and(|name| name.ends_with(suffix)) && !closed(address),
            Target::Range(range) => {
                let meant = range.prefix_len() >= 8 && closed(range.network()) && closed(range.broadcast());
                range.contains(&address) && (meant || !closed(address))
            }
        })
    }

    pub(crate) fn ports(&self) -> impl Iterator<Item = u16> {
        self.0.iter().filter_map(|entry| entry.port)
    }
}

impl FromStr for Allowlist {
    type Err = String;

    fn from_str(text: &str) -> Result<Allowlist, String> {
        let written = text.split([',', '，', '\n']).map(str::trim).filter(|entry| !entry.is_empty());
        let entries = written.map(|text| {
            entry(text).ok_or_else(|| {
                format!(
                    "`{text}` is not a host or a range. Write it like erp.example.com, *.example.com, \
                     10.0.0.5:8080 or 10.0.0.0/24"
                )
            })
        });
        entries.collect::<Result<_, _>>().map(Allowlist)
    }
}

pub(crate) fn entry(text: &str) -> Option<Entry> {
    let single = |address: IpAddr| Target::Range(canonical(address).into());
    if let Ok(target) = text.parse().map(Target::Range).or_else(|_| text.parse().map(single)) {
        return Some(Entry { target, port: None });
    }
    let (host, port) = match text.rsplit_once(':').filter(|_| !text.ends_with(']')) {
        Some((host, port)) => (host, Some(port.parse().ok()?)),
        None => (text, None),
    };
    let parent = host.strip_prefix("*.");
    let target = match (Host::parse(parent.unwrap_or(host).trim_end_matches('.')).ok()?, parent) {
        (Host::Domain(name), _) if name.contains('*') => return None,
        (Host::Domain(name), None) => Target::Name(name),
        (Host::Domain(name), Some(_)) => Target::Suffix(format!(".{name}")),
        // `192.168.1` is a slip, not a way to write 192.168.0.1.
        (Host::Ipv4(_), None) => single(host.parse().ok()?),
        (Host::Ipv6(address), None) => single(address.into()),
        _ => return None,
    };
    Some(Entry { target, port })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_open_only_what_they_name() {
        let cases = [
            ("ERP.corp", Some("erp.corp."), "10.0.0.1", 80, true),
            ("erp.corp", Some("xerp.corp"), "10.0.0.1", 80, false),
            ("*.corp:443", Some("a.b.corp"), "10.0.0.1", 443, true),
            ("*.corp:443", Some("a.b.corp"), "10.0.0.1", 80, false),
            ("*.corp", Some("notcorp"), "10.0.0.1", 80, false),
            ("db.corp， 10.0.0.0/24,", Some("any.name"), "::ffff:10.0.0.7", 80, true),
            ("10.0.0.0/24", None, "10.0.1.7", 80, false),
            ("[::1]:8080", None, "::1", 8080, true),
            ("[::1]:8080", None, "::1", 8081, false),
            ("::1", None, "::1", 8081, true),
            ("169.254.0.0/16", None, "169.254.1.1", 80, true),
            ("100.100.100.200", None, "100.100.100.200", 80, true),
            ("100.64.0.0/10, 0.0.0.0/0, *.corp", Some("a.corp"), "100.100.100.200", 80, false),
        ];
        for (list, name, address, port, expected) in cases {
            let allowed = list.parse::<Allowlist>().unwrap().allows(name, address.parse().unwrap(), Some(port));
            assert_eq!(allowed, expected, "{list} for {name:?} at {address} port {port}");
        }
    }

    #[test]
    fn a_malformed_entry_is_named() {
        for entry in ["http://erp.corp", "erp.corp/api", "10.0.0.0/40", "erp:99999", "*", "10.*", "192.168.1", "a b"] {
            let error = format!("good.corp,{entry}").parse::<Allowlist>().unwrap_err();
            assert!(error.starts_with(&format!("`{entry}`")), "{error}");
        }
    }
}

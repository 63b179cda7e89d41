use std::net::IpAddr;

use crate::address::{Class, class};
use crate::{Allowlist, Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    /// No address at all, and no name is looked up.
    Nothing,
    /// Public addresses and the allowlist.
    Public,
    /// Loopback and private addresses too.
    Private,
}

pub struct Policy {
    pub reach: Reach,
    pub allowlist: Allowlist,
}

impl Policy {
    /// Judges `address`, reached through `name` if it was looked up.
    pub fn check(&self, name: Option<&str>, address: IpAddr, port: Option<u16>) -> Result<(), Error> {
        self.refuse_if_closed()?;
        let kind = match (class(address), self.reach) {
            (Class::Public, _) | (Class::Private, Reach::Private) => return Ok(()),
            _ if self.allowlist.allows(name, address, port) => return Ok(()),
            (Class::Private, _) => "a private",
            (Class::Closed, _) => "a link-local, cloud metadata or reserved",
        };
        Err(Error::Refused { host: name.map_or_else(|| address.to_string(), str::to_owned), kind })
    }

    /// Those of a name's addresses that may be connected to; never none.
    pub async fn look_up(&self, name: &str, port: Option<u16>) -> Result<Vec<IpAddr>, Error> {
        self.refuse_if_closed()?;
        let unknown = || Error::Unreachable(format!("could not find the host {name}"));
        let found = tokio::net::lookup_host((name, 0)).await.map_err(|_| unknown())?;
        let (mut open, mut refusal) = (Vec::new(), None);
        for address in found.map(|socket| socket.ip()) {
            match self.check(Some(name), address, port) {
                Ok(()) => open.push(address),
                Err(error) => refusal = Some(error),
            }
        }
        if open.is_empty() { Err(refusal.unwrap_or_else(unknown)) } else { Ok(open) }
    }

    fn refuse_if_closed(&self) -> Result<(), Error> {
        let closed = "in a space with a level, a run reaches only the space's connections. Name one";
        if self.reach == Reach::Nothing { Err(Error::Closed(closed)) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reach_opens_its_own_classes() {
        for (address, public, private) in
            [("8.8.8.8", true, true), ("10.0.0.1", false, true), ("fe80::1", false, false)]
        {
            let open = |reach| {
                Policy { reach, allowlist: Allowlist::default() }.check(None, address.parse().unwrap(), None).is_ok()
            };
            assert_eq!((open(Reach::Public), open(Reach::Private)), (public, private), "{address}");
        }
    }
}

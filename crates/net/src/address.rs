//! Which kind of network an address belongs to.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Public,
    /// This machine and the networks around it.
    Private,
    /// Link-local, cloud metadata, and whatever names no single host.
    Closed,
}

pub fn class(address: IpAddr) -> Class {
    match canonical(address) {
        IpAddr::V4(address) => class_v4(address),
        IpAddr::V6(address) => class_v6(address),
    }
}

/// The IPv4 address that a packet to this one ends up at, if it is one in IPv6 clothing.
pub fn canonical(address: IpAddr) -> IpAddr {
    let IpAddr::V6(v6) = address else { return address };
    match v6.segments() {
        // IPv4-mapped, NAT64 and 6to4.
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)).into()
        }
        _ => address,
    }
}

fn class_v4(address: Ipv4Addr) -> Class {
    match address.octets() {
        // The metadata services of Alibaba Cloud, Volcengine and Azure lie outside the link-local range.
        [100, 100, 100, 200] | [100, 96, 0, 96] | [168, 63, 129, 16] => Class::Closed,
        [0, ..] | [169, 254, ..] | [192, 0, 0, _] | [224..=255, ..] => Class::Closed,
        [127, ..] | [10, ..] | [172, 16..=31, ..] | [192, 168, ..] | [100, 64..=127, ..] => Class::Private,
        // Set aside for benchmarks and documentation, and so only ever met on a local network.
        [198, 18..=19, ..] | [192, 0, 2, _] | [198, 51, 100, _] | [203, 0, 113, _] => Class::Private,
        _ => Class::Public,
    }
}

fn class_v6(address: Ipv6Addr) -> Class {
    match address.segments() {
        // The metadata services of AWS and Google Cloud.
        [0xfd00, 0xec2, ..] | [0xfd20, 0xce, 0, 0, 0, 0, 0, 0x254] => Class::Closed,
        // Teredo tunnels to an IPv4 address of the sender's choice.
        [0x2001, 0, ..] => Class::Closed,
        [0, 0, 0, 0, 0, 0, 0, 1] | [0xfc00..=0xfdff | 0xfec0..=0xfeff, ..] | [0x2001, 0xdb8, ..] => Class::Private,
        [0x2000..=0x3fff, ..] => Class::Public,
        _ => Class::Closed,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_classed_by_where_they_lead() {
        let cases = [
            (Class::Public, "8.8.8.8 172.32.0.1 100.128.0.1 2400:3200::1 ::ffff:8.8.8.8 64:ff9b::808:808"),
            (Class::Private, "127.9.9.9 10.0.0.1 172.31.255.255 192.168.1.1 100.64.0.1 198.18.0.1 ::1 fd12::1"),
            (Class::Private, "::ffff:127.0.0.1 64:ff9b::a00:1 2002:c0a8:101::"),
            (Class::Closed, "169.254.169.254 100.100.100.200 168.63.129.16 192.0.0.192 fe80::1 fd00:ec2::254"),
            (Class::Closed, "::ffff:169.254.169.254 64:ff9b::a9fe:a9fe 2002:a9fe:a9fe:: 64:ff9b:1::1 2001::1"),
            (Class::Closed, "0.0.0.0 0.1.2.3 :: ::127.0.0.1 224.0.0.1 255.255.255.255 ff02::1"),
        ];
        for (expected, addresses) in cases {
            for address in addresses.split(' ') {
                assert_eq!(class(address.parse().unwrap()), expected, "{address}");
            }
        }
    }
}

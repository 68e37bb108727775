//! IP addresses and ranges.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::{Table, overloads};
use crate::lang::cel::{Budget, EvalResult, Stop, Val};

pub const FUNCTIONS: Table = &[
    ("ip", overloads!(_; [Val::Text(text)] => address(text).map(Val::Ip), [Val::Cidr(ip, _)] => Ok(Val::Ip(*ip)))),
    ("isIP", overloads!(_; [Val::Text(text)] => Ok(Val::Bool(address(text).is_ok())))),
    ("ip.isCanonical", overloads!(_; [Val::Text(text)] => Ok(Val::Bool(address(text)?.to_string() == **text)))),
    ("family", overloads!(_; [Val::Ip(ip)] => Ok(Val::Int(if ip.is_ipv4() { 4 } else { 6 })))),
    ("isUnspecified", overloads!(_; [Val::Ip(ip)] => Ok(Val::Bool(ip.is_unspecified())))),
    ("isLoopback", overloads!(_; [Val::Ip(ip)] => Ok(Val::Bool(ip.is_loopback())))),
    ("isLinkLocalMulticast", overloads!(_; [Val::Ip(ip)] => Ok(Val::Bool(is_link_local_multicast(*ip))))),
    ("isLinkLocalUnicast", overloads!(_; [Val::Ip(ip)] => Ok(Val::Bool(is_link_local_unicast(*ip))))),
    ("isGlobalUnicast", overloads!(_; [Val::Ip(ip)] => Ok(Val::Bool(is_global_unicast(*ip))))),
    ("cidr", overloads!(_; [Val::Text(text)] => range(text).map(|(ip, bits)| Val::Cidr(ip, bits)))),
    ("isCIDR", overloads!(_; [Val::Text(text)] => Ok(Val::Bool(range(text).is_ok())))),
    ("masked", overloads!(_; [Val::Cidr(ip, bits)] => Ok(Val::Cidr(masked(*ip, *bits), *bits)))),
    ("prefixLength", overloads!(_; [Val::Cidr(_, bits)] => Ok(Val::Int((*bits).into())))),
    ("containsIP", contains_ip),
    ("containsCIDR", contains_range),
];

/// An IPv4 address in IPv6's form is not taken.
fn address(text: &str) -> Result<IpAddr, Stop> {
    let parsed = text.parse::<IpAddr>().ok().filter(|ip| ip.to_canonical() == *ip);
    parsed.ok_or_else(|| Stop::error("the text is not an IP address"))
}

fn range(text: &str) -> Result<(IpAddr, u8), Stop> {
    let parsed = text.split_once('/').and_then(|(ip, length)| {
        let (ip, bits) = (address(ip).ok()?, length.parse::<u8>().ok()?);
        (bits.to_string() == length && bits <= width(ip)).then_some((ip, bits))
    });
    parsed.ok_or_else(|| Stop::error("the text is not a CIDR"))
}

fn width(ip: IpAddr) -> u8 {
    if ip.is_ipv4() { 32 } else { 128 }
}

fn masked(ip: IpAddr, bits: u8) -> IpAddr {
    let mask = u128::MAX.checked_shl(width(ip).saturating_sub(bits).into()).unwrap_or(0);
    match ip {
        IpAddr::V4(ip) => Ipv4Addr::from_bits(ip.to_bits() & mask as u32).into(),
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & mask).into(),
    }
}

fn is_link_local_multicast(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.octets()[..3] == [224, 0, 0],
        IpAddr::V6(ip) => ip.segments()[0] & 0xff0f == 0xff02,
    }
}

fn is_link_local_unicast(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    }
}

fn is_global_unicast(ip: IpAddr) -> bool {
    let is_special = ip.is_unspecified() || ip.is_loopback() || ip.is_multicast() || ip == Ipv4Addr::BROADCAST;
    !is_special && !is_link_local_unicast(ip)
}

fn contains_ip<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    let (own, bits, other) = match arguments {
        [Val::Cidr(own, bits), Val::Ip(other)] => (*own, *bits, *other),
        [Val::Cidr(own, bits), Val::Text(other)] => (*own, *bits, address(other)?),
        _ => return Err(Stop::overload()),
    };
    Ok(Val::Bool(masked(own, bits) == masked(other, bits)))
}

fn contains_range<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    let (own, bits, (other, other_bits)) = match arguments {
        [Val::Cidr(own, bits), Val::Cidr(other, other_bits)] => (*own, *bits, (*other, *other_bits)),
        [Val::Cidr(own, bits), Val::Text(other)] => (*own, *bits, range(other)?),
        _ => return Err(Stop::overload()),
    };
    Ok(Val::Bool(bits <= other_bits && masked(own, bits) == masked(other, bits)))
}

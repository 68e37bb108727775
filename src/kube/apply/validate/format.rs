//! The forms of text that the server insists on: names, paths and addresses.

use std::net::{IpAddr, Ipv4Addr};

use super::node::{Check, Node};

#[derive(Clone, Copy)]
pub struct Format {
    /// Completes "must be".
    expected: &'static str,
    test: fn(&str) -> bool,
}

impl Format {
    pub const DNS_LABEL: Self =
        Self::new("at most 63 lower-case letters, digits and inner dashes", |text| text.len() <= 63 && is_label(text));
    pub const DNS_1035_LABEL: Self =
        Self::new("at most 63 lower-case letters, digits and inner dashes, beginning with a letter", |text| {
            Self::DNS_LABEL.accepts(text) && text.starts_with(|c: char| c.is_ascii_alphabetic())
        });
    pub const KIND: Self = Self::new("at most 63 letters, digits and inner dashes, beginning with a letter", |kind| {
        Self::DNS_1035_LABEL.accepts(&kind.to_lowercase())
    });
    pub const DNS_NAME: Self = Self::new("at most 253 lower-case letters, digits and inner dashes or dots", is_name);
    pub const ANY_CASE_DNS_NAME: Self = Self::new("at most 63 letters, digits and inner dashes or dots", |text| {
        text.len() <= 63 && is_name(&text.to_ascii_lowercase())
    });
    pub const HOST_PATTERN: Self = Self::new("a lower-case DNS name, which may begin with \"*.\"", |text| {
        text.len() <= 253 && is_name(text.strip_prefix("*.").unwrap_or(text))
    });
    pub const QUALIFIED_NAME: Self = Self::new(
        "at most 63 letters, digits and inner \"-\", \"_\" or \".\", after an optional prefix such as \"example.com/\"",
        |text| text.split_once('/').map_or(is_word(text), |(prefix, name)| is_name(prefix) && is_word(name)),
    );
    pub const PREFIXED_PATH: Self = Self::new("a path under a domain, such as \"example.com/name\"", |text| {
        let is_path = |path: &str| !path.is_empty() && made_of(path, "/-._~%!$&'()*+,;=:");
        text.split_once('/').is_some_and(|(domain, path)| is_name(domain) && is_path(path))
    });
    pub const LABEL_VALUE: Self = Self::new("at most 63 letters, digits and inner \"-\", \"_\" or \".\"", |text| {
        text.is_empty() || is_word(text)
    });
    pub const PATH_SEGMENT: Self = Self::new("free of \"/\" and \"%\", and neither \".\" nor \"..\"", |text| {
        !text.contains(['/', '%']) && !matches!(text, "." | "..")
    });
    pub const PORT_NAME: Self =
        Self::new("at most 15 lower-case letters, digits and single inner dashes, with at least one letter", |text| {
            text.len() <= 15 && is_label(text) && !text.contains("--") && text.contains(char::is_alphabetic)
        });
    pub const DATA_KEY: Self = Self::new("at most 253 letters, digits, \"-\", \"_\" and \".\"", |text| {
        (1..=253).contains(&text.len()) && made_of(text, "-_.") && text != "." && !text.starts_with("..")
    });
    pub const ENV_NAME: Self =
        Self::new("printable ASCII without \"=\"", |text| text.bytes().all(|b| matches!(b, b' '..=b'~') && b != b'='));
    pub const NO_BACKSTEPS: Self = Self::new("a path without \"..\"", |text| text.split('/').all(|part| part != ".."));
    pub const RELATIVE_PATH: Self =
        Self::new("a relative path without \"..\"", |text| !text.starts_with('/') && Self::NO_BACKSTEPS.accepts(text));
    pub const FILE_PATH: Self = Self::new("a relative path without \"..\"", |text| {
        Self::RELATIVE_PATH.accepts(text) && !text.starts_with("..")
    });
    pub const ABSOLUTE_PATH: Self = Self::new("an absolute path", |text| text.starts_with('/'));
    pub const IP: Self = Self::new("an IP address", |text| parse_ip(text).is_some());
    pub const CIDR: Self = Self::new("a range such as \"192.0.2.0/24\"", |text| Cidr::parse(text.trim()).is_some());

    pub const fn new(expected: &'static str, test: fn(&str) -> bool) -> Self {
        Self { expected, test }
    }

    pub fn accepts(self, text: &str) -> bool {
        (self.test)(text)
    }

    pub fn check(self, node: Node) -> Check {
        node.must_be(self.accepts(node.text()), self.expected)
    }

    pub fn check_keys(self, map: Node) -> Check {
        match map.entries().find(|(key, _)| !self.accepts(key)) {
            Some((_, entry)) => Err(entry.violation(format!("has an invalid key: it must be {}", self.expected))),
            None => Ok(()),
        }
    }
}

/// Whether `text` has only ASCII letters, digits and `punctuation`.
pub fn made_of(text: &str, punctuation: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || punctuation.contains(c))
}

/// Whether `text` begins and ends with a letter or digit, and has only `punctuation` beside them.
pub fn has_inner(text: &str, punctuation: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric();
    text.starts_with(is_plain) && text.ends_with(is_plain) && made_of(text, punctuation)
}

fn is_label(text: &str) -> bool {
    has_inner(text, "-") && !text.contains(char::is_uppercase)
}

fn is_name(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(is_label)
}

fn is_word(text: &str) -> bool {
    text.len() <= 63 && has_inner(text, "-_.")
}

/// The server still takes leading zeros, as in `010.0.0.1`.
pub fn parse_ip(text: &str) -> Option<IpAddr> {
    text.parse().ok().or_else(|| {
        let octets: Vec<u8> = text.split('.').map(|octet| octet.parse().ok()).collect::<Option<_>>()?;
        Some(Ipv4Addr::from(<[u8; 4]>::try_from(octets).ok()?).into())
    })
}

#[derive(Clone, Copy)]
pub struct Cidr {
    /// Left-aligned, so that both families have their prefix in the high bits.
    bits: u128,
    prefix: u32,
    is_v4: bool,
}

impl Cidr {
    pub fn parse(text: &str) -> Option<Self> {
        let (address, prefix) = text.split_once('/')?;
        let (address, prefix) = (parse_ip(address)?, prefix.parse().ok()?);
        let (bits, width) = match address {
            IpAddr::V4(address) => (u128::from(address.to_bits()) << 96, 32),
            IpAddr::V6(address) => (address.to_bits(), 128),
        };
        (prefix <= width).then_some(Self { bits, prefix, is_v4: address.is_ipv4() })
    }

    pub fn strictly_contains(self, other: Self) -> bool {
        self.is_v4 == other.is_v4
            && self.prefix < other.prefix
            && (self.bits ^ other.bits).leading_zeros() >= self.prefix
    }
}

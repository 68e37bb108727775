//! Functions of URLs.

use std::sync::LazyLock;

use regex::Regex;

use super::{Arguments, Entry, MANY};
use crate::lang::template::format::print;
use crate::lang::template::value::Value;
use crate::object::{Error, Result};

pub const FUNCTIONS: &[Entry] =
    &[("urlquery", 0..=MANY, |a| Ok(escape(&print(&a.values)).into())), ("urlParse", 1..=1, parse)];

/// Go unescapes some parts and refuses others, so only a URL with a host and plain characters is taken apart.
static PLAIN_URL: LazyLock<Regex> = LazyLock::new(|| {
    let user = r"(?:(?<userinfo>[\w.~-]+(?::[\w.~-]*)?)@)?";
    let host = r"(?<host>(?<hostname>[\w.-]*)(?::\d*)?)";
    let rest = r"(?<path>/[\w./~@:+,=-]*)?(?:\?(?<query>[\w./~@:+,=&%-]*))?(?:#(?<fragment>[\w./~-]*))?";
    Regex::new(&format!("(?-u)^(?<scheme>[a-z][a-z0-9+.-]*)://{user}{host}{rest}$")).expect("the pattern is valid")
});

fn escape(text: &str) -> String {
    let escaped = |byte: u8| match byte {
        b' ' => "+".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(escaped).collect()
}

fn parse(arguments: &Arguments) -> Result<Value> {
    let unsupported = || Error::new("only SCHEME://HOST/PATH with no escapes is supported");
    let parts = PLAIN_URL.captures(arguments.text(0)?).ok_or_else(unsupported)?;
    let names = ["scheme", "host", "hostname", "path", "query", "opaque", "fragment", "userinfo"];
    Ok(Value::map(names.map(|name| (name.to_owned(), parts.name(name).map_or("", |part| part.as_str()).into()))))
}

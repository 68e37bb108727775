//! The forms of flags' values.

use std::time::Duration;

use clap::builder::{OsStringValueParser, TypedValueParser, ValueParserFactory};

use crate::object::{Error, GoDuration, Result};
use crate::source::Source;

/// Lets any flag be declared as a [`Source`].
impl ValueParserFactory for Source {
    type Parser = clap::builder::ValueParser;

    fn value_parser() -> Self::Parser {
        OsStringValueParser::new().map(|argument| Self::parse(&argument)).into()
    }
}

/// `NAME=VALUE`, with neither part empty.
pub fn assignment(text: &str) -> Result<(String, String)> {
    let parts = text.split_once('=').filter(|(name, value)| !name.is_empty() && !value.is_empty());
    parts
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .ok_or_else(|| Error::new("expected two parts joined by ="))
}

/// `90s` or `1h30m` as in Go, `7d`, or a number of seconds.
pub fn duration(text: &str) -> Result<Duration> {
    let length = match (text.parse::<f64>(), text.strip_suffix('d').map(str::parse::<f64>)) {
        (Ok(seconds), _) => Duration::try_from_secs_f64(seconds).ok(),
        (_, Some(Ok(days))) => Duration::try_from_secs_f64(days * 86_400.0).ok(),
        _ => text.parse::<GoDuration>()?.0.try_into().ok(),
    };
    // Far beyond any use, and near enough that a deadline can be counted.
    const LONGEST: Duration = Duration::from_secs(100 * 365 * 86_400);
    length
        .map(|length| length.min(LONGEST))
        .ok_or_else(|| Error::new("expected a duration that is not negative, such as 90s"))
}

/// A number of bytes, with `K`, `M` or `G` (or `Ki`, `MiB` and so on) for powers of 1024.
pub fn byte_size(text: &str) -> Result<u64> {
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let shift = match unit.trim().to_lowercase().trim_end_matches('b').trim_end_matches('i') {
        "" => Some(0),
        "k" => Some(10),
        "m" => Some(20),
        "g" => Some(30),
        _ => None,
    };
    let bytes = number.parse::<u64>().ok().zip(shift).and_then(|(number, shift)| number.checked_mul(1 << shift));
    bytes.ok_or_else(|| Error::new("expected a size such as 4096, 64MiB or 4GiB"))
}

//! Regular expressions and version ranges.

use regex::{Regex, RegexBuilder};

use super::{Arguments, Entry};
use crate::lang::template::budget::STEP;
use crate::lang::template::value::Value;
use crate::lang::versions::{VersionRange, parse_version};
use crate::object::{Error, Result};

/// The most that a compiled expression may take.
const COMPILED_BYTES: usize = 1 << 18;
/// What compiling one counts as.
const COMPILING: usize = 1 << 13;

pub const FUNCTIONS: &[Entry] = &[
    ("regexMatch", 2..=2, |a| Ok(regex(a)?.is_match(a.text(1)?).into())),
    ("regexFind", 2..=2, |a| Ok(regex(a)?.find(a.text(1)?).map_or("", |found| found.as_str()).into())),
    ("regexFindAll", 3..=3, |a| {
        Ok(Value::list(repeated(a)?.find_iter(a.text(1)?).take(limit(a)?).map(|m| m.as_str())))
    }),
    ("regexSplit", 3..=3, |a| Ok(Value::list(repeated(a)?.splitn(a.text(1)?, limit(a)?)))),
    ("regexReplaceAll", 3..=3, |a| replace(a, a.text(2)?)),
    ("regexReplaceAllLiteral", 3..=3, |a| replace(a, &a.text(2)?.replace('$', "$$"))),
    ("regexQuoteMeta", 1..=1, |a| Ok(quote_meta(a.text(0)?).into())),
    ("semver", 1..=1, semver),
    ("semverCompare", 2..=2, semver_compare),
];

/// The first argument, paid for as one search of the second.
fn regex(arguments: &Arguments) -> Result<Regex> {
    let (pattern, text) = (arguments.text(0)?, arguments.text(1)?);
    arguments.budget.spend(COMPILING.saturating_add(pattern.len().saturating_mul(text.len() + STEP)))?;
    // Go's classes such as `\w` are ASCII. Without Unicode they are here too, but `.` could then split a character.
    let ascii = pattern
        .replace(r"\\", r"\x5c")
        .replace(r"\w", "[[:word:]]")
        .replace(r"\W", "[[:^word:]]")
        .replace(r"\d", "[0-9]");
    let compiled = RegexBuilder::new(&ascii).size_limit(COMPILED_BYTES).build();
    compiled.map_err(|_| Error::new(format!("{pattern:?} is not a regular expression, or is too large")))
}

/// The same, paid for as a search from each position.
fn repeated(arguments: &Arguments) -> Result<Regex> {
    let length = arguments.text(1)?.len();
    arguments.budget.spend(length.saturating_mul(length / STEP + STEP))?;
    regex(arguments)
}

/// A negative limit is none.
fn limit(arguments: &Arguments) -> Result<usize> {
    Ok(arguments.int(2)?.try_into().unwrap_or(usize::MAX))
}

fn replace(arguments: &Arguments, replacement: &str) -> Result<Value> {
    let text = arguments.text(1)?;
    arguments.budget.spend((text.len() + 1).saturating_mul(replacement.len()))?;
    Ok(repeated(arguments)?.replace_all(text, replacement).into_owned().into())
}

fn semver_compare(arguments: &Arguments) -> Result<Value> {
    let (range, version) = (arguments.text(0)?, arguments.text(1)?);
    let range =
        VersionRange::parse(range).ok_or_else(|| Error::new(format!("{range:?} is not a range of versions")))?;
    let version = parse_version(version).ok_or_else(|| Error::new(format!("{version:?} is not a version")))?;
    Ok(range.contains(&version).into())
}

fn quote_meta(text: &str) -> String {
    text.chars().flat_map(|c| r"\.+*?()|[]{}^$".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

fn semver(arguments: &Arguments) -> Result<Value> {
    let text = arguments.text(0)?;
    let version = parse_version(text).ok_or_else(|| Error::new(format!("{text:?} is not a version")))?;
    let metadata = text.split_once('+').map_or("", |(_, metadata)| metadata);
    let numbers = [("Major", version.major), ("Minor", version.minor), ("Patch", version.patch)];
    let whole = if metadata.is_empty() { version.to_string() } else { format!("{version}+{metadata}") };
    let texts = [("Prerelease", version.pre.as_str()), ("Metadata", metadata), ("Original", text), ("String", &whole)];
    let fields = numbers.map(|(key, number)| (key, Value::Int(number as i64))).into_iter();
    Ok(Value::record(
        fields.chain(texts.map(|(key, text)| (key, text.into()))).map(|(key, value)| (key.to_owned(), value)),
    ))
}

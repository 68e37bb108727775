//! Functions that make names, and take paths apart.

use super::{Arguments, Entry};
use crate::lang::template::value::Value;
use crate::object::{Error, Result};

const LONGEST_NAME: usize = 253;
const SLUG_LENGTH: usize = 50;

pub const FUNCTIONS: &[Entry] = &[
    ("normalize", 1..=1, |a| Ok(normalize(a.text(0)?).into())),
    ("slugify", 1..=3, slugify),
    ("kebabcase", 1..=1, |a| separated(a.text(0)?, '-')),
    ("snakecase", 1..=1, |a| separated(a.text(0)?, '_')),
    ("camelcase", 1..=1, |a| capitalized(a.text(0)?)),
    ("isAbs", 1..=1, |a| Ok(a.text(0)?.starts_with('/').into())),
    ("base", 1..=1, |a| Ok(base(a.text(0)?).into())),
    ("dir", 1..=1, |a| Ok(clean(a.text(0)?.trim_end_matches(|c| c != '/')).into())),
    ("clean", 1..=1, |a| Ok(clean(a.text(0)?).into())),
    ("ext", 1..=1, |a| Ok(extension(a.text(0)?).into())),
];

/// `text` as a name that Kubernetes accepts.
pub fn normalize(text: &str) -> String {
    let allowed = |c: char| if c.is_ascii_lowercase() || c.is_ascii_digit() || c == '.' { c } else { '-' };
    let name: String = text.to_lowercase().chars().map(allowed).take(LONGEST_NAME).collect();
    name.trim_matches(['-', '.']).to_owned()
}

/// `[LENGTH [AT_WORDS]] TEXT`
fn slugify(arguments: &Arguments) -> Result<Value> {
    let last = arguments.last();
    let length = if last > 0 { arguments.count(0)? } else { SLUG_LENGTH };
    let cuts_at_words = last < 2 || arguments.flag(1)?;
    let name = normalize(arguments.text(last)?);
    let slug = name.split(['-', '.']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if length == 0 || slug.len() <= length {
        return Ok(slug.into());
    }
    let end = slug[..=length].rfind('-').filter(|_| cuts_at_words).unwrap_or(length);
    Ok(slug[..end].trim_end_matches('-').into())
}

const CONNECTORS: [char; 3] = [' ', '-', '_'];

/// `text` in lower case, with `separator` between its words: `Bld4Floor` has `bld4` and `floor`, `http2xx` has `2xx`.
fn separated(text: &str, separator: char) -> Result<Value> {
    if !text.chars().all(|c| c.is_ascii_alphanumeric() || CONNECTORS.contains(&c) || "./:".contains(c)) {
        return Err(Error::new("only letters, digits, spaces and -_./: are supported"));
    }
    let (bytes, mut joined, mut word_has_digit) = (text.as_bytes(), String::new(), false);
    for (place, byte) in bytes.iter().enumerate() {
        let before = place.checked_sub(1).map_or(b' ', |place| bytes[place]);
        let is_lower = |next: Option<&u8>| next.is_some_and(u8::is_ascii_lowercase);
        let starts_word = if byte.is_ascii_uppercase() {
            before.is_ascii_alphanumeric() && (!before.is_ascii_uppercase() || is_lower(bytes.get(place + 1)))
        } else {
            let leads_to_letters = || is_lower(bytes[place..].iter().find(|next| !next.is_ascii_digit()));
            byte.is_ascii_digit() && before.is_ascii_alphabetic() && !word_has_digit && leads_to_letters()
        };
        word_has_digit = byte.is_ascii_digit() || (word_has_digit && byte.is_ascii_lowercase());
        let character = char::from(byte.to_ascii_lowercase());
        joined.extend(starts_word.then_some(separator));
        joined.push(if CONNECTORS.contains(&character) { separator } else { character });
    }
    Ok(joined.into())
}

/// Sprig has rules of its own for capitals and for empty words, so those are refused.
fn capitalized(text: &str) -> Result<Value> {
    let word = |word: &str| match word.split_at_checked(1) {
        Some((first, rest)) if word.is_ascii() && !rest.contains(char::is_uppercase) => Ok(first.to_uppercase() + rest),
        _ => Err(Error::new("only words in lower case, with one space, - or _ between them, are supported")),
    };
    Ok(text.split(CONNECTORS).filter(|_| !text.is_empty()).map(word).collect::<Result<String>>()?.into())
}

fn base(path: &str) -> &str {
    path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(if path.is_empty() { "." } else { "/" })
}

fn extension(path: &str) -> &str {
    path.rfind(['.', '/']).map(|at| &path[at..]).filter(|end| end.starts_with('.')).unwrap_or_default()
}

fn clean(path: &str) -> String {
    let root = if path.starts_with('/') { "/" } else { "" };
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        let is_absorbed = part == ".." && (parts.pop_if(|last| *last != "..").is_some() || !root.is_empty());
        if !is_absorbed {
            parts.push(part);
        }
    }
    if root.is_empty() && parts.is_empty() { ".".to_owned() } else { format!("{root}{}", parts.join("/")) }
}

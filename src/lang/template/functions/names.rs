//! Functions that make names, and take paths apart.

use super::{Arguments, Entry};
use crate::lang::template::value::Value;
use crate::object::{Error, Result};

const LONGEST_NAME: usize = 253;
const SLUG_LENGTH: usize = 50;

pub const FUNCTIONS: &[Entry] = &[
    ("normalize", 1..=1, |a| Ok(normalize(a.text(0)?).into())),
    ("slugify", 1..=3, slugify),
    ("kebabcase", 1..=1, |a| Ok(words(a.text(0)?)?.join("-").to_lowercase().into())),
    ("snakecase", 1..=1, |a| Ok(words(a.text(0)?)?.join("_").to_lowercase().into())),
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
    Ok(slug[..end].into())
}

/// Sprig has rules of its own for digits and punctuation, so those are refused.
fn words(text: &str) -> Result<Vec<&str>> {
    if !text.chars().all(|c| c.is_ascii_alphabetic() || " -_".contains(c)) {
        return Err(Error::new("only letters, spaces, - and _ are supported"));
    }
    let mut words = Vec::new();
    for part in text.split([' ', '-', '_']) {
        let is_lower = |place: usize| part.as_bytes().get(place).is_some_and(u8::is_ascii_lowercase);
        let starts = (1..part.len()).filter(|place| !is_lower(*place) && (is_lower(place - 1) || is_lower(place + 1)));
        let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([part.len()]).collect();
        words.extend(bounds.windows(2).map(|bounds| &part[bounds[0]..bounds[1]]));
    }
    Ok(words)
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

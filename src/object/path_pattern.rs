//! Fields as a report prints them, read back: `spec.containers[name=web].image`, with `*` for any key, item or text.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use super::path::unquoted;
use super::{Error, Pattern, Pointer, Result};

#[derive(Clone, Debug)]
pub struct PathPattern {
    text: String,
    segments: Vec<Segment>,
}

#[derive(Clone, Debug)]
pub enum Segment {
    /// The keys of a map. `*` is every item of a list too, and in a pointer a number is an index.
    Key(Text),
    Index(usize),
    /// The items whose fields have these values. No field stands for the item itself.
    Items(Vec<(String, Text)>),
}

/// Text in which only `*` is special.
#[derive(Clone, Debug)]
pub struct Text {
    pub written: String,
    pattern: Pattern,
}

impl Text {
    fn new(written: &str) -> Result<Self> {
        let pattern = match written.contains('*') {
            true => Pattern::new(
                &written
                    .split('*')
                    .map(|part| globset::escape(part).replace('\\', "\\\\"))
                    .collect::<Vec<_>>()
                    .join("*"),
            )?,
            false => Pattern::Exact(written.to_owned()),
        };
        Ok(Self { written: written.to_owned(), pattern })
    }

    pub fn is_wildcard(&self) -> bool {
        self.pattern.exact().is_none()
    }

    pub fn matches(&self, text: &str) -> bool {
        self.pattern.matches(text)
    }
}

impl PathPattern {
    /// A JSON pointer in which `*` is a wildcard.
    pub fn of_pointer(pointer: &Pointer) -> Result<Self> {
        let segments =
            pointer.tokens().iter().map(|token| Text::new(token).map(Segment::Key)).collect::<Result<_>>()?;
        Ok(Self { text: pointer.to_string(), segments })
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The places in `object` that it names, last first, so that they can be removed in this order.
    pub fn find_all(&self, object: &Value) -> Vec<Pointer> {
        let mut places = vec![(Vec::new(), object)];
        for segment in &self.segments {
            let step = |(tokens, value): (Vec<String>, _)| {
                segment.children(value).into_iter().map(move |(token, child)| ([&tokens[..], &[token]].concat(), child))
            };
            places = places.into_iter().flat_map(step).collect();
        }
        places.into_iter().rev().map(|(tokens, _)| tokens.into_iter().collect()).collect()
    }
}

impl Segment {
    fn children<'a>(&self, parent: &'a Value) -> Vec<(String, &'a Value)> {
        let items = |wanted: &dyn Fn(usize, &Value) -> bool| {
            let items = parent.as_array().into_iter().flatten().enumerate();
            items.filter(|(index, item)| wanted(*index, item)).map(|(index, item)| (index.to_string(), item)).collect()
        };
        match (self, parent) {
            (Self::Key(key), Value::Object(map)) => {
                map.iter().filter(|(name, _)| key.matches(name)).map(|(name, child)| (name.clone(), child)).collect()
            }
            (Self::Key(key), _) => items(&|index, _| key.matches(&index.to_string())),
            (Self::Index(wanted), _) => items(&|index, _| index == *wanted),
            (Self::Items(keys), _) => items(&|_, item| {
                keys.iter().all(|(name, text)| {
                    (if name.is_empty() { Some(item) } else { item.get(name) })
                        .is_some_and(|value| text.matches(&unquoted(value)))
                })
            }),
        }
    }

    /// What stands between `[` and `]`, other than a quoted key.
    fn of_brackets(inner: &str) -> Result<Option<Self>> {
        if inner == "*" {
            return Text::new(inner).map(Self::Key).map(Some);
        } else if let Ok(index) = inner.parse() {
            return Ok(Some(Self::Index(index)));
        }
        let mut keys: Vec<(&str, String)> = Vec::new();
        for part in inner.split(',') {
            let key = part.split_once('=').filter(|(name, _)| name.chars().all(is_word_character));
            match (key, keys.last_mut()) {
                // A value may hold commas, and that of a whole item anything.
                (None, Some((_, value))) | (_, Some(("", value))) => value.extend([",", part]),
                (Some((name, value)), _) => keys.push((name, value.to_owned())),
                (None, None) => return Ok(None),
            }
        }
        let keys = keys.into_iter().map(|(name, value)| Ok((name.to_owned(), Text::new(&value)?)));
        Ok(Some(Self::Items(keys.collect::<Result<_>>()?)))
    }

    /// The first segment of `text`, which starts with `.` or `[`, and what follows it.
    fn split_first(text: &str) -> Result<Option<(Self, &str)>> {
        if let Some(rest) = text.strip_prefix('.') {
            let (name, rest) = rest.split_at(rest.find(|c| !is_word_character(c) && c != '*').unwrap_or(rest.len()));
            return (!name.is_empty()).then(|| Ok((Self::Key(Text::new(name)?), rest))).transpose();
        }
        let Some(rest) = text.strip_prefix('[') else { return Ok(None) };
        if rest.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            let quoted = strings.next().and_then(|key| key.ok()).zip(rest[strings.byte_offset()..].strip_prefix(']'));
            return quoted.map(|(key, rest)| Ok((Self::Key(Text::new(&key)?), rest))).transpose();
        }
        let closes = |at: &usize| matches!(rest.as_bytes().get(at + 1), None | Some(b'.' | b'['));
        let Some(end) = rest.match_indices(']').map(|(at, _)| at).find(closes) else { return Ok(None) };
        Ok(Self::of_brackets(&rest[..end])?.map(|segment| (segment, &rest[end + 1..])))
    }
}

fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

impl FromStr for PathPattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let dotted = if text.starts_with(['.', '[']) { text.to_owned() } else { format!(".{text}") };
        let (mut rest, mut segments) = (dotted.as_str(), Vec::new());
        while !rest.is_empty() {
            let Some((segment, after)) = Segment::split_first(rest)? else {
                return Err(Error::new(format!(
                    "{text:?} is not a valid field path at {rest:?}; write it as a report does: \
                     spec.containers[name=web].image, or metadata.labels[\"example.com/team\"]"
                )));
            };
            segments.push(segment);
            rest = after;
        }
        Ok(Self { text: text.to_owned(), segments })
    }
}

impl fmt::Display for PathPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

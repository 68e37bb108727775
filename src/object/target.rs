//! A field of some resources, as a flag names it: `[GROUP/]KIND[/NAME]:POINTER`.

use std::fmt;
use std::str::FromStr;

use super::{Error, Pointer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldTarget<F = Pointer> {
    /// `*` where none is given.
    pub group: String,
    pub kind: String,
    pub name: Option<String>,
    pub field: F,
}

/// KIND is the part with a capital.
impl<F: FromStr<Err = Error>> FromStr for FieldTarget<F> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let malformed = || Error::new("expected [GROUP/]KIND[/NAME]:FIELD, as in Deployment/web:/spec/replicas");
        // A name may hold colons, as in system:auth-delegator, but never a slash after one.
        // The key of a list item, in brackets, may hold both.
        let brackets = text.find(':').and_then(|first| Some(first + text[first..].find('[')?));
        let head = &text[..brackets.unwrap_or(text.len())];
        let colon = head.find(":/").or_else(|| head.rfind(':')).ok_or_else(malformed)?;
        let is_capitalised = |part: &str| part.starts_with(|c: char| c.is_ascii_uppercase());
        let is_kind = |part: &str| is_capitalised(part) || part.starts_with('*');
        let (group, kind, name) = match text[..colon].split('/').collect::<Vec<_>>()[..] {
            [kind] if is_kind(kind) => ("*", kind, None),
            [group, kind] if is_kind(kind) && !is_capitalised(group) => (group, kind, None),
            [kind, name] if is_kind(kind) => ("*", kind, Some(name)),
            [group, kind, name] if is_kind(kind) => (group, kind, Some(name)),
            _ => return Err(malformed()),
        };
        let name = name.filter(|name| *name != "*").map(str::to_owned);
        Ok(Self { group: group.to_owned(), kind: kind.to_owned(), name, field: text[colon + 1..].parse()? })
    }
}

impl fmt::Display for FieldTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.group != "*" {
            write!(f, "{}/", self.group)?;
        }
        f.write_str(&self.kind)?;
        self.name.iter().try_for_each(|name| write!(f, "/{name}"))?;
        write!(f, ":{}", self.field)
    }
}

//! A release of a program whose rules changed over time.

use std::fmt;
use std::str::FromStr;

use super::Error;

/// Major and minor number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release(pub u32, pub u32);

impl Release {
    /// The release of Kubernetes that the built-in tables are made from.
    pub const KUBERNETES: Self = Self(1, 34);
}

impl FromStr for Release {
    type Err = Error;

    /// Takes `3.1`, and also `v3.1.4` as `argocd version` prints it.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut numbers = text.strip_prefix('v').unwrap_or(text).split('.').map(str::parse);
        match (numbers.next(), numbers.next()) {
            (Some(Ok(major)), Some(Ok(minor))) => Ok(Self(major, minor)),
            _ => Err(Error::new(format!("{text:?} is not a version of the form X.Y"))),
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

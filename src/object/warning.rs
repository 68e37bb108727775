//! Something that the user should know, which does not stop the run.

use std::fmt;

use serde::Serialize;

use super::{Code, Origin, credentials};

impl Code {
    pub fn warn(self, message: impl Into<String>) -> Warning {
        Warning { code: self, source: None, message: credentials::masked(&message.into()).into_owned() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Warning {
    pub code: Code,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Origin>,
    pub message: String,
}

impl Warning {
    pub fn at(self, origin: &Origin) -> Self {
        self.near(Some(origin))
    }

    /// As [`Self::at`], for what may have no place in a file.
    pub fn near(self, origin: Option<&Origin>) -> Self {
        Self { source: origin.cloned(), ..self }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Some(origin) => write!(f, "{origin}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

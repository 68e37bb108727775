//! Which parts of a document to build. The rest is checked, but takes no memory.

use serde_json::Value;

/// A selection of fields. One that meets a list applies to each of its items.
#[derive(Clone, Copy, Debug)]
pub enum Parts {
    All,
    Nothing,
    /// These keys, each with a selection of its own.
    Only(&'static [(&'static str, Parts)]),
    /// Every key, but these with a selection of their own.
    AllBut(&'static [(&'static str, Parts)]),
}

impl Parts {
    /// The selection for the value under `key`.
    #[inline]
    pub fn under(self, key: &str) -> Self {
        let (named, others) = match self {
            Self::All | Self::Nothing => return self,
            Self::Only(named) => (named, Self::Nothing),
            Self::AllBut(named) => (named, Self::All),
        };
        named.iter().find(|(name, _)| *name == key).map_or(others, |(_, parts)| *parts)
    }

    pub fn copy_from(self, value: &Value) -> Value {
        match (self, value) {
            (Self::All, _) => value.clone(),
            (_, Value::Array(items)) => items.iter().map(|item| self.copy_from(item)).collect(),
            (_, Value::Object(map)) => {
                let wanted = map.iter().filter(|(key, _)| self.under(key).is_wanted());
                wanted.map(|(key, value)| (key.clone(), self.under(key).copy_from(value))).collect()
            }
            _ => value.clone(),
        }
    }

    pub fn is_wanted(self) -> bool {
        !matches!(self, Self::Nothing)
    }
}

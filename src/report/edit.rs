//! What the change under review does in Git, where holding Git against live does not show it.
//!
//! A hook is not kept in sync, a definition may be synced by nothing, and a snapshot may be older than the base.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::{Change, Condition, Finding, Masking, Reportable, Severity, Subject};
use crate::kube::apply::Cause;
use crate::object::{Code, FieldPath, Origin, ResourceId};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Edit {
    #[serde(flatten)]
    pub id: ResourceId,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub generate_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub application: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<String>,
    pub source: Origin,
    pub of: Edited,
    pub action: EditAction,
    /// From the base to the head. What is added or removed is one change, at the empty path.
    pub changes: Reportable<Vec<Change>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Edited {
    Manifest,
    Hook,
    /// An object that says what is deployed, such as an Application.
    Definition,
    /// `driftcheck.toml`
    Configuration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EditAction {
    Add,
    Change,
    Remove,
}

impl EditAction {
    pub fn between<T>(before: &Option<T>, after: &Option<T>) -> Self {
        match (before, after) {
            (None, _) => Self::Add,
            (_, None) => Self::Remove,
            _ => Self::Change,
        }
    }

    pub fn participle(self) -> &'static str {
        match self {
            Self::Add => "added",
            Self::Change => "changed",
            Self::Remove => "removed",
        }
    }
}

impl Change {
    /// A whole object or text in the place of another.
    pub fn of_whole(from: Option<Value>, to: Option<Value>) -> Self {
        Self::new(crate::diff::Change { path: FieldPath::default(), from, to, reordered: false }, Cause::Git, None)
    }
}

impl Edit {
    pub fn of_configuration(file: &str, before: Option<&str>, after: Option<&str>) -> Self {
        let id = ResourceId::new("", "File", "", file);
        let change = Change::of_whole(before.map(Value::from), after.map(Value::from));
        Self {
            changes: Reportable::new(vec![change], &id, Masking::MaskSecrets),
            id,
            generate_name: String::new(),
            application: None,
            cluster: None,
            source: Origin::file(file),
            of: Edited::Configuration,
            action: EditAction::between(&before, &after),
        }
    }

    pub(super) fn finding(&self, index: usize) -> Finding {
        let (code, severity) = match self.of {
            Edited::Configuration => (Code::ConfigurationChanged, Severity::Warning),
            Edited::Hook => (Code::HookChanged, Severity::Notice),
            Edited::Manifest | Edited::Definition => (Code::ChangedInGit, Severity::Notice),
        };
        let hook = if self.of == Edited::Hook { "the hook " } else { "" };
        Finding::new(code, severity, Subject::Edit(index))
            .saying(format!("{hook}{self} is {} in Git", self.action.participle()))
            .meeting([Condition::Change])
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.of {
            Edited::Configuration => f.write_str(&self.id.name),
            _ => f.write_str(&self.id.title(&self.generate_name)),
        }
    }
}

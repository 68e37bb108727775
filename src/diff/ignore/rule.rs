//! One rule: the resources that it applies to, and one way of naming their fields.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde_json::Value;

use crate::lang::jq::{Jq, JqFailure};
use crate::object::{Error, FieldPath, FieldTarget, Limits, Origin, PathPattern, Pattern, Pointer, ResourceId, Result};

#[derive(Clone, Debug)]
pub struct Selector {
    pub group: Pattern,
    pub kind: Pattern,
    pub name: Option<String>,
    pub namespace: Option<String>,
}

impl Selector {
    pub fn matches(&self, id: &ResourceId) -> bool {
        self.kind.matches(&id.kind)
            && self.group.matches(&id.group)
            && self.name.as_ref().is_none_or(|name| *name == id.name)
            && self.namespace.as_ref().is_none_or(|namespace| *namespace == id.namespace)
    }
}

#[derive(Clone)]
pub enum Fields {
    Pointer(Pointer),
    /// As a report prints them, with wildcards. Only `--ignore` takes these.
    Path(PathPattern),
    Jq {
        expression: String,
        program: Arc<Jq>,
    },
    /// Those that Git and live both have, that differ, and that this manager owns in live.
    Manager(String),
    /// Not left out, but compared in the canonical form of a built-in type.
    KnownType {
        field: Vec<String>,
        type_name: String,
    },
}

/// How many resources a rule was written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Those of this run: it is a mistake if it matches none.
    Local,
    /// All of an installation's.
    Global,
    /// Argo CD's own leniency, which nobody wrote and nobody can fix.
    BuiltIn,
}

#[derive(Clone)]
pub struct Rule {
    pub selector: Selector,
    pub fields: Fields,
    /// Who wrote it and where, such as `Application shop: spec.ignoreDifferences[0]`.
    pub place: Arc<str>,
    pub origin: Option<Origin>,
    pub reach: Reach,
}

/// A value that a rule took out, and where it stood at that moment.
pub struct Removal {
    pub at: Pointer,
    pub value: Value,
}

impl Removal {
    fn take(object: &mut Value, at: Pointer) -> Option<Self> {
        let at = at.resolved(object)?;
        Some(Self { value: at.remove(object)?, at })
    }

    /// Takes out those of `paths` that `object` has.
    pub fn take_all(object: &mut Value, paths: &[FieldPath]) -> Vec<Self> {
        paths.iter().rev().filter_map(|path| path.locate(object).and_then(|at| Self::take(object, at))).collect()
    }
}

impl Rule {
    /// Those of `rules` that apply to the resource.
    pub fn matching(rules: &[Arc<Self>], id: &ResourceId) -> impl Iterator<Item = Arc<Self>> {
        rules.iter().filter(|rule| rule.selector.matches(id)).cloned()
    }

    /// A field that Argo CD forgives whatever resource it is applied to.
    pub fn built_in(pointer: Pointer, why: &str) -> Self {
        let selector = Selector { group: Pattern::Any, kind: Pattern::Any, name: None, namespace: None };
        Self { selector, fields: Fields::Pointer(pointer), place: why.into(), origin: None, reach: Reach::BuiltIn }
    }

    /// Whether someone chose to leave fields out, which `RespectIgnoreDifferences` then keeps as they are.
    pub fn excuses_fields(&self) -> bool {
        self.reach != Reach::BuiltIn && !matches!(self.fields, Fields::KnownType { .. })
    }

    /// Takes the rule's fields out of `object`. `owned` are the differing fields that the rule's manager owns.
    pub fn strip(&self, object: &mut Value, owned: &[FieldPath], limits: &Limits) -> Result<Vec<Removal>> {
        Ok(match &self.fields {
            Fields::Pointer(pointer) => Removal::take(object, pointer.clone()).into_iter().collect(),
            Fields::Path(pattern) => {
                pattern.find_all(object).into_iter().filter_map(|at| Removal::take(object, at)).collect()
            }
            Fields::Jq { .. } => {
                self.evaluate(object, limits)?.into_iter().filter_map(|at| Removal::take(object, at)).collect()
            }
            Fields::Manager(_) => Removal::take_all(object, owned),
            Fields::KnownType { .. } => Vec::new(),
        })
    }

    pub fn is_expression(&self) -> bool {
        matches!(self.fields, Fields::Jq { .. })
    }

    /// What a jq rule names in `object`. An expression that fails names nothing; one that hits a limit is an error.
    pub fn evaluate(&self, object: &Value, limits: &Limits) -> Result<Vec<Pointer>> {
        let Fields::Jq { program, .. } = &self.fields else { return Ok(Vec::new()) };
        match program.paths(object, limits) {
            Ok(paths) => Ok(paths),
            Err(JqFailure::Failed(_)) => Ok(Vec::new()),
            Err(JqFailure::Limit(cause)) => Err(Error::new(cause).within(self)),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fields {
            // The flag is the whole rule.
            _ if self.origin.is_none() && self.reach == Reach::Local => return f.write_str(&self.place),
            Fields::Pointer(pointer) => write!(f, "{pointer}")?,
            Fields::Path(pattern) => write!(f, "{pattern}")?,
            Fields::Jq { expression, .. } => f.write_str(expression.trim())?,
            Fields::Manager(manager) => write!(f, "fields of {manager}")?,
            Fields::KnownType { field, type_name } => write!(f, "{} as {type_name}", field.join("."))?,
        }
        write!(f, " ({})", self.place)
    }
}

/// What follows the colon of `--ignore`.
impl FromStr for Fields {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.starts_with('/').then(|| text.parse::<Pointer>()).transpose()? {
            Some(pointer) if !text.contains('*') => Ok(Self::Pointer(pointer)),
            Some(pointer) => PathPattern::of_pointer(&pointer).map(Self::Path),
            None => text.parse().map(Self::Path),
        }
    }
}

/// The rule of one `--ignore`. A field alone, as it is pasted from a report, holds for every kind.
pub fn rule_of_flag(text: &str) -> Result<Rule> {
    let is_field_alone = text.starts_with(|c: char| c.is_ascii_lowercase())
        && !text.split('[').next().unwrap_or(text).contains([':', '/']);
    let FieldTarget { group, kind, name, field } =
        if is_field_alone { format!("*:{text}").parse() } else { text.parse() }?;
    Ok(Rule {
        selector: Selector { group: Pattern::new(&group)?, kind: Pattern::new(&kind)?, name, namespace: None },
        fields: field,
        place: format!("--ignore {text}").into(),
        origin: None,
        reach: Reach::Local,
    })
}

//! Label selectors.

use std::collections::BTreeMap;
use std::str::FromStr;

use regex::Regex;
use serde::Deserialize;

use super::Error;

/// `matchLabels` and `matchExpressions`. The empty selector matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LabelSelector {
    match_labels: Option<BTreeMap<String, String>>,
    match_expressions: Option<Vec<Requirement>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
struct Requirement {
    key: String,
    operator: Operator,
    values: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
}

impl LabelSelector {
    pub fn is_empty(&self) -> bool {
        self.match_labels.iter().all(BTreeMap::is_empty) && self.match_expressions.iter().all(Vec::is_empty)
    }

    /// Whether the labels that `label` looks up meet every requirement.
    pub fn matches<'a>(&self, label: impl Fn(&str) -> Option<&'a str>) -> bool {
        self.match_labels.iter().flatten().all(|(key, value)| label(key) == Some(value))
            && self.match_expressions.iter().flatten().all(|wanted| wanted.is_met_by(label(&wanted.key)))
    }
}

impl Requirement {
    fn is_met_by(&self, value: Option<&str>) -> bool {
        let listed = || self.values.iter().flatten().any(|allowed| value == Some(allowed));
        match self.operator {
            Operator::In => listed(),
            Operator::NotIn => !listed(),
            Operator::Exists => value.is_some(),
            Operator::DoesNotExist => value.is_none(),
        }
    }
}

/// As `kubectl -l` takes it: `app=web,tier!=cache,env in (a,b),!canary`.
impl FromStr for LabelSelector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const REQUIREMENT: &str = r"(?x-u) ^ \s* (?:
            ! \s* (?<absent>[\w./-]+)
            | (?<key>[\w./-]+) (?: \s* (?<is>==?|!=) \s* (?<value>[\w.-]*) | \s+ (?<in>in|notin) \s* \( (?<values>[\w.,\s-]+) \) )?
        ) \s* (?<end>,|$)";
        let syntax = Regex::new(REQUIREMENT).expect("the expression is fixed");
        let (mut rest, mut requirements) = (text, Vec::new());
        loop {
            let malformed = || Error::new("expected a label selector, as in app=web,tier!=cache or 'env in (a,b)'");
            let found = syntax.captures(rest).ok_or_else(malformed)?;
            let part = |name| found.name(name).map(|part| part.as_str());
            let operator = match part("is").or(part("in")) {
                Some("!=" | "notin") => Operator::NotIn,
                Some(_) => Operator::In,
                None if part("absent").is_some() => Operator::DoesNotExist,
                None => Operator::Exists,
            };
            let values = part("value")
                .or(part("values"))
                .map(|values| values.split(',').map(|it| it.trim().to_owned()).collect());
            requirements.push(Requirement {
                key: part("key").or(part("absent")).unwrap_or_default().to_owned(),
                operator,
                values,
            });
            if part("end") == Some("") {
                return Ok(Self { match_labels: None, match_expressions: Some(requirements) });
            }
            rest = &rest[found[0].len()..];
        }
    }
}

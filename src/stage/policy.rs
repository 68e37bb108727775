//! A ProjectConfig's promotion policies, which say whether a Stage is promoted to automatically.

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;

use super::model::view;
use crate::object::{Error, LabelSelector, Object, Pattern, Result};

/// In order: the first that selects a Stage decides.
pub struct Policies(Vec<(Result<Name>, Policy)>);

#[derive(Default, Deserialize)]
#[serde(default)]
struct ProjectConfig {
    spec: Spec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    promotion_policies: Vec<Policy>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Policy {
    /// The older way to name the Stage.
    stage: String,
    stage_selector: Option<Selector>,
    auto_promotion_enabled: bool,
}

#[derive(Deserialize)]
struct Selector {
    #[serde(default)]
    name: String,
    #[serde(flatten)]
    labels: LabelSelector,
}

enum Name {
    Pattern(Pattern),
    Regex(Regex),
}

impl Name {
    fn parse(text: &str) -> Result<Self> {
        Ok(match text.split_once(':') {
            Some(("glob", glob)) => Self::Pattern(Pattern::new(glob)?),
            Some(("regex" | "regexp", regex)) => Self::Regex(
                Regex::new(regex).map_err(|_| Error::new(format!("{regex:?} is not a regular expression")))?,
            ),
            _ if text.is_empty() => Self::Pattern(Pattern::Any),
            _ => Self::Pattern(Pattern::Exact(text.to_owned())),
        })
    }

    fn matches(&self, name: &str) -> bool {
        match self {
            Self::Pattern(pattern) => pattern.matches(name),
            Self::Regex(regex) => regex.is_match(name),
        }
    }
}

impl Policies {
    pub fn read(object: Value) -> Result<Self> {
        let name = |policy: &Policy| Name::parse(policy.stage_selector.as_ref().map_or(&policy.stage, |it| &it.name));
        let policies = view::<ProjectConfig>(object)?.spec.promotion_policies;
        Ok(Self(policies.into_iter().map(|policy| (name(&policy), policy)).collect()))
    }

    /// Why auto-promotion is off for `stage`. `None` where it is on.
    pub fn refusal(&self, stage: &impl Object) -> Option<String> {
        for (index, (name, policy)) in self.0.iter().enumerate() {
            let place = || format!("promotionPolicies[{index}] of the ProjectConfig");
            let has_labels = || policy.stage_selector.iter().all(|it| it.labels.matches(|key| stage.label(key)));
            match name {
                Err(error) => return Some(format!("{} is invalid, which stops Kargo: {error}", place())),
                Ok(name) if name.matches(stage.name()) && has_labels() => {
                    let refusal =
                        || format!("auto-promotion is off: {} selects the Stage, and does not enable it", place());
                    return (!policy.auto_promotion_enabled).then(refusal);
                }
                Ok(_) => {}
            }
        }
        Some("auto-promotion is off: no promotion policy of the ProjectConfig selects the Stage".to_owned())
    }
}

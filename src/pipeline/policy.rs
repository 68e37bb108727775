//! Argo CD's settings, compiled once for the whole run.

use serde_json::Value;

use super::{Inputs, Options};
use crate::argocd::ignore::{Compiler, Fields, Rule};
use crate::argocd::{CompareOptions, Exclusions, Tracking};
use crate::kube::normalize::canonicalize_as;
use crate::object::{Code, Result};

pub struct Policy {
    pub tracking: Tracking,
    /// `None` where nothing says that Argo CD is the deployer.
    pub exclusions: Option<Exclusions>,
    pub compare: CompareOptions,
    /// From the command line and argocd-cm: they hold for every Application.
    pub rules: Vec<Rule>,
}

impl Policy {
    pub fn new(inputs: &Inputs, options: &Options, compiler: &mut Compiler) -> Result<Self> {
        let settings = &inputs.settings;
        let is_argocd = settings.origin().is_some() || inputs.desired.targets.iter().any(|t| t.application.is_some());
        let mut rules = options.ignore.clone();
        if is_argocd {
            rules.extend(compiler.rules_of_settings(settings)?);
        }
        for rule in &rules {
            if let Fields::KnownType { type_name, .. } = &rule.fields
                && !canonicalize_as(&mut Value::Null, type_name)
            {
                let message = format!("{}: {type_name:?} is not a known type, such as core/v1/PodSpec", rule.place);
                compiler.warnings.push(Code::IgnoreRuleUnknownType.warn(message).near(rule.origin.as_ref()));
            }
        }
        Ok(Self {
            tracking: Tracking::new(options.tracking, settings, options.argocd_release)?,
            exclusions: is_argocd.then(|| Exclusions::new(settings)).transpose()?,
            compare: CompareOptions::new(settings)?,
            rules,
        })
    }
}

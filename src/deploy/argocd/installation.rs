//! One Argo CD: what argocd-cm says for all of its units, compiled once for the whole run.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{mem, ptr};

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::compare_options::CompareOptions;
use super::exclusions::Exclusions;
use super::ignore::Compiler;
use super::misspellings::misspelt_options;
use super::{Application, Conventions, Settings, warnings};
use crate::cluster::{Cluster, Dump, Dumps};
use crate::deploy::{PairedUnit, WritePolicy};
use crate::diff::ignore::{Fields, Rule, lint};
use crate::kube::normalize::canonicalize_as;
use crate::object::{Code, Lookup, ResourceId, Result, Warning};
use crate::source::Document;

/// The live objects of a cluster, by the name that their Application has in tracking metadata.
pub type Tracked<'a> = FxHashMap<&'a str, Vec<&'a Document>>;

pub struct Installation<'a> {
    pub conventions: Arc<Conventions<'a>>,
    pub settings: &'a Settings,
    /// The cluster that it runs in.
    pub home: Option<&'a Dump>,
    exclusions: Exclusions,
    compare: CompareOptions,
    rules: Vec<Arc<Rule>>,
    /// From reading `rules`.
    rule_warnings: Vec<Warning>,
    compiler: Mutex<Compiler>,
    tracked: Vec<(&'a Dump, OnceLock<Tracked<'a>>)>,
}

impl<'a> Installation<'a> {
    pub fn new(settings: &'a Settings, dumps: &'a Dumps, conventions: Arc<Conventions<'a>>) -> Result<Self> {
        let mut compiler = Compiler::default();
        let rules = compiler.rules_of_settings(settings)?;
        let mut rule_warnings = mem::take(&mut compiler.warnings);
        rule_warnings.extend(rules.iter().filter_map(unknown_type));
        Ok(Self {
            conventions,
            settings,
            home: dumps.own(),
            exclusions: Exclusions::new(settings)?,
            compare: CompareOptions::new(settings)?,
            rules: rules.into_iter().map(Arc::new).collect(),
            rule_warnings,
            compiler: Mutex::new(compiler),
            tracked: dumps.all().map(|dump| (dump, OnceLock::new())).collect(),
        })
    }

    pub fn rules_of(&self, application: &Application, warnings: &mut Vec<Warning>) -> Result<Vec<Arc<Rule>>> {
        let mut compiler = self.compiler.lock().unwrap_or_else(PoisonError::into_inner);
        let rules = compiler.rules_of_application(application);
        warnings.append(&mut compiler.warnings);
        Ok(rules?.into_iter().map(Arc::new).collect())
    }

    /// The live objects that carry the tracking metadata of the Application `instance`.
    pub fn tracked_by(&self, instance: &str, cluster: &Cluster) -> &[&'a Document] {
        let known = self.tracked.iter().find(|(dump, _)| cluster.dump.is_some_and(|own| ptr::eq(own, *dump)));
        let tracked = known.map(|(dump, tracked)| tracked.get_or_init(|| self.index(dump)));
        tracked.and_then(|tracked| tracked.get(instance)).map_or(&[], Vec::as_slice)
    }

    fn index(&self, dump: &'a Dump) -> Tracked<'a> {
        let mut tracked = Tracked::default();
        for live in dump.documents() {
            if let Some(instance) = self.conventions.tracking.owner(live) {
                tracked.entry(instance).or_default().push(live);
            }
        }
        tracked
    }

    pub fn exclusion(&self, id: &ResourceId, server: &str) -> Option<Warning> {
        let is_excluded = self.exclusions.hide(id, server);
        is_excluded.then(|| Code::ExcludedResource.warn(format!("Argo CD excludes {id}, so it is never applied")))
    }

    /// `policy`, with what the settings add to it.
    pub fn complete(&self, mut policy: WritePolicy, id: &ResourceId) -> WritePolicy {
        policy.rules.extend(Rule::matching(&self.rules, id));
        WritePolicy { compares_status: self.compare.compares_status(id), ..policy }
    }

    /// The rule that `ignoreAggregatedRoles` makes of a role that aggregates others.
    pub fn aggregation_rule(&self, id: &ResourceId, manifest: &Value, live: Option<&Value>) -> Option<Rule> {
        let aggregates = || live.into_iter().chain([manifest]).any(|role| role.at(&["aggregationRule"]).is_some());
        (self.compare.ignore_aggregated_roles && id.group == "rbac.authorization.k8s.io" && aggregates())
            .then(|| Rule::built_in(std::iter::once("rules".to_owned()).collect(), "argocd-cm: ignoreAggregatedRoles"))
    }

    /// `ids` are the resources of all `units`.
    pub fn warnings(&self, units: &[PairedUnit], ids: &[&ResourceId]) -> Vec<Warning> {
        let mut warnings = [self.rule_warnings.clone(), lint(&self.rules, ids)].concat();
        warnings.extend(warnings::tracked_by_label(self, units));
        warnings.extend(units.iter().flat_map(misspelt_options));
        warnings
    }
}

fn unknown_type(rule: &Rule) -> Option<Warning> {
    let Fields::KnownType { type_name, .. } = &rule.fields else { return None };
    (!canonicalize_as(&mut Value::Null, type_name)).then(|| {
        let message = format!("{}: {type_name:?} is not a known type, such as core/v1/PodSpec", rule.place);
        Code::IgnoreRuleUnknownType.warn(message).near(rule.origin.as_ref())
    })
}

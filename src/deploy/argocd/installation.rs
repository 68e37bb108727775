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
use crate::diff::ignore::{Rule, lint};
use crate::kube::apply::{Mode, Reason, RejectedBy, Rejection};
use crate::object::{Code, FieldPath, Lookup, Object, Release, ResourceId, Result, Warning};
use crate::source::Document;

/// The last release that reconciles RBAC objects before a server-side apply too.
const LAST_TO_ALWAYS_RECONCILE: Release = Release(3, 4);
const AUTO_UPDATE: &str = "rbac.authorization.kubernetes.io/autoupdate";

/// The live objects of a cluster, by the name that their Application has in tracking metadata.
pub type Tracked<'a> = FxHashMap<&'a str, Vec<&'a Document>>;

pub struct Installation<'a> {
    pub conventions: Arc<Conventions<'a>>,
    pub settings: &'a Settings,
    /// The cluster that it runs in.
    pub home: Option<&'a Dump>,
    /// Whether its controller asks the server for every diff.
    pub diffs_server_side: bool,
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
        settings.check_customizations()?;
        let mut compiler = Compiler::default();
        let rules = compiler.rules_of_settings(settings)?;
        let rule_warnings = mem::take(&mut compiler.warnings);
        Ok(Self {
            conventions,
            settings,
            home: dumps.own(),
            diffs_server_side: dumps.own().map(diffs_server_side).transpose()?.unwrap_or_default(),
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
            if let Some((instance, _)) = self.conventions.tracking.mark(live) {
                tracked.entry(instance).or_default().push(live);
            }
        }
        tracked
    }

    pub fn exclusion(&self, id: &ResourceId, server: &str) -> Option<Warning> {
        let is_excluded = self.exclusions.hide(id, server);
        is_excluded.then(|| Code::ExcludedResource.warn(format!("Argo CD excludes {id}, so it is never applied")))
    }

    /// `policy`, with what the settings and Argo CD's way of writing add to it.
    pub fn complete(&self, mut policy: WritePolicy, id: &ResourceId, live: Option<&Document>) -> WritePolicy {
        policy.rules.extend(Rule::matching(&self.rules, id));
        // `kubectl auth reconcile` runs before the apply, and leaves alone only what asks for that.
        let is_protected = live.and_then(|live| live.annotation(AUTO_UPDATE)) == Some("false");
        let is_reconciled = id.group == "rbac.authorization.k8s.io"
            && !policy.replace
            && !is_protected
            && (policy.apply.mode != Mode::Server
                || self.conventions.options.argocd.release <= LAST_TO_ALWAYS_RECONCILE);
        if policy.force && !policy.replace && policy.apply.mode == Mode::Server {
            let complaint =
                "has Force=true, which server-side apply does not support; add Replace=true or ServerSideApply=false";
            let refusal = Rejection::new(Reason::Invalid, FieldPath::default(), complaint).by(RejectedBy::Deployer);
            (policy.force, policy.refusal) = (false, Some(Box::new(refusal)));
        }
        WritePolicy {
            compares_status: self.compare.compares_status(id),
            recreated_for: is_reconciled.then_some("roleRef"),
            sends_unknown_fields: true,
            ..policy
        }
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
        warnings.extend(units.iter().flat_map(|unit| &unit.pairs).filter_map(|pair| self.settings.fault_in(pair.git?)));
        warnings
    }
}

fn diffs_server_side(home: &Dump) -> Result<bool> {
    let parameters = home.of_kind("", "ConfigMap").find(|map| map.name() == "argocd-cmd-params-cm");
    let parameters = parameters.map(Document::parse).transpose()?;
    Ok(parameters.is_some_and(|map| map.text(&["data", "controller.diff.server.side"]) == "true"))
}
